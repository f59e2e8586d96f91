from libc.stdint cimport uint8_t, uint64_t

from ..simd.kernels cimport Shape
from .codes cimport code_t
from .game cimport PackedGame
from .memory cimport Buffer
from .splitter cimport Splitter


cdef class PackedSplitter(Splitter):
    cdef PackedGame game
    cdef Buffer replies


cdef int most_splitting(const Shape *shape, const uint8_t *part_of, const code_t *codes, Py_ssize_t count,
                        uint64_t *raw, code_t *guess) noexcept nogil
