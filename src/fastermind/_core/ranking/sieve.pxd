from libc.stdint cimport int64_t, uint8_t, uint16_t, uint64_t

from ..sets.codes cimport code_t
from ..sets.game cimport PackedGame
from ..sets.listing cimport Space
from ..sets.memory cimport Buffer
from ..simd.kernels cimport LANES, Lanes
from .bounds cimport Bounds
from .rater cimport Rater
from .shortlist cimport Bound, RatedGuess


cdef struct Block:
    Lanes *orderings
    uint64_t live          # the lanes that are still in the running
    uint16_t rough[LANES]  # what the classes so far cost: of a small set, by the rater's weights
    int64_t exact[LANES]   # of a large one


cdef class Sieve:
    cdef PackedGame game
    cdef Rater rater
    cdef Bounds bounds
    cdef Buffer memory
    cdef int octet_bytes
    cdef uint8_t *spelt     # each code as an octet of its own
    cdef uint8_t *octets    # one class
    cdef uint64_t *everyone
    cdef uint64_t *members  # of one class
    cdef Block *blocks
    cdef code_t *survivors

    cdef Py_ssize_t load(self, const code_t *codes, const Space *space, int64_t threshold) except -1 nogil
    cdef Py_ssize_t sift(self, Bound bound, RatedGuess to_beat) except -1 nogil
