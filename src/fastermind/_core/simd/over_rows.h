/* Scoring a line of 512 guesses against the subsets of one set. `Line` in kernels.h gives the layout. */

enum { MAX_ROW_OCTETS = MAX_ROWS / 8, MAX_EIGHTS = (MAX_PARTS + 7) / 8, MAX_ROW_PLANES = 7 };

/* Sorts the members into parts by their outcomes, one vector of members at a time. */
INLINE void divide_by_outcome(int length, const Shape *shape, const Grouping *grouping, uint64_t guess,
                              Members *planes, const uint64_t *members, int words, Members *parts) {
    static const Members nobody = {0};
    const int step = !shape->answers_repeats;
    uint64_t copies_seen = 0; /* four bits for each symbol */
    Sum placed_planes, common_planes;
    UNROLLED for (int position = 0; position < length; position++) {
        const int symbol = guess >> 4 * (length - 1 - position) & 15, copy = copies_seen >> 4 * symbol & 15;
        placed_planes.planes[position] = planes[position * shape->symbols + symbol];
        common_planes.planes[position] =
            copy < shape->copies ? planes[(length + copy) * shape->symbols + symbol] : nobody;
        copies_seen += (uint64_t)step << 4 * symbol;
    }
    for (int word = 0; word < words; word += VEC_WORDS) {
        const Number placed = add_planes(&placed_planes, length, (size_t)word);
        const Number commons = add_planes(&common_planes, length, (size_t)word);
        const vec among = load(members + word);
        for (int part = 0; part < grouping->parts; part++) store(parts[part] + word, splat(0));
        UNROLLED for (int common = 0; common <= length; common++)
            UNROLLED for (int p = 0; p <= common; p++) {
                uint64_t *part = parts[grouping->part_of[COMMON_STEP * common + p]] + word;
                store(part, either(load(part), where(where(among, &commons, common, length), &placed, p, common)));
            }
    }
}

KERNEL void divide(const Shape *shape, const Grouping *grouping, uint64_t guess, Members *planes,
                   const uint64_t *members, int words, Members *parts, int *sizes) {
    WITH_CONSTANT(shape->length, divide_by_outcome(N, shape, grouping, guess, planes, members, words, parts))
    /* Sizes fit 16 bits, so four of them share each slow sum across a vector. */
    for (int first = 0; first < grouping->parts; first += QUAD) {
        const int last = grouping->parts - 1;
        vec packed = splat(0);
        for (int word = 0; word < words; word += VEC_WORDS)
            UNROLLED for (int k = 0; k < QUAD; k++) {
                const vec part = load(parts[first + k < last ? first + k : last] + word);
                packed = add(packed, shift_up(count_by_word(part), 16 * k));
            }
        const uint64_t fields = sum_of_words(packed);
        UNROLLED for (int k = 0; k < QUAD; k++)
            sizes[first + k < last ? first + k : last] = (uint16_t)(fields >> 16 * k);
    }
}

/* Returns 0xFF in each byte that is not zero, and 0 in the others. */
INLINE vec any_by_byte(vec a) {
    const vec low = splat(0x7F * EVERY_BYTE);
    const vec top = without(either(add(both(a, low), low), a), low);
    return either(top, subtract(top, shift_down(top, 7)));
}

/* Adds the codes that have this outcome to `members`. Returns the OR of `members` over all the octets. */
INLINE vec gather_outcome(int outcome, const Number *placed, const Number *commons, int octets, vec *members) {
    const Number wanted_placed = everywhere(outcome % COMMON_STEP), wanted_common = everywhere(outcome / COMMON_STEP);
    vec any = splat(0);
    for (int o = 0; o < octets; o++) {
        vec others = either(unequal(placed + o, &wanted_placed), unequal(commons + o, &wanted_common));
        members[o] = either(members[o], without(splat(UINT64_MAX), others));
        any = either(any, members[o]);
    }
    return any;
}

/* Writes the label of each code's part, for a vector of guesses. Each byte holds one bit of one guess's
 * labels for the eight codes of an octet. */
INLINE void label_parts(const Outcomes *outcomes, const Number *placed, const Number *commons, int octets, int planes,
                        uint8_t *labels) {
    const size_t octet_bytes = 8 * (size_t)planes * LANES;
    vec members[MAX_ROW_OCTETS], label[MAX_ROW_PLANES];
    for (int k = 0; k < planes; k++) label[k] = splat(0);
    for (int o = 0; o < octets; o++) {
        members[o] = splat(0);
        for (int k = 0; k < planes; k++) store(labels + o * octet_bytes + k * LANES, splat(0));
    }
    for (int index = 0; index < outcomes->count; index++) {
        const vec any = gather_outcome(outcomes->raw[index], placed, commons, octets, members);
        if (!outcomes->ends_part[index] || is_zero(any)) continue;
        vec carry = any_by_byte(any); /* each guess that has this part increments its label */
        for (int k = 0; k < planes; k++) {
            label[k] = differ(label[k], carry);
            carry = without(carry, label[k]);
            if (is_zero(label[k])) continue;
            uint8_t *plane = labels + k * LANES;
            for (int o = 0; o < octets; o++, plane += octet_bytes)
                store(plane, either(load(plane), both(members[o], label[k])));
        }
        for (int o = 0; o < octets; o++) members[o] = splat(0);
    }
}

/* In each byte, bit i of the j-th vector trades places with bit j of the i-th. */
INLINE void transpose_bits(uint8_t *first, size_t step) {
    static const uint8_t masks[3] = {0x55, 0x33, 0x0F};
    vec bits[8];
    UNROLLED for (int i = 0; i < 8; i++) bits[i] = load(first + i * step);
    UNROLLED for (int round = 0; round < 3; round++) {
        const int gap = 1 << round;
        UNROLLED for (int i = 0; i < 8; i++) {
            if (i & gap) continue;
            vec traded = both(differ(shift_down(bits[i], gap), bits[i + gap]), splat(masks[round] * EVERY_BYTE));
            bits[i] = differ(bits[i], shift_up(traded, gap));
            bits[i + gap] = differ(bits[i + gap], traded);
        }
    }
    UNROLLED for (int i = 0; i < 8; i++) store(first + i * step, bits[i]);
}

KERNEL void write_rows(const Shape *shape, const Outcomes *outcomes, const Octet *octets, int count, Lanes *blocks,
                       const Line *line) {
    Number placed[MAX_ROW_OCTETS], commons[MAX_ROW_OCTETS];
    const int entries = 1 + shape->symbols * shape->copies, planes = row_planes(line->labels);
    const size_t row_bytes = (size_t)planes * LANES;
    for (int lane = 0; lane < LANES; lane += VEC_BYTES) {
        uint8_t *bytes = (uint8_t *)line->rows + lane;
        for (int block = 0; block < 8; block++) {
            const uint8_t *guesses = blocks[2 * shape->length * block] + lane;
            WITH_CONSTANT(shape->length, score_octets(N, entries, octets, count, guesses, placed, commons))
            label_parts(outcomes, placed, commons, count, planes, bytes + block * row_bytes);
        }
        for (int o = 0; o < count; o++)
            for (int k = 0; k < planes; k++) transpose_bits(bytes + 8 * o * row_bytes + k * LANES, row_bytes);
    }
}

/* met[label] = the guesses of a vector that give that label to some member. Labels go in groups of eight:
 * there are `eights` groups, and this call does those from `first` up to but not including `last`. */
INLINE void meet_labels(int eights, int first, int last, const uint64_t *words, const uint16_t *members, int count,
                        vec *met) {
    const int planes = row_planes(8 * eights);
    UNROLLED for (int eight = first; eight < last; eight++)
        UNROLLED for (int unit = 0; unit < 8; unit++) met[8 * eight + unit] = splat(0);
    for (int member = 0; member < count; member++) {
        const uint64_t *row = words + members[member] * planes * LINE_WORDS;
        Number units = everywhere(0), rest = everywhere(0);
        UNROLLED for (int k = 0; k < 3; k++) units.bit[k] = load(row + LINE_WORDS * k);
        UNROLLED for (int k = 3; k < planes; k++) rest.bit[k - 3] = load(row + LINE_WORDS * k);
        UNROLLED for (int unit = 0; unit < 8; unit++) {
            vec among = where(splat(UINT64_MAX), &units, unit, 7);
            UNROLLED for (int eight = first; eight < last; eight++)
                met[8 * eight + unit] =
                    either(met[8 * eight + unit], both(among, where(splat(UINT64_MAX), &rest, eight, eights - 1)));
        }
    }
}

/* Counts the parts that each guess of a vector makes of the members, with the win counted twice. The counts'
 * low and high four bits go to `low` and `high`. Returns the guesses that can win. */
INLINE vec count_parts(int eights, const uint64_t *words, const uint16_t *members, int count, Number *low,
                       Number *high) {
    const int passes = (eights + 2) / 3; /* the registers hold at most three groups of labels */
    vec met[8 * MAX_EIGHTS + 1];
    UNROLLED for (int pass = 0; pass < passes; pass++)
        meet_labels(eights, eights * pass / passes, eights * (pass + 1) / passes, words, members, count, met);
    const vec winners = met[8 * eights] = met[0];
    *low = add_bits(met, 8 * eights + 1);
    *high = add_bits(met, (8 * eights + 1) >> NUMBER_BITS); /* the carries that were left over */
    return winners;
}

/* Returns the greatest number among the `allowed` guesses, working from its top bit down. */
INLINE int greatest(int eights, const Number *low, const Number *high, vec allowed) {
    int most = 0;
    UNROLLED for (int k = 2 * NUMBER_BITS - 1; k >= 0; k--) {
        if (!((8 * eights + 1) >> k)) continue;
        const vec bit = (k < NUMBER_BITS ? low : high)->bit[k % NUMBER_BITS];
        const uint64_t none = (uint64_t)is_zero(both(allowed, bit));
        allowed = both(allowed, either(bit, splat(0 - none)));
        most |= (int)(1 - none) << k;
    }
    return most;
}

/* Returns the `allowed` guesses whose number is `wanted`. */
INLINE vec equal_to(int wanted, const Number *low, const Number *high, vec allowed) {
    const Number wanted_low = everywhere(wanted), wanted_high = everywhere(wanted >> NUMBER_BITS);
    return without(allowed, either(unequal(low, &wanted_low), unequal(high, &wanted_high)));
}

INLINE int most_parts_of(int eights, const Line *line, const uint16_t *members, int count, int wanted, uint64_t *bits) {
    int most = 0;
    for (int word = 0; word < LINE_WORDS; word += VEC_WORDS) {
        Number low, high;
        const vec winners = count_parts(eights, line->rows + word, members, count, &low, &high);
        const vec allowed = either(winners, splat(line->winners_only ? 0 : UINT64_MAX));
        const int parts = greatest(eights, &low, &high, allowed);
        if (bits) store(bits + word, equal_to(wanted, &low, &high, allowed));
        most = parts > most ? parts : most;
    }
    return most;
}

KERNEL int most_parts(const Line *line, const uint16_t *members, int count, int wanted, uint64_t *bits) {
    int most = 0;
    WITH_CONSTANT((line->labels + 7) / 8,
                  if (N > 0 && N <= (int)MAX_EIGHTS) most = most_parts_of(N, line, members, count, wanted, bits))
    return most;
}
