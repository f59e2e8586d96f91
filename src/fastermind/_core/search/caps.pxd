from libc.stdint cimport int64_t, uint8_t

from ..sets.game cimport PackedGame
from ..simd.kernels cimport MAX_PARTS


cdef struct Cap:
    # No guess makes more parts of a set than this, or of any of its subsets.
    int parts  # besides the win
    int most   # with the win counted twice


cdef class Caps:
    cdef Cap by_part[MAX_PARTS]  # of a set whose codes all gave that reply to one guess
    cdef uint8_t part_of[256]    # by a position's reply


cdef inline Cap cap_of_any_set(PackedGame game) noexcept nogil:
    return Cap(game.branching, game.branching + 2)


cdef inline Cap tighter(Cap one, Cap other) noexcept nogil:
    return Cap(min(one.parts, other.parts), min(one.most, other.most))


cdef inline int64_t found_in_three(Cap cap) noexcept nogil:
    """At most so many games end within three guesses."""
    return 1 + cap.parts * min(cap.most, 1 + cap.parts)


cdef inline int64_t floor_under(Cap cap, int64_t count) noexcept nogil:
    """A lower bound on the cost of a set of at least one code that has this cap."""
    cdef int64_t floor = max(2 * count - 1, 3 * count - cap.most), found = found_in_three(cap)
    while count > found:  # each game that has not ended by now takes one more guess
        floor += count - found
        found = 1 + max(cap.parts, 1) * found
    return floor
