/* Turning the part sizes of a block of guesses into a 16-bit cost for each guess. */

#define EVEN_BYTES UINT64_C(0x00FF00FF00FF00FF)

/* Adds `miss` to the lanes that cannot win, and returns cost * LANES + lane for the cheapest lane. */
INLINE uint32_t cheapest_lane(const uint16_t *sums, const uint8_t *wins, uint16_t miss, uint16_t *costs) {
    uint16_t charged[LANES];
    uint32_t least = UINT32_MAX;
    for (int lane = 0; lane < LANES; lane++) charged[lane] = (uint16_t)(sums[lane] + (wins[lane] ? 0 : miss));
    for (int lane = 0; lane < LANES; lane++) {
        uint32_t entry = (uint32_t)(charged[lane] * LANES + lane);
        least = entry < least ? entry : least;
    }
    memcpy(costs, charged, sizeof charged);
    return least;
}

INLINE void add_weights(const uint8_t *sizes, int rows, const Weights *weights, int entries, uint16_t *even,
                        uint16_t *odd) {
    /* The sums of low bytes overflow into their neighbours. So the odd lanes are also summed separately, and
     * subtracting those sums leaves the even lanes' sums. */
    vec low = splat(0), odd_low = splat(0), high = splat(0);
    for (int row = 1; row < rows; row++) {
        vec size = load(sizes + LANES * row), weight = look_up(weights->low, entries, size);
        low = add(low, weight);
        odd_low = add(odd_low, both(shift_down(weight, 8), splat(EVEN_BYTES)));
        high = add(high, look_up(weights->high, entries, size));
    }
    store(even, add(subtract(low, shift_up(odd_low, 8)), shift_up(both(high, splat(EVEN_BYTES)), 8)));
    store(odd, add(odd_low, without(high, splat(EVEN_BYTES))));
}

INLINE void summed_weights(Lanes *sizes, int rows, const Weights *weights, uint16_t *sums) {
    uint16_t even[LANES / 2], odd[LANES / 2];
    for (int lane = 0; lane < LANES; lane += VEC_BYTES) {
        if (weights->entries <= NARROW_TABLE)
            add_weights(*sizes + lane, rows, weights, NARROW_TABLE, even + lane / 2, odd + lane / 2);
        else
            add_weights(*sizes + lane, rows, weights, weights->entries, even + lane / 2, odd + lane / 2);
    }
    for (int pair = 0; pair < LANES / 2; pair++) {
        sums[2 * pair] = even[pair];
        sums[2 * pair + 1] = odd[pair];
    }
}

/* Writes the weight of each lane's largest part. Assumes that weights are proportional to size. */
INLINE void largest_weights(Lanes *sizes, int rows, const Weights *weights, uint16_t *sums) {
    Lanes largest = {0};
    for (int row = 0; row < rows; row++)
        for (int lane = 0; lane < LANES; lane++)
            largest[lane] = sizes[row][lane] > largest[lane] ? sizes[row][lane] : largest[lane];
    for (int lane = 0; lane < LANES; lane++) sums[lane] = (uint16_t)(largest[lane] * weights->low[1]);
}

KERNEL uint32_t weigh(Lanes *sizes, int rows, const Weights *weights, uint16_t *costs) {
    uint16_t sums[LANES];
    summed_weights(sizes, rows, weights, sums);
    return cheapest_lane(sums, sizes[0], weights->miss, costs);
}

KERNEL uint32_t weigh_largest(Lanes *sizes, int rows, const Weights *weights, uint16_t *costs) {
    uint16_t sums[LANES];
    largest_weights(sizes, rows, weights, sums);
    return cheapest_lane(sums, sizes[0], weights->miss, costs);
}
