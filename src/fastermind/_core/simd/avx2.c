/* AVX2: Haswell, Zen and later. */
#define INSTRUCTIONS "avx2"
#include "compiler.h"

#ifdef FASTERMIND_X86
#include <immintrin.h>

typedef __m256i vec;

INLINE vec load(const void *from) { return _mm256_loadu_si256(from); }
INLINE void store(void *to, vec a) { _mm256_storeu_si256(to, a); }
INLINE vec splat(uint64_t word) { return _mm256_set1_epi64x((long long)word); }
INLINE int is_zero(vec a) { return _mm256_testz_si256(a, a); }
INLINE vec both(vec a, vec b) { return _mm256_and_si256(a, b); }
INLINE vec either(vec a, vec b) { return _mm256_or_si256(a, b); }
INLINE vec differ(vec a, vec b) { return _mm256_xor_si256(a, b); }
INLINE vec without(vec a, vec b) { return _mm256_andnot_si256(b, a); }
INLINE vec parity(vec a, vec b, vec c) { return differ(differ(a, b), c); }
INLINE vec majority(vec a, vec b, vec c) { return either(both(a, b), both(differ(a, b), c)); }
INLINE vec add(vec a, vec b) { return _mm256_add_epi64(a, b); }
INLINE vec subtract(vec a, vec b) { return _mm256_sub_epi64(a, b); }
INLINE vec excess_by_pair(vec a, vec b) { return _mm256_subs_epu16(a, b); }
INLINE vec smaller_by_byte(vec a, vec b) { return _mm256_min_epu8(a, b); }
INLINE vec shift_up(vec a, int bits) { return _mm256_slli_epi64(a, bits); }
INLINE vec shift_down(vec a, int bits) { return _mm256_srli_epi64(a, bits); }

INLINE vec shuffle(const uint8_t *table, vec indices) {
    return _mm256_shuffle_epi8(_mm256_broadcastsi128_si256(_mm_loadu_si128((const void *)table)), indices);
}

#include "shuffles.h"

INLINE vec count_by_word(vec a) { return _mm256_sad_epu8(count_by_byte(a), splat(0)); }

INLINE uint64_t sum_of_words(vec a) {
    __m128i half = _mm_add_epi64(_mm256_castsi256_si128(a), _mm256_extracti128_si256(a, 1));
    return (uint64_t)_mm_cvtsi128_si64(_mm_add_epi64(half, _mm_unpackhi_epi64(half, half)));
}

INLINE vec look_up(const uint8_t *table, int entries, vec indices) {
    if (entries <= 16) return shuffle(table, indices);
    vec found = splat(0);
    for (int first = 0; first < entries; first += 16) {
        /* An index outside these 16 entries saturates into the top bit, which shuffles to zero. */
        found = either(found, shuffle(table + first, _mm256_adds_epu8(indices, _mm256_set1_epi8(0x70))));
        indices = _mm256_sub_epi8(indices, _mm256_set1_epi8(16));
    }
    return found;
}

#define BACK_END avx2_kernels
#define NAME "avx2"
#include "body.h"
#endif
