"""Relabelling a set, so that sets which differ only by a relabelling mostly share one place in the memo.

The *free* positions and symbols are those that the rules treat alike. Any relabelling of them keeps a set's
cost. So a tie that is broken unluckily can lose a match in the memo, but cannot make a cost wrong.
"""

cimport cython
from libc.stdint cimport uint8_t, uint32_t, uint64_t
from libc.string cimport memset

from ..sets.codes cimport code_t, scrambled, symbol_at
from ..sets.position cimport Root
from ..simd.kernels cimport MAX_LENGTH, MAX_SYMBOLS, lowest_bit


cdef struct Relabelling:
    uint8_t position[MAX_LENGTH]  # where each position moves
    uint8_t symbol[MAX_SYMBOLS]   # what each symbol becomes


cdef void sort_free(const uint64_t *keys, int count, unsigned free, uint8_t *places) noexcept nogil:
    """Sorts the items that have a bit in `free` by key, among their own places. The other items stay put."""
    cdef unsigned left, earlier
    cdef int one, other
    for one in range(count):
        left = free
        for other in range(count):
            earlier = keys[other] < keys[one] + (other < one)  # keys are small enough that adding 1 is safe
            left &= left - (free >> other & earlier)
        places[one] = <uint8_t>(lowest_bit(left) if free >> one & 1 else one)


cdef void find_relabelling(PackedGame game, const Position *at, Relabelling *relabelling) noexcept nogil:
    """Orders the positions, then the symbols, by how many codes have each symbol at each position."""
    cdef uint32_t counts[MAX_LENGTH][MAX_SYMBOLS]
    cdef uint64_t position_keys[MAX_LENGTH]
    cdef uint64_t symbol_keys[MAX_SYMBOLS]
    cdef uint64_t total, cell
    cdef int length = game.length, position, symbol
    cdef Py_ssize_t index
    memset(counts, 0, length * sizeof(counts[0]))
    memset(position_keys, 0, sizeof(position_keys))
    for index in range(at.count):
        for position in range(length):
            counts[position][symbol_at(at.codes[index], length, position)] += 1
    for symbol in range(game.symbols):
        total = 0
        for position in range(length):
            total += counts[position][symbol]
        for position in range(length):
            position_keys[position] += scrambled(total << 32 | counts[position][symbol]) >> 8
    sort_free(position_keys, length, game.free_positions, relabelling.position)
    for symbol in range(game.symbols):
        symbol_keys[symbol] = 0
        for position in range(length):
            cell = counts[position][symbol] << 4 | relabelling.position[position]
            symbol_keys[symbol] += scrambled(cell) >> 8
    sort_free(symbol_keys, game.symbols, game.free_symbols, relabelling.symbol)


cdef inline code_t relabelled(const Relabelling *relabelling, int length, code_t code) noexcept nogil:
    cdef code_t image = 0, symbol
    cdef int position
    for position in range(length):
        symbol = relabelling.symbol[symbol_at(code, length, position)]
        image |= symbol << 4 * (length - 1 - relabelling.position[position])
    return image


@cython.final
cdef class NormalForm:
    def __init__(self, PackedGame game):
        self.game, self.codes = game, Buffer()

    cdef const Position *of(self, const Position *at) except NULL nogil:
        """The relabelled set, valid until the next call. It suits only the memo: its codes are unsorted."""
        cdef code_t *codes = <code_t *>self.codes.reserve(at.count * sizeof(code_t))
        cdef Py_ssize_t index
        cdef Relabelling relabelling
        find_relabelling(self.game, at, &relabelling)
        for index in range(at.count):
            codes[index] = relabelled(&relabelling, self.game.length, at.codes[index])
        self.position.codes, self.position.count, self.position.left = codes, at.count, at.left
        self.position.tries = at.tries
        return &self.position

    def relabel(self, Root root):
        """What each candidate becomes, for checking from Python."""
        cdef const Position *normal = self.of(root.position)
        return [normal.codes[index] for index in range(normal.count)]
