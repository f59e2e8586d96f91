from libc.stdint cimport int64_t

from ..ranking.costs cimport Costs
from ..ranking.shortlist cimport RatedGuess
from ..sets.codes cimport code_t
from ..sets.memory cimport Buffer
from ..sets.position cimport Position
from .exact cimport Exact, Knowledge
from .packed_policy cimport PackedPolicy


cdef enum:
    MAX_LEVELS = 4
    SIZE_CLASSES = 24  # a set's size class is the base-2 logarithm of its size, rounded down


cdef struct Plan:
    # `climbs` is how many hill climbs look for guesses, in a game with too many to rank. `patience` scales
    # how far a play-out may trail the pacesetter before it is given up.
    int climbs, patience
    int rounds
    Py_ssize_t entrants[MAX_LEVELS]  # by round: how many guesses are played out. Round r uses level r


cdef struct Pacesetter:
    int64_t cost     # the least cost so far in a round, in guesses
    int64_t surplus  # how far that cost exceeded its estimate, in units of 1 / PER_GUESS guesses


cdef class Lookahead(PackedPolicy):
    cdef Costs estimates
    cdef Exact exact
    cdef Buffer signatures  # a hash of the split of each guess that has entered a knockout
    cdef object levels
    cdef dict known_questions  # the memo's question numbers, by the settings of a level and those below it
    cdef int top  # the level that chooses
    cdef int questions[MAX_LEVELS]
    cdef int endgames[MAX_LEVELS]  # by level: the size of the largest set that goes to the exact search
    cdef Plan plans[MAX_LEVELS][SIZE_CLASSES]

    cdef Py_ssize_t favourites(self, const Position *at, RatedGuess **moves) except -1 nogil
    cdef bint finishes(self, const Position *at, int level, Knowledge *known) except -1 nogil
    cdef Py_ssize_t order(self, const Position *at, int level, RatedGuess **ordered) except -1 nogil
    cdef Py_ssize_t enter(self, const Position *at, int climbs, Py_ssize_t most,
                          RatedGuess *moves) except -1 nogil
    cdef int64_t play_out(self, const Position *at, code_t guess, int level, int patience,
                          Pacesetter *pacesetter) except -1 nogil
    cdef int64_t estimate(self, const Position *at) noexcept nogil
    cdef int64_t cost(self, const Position *at, int level) except -1 nogil
