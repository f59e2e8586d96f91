/* The kernels of listed.h. Except in `count_batch`, each byte lane of a vector belongs to one guess. */
#include "listed.h"

INLINE vec splat_byte(int byte) { return splat(UINT64_C(0x0101010101010101) * (uint64_t)byte); }

/* Scoring */

/* A peg that is not green is yellow if the secret has more copies of its symbol than are used up. They are
 * used up by the symbol's earlier pegs, whatever their marks, and by its later green pegs. */
INLINE void write_marks(int length, const uint8_t *secret, Lanes *block, Lanes *copies, Lanes *row) {
    Lanes greens[WIDE_LENGTH], number = {0};
    for (int position = length - 1; position >= 0; position--) {
        const uint8_t *pegs = block[position], symbol = secret[position];
        Lanes used;
        EACH_LANE greens[position][lane] = pegs[lane] == symbol ? symbol : 0xFF;
        memcpy(used, block[length + position], LANES);
        for (int later = position + 1; later < length; later++) {
            Lanes same;
            EACH_LANE same[lane] = greens[later][lane] == pegs[lane];
            EACH_VECTOR store(used + lane, add(load(used + lane), load(same + lane)));
        }
        EACH_LANE {
            uint8_t is_yellow = used[lane] < copies[position][lane];
            number[lane] = (uint8_t)(3 * number[lane] + (pegs[lane] == symbol ? 2 : is_yellow));
        }
        if (position % MARKS_IN_A_BYTE == 0) {
            memcpy(row[position / MARKS_IN_A_BYTE], number, LANES);
            memset(number, 0, LANES);
        }
    }
}

INLINE void write_counts(const ListedShape *shape, const uint8_t *secret, Lanes *block, Lanes *copies,
                         Lanes *row) {
    Lanes placed = {0}, common = {0};
    for (int position = 0; position < shape->length; position++) {
        const uint8_t *pegs = block[position], *earlier = block[shape->length + position];
        Lanes is_placed, is_common;
        EACH_LANE is_placed[lane] = pegs[lane] == secret[position];
        EACH_LANE is_common[lane] = earlier[lane] < copies[position][lane];
        EACH_VECTOR store(placed + lane, add(load(placed + lane), load(is_placed + lane)));
        EACH_VECTOR store(common + lane, add(load(common + lane), load(is_common + lane)));
    }
    for (int byte = 0; byte < shape->reply_bytes; byte++)
        EACH_LANE row[byte][lane] = (uint8_t)(shape->numbers[placed[lane] + WIDE_STEP * common[lane]] >> 8 * byte);
}

KERNEL void write_row(const ListedShape *shape, const uint8_t *secret, Lanes *blocks, size_t count, Lanes *row) {
    const int length = shape->length;
    uint8_t copies_of[4 * WIDE_LETTERS] = {0}; /* `look_up` reads whole vectors */
    for (int position = 0; position < length; position++)
        copies_of[secret[position]] += shape->answers_repeats ? WIDE_LENGTH * !copies_of[secret[position]] : 1;
    for (; count--; blocks += 2 * length, row += shape->reply_bytes) {
        Lanes copies[WIDE_LENGTH]; /* for each peg of a guess, the secret's copies of that symbol */
        for (int position = 0; position < length; position++)
            EACH_VECTOR store(copies[position] + lane,
                              look_up(copies_of, shape->symbols + 1, load(blocks[position] + lane)));
        if (shape->marks_positions)
            write_marks(length, secret, blocks, copies, row);
        else
            write_counts(shape, secret, blocks, copies, row);
    }
}

/* Counting parts by comparing each code's reply with those of the codes before it */

enum { TILE_ROWS = 4 }; /* so many codes stay in registers while the earlier ones are read */

/* Returns `is_new`, with 0 in each lane where two replies are equal. Its other lanes keep their 0 or 1. */
INLINE vec unless_equal(vec is_new, const vec *one, const vec *other, int reply_bytes) {
    vec difference = differ(one[0], other[0]);
    for (int byte = 1; byte < reply_bytes; byte++) difference = either(difference, differ(one[byte], other[byte]));
    return smaller_by_byte(is_new, difference);
}

/* Reads the replies of `count` more codes into `read`, and returns how many of them start a new part. */
INLINE vec new_parts(Lanes **rows, size_t offset, int first, int count, int reply_bytes, vec *read) {
    vec own[TILE_ROWS][MOST_REPLY_BYTES] = {0}, is_new[TILE_ROWS], sum = splat(0);
    UNROLLED for (int k = 0; k < count; k++) {
        const uint8_t *replies = (const uint8_t *)rows[first + k] + offset;
        own[k][0] = load(replies);
        for (int byte = 1; byte < reply_bytes; byte++) own[k][byte] = load(replies + LANES * byte);
        is_new[k] = splat_byte(1);
        UNROLLED for (int j = 0; j < k; j++) is_new[k] = unless_equal(is_new[k], own[k], own[j], reply_bytes);
    }
    for (int earlier = 0; earlier < first; earlier++)
        UNROLLED for (int k = 0; k < count; k++)
            is_new[k] = unless_equal(is_new[k], own[k], read + earlier * reply_bytes, reply_bytes);
    UNROLLED for (int k = 0; k < count; k++) {
        for (int byte = 0; byte < reply_bytes; byte++) read[(first + k) * reply_bytes + byte] = own[k][byte];
        sum = add(sum, is_new[k]);
    }
    return sum;
}

INLINE int none_exceeds(vec counts, int most) {
    return most >= 0 && is_zero(differ(counts, smaller_by_byte(counts, splat_byte(most))));
}

/* Counts the parts for one vector of guesses. Returns 0 as soon as none of them can make over `beat`. */
INLINE int some_beat(const Scan *scan, size_t offset, int reply_bytes, int beat, vec *read, uint8_t *counts) {
    vec parts = splat(0);
    int done = 0;
    for (; done < scan->codes % TILE_ROWS; done++)
        parts = add(parts, new_parts(scan->rows, offset, done, 1, reply_bytes, read));
    for (; done < scan->codes; done += TILE_ROWS) {
        if (none_exceeds(parts, beat - (scan->codes - done))) return 0;
        parts = add(parts, new_parts(scan->rows, offset, done, TILE_ROWS, reply_bytes, read));
    }
    store(counts, parts);
    return !none_exceeds(parts, beat);
}

INLINE size_t count_with(const Scan *scan, int reply_bytes, int beat, int slack, Counted *found) {
    vec read[SMALL_SET * MOST_REPLY_BYTES];
    uint8_t counts[VEC_BYTES];
    size_t listed = 0;
    for (int block = 0; block < scan->blocks && beat < scan->codes; block++) {
        EACH_VECTOR {
            uint64_t tried = scan->guesses[block] >> lane & UINT64_MAX >> (LANES - VEC_BYTES);
            size_t offset = (size_t)block * reply_bytes * LANES + lane;
            if (!tried || !some_beat(scan, offset, reply_bytes, beat, read, counts)) continue;
            for (; tried; tried &= tried - 1) {
                const int index = lowest_bit(tried), parts = counts[index];
                if (parts <= beat) continue;
                found[listed].guess = (uint32_t)(block * LANES + lane + index);
                found[listed++].parts = (uint32_t)parts;
                beat = beat > parts - slack ? beat : parts - slack;
            }
        }
    }
    return listed;
}

KERNEL size_t list_by_parts(const Scan *scan, int beat, int slack, Counted *found) {
    if (scan->reply_bytes == 1) return count_with(scan, 1, beat, slack, found);
    if (scan->reply_bytes == 2) return count_with(scan, 2, beat, slack, found);
    return count_with(scan, scan->reply_bytes, beat, slack, found);
}

/* Weighing parts by counting each reply, where a game has few replies */

KERNEL void weigh_parts(const Scan *scan, int block, const uint8_t *replies, int count, const uint16_t *rooms,
                        Weighed *weighed) {
    Weighed sums;
    memset(&sums, 0, sizeof sums);
    for (int index = 0; index < count; index++) {
        const vec reply = splat_byte(replies[index]), one = splat_byte(1);
        uint16_t sizes[LANES] = {0}, excess[LANES] = {0};
        for (int first = 0; first < scan->codes; first += SMALL_SET) {
            const int codes = scan->codes - first < SMALL_SET ? scan->codes - first : SMALL_SET;
            Lanes others;
            EACH_VECTOR {
                vec sum = splat(0);
                for (int code = first; code < first + codes; code++)
                    sum = add(sum, smaller_by_byte(one, differ(reply, load(scan->rows[code][block] + lane))));
                store(others + lane, sum);
            }
            EACH_LANE sizes[lane] += (uint16_t)(codes - others[lane]);
        }
        for (int step = 0; step < ROOMS && rooms[step] < scan->codes; step++) {
            const vec room = splat(UINT64_C(0x0001000100010001) * rooms[step]);
            for (int lane = 0; lane < LANES; lane += VEC_BYTES / 2)
                store(excess + lane, excess_by_pair(load(sizes + lane), room));
            EACH_LANE sums.excess[lane] += excess[lane];
        }
        EACH_LANE sums.parts[lane] += sizes[lane] != 0;
        EACH_LANE sums.squares[lane] += (uint32_t)sizes[lane] * sizes[lane];
    }
    *weighed = sums;
}

/* Counting the parts of many subsets at once. Each bit of a vector belongs to one subset. */

enum {
    GROUP = 15,            /* `add_bits` takes so many vectors */
    SLOTS = 17 * GROUP,    /* one for each one-byte reply, and one more for the win's second count */
    WIN_SLOT = SLOTS - 1,  /* no reply has this number */
    IN_ONE_PASS = 2           /* the guesses that are handled in one pass, so that their stores can overlap */
};

/* Counts, for each subset, the slots that hold it, and raises `most` to that count. Empties the slots. */
INLINE void raise_most(vec *slots, vec allowed, vec *most) {
    vec count[8], is_more = splat(0);
    UNROLLED for (int k = 0; k < 8; k++) count[k] = splat(0);
    for (int first = 0; first < SLOTS; first += GROUP) {
        vec in[GROUP], carry = splat(0);
        UNROLLED for (int k = 0; k < GROUP; k++) in[k] = slots[first + k];
        UNROLLED for (int k = 0; k < GROUP; k++) slots[first + k] = splat(0);
        const Number group = add_bits(in, GROUP);
        UNROLLED for (int k = 0; k < 8; k++) {
            const vec old = count[k], added = k < NUMBER_BITS ? group.bit[k % NUMBER_BITS] : splat(0);
            count[k] = parity(old, added, carry);
            carry = majority(old, added, carry);
        }
    }
    UNROLLED for (int k = 0; k < 8; k++) is_more = majority(is_more, count[k], without(allowed, most[k]));
    is_more = both(is_more, allowed);
    UNROLLED for (int k = 0; k < 8; k++) most[k] = differ(most[k], both(is_more, differ(most[k], count[k])));
}

/* Does the work of `count_batch` for the subsets whose bits are in one vector, from `word` on. */
INLINE void count_vector_of_sets(const Scan *scan, Batch *batch, int word) {
    vec slots[IN_ONE_PASS][SLOTS], most[8];
    const int codes = scan->codes;
    Lanes *replies = batch->scratch;
    Sets *members = batch->members;
    int winner = 0; /* the first secret whose number is not below that of the current guess */
    memset(slots, 0, sizeof slots);
    UNROLLED for (int k = 0; k < 8; k++) most[k] = splat(0);
    for (int block = 0; block < scan->blocks; block++) {
        if (!scan->guesses[block]) continue;
        for (int code = 0; code < codes; code++) memcpy(replies[code], scan->rows[code][block], LANES);
        for (int lane = 0; lane < LANES; lane += IN_ONE_PASS) {
            if (!(scan->guesses[block] >> lane & ((1u << IN_ONE_PASS) - 1))) continue;
            for (int code = 0; code < codes; code++) {
                const vec holders = load(members[code] + word);
                UNROLLED for (int k = 0; k < IN_ONE_PASS; k++) {
                    vec *slot = slots[k] + replies[code][lane + k];
                    *slot = either(*slot, holders);
                }
            }
            for (int k = 0; k < IN_ONE_PASS; k++) {
                const uint64_t guess = (uint64_t)block * LANES + lane + k;
                vec allowed = splat(0 - (scan->guesses[block] >> (lane + k) & 1));
                if (batch->allowed) allowed = load(batch->allowed[guess] + word);
                while (winner < codes && batch->codes[winner] < guess) winner++;
                if (winner < codes && batch->codes[winner] == guess)
                    slots[k][WIN_SLOT] = load(members[winner] + word);
                raise_most(slots[k], allowed, most);
            }
        }
    }
    UNROLLED for (int k = 0; k < 8; k++) store(batch->most[k] + word, most[k]);
}

KERNEL void count_batch(const Scan *scan, Batch *batch) {
    for (int word = 0; word < LINE_WORDS; word += VEC_WORDS) count_vector_of_sets(scan, batch, word);
}

static const ListedKernels listed_kernels = {write_row, list_by_parts, weigh_parts, count_batch};
