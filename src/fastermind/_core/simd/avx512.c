/* AVX-512 with population counts and byte permutes: Ice Lake, Zen 4 and later. */
#define INSTRUCTIONS "avx512f,avx512bw,avx512vl,avx512vbmi,avx512bitalg,avx512vpopcntdq"
#include "compiler.h"

#ifdef FASTERMIND_X86
#include "avx512.h"

enum { NARROW_TABLE = 64 };

INLINE vec count_by_byte(vec a) { return _mm512_popcnt_epi8(a); }
INLINE vec count_by_word(vec a) { return _mm512_popcnt_epi64(a); }

INLINE vec look_up(const uint8_t *table, int entries, vec indices) {
    if (entries <= 16) return shuffle(table, indices);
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
