from libc.stdint cimport int64_t, uint8_t, uint64_t

from ..simd.kernels cimport MAX_LENGTH, MAX_SYMBOLS, Selection, Shape
from .codes cimport code_t
from .memory cimport Buffer


cdef enum:
    NO_SYMBOL = MAX_SYMBOLS  # a symbol for `select` that matches no code at its position


cdef class Planes:
    cdef Shape shape
    cdef Buffer buffer
    cdef uint64_t *bits
    cdef Py_ssize_t count              # how many codes the planes hold
    cdef Py_ssize_t words              # the words in a plane, padded with zeros to a multiple of LINE_WORDS
    cdef Py_ssize_t stride             # the words from the start of one plane to the next
    cdef unsigned seen_at[MAX_LENGTH]  # by position: a bit for each symbol that some code has there
    cdef int least_of[MAX_SYMBOLS]     # by symbol: the fewest copies that any code has
    cdef int most_of[MAX_SYMBOLS]      # by symbol: the most copies that any code has

    cdef int load(self, const code_t *codes, Py_ssize_t count) except -1 nogil
    cdef void select(self, const uint8_t *symbols, const uint8_t *counts, Py_ssize_t word,
                     Selection *selection) noexcept nogil
    cdef void histogram(self, code_t guess, const uint8_t *part_of, int64_t *sizes) noexcept nogil
