from libc.stdint cimport int64_t

from ..ranking.shortlist cimport RatedGuess
from ..sets.position cimport Position
from ..sets.splitter cimport Splitter
from .caps cimport Cap
from .memo cimport Fact, Memo


cdef enum:
    EVERY_GUESS = 1 << 30  # the width of a search that leaves no guess out


cdef class GuessSource:
    cdef Splitter splitter
    cdef Cap cap              # a cap that holds for every set
    cdef bint is_complete     # whether it serves a proof, and so can list every guess that matters
    cdef bint sees_all        # whether an empty list shows that no guess will do
    cdef bint smallest_first  # whether a guess's small parts are likelier to fail than its large ones

    cdef Py_ssize_t list_guesses(self, const Position *at, Cap cap, int64_t width, Py_ssize_t largest,
                                 const RatedGuess **moves) except -1 nogil
    cdef int most_parts(self, const Position *at, int beat, Cap *cap) except -1 nogil
    cdef Cap cap_of(self, const Position *at, Cap whole) noexcept nogil
    cdef bint recall(self, Memo memo, const Position *at, Fact *fact) except -1 nogil
