from libc.stdint cimport int64_t, uint32_t, uint64_t

from ..ranking.costs cimport Heuristic
from ..sets.codes cimport code_t
from ..sets.memory cimport Buffer
from ..sets.position cimport Position
from .game cimport ListedGame
from .kernels cimport Scan
from .splitter cimport ListedSplitter


cdef struct Sizes:
    # The parts of one guess, the win included.
    int count
    bint wins
    const uint32_t *sizes
    const uint64_t *replies


cdef class ListedRater:
    cdef ListedGame game
    cdef ListedSplitter splitter
    cdef Heuristic heuristic
    cdef Buffer block, block_rows, sizes, costs
    cdef Py_ssize_t codes, costed

    cdef int load(self, const Position *at, Py_ssize_t block, Scan *scan) except -1 nogil
    cdef int sizes_in_lane(self, int lane, Sizes *found) except -1 nogil
    cdef int64_t key_of(self, const Sizes *parts) except -1 nogil
    cdef int64_t rate(self, const Position *at, code_t guess) except -1 nogil
