"""Rating a guess by its crowds. A *crowd* is the codes of a set that are orderings of one multiset.

Where a reply's numbers come in either order, a guess splits a crowd only a few ways. So the longest games are
those of the largest crowds, and the size of a whole part says little about them.
"""

cimport cython
from libc.stdint cimport int64_t
from libc.string cimport memset

from ..sets.codes cimport code_t, rounded_up
from ..sets.meter cimport Meter
from ..sets.orderings cimport copies_in
from ..sets.position cimport MOST_RATED_ON
from ..simd.backends cimport kernels
from ..simd.kernels cimport LANES, MAX_PARTS, SMALL_SET, Lanes, Octet
from .costs cimport Costs
from .rater cimport CHUNK, Counts, add_counts, fill_octets
from .shortlist cimport RatedGuess, merge_sort

ctypedef int64_t Crowding[LANES]  # by lane: the sum of the fourth powers of one part's crowd sizes


cdef int find_crowds(CrowdRater self, const code_t *codes, code_t *members) except -1 nogil:
    """Writes the codes to `members` crowd by crowd, and records the size of each crowd."""
    cdef RatedGuess *keyed = <RatedGuess *>self.sorted_codes.reserve(2 * self.count * sizeof(RatedGuess))
    cdef int *sizes = <int *>self.crowd_sizes.reserve(self.count * sizeof(int))
    cdef Py_ssize_t index
    for index in range(self.count):
        keyed[index] = RatedGuess(<int64_t>copies_in(codes[index], self.game.length), codes[index])
    merge_sort(keyed, self.count, keyed + self.count)
    self.crowds = 0
    for index in range(self.count):
        if index == 0 or keyed[index].key != keyed[index - 1].key:
            sizes[self.crowds] = 0
            self.crowds += 1
        sizes[self.crowds - 1] += 1
        members[index] = keyed[index].guess
    return 0


cdef void add_crowd(CrowdRater self, const Octet *octets, int size, Crowding *crowding) noexcept nogil:
    """Splits one crowd by each guess of the block, and adds the pieces to each part's size and crowding."""
    cdef Counts counts[MAX_PARTS]
    cdef int first = 0, rows, part, lane
    cdef int64_t square
    memset(counts, 0, self.rows * sizeof(Counts))
    while first < size:
        rows = kernels.part_sizes(&self.game.shape, &self.game.grouping, octets + first // 8,
                                  min(CHUNK, size - first), self.block, self.ratings.sizes)
        add_counts(self.ratings.sizes, rows, False, counts)
        first += CHUNK
    for part in range(self.rows):
        for lane in range(LANES):
            self.ratings.large_sizes[part][lane] += counts[part][lane]
            square = counts[part][lane] * counts[part][lane]
            crowding[part][lane] += square * square


@cython.final
cdef class CrowdRater(Rater):
    """A rater whose key is the largest Crowding of any part. Up to SMALL_SET codes, it is a plain Rater."""

    def __init__(self, Costs costs, Meter meter):
        super().__init__(costs, meter)
        self.sorted_codes, self.members, self.crowd_sizes = Buffer(), Buffer(), Buffer()

    cdef int load(self, const code_t *codes, Py_ssize_t count, int left) except -1 nogil:
        if count <= SMALL_SET:
            return Rater.load(self, codes, count, left)
        assert count <= MOST_RATED_ON, "the fourth power of a larger crowd may overflow"
        self.count, self.left, self.ideal_miss = count, left, 0
        cdef code_t *members = <code_t *>self.members.reserve(count * sizeof(code_t))
        find_crowds(self, codes, members)
        cdef const int *sizes = <int *>self.crowd_sizes.memory.data
        cdef Octet *octets = <Octet *>self.octets.reserve((count // 8 + self.crowds) * sizeof(Octet))
        cdef Py_ssize_t crowd
        for crowd in range(self.crowds):  # each crowd starts at an octet of its own
            fill_octets(self.game, members, sizes[crowd], octets)
            members += sizes[crowd]
            octets += rounded_up(sizes[crowd], 8) // 8
        return 0

    cdef int rate(self, Lanes *block, int lanes) except -1 nogil:
        if self.count <= SMALL_SET:
            return Rater.rate(self, block, lanes)
        cdef const int *sizes = <int *>self.crowd_sizes.memory.data
        cdef const Octet *octets = <Octet *>self.octets.memory.data
        cdef int64_t *keys = self.ratings.keys
        cdef Crowding crowding[MAX_PARTS]
        cdef Py_ssize_t crowd
        cdef int part, lane
        self.block, self.lanes, self.rows = block, lanes, self.game.parts
        memset(self.ratings.large_sizes, 0, self.rows * sizeof(Counts))
        memset(crowding, 0, self.rows * sizeof(Crowding))
        for crowd in range(self.crowds):
            add_crowd(self, octets, sizes[crowd], crowding)
            octets += rounded_up(sizes[crowd], 8) // 8
        self.best_lane = 0
        for lane in range(lanes):
            keys[lane] = 0
            for part in range(self.rows):
                keys[lane] = max(keys[lane], crowding[part][lane])
            if keys[lane] < keys[self.best_lane]:
                self.best_lane = lane
        return self.meter.spend(LANES * self.count)
