"""A set of codes, transposed into planes.

A *plane* has one bit for each code. The plane for a (position, symbol) marks the codes that have the symbol
there, and the plane for a (symbol, copy) marks the codes that have at least that many copies of the symbol. A
*line* is 512 bits of a plane, the width of the widest vector.
"""

cimport cython
from libc.string cimport memcpy, memset

from ..simd.backends cimport kernels
from ..simd.kernels cimport LINE_CODES, LINE_WORDS, TILE_WORDS
from .codes cimport rounded_up, unpack


cdef inline uint64_t *plane(Planes planes, int row, int symbol) noexcept nogil:
    """Returns a plane. A `row` below the length is a position; later rows are the first copy, and so on."""
    return planes.bits + (row * planes.shape.symbols + symbol) * planes.stride


cdef void load_last_line(Planes self, const code_t *codes, Py_ssize_t count) noexcept nogil:
    cdef code_t padded[LINE_CODES]
    cdef uint64_t live[LINE_WORDS]
    cdef int word
    memset(padded, 0, sizeof(padded))
    memcpy(padded, codes, count * sizeof(code_t))
    for word in range(LINE_WORDS):
        live[word] = ~<uint64_t>0 >> 64 - min(64, count - 64 * word) if count > 64 * word else 0
    kernels.slice(&self.shape, padded, live, self.bits + self.words - LINE_WORDS, self.stride)


cdef inline bint any_set(const uint64_t *plane, Py_ssize_t words) noexcept nogil:
    cdef Py_ssize_t word
    for word in range(words):
        if plane[word]:
            return True
    return False


cdef inline bint all_set(const uint64_t *plane, Py_ssize_t count) noexcept nogil:
    cdef Py_ssize_t word
    for word in range(count // 64):
        if ~plane[word]:
            return False
    return count % 64 == 0 or plane[count // 64] + 1 == <uint64_t>1 << count % 64


cdef void survey(Planes self) noexcept nogil:
    """Records which planes are empty or full, so that `select` can leave them out."""
    cdef int position, symbol, copy, length = self.shape.length
    memset(self.seen_at, 0, sizeof(self.seen_at))
    for symbol in range(self.shape.symbols):
        for position in range(length):
            self.seen_at[position] |= <unsigned>any_set(plane(self, position, symbol), self.words) << symbol
        self.least_of[symbol] = self.most_of[symbol] = 0
        for copy in range(self.shape.copies):
            self.least_of[symbol] += all_set(plane(self, length + copy, symbol), self.count)
            self.most_of[symbol] += any_set(plane(self, length + copy, symbol), self.words)


@cython.final
cdef class Planes:
    def __init__(self, Shape shape):
        self.shape, self.buffer = shape, Buffer()

    cdef int load(self, const code_t *codes, Py_ssize_t count) except -1 nogil:
        assert count > 0, "planes hold at least one code"
        cdef uint64_t live[LINE_WORDS]
        cdef Py_ssize_t line, last = (count - 1) // LINE_CODES
        self.count = count
        self.words = rounded_up(count, LINE_CODES) // 64
        self.stride = self.words | LINE_WORDS  # an odd number of lines, so planes do not share cache sets
        self.bits = <uint64_t *>self.buffer.reserve(
            (self.shape.length + self.shape.copies) * self.shape.symbols * self.stride * sizeof(uint64_t))
        memset(live, 0xFF, sizeof(live))
        for line in range(last):
            kernels.slice(&self.shape, codes + line * LINE_CODES, live,
                          self.bits + line * LINE_WORDS, self.stride)
        load_last_line(self, codes + last * LINE_CODES, count - last * LINE_CODES)
        survey(self)
        return 0

    cdef void select(self, const uint8_t *symbols, const uint8_t *counts, Py_ssize_t word,
                     Selection *selection) noexcept nogil:
        """Selects the planes that score a guess, each from its `word`-th word on.

        `symbols` is the guess's symbol at each position, and `counts` is its number of copies of each symbol.
        """
        cdef int position, symbol, copy, _peg, selected = 0, common_to_all = 0, length = self.shape.length
        for position in range(length):
            if self.seen_at[position] >> symbols[position] & 1:
                selection.placed.planes[selected] = plane(self, position, symbols[position]) + word
                selected += 1
        selection.placed.count, selected = selected, 0
        if self.shape.answers_repeats:
            for symbol in range(self.shape.symbols):
                common_to_all += counts[symbol] * self.least_of[symbol]
                for _peg in range(counts[symbol] * (self.most_of[symbol] - self.least_of[symbol])):
                    selection.common.planes[selected] = plane(self, length, symbol) + word
                    selected += 1
        else:
            for symbol in range(self.shape.symbols):
                common_to_all += min(counts[symbol], self.least_of[symbol])
                if self.least_of[symbol] < self.most_of[symbol]:
                    for copy in range(self.least_of[symbol], min(counts[symbol], self.most_of[symbol])):
                        selection.common.planes[selected] = plane(self, length + copy, symbol) + word
                        selected += 1
        selection.common.count, selection.common_to_all = selected, common_to_all

    cdef void histogram(self, code_t guess, const uint8_t *part_of, int64_t *sizes) noexcept nogil:
        """Counts every code into sizes[part_of[raw]], where `raw` is its raw reply to the guess."""
        cdef uint8_t symbols[MAX_LENGTH]
        cdef uint8_t counts[MAX_SYMBOLS]
        cdef Selection selection
        cdef Py_ssize_t word = 0
        cdef int position
        unpack(guess, self.shape.length, symbols)
        memset(counts, 0, sizeof(counts))
        for position in range(self.shape.length):
            counts[symbols[position]] += 1
        while word < self.words:
            self.select(symbols, counts, word, &selection)
            kernels.histogram(&selection, min(64 * TILE_WORDS, self.count - 64 * word), part_of, sizes)
            word += TILE_WORDS
