/* Scoring guesses that are orderings of one multiset. They all have the same number of symbols in common with
 * a given code. So the codes are sorted once into "classes" by that number, and within a class only `placed`
 * is left to count. */

INLINE void gather_octet(const uint8_t *const *members, int count, int octet_bytes, uint8_t *octet) {
    for (int byte = 0; byte < octet_bytes; byte += VEC_BYTES) {
        vec bits = splat(0);
        for (int i = 0; i < count; i++) bits = add(add(bits, bits), load(members[i] + byte));
        store(octet + byte, bits);
    }
}

KERNEL void gather(const uint8_t *spelt, int octet_bytes, const uint64_t *class_bits, int codes, uint8_t *octets) {
    const uint8_t *members[8];
    uint64_t bits = *class_bits;
    for (; codes > 0; codes -= 8, octets += octet_bytes) {
        const int count = codes < 8 ? codes : 8;
        for (int i = 0; i < count; i++, bits &= bits - 1) {
            for (; !bits; spelt += 64 * octet_bytes) bits = *++class_bits;
            members[i] = spelt + lowest_bit(bits) * octet_bytes;
        }
        if (count == 8)
            gather_octet(members, 8, octet_bytes, octets);
        else
            gather_octet(members, count, octet_bytes, octets);
    }
}

/* Counts, for each lane and code, the positions whose look-up finds the code. The tables for successive
 * positions are `step` bytes apart. */
INLINE void add_found(int length, int entries, const uint8_t *tables, int step, int octet_bytes, int count,
                      const uint8_t *indices, Number *found) {
    vec in[MAX_LENGTH];
    for (int o = 0; o < count; o++, tables += octet_bytes) {
        UNROLLED for (int i = 0; i < length; i++)
            in[i] = look_up(tables + step * i, entries, load(indices + LANES * i));
        found[o] = add_bits(in, length);
    }
}

/* Counts the codes whose number in `found` is n into row rows[n] of `sizes`, which is cleared first. */
INLINE void count_found(int most, const Number *found, int codes, const uint8_t *rows, uint8_t *sizes) {
    vec counts[MAX_LENGTH + 1];
    UNROLLED for (int n = 0; n <= most; n++) {
        counts[n] = splat(n ? 0 : EVERY_BYTE * (uint64_t)codes);
        store(sizes + LANES * rows[n], splat(0));
    }
    for (int o = 0; 8 * o < codes; o++)
        UNROLLED for (int n = 1; n <= most; n++)
            counts[n] = add(counts[n], count_by_byte(where(splat(UINT64_MAX), found + o, n, most)));
    UNROLLED for (int n = most; n >= 0; n--) {
        store(sizes + LANES * rows[n], add(load(sizes + LANES * rows[n]), counts[n]));
        counts[0] = subtract(counts[0], counts[n]);
    }
}

KERNEL void class_sizes(const Shape *shape, const Octet *octets, int codes, Lanes *block, Lanes *sizes) {
    static const uint8_t own_row[MAX_LENGTH + 1] = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10};
    const int count = (codes + 7) / 8, entries = 1 + shape->symbols * shape->copies;
    Number commons[MAX_OCTETS];
    for (int lane = 0; lane < LANES; lane += VEC_BYTES) {
        WITH_CONSTANT(shape->length,
                      add_found(N, entries, octets->has, 0, sizeof(Octet), count, block[N] + lane, commons);
                      count_found(N, commons, codes, own_row, *sizes + lane))
    }
}

KERNEL void placed_sizes(const Class *group, int first, int codes, Lanes *block, Lanes *sizes) {
    const uint8_t *octets = group->octets + first / 8 * group->octet_bytes;
    Number placed[MAX_OCTETS];
    for (int lane = 0; lane < LANES; lane += VEC_BYTES) {
        WITH_CONSTANT(group->length, add_found(N, MAX_SYMBOLS, octets, MAX_SYMBOLS, group->octet_bytes,
                                               (codes + 7) / 8, *block + lane, placed))
        WITH_CONSTANT(group->common, count_found(N, placed, codes, group->row_of, *sizes + lane))
    }
}

KERNEL uint16_t charge(Lanes *sizes, int rows, const Weights *weights, int largest_only, uint16_t *spent) {
    uint16_t costs[LANES], least = UINT16_MAX;
    if (largest_only) {
        largest_weights(sizes + 1, rows - 1, weights, costs);
        for (int lane = 0; lane < LANES; lane++) costs[lane] = costs[lane] > spent[lane] ? costs[lane] : spent[lane];
    } else {
        summed_weights(sizes, rows, weights, costs);
        for (int lane = 0; lane < LANES; lane++) costs[lane] = (uint16_t)(costs[lane] + spent[lane]);
    }
    for (int lane = 0; lane < LANES; lane++) least = costs[lane] < least ? costs[lane] : least;
    memcpy(spent, costs, sizeof costs);
    return least;
}
