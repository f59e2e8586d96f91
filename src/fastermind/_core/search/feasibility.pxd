from libc.stdint cimport int64_t

from ..sets.codes cimport code_t
from ..sets.memory cimport BufferList
from ..sets.position cimport Position
from .memo cimport Memo
from .policy cimport Policy
from .source cimport GuessSource


cdef class Feasibility(Policy):
    cdef GuessSource source
    cdef Memo memo
    cdef BufferList tried   # by depth: the guesses that are being tried there
    cdef BufferList trials  # by depth: what is known of the parts of the guess that is being tried there

    cdef int64_t fewest(self, const Position *at, int64_t width, int64_t budget,
                        code_t *guess) except -1 nogil
    cdef int64_t fewest_after(self, const Position *at, code_t guess, int64_t width,
                              int64_t budget) except -1 nogil
    cdef int64_t first_best(self, const Position *at, int64_t width, int64_t budget,
                            code_t *guess) except -1 nogil
    cdef bint fits(self, const Position *at, int64_t width, code_t *guess) except -1 nogil
    cdef bint allows(self, const Position *at, code_t guess, int64_t width) except -1 nogil
    cdef bint admits(self, const Position **at, code_t guess, Position *limited) except -1 nogil
