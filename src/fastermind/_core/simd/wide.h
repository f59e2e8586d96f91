/* The vector primitives for wide codes, which have a byte for each symbol. over_wide_codes.h implements them.
 * A "walker" is a code on a random walk towards the codes that fit the clues (see wide/swarm.pyx), and a
 * "lane" is one code's byte in each vector. */
#ifndef FASTERMIND_WIDE_H
#define FASTERMIND_WIDE_H

#include "kernels.h"

enum {
    WIDE_LENGTH = 32,
    WIDE_SYMBOLS = 36,              /* a blank is the index after a game's last symbol */
    WIDE_LETTERS = LANES,           /* the symbols of a list, whose codes are scored but never searched for */
    WIDE_STEP = WIDE_LENGTH + 1,    /* an outcome is placed + WIDE_STEP * common */
    WIDE_OUTCOMES = WIDE_STEP * WIDE_STEP,
    /* The most aims of each kind. A move's change of error is summed in a signed byte. Each aim changes it by
     * up to 2, so with over 63 clues the sum can wrap, though only if most aims change the same way. */
    MAX_AIMS = 120
};

/* For a guess, `copies` counts each symbol. For a secret, it is how many copies of the symbol in a guess the
 * secret can match. So under every scoring, the number in common is the sum of the smaller of each pair. */
typedef struct {
    uint8_t pegs[WIDE_LENGTH];
    uint8_t copies[WIDE_LETTERS]; /* whole vectors; a blank has no count here */
} WideCode;

typedef struct {
    int length, symbols;
    int answers_repeats; /* whether a secret's one copy answers every copy in a guess */
} WideShape;

/* A number placed or in common that a clue asks for. Both `low` and `low + gap` meet the aim. */
typedef struct {
    WideCode guess;
    uint8_t low, gap;
} Aim;

/* A walker's code in each lane, and how far that code is from the aims. */
typedef struct {
    Lanes pegs[WIDE_LENGTH];
    Lanes counts[WIDE_SYMBOLS];
    Lanes placed[MAX_AIMS], common[MAX_AIMS]; /* by aim: the code's number less `low`, signed */
    Lanes placed_shift[MAX_AIMS], common_shift[MAX_AIMS]; /* by aim: the change from the move being tried */
    int16_t error[LANES];   /* the distances from every aim, summed */
    uint16_t climbs[LANES]; /* how many moves have raised the error; the count wraps around */
    Aim placed_aims[MAX_AIMS], common_aims[MAX_AIMS];
    int placed_count, common_count;
    WideShape shape;
    int distinct, barred_first; /* `barred_first` is the symbol that no code starts with, or -1 */
} Walkers;

typedef struct WideKernels {
    /* Writes the outcome of one guess against each code of `count` blocks. A block has a row of Lanes for
     * each position, then one for the copies of each symbol. */
    void (*outcomes)(const WideShape *, const WideCode *, Lanes *blocks, size_t count, uint16_t *outcomes);
    /* Each of these tries one move in every lane that is not `resting`, and makes the move in the lanes where
     * it raises the error by at most `tolerance`. */
    void (*swap)(Walkers *, int first, int second, int tolerance, const uint8_t *resting);
    void (*change)(Walkers *, int position, const uint8_t *symbols, int tolerance, const uint8_t *resting);
} WideKernels;

#endif
