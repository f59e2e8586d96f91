from libc.stdint cimport int64_t

from ..sets.codes cimport code_t
from ..sets.game cimport PackedGame
from ..sets.memory cimport Buffer
from ..sets.position cimport Position
from ..simd.kernels cimport LANES, Lanes
from .climber cimport Climber
from .guesses cimport Pages
from .rater cimport Rater
from .shortlist cimport Collector, Shortlist
from .sieve cimport Sieve
from .symmetry cimport Symmetry


cpdef enum:
    # A one-step strategy ranks every guess if there are at most this many, or else climbs.
    MOST_RANKED = 1 << 20


cdef class Ranker:
    cdef PackedGame game
    cdef Rater rater
    cdef Pages pages
    cdef Symmetry symmetry
    cdef Climber climber         # None where every guess is ranked
    cdef Sieve sieve             # None where it would not pay
    cdef Shortlist shortlist
    cdef bint candidates_only
    cdef Buffer sample, memory
    cdef Lanes *block
    cdef code_t waiting[LANES]   # guesses for the next block
    cdef int waiting_count

    cdef int explore(self, const Position *at, int climbs, bint drop_twins,
                     Collector collector) except -1 nogil
    cdef Py_ssize_t rank(self, const Position *at, int climbs, Py_ssize_t width,
                         int64_t below) except -1 nogil
