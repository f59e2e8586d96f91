/* The vector primitives of the listed engine, in which every guess has a number. over_lists.h implements them.
 *
 * A "block" is 64 guesses with neighbouring numbers, and a "lane" is one of them. A secret's "row" holds the
 * number of its reply to every guess (see sets/reply_numbers.pyx). For each block in turn, the row has one
 * Lanes for each byte of that number, the lowest first.
 *
 * A "room" is a size past which each further code adds one more guess to a part's floor. */
#ifndef FASTERMIND_LISTED_H
#define FASTERMIND_LISTED_H

#include "wide.h"

enum {
    MARKS_IN_A_BYTE = 5,
    MOST_REPLY_BYTES = (WIDE_LENGTH + MARKS_IN_A_BYTE - 1) / MARKS_IN_A_BYTE,
    STARTS_GROUP = 1 << 15,
    ROOMS = 4,               /* how many rooms `weigh_parts` takes */
    BATCH_SETS = LINE_CODES  /* the sets that `count_batch` takes at once, a bit each */
};

typedef struct {
    int length;
    int symbols;         /* a blank is the index after the last symbol */
    int reply_bytes;     /* the bytes in a reply's number */
    int marks_positions; /* whether a reply has a mark for each position, and not two counts */
    int answers_repeats; /* whether a secret's one copy answers every copy in a guess */
    uint16_t numbers[WIDE_OUTCOMES]; /* where a reply has counts: its number, by placed + WIDE_STEP * common */
} ListedShape;

/* A set of secrets, and the guesses that are to be tried on it. */
typedef struct {
    Lanes **rows; /* one for each secret */
    int codes, blocks, reply_bytes;
    const uint64_t *guesses; /* for each block, a bit for each guess to try */
} Scan;

/* A guess, and how many parts it makes of a set. The win counts as one part. */
typedef struct {
    uint32_t guess, parts;
} Counted;

/* What `weigh_parts` finds for each lane of a block. */
typedef struct {
    uint16_t parts[LANES];
    uint32_t excess[LANES];  /* the sum, over parts and rooms, of the codes by which the part exceeds the room */
    uint32_t squares[LANES]; /* the sum of the squares of the parts' sizes */
} Weighed;

/* A bit for each set of a batch. */
typedef uint64_t Sets[LINE_WORDS];

/* Four secrets that give one guess the same reply, by their ranks among all the secrets. The first rank has
 * STARTS_GROUP added if the reply differs from that of the quad before. */
typedef uint16_t Quad[4];

/* Up to BATCH_SETS sets of secrets. */
typedef struct {
    Sets *members; /* by a secret's rank: the sets that hold it. A quad is padded with a rank that is in none */
    Sets most[8];  /* bit k of each set's highest count so far */
} Batch;

typedef struct ListedKernels {
    /* Writes a secret's row for `count` blocks. A block has one Lanes of symbols for each position, and then
     * one for each position that says how many earlier positions of the guess have the same symbol. */
    void (*write_row)(const ListedShape *, const uint8_t *secret, Lanes *blocks, size_t count, Lanes *row);
    /* Lists, by rising number, the guesses that make more than `beat` parts, and returns their count. Each of
     * them raises `beat` to its own parts less `slack`. The set may have at most SMALL_SET codes. */
    size_t (*list_by_parts)(const Scan *, int beat, int slack, Counted *found);
    /* Writes how many parts each guess makes, for a set of any size. Every reply's number must be one byte. */
    void (*count_by_bits)(const Scan *, Lanes *parts);
    /* Fills in a Weighed for one block's guesses. Every reply must be one of the `count` one-byte numbers in
     * `replies`. */
    void (*weigh_parts)(const Scan *, int block, const uint8_t *replies, int count, const uint16_t *rooms,
                        Weighed *);
    /* Counts, for each set, `base` plus the groups of quads in which it has a member, and raises `most` to that
     * count. Unless `allowed` is NULL, only the sets that have a bit in it are raised. No count may pass 255. */
    void (*count_batch)(Batch *, Quad *, int quads, int base, const uint64_t *allowed);
} ListedKernels;

#endif
