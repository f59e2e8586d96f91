/* Counting the replies to one guess over a tile of codes, which is at most TILE_WORDS words of each plane. */

enum { TILE_VECTORS = TILE_WORDS / VEC_WORDS, QUAD = 4 };

INLINE void add_all_planes(const Sum *sum, int count, size_t vectors, Number *numbers) {
    const Sum local = *sum; /* a local copy, so the compiler knows that the stores leave it alone */
    for (size_t v = 0; v < vectors; v++) numbers[v] = add_planes(&local, count, v * VEC_WORDS);
}

/* For p from `least` to `most`, adds the sum of the words of counts[p] to sizes[parts[p]]. Returns the total
 * added. A tile's counts fit 16 bits, so four of them share each slow sum across a vector. */
INLINE int64_t bank(const vec *counts, int least, int most, const uint8_t *parts, int64_t *sizes) {
    int64_t total = 0;
    UNROLLED for (int p = least; p <= most; p += QUAD) {
        vec packed = counts[p];
        UNROLLED for (int k = 1; k < QUAD; k++)
            if (p + k <= most) packed = either(packed, shift_up(counts[p + k], 16 * k));
        uint64_t fields = sum_of_words(packed);
        UNROLLED for (int k = 0; k < QUAD; k++) {
            if (p + k > most) break;
            uint16_t count = (uint16_t)(fields >> 16 * k);
            sizes[parts[p + k]] += count;
            total += count;
        }
    }
    return total;
}

/* Counts the codes whose number in `commons` is `common` into sizes[parts[placed]], for `placed` up to
 * `most`. Returns how many it counted. */
INLINE int64_t count_some(const Number *placed, const Number *commons, size_t vectors, int common, int most,
                          const uint8_t *parts, int64_t *sizes) {
    const Number wanted = everywhere(common);
    vec counts[MAX_LENGTH + 1];
    UNROLLED for (int p = 0; p <= most; p++) counts[p] = splat(0);
    for (size_t v = 0; v < vectors; v++) {
        vec among = without(splat(UINT64_MAX), unequal(commons + v, &wanted));
        if (is_zero(among)) continue;
        UNROLLED for (int p = 0; p <= most; p++)
            counts[p] = add(counts[p], count_by_word(where(among, placed + v, p, most)));
    }
    return bank(counts, 0, most, parts, sizes);
}

/* Adds `a` and `b` to `*sum` bit by bit, as a full adder does, and returns the carries. */
INLINE vec carry_of(vec *sum, vec a, vec b) {
    vec carry = majority(*sum, a, b);
    *sum = parity(*sum, a, b);
    return carry;
}

/* Counts every code by `placed`, from 1 up to `most`. Adders are cheaper than population counts, so four
 * vectors at a time go through the adders, and the loop counts only the carries that are worth four (the
 * Harley-Seal method). */
INLINE int64_t count_all(Number *placed, size_t vectors, int most, const uint8_t *parts, int64_t *sizes) {
    vec counts[MAX_LENGTH + 1];
    while (vectors % QUAD) placed[vectors++] = everywhere(0);
    UNROLLED for (int p = 1; p <= most; p++) {
        vec ones = splat(0), twos = splat(0), fours = splat(0), in[QUAD];
        for (size_t v = 0; v < vectors; v += QUAD) {
            UNROLLED for (int k = 0; k < QUAD; k++) in[k] = where(splat(UINT64_MAX), placed + v + k, p, most);
            vec first = carry_of(&ones, in[0], in[1]), second = carry_of(&ones, in[2], in[3]);
            fours = add(fours, count_by_word(carry_of(&twos, first, second)));
        }
        counts[p] = add(shift_up(add(shift_up(fours, 1), count_by_word(twos)), 1), count_by_word(ones));
    }
    return bank(counts, 1, most, parts, sizes);
}

KERNEL void histogram(const Selection *selection, size_t codes, const uint8_t *part_of, int64_t *sizes) {
    Number placed[TILE_VECTORS], commons[TILE_VECTORS];
    const size_t vectors = (codes + 8 * VEC_BYTES - 1) / (8 * VEC_BYTES);
    int64_t unseen = (int64_t)codes;
    WITH_CONSTANT(selection->placed.count, add_all_planes(&selection->placed, N, vectors, placed))
    WITH_CONSTANT(selection->common.count, add_all_planes(&selection->common, N, N != 0 ? vectors : 0, commons))
    for (int common = selection->common.count; common >= 0 && unseen; common--) {
        const int total = selection->common_to_all + common;
        const int most = total < selection->placed.count ? total : selection->placed.count;
        const uint8_t *parts = part_of + COMMON_STEP * total;
        if (selection->common.count == 0) {
            WITH_CONSTANT(most, unseen -= count_all(placed, vectors, N, parts, sizes))
        } else {
            WITH_CONSTANT(most, unseen -= count_some(placed, commons, vectors, common, N, parts, sizes))
        }
    }
    /* The codes that are in no selected plane all have this reply. `unseen` is positive if they have not been
     * counted, and negative if the padding was counted along with them. */
    sizes[part_of[COMMON_STEP * selection->common_to_all]] += unseen;
}
