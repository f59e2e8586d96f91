from cpython.pythread cimport PyThread_type_lock
from libc.stdint cimport int32_t, int64_t, uint8_t, uint32_t, uint64_t

from ..sets.codes cimport code_t
from ..sets.memory cimport Buffer
from ..sets.position cimport Position


cdef enum:
    # A question says what a fact is about. These two mean the same in every search, so searches share them.
    LEAST_COST = -1
    FEWEST_FORFEITS = -2


cdef struct Fact:
    uint64_t key          # with `check`, a 96-bit hash of the set and of the question asked about it
    uint32_t check
    uint32_t size         # codes in the set; zero in an empty slot
    int64_t cost
    code_t guess
    uint8_t certainty     # how far the exact search has settled `cost`: a Certainty
    int32_t width         # the greatest width at which the feasibility search has tried the set's guesses


cdef class Memo:
    cdef Buffer buffer
    cdef Fact *facts
    cdef size_t slots, most_slots, stores
    cdef int questions
    cdef PyThread_type_lock lock  # NULL unless threads share it

    cdef int clear(self) except -1 nogil
    cdef int new_question(self) noexcept
    cdef bint recall(self, const Position *at, int64_t question, Fact *fact) noexcept nogil
    cdef int store(self, const Fact *fact) except -1 nogil
