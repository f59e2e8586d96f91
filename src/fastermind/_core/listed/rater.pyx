"""The sizes of a guess's parts, for a set of any size, and the guess's key under one heuristic."""

cimport cython
from libc.string cimport memcpy, memset

from ..ranking.costs cimport ESTIMATE, MINIMAX, PER_GUESS, estimate, one_step_cost
from ..simd.kernels cimport LANES, Lanes
from .splitter cimport Numbering, part_number, reply_between, reply_in


cdef uint32_t *start_counting(ListedRater self, Py_ssize_t codes, Numbering *numbering) except NULL nogil:
    self.splitter.start_numbering(codes, numbering)
    cdef size_t size = min(codes, self.game.cap.most) * sizeof(uint32_t)
    return <uint32_t *>memset(self.sizes.reserve(size), 0, size)


cdef const int64_t *costs_up_to(ListedRater self, Py_ssize_t largest) except NULL nogil:
    """Returns what a part costs, by its size. The table grows as it is needed."""
    cdef int64_t *costs = <int64_t *>self.costs.memory.data
    while self.costed <= largest:
        costs = <int64_t *>self.costs.reserve((largest + 1) * sizeof(int64_t))
        if self.heuristic == ESTIMATE and self.costed:
            costs[self.costed] = estimate(self.costed, self.game.means)
        else:
            costs[self.costed] = one_step_cost(self.heuristic, self.costed)
        self.costed += 1
    return costs


@cython.final
cdef class ListedRater:
    """`load` reads a set's replies to one block of guesses, and `sizes_in_lane` counts those to one guess."""

    def __init__(self, ListedSplitter splitter, Heuristic heuristic):
        self.game, self.splitter, self.heuristic = splitter.game, splitter, heuristic
        self.block, self.block_rows, self.sizes, self.costs = Buffer(), Buffer(), Buffer(), Buffer()

    cdef int load(self, const Position *at, Py_ssize_t block, Scan *scan) except -1 nogil:
        """Reads the set's replies to one block of guesses, and points `scan` at those replies.

        If a secret's whole row has not been written yet, only this block of the row is computed.
        """
        cdef int reply_bytes = self.game.shape.reply_bytes
        cdef Lanes *loaded = <Lanes *>self.block.reserve(at.count * reply_bytes * LANES)
        cdef Lanes **rows = <Lanes **>self.block_rows.reserve(at.count * sizeof(Lanes *))
        cdef Lanes **whole = self.splitter.rows
        cdef Py_ssize_t index
        for index in range(at.count):
            rows[index] = loaded + index * reply_bytes
            if whole == NULL or whole[at.codes[index]] == NULL:
                self.game.write_row(at.codes[index], block, 1, rows[index])
            else:
                memcpy(rows[index], whole[at.codes[index]] + block * reply_bytes, reply_bytes * LANES)
        self.codes, scan[0] = at.count, Scan(rows, <int>at.count, 1, reply_bytes, NULL)
        return 0

    cdef int sizes_in_lane(self, int lane, Sizes *found) except -1 nogil:
        cdef Numbering numbering
        cdef uint32_t *sizes = start_counting(self, self.codes, &numbering)
        cdef Lanes *loaded = <Lanes *>self.block.memory.data
        cdef int reply_bytes = self.game.shape.reply_bytes
        cdef Py_ssize_t index, codes = self.codes
        cdef uint64_t reply, win = self.game.win
        cdef bint wins = False
        self.splitter.meter.spend(2 * codes)
        for index in range(codes):
            reply = reply_in(loaded + index * reply_bytes, lane, reply_bytes)
            sizes[part_number(&numbering, reply)] += 1
            wins |= reply == win
        found[0] = Sizes(<int>numbering.count, wins, sizes, numbering.replies)
        return 0

    cdef int64_t key_of(self, const Sizes *parts) except -1 nogil:
        """The least key is best. Of two guesses with parts of the same sizes, a candidate has the lower."""
        cdef int64_t total = 0, largest = 0
        cdef int part
        for part in range(parts.count):
            largest = max(largest, parts.sizes[part])
        cdef const int64_t *costs = costs_up_to(self, largest)
        if self.heuristic == MINIMAX:
            return costs[largest] + (not parts.wins)
        for part in range(parts.count):
            total += costs[parts.sizes[part]]
        return total + (not parts.wins) * (PER_GUESS if self.heuristic == ESTIMATE else 1)

    cdef int64_t rate(self, const Position *at, code_t guess) except -1 nogil:
        """Returns one guess's key, with no block loaded."""
        cdef Numbering numbering
        cdef uint32_t *sizes = start_counting(self, at.count, &numbering)
        cdef Py_ssize_t index
        cdef bint wins = False
        for index in range(at.count):
            sizes[part_number(&numbering, reply_between(self.splitter, at.codes[index], guess))] += 1
            wins |= at.codes[index] == guess
        cdef Sizes parts = Sizes(<int>numbering.count, wins, sizes, numbering.replies)
        return self.key_of(&parts)
