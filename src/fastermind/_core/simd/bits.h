/* Bit counting that needs no special instruction, for the portable back end and for Cython. */
#ifndef FASTERMIND_BITS_H
#define FASTERMIND_BITS_H

#include <stdint.h>

static inline uint64_t bits_by_byte(uint64_t word) {
    word -= word >> 1 & UINT64_C(0x5555555555555555);
    word = (word & UINT64_C(0x3333333333333333)) + (word >> 2 & UINT64_C(0x3333333333333333));
    return (word + (word >> 4)) & UINT64_C(0x0F0F0F0F0F0F0F0F);
}

static inline int bits_in(uint64_t word) { return (int)(bits_by_byte(word) * UINT64_C(0x0101010101010101) >> 56); }

/* The index of the lowest set bit of a word that is not zero. */
static inline int lowest_bit(uint64_t word) {
#ifdef __GNUC__
    return __builtin_ctzll(word);
#else
    return bits_in(~word & (word - 1));
#endif
}

#endif
