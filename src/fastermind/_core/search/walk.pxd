from libc.stdint cimport int64_t

from ..sets.codes cimport code_t
from ..sets.memory cimport Buffer
from ..sets.position cimport Position
from ..sets.splitter cimport Split, Splitter
from .nodes cimport Node
from .policy cimport Policy


cdef enum:
    # A subtree's cost is (its number of late games << LATE_SHIFT) + the total guesses of all its games. A
    # game is late if it takes more guesses than the limit.
    LATE_SHIFT = 34


cdef class Grower:
    cdef Splitter splitter
    cdef Buffer buffer
    cdef Py_ssize_t count

    cdef Node *nodes(self) except NULL nogil
    cdef bytes result(self)
    cdef int64_t close(self, const Position *at, code_t guess, const Split *split,
                       Py_ssize_t slot) except -1 nogil
    cdef int64_t grow(self, Policy policy, const Position *at) except -1 nogil
    cdef int drop(self, Py_ssize_t first, Py_ssize_t end) except -1 nogil


cdef code_t guess_at(Splitter splitter, const Position *at, const Node *node) except? 0 nogil


cdef inline int64_t cost_in_order(const Position *at) noexcept nogil:
    """The cost of a set of one or two codes, which every policy plays by guessing them in order."""
    assert 1 <= at.count <= 2, "a larger set needs a policy"
    cdef int64_t late = min(max(at.count - at.left, 0), at.count)
    return (late << LATE_SHIFT) + 2 * at.count - 1
