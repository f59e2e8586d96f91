"""The reply of every secret to every guess, in a game of any size. Codes are rows of symbol indices.

A block of guesses is laid out by columns, so that the compiler makes vector loops of the scoring.
"""

cimport cython
from cpython.bytearray cimport PyByteArray_FromStringAndSize
from cpython.bytes cimport PyBytes_AsString, PyBytes_FromStringAndSize
from cpython.exc cimport PyErr_CheckSignals
from libc.stdint cimport int64_t, uint8_t
from libc.string cimport memcpy, memset

from ..sets.codes cimport code_t, unpack
from .usual_forms cimport MOST_INDICES, MOST_PEGS, SIDE

cdef enum:
    BLOCK = 256       # guesses that are scored together
    BATCH = 1 << 8    # secrets between looks at Ctrl-C. Writing one secret's row may fault in a huge page
    STRETCH = 1 << 24  # bytes that are cleared between looks at Ctrl-C


cdef struct Outcomes:
    uint8_t placed[BLOCK]
    uint8_t common[BLOCK]


@cython.final
cdef class GuessColumns:
    cdef int length, symbols, count
    cdef bint answers_repeats
    cdef uint8_t pegs[MOST_PEGS][BLOCK]
    cdef uint8_t copies[MOST_INDICES][BLOCK]
    cdef uint8_t reply[SIDE][SIDE][2]  # by common and placed

    def __init__(self, feedback, int symbols):
        self.length, self.answers_repeats = feedback.length, feedback.scoring.answers_repeats
        self.symbols = symbols
        for (placed, common), reply in feedback.table.items():
            self.reply[common][placed][0], self.reply[common][placed][1] = reply

    cdef void load(self, const uint8_t *guesses, Py_ssize_t available) noexcept nogil:
        cdef int lane, position
        self.count = <int>min(available, BLOCK)
        memset(self.copies, 0, (self.symbols + 1) * BLOCK)
        for lane in range(self.count):
            for position in range(self.length):
                self.pegs[position][lane] = guesses[lane * self.length + position]
                self.copies[self.pegs[position][lane]][lane] += 1

    cdef inline void score(self, const uint8_t *secret, Outcomes *outcomes) noexcept nogil:
        cdef uint8_t held[MOST_INDICES]
        cdef uint8_t symbol, most
        cdef int position, lane, count = self.count
        memset(held, 0, sizeof(held))
        memset(outcomes.placed, 0, count)
        memset(outcomes.common, 0, count)
        for position in range(self.length):
            held[secret[position]] += 1
        for position in range(self.length):
            symbol = secret[position]
            for lane in range(count):
                outcomes.placed[lane] += self.pegs[position][lane] == symbol
            if held[symbol]:  # all the copies of a symbol are counted at its first one
                most, held[symbol] = MOST_PEGS if self.answers_repeats else held[symbol], 0
                for lane in range(count):
                    outcomes.common[lane] += min(self.copies[symbol][lane], most)

    cdef int answer(self, const uint8_t *secrets, Py_ssize_t rows, uint8_t *replies, Py_ssize_t stride,
                    int64_t *counts) except -1 nogil:
        """Scores secrets against the loaded guesses. It adds to `counts`, or else writes `replies`."""
        cdef Outcomes outcomes
        cdef Py_ssize_t row, lane, side = self.length + 1, count = self.count
        cdef const uint8_t *reply
        for row in range(rows):
            self.score(secrets + row * self.length, &outcomes)
            for lane in range(count):
                reply = self.reply[outcomes.common[lane]][outcomes.placed[lane]]
                if counts:
                    counts[(lane * side + reply[0]) * side + reply[1]] += 1
                else:
                    memcpy(replies + row * stride + 2 * lane, reply, 2)
            if row % BATCH == BATCH - 1:
                with gil:
                    PyErr_CheckSignals()
        return 0


cdef void mark_block(const uint8_t *secret, const uint8_t *columns, int length, int count,
                     uint8_t *replies) noexcept nogil:
    """Writes the marks of `count` guesses. `columns` has BLOCK of their pegs for each position."""
    cdef uint8_t marked[MOST_PEGS][BLOCK]
    cdef uint8_t spare[BLOCK]
    cdef uint8_t symbol, takes
    cdef Py_ssize_t position, source, lane  # ints may wrap, which keeps the compiler from making vector loops
    for position in range(length):
        symbol = secret[position]
        for lane in range(BLOCK):
            marked[position][lane] = 2 * (columns[position * BLOCK + lane] == symbol)
    # Each peg of the secret that is not matched in its place answers the first unmarked copy in the guess.
    for source in range(length):
        symbol = secret[source]
        for lane in range(BLOCK):
            spare[lane] = marked[source][lane] != 2
        for position in range(length):
            for lane in range(BLOCK):
                takes = (columns[position * BLOCK + lane] == symbol) & (marked[position][lane] == 0)
                takes &= spare[lane]
                marked[position][lane] |= takes
                spare[lane] ^= takes
    for lane in range(count):
        for position in range(length):
            replies[position] = marked[position][lane]
        replies += length


def marks(int length, bytes secrets, bytes guesses):
    """Returns a byte for each [secret][guess][position]: 2 if placed, 1 if misplaced and 0 if absent."""
    cdef Py_ssize_t rows = len(secrets) // length, count = len(guesses) // length, row, block, first, lane
    cdef bytearray table = PyByteArray_FromStringAndSize(NULL, <object>rows * count * length)  # not cleared
    cdef bytearray blocks = zeros((count + BLOCK) * length)
    cdef const uint8_t *hidden = secrets
    cdef const uint8_t *tried = guesses
    cdef uint8_t *columns = blocks
    cdef uint8_t *out = table
    cdef int position
    for row in range(count):
        lane = row % BLOCK
        for position in range(length):
            columns[(row - lane) * length + position * BLOCK + lane] = tried[row * length + position]
    for row in range(rows):
        with nogil:
            for block in range((count + BLOCK - 1) // BLOCK):
                first = block * BLOCK
                mark_block(hidden + row * length, columns + first * length, length,
                           <int>min(count - first, BLOCK), out + (row * count + first) * length)
        PyErr_CheckSignals()
    return table


def zeros(Py_ssize_t size):
    """Returns `bytearray(size)`, but heeds Ctrl-C while it clears gigabytes, as that call does not."""
    cdef bytearray cleared = PyByteArray_FromStringAndSize(NULL, size)
    cdef char *data = cleared
    cdef Py_ssize_t first
    for first in range(0, size, STRETCH):
        memset(data + first, 0, min(STRETCH, size - first))
        PyErr_CheckSignals()
    return cleared


def replies(feedback, int symbols, bytes secrets, bytes guesses):
    """Returns two bytes, placed and misplaced, for each [secret][guess]."""
    cdef GuessColumns block = GuessColumns(feedback, symbols)
    cdef Py_ssize_t first, rows = len(secrets) // block.length, columns = len(guesses) // block.length
    cdef bytearray table = PyByteArray_FromStringAndSize(NULL, 2 * <object>rows * columns)  # not cleared
    cdef const uint8_t *hidden = secrets
    cdef const uint8_t *tried = guesses
    cdef uint8_t *out = table
    for first in range(0, columns, BLOCK):
        with nogil:
            block.load(tried + first * block.length, columns - first)
            block.answer(hidden, rows, out + 2 * first, 2 * columns, NULL)
        PyErr_CheckSignals()
    return table


def histograms(feedback, int symbols, chunks, bytes guesses):
    """Returns 64-bit counts by [guess][placed][misplaced], over all the chunks of secrets."""
    cdef GuessColumns block = GuessColumns(feedback, symbols)
    cdef Py_ssize_t first, rows, columns = len(guesses) // block.length
    cdef Py_ssize_t cells = (block.length + 1) * (block.length + 1)
    cdef bytearray table = zeros(columns * cells * sizeof(int64_t))
    cdef const uint8_t *hidden
    cdef const uint8_t *tried = guesses
    cdef int64_t *counts = <int64_t *><char *>table
    cdef bytes secrets
    for secrets in chunks:
        hidden, rows = secrets, len(secrets) // block.length
        for first in range(0, columns, BLOCK):
            with nogil:
                block.load(tried + first * block.length, columns - first)
                block.answer(hidden, rows, NULL, 0, counts + first * cells)
            PyErr_CheckSignals()
    return table


def unpacked(bytes codes, int length):
    """Returns packed codes with a byte for each peg."""
    cdef Py_ssize_t row, rows = len(codes) // sizeof(code_t)
    cdef const code_t *words = <const code_t *><const char *>codes
    indices = PyBytes_FromStringAndSize(NULL, rows * length)
    cdef uint8_t *out = <uint8_t *>PyBytes_AsString(indices)
    for row in range(rows):
        unpack(words[row], length, out + row * length)
    return indices
