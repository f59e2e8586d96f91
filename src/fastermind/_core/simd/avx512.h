/* The vector operations that both AVX-512 back ends share. */
#include <immintrin.h>

typedef __m512i vec;

INLINE vec load(const void *from) { return _mm512_loadu_si512(from); }
INLINE void store(void *to, vec a) { _mm512_storeu_si512(to, a); }
INLINE vec splat(uint64_t word) { return _mm512_set1_epi64((long long)word); }
INLINE int is_zero(vec a) { return !_mm512_test_epi64_mask(a, a); }
INLINE vec both(vec a, vec b) { return _mm512_and_si512(a, b); }
INLINE vec either(vec a, vec b) { return _mm512_or_si512(a, b); }
INLINE vec differ(vec a, vec b) { return _mm512_xor_si512(a, b); }
INLINE vec without(vec a, vec b) { return _mm512_andnot_si512(b, a); }
INLINE vec parity(vec a, vec b, vec c) { return _mm512_ternarylogic_epi64(a, b, c, 0x96); }
INLINE vec majority(vec a, vec b, vec c) { return _mm512_ternarylogic_epi64(a, b, c, 0xE8); }
INLINE vec add(vec a, vec b) { return _mm512_add_epi64(a, b); }
INLINE vec subtract(vec a, vec b) { return _mm512_sub_epi64(a, b); }
INLINE vec excess_by_pair(vec a, vec b) { return _mm512_subs_epu16(a, b); }
INLINE vec smaller_by_byte(vec a, vec b) { return _mm512_min_epu8(a, b); }
INLINE vec shift_up(vec a, int bits) { return _mm512_slli_epi64(a, (unsigned)bits); }
INLINE vec shift_down(vec a, int bits) { return _mm512_srli_epi64(a, (unsigned)bits); }
INLINE uint64_t sum_of_words(vec a) { return (uint64_t)_mm512_reduce_add_epi64(a); }

INLINE vec shuffle(const uint8_t *table, vec indices) {
    return _mm512_shuffle_epi8(_mm512_broadcast_i32x4(_mm_loadu_si128((const void *)table)), indices);
}
