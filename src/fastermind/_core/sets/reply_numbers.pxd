from libc.stdint cimport uint8_t, uint64_t

from ..listed.kernels cimport MARKS_IN_A_BYTE


cdef enum:
    ABSENT
    YELLOW
    GREEN


cdef inline uint8_t power_of_three(int exponent) noexcept nogil:
    return <uint8_t>(0x511B090301ULL >> 8 * exponent)  # the bytes are 1, 3, 9, 27 and 81


cdef inline uint64_t mark_weight(int position) noexcept nogil:
    """What a mark of 1 at this position adds to a reply's number."""
    return <uint64_t>power_of_three(position % MARKS_IN_A_BYTE) << 8 * (position // MARKS_IN_A_BYTE)


cdef inline int mark_at(uint64_t number, int position) noexcept nogil:
    cdef uint8_t byte = <uint8_t>(number >> 8 * (position // MARKS_IN_A_BYTE))
    return byte // power_of_three(position % MARKS_IN_A_BYTE) % 3
