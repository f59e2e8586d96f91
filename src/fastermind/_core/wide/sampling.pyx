"""Sampling the codes that fit the clues, and gathering the counts that estimate how many there are.

Both use the walkers of swarm.pyx, which explains *walker*, *lane*, *error* and *chill*. An *annealing* is one
run that starts at a low chill and adjusts it in stages. A *climb* is a move that raises a walker's error, and
a *near miss* is a code that does not fit but has a small error.
"""

cimport cython
from libc.stdint cimport int32_t, int64_t, uint8_t, uint16_t, uint64_t
from libc.string cimport memcmp, memset

from ..sets.codes cimport scrambled
from ..sets.memory cimport Buffer
from ..simd.kernels cimport LANES
from .swarm cimport Swarm
from .game cimport Clues
from .kernels cimport WIDE_LENGTH

cdef enum:
    ROUND = 32        # the moves in a round, after which the walkers are inspected
    STAGES = 96       # the stages in an annealing; after each, the chill goes up or down by one
    FIRST_CHILL = 8
    ENOUGH_FIT = 4    # the swarm is cold enough once this many walkers fit in an average round
    LIVELY = 8        # the swarm is too cold unless its walkers make more climbs than this in a round
    LEAST_GIVERS = 16  # in one annealing, a walker gives at most about 1 / LEAST_GIVERS of the sample
    NEAR = 4          # a near miss is kept if its error is at most this much above the least seen
    NEAR_SLOTS = 1024
    WORDS = 4         # the 64-bit words that hold the longest code
    CLUE_WORK = 25     # units of work to check one code against one clue
    MOST_ERROR = 4096  # `cool` counts any larger error as this one


cdef struct Find:
    uint64_t words[WORDS]  # the pegs, padded with zeros
    int error, lane


cdef inline uint64_t hash_of(const Find *find) noexcept nogil:
    cdef uint64_t mixed = 0
    cdef int index
    for index in range(WORDS):
        mixed = scrambled(mixed + find.words[index] + 1)
    return mixed


@cython.final
cdef class Sampler:
    cdef Swarm swarm
    cdef Buffer fit_memory, slot_memory
    cdef Find *fits
    cdef int32_t *slots  # a hash table of indices into `fits`, plus 1; 0 marks an empty slot
    cdef Py_ssize_t count, wanted, slot_count
    cdef int64_t confirmations  # how often a walker has reached a code that another had found
    cdef Find misses[NEAR_SLOTS]  # a hash table in which each slot keeps its nearest miss
    cdef int least_error
    cdef int32_t last_slot[LANES]  # by lane: the `slots` entry of the known code that it last reached
    cdef Py_ssize_t given[LANES]
    cdef int64_t budget, spacing

    def __init__(self, Clues clues, Py_ssize_t wanted, uint64_t seed, int64_t budget, int64_t spacing):
        self.swarm, self.wanted, self.slot_count = Swarm(clues, seed), wanted, 2 * wanted + 1
        self.fit_memory, self.slot_memory, self.least_error = Buffer(), Buffer(), 1 << 30
        self.fits = <Find *>self.fit_memory.reserve(wanted * sizeof(Find))
        self.slots = <int32_t *>self.slot_memory.reserve(self.slot_count * sizeof(int32_t))
        memset(self.slots, 0, self.slot_count * sizeof(int32_t))
        self.budget, self.spacing = budget, spacing

    cdef bint is_saturated(self) noexcept nogil:
        """Whether walkers keep finding each other's codes, so that few can be left to find."""
        return self.confirmations >= 4 * self.count + 16

    cdef bint is_done(self) noexcept nogil:
        return self.count == self.wanted or self.is_saturated() or self.swarm.meter.work >= self.budget

    cdef int run(self, int64_t rounds) except -1 nogil:
        """Anneals ever more slowly until done, because walkers that are cooled too quickly get stuck."""
        while not self.is_done():
            self.anneal(rounds)
            rounds *= 4
        return 0

    cdef int anneal(self, int64_t rounds) except -1 nogil:
        """Cools the swarm until some walkers fit, but never so far that they stop making climbs."""
        cdef int chill = FIRST_CHILL, _stage
        cdef int64_t fitting, climbs, _round
        cdef Py_ssize_t count
        cdef uint16_t climbed
        memset(self.given, 0, sizeof(self.given))
        for _stage in range(STAGES):
            self.swarm.set_chill(chill)
            fitting = climbs = 0
            for _round in range(rounds):
                count, climbed = self.count, self.climbs()
                self.swarm.walk(ROUND)
                climbs += <uint16_t>(self.climbs() - climbed)
                fitting += self.look()
                if self.is_done():
                    return 0
                # Walk away from the codes just found, or the sample would be full of similar codes.
                self.swarm.walk((self.count - count) * self.spacing)
            if fitting < ENOUGH_FIT * rounds and climbs > LIVELY * rounds:
                chill += 1
            else:
                chill = max(chill - 1, 0)
        return 0

    cdef uint16_t climbs(self) noexcept nogil:
        cdef uint16_t total = 0
        cdef int lane
        for lane in range(LANES):
            total += self.swarm.walkers.climbs[lane]
        return total

    cdef int look(self) noexcept nogil:
        """Keeps the walkers' codes that fit, and returns how many walkers have no error.

        Near misses are kept too, until the sample has its first code.
        """
        cdef Find find
        cdef int lane, fitting = 0
        memset(&find, 0, sizeof(Find))
        for lane in range(LANES):
            find.error, find.lane = self.swarm.walkers.error[lane], lane
            fitting += find.error == 0
            if find.error and (self.count or find.error > self.least_error + NEAR):
                continue
            self.least_error = min(self.least_error, find.error)
            self.swarm.read(lane, <uint8_t *>find.words)
            if find.error == 0:
                self.keep_fit(&find)
            else:
                self.keep_miss(&find)
        return fitting

    cdef void keep_fit(self, Find *find) noexcept nogil:
        cdef Py_ssize_t slot = hash_of(find) % self.slot_count
        cdef Find *known
        while self.slots[slot]:
            known = &self.fits[self.slots[slot] - 1]
            if memcmp(known.words, find.words, sizeof(find.words)) == 0:
                if known.lane != find.lane and self.last_slot[find.lane] != self.slots[slot]:
                    self.confirmations += 1
                self.last_slot[find.lane] = self.slots[slot]
                return
            slot = (slot + 1) % self.slot_count
        # A code with no error may still break a clue that the walkers do not steer by, so check them all.
        self.swarm.meter.work += CLUE_WORK * self.swarm.clues.count
        find.error = <int>self.swarm.clues.broken_by(<uint8_t *>find.words)
        if find.error:
            self.keep_miss(find)
        elif self.count < self.wanted and self.given[find.lane] * LEAST_GIVERS < self.wanted:
            self.given[find.lane] += 1
            self.fits[self.count] = find[0]
            self.count += 1
            self.slots[slot] = <int32_t>self.count

    cdef void keep_miss(self, const Find *find) noexcept nogil:
        cdef Find *kept = &self.misses[hash_of(find) % NEAR_SLOTS]
        if kept.error == 0 or find.error < kept.error:
            kept[0] = find[0]

    cdef bytes code_of(self, const Find *find):
        return (<const uint8_t *>find.words)[:self.swarm.walkers.shape.length]


def sample(Clues clues, Py_ssize_t wanted, uint64_t seed, int64_t budget, int64_t spacing=4,
           int64_t first_rounds=8):
    """Returns distinct codes that fit, whether they seem to be nearly all, and near misses (nearest first).

    The search ends at `wanted` codes, after `budget` units of work, or when few codes seem left to find. The
    swarm makes `spacing` extra moves for each code that it finds. Each stage of the first annealing has
    `first_rounds` rounds. There are near misses only if no code that fits was found.
    """
    cdef Sampler sampler = Sampler(clues, wanted, seed, budget, spacing)
    cdef Py_ssize_t index
    with nogil:
        sampler.run(first_rounds)
    fits = [sampler.code_of(&sampler.fits[index]) for index in range(sampler.count)]
    misses = [(sampler.misses[index].error, index) for index in range(0 if fits else NEAR_SLOTS)]
    nearest = [sampler.code_of(&sampler.misses[index]) for error, index in sorted(misses) if error]
    return fits, sampler.is_saturated(), nearest


def cool(Clues clues, int chills, int64_t budget):
    """Yields, for each chill from 0, how often each error was seen and how often a walker fitted."""
    cdef Swarm swarm = Swarm(clues, 0)
    cdef int64_t errors[MOST_ERROR + 1]
    cdef uint8_t code[WIDE_LENGTH]
    cdef int64_t fits, end, stage = budget // chills
    cdef int chill, lane
    for chill in range(chills):
        with nogil:
            memset(errors, 0, sizeof(errors))
            fits, end = 0, swarm.meter.work + stage
            swarm.set_chill(chill)
            swarm.walk(stage // (5 * swarm.move_work))  # to settle at the new chill
            while swarm.meter.work < end:
                swarm.walk(ROUND)
                for lane in range(LANES):
                    errors[min(max(swarm.walkers.error[lane], 0), MOST_ERROR)] += 1
                    if swarm.walkers.error[lane] == 0:
                        swarm.read(lane, code)
                        fits += clues.broken_by(code) == 0
                        swarm.meter.spend(CLUE_WORK * clues.count)
        yield {error: errors[error] for error in range(MOST_ERROR + 1) if errors[error]}, fits
