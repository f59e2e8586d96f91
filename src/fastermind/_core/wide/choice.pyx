"""Finding the guesses that split a list of codes best.

A guess's *key* adds up the costs of its parts, as in ranking/costs.pyx, and the least key is best. A *climb*
improves a guess by *moves*, each of which changes one peg or swaps two.
"""

cimport cython
from cpython.bytes cimport PyBytes_FromStringAndSize
from libc.stdint cimport INT64_MAX, int32_t, int64_t, uint8_t, uint16_t, uint64_t
from libc.string cimport memcmp, memcpy, memmove, memset

from ..ranking.costs cimport ESTIMATE, KNOTS, MINIMAX, Heuristic, estimate, one_step_cost
from ..sets.memory cimport Buffer
from ..sets.meter cimport Meter
from .blocks cimport STRETCH, Blocks
from .dice cimport below
from .game cimport WIN, WideGame, spell_guess
from .kernels cimport WIDE_LENGTH, WIDE_OUTCOMES, WideCode

cdef enum:
    GUESS_WORK = 60  # units of work to rate a guess, on top of the work for each code and part
    STRIDE = 1009    # a prime that never divides the number of moves, so steps of it visit every move


cdef struct Finalist:
    int64_t key
    uint8_t pegs[WIDE_LENGTH]


def part_costs(Heuristic heuristic, Py_ssize_t largest, typical_lengths):
    """Returns the cost of a part of each size from 0 to `largest`, as 64-bit integers for a Chooser."""
    cdef int means[KNOTS]
    cdef bytes table = PyBytes_FromStringAndSize(NULL, (largest + 1) * sizeof(int64_t))
    cdef int64_t *costs = <int64_t *><char *>table
    cdef Py_ssize_t size
    means = typical_lengths
    with nogil:
        costs[0] = 0
        for size in range(1, largest + 1):
            costs[size] = estimate(size, means) if heuristic == ESTIMATE else one_step_cost(heuristic, size)
    return table


@cython.final
cdef class Chooser:
    """Keeps the best `width` guesses that it has rated. Of two with equal keys, the earlier wins."""

    cdef WideGame game
    cdef Blocks codes
    cdef bytes table
    cdef const int64_t *costs
    cdef bint largest_only
    cdef Meter meter
    cdef Buffer memory
    cdef Finalist *entries
    cdef Py_ssize_t count, width
    cdef uint64_t dice

    def __init__(self, WideGame game, Blocks codes, Heuristic heuristic, bytes costs, Py_ssize_t width):
        self.game, self.codes, self.table, self.costs = game, codes, costs, <const int64_t *><char *>costs
        self.largest_only, self.width = heuristic == MINIMAX, width
        self.meter, self.memory = Meter(), Buffer()
        self.entries = <Finalist *>self.memory.reserve((width + 1) * sizeof(Finalist))

    cdef int64_t rate(self, const uint8_t *pegs) except -1 nogil:
        cdef uint16_t outcomes[STRETCH]
        cdef int32_t sizes[WIDE_OUTCOMES]
        cdef const uint16_t *part_of = self.game.part_of
        cdef WideCode guess
        cdef int64_t key = 0
        cdef Py_ssize_t stretch
        cdef int index, parts = self.game.parts
        spell_guess(self.game, pegs, &guess)
        memset(sizes, 0, (parts + 1) * sizeof(int32_t))
        for stretch in range((self.codes.count + STRETCH - 1) // STRETCH):
            for index in range(self.codes.score(&guess, stretch * STRETCH, outcomes)):
                sizes[part_of[outcomes[index]]] += 1
        for index in range(WIN + 1, parts):
            key = max(key, self.costs[sizes[index]]) if self.largest_only else key + self.costs[sizes[index]]
        key += not sizes[WIN]
        self.keep(pegs, key)
        self.meter.spend(GUESS_WORK + parts + 2 * self.codes.count)
        return key

    cdef inline int64_t threshold(self) noexcept nogil:
        return self.entries[self.count - 1].key if self.count == self.width else INT64_MAX

    cdef void keep(self, const uint8_t *pegs, int64_t key) noexcept nogil:
        cdef Py_ssize_t place = self.count, rival
        if key >= self.threshold():
            return
        while place and self.entries[place - 1].key > key:
            place -= 1
        for rival in reversed(range(place)):
            if self.entries[rival].key < key:
                break
            if memcmp(self.entries[rival].pegs, pegs, self.game.shape.length) == 0:
                return
        memmove(self.entries + place + 1, self.entries + place, (self.count - place) * sizeof(Finalist))
        self.entries[place].key = key
        memcpy(self.entries[place].pegs, pegs, self.game.shape.length)
        self.count = min(self.count + 1, self.width)

    cdef inline int64_t ideal(self, bint may_win) noexcept nogil:
        """The key of a guess that leaves every code alone in its part."""
        cdef Py_ssize_t parts = self.codes.count - may_win
        return self.costs[1] * (min(parts, 1) if self.largest_only else parts) + (not may_win)

    def rank(self, bytes guesses, bint may_win):
        """Rates these guesses. Pass a false `may_win` only if every candidate has been rated already."""
        cdef const uint8_t *pegs = guesses
        cdef Py_ssize_t index, length = self.game.shape.length, count = len(guesses) // length
        with nogil:
            for index in range(count):
                if self.threshold() <= self.ideal(may_win):
                    break
                self.rate(pegs + index * length)

    def climb(self, bytes starts, int64_t budget):
        """Climbs from each code of `starts` in turn, until `budget` more units of work are spent."""
        cdef const uint8_t *pegs = starts
        cdef Py_ssize_t index, length = self.game.shape.length, count = len(starts) // length
        budget += self.meter.work
        with nogil:
            for index in range(count):
                if self.is_over(budget):
                    break
                self.climb_from(pegs + index * length, budget)

    cdef inline bint is_over(self, int64_t budget) noexcept nogil:
        return self.meter.work >= budget or self.count and self.entries[0].key <= self.ideal(False)

    cdef int climb_from(self, const uint8_t *start, int64_t budget) except -1 nogil:
        """Cycles through the moves and makes each that is no worse, until a whole cycle gains nothing."""
        cdef uint8_t guess[WIDE_LENGTH]
        cdef uint8_t trial[WIDE_LENGTH]
        cdef int length = self.game.shape.length, options = self.game.guesses.symbols + length
        cdef int moves = length * options, move = below(&self.dice, moves), idle = 0
        cdef int64_t key = self.rate(start), trial_key
        memcpy(guess, start, length)
        while idle < moves and not self.is_over(budget):
            move, idle = (move + STRIDE) % moves, idle + 1
            memcpy(trial, guess, length)
            if self.apply(trial, move // options, move % options):
                trial_key = self.rate(trial)
                if trial_key < key:
                    idle = 0
                if trial_key <= key:
                    key = trial_key
                    memcpy(guess, trial, length)
        return 0

    cdef bint apply(self, uint8_t *guess, int position, int option) noexcept nogil:
        """Makes a move in place, and returns whether the result is a different, legal guess.

        An `option` below the number of symbols is the symbol to put in. A higher one names a peg to swap
        with.
        """
        cdef int other = option - self.game.guesses.symbols
        if other >= 0:
            if other <= position or guess[other] == guess[position]:
                return False
            guess[position], guess[other] = guess[other], guess[position]
        else:
            if guess[position] == option:
                return False
            if self.game.guesses.distinct and option < self.game.shape.symbols:
                for other in range(self.game.shape.length):
                    if guess[other] == option:
                        return False
            guess[position] = option
        return guess[0] != self.game.guesses.barred_first

    def best(self):
        cdef Py_ssize_t index
        return [self.entries[index].pegs[:self.game.shape.length] for index in range(self.count)]
