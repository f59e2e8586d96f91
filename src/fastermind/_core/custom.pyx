"""A policy that asks a Python function to score part sizes."""

cimport cython
from libc.stdint cimport INT64_MAX, int64_t, uint64_t
from libc.string cimport memset

from .codes cimport scrambled
from .costs cimport ESTIMATE, Costs
from .game cimport WIN, Game
from .judge cimport Judge
from .kernels cimport LANES, SMALL_SET
from .memory cimport Buffer
from .policy cimport Policy
from .position cimport WHOLE, Position, Start
from .ranker cimport Ranker
from .shortlist cimport Collector

cdef enum:
    CLIMBS = 16        # where not every guess can be shown, the function sees those that climbs meet
    SLOTS = 1 << 14    # of the table that spots repeated rows; one that it misses is only shown twice


@cython.final
cdef class Profiles(Collector):
    """Rows of a guess and its part sizes. Most guesses repeat a lower one's sizes, and are left out."""

    cdef Buffer rows
    cdef Py_ssize_t count
    cdef uint64_t seen[SLOTS]  # hashes of rows

    def __init__(self):
        self.rows, self.threshold = Buffer(), INT64_MAX

    cdef int collect(self, Judge judge) except -1 nogil:
        cdef int parts = judge.game.parts, lane, part
        cdef int64_t *rows = <int64_t *>self.rows.reserve((self.count + LANES) * (parts + 1) * sizeof(int64_t))
        cdef int64_t *row
        cdef int64_t largest
        cdef uint64_t hashes[LANES]
        cdef uint64_t factor
        memset(hashes, 0, sizeof(hashes))
        for part in range(judge.rows):
            factor = scrambled(part + 1)
            if judge.count > SMALL_SET:
                for lane in range(judge.lanes):
                    hashes[lane] += factor * judge.work.large_sizes[lane][part]
            else:
                for lane in range(LANES):
                    hashes[lane] += factor * judge.work.sizes[part][lane]
        for lane in range(judge.lanes):
            if self.seen[hashes[lane] % SLOTS] != hashes[lane]:
                self.seen[hashes[lane] % SLOTS] = hashes[lane]
                row = rows + self.count * (parts + 1)
                row[0] = judge.guess(lane)
                largest = 0
                for part in range(parts):
                    row[1 + part] = judge.size(part, lane)
                    largest = max(largest, row[1 + part])
                # A guess that splits nothing would be chosen again and again.
                self.count += largest < judge.count or judge.size(WIN, lane) > 0
        return 0


@cython.final
cdef class Custom(Policy):
    """`order` takes the bytes of the rows and a width, and returns that many guesses, best first."""

    cdef object order
    cdef Profiles profiles

    def __init__(self, Game game, order, bint candidates_only):
        super().__init__(game)
        self.order, self.profiles = order, Profiles()
        self.ranker = Ranker(self.splitter, Costs(game, ESTIMATE), game.guess_count <= WHOLE, candidates_only)

    cdef object ordered(self, const Position *at, Py_ssize_t width):
        with nogil:
            self.profiles.count = 0
            memset(self.profiles.seen, 0, sizeof(self.profiles.seen))
            self.ranker.explore(at, CLIMBS, False, self.profiles)
        cdef Py_ssize_t size = self.profiles.count * (self.game.parts + 1) * sizeof(int64_t)
        return self.order((<char *>self.profiles.rows.memory.data)[:size], width)

    cdef int64_t choose(self, const Position *at) except -1 nogil:
        if at.count <= 2:
            return at.codes[0]
        with gil:
            return self.ordered(at, 1)[0]

    def rank(self, Start start, Py_ssize_t width):
        return self.ordered(start.position, width)
