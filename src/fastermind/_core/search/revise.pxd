from libc.stdint cimport int64_t

from ..sets.codes cimport code_t
from ..sets.position cimport Position
from .nodes cimport Node
from .walk cimport Grower


cdef class Reviser:
    cdef Grower grower
    cdef Py_ssize_t largest  # the size of the largest set that gets a rival

    cdef int64_t revise(self, const Position *at, const Node *node) except -1 nogil
    cdef int64_t challenge(self, const Position *at, code_t guess, int64_t cost) except -1 nogil
