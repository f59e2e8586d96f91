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
    uint64_t live          # a bit for each ordering that has not been ruled out
    uint16_t rough[LANES]  # for a small set: the cost of the classes so far, by the rater's weights
    int64_t exact[LANES]   # for a larger set: the exact cost of the classes so far


cdef class Sieve:
    cdef PackedGame game
    cdef Rater rater
    cdef Bounds bounds
    cdef Buffer memory
    cdef int octet_bytes
    cdef uint8_t *by_code     # each code as an octet of its own
    cdef uint8_t *octets    # the codes of the current class
    cdef uint64_t *everyone
    cdef uint64_t *members  # a bit for each code of the current class
    cdef Block *blocks
    cdef code_t *survivors

    cdef Py_ssize_t load(self, const code_t *codes, const Space *space, int64_t threshold) except -1 nogil
    cdef Py_ssize_t sift(self, Bound bound, RatedGuess to_beat) except -1 nogil
