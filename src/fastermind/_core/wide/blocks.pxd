from libc.stdint cimport uint8_t, uint16_t

from ..sets.memory cimport Buffer
from ..simd.kernels cimport Lanes
from .kernels cimport WideCode, WideShape


cdef enum:
    STRETCH = 1024  # how many codes one call of `score` takes


cdef class Blocks:
    cdef WideShape shape
    cdef readonly Py_ssize_t count
    cdef readonly bytes codes  # the codes as they were given, one after another
    cdef const uint8_t *pegs
    cdef Buffer memory
    cdef Lanes *lanes

    cdef int score(self, const WideCode *guess, Py_ssize_t first, uint16_t *outcomes) noexcept nogil
