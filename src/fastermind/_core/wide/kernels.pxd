# The C primitives for wide codes; simd/wide.h says what each one does.
from libc.stdint cimport int16_t, uint8_t, uint16_t

from ..simd.backends cimport kernels
from ..simd.kernels cimport LANES, Lanes


cdef extern from "simd/wide.h" nogil:
    enum:
        WIDE_LENGTH
        WIDE_SYMBOLS
        WIDE_LETTERS
        WIDE_STEP
        WIDE_OUTCOMES
        MAX_AIMS

    ctypedef struct WideCode:
        uint8_t pegs[WIDE_LENGTH]
        uint8_t copies[WIDE_LETTERS]

    ctypedef struct WideShape:
        int length, symbols, answers_repeats

    ctypedef struct Aim:
        WideCode guess
        uint8_t low, gap

    ctypedef struct Walkers:
        Lanes pegs[WIDE_LENGTH]
        Lanes counts[WIDE_SYMBOLS]
        Lanes placed[MAX_AIMS]
        Lanes common[MAX_AIMS]
        int16_t error[LANES]
        uint16_t climbs[LANES]
        Aim placed_aims[MAX_AIMS]
        Aim common_aims[MAX_AIMS]
        int placed_count, common_count
        WideShape shape
        int distinct, barred_first

    ctypedef struct WideKernels:
        void outcomes(const WideShape *, const WideCode *, Lanes *, size_t, uint16_t *) noexcept nogil
        void swap(Walkers *, int, int, int, const uint8_t *) noexcept nogil
        void change(Walkers *, int, const uint8_t *, int, const uint8_t *) noexcept nogil


cdef inline const WideKernels *wide_kernels() noexcept nogil:
    return <const WideKernels *>kernels.wide
