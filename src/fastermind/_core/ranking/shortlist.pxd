from libc.stdint cimport int64_t

from ..sets.codes cimport code_t
from ..sets.memory cimport Buffer
from .rater cimport Rater
from .symmetry cimport Symmetry


cdef struct RatedGuess:
    int64_t key
    code_t guess


cdef struct Bound:
    int64_t key  # a lower bound on the key of each of the multiset's orderings that cannot win
    Py_ssize_t multiset


ctypedef fused Keyed:
    RatedGuess
    Bound


cdef inline bint before(Keyed a, Keyed b) noexcept nogil:
    """Whether `a` sorts first. Ties go to the lower guess, or to the multiset with the lower first guess."""
    if Keyed is RatedGuess:
        return a.key < b.key or a.key == b.key and a.guess < b.guess
    else:
        return a.key < b.key or a.key == b.key and a.multiset < b.multiset


cdef void merge_sort(Keyed *items, Py_ssize_t count, Keyed *spare) noexcept nogil


cdef class Collector:
    cdef int64_t threshold  # only keys below this one are wanted

    cdef int collect(self, Rater rater) except -1 nogil


cdef class Shortlist(Collector):
    cdef Symmetry symmetry  # a guess is never listed if this finds a lower twin for it
    cdef Buffer buffer
    cdef RatedGuess *moves  # the guesses kept; best first after `close`
    cdef Py_ssize_t count, width
    cdef bint out_of_order  # whether a guess collected later may have a lower code, and so win a tie
    cdef code_t tie_below   # a guess whose key equals the threshold is still kept if its code is below this

    cdef void open(self, Py_ssize_t width, int64_t threshold) noexcept nogil
    cdef void close(self) noexcept nogil
