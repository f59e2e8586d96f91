from ..sets.codes cimport code_t
from ..sets.game cimport PackedGame
from ..sets.memory cimport Buffer
from ..simd.kernels cimport Lanes


cdef struct Multiset:
    code_t lowest     # of its orderings
    unsigned symbols  # a bit for each
    int orderings
    Lanes *blocks     # the orderings, ascending: only the rows of symbols


cdef class Multisets:
    cdef PackedGame game
    cdef Buffer entries, rows
    cdef Multiset *all
    cdef Py_ssize_t count  # zero until they are listed
    cdef int most_blocks
    cdef Lanes *blocks     # whole blocks of each one's lowest ordering

    cdef int list_all(self) except -1 nogil
