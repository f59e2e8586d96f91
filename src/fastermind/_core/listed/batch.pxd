from libc.stdint cimport int16_t, int64_t

from ..search.memo cimport Fact
from ..sets.memory cimport Buffer
from ..sets.position cimport Position
from .groups cimport Groups
from .kernels cimport BATCH_SETS, Batch, Sets
from .scanner cimport Scanner


cdef enum:
    SLOTS_FOR_A_SET = 4  # in the hash table that finds a set which the batch holds already


cdef class CapBatch:
    cdef Scanner scanner
    cdef Groups groups
    cdef Batch batch
    cdef Buffer members, allowed_buffer
    cdef Sets *allowed            # by guess: the sets in which it is legal; NULL if it is legal in all
    cdef int count                # the sets so far
    cdef int64_t work_saved       # the work of scanning those sets one at a time
    cdef Fact facts[BATCH_SETS]   # by set: what the memo knew of it
    cdef int16_t slots[SLOTS_FOR_A_SET * BATCH_SETS]  # 1 + a set's number, or 0

    cdef Py_ssize_t smallest_set(self) noexcept nogil
    cdef int open(self) except -1 nogil
    cdef int add(self, const Position *part, const Fact *fact) noexcept nogil
    cdef bint run(self) except -1 nogil
    cdef int most_parts(self, int number) noexcept nogil
