"""A set of codes, transposed: a plane of bits for each (position, symbol) and each (symbol, copy)."""

cimport cython
from libc.string cimport memcpy, memset

from .backends cimport kernels
from .codes cimport rounded_up, unpack
from .kernels cimport LINE_WORDS, TILE_WORDS


cdef void transpose(uint64_t *rows) noexcept nogil:
    """Mirrors 64 x 64 bits, by swapping the off-diagonal quarters of ever smaller squares."""
    cdef uint64_t left = 0xFFFFFFFFULL, moved
    cdef int half = 32, top, row
    while half:
        top = 0
        while top < 64:
            for row in range(top, top + half):
                moved = (rows[row] >> half ^ rows[row + half]) & left
                rows[row] ^= moved << half
                rows[row + half] ^= moved
            top += 2 * half
        half //= 2
        left ^= left << half


cdef inline uint64_t holders(const uint64_t *bits, int symbol) noexcept nogil:
    """The codes whose four `bits` spell the symbol."""
    cdef uint64_t found = ~<uint64_t>0
    cdef int k
    for k in range(4):
        found &= bits[k] ^ (<uint64_t>(symbol >> k & 1) - 1)
    return found


cdef inline uint64_t *plane(Planes planes, int row, int symbol) noexcept nogil:
    """Rows below the length are positions; the rows after them are a first copy, a second, and so on."""
    return planes.bits + (row * planes.symbols + symbol) * planes.stride


cdef void load_word(Planes planes, Py_ssize_t word, const code_t *codes, Py_ssize_t count) noexcept nogil:
    cdef uint64_t rows[64]
    cdef uint64_t at_least[MAX_LENGTH + 1]
    cdef uint64_t here
    cdef int length = planes.length, symbol, position, copy
    memset(rows, 0, sizeof(rows))
    memcpy(rows, codes, count * sizeof(code_t))
    transpose(rows)
    for symbol in range(planes.symbols):
        memset(at_least, 0, sizeof(at_least))
        at_least[0] = ~<uint64_t>0 >> 64 - count if count else 0
        for position in range(length):
            here = at_least[0] & holders(rows + 4 * (length - 1 - position), symbol)
            plane(planes, position, symbol)[word] = here
            planes.seen_at[position] |= <unsigned>(here != 0) << symbol
            for copy in range(planes.copies, 0, -1):
                at_least[copy] |= at_least[copy - 1] & here
        for copy in range(planes.copies):
            plane(planes, length + copy, symbol)[word] = at_least[copy + 1]
            if at_least[copy + 1]:
                planes.most_of[symbol] = max(planes.most_of[symbol], copy + 1)


@cython.final
cdef class Planes:
    def __init__(self, int length, int symbols, int copies):
        self.length, self.symbols, self.copies = length, symbols, copies
        self.buffer = Buffer()

    cdef int load(self, const code_t *codes, Py_ssize_t count) except -1 nogil:
        cdef Py_ssize_t word, first
        self.count = count
        self.words = rounded_up(count, 64 * LINE_WORDS) // 64
        self.stride = self.words | LINE_WORDS  # an odd number of lines, so planes do not share cache sets
        self.bits = <uint64_t *>self.buffer.reserve(
            (self.length + self.copies) * self.symbols * self.stride * sizeof(uint64_t))
        memset(self.seen_at, 0, sizeof(self.seen_at))
        memset(self.most_of, 0, sizeof(self.most_of))
        for word in range(self.words):
            first = min(64 * word, count)
            load_word(self, word, codes + first, min(64, count - first))
        return 0

    cdef void probe(self, const uint8_t *symbols, const uint8_t *counts, Py_ssize_t word,
                    Probe *probe) noexcept nogil:
        """Selects, from `word` on, the non-empty planes of these symbols by position and counts by symbol."""
        cdef int position, symbol, copy, selected = 0
        for position in range(self.length):
            if self.seen_at[position] >> symbols[position] & 1:
                probe.placed.planes[selected] = plane(self, position, symbols[position]) + word
                selected += 1
        probe.placed.count, selected = selected, 0
        for symbol in range(self.symbols):
            for copy in range(min(counts[symbol], self.most_of[symbol])):
                probe.common.planes[selected] = plane(self, self.length + copy, symbol) + word
                selected += 1
        probe.common.count = selected

    cdef void histogram(self, code_t guess, const uint8_t *part_of, int64_t *sizes) noexcept nogil:
        """Adds every code to sizes[part_of[its raw reply]]."""
        cdef uint8_t symbols[MAX_LENGTH]
        cdef uint8_t counts[MAX_SYMBOLS]
        cdef Probe probe
        cdef Py_ssize_t word = 0
        cdef int position
        unpack(guess, self.length, symbols)
        memset(counts, 0, sizeof(counts))
        for position in range(self.length):
            counts[symbols[position]] += 1
        while word < self.words:
            self.probe(symbols, counts, word, &probe)
            kernels.histogram(&probe, min(64 * TILE_WORDS, self.count - 64 * word), part_of, sizes)
            word += TILE_WORDS
