/* The baseline for histograms: contest-8, one pair at a time. A code is a word with four bits a digit,
 * and a mask of the digits that it holds. No digit repeats in a secret, so the masks tell what is common. */
#include <stddef.h>
#include <stdint.h>

enum {
    LENGTH = 8,
    SIDE = 16,    /* of a table of counts, indexed [common][positions that differ] */
    TABLES = 4,   /* neighbours often share a reply: in separate tables, neither waits for the other's store */
    TILE = 40320  /* 8!, which divides the number of secrets; a tile stays in the second-level cache */
};

static inline unsigned slot(uint32_t code, uint32_t mask, uint32_t guess, uint32_t guess_mask) {
    uint32_t difference = code ^ guess;
    uint32_t differing = (((difference & 0x77777777u) + 0x77777777u) | difference) & 0x88888888u;
    return SIDE * __builtin_popcount(mask & guess_mask) + __builtin_popcount(differing);
}

void histograms(const uint32_t *codes, const uint32_t *masks, size_t count, const uint32_t *guesses,
                const uint32_t *guess_masks, size_t guess_count, int64_t (*out)[LENGTH + 1][LENGTH + 1]) {
    for (size_t start = 0; start < count; start += TILE)
        for (size_t g = 0; g < guess_count; g++) {
            uint32_t counts[TABLES][SIDE * (LENGTH + 1)] = {{0}};
            for (size_t i = start; i < start + TILE; i += TABLES)
                for (size_t t = 0; t < TABLES; t++)
                    counts[t][slot(codes[i + t], masks[i + t], guesses[g], guess_masks[g])]++;
            for (int t = 0; t < TABLES; t++)
                for (int common = 0; common <= LENGTH; common++)
                    for (int placed = 0; placed <= common; placed++)
                        out[g][placed][common - placed] += counts[t][SIDE * common + LENGTH - placed];
        }
}
