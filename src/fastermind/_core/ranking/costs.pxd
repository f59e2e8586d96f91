from libc.stdint cimport int64_t

from ..sets.game cimport PackedGame


cpdef enum Heuristic:
    MINIMAX
    MOST_PARTS
    EXPECTED_SIZE
    ENTROPY
    FLOOR     # a proved lower bound on the guesses to finish
    ESTIMATE  # a fitted forecast of the guesses to finish, in units of 1 / PER_GUESS of a guess


cdef enum:
    PER_GUESS = 64
    TABULATED = 4096  # costs are kept in tables for part sizes below this
    KNOTS = 12        # the points on the estimate's curve: one each for 1, 2, 4, 8, ... codes
    HORIZONS = 6      # the cost tables: one each for 0 to 4 guesses left, and one for more


cdef class Costs:
    cdef PackedGame game
    cdef Heuristic heuristic
    cdef int64_t penalty  # the extra cost of each guess that a game takes past the limit
    cdef int64_t miss     # the extra cost of a guess that cannot win
    cdef int means[KNOTS]
    cdef Py_ssize_t filled[HORIZONS]
    cdef int64_t tables[HORIZONS][TABULATED]

    cdef const int64_t *table(self, Py_ssize_t largest, int left) noexcept nogil
    cdef int64_t of(self, Py_ssize_t size, int left) noexcept nogil
    cdef int64_t ideal_miss(self, Py_ssize_t count, int left) noexcept nogil


cdef int64_t one_step_cost(Heuristic heuristic, int64_t size) noexcept nogil
cdef int64_t estimate(int64_t size, const int *means) noexcept nogil
