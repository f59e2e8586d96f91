/* Plain C: a vector is one 64-bit word. */
#include "bits.h"
#include "compiler.h"

typedef uint64_t vec;
enum { NARROW_TABLE = 256 };

INLINE vec load(const void *from) {
    vec a;
    memcpy(&a, from, sizeof a);
    return a;
}

INLINE void store(void *to, vec a) { memcpy(to, &a, sizeof a); }
INLINE vec splat(uint64_t word) { return word; }
INLINE int is_zero(vec a) { return !a; }
INLINE vec both(vec a, vec b) { return a & b; }
INLINE vec either(vec a, vec b) { return a | b; }
INLINE vec differ(vec a, vec b) { return a ^ b; }
INLINE vec without(vec a, vec b) { return a & ~b; }
INLINE vec parity(vec a, vec b, vec c) { return a ^ b ^ c; }
INLINE vec majority(vec a, vec b, vec c) { return (a & b) | ((a ^ b) & c); }
INLINE vec add(vec a, vec b) { return a + b; }
INLINE vec subtract(vec a, vec b) { return a - b; }
INLINE vec shift_up(vec a, int bits) { return a << bits; }
INLINE vec shift_down(vec a, int bits) { return a >> bits; }
INLINE vec count_by_byte(vec a) { return bits_by_byte(a); }
INLINE vec count_by_word(vec a) { return (vec)bits_in(a); }
INLINE uint64_t sum_of_words(vec a) { return a; }

INLINE vec excess_by_pair(vec a, vec b) {
    const vec tops = UINT64_C(0x8000800080008000), difference = (a | tops) - b, no_less = difference & tops;
    return difference & (no_less - (no_less >> 15));
}

INLINE vec smaller_by_byte(vec a, vec b) {
    const vec tops = UINT64_C(0x8080808080808080);
    const vec no_less = majority(a, ~b, (a | tops) - (b & ~tops)) & tops;
    return a ^ ((a ^ b) & (no_less >> 7) * 0xFF);
}

INLINE vec look_up(const uint8_t *table, int entries, vec indices) {
    vec found = 0;
    (void)entries;
    UNROLLED for (int shift = 0; shift < 64; shift += 8) found |= (vec)table[indices >> shift & 0xFF] << shift;
    return found;
}

#define BACK_END portable_kernels
#define NAME "portable"
#include "body.h"
