from libc.stdint cimport uint64_t

from .codes cimport code_t
from .game cimport PackedGame
from .memory cimport Buffer
from .planes cimport Planes


cdef struct Head:
    code_t code
    Py_ssize_t count  # how many of its tails are in the set


cdef class Tails:
    cdef PackedGame game
    cdef int length, head_length
    cdef Buffer codes
    cdef Planes planes


cdef class SecretSet:
    cdef Tails tails
    cdef Buffer memory
    cdef Head *heads
    cdef uint64_t *masks
    cdef Py_ssize_t head_count
    cdef Py_ssize_t mask_stride  # zero where all heads share one mask
    cdef readonly Py_ssize_t count

    cpdef SecretSet in_part(self, code_t guess, int part)
