"""Counting the replies of many guesses over many codes.

Codes are sorted into bins by the symbols that they hold. A full bin is a *tile*, and every guess is scored
against it while it is in the CPU's cache. When a tile's codes all hold the same symbols, a guess has the same
number in common with each of them, so only `placed` has to be counted.
"""

cimport cython
from cpython.exc cimport PyErr_CheckSignals
from libc.stdint cimport int64_t, uint8_t, uint16_t
from libc.string cimport memmove, memset

from ..simd.kernels cimport COMMON_STEP, LINE_WORDS, MAX_LENGTH, RAW_REPLIES, TILE_WORDS
from .codes cimport code_t
from .game cimport PackedGame
from .memory cimport Buffer
from .planes cimport Planes

cdef enum:
    BATCH = 1 << 12   # the guesses between checks for Ctrl-C
    TILE = 64 * TILE_WORDS
    # This is enough for the 45 ways to choose 8 digits from 10, as in the game contest-8. In a game with more
    # than BINS sets of symbols, some sets share a bin.
    BINS = 64
    BIN_STRIDE = TILE + LINE_WORDS  # so that bins do not share cache sets
    SUMS = 1 << 10    # a code's bin is chosen by a hash below SUMS: roughly the sum of 2 ** symbol
    NO_BIN = 0xFF


@cython.final
cdef class Tally:
    cdef Planes tile
    cdef Buffer bins
    cdef const code_t *guesses
    cdef Py_ssize_t guess_count
    cdef int64_t *counts
    cdef uint8_t cell_of[RAW_REPLIES]
    cdef uint16_t pair_sums[256]  # by a byte of a code: what its two symbols add to the hash
    cdef uint8_t bin_of[SUMS]
    cdef int sums_seen
    cdef int filled[BINS]

    def __init__(self, PackedGame game, reply_for):
        self.tile, self.bins = Planes(game.shape), Buffer()
        self.bins.reserve(BINS * BIN_STRIDE * sizeof(code_t))
        memset(self.bin_of, NO_BIN, sizeof(self.bin_of))
        for pair in range(256):
            self.pair_sums[pair] = (1 << pair // 16) % (SUMS - 1) + (1 << pair % 16) % (SUMS - 1)
        for common in range(game.length + 1):
            for placed in range(common + 1):
                reply = reply_for(placed, common)
                self.cell_of[COMMON_STEP * common + placed] = reply[0] * (game.length + 1) + reply[1]

    cdef inline code_t *bin(self, int index) noexcept nogil:
        return <code_t *>self.bins.memory.data + index * BIN_STRIDE

    cdef int add(self, const code_t *codes, Py_ssize_t count) except -1 nogil:
        cdef Py_ssize_t index
        cdef unsigned total
        cdef int pair, bin
        for index in range(count):
            total = 0
            for pair in range(MAX_LENGTH // 2):
                total += self.pair_sums[codes[index] >> 8 * pair & 0xFF]
            bin = self.bin_of[total % SUMS]
            if bin == NO_BIN:
                bin = self.bin_of[total % SUMS] = <uint8_t>(self.sums_seen % BINS)
                self.sums_seen += 1
            self.bin(bin)[self.filled[bin]] = codes[index]
            self.filled[bin] += 1
            if self.filled[bin] == TILE:
                self.count(self.bin(bin), TILE)
                self.filled[bin] = 0
        return 0

    cdef int finish(self) except -1 nogil:
        """Counts the codes left in the bins, pooling any bins that are too empty to be worth a tile."""
        cdef Py_ssize_t pooled = 0
        cdef int bin
        for bin in range(BINS):
            memmove(self.bin(0) + pooled, self.bin(bin), self.filled[bin] * sizeof(code_t))
            pooled += self.filled[bin]
            if pooled >= TILE // 8 or (pooled and bin == BINS - 1):
                self.count(self.bin(0), pooled)
                pooled = 0
        return 0

    cdef int count(self, const code_t *codes, Py_ssize_t count) except -1 nogil:
        cdef Py_ssize_t index, side = self.tile.shape.length + 1
        self.tile.load(codes, count)
        for index in range(self.guess_count):
            self.tile.histogram(self.guesses[index], self.cell_of, self.counts + index * side * side)
            if index % BATCH == 0:
                with gil:
                    PyErr_CheckSignals()
        return 0


def add_histograms(PackedGame game, reply_for, chunks, bytes guesses, bytearray counts):
    """Scores the guesses against chunks of packed codes, adding to int64 counts[guess][placed][misplaced]."""
    cdef Tally tally = Tally(game, reply_for)
    cdef const code_t *codes
    cdef Py_ssize_t count
    cdef bytes chunk
    tally.guesses, tally.guess_count = <const code_t *><const char *>guesses, len(guesses) // sizeof(code_t)
    tally.counts = <int64_t *><char *>counts
    for chunk in chunks:
        codes, count = <const code_t *><const char *>chunk, len(chunk) // sizeof(code_t)
        with nogil:
            tally.add(codes, count)
    with nogil:
        tally.finish()
