from cpython.pythread cimport PyThread_type_lock
from libc.stdint cimport uint8_t, uint64_t

from ..ranking.costs cimport KNOTS
from ..sets.codes cimport code_t
from ..sets.memory cimport Buffer, BufferList
from ..simd.kernels cimport Lanes
from .caps cimport Cap
from .kernels cimport ListedShape


cdef enum:
    FEW_REPLIES = 48  # with up to so many replies, counting each is quicker than comparing the codes in pairs


cdef class ListedGame:
    cdef ListedShape shape
    cdef Py_ssize_t guesses, blocks
    cdef bytes owner
    cdef const uint8_t *pegs  # the symbols' indices of every guess, with one guess straight after another
    cdef Buffer in_blocks     # the same guesses, as the kernel `write_row` reads them
    cdef uint64_t win         # the number of the winning reply
    cdef uint8_t few_replies[FEW_REPLIES]  # the number of each reply, if those are few and take a byte each
    cdef int reply_count      # how many `few_replies` holds, or else 0
    cdef Cap cap              # a cap that holds for every set of secrets
    cdef int means[KNOTS]     # the curve of the heuristic ESTIMATE
    cdef bint hard
    cdef BufferList rows      # by a secret's number: its row, once a search has asked for it
    cdef PyThread_type_lock lock

    cdef uint64_t score(self, code_t secret, const uint8_t *guess) noexcept nogil
    cdef void write_row(self, code_t secret, Py_ssize_t first, Py_ssize_t blocks, Lanes *row) noexcept nogil
    cdef Lanes *row_of(self, code_t secret) except NULL nogil


cdef inline const uint8_t *pegs_of(ListedGame game, code_t guess) noexcept nogil:
    return game.pegs + guess * game.shape.length
