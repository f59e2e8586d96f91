cimport cython
from libc.stdint cimport int64_t, uint16_t, uint32_t, uint64_t
from libc.string cimport memset

from ..sets.codes cimport code_t
from ..sets.game cimport PackedGame
from ..sets.memory cimport Buffer
from ..sets.meter cimport Meter
from ..sets.planes cimport Planes
from ..simd.kernels cimport LANES, MAX_PARTS, SMALL_SET, Lanes, Octet, Weights
from .costs cimport Costs

ctypedef uint32_t Counts[LANES]


cdef enum:
    CHUNK = SMALL_SET & ~7  # how many codes of a large set are counted at once, so that counts fit a byte


cdef struct Ratings:
    Lanes sizes[MAX_PARTS]           # [part][lane]: the part sizes of a small set, or of one chunk
    Weights weights                  # the costs, shifted down to 16 bits
    uint16_t rough_keys[LANES]       # by lane, for a small set: the keys under `weights`
    int64_t keys[LANES]              # by lane, for a larger set: the exact keys
    Counts large_sizes[MAX_PARTS]


cdef void fill_octets(PackedGame game, const code_t *codes, Py_ssize_t count, Octet *octets) noexcept nogil


cdef inline void add_counts(Lanes *sizes, int rows, bint first, Counts *counts) noexcept nogil:
    cdef int row, lane
    if first:
        memset(counts, 0, rows * sizeof(Counts))
    for row in range(rows):
        for lane in range(LANES):
            counts[row][lane] += sizes[row][lane]


cdef class Rater:
    cdef PackedGame game
    cdef Costs costs
    cdef Meter meter
    cdef Planes planes         # the set is held in `planes`, in `octets`, or in both
    cdef Buffer octets
    cdef Buffer memory
    cdef Ratings *ratings
    cdef Py_ssize_t count      # codes in the set
    cdef int left              # guesses allowed after the one being rated
    cdef const int64_t *table
    cdef int64_t ideal_miss    # the least key that a guess which cannot win might have
    cdef int shift             # how many low bits of each cost the weights drop
    cdef Lanes *block          # the guesses last rated
    cdef int lanes, best_lane
    cdef int rows              # how many parts have sizes written; any later part is empty

    cdef int load(self, const code_t *codes, Py_ssize_t count, int left) except -1 nogil
    cdef int load_both_layouts(self, const code_t *codes) except -1 nogil
    cdef int rate(self, Lanes *block, int lanes) except -1 nogil
    cdef uint64_t lanes_below(self, int64_t threshold) noexcept nogil
    cdef int64_t key(self, int lane) noexcept nogil
    cdef code_t guess(self, int lane) noexcept nogil

    @cython.final
    cdef inline int64_t size(self, int part, int lane) noexcept nogil:
        if self.count > SMALL_SET:
            return self.ratings.large_sizes[part][lane]
        return self.ratings.sizes[part][lane] if part < self.rows else 0
