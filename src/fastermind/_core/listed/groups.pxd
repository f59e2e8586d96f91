from cpython.pythread cimport PyThread_type_lock
from libc.stdint cimport int64_t, uint16_t

from ..sets.memory cimport Buffer, BufferList
from ..sets.position cimport Root
from .game cimport ListedGame
from .kernels cimport Quad


cdef struct Grouped:
    # The secrets, grouped by their replies to one guess.
    Quad *quads
    int count  # of the quads
    int large  # how many groups are left out, because nearly every set has a member in each


cdef class Groups:
    cdef ListedGame game
    cdef Root secrets
    cdef bint are_usable  # whether this game can have groups at all
    cdef int64_t work     # about the work of one batch, in the units of the meter
    cdef Buffer by_guess, rank_buffer
    cdef uint16_t *ranks  # by a secret's number: its rank among the secrets
    cdef BufferList quads
    cdef Py_ssize_t blocks_done
    cdef PyThread_type_lock lock

    cdef const Grouped *of_every_guess(self) except NULL nogil
