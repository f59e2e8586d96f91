/* A lower bound on the cost of each guess of a block. Part sizes take 16 bits here, so each part has two
 * rows: one for the even lanes and one for the odd lanes. */

#define EVERY_PAIR UINT64_C(0x0001000100010001)

/* Like `part_sizes`, for a set too large for byte counts. Returns the rows written; later parts are empty. */
INLINE int wide_part_sizes(const Shape *shape, const Grouping *grouping, const Octet *octets, int codes,
                           Lanes *block, Lanes (*sizes)[2]) {
    enum { CHUNK = SMALL_SET & ~7 };
    Lanes chunk[MAX_PARTS];
    int written = 0, first = 0;
    do {
        const int count = codes - first < CHUNK ? codes - first : CHUNK;
        const int rows = part_sizes(shape, grouping, octets + first / 8, count, block, chunk);
        for (int row = 0; row == 0 || row < rows; row++) /* the win always has a row */
            for (int lane = 0; lane < LANES; lane += VEC_BYTES)
                UNROLLED for (int odd = 0; odd < 2; odd++) {
                    const vec more = both(shift_down(load(chunk[row] + lane), 8 * odd), splat(EVEN_BYTES));
                    store(sizes[row][odd] + lane, row < written ? add(more, load(sizes[row][odd] + lane)) : more);
                }
        written = rows > written ? rows : written;
    } while ((first += CHUNK) < codes);
    return written;
}

KERNEL int tally(const Shape *shape, const Grouping *grouping, const Octet *octets, int codes, const Room *rooms,
                 Lanes *block, uint8_t *ranks, uint16_t *floors) {
    Lanes sizes[MAX_PARTS][2];
    uint16_t halves[2][LANES / 2], least = UINT16_MAX;
    const int rows = wide_part_sizes(shape, grouping, octets, codes, block, sizes);
    const vec all = splat(EVERY_PAIR * (uint64_t)codes);
    for (int lane = 0; lane < LANES; lane += VEC_BYTES) {
        vec rank = splat(0);
        UNROLLED for (int odd = 0; odd < 2; odd++) {
            const vec wins = load(sizes[0][odd] + lane), missed = subtract(all, wins);
            vec past_one = splat(0), past_two = splat(0);
            for (int row = 1; row < rows; row++) {
                const vec size = load(sizes[row][odd] + lane);
                past_one = add(past_one, excess_by_pair(size, splat(EVERY_PAIR)));
                past_two = add(past_two, excess_by_pair(size, splat(EVERY_PAIR * rooms[row].in_two)));
                past_two = add(past_two, excess_by_pair(size, splat(EVERY_PAIR * rooms[row].in_three)));
            }
            store(halves[odd] + lane / 2, add(add(all, missed), add(past_one, past_two)));
            const vec parts = subtract(missed, past_one);
            rank = either(rank, shift_up(add(parts, shift_up(wins, lowest_bit(CAN_WIN))), 8 * odd));
        }
        store(ranks + lane, rank);
    }
    for (int pair = 0; pair < LANES / 2; pair++) {
        floors[2 * pair] = halves[0][pair];
        floors[2 * pair + 1] = halves[1][pair];
    }
    for (int lane = 0; lane < LANES; lane++) least = floors[lane] < least ? floors[lane] : least;
    return least;
}
