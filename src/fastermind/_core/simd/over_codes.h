/* Scoring one guess against many codes, which are packed or held as planes of one bit for each code. */

INLINE Number add_planes(const Sum *sum, int count, size_t word) {
    vec in[MAX_LENGTH];
    UNROLLED for (int i = 0; i < count; i++) in[i] = load(sum->planes[i] + word);
    return add_bits(in, count);
}

/* kept = among & (the sum of `count` planes is one of `values`). Returns how many are kept. */
INLINE size_t keep_where(const Sum *sum, int count, unsigned values, const uint64_t *among, uint64_t *kept,
                         size_t words) {
    enum { NEVER = 1 << 15 };
    const Sum local = *sum; /* a local copy, so the compiler knows that the stores leave it alone */
    const unsigned possible = (2u << count) - 1;
    const int excluding = bits_in(values & possible) > 2;
    const unsigned named = (excluding ? ~values : values) & possible;
    const Number first = everywhere(lowest_bit(named | NEVER));
    const Number second = everywhere(lowest_bit((named & (named - 1)) | NEVER));
    const vec flip = splat(0 - (uint64_t)excluding);
    vec total = splat(0);
    for (size_t word = 0; word < words; word += VEC_WORDS) {
        vec live = load(among + word);
        if (!is_zero(live)) {
            Number number = add_planes(&local, count, word);
            live = without(live, differ(flip, both(unequal(&number, &first), unequal(&number, &second))));
            total = add(total, count_by_word(live));
        }
        store(kept + word, live);
    }
    return (size_t)sum_of_words(total);
}

KERNEL size_t match(const Selection *selection, unsigned commons, unsigned placeds, const uint64_t *among,
                    uint64_t *kept, size_t words) {
    const unsigned possible = (2u << selection->common.count) - 1, more = commons >> selection->common_to_all & possible;
    size_t count = 0;
    if (!more) return 0;
    if (more != possible) {
        WITH_CONSTANT(selection->common.count, keep_where(&selection->common, N, more, among, kept, words))
        among = kept;
    }
    WITH_CONSTANT(selection->placed.count, count = keep_where(&selection->placed, N, placeds, among, kept, words))
    return count;
}

/* Compares two packed codes. Returns the low bit of each four-bit symbol that is equal in both and is marked
 * in `open`. */
INLINE vec same_symbols(vec a, vec b, vec open) {
    vec any = differ(a, b);
    any = either(any, shift_down(any, 2));
    return without(open, either(any, shift_down(any, 1)));
}

/* Counts the symbols in common: each symbol of the guess claims the code's lowest unclaimed copy of it. */
INLINE vec claimed(int length, uint64_t guess, vec code, uint64_t ones) {
    vec open = splat(ones);
    for (int position = 0; position < length; position++) {
        vec copies = same_symbols(code, splat((guess >> 4 * position & 15) * ones), open);
        open = differ(open, without(copies, add(copies, splat(UINT64_MAX))));
    }
    return count_by_word(differ(open, splat(ones)));
}

/* Counts the symbols in common under `answers_repeats`: each symbol of the guess that the code has at all. */
INLINE vec present(int length, uint64_t guess, vec code, uint64_t ones) {
    vec count = splat(0);
    for (int position = 0; position < length; position++) {
        vec copies = same_symbols(code, splat((guess >> 4 * position & 15) * ones), splat(ones));
        count = add(count, shift_down(subtract(splat(0), copies), 63));
    }
    return count;
}

KERNEL void replies(const Shape *shape, uint64_t guess, const uint64_t *codes, size_t count, uint64_t *raw) {
    const int length = shape->length, answers_repeats = shape->answers_repeats;
    const uint64_t ones = UINT64_C(0x1111111111111111) >> (64 - 4 * length);
    for (size_t i = 0; i < count; i += VEC_WORDS) {
        vec code = load(codes + i), placed = count_by_word(same_symbols(code, splat(guess), splat(ones)));
        vec common = answers_repeats ? present(length, guess, code, ones) : claimed(length, guess, code, ones);
        store(raw + i, add(placed, shift_up(common, 4)));
    }
}
