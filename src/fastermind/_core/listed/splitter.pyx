"""Splitting a position of the listed engine into its parts by a guess."""

cimport cython
from libc.stdint cimport uint32_t
from libc.string cimport memset

from ..sets.meter cimport Meter
from ..sets.position cimport left_after, tries_after
from ..sets.splitter cimport Split
from .legal cimport keeps_demands

cdef enum:
    BYTE_VALUES = 256
    BUCKETS = 32  # parts of fewer codes are sorted by counting, and the larger ones by insertion
    WORK_FOR_A_REPLY = 4


cdef inline void sort_by_size(const uint32_t *sizes, int parts, uint32_t *order) noexcept nogil:
    """Lists the parts, smallest first. Parts of one size keep their order."""
    cdef int starts[BUCKETS + 2]
    cdef int part, slot, bucket
    cdef uint32_t size
    memset(starts, 0, sizeof(starts))
    for part in range(parts):
        starts[1 + min(<int>sizes[part], BUCKETS)] += 1
    for bucket in range(BUCKETS):
        starts[bucket + 1] += starts[bucket]
    cdef int first_large = starts[BUCKETS]
    for part in range(parts):
        size = sizes[part]
        bucket = min(<int>size, BUCKETS)
        slot = starts[bucket]
        starts[bucket] += 1
        while size >= BUCKETS and slot > first_large and sizes[order[slot - 1]] > size:
            order[slot] = order[slot - 1]
            slot -= 1
        order[slot] = part


@cython.final
cdef class ListedSplitter(Splitter):
    """A splitter serves one thread at a time. It scores a secret itself until it has the secret's row."""

    def __init__(self, ListedGame game, Meter meter=None):
        super().__init__(meter)
        self.game, self.next_base = game, 1
        self.row_pointers, self.scanned_rows = Buffer(), Buffer()
        self.entries, self.replies, self.scratch = Buffer(), Buffer(), Buffer()

    cdef int start_numbering(self, Py_ssize_t codes, Numbering *numbering) except -1 nogil:
        """Prepares to number the replies of so many codes. That ends any earlier numbering."""
        cdef uint64_t slots = BYTE_VALUES
        numbering.mask = 0
        if self.game.shape.reply_bytes == 2 and codes > BYTE_VALUES:  # a small set is not worth this table
            slots *= BYTE_VALUES
        elif self.game.shape.reply_bytes > 1:
            while slots < 4 * <uint64_t>codes:
                slots *= 2
            numbering.mask = slots - 1
        if slots > self.slots:
            memset(self.entries.reserve(slots * sizeof(uint64_t)), 0, slots * sizeof(uint64_t))
            self.replies.reserve((slots + 1) * sizeof(uint64_t))
            self.slots = slots
        numbering.entries = <uint64_t *>self.entries.memory.data
        numbering.replies = <uint64_t *>self.replies.memory.data
        numbering.base, numbering.count = self.next_base, 0
        self.next_base += codes
        return 0

    cdef int scan_of(self, const Position *at, const uint64_t *guesses, Scan *scan) except -1 nogil:
        """Fills in `scan`, which lasts until the next call, with the rows of the position's codes."""
        cdef size_t size = self.game.guesses * sizeof(Lanes *)
        if self.rows == NULL:
            self.rows = <Lanes **>memset(self.row_pointers.reserve(size), 0, size)
        cdef Lanes **rows = <Lanes **>self.scanned_rows.reserve(at.count * sizeof(Lanes *))
        cdef Py_ssize_t index
        for index in range(at.count):
            if self.rows[at.codes[index]] == NULL:
                self.rows[at.codes[index]] = self.game.row_of(at.codes[index])
            rows[index] = self.rows[at.codes[index]]
        scan[0] = Scan(rows, <int>at.count, <int>self.game.blocks, self.game.shape.reply_bytes, guesses)
        return 0

    cdef int parts_of(self, const Position *at, code_t guess, int least) except -1 nogil:
        """Counts a guess's parts, the win included. Returns 0 once they must be fewer than `least`."""
        cdef Numbering numbering
        cdef Py_ssize_t index, spare = at.count - least
        self.start_numbering(at.count, &numbering)
        for index in range(at.count):
            part_number(&numbering, reply_between(self, at.codes[index], guess))
            if index - <Py_ssize_t>numbering.count >= spare:
                return 0
        return <int>numbering.count

    cdef int best_candidate(self, const Position *at, code_t *guess) except -1 nogil:
        cdef Py_ssize_t index
        cdef int parts, most = 0
        for index in range(at.count):
            parts = self.parts_of(at, at.codes[index], most + 1)
            if parts:
                most, guess[0] = parts, at.codes[index]
            if most == at.count:
                break
        return most

    cdef int allows(self, const Position *at, code_t guess) except -1 nogil:
        if guess >= <code_t>self.game.guesses:
            return False
        return at == NULL or not self.game.hard or keeps_demands(self.game, at, guess)

    cdef Split *split(self, const Position *at, code_t guess) except NULL nogil:
        cdef Py_ssize_t index, count = at.count
        cdef const code_t *codes = at.codes
        cdef Numbering numbering
        self.meter.spend(WORK_FOR_A_REPLY * count)
        self.start_numbering(count, &numbering)
        cdef uint64_t *part_of = <uint64_t *>self.scratch.reserve(count * 3 * sizeof(uint64_t))
        cdef uint32_t *sizes = <uint32_t *>(part_of + count)
        cdef uint32_t *order = sizes + count
        cdef code_t **next = <code_t **>(order + count)

        # 1. Count each part. The replies are all read first, so that the waits for memory overlap.
        for index in range(count):
            part_of[index] = reply_between(self, codes[index], guess)
        memset(sizes, 0, count * sizeof(uint32_t))
        for index in range(count):
            part_of[index] = part_number(&numbering, part_of[index])
            sizes[part_of[index]] += 1

        # 2. Make room for each part.
        cdef int parts = <int>numbering.count, part, slot, left = left_after(at), tries = tries_after(at)
        cdef Split *split = self.new_split(at, parts)
        cdef code_t *free = <code_t *>(split.parts + parts)
        sort_by_size(sizes, parts, order)
        split.count = 0
        for slot in range(parts):
            part = order[slot]
            split.parts[split.count] = Position(
                free, sizes[part], at, guess, numbering.replies[part], at.depth + 1, left, tries)
            split.count += numbering.replies[part] != self.game.win
            next[part] = free
            free += sizes[part]
        split.wins = split.count < parts

        # 3. Deal the codes out.
        for index in range(count):
            next[part_of[index]][0] = codes[index]
            next[part_of[index]] += 1
        return split
