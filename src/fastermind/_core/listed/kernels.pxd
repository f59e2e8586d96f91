# The C primitives of the listed engine; simd/listed.h says what each one does.
from libc.stdint cimport uint8_t, uint16_t, uint32_t, uint64_t

from ..simd.backends cimport kernels
from ..simd.kernels cimport LANES, LINE_WORDS, Lanes
from ..wide.kernels cimport WIDE_OUTCOMES


cdef extern from "simd/listed.h" nogil:
    enum:
        MARKS_IN_A_BYTE
        STARTS_GROUP
        ROOMS
        BATCH_SETS

    ctypedef uint64_t Sets[LINE_WORDS]

    ctypedef struct ListedShape:
        int length, symbols, reply_bytes, marks_positions, answers_repeats
        uint16_t numbers[WIDE_OUTCOMES]

    ctypedef struct Scan:
        Lanes **rows
        int codes, blocks, reply_bytes
        const uint64_t *guesses

    ctypedef struct Counted:
        uint32_t guess, parts

    ctypedef struct Weighed:
        uint16_t parts[LANES]
        uint32_t excess[LANES]
        uint32_t squares[LANES]

    ctypedef uint16_t Quad[4]

    ctypedef struct Batch:
        Sets *members
        Sets most[8]

    ctypedef struct ListedKernels:
        void write_row(const ListedShape *, const uint8_t *, Lanes *, size_t, Lanes *) noexcept nogil
        size_t list_by_parts(const Scan *, int, int, Counted *) noexcept nogil
        void count_by_bits(const Scan *, Lanes *) noexcept nogil
        void weigh_parts(const Scan *, int, const uint8_t *, int, const uint16_t *, Weighed *) noexcept nogil
        void count_batch(Batch *, Quad *, int, int, const uint64_t *) noexcept nogil


cdef inline const ListedKernels *listed_kernels() noexcept nogil:
    return <const ListedKernels *>kernels.listed
