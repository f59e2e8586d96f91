"""The listed engine's guesses for the feasibility search."""

cimport cython
from libc.stdint cimport int64_t

from ..ranking.shortlist cimport RatedGuess
from ..search.caps cimport Cap as SearchCap
from ..search.memo cimport Fact, Memo
from ..search.policy cimport HARD
from ..search.source cimport GuessSource
from ..sets.codes cimport code_t
from ..sets.position cimport Position
from .caps cimport Cap
from .game cimport ListedGame
from .legal cimport hash_of_demands
from .mirrors cimport Mirrors
from .scanner cimport Scanner
from .splitter cimport ListedSplitter

cdef enum:
    CANDIDATES_UP_TO = 16  # a candidate rarely tells all the codes of a larger set apart


@cython.final
cdef class ListedSource(GuessSource):
    """The source is complete if it is given the game's mirrors."""

    cdef ListedGame game
    cdef Scanner scanner
    cdef Mirrors mirrors

    def __init__(self, ListedGame game, bint candidates_only, Mirrors mirrors=None):
        self.game, self.splitter, self.mirrors = game, ListedSplitter(game), mirrors
        self.scanner = Scanner(self.splitter, candidates_only)
        self.cap = SearchCap(game.cap.branching, game.cap.most)
        self.is_complete = self.sees_all = mirrors is not None
        self.smallest_first = game.hard  # in hard mode, a small part can be a trap

    cdef Py_ssize_t list_guesses(self, const Position *at, SearchCap cap, int64_t width, Py_ssize_t largest,
                                 const RatedGuess **moves) except -1 nogil:
        cdef Cap scanned = Cap(cap.most, cap.parts)
        moves[0] = self.scanner.best.moves
        if not self.is_complete:
            return self.scanner.shortlist(at, &scanned, width)
        # A guess that leaves no two codes together has a floor of at most two for each code.
        cdef int64_t below = 2 * at.count + 1 if largest <= 1 else HARD
        # With two guesses left, a scan of width 1 is far quicker at showing that no guess will do.
        if at.left == 2 and not self.scanner.scan(at, &scanned, below, 1):
            return 0
        # A scan of width 1 may order the guesses differently, so at least 2 are asked for.
        cdef Py_ssize_t count = self.scanner.scan(at, &scanned, below, max(width, 2))
        return self.mirrors.drop_twins(at, self.scanner.best.moves, min(count, width))

    cdef int most_parts(self, const Position *at, int beat, SearchCap *cap) except -1 nogil:
        cdef code_t guess
        if at.count <= CANDIDATES_UP_TO and self.splitter.best_candidate(at, &guess) == at.count:
            return <int>at.count
        cdef Cap scanned = Cap(cap.most, cap.parts)
        self.scanner.scan(at, &scanned, 3 * at.count - beat, 1)
        cap[0] = SearchCap(scanned.branching, scanned.most)
        cdef int parts = max(scanned.branching, scanned.most - 1)
        return parts if parts > beat else 0

    cdef bint recall(self, Memo memo, const Position *at, Fact *fact) except -1 nogil:
        return memo.recall(at, <int64_t>hash_of_demands(self.game, at), fact)
