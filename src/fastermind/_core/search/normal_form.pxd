from ..sets.game cimport PackedGame
from ..sets.memory cimport Buffer
from ..sets.position cimport Position


cdef class NormalForm:
    cdef PackedGame game
    cdef Buffer codes
    cdef Position position

    cdef const Position *of(self, const Position *at) except NULL nogil
