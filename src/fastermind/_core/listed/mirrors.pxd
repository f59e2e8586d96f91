from libc.stdint cimport uint32_t

from ..ranking.shortlist cimport RatedGuess
from ..sets.position cimport Position
from .game cimport ListedGame


cdef class Mirrors:
    cdef ListedGame game
    cdef bytes owner
    cdef const uint32_t *images
    cdef Py_ssize_t guesses, of_positions, of_symbols

    cdef Py_ssize_t drop_twins(self, const Position *at, RatedGuess *moves, Py_ssize_t count) noexcept nogil
