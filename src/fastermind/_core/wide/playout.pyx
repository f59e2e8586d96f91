"""Judging a guess by playing its parts out, since parts of one size are not all equally hard."""

cimport cython
from libc.stdint cimport INT64_MAX, int64_t, uint8_t, uint16_t

from ..ranking.costs cimport PER_GUESS
from ..sets.memory cimport Buffer
from ..sets.meter cimport Meter
from .blocks cimport STRETCH, Blocks
from .game cimport WIN, WideGame, spell_guess
from .kernels cimport WIDE_OUTCOMES, WideCode

cdef enum:
    DEPTH = 3     # how many further guesses are played out; the estimate stands in for the rest
    TRIED = 48    # how many of a part's codes are tried as its next guess

MOST_PLAYED_OUT = STRETCH


@cython.final
cdef class Playout:
    """Plays guesses out on at most MOST_PLAYED_OUT codes. `costs` is the `part_costs` of ESTIMATE."""

    cdef WideGame game
    cdef Blocks codes
    cdef bytes table
    cdef const int64_t *costs
    cdef Meter meter
    cdef Buffer memory
    cdef uint16_t *parts  # [guess][secret]: a row for each code, then one for the guess being judged
    cdef uint16_t sizes[WIDE_OUTCOMES]  # scratch space for `best`, which leaves it all zeros

    def __init__(self, WideGame game, Blocks codes, bytes costs):
        cdef Py_ssize_t guess
        self.game, self.codes, self.table, self.costs = game, codes, costs, <const int64_t *><char *>costs
        self.meter, self.memory = Meter(), Buffer()
        self.parts = <uint16_t *>self.memory.reserve((codes.count + 1) * codes.count * sizeof(uint16_t))
        with nogil:
            for guess in range(codes.count):
                self.score(codes.pegs + guess * game.length, guess)

    cdef void score(self, const uint8_t *pegs, Py_ssize_t row) noexcept nogil:
        cdef uint16_t outcomes[STRETCH]
        cdef WideCode guess
        cdef int code
        spell_guess(self.game, pegs, &guess)
        for code in range(self.codes.score(&guess, 0, outcomes)):
            self.parts[row * self.codes.count + code] = self.game.part_of[outcomes[code]]

    def total(self, const uint8_t *guess):
        """Estimates the further guesses to find each code, summed, in units of 1 / PER_GUESS of a guess."""
        cdef uint16_t members[STRETCH]
        cdef int code, count = <int>self.codes.count
        cdef int64_t total
        with nogil:
            for code in range(count):
                members[code] = code
            self.score(guess, count)
            total = self.after(count, members, count, DEPTH)
        return total

    cdef int64_t after(self, Py_ssize_t guess, uint16_t *members, int count, int depth) except -1 nogil:
        """Returns the cost of playing out every part that a guess makes of `members`, which it reorders."""
        cdef const uint16_t *parts = self.parts + guess * self.codes.count
        cdef int64_t total = 0
        cdef int part, size, index
        self.meter.spend(count * min(count, TRIED))
        while count:
            part, size = parts[members[0]], 1
            for index in range(1, count):
                if parts[members[index]] == part:
                    members[size], members[index] = members[index], members[size]
                    size += 1
            if part != WIN and (size <= 2 or depth == 0):
                total += self.costs[size]
            elif part != WIN:
                total += PER_GUESS * size + self.after(self.best(members, size), members, size, depth - 1)
            members, count = members + size, count - size
        return total

    cdef int best(self, const uint16_t *members, int count) noexcept nogil:
        """Returns the code, among the first TRIED members, whose parts have the least estimated cost."""
        cdef const uint16_t *parts
        cdef int64_t key, least = INT64_MAX
        cdef int best = 0, guess, index, size
        for guess in range(min(count, TRIED)):
            parts, key = self.parts + members[guess] * self.codes.count, 0
            for index in range(count):
                size = self.sizes[parts[members[index]]]
                key += self.costs[size + 1] - self.costs[size]
                self.sizes[parts[members[index]]] = size + 1
            for index in range(count):
                self.sizes[parts[members[index]]] = 0
            if key < least:
                least, best = key, members[guess]
            if key == count * self.costs[1]:
                break
        return best
