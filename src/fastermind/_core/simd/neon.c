/* NEON, which every 64-bit ARM has. */
#include "compiler.h"

#ifdef FASTERMIND_ARM
#include <arm_neon.h>

typedef uint64x2_t vec;
enum { NARROW_TABLE = 16 };

INLINE uint8x16_t as_bytes(vec a) { return vreinterpretq_u8_u64(a); }
INLINE vec as_words(uint8x16_t a) { return vreinterpretq_u64_u8(a); }

INLINE vec load(const void *from) { return as_words(vld1q_u8((const uint8_t *)from)); }
INLINE void store(void *to, vec a) { vst1q_u8((uint8_t *)to, as_bytes(a)); }
INLINE vec splat(uint64_t word) { return vdupq_n_u64(word); }
INLINE int is_zero(vec a) { return !vmaxvq_u32(vreinterpretq_u32_u64(a)); }
INLINE vec both(vec a, vec b) { return vandq_u64(a, b); }
INLINE vec either(vec a, vec b) { return vorrq_u64(a, b); }
INLINE vec differ(vec a, vec b) { return veorq_u64(a, b); }
INLINE vec without(vec a, vec b) { return vbicq_u64(a, b); }
INLINE vec parity(vec a, vec b, vec c) { return differ(differ(a, b), c); }
INLINE vec majority(vec a, vec b, vec c) { return vbslq_u64(differ(a, b), c, a); }
INLINE vec add(vec a, vec b) { return vaddq_u64(a, b); }
INLINE vec subtract(vec a, vec b) { return vsubq_u64(a, b); }
INLINE vec excess_by_pair(vec a, vec b) {
    return vreinterpretq_u64_u16(vqsubq_u16(vreinterpretq_u16_u64(a), vreinterpretq_u16_u64(b)));
}
INLINE vec smaller_by_byte(vec a, vec b) { return as_words(vminq_u8(as_bytes(a), as_bytes(b))); }
INLINE vec shift_up(vec a, int bits) { return vshlq_u64(a, vdupq_n_s64(bits)); }
INLINE vec shift_down(vec a, int bits) { return vshlq_u64(a, vdupq_n_s64(-bits)); }
INLINE vec count_by_byte(vec a) { return as_words(vcntq_u8(as_bytes(a))); }
INLINE vec count_by_word(vec a) { return vpaddlq_u32(vpaddlq_u16(vpaddlq_u8(vcntq_u8(as_bytes(a))))); }
INLINE uint64_t sum_of_words(vec a) { return vaddvq_u64(a); }

INLINE vec look_up(const uint8_t *table, int entries, vec indices) {
    uint8x16_t found = vqtbl1q_u8(vld1q_u8(table), as_bytes(indices));
    for (int first = 16; first < entries; first += 16)
        found = vqtbx1q_u8(found, vld1q_u8(table + first), vsubq_u8(as_bytes(indices), vdupq_n_u8((uint8_t)first)));
    return as_words(found);
}

#define BACK_END neon_kernels
#define NAME "neon"
#include "body.h"
#endif
