/* AVX-512 without population counts or byte permutes: Skylake and Cascade Lake servers. */
#define INSTRUCTIONS "avx512f,avx512bw,avx512vl"
#include "compiler.h"

#ifdef FASTERMIND_X86
#include "avx512.h"
#include "shuffles.h"

INLINE vec count_by_word(vec a) { return _mm512_sad_epu8(count_by_byte(a), splat(0)); }

INLINE vec look_up(const uint8_t *table, int entries, vec indices) {
    vec found = shuffle(table, indices);
    for (int first = 16; first < entries; first += 16) {
        __mmask64 later = _mm512_cmpge_epu8_mask(indices, _mm512_set1_epi8((char)first));
        found = _mm512_mask_mov_epi8(found, later, shuffle(table + first, both(indices, splat(NIBBLES))));
    }
    return found;
}

#define BACK_END avx512_skylake_kernels
#define NAME "avx512"
#include "body.h"
#endif
