from libc.stdint cimport int64_t, uint8_t

from ..sets.game cimport PackedGame
from ..simd.kernels cimport MAX_PARTS


cdef struct Cap:
    # Limits on how many parts any guess makes of a set, or of any of its subsets.
    int parts  # the limit when the win (the part that holds the guess itself) is not counted
    int most   # the limit when the win counts as two parts


cdef class Caps:
    cdef Cap by_part[MAX_PARTS]  # the cap of any set that lies within this part of some earlier guess
    cdef uint8_t part_of[256]    # the index of the part, by a position's `reply`


cdef inline Cap cap_of_any_set(PackedGame game) noexcept nogil:
    return Cap(game.branching, game.branching + 2)


cdef inline Cap tighter(Cap one, Cap other) noexcept nogil:
    return Cap(min(one.parts, other.parts), min(one.most, other.most))


cdef inline int64_t found_in_three(Cap cap) noexcept nogil:
    """The most games that can end within three guesses, in a set that has this cap."""
    return 1 + cap.parts * min(cap.most, 1 + cap.parts)


cdef inline int64_t floor_under(Cap cap, int64_t count) noexcept nogil:
    """A lower bound on the cost of a set of at least one code that has this cap."""
    cdef int64_t floor = max(2 * count - 1, 3 * count - cap.most), found = found_in_three(cap)
    while count > found:  # `found` games at most have ended, and each of the others takes one more guess
        floor += count - found
        found = 1 + max(cap.parts, 1) * found
    return floor


cdef inline Py_ssize_t capacity(Cap cap, int guesses, Py_ssize_t enough) noexcept nogil:
    """The most codes that so many guesses can find in a set with this cap, or `enough` if that is less."""
    cdef Py_ssize_t found = 0, beside_a_win = max(1, min(cap.parts, cap.most - 2))
    while guesses > 0 and found < enough:
        found, guesses = max(1 + beside_a_win * found, cap.parts * found), guesses - 1
    return min(found, enough)
