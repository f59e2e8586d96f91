/* One guess against many codes. */

INLINE Number add_planes(const Sum *sum, int count, size_t word) {
    vec in[MAX_LENGTH];
    UNROLLED for (int i = 0; i < count; i++) in[i] = load(sum->planes[i] + word);
    return add_bits(in, count);
}

/* kept = among & (the sum of `count` planes is either value). Returns how many are kept. */
INLINE size_t keep_where(const Sum *sum, int count, int value, int or_value, const uint64_t *among,
                         uint64_t *kept, size_t words) {
    const Sum local = *sum; /* stores cannot alias a copy */
    const Number first = everywhere(value), second = everywhere(or_value);
    vec total = splat(0);
    for (size_t word = 0; word < words; word += VEC_WORDS) {
        vec live = load(among + word);
        if (!is_zero(live)) {
            Number number = add_planes(&local, count, word);
            live = without(live, both(unequal(&number, &first), unequal(&number, &second)));
            total = add(total, count_by_word(live));
        }
        store(kept + word, live);
    }
    return (size_t)sum_of_words(total);
}

KERNEL size_t match(const Probe *probe, int common, int placed, int or_placed, const uint64_t *among,
                    uint64_t *kept, size_t words) {
    const int more = common - probe->shared;
    if (more < 0 || more > probe->common.count) return 0;
    const Sum *last = &probe->placed;
    size_t count = 0;
    WITH_CONSTANT(probe->common.count, keep_where(&probe->common, N, more, more, among, kept, words))
    WITH_CONSTANT(last->count, count = keep_where(last, N, placed, or_placed, kept, kept, words))
    return count;
}

/* The low bit of each of the `open` symbols in which two packed codes agree. */
INLINE vec same_symbols(vec a, vec b, vec open) {
    vec any = differ(a, b);
    any = either(any, shift_down(any, 2));
    return without(open, either(any, shift_down(any, 1)));
}

KERNEL void replies(int length, uint64_t guess, const uint64_t *codes, size_t count, uint64_t *raw) {
    const uint64_t ones = UINT64_C(0x1111111111111111) >> (64 - 4 * length);
    for (size_t i = 0; i < count; i += VEC_WORDS) {
        vec code = load(codes + i), open = splat(ones);
        vec placed = count_by_word(same_symbols(code, splat(guess), open));
        for (int position = 0; position < length; position++) {
            /* Each symbol of the guess claims the lowest unclaimed copy of itself. */
            vec copies = same_symbols(code, splat((guess >> 4 * position & 15) * ones), open);
            open = differ(open, without(copies, add(copies, splat(UINT64_MAX))));
        }
        store(raw + i, add(placed, shift_up(count_by_word(differ(open, splat(ones))), 4)));
    }
}
