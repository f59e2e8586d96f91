"""A list of secrets, laid out so that a guess is scored against many of them at once.

A *block* holds 64 codes, and a *lane* is one code's byte in each of the block's vectors.
"""

cimport cython
from libc.string cimport memset

from ..sets.codes cimport rounded_up
from ..simd.kernels cimport LANES
from .game cimport WideGame, answered
from .kernels cimport wide_kernels


@cython.final
cdef class Blocks:
    """Codes of `length` pegs each, in blocks. The object never changes, so threads may share it."""

    def __init__(self, WideGame game, bytes codes, int length):
        cdef int height = length + game.shape.symbols, position, lane
        cdef Py_ssize_t index
        cdef Lanes *block
        cdef uint8_t symbol
        self.shape = WideShape(length, game.shape.symbols, game.shape.answers_repeats)
        self.codes, self.pegs, self.count, self.memory = codes, codes, len(codes) // length, Buffer()
        cdef size_t size = rounded_up(self.count, LANES) * height
        self.lanes = <Lanes *>self.memory.reserve(size)
        with nogil:
            memset(self.lanes, 0, size)
            for index in range(self.count):
                block, lane = self.lanes + index // LANES * height, index % LANES
                for position in range(length):
                    symbol = block[position][lane] = self.pegs[index * length + position]
                    block[length + symbol][lane] = answered(&self.shape, block[length + symbol][lane] + 1)

    cdef int score(self, const WideCode *guess, Py_ssize_t first, uint16_t *outcomes) noexcept nogil:
        """Writes a guess's outcomes against up to STRETCH codes from `first` on. Returns how many."""
        cdef int count = <int>min(self.count - first, STRETCH)
        cdef Lanes *block = self.lanes + first // LANES * (self.shape.length + self.shape.symbols)
        wide_kernels().outcomes(&self.shape, guess, block, rounded_up(count, LANES) // LANES, outcomes)
        return count
