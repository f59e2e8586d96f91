from libc.stdint cimport int64_t, uint64_t

from ..sets.codes cimport code_t
from ..sets.game cimport PackedGame
from ..sets.memory cimport Buffer
from ..simd.kernels cimport Lanes
from .rater cimport Rater
from .shortlist cimport Collector


cdef class Climber:
    cdef PackedGame game
    cdef Buffer memory
    cdef Lanes *patterns   # every neighbour as indices into a palette, in blocks for the kernel `spell`
    cdef Lanes *block
    cdef int neighbours
    cdef uint64_t dice

    cdef int search(self, Rater rater, const code_t *codes, int climbs, Collector collector) except -1 nogil
