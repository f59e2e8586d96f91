"""A game whose guesses are numbered in ascending order. Every secret is a guess too, and has that number."""

cimport cython
from cpython.bytes cimport PyBytes_FromStringAndSize
from cpython.pythread cimport (WAIT_LOCK, PyThread_acquire_lock, PyThread_allocate_lock, PyThread_free_lock,
                               PyThread_release_lock)
from libc.string cimport memset

from collections import defaultdict

from ..sets.reply_numbers import number_of

from ..sets.reply_numbers cimport GREEN, mark_weight
from ..simd.backends import backend
from ..simd.kernels cimport LANES
from ..wide.kernels cimport WIDE_LETTERS, WIDE_STEP
from .kernels cimport MARKS_IN_A_BYTE, listed_kernels

cdef enum:
    COUNTS_IN_A_BYTE = 15  # up to this length, a reply's two counts fit in one byte


cdef int lay_out_blocks(ListedGame self) except -1:
    cdef int length = self.shape.length, position, earlier
    cdef size_t size = self.blocks * 2 * length * LANES
    cdef Lanes *blocks = <Lanes *>memset(self.in_blocks.reserve(size), 0, size)
    cdef Lanes *block
    cdef const uint8_t *pegs
    cdef Py_ssize_t guess
    for guess in range(self.guesses):
        block, pegs = blocks + guess // LANES * 2 * length, pegs_of(self, guess)
        for position in range(length):
            block[position][guess % LANES] = pegs[position]
            for earlier in range(position):
                block[length + position][guess % LANES] += pegs[earlier] == pegs[position]
    return 0


cdef int read_feedback(ListedGame self, feedback) except -1:
    cdef int length = self.shape.length
    self.shape.marks_positions, self.win = feedback.marks_positions, number_of(feedback.win)
    self.means = feedback.typical_lengths
    if feedback.marks_positions:
        self.shape.reply_bytes = (length + MARKS_IN_A_BYTE - 1) // MARKS_IN_A_BYTE
    else:
        self.shape.reply_bytes = 1 if length <= COUNTS_IN_A_BYTE else 2
        self.shape.answers_repeats = feedback.scoring.answers_repeats
        for placed, common in feedback.table:
            self.shape.numbers[placed + WIDE_STEP * common] = number_of(feedback.part_for(placed, common))
    if self.shape.reply_bytes == 1 and len(feedback.parts) <= FEW_REPLIES:
        self.reply_count = len(feedback.parts)
        for index, part in enumerate(feedback.parts):
            self.few_replies[index] = number_of(part)
    return 0


@cython.final
cdef class ListedGame:
    """`pegs` has the symbols' indices of every guess. Threads may share a game."""

    def __init__(self, bytes pegs, secrets, feedback, bint hard):
        backend()
        self.owner, self.pegs, self.hard = pegs, pegs, hard
        self.shape.length, self.shape.symbols = secrets.length, len(secrets.symbols)
        self.guesses = len(pegs) // self.shape.length
        self.blocks = (self.guesses + LANES - 1) // LANES
        cdef int branching = max(1, min(feedback.branching(secrets), secrets.count))
        self.cap = Cap(branching + 2, branching)
        self.in_blocks, self.rows = Buffer(), BufferList(self.guesses)
        self.lock = PyThread_allocate_lock()
        if self.lock == NULL:
            raise MemoryError
        read_feedback(self, feedback)
        lay_out_blocks(self)

    def __dealloc__(self):
        if self.lock:
            PyThread_free_lock(self.lock)

    cdef uint64_t score(self, code_t secret, const uint8_t *guess) noexcept nogil:
        """Returns the number of the secret's reply. The guess need not have a number."""
        cdef const uint8_t *hidden = pegs_of(self, secret)
        cdef uint8_t unused[WIDE_LETTERS + 1]  # by symbol: the secret's copies that have answered no peg yet
        cdef int position, placed = 0, misplaced = 0, is_placed, is_misplaced
        cdef uint64_t marks = 0
        memset(unused, 0, sizeof(unused))
        for position in range(self.shape.length):
            unused[hidden[position]] += (hidden[position] != guess[position]) | self.shape.answers_repeats
        for position in range(self.shape.length):
            is_placed = hidden[position] == guess[position]
            is_misplaced = (unused[guess[position]] > 0) & (1 - is_placed)
            unused[guess[position]] -= is_misplaced & (1 - self.shape.answers_repeats)
            placed += is_placed
            misplaced += is_misplaced
            marks += (GREEN * is_placed + is_misplaced) * mark_weight(position)
        if self.shape.marks_positions:
            return marks
        return self.shape.numbers[placed + WIDE_STEP * (placed + misplaced)]

    cdef void write_row(self, code_t secret, Py_ssize_t first, Py_ssize_t blocks, Lanes *row) noexcept nogil:
        """Writes the part of a secret's row that belongs to so many blocks, from the block `first` on."""
        cdef Lanes *guesses = <Lanes *>self.in_blocks.memory.data + first * 2 * self.shape.length
        listed_kernels().write_row(&self.shape, pegs_of(self, secret), guesses, blocks, row)

    cdef Lanes *row_of(self, code_t secret) except NULL nogil:
        """Returns a secret's whole row, which is written once and then lasts as long as the game."""
        cdef Lanes *row
        PyThread_acquire_lock(self.lock, WAIT_LOCK)
        try:
            row = <Lanes *>self.rows.slots[secret].data
            if row == NULL:
                row = <Lanes *>self.rows.reserve(secret, self.blocks * self.shape.reply_bytes * LANES)
                self.write_row(secret, 0, self.blocks, row)
        finally:
            PyThread_release_lock(self.lock)
        return row

    def kept(self, bytes codes, bytes guess, uint64_t reply):
        """Returns those of the secrets that give this reply. `codes` has a 64-bit number for each secret."""
        cdef bytes kept = PyBytes_FromStringAndSize(NULL, len(codes))
        cdef const code_t *secrets = <const code_t *><const char *>codes
        cdef code_t *written = <code_t *><char *>kept
        cdef const uint8_t *pegs = guess
        cdef size_t index, count = 0
        for index in range(len(codes) // sizeof(code_t)):
            written[count] = secrets[index]
            count += self.score(secrets[index], pegs) == reply
        return kept[:count * sizeof(code_t)]

    def parts(self, bytes codes, bytes guess):
        """Returns {the number of a reply: the secrets that give it}, with the secrets held as in `kept`."""
        cdef const code_t *secrets = <const code_t *><const char *>codes
        cdef const uint8_t *pegs = guess
        cdef size_t index
        parts = defaultdict(bytearray)
        for index in range(len(codes) // sizeof(code_t)):
            parts[self.score(secrets[index], pegs)] += (<const char *>(secrets + index))[:sizeof(code_t)]
        return {reply: bytes(part) for reply, part in parts.items()}
