"""The listed engine's policies that look one guess ahead at most."""

cimport cython
from cpython.bytearray cimport PyByteArray_FromStringAndSize
from libc.stdint cimport INT64_MAX, int64_t, uint64_t
from libc.string cimport memset

from ..ranking.costs cimport ESTIMATE, Heuristic
from ..ranking.shortlist cimport RatedGuess
from ..search.policy cimport Policy
from ..sets.codes cimport code_t
from ..sets.memory cimport Buffer
from ..sets.position cimport Position, Root
from ..simd.kernels cimport LANES, lowest_bit
from .best cimport Best, offer, sort_best
from .game cimport ListedGame
from .kernels cimport Scan
from .legal cimport LegalGuesses
from .rater cimport ListedRater, Sizes
from .splitter cimport ListedSplitter


cdef class EveryGuess(Policy):
    """The base class of the policies that look at the parts of every legal guess."""

    cdef ListedGame game
    cdef ListedRater rater
    cdef LegalGuesses legal

    def __init__(self, ListedGame game, Heuristic heuristic, bint candidates_only):
        splitter = ListedSplitter(game)
        super().__init__(splitter)
        self.game, self.rater = game, ListedRater(splitter, heuristic)
        self.legal = LegalGuesses(game, candidates_only)

    cdef int see(self, code_t guess, const Sizes *parts) except -1 nogil:
        return 0

    cdef int see_all(self, const Position *at) except -1 nogil:
        """Calls `see` for each legal guess, in ascending order, unless it neither wins nor splits the set."""
        cdef const uint64_t *legal = self.legal.at(at)
        cdef uint64_t lanes
        cdef Py_ssize_t block
        cdef Scan scan
        cdef Sizes parts
        for block in range(self.game.blocks):
            lanes = legal[block]
            if lanes:
                self.rater.load(at, block, &scan)
            while lanes:
                self.rater.sizes_in_lane(lowest_bit(lanes), &parts)
                if parts.wins or parts.count > 1:
                    self.see(block * LANES + lowest_bit(lanes), &parts)
                lanes &= lanes - 1
        return 0


@cython.final
cdef class ListedOneStep(EveryGuess):
    cdef Buffer moves
    cdef Best best

    def __init__(self, ListedGame game, Heuristic heuristic, bint candidates_only):
        super().__init__(game, heuristic, candidates_only)
        self.moves = Buffer()
        self.best.moves = <RatedGuess *>self.moves.reserve(2 * game.guesses * sizeof(RatedGuess))

    cdef int see(self, code_t guess, const Sizes *parts) except -1 nogil:
        offer(&self.best, self.rater.key_of(parts), guess)
        return 0

    cdef Py_ssize_t find_best(self, const Position *at, Py_ssize_t width) except -1 nogil:
        self.best.count, self.best.width, self.best.below = 0, width, INT64_MAX
        self.see_all(at)
        return sort_best(&self.best)

    cdef int64_t choose(self, const Position *at) except -1 nogil:
        cdef code_t guess
        # No heuristic prefers any guess to a candidate that tells all the others apart.
        if at.count <= LANES and self.splitter.best_candidate(at, &guess) == at.count:
            return guess
        self.find_best(at, 1)
        return self.best.moves[0].guess

    def rank(self, Root root, Py_ssize_t width):
        """Returns up to `width` guesses, the best first."""
        with nogil:
            self.find_best(root.position, width)
        return [self.best.moves[index].guess for index in range(self.best.count)]

    def key(self, Root root, code_t guess):
        """Returns the key by which `rank` orders a guess."""
        return self.rater.rate(root.position, guess)


@cython.final
cdef class ListedCustom(EveryGuess):
    """A policy that calls `order(guesses, rows, width)`, as the one in search/custom.pyx does.

    `columns` maps the number of each reply to its column in a row of part sizes.
    """

    cdef object order
    cdef dict columns
    cdef int64_t *shown
    cdef int64_t *row

    def __init__(self, ListedGame game, bint candidates_only, dict columns, order):
        super().__init__(game, ESTIMATE, candidates_only)
        self.columns, self.order = columns, order

    cdef int see(self, code_t guess, const Sizes *parts) except -1 nogil:
        cdef int part
        self.shown[0], self.shown[1] = guess, parts.wins
        self.shown += 2
        with gil:
            memset(self.row, 0, len(self.columns) * sizeof(int64_t))
            for part in range(parts.count):
                self.row[<Py_ssize_t>self.columns[parts.replies[part]]] = parts.sizes[part]
            self.row += len(self.columns)
        return 0

    cdef object ordered(self, const Position *at, Py_ssize_t width):
        cdef bytearray shown = PyByteArray_FromStringAndSize(NULL, self.game.guesses * 2 * sizeof(int64_t))
        cdef bytearray rows = PyByteArray_FromStringAndSize(
            NULL, self.game.guesses * len(self.columns) * sizeof(int64_t))
        self.shown, self.row = <int64_t *><char *>shown, <int64_t *><char *>rows
        self.see_all(at)
        del shown[<char *>self.shown - <char *>shown:], rows[<char *>self.row - <char *>rows:]
        return self.order(shown, rows, width)

    cdef int64_t choose(self, const Position *at) except -1 nogil:
        if at.count <= 2:
            return at.codes[0]
        with gil:
            return self.ordered(at, 1)[0]

    def rank(self, Root root, Py_ssize_t width):
        return self.ordered(root.position, width)
