from .codes cimport code_t
from .memory cimport Buffer


cdef enum:
    MAX_DEPTH = 100  # the longest game in a tree


cpdef enum:
    NO_LIMIT = MAX_DEPTH   # as a position's `left`: it never counts down
    MOST_RATED_ON = 1 << 15  # where guesses are too many to rank them all, they are rated on this many codes
    FEW_GUESSES = 1 << 16  # a game with at most this many legal guesses can afford to rate them all, often


cdef struct Position:
    const code_t *codes     # the candidates, ascending; readable to the end of the last vector
    Py_ssize_t count
    const Position *parent  # NULL before the first guess of the game
    code_t guess            # made at the parent
    int reply               # given to that guess, as PackedGame.reply_of has it
    int depth               # guesses since the search began
    int left                # guesses still allowed, or NO_LIMIT


cdef inline int left_after(const Position *at) noexcept nogil:
    """The guesses still allowed once the next one is made."""
    return at.left if at.left == NO_LIMIT else at.left - 1


cdef class Root:
    cdef Buffer codes, line
    cdef Position *position
