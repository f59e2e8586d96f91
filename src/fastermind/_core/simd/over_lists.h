/* The kernels of listed.h. Except in `count_batch`, each byte lane of a vector belongs to one guess. */
#include "listed.h"

enum { BYTE_VALUES = 256 };

INLINE vec splat_byte(int byte) { return splat(UINT64_C(0x0101010101010101) * (uint64_t)byte); }

/* A scan reads more rows at once than a CPU can follow, so it asks for each row this many bytes ahead. */
enum { AHEAD = 3 * LANES };

/* Scoring */

/* A peg that is not green is yellow if the secret has more copies of its symbol than are used up. Each
 * earlier peg with that symbol uses up a copy, whatever its mark, and so does each later green peg with it. */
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
        PREFETCH(replies, AHEAD * reply_bytes);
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

/* Counting parts by setting a bit for each reply that comes. A reply's high nibble picks a pair of bytes, and
 * its low nibble picks one of their 16 bits. */

enum { PAIRS_AT_ONCE = VEC_BYTES == 64 ? 8 : 4 }; /* their bytes stay in registers */

INLINE vec replies_seen(const Scan *scan, int block, int lane, int first_pair) {
    /* Each `look_up` below reads a 16-byte table that starts at some offset in one of these arrays. The arrays
     * are padded, since it may read whole vectors. */
    static const uint8_t bits[2 * LANES] = {0, 0, 0, 0, 0, 0, 0, 0, 1, 2, 4, 8, 16, 32, 64, 128};
    static const uint8_t is_equal[2 * LANES] = {[15] = 0xFF};
    vec seen[PAIRS_AT_ONCE][2], count = splat(0);
    UNROLLED for (int pair = 0; pair < PAIRS_AT_ONCE; pair++) seen[pair][0] = seen[pair][1] = splat(0);
    for (int code = 0; code < scan->codes; code++) {
        const vec replies = load(scan->rows[code][block] + lane);
        PREFETCH(scan->rows[code][block], AHEAD);
        const vec low = both(replies, splat_byte(15)), high = both(shift_down(replies, 4), splat_byte(15));
        const vec first_bit = look_up(bits + 8, 16, low), second_bit = look_up(bits, 16, low);
        UNROLLED for (int pair = 0; pair < PAIRS_AT_ONCE; pair++) {
            const vec in_pair = look_up(is_equal + 15 - first_pair - pair, 16, high);
            seen[pair][0] = either(seen[pair][0], both(in_pair, first_bit));
            seen[pair][1] = either(seen[pair][1], both(in_pair, second_bit));
        }
    }
    UNROLLED for (int pair = 0; pair < PAIRS_AT_ONCE; pair++)
        count = add(count, add(count_by_byte(seen[pair][0]), count_by_byte(seen[pair][1])));
    return count;
}

KERNEL void count_by_bits(const Scan *scan, Lanes *parts) {
    for (int block = 0; block < scan->blocks; block++) {
        if (!scan->guesses[block]) continue;
        if (VEC_WORDS == 1) { /* without vectors, one guess at a time is quicker */
            uint8_t seen[LANES][BYTE_VALUES] = {{0}};
            for (int code = 0; code < scan->codes; code++) EACH_LANE seen[lane][scan->rows[code][block][lane]] = 1;
            EACH_LANE {
                uint8_t count = 0;
                for (int reply = 0; reply < BYTE_VALUES; reply++) count += seen[lane][reply];
                parts[block][lane] = count;
            }
            continue;
        }
        EACH_VECTOR {
            vec count = splat(0);
            for (int pair = 0; pair < 16; pair += PAIRS_AT_ONCE)
                count = add(count, replies_seen(scan, block, lane, pair));
            store(parts[block] + lane, count);
        }
    }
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

/* Counting the parts of many sets at once. Each bit of a vector belongs to one set. */

enum { GROUPS_ADDED = 15 }; /* `add_bits` takes so many vectors */

/* Writes, for each group of quads, the sets that have a member in it. Returns how many groups there are. */
INLINE int find_holders(Sets *members, int word, Quad *quads, int count, vec *holders) {
    vec so_far = splat(0);
    int groups = 0;
    for (int index = 0; index < count; index++) {
        const uint16_t *ranks = quads[index];
        const int starts = ranks[0] / STARTS_GROUP;
        const vec some = either(load(members[ranks[0] % STARTS_GROUP] + word), load(members[ranks[1]] + word));
        const vec others = either(load(members[ranks[2]] + word), load(members[ranks[3]] + word));
        groups += starts; /* a branch here would be hard to predict */
        so_far = either(both(so_far, splat((uint64_t)starts - 1)), either(some, others));
        holders[groups - 1] = so_far;
    }
    return groups;
}

KERNEL void count_batch(Batch *batch, Quad *quads, int quad_count, int base, const uint64_t *allowed) {
    for (int word = 0; word < LINE_WORDS; word += VEC_WORDS) {
        vec holders[BYTE_VALUES + GROUPS_ADDED], count[8], is_more = splat(0);
        const int groups = find_holders(batch->members, word, quads, quad_count, holders);
        UNROLLED for (int k = 0; k < GROUPS_ADDED; k++) holders[groups + k] = splat(0);
        UNROLLED for (int k = 0; k < 8; k++) count[k] = splat(0 - (uint64_t)(base >> k & 1));
        for (int first = 0; first < groups; first += GROUPS_ADDED) {
            vec in[GROUPS_ADDED], carry = splat(0);
            UNROLLED for (int k = 0; k < GROUPS_ADDED; k++) in[k] = holders[first + k];
            const Number sum = add_bits(in, GROUPS_ADDED);
            UNROLLED for (int k = 0; k < 8; k++) {
                const vec old = count[k], added = k < NUMBER_BITS ? sum.bit[k % NUMBER_BITS] : splat(0);
                count[k] = parity(old, added, carry);
                carry = majority(old, added, carry);
            }
        }
        UNROLLED for (int k = 0; k < 8; k++)
            is_more = majority(is_more, count[k], without(splat(UINT64_MAX), load(batch->most[k] + word)));
        if (allowed) is_more = both(is_more, load(allowed + word));
        UNROLLED for (int k = 0; k < 8; k++) {
            const vec most = load(batch->most[k] + word);
            store(batch->most[k] + word, differ(most, both(is_more, differ(most, count[k]))));
        }
    }
}

static const ListedKernels listed_kernels = {write_row, list_by_parts, count_by_bits, weigh_parts, count_batch};
