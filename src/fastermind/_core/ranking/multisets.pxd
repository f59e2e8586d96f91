from ..sets.codes cimport code_t
from ..sets.game cimport PackedGame
from ..sets.memory cimport Buffer
from ..simd.kernels cimport Lanes


cdef struct Multiset:
    code_t lowest     # the lowest of its orderings
    unsigned symbols  # a bit for each symbol that it has
    int orderings
    Lanes *blocks     # its orderings, ascending, in blocks without rows of indices (see Lanes in kernels.h)


cdef class Multisets:
    cdef PackedGame game
    cdef Buffer entries, rows
    cdef Multiset *all
    cdef Py_ssize_t count  # how many multisets there are; zero until `list_all` has run
    cdef int most_blocks
    cdef Lanes *blocks     # the lowest ordering of each multiset, in blocks that have all their rows

    cdef int list_all(self) except -1 nogil
