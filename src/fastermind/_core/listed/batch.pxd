from libc.stdint cimport int16_t, int64_t

from ..search.memo cimport Fact
from ..sets.memory cimport Buffer
from ..sets.position cimport Position
from .kernels cimport BATCH_SETS, Batch
from .scanner cimport Scanner


cdef enum:
    SLOTS_FOR_A_SET = 4  # in the hash table that finds a subset which the batch holds already


cdef class CapBatch:
    cdef Scanner scanner
    cdef const Position *whole
    cdef Batch batch
    cdef Buffer places, members, allowed, scratch
    cdef int count                # the subsets so far
    cdef int64_t work_saved       # the work of scanning those subsets one at a time
    cdef Fact facts[BATCH_SETS]   # by subset: what the memo knew of it
    cdef int16_t slots[SLOTS_FOR_A_SET * BATCH_SETS]  # 1 + a subset's number, or 0

    cdef Py_ssize_t smallest_subset(self, const Position *whole) noexcept nogil
    cdef int open(self, const Position *whole) except -1 nogil
    cdef int add(self, const Position *part, const Fact *fact) noexcept nogil
    cdef bint run(self) except -1 nogil
    cdef int most_parts(self, int subset) noexcept nogil
