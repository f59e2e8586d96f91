from libc.stdint cimport int64_t

from ..sets.codes cimport code_t
from ..sets.position cimport Position
from .normal_form cimport NormalForm
from .packed_policy cimport PackedPolicy


cdef class Feasibility(PackedPolicy):
    cdef bint complete
    # None unless `complete`: only a proof meets enough relabellings of one set for a normal form to pay.
    cdef NormalForm normal_form

    cdef bint fits(self, const Position *at, int64_t width, code_t *guess) except -1 nogil
    cdef bint allows(self, const Position *at, code_t guess, int64_t width) except -1 nogil
