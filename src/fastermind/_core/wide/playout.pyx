"""Judging a guess by playing its parts out, since parts of one size are not all equally hard."""

cimport cython
from libc.stdint cimport INT64_MAX, int64_t, uint8_t, uint16_t
from libc.string cimport memset

from ..ranking.costs cimport PER_GUESS
from ..sets.memory cimport Buffer
from .blocks cimport STRETCH, Blocks
from .game cimport WIN, WideGame, spell_guess
from .kernels cimport WIDE_OUTCOMES, WideCode

cdef enum:
    DEPTH = 3     # how many further guesses are played out; the estimate stands in for the rest
    TRIED = 48    # how many of a part's codes are tried as its next guess

MOST_PLAYED_OUT = STRETCH


@cython.final
cdef class Playout:
    """Plays guesses out on at most MOST_PLAYED_OUT codes. `costs` is the `part_costs` of ESTIMATE.

    The object never changes, so threads may share it.
    """

    cdef WideGame game
    cdef Blocks codes
    cdef bytes table
    cdef const int64_t *costs
    cdef Buffer memory
    cdef uint16_t *parts  # [guess][secret]: the part that each code, as a guess, puts each code in

    def __init__(self, WideGame game, Blocks codes, bytes costs):
        cdef Py_ssize_t guess
        self.game, self.codes, self.table, self.costs = game, codes, costs, <const int64_t *><char *>costs
        self.memory = Buffer()
        self.parts = <uint16_t *>self.memory.reserve(codes.count * codes.count * sizeof(uint16_t))
        with nogil:
            for guess in range(codes.count):
                self.score(codes.pegs + guess * game.length, self.parts + guess * codes.count)

    cdef void score(self, const uint8_t *pegs, uint16_t *parts) noexcept nogil:
        cdef uint16_t outcomes[STRETCH]
        cdef const uint16_t *part_of = self.game.part_of
        cdef WideCode guess
        cdef int code
        spell_guess(self.game, pegs, &guess)
        for code in range(self.codes.score(&guess, 0, outcomes)):
            parts[code] = part_of[outcomes[code]]

    def total(self, const uint8_t *guess):
        """Estimates the further guesses to find each code, summed."""
        cdef uint16_t members[STRETCH]
        cdef uint16_t parts[STRETCH]
        cdef uint16_t sizes[WIDE_OUTCOMES]
        cdef int code, count = <int>self.codes.count
        cdef int64_t total
        with nogil:
            for code in range(count):
                members[code] = code
            memset(sizes, 0, sizeof(sizes))
            self.score(guess, parts)
            total = self.after(parts, members, count, DEPTH, sizes)
        return <double>total / PER_GUESS

    cdef int64_t after(self, const uint16_t *parts, uint16_t *members, int count, int depth,
                       uint16_t *sizes) noexcept nogil:
        """Returns the cost of playing out every part of `members`, which it reorders.

        `parts` has the part of each code. `sizes` is scratch space, which is all zeros before and after.
        """
        cdef const uint16_t *next_parts
        cdef int64_t total = 0
        cdef int part, size, index
        while count:
            part, size = parts[members[0]], 1
            for index in range(1, count):
                if parts[members[index]] == part:
                    members[size], members[index] = members[index], members[size]
                    size += 1
            if part != WIN and (size <= 2 or depth == 0):
                total += self.costs[size]
            elif part != WIN:
                next_parts = self.parts + self.best(members, size, sizes) * self.codes.count
                total += PER_GUESS * size + self.after(next_parts, members, size, depth - 1, sizes)
            members, count = members + size, count - size
        return total

    cdef int best(self, const uint16_t *members, int count, uint16_t *sizes) noexcept nogil:
        """Returns the code, among the first TRIED members, whose parts have the least estimated cost."""
        cdef const uint16_t *parts
        cdef const int64_t *costs = self.costs
        cdef int64_t key, least = INT64_MAX
        cdef int best = 0, guess, index, size
        for guess in range(min(count, TRIED)):
            parts, key = self.parts + members[guess] * self.codes.count, 0
            for index in range(count):
                size = sizes[parts[members[index]]]
                key += costs[size + 1] - costs[size]
                sizes[parts[members[index]]] = size + 1
            for index in range(count):
                sizes[parts[members[index]]] = 0
            if key < least:
                least, best = key, members[guess]
            if key == count * costs[1]:
                break
        return best
