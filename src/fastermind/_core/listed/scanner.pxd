from libc.stdint cimport int64_t

from ..ranking.shortlist cimport RatedGuess
from ..sets.memory cimport Buffer
from ..sets.position cimport Position
from .best cimport Best
from .caps cimport Cap
from .game cimport ListedGame
from .legal cimport LegalGuesses
from .rater cimport ListedRater
from .splitter cimport ListedSplitter


cdef enum:
    # A move's key has its floor, then a bit that is set for a probe, then a measure that breaks ties.
    FLOOR_SHIFT = 32
    PROBE_SHIFT = 31
    ALL_MOVES = 1 << 30  # the width of a list that leaves no guess out
    BY_BITS_FROM = 64    # from this size, setting a bit for each reply is quicker than comparing pairs


cdef class Scanner:
    cdef ListedGame game
    cdef ListedSplitter splitter
    cdef ListedRater rater
    cdef LegalGuesses legal
    cdef Buffer moves, counted
    cdef Best best  # the result of the latest scan

    cdef Py_ssize_t scan(self, const Position *at, Cap *cap, int64_t below, Py_ssize_t width) except -1 nogil
    cdef Py_ssize_t shortlist(self, const Position *at, Cap *cap, Py_ssize_t width) except -1 nogil


cdef inline int64_t work_of_scan(int64_t codes) noexcept nogil:
    """The work of counting the parts for one block of guesses, in the units of the meter."""
    return codes * (min(codes, BY_BITS_FROM) + 8) // 8


cdef inline int64_t floor_of(RatedGuess move) noexcept nogil:
    return move.key >> FLOOR_SHIFT


cdef inline bint is_probe(RatedGuess move) noexcept nogil:
    return move.key >> PROBE_SHIFT & 1
