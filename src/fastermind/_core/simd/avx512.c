/* AVX-512 with population counts and byte permutes: Ice Lake, Zen 4 and later. */
#define INSTRUCTIONS "avx512f,avx512bw,avx512vl,avx512vbmi,avx512bitalg,avx512vpopcntdq"
#include "compiler.h"

#ifdef FASTERMIND_X86
#include <immintrin.h>

typedef __m512i vec;
enum { NARROW_TABLE = 64 };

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
INLINE vec shift_up(vec a, int bits) { return _mm512_slli_epi64(a, (unsigned)bits); }
INLINE vec shift_down(vec a, int bits) { return _mm512_srli_epi64(a, (unsigned)bits); }
INLINE vec count_by_byte(vec a) { return _mm512_popcnt_epi8(a); }
INLINE vec count_by_word(vec a) { return _mm512_popcnt_epi64(a); }
INLINE uint64_t sum_of_words(vec a) { return (uint64_t)_mm512_reduce_add_epi64(a); }

INLINE vec look_up(const uint8_t *table, int entries, vec indices) {
    if (entries <= 16) return _mm512_shuffle_epi8(_mm512_broadcast_i32x4(_mm_loadu_si128((const void *)table)), indices);
    if (entries <= 64) return _mm512_permutexvar_epi8(indices, load(table));
    vec found = _mm512_permutex2var_epi8(load(table), indices, load(table + 64));
    if (entries <= 128) return found;
    vec upper = _mm512_permutex2var_epi8(load(table + 128), indices, load(table + (entries <= 192 ? 128 : 192)));
    return _mm512_mask_blend_epi8(_mm512_movepi8_mask(indices), found, upper);
}

#define BACK_END avx512_kernels
#define NAME "avx512"
#include "body.h"
#endif
