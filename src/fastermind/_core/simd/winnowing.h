/* For a line of 512 guesses, finding how well each part could be split by one of its own candidates. The
 * measure is the part's "lead", which `sum_leads` in kernels.h defines. */

enum { TOGETHER = 4 }; /* how many candidates are played at once, to share the loads of each code */

KERNEL void parts_by_lane(const Shape *shape, const Grouping *grouping, const Octet *octets, int count, Lanes *block,
                          Lanes *rows, int step) {
    Number placed[MAX_ROW_OCTETS], commons[MAX_ROW_OCTETS];
    uint8_t part_of[256] = {0}; /* padded to whole vectors */
    const int entries = 1 + shape->symbols * shape->copies, raw_replies = COMMON_STEP * (shape->length + 1);
    const size_t row_bytes = (size_t)step * LANES;
    memcpy(part_of, grouping->part_of, RAW_REPLIES);
    for (int lane = 0; lane < LANES; lane += VEC_BYTES) {
        WITH_CONSTANT(shape->length, score_octets(N, entries, octets, count, *block + lane, placed, commons))
        for (int o = 0; o < count; o++) {
            uint8_t *raw = rows[8 * o * step] + lane;
            UNROLLED for (int k = 0; k < NUMBER_BITS; k++) {
                store(raw + k * row_bytes, placed[o].bit[k]);
                store(raw + (NUMBER_BITS + k) * row_bytes, commons[o].bit[k]);
            }
            transpose_bits(raw, row_bytes);
            for (int code = 0; code < 8; code++, raw += row_bytes) store(raw, look_up(part_of, raw_replies, load(raw)));
        }
    }
}

/* How one candidate splits the codes that share its part, with one bit for each guess of a vector. */
typedef struct {
    vec label[MAX_ROW_PLANES];  /* the guess's part that holds the candidate, as planes */
    vec met[8 * MAX_EIGHTS];    /* by the candidate's reply: whether any of those codes gives that reply */
    vec crowded;                /* whether two of those codes give the same reply */
} Candidate;

/* is[value] = a mask of the bit-sliced numbers that equal `value`, for every value below 8 * eights. */
INLINE void decode(int eights, const vec *bits, vec *is) {
    Number units = everywhere(0), rest = everywhere(0);
    UNROLLED for (int k = 0; k < 3; k++) units.bit[k] = bits[k];
    UNROLLED for (int k = 3; k < row_planes(8 * eights); k++) rest.bit[k - 3] = bits[k];
    UNROLLED for (int eight = 0; eight < eights; eight++)
        UNROLLED for (int unit = 0; unit < 8; unit++)
            is[8 * eight + unit] = where(where(splat(UINT64_MAX), &rest, eight, eights - 1), &units, unit, 7);
}

/* Plays TOGETHER candidates from `first` on against every code. The last code fills any spare places. */
INLINE void meet_all(int eights, const Pairs *pairs, int lane, int first, Candidate *candidates) {
    const int planes = row_planes(8 * eights), codes = pairs->codes;
    Lanes *replies = pairs->replies + first / LANES * MAX_ROWS, (*labels)[8] = pairs->labels;
    vec own[TOGETHER][MAX_ROW_PLANES], crowded[TOGETHER];
    int column[TOGETHER];
    UNROLLED for (int i = 0; i < TOGETHER; i++) {
        const int code = first + i < codes ? first + i : codes - 1;
        UNROLLED for (int k = 0; k < planes; k++) candidates[i].label[k] = own[i][k] = load(labels[code][k] + lane);
        for (int part = 0; part < 8 * eights; part++) candidates[i].met[part] = splat(0);
        crowded[i] = splat(0);
        column[i] = code % LANES;
    }
    for (int code = 0; code < codes; code++) {
        vec its[MAX_ROW_PLANES];
        UNROLLED for (int k = 0; k < planes; k++) its[k] = load(labels[code][k] + lane);
        UNROLLED for (int i = 0; i < TOGETHER; i++) {
            vec apart = differ(own[i][0], its[0]), *met = candidates[i].met + replies[code][column[i]];
            UNROLLED for (int k = 1; k < planes; k++) apart = either(apart, differ(own[i][k], its[k]));
            const vec before = *met;
            crowded[i] = either(crowded[i], without(before, apart));
            *met = either(before, without(splat(UINT64_MAX), apart));
        }
    }
    UNROLLED for (int i = 0; i < TOGETHER; i++) candidates[i].crowded = crowded[i];
}

/* Marks the candidate's part in `by_one` if it gives a lead of at least 1, and in `by_two` if it gives 2. */
INLINE void mark_leads(int eights, const uint8_t *caps, Candidate *candidate, vec *by_one, vec *by_two) {
    vec count[2 * NUMBER_BITS], makes[1 + 8 * MAX_EIGHTS], is_in[8 * MAX_EIGHTS];
    candidate->met[0] = splat(0); /* the win */
    const Number low = add_bits(candidate->met, 8 * eights), high = add_bits(candidate->met, 8 * eights >> NUMBER_BITS);
    UNROLLED for (int k = 0; k < NUMBER_BITS; k++) {
        count[k] = low.bit[k];
        count[NUMBER_BITS + k] = high.bit[k];
    }
    makes[0] = splat(0);
    decode(eights, count, makes + 1);
    decode(eights, candidate->label, is_in);
    for (int part = 1; part < 8 * eights; part++) {
        const vec all = makes[1 + caps[part]], nearly = either(all, makes[caps[part]]);
        by_one[part] = either(by_one[part], without(is_in[part], without(candidate->crowded, nearly)));
        by_two[part] = either(by_two[part], both(is_in[part], all));
    }
}

INLINE void add_leads(int eights, const Pairs *pairs, int lane, Lanes *leads) {
    Candidate candidates[TOGETHER];
    vec by_one[8 * MAX_EIGHTS], by_two[8 * MAX_EIGHTS];
    for (int part = 0; part < 8 * eights; part++) by_one[part] = by_two[part] = splat(0);
    for (int first = 0; first < pairs->codes; first += TOGETHER) {
        meet_all(eights, pairs, lane, first, candidates);
        for (int i = 0; i < TOGETHER; i++) mark_leads(eights, pairs->caps, candidates + i, by_one, by_two);
    }
    for (int block = 0; block < 8; block++) {
        vec sum = splat(0);
        for (int part = 1; part < 8 * eights; part++) {
            sum = add(sum, both(shift_down(by_one[part], block), splat(EVERY_BYTE)));
            sum = add(sum, both(shift_down(by_two[part], block), splat(EVERY_BYTE)));
        }
        store(leads[block] + lane, sum);
    }
}

KERNEL void sum_leads(const Pairs *pairs, int lanes, Lanes *leads) {
    for (int lane = 0; lane < lanes; lane += VEC_BYTES) {
        for (int code = 0; code < pairs->codes; code++) transpose_bits(pairs->labels[code][0] + lane, LANES);
        WITH_CONSTANT((pairs->parts + 7) / 8, if (N > 0 && N <= (int)MAX_EIGHTS) add_leads(N, pairs, lane, leads))
    }
}
