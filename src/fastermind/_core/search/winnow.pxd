from libc.stdint cimport int64_t

from ..ranking.shortlist cimport RatedGuess
from ..sets.game cimport PackedGame
from ..sets.memory cimport Buffer
from ..sets.meter cimport Meter
from ..sets.position cimport Position
from .caps cimport Cap, Caps


cdef class Winnow:
    cdef PackedGame game
    cdef Meter meter
    cdef Caps caps
    cdef Buffer workspace

    cdef Py_ssize_t keep_below(self, const Position *at, Cap cap, int64_t budget, RatedGuess *moves,
                               Py_ssize_t count) except -1 nogil
