# Packed codes: four bits a symbol, the first symbol highest, so that codes order as integers.
from libc.stdint cimport uint8_t, uint64_t

from ..simd.kernels cimport Lanes

ctypedef uint64_t code_t


cdef inline int symbol_at(code_t code, int length, int position) noexcept nogil:
    return code >> 4 * (length - 1 - position) & 15


cdef inline code_t extended(code_t code, int symbol) noexcept nogil:
    return code << 4 | <code_t>symbol


cdef inline code_t joined(code_t head, code_t tail, int tail_length) noexcept nogil:
    return head << 4 * tail_length | tail


cdef inline void unpack(code_t code, int length, uint8_t *symbols) noexcept nogil:
    cdef int position
    for position in range(length):
        symbols[position] = <uint8_t>symbol_at(code, length, position)


cdef inline unsigned symbols_in(code_t code, int length) noexcept nogil:
    """Returns a mask with a bit for each symbol that the code has."""
    cdef unsigned found = 0
    cdef int position
    for position in range(length):
        found |= 1u << symbol_at(code, length, position)
    return found


cdef inline code_t code_in_lane(Lanes *block, int length, int lane) noexcept nogil:
    cdef code_t code = 0
    cdef int position
    for position in range(length):
        code = extended(code, block[position][lane])
    return code


cdef inline code_t packed(const uint8_t *symbols, int length) noexcept nogil:
    cdef code_t code = 0
    cdef int position
    for position in range(length):
        code = extended(code, symbols[position])
    return code


cdef inline Py_ssize_t rounded_up(Py_ssize_t count, Py_ssize_t unit) noexcept nogil:
    return (count + unit - 1) // unit * unit


cdef inline uint64_t scrambled(uint64_t word) noexcept nogil:
    """Mixes the bits one-to-one, and maps zero to zero. The constants are SplitMix64's."""
    word = (word ^ word >> 30) * 0xBF58476D1CE4E5B9ULL
    word = (word ^ word >> 27) * 0x94D049BB133111EBULL
    return word ^ word >> 31


cdef inline Py_ssize_t sampled(Py_ssize_t pick, Py_ssize_t picks, Py_ssize_t count) noexcept nogil:
    """Cuts range(count) into `picks` equal stretches and returns an index in stretch `pick`.

    The index is pseudo-random, except that pick 0 always gives index 0.
    """
    assert 0 <= pick < picks <= count, "a pick outside the sample"
    if picks == count:
        return pick
    cdef uint64_t start = <uint64_t>pick * count // picks, stop = <uint64_t>(pick + 1) * count // picks
    return <Py_ssize_t>(start + scrambled(pick) % (stop - start))
