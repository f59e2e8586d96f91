from libc.stdint cimport int16_t, uint64_t

from .codes cimport code_t
from .memory cimport Buffer


cdef enum:
    MAX_DEPTH = 100  # the most guesses in one game of a tree


cpdef enum:
    NO_LIMIT = MAX_DEPTH   # the value of `Position.left` that means no limit; it never counts down
    MOST_RATED_ON = 1 << 15  # the most codes to rate guesses on, where guesses are too many to rank all
    FEW_GUESSES = 1 << 16  # a game with at most this many legal guesses can afford to rate them all, often


cdef struct Position:
    const code_t *codes     # the candidates, ascending; readable to the end of the last vector
    Py_ssize_t count
    const Position *parent  # NULL before the first guess of the game
    code_t guess            # the guess that was made at the parent
    uint64_t reply          # the number of the reply to that guess: see reply_numbers.pyx
    int depth               # guesses since the search began
    int16_t left            # guesses still allowed, or NO_LIMIT
    int16_t tries           # tries still left, which are fewer than `left`; 0 if they no longer matter


cdef inline int left_after(const Position *at) noexcept nogil:
    """The guesses still allowed once the next one is made."""
    return at.left if at.left == NO_LIMIT else at.left - 1


cdef inline int tries_after(const Position *at) noexcept nogil:
    return max(at.tries - 1, 0)


cdef inline bint can_spare_three(const Position *at) noexcept nogil:
    """Whether a game that takes three more guesses keeps to both the limit and the tries."""
    return at.left >= 3 and not 0 < at.tries < 3


cdef class Root:
    cdef Buffer codes, line
    cdef Position *position
