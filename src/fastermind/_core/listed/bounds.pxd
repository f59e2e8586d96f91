from libc.stdint cimport int64_t

from ..ranking.shortlist cimport RatedGuess
from ..search.memo cimport Fact, Memo
from ..sets.codes cimport code_t
from ..sets.memory cimport Buffer, BufferList
from ..sets.position cimport Position
from .batch cimport CapBatch
from .caps cimport Cap
from .game cimport ListedGame
from .scanner cimport Scanner
from .splitter cimport ListedSplitter


cdef enum Progress:
    # How much has been tried on a set. Before SOLVED, the cost is a lower bound.
    BY_SIZE
    BY_CANDIDATES  # no candidate solves the set outright
    BY_SCAN        # a scan or a batch has bounded the set, so it is not scanned for a bound again
    SOLVED         # the cost is exact, and the guess reaches it


cdef struct Known:
    Fact fact  # its `certainty` is a Progress, and its `size` is 0 until the memo has been asked
    Cap cap


cdef struct Trial:
    # The parts of the guess that is being tried, smallest first, and what is known of each. Parts of one or
    # two codes are left out, and their costs are taken off the shortfall.
    const Position *parts
    Known *known
    int count
    int64_t shortfall  # how far the guess's lower bound is below the budget; at zero or less, it is refuted


cdef class Bounds:
    cdef ListedGame game
    cdef ListedSplitter splitter
    cdef Scanner scanner
    cdef CapBatch batch  # None unless an exact search has set it
    cdef Memo own_memo, shared_memo
    cdef BufferList trials  # by depth: the `known` of the trial there
    cdef Buffer claims

    cdef int look_up(self, const Position *at, int level, Known *known) except -1 nogil
    cdef int remember(self, const Fact *fact) except -1 nogil
    cdef int by_scan(self, const Position *at, int64_t budget, Known *known) except -1 nogil
    cdef int start_trial(self, const Position *at, Cap cap, int level, code_t guess, int64_t budget,
                         Py_ssize_t smallest, Trial *trial) except -1 nogil
    cdef int scan_parts(self, Trial *trial) except -1 nogil
    cdef Py_ssize_t raise_floors(self, const Position *at, Cap cap, RatedGuess *moves, Py_ssize_t count,
                                 int64_t budget) except -1 nogil
