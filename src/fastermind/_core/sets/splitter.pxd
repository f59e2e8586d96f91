from ..simd.kernels cimport MAX_PARTS
from .codes cimport code_t
from .game cimport PackedGame
from .memory cimport Buffer, BufferList
from .meter cimport Meter
from .position cimport Position


cdef struct Split:
    int count                  # how many parts are not empty, besides the win
    bint wins                  # whether the guess is a candidate
    Position parts[MAX_PARTS]  # smallest first


cdef class Splitter:
    cdef PackedGame game
    cdef Meter meter
    cdef BufferList splits  # one Split for each depth of the search
    cdef Buffer replies

    cdef Split *split(self, const Position *at, code_t guess) except NULL nogil
    cdef int best_candidate(self, const Position *at, code_t *guess) except -1 nogil
