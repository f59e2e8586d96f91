/* One guess against many codes. */

INLINE Number add_planes(const Sum *sum, int count, size_t word) {
    vec in[MAX_LENGTH];
    UNROLLED for (int i = 0; i < count; i++) in[i] = load(sum->planes[i] + word);
    return add_bits(in, count);
}

INLINE Number sum_at(const Sum *sum, size_t word) {
    Number number;
    WITH_CONSTANT(sum->count, number = add_planes(sum, N, word))
    return number;
}

KERNEL size_t match(const Probe *probe, int common, int placed, int or_placed, const uint64_t *among,
                    uint64_t *kept, size_t words) {
    const Number wanted = everywhere(common), first = everywhere(placed), second = everywhere(or_placed);
    vec total = splat(0);
    for (size_t word = 0; word < words; word += VEC_WORDS) {
        vec live = load(among + word);
        if (!is_zero(live)) {
            Number number = sum_at(&probe->common, word);
            live = without(live, unequal(&number, &wanted));
            number = sum_at(&probe->placed, word);
            live = without(live, both(unequal(&number, &first), unequal(&number, &second)));
            total = add(total, count_by_word(live));
        }
        store(kept + word, live);
    }
    return (size_t)sum_of_words(total);
}

INLINE void add_all_planes(const Sum *sum, int count, size_t vectors, Number *numbers) {
    const Sum local = *sum; /* stores to `numbers` cannot alias a copy */
    for (size_t v = 0; v < vectors; v++) numbers[v] = add_planes(&local, count, v * VEC_WORDS);
}

/* Counts the codes that have `common` symbols in common, by `placed` up to `most`. Returns their sum. */
INLINE size_t count_placed(const Number *placed, const Number *commons, size_t vectors, int common, int most,
                           const uint8_t *part_of, int64_t *sizes) {
    const Number wanted = everywhere(common);
    vec counts[MAX_LENGTH + 1];
    UNROLLED for (int p = 0; p <= most; p++) counts[p] = splat(0);
    for (size_t v = 0; v < vectors; v++) {
        vec among = without(splat(UINT64_MAX), unequal(commons + v, &wanted));
        if (is_zero(among)) continue;
        UNROLLED for (int p = 0; p <= most; p++)
            counts[p] = add(counts[p], count_by_word(where(among, placed + v, p, most)));
    }
    /* A tile's counts fit 16 bits, so four of them share each slow sum across a vector. */
    size_t seen = 0;
    UNROLLED for (int p = 0; p <= most; p += 4) {
        vec packed = counts[p];
        UNROLLED for (int k = 1; k < 4; k++)
            if (p + k <= most) packed = either(packed, shift_up(counts[p + k], 16 * k));
        uint64_t fields = sum_of_words(packed);
        UNROLLED for (int k = 0; k < 4; k++) {
            if (p + k > most) break;
            uint16_t count = (uint16_t)(fields >> 16 * k);
            sizes[part_of[COMMON_STEP * common + p + k]] += count;
            seen += count;
        }
    }
    return seen;
}

KERNEL void histogram(const Probe *probe, size_t codes, const uint8_t *part_of, int64_t *sizes) {
    Number placed[TILE_WORDS / VEC_WORDS], commons[TILE_WORDS / VEC_WORDS];
    const size_t vectors = (codes + 8 * VEC_BYTES - 1) / (8 * VEC_BYTES);
    WITH_CONSTANT(probe->placed.count, add_all_planes(&probe->placed, N, vectors, placed))
    WITH_CONSTANT(probe->common.count, add_all_planes(&probe->common, N, vectors, commons))
    /* Downwards, until every code is seen: padding has nothing in common, so it is never counted. */
    for (int common = probe->common.count; common > 0 && codes; common--) {
        int most = common < probe->placed.count ? common : probe->placed.count;
        WITH_CONSTANT(most, codes -= count_placed(placed, commons, vectors, common, N, part_of, sizes))
    }
    sizes[part_of[0]] += (int64_t)codes;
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
