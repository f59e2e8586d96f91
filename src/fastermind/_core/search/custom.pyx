"""A policy that asks a Python function to score part sizes."""

cimport cython
from cpython.bytearray cimport PyByteArray_FromStringAndSize
from libc.stdint cimport INT64_MAX, int64_t, uint8_t, uint64_t
from libc.string cimport memcpy, memset

from ..ranking.costs cimport ESTIMATE, Costs
from ..ranking.ranker cimport MOST_RANKED
from ..ranking.rater cimport Rater
from ..ranking.shortlist cimport Collector
from ..sets.codes cimport code_t, scrambled
from ..sets.game cimport WIN
from ..sets.memory cimport Buffer
from ..sets.position cimport Position, Root
from ..simd.kernels cimport LANES, SMALL_SET, Lanes
from .context cimport Context
from .packed_policy cimport PackedPolicy

cdef enum:
    # In a game with too many guesses to score, this many hill climbs (see ranking/climber.pyx) find guesses
    # to show to the Python function.
    CLIMBS = 16
    SLOTS = 1 << 14    # the size of the hash table that spots repeated rows. Missing a repeat does no harm


cdef struct Shown:
    code_t guess
    int64_t wins


cdef void hash_sizes(Rater rater, uint64_t *hashes) noexcept nogil:
    """Hashes the part sizes of each lane's guess. A small set's sizes are bytes, hashed eight at a time."""
    cdef uint8_t words[LANES][8]
    cdef Lanes rows[8]
    cdef uint64_t word
    cdef Py_ssize_t first, part, lane
    memset(hashes, 0, LANES * sizeof(uint64_t))
    if rater.count > SMALL_SET:
        for lane in range(rater.lanes):
            for part in range(rater.rows):
                hashes[lane] = scrambled(hashes[lane] + rater.size(<int>part, <int>lane) + 1)
        return
    for first in range(0, rater.game.parts, 8):
        memset(rows, 0, sizeof(rows))
        if first < rater.rows:
            memcpy(rows, rater.ratings.sizes[first], min(8, rater.rows - first) * sizeof(Lanes))
        for lane in range(LANES):
            for part in range(8):
                words[lane][part] = rows[part][lane]
        for lane in range(LANES):
            memcpy(&word, words[lane], sizeof(word))
            hashes[lane] = scrambled(hashes[lane] + word + 1)


@cython.final
cdef class Profiles(Collector):
    """Collects guesses, each with a row of part sizes. A guess that repeats an earlier row is left out."""

    cdef Buffer shown, rows
    cdef Py_ssize_t count
    cdef uint64_t seen[SLOTS]  # hashes of rows

    def __init__(self):
        self.shown, self.rows, self.threshold = Buffer(), Buffer(), INT64_MAX

    cdef int collect(self, Rater rater) except -1 nogil:
        cdef uint64_t hashes[LANES]
        cdef int lane
        hash_sizes(rater, hashes)
        for lane in range(rater.lanes):
            if self.seen[hashes[lane] % SLOTS] != hashes[lane]:
                self.seen[hashes[lane] % SLOTS] = hashes[lane]
                self.add(rater, lane)
        return 0

    cdef int add(self, Rater rater, int lane) except -1 nogil:
        cdef int parts = rater.game.parts, part
        cdef int64_t *rows = <int64_t *>self.rows.reserve((self.count + 1) * parts * sizeof(int64_t))
        cdef Shown *shown = <Shown *>self.shown.reserve((self.count + 1) * sizeof(Shown))
        cdef int64_t *row = rows + self.count * parts
        cdef bint splits = True
        for part in range(parts):
            row[part] = rater.size(part, lane)
            splits &= row[part] < rater.count
        shown[self.count] = Shown(rater.guess(lane), row[WIN])
        if splits or row[WIN]:  # a guess that neither splits nor wins would be chosen again and again
            self.count += 1
        return 0


@cython.final
cdef class Custom(PackedPolicy):
    """A policy that calls `order(guesses, rows, width)`, which returns up to `width` guesses, best first.

    `guesses` is a bytearray of Shown structs. `rows` is a bytearray with a row of int64 part sizes for each
    guess.
    """

    cdef object order
    cdef Profiles profiles

    def __init__(self, Context context, order):
        super().__init__(context)
        self.order, self.profiles = order, Profiles()
        ranks_all = context.game.guess_count <= MOST_RANKED
        self.ranker = context.new_ranker(Costs(context.game, ESTIMATE), ranks_all)

    cdef object ordered(self, const Position *at, Py_ssize_t width):
        with nogil:
            self.profiles.count = 0
            memset(self.profiles.seen, 0, sizeof(self.profiles.seen))
            self.ranker.explore(at, CLIMBS, False, self.profiles)
        cdef Py_ssize_t count = self.profiles.count
        shown = PyByteArray_FromStringAndSize(<char *>self.profiles.shown.memory.data, count * sizeof(Shown))
        rows = PyByteArray_FromStringAndSize(
            <char *>self.profiles.rows.memory.data, count * self.context.game.parts * sizeof(int64_t))
        return self.order(shown, rows, width)

    cdef int64_t choose(self, const Position *at) except -1 nogil:
        if at.count <= 2:
            return at.codes[0]
        with gil:
            return self.ordered(at, 1)[0]

    def rank(self, Root root, Py_ssize_t width):
        return self.ordered(root.position, width)
