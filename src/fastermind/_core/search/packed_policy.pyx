"""The base class of the packed engine's policies, and its one-step policy."""

cimport cython
from libc.stdint cimport INT64_MAX, int64_t

from ..ranking.costs cimport Costs, Heuristic
from ..ranking.ranker cimport MOST_RANKED
from ..ranking.shortlist cimport RatedGuess
from ..sets.position cimport Position, Root

cdef enum:
    # How many hill climbs (see ranking/climber.pyx) a one-step heuristic makes if it cannot rank every guess.
    CLIMBS = 8


cdef class PackedPolicy(Policy):
    """This base class picks the lowest candidate."""

    def __init__(self, Context context):
        super().__init__(context.splitter)
        self.context = context

    @property
    def samples(self):
        """Whether the policy reads only an even sample of MOST_RATED_ON candidates from a larger set."""
        return self.ranker is None or self.ranker.climber is not None

    @property
    def nbytes(self):
        """The bytes that the policy's context holds in pages of guesses and in the memo."""
        return self.context.pages.held + self.context.memo.buffer.memory.capacity

    def forget(self):
        super().forget()
        self.context.memo.clear()

    def rank(self, Root root, Py_ssize_t width):
        """The best guesses by this policy's one-step measure, without twins (see ranking/symmetry.pyx)."""
        with nogil:
            self.ranker.rank(root.position, CLIMBS, width, INT64_MAX)
        cdef RatedGuess *moves = self.ranker.shortlist.moves
        return [moves[index].guess for index in range(self.ranker.shortlist.count)]


@cython.final
cdef class OneStep(PackedPolicy):
    def __init__(self, Context context, Heuristic heuristic):
        super().__init__(context)
        ranks_all = context.game.guess_count <= MOST_RANKED
        self.ranker = context.new_ranker(Costs(context.game, heuristic), ranks_all)

    cdef int64_t choose(self, const Position *at) except -1 nogil:
        if at.count <= 2:
            return at.codes[0]
        self.ranker.rank(at, CLIMBS, 1, INT64_MAX)
        return self.ranker.shortlist.moves[0].guess
