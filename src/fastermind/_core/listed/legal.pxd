from libc.stdint cimport uint64_t

from ..sets.codes cimport code_t
from ..sets.memory cimport Buffer
from ..sets.position cimport Position
from .game cimport ListedGame


cdef bint keeps_demands(ListedGame game, const Position *at, code_t guess) noexcept nogil
cdef uint64_t hash_of_demands(ListedGame game, const Position *at) noexcept nogil


cdef class LegalGuesses:
    cdef ListedGame game
    cdef bint candidates_only
    cdef Buffer bitmaps, chosen

    cdef uint64_t *at(self, const Position *at) noexcept nogil
