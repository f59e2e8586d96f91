from libc.stdint cimport int64_t

from ..sets.position cimport Position
from ..sets.splitter cimport Splitter


cdef enum:
    HARD = 1 << 30  # a penalty above every total, which makes the limit on guesses a hard one


cdef class Policy:
    cdef Splitter splitter

    cdef int64_t choose(self, const Position *at) except -1 nogil
