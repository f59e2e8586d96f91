from .codes cimport code_t
from .memory cimport BufferList
from .meter cimport Meter
from .position cimport Position


cdef struct Split:
    int count        # how many parts are not empty, besides the win
    bint wins        # whether the guess is a candidate
    Position *parts  # smallest first


cdef class Splitter:
    cdef Meter meter
    cdef BufferList splits  # one Split for each depth of the search

    cdef Split *new_split(self, const Position *at, Py_ssize_t parts) except NULL nogil
    cdef Split *split(self, const Position *at, code_t guess) except NULL nogil
    cdef int best_candidate(self, const Position *at, code_t *guess) except -1 nogil
    cdef int allows(self, const Position *at, code_t guess) except -1 nogil
