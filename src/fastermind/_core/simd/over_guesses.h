/* A block of guesses against a small set. No byte ever overflows, so whole words add and subtract. */

enum { MAX_OCTETS = (SMALL_SET + 7) / 8 };
#define EVERY_BYTE UINT64_C(0x0101010101010101)
#define EVEN_BYTES UINT64_C(0x00FF00FF00FF00FF)

KERNEL void label(const Shape *shape, Row *block) {
    const int length = shape->length;
    const uint8_t symbols = (uint8_t)shape->symbols, repeats = shape->copies > 1 ? 0xFF : 0;
    for (int position = 0; position < length; position++) {
        Row earlier = {0}, index;
        for (int before = 0; before < position; before++)
            for (int lane = 0; lane < LANES; lane++)
                earlier[lane] += block[before][lane] == block[position][lane] ? symbols : 0;
        /* Where secrets never repeat a symbol, a second copy gets entry 0, which no code has. */
        for (int lane = 0; lane < LANES; lane++)
            index[lane] = (uint8_t)((1 + block[position][lane] + earlier[lane]) & (earlier[lane] ? repeats : 0xFF));
        memcpy(block[length + position], index, LANES);
    }
}

KERNEL void spell(const Shape *shape, Row *pattern, const uint8_t *palette, Row *block) {
    for (int position = 0; position < shape->length; position++)
        for (int lane = 0; lane < LANES; lane += VEC_BYTES)
            store(block[position] + lane, look_up(palette, MAX_SYMBOLS + MAX_LENGTH, load(pattern[position] + lane)));
    label(shape, block);
}

/* Scores every octet against a vector of guesses. Returns how many codes each guess equals. */
INLINE vec score_octets(int length, int entries, const Octet *octets, int count, const uint8_t *block,
                        Number *placed, Number *commons) {
    vec wins = splat(0), in[MAX_LENGTH];
    for (int o = 0; o < count; o++) {
        UNROLLED for (int i = 0; i < length; i++)
            in[i] = look_up(octets[o].at[i], MAX_SYMBOLS, load(block + LANES * i));
        Number number = add_bits(in, length);
        wins = either(wins, where(splat(UINT64_MAX), &number, length, length));
        placed[o] = number;
        UNROLLED for (int i = 0; i < length; i++)
            in[i] = look_up(octets[o].has, entries, load(block + LANES * (length + i)));
        commons[o] = add_bits(in, length);
    }
    return count_by_byte(wins);
}

/* Writes a row of sizes for each reply with `common` symbols in common. Returns their sum. */
INLINE vec count_replies(int common, int unordered, const Number *placed, const Number *commons, int count,
                         uint8_t *sizes) {
    const int last = unordered ? common / 2 : common;
    vec counts[MAX_LENGTH + 1], seen = splat(0);
    UNROLLED for (int p = 0; p <= last; p++) counts[p] = splat(0);
    for (int o = 0; o < count; o++) {
        vec among = where(splat(UINT64_MAX), commons + o, common, MAX_LENGTH);
        UNROLLED for (int p = 0; p <= last; p++) {
            vec part = where(among, placed + o, p, common);
            if (unordered) part = either(part, where(among, placed + o, common - p, common));
            counts[p] = add(counts[p], count_by_byte(part));
        }
    }
    UNROLLED for (int p = 0; p <= last; p++) {
        store(sizes + LANES * p, counts[p]);
        seen = add(seen, counts[p]);
    }
    return seen;
}

KERNEL int part_sizes(const Shape *shape, const Octet *octets, int codes, Row *block, Row *sizes) {
    Number placed[MAX_OCTETS], commons[MAX_OCTETS];
    const int count = (codes + 7) / 8, entries = 1 + shape->symbols * shape->copies;
    int rows[LANES / VEC_BYTES], most = 0;
    for (int lane = 0; lane < LANES; lane += VEC_BYTES) {
        vec wins, seen, unseen = splat(EVERY_BYTE * (uint64_t)codes);
        if (entries <= NARROW_TABLE) {
            WITH_CONSTANT(shape->length,
                          wins = score_octets(N, NARROW_TABLE, octets, count, *block + lane, placed, commons))
        } else {
            WITH_CONSTANT(shape->length,
                          wins = score_octets(N, entries, octets, count, *block + lane, placed, commons))
        }
        store(sizes[0] + lane, wins);
        int row = 1;
        for (int common = shape->length; common > 0 && !is_zero(unseen); common--) {
            uint8_t *first = sizes[row] + lane;
            if (shape->unordered) {
                WITH_CONSTANT(common, seen = count_replies(N, 1, placed, commons, count, first))
                if (common == shape->length) store(first, subtract(load(first), wins));
                row += common / 2 + 1;
            } else {
                WITH_CONSTANT(common, seen = count_replies(N, 0, placed, commons, count, first))
                row += common == shape->length ? common - 1 : common + 1; /* not the win, nor one short */
            }
            unseen = subtract(unseen, seen);
        }
        store(sizes[row++] + lane, unseen);
        rows[lane / VEC_BYTES] = row;
        most = row > most ? row : most;
    }
    for (int lane = 0; lane < LANES; lane += VEC_BYTES)
        for (int row = rows[lane / VEC_BYTES]; row < most; row++) store(sizes[row] + lane, splat(0));
    return most;
}

/* Charges the lanes that cannot win, and finds the cheapest lane. */
INLINE uint32_t settle(const uint16_t *sums, const uint8_t *wins, uint16_t miss, uint16_t *costs) {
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
    /* Low bytes carry into their neighbours, so the odd ones are summed apart and taken out again. */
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

KERNEL uint32_t weigh(Row *sizes, int rows, const Weights *weights, uint16_t *costs) {
    uint16_t even[LANES / 2], odd[LANES / 2], sums[LANES];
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
    return settle(sums, sizes[0], weights->miss, costs);
}

KERNEL uint32_t weigh_largest(Row *sizes, int rows, const Weights *weights, uint16_t *costs) {
    Row largest = {0};
    uint16_t sums[LANES];
    for (int row = 0; row < rows; row++)
        for (int lane = 0; lane < LANES; lane++)
            largest[lane] = sizes[row][lane] > largest[lane] ? sizes[row][lane] : largest[lane];
    for (int lane = 0; lane < LANES; lane++) sums[lane] = (uint16_t)(largest[lane] * weights->low[1]);
    return settle(sums, sizes[0], weights->miss, costs);
}
