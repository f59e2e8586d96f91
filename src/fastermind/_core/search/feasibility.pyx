"""Can every code of a set be found in the guesses that are left? The total does not matter here.

A yes is always right. A no is a proof only from a `complete` search. Any other search has a *width*: it tries
that many guesses, and searches the parts of the n-th guess with an n-th of the width. So the work grows only
a little faster than the width.
"""

cimport cython
from libc.stdint cimport INT64_MAX

from ..._base.errors import LimitNotMet

from ..ranking.costs cimport EXPECTED_SIZE, MINIMAX, Costs
from ..ranking.crowds cimport CrowdRater
from ..ranking.shortlist cimport RatedGuess
from ..sets.orderings cimport has_one_multiset
from ..sets.position cimport Root
from ..sets.splitter cimport Split
from ..simd.kernels cimport BY_UNORDERED_REPLY, MAX_PARTS
from .context cimport Context
from .memo cimport FITS_LIMIT, Fact
from .policy cimport HARD

cdef enum:
    EVERY_GUESS = 1 << 30  # the width of a search that leaves no guess out
    CLIMB_ABOVE = 4096     # in a game with more guesses, climbing finds a good one sooner than ranking all
    MOST_CLIMBS = 256
    LAST_CLIMBS = 24       # the most climbs when two guesses are left


cdef inline Py_ssize_t capacity(int branching, int left, Py_ssize_t enough) noexcept nogil:
    """The most codes that `left` guesses can find, or `enough` if that is less."""
    cdef Py_ssize_t most = 0
    while left > 0 and most < enough:
        most, left = 1 + max(branching, 1) * most, left - 1
    return min(most, enough)


cdef int look_up(Feasibility self, const Position *at, Fact *fact) except -1 nogil:
    """Fills in what is known of the set without trying any guess."""
    fact.fits, fact.failed_width, fact.guess = False, 0, at.codes[0]
    if at.count <= at.left:
        fact.fits = True
    elif self.context.game.orderless and has_one_multiset(at, self.context.game.length):
        fact.failed_width = EVERY_GUESS  # orderings of one multiset can only be guessed one by one
    else:
        self.context.memo.recall(self.normal_form.of(at) if self.complete else at, FITS_LIMIT, fact)
    return 0


cdef Py_ssize_t rank(Feasibility self, const Position *at, int64_t width) except -1 nogil:
    """Ranks the guesses, smallest parts first, and returns how many are listed.

    With two guesses left, at most one guess is listed, and it leaves no two codes together.
    """
    cdef int64_t below = 2 if at.left == 2 else INT64_MAX
    if self.complete:  # a key is twice the largest part, and one more for a guess that cannot win
        below = 2 * capacity(self.context.game.branching, at.left - 1, at.count) + 2
    cdef int climbs = <int>min(2 + width, LAST_CLIMBS if at.left == 2 else MOST_CLIMBS)
    return self.ranker.rank(at, climbs, 1 if at.left == 2 else width, below)


cdef int try_guesses(Feasibility self, const Position *at, int64_t width, Fact *fact) except -1 nogil:
    """Records in `fact` the first guess whose parts all fit, or else the width at which the search failed."""
    cdef Py_ssize_t count = rank(self, at, width), index
    cdef const RatedGuess *moves = self.context.keep_moves(self.ranker, at)
    cdef int64_t share
    for index in range(count):
        share = width if width == EVERY_GUESS else width // (index + 1)
        if at.left == 2 or self.allows(at, moves[index].guess, share):
            fact.fits, fact.guess = True, moves[index].guess
            return 0
    fact.failed_width = EVERY_GUESS if count == 0 and self.ranker.climber is None else <int>width
    return 0


cdef inline bint is_answered(const Fact *fact, int64_t width) noexcept nogil:
    return fact.fits or fact.failed_width >= width


cdef bint search(Feasibility self, const Position *at, int64_t width, Fact *fact) except -1 nogil:
    """Whether a search of this width shows that the set fits. Updates `fact`, which comes from `look_up`."""
    if width > 1:  # most sets are easy, and the best-looking guess at every turn shows it
        search(self, at, 1, fact)
    if not is_answered(fact, width):
        try_guesses(self, at, width, fact)
        self.context.memo.store(fact)
    return fact.fits


@cython.final
cdef class Feasibility(PackedPolicy):
    """An incomplete search must start with an empty memo, because the memo's contents affect its answers.

    A complete search has the same Python methods as `Exact`, so the code that builds a tree can use either.
    In those methods, a set costs 0 if it fits in the guesses that are left, and HARD if not.
    """

    def __init__(self, Context context, bint complete=True):
        super().__init__(context)
        self.complete, self.normal_form = complete, NormalForm(context.game) if complete else None
        costs = Costs(context.game, MINIMAX if complete else EXPECTED_SIZE)
        self.ranker = context.new_ranker(costs, complete or context.game.guess_count <= CLIMB_ABOVE)
        if self.ranker.climber is not None and context.game.grouping.counting == BY_UNORDERED_REPLY:
            self.ranker.rater = CrowdRater(costs, context.meter)

    cdef bint fits(self, const Position *at, int64_t width, code_t *guess) except -1 nogil:
        """Whether a search of this width finds a way to finish the set `at` within `at.left` guesses.

        After True, `guess` is a first guess that works, unless the search is complete. A complete search may
        recall a guess that was stored for a relabelled copy of the set, so its callers must use `choose`.
        """
        cdef Fact fact
        if at.count > capacity(self.context.game.branching, at.left, at.count):
            return False
        look_up(self, at, &fact)
        search(self, at, width, &fact)
        guess[0] = fact.guess
        return fact.fits

    cdef bint allows(self, const Position *at, code_t guess, int64_t width) except -1 nogil:
        """Whether every part of the guess fits the guesses that are left, by a search of this width."""
        cdef Split *split = self.context.splitter.split(at, guess)
        cdef Fact facts[MAX_PARTS]
        cdef int index
        cdef Py_ssize_t largest = split.parts[split.count - 1].count if split.count else 0
        # A part seldom splits more ways than the whole set did, but a proof cannot rely on that.
        cdef int branching = self.context.game.branching if self.complete else split.count
        if largest == at.count or largest > capacity(branching, at.left - 1, largest):
            return False
        for index in range(split.count - 1, -1, -1):
            look_up(self, &split.parts[index], &facts[index])
            if not facts[index].fits and facts[index].failed_width >= width:
                return False
        for index in range(split.count - 1, -1, -1):  # the largest is the likeliest to fail
            if not search(self, &split.parts[index], width, &facts[index]):
                return False
        return True

    cdef int64_t choose(self, const Position *at) except -1 nogil:
        """The first guess in the ranker's order that keeps to the limit, whatever the memo holds."""
        cdef Fact fact
        fact.fits = False
        try_guesses(self, at, 1, &fact)
        if not fact.fits:
            try_guesses(self, at, EVERY_GUESS, &fact)
        if not fact.fits:
            with gil:
                raise LimitNotMet(f"no strategy finds all {at.count:,} codes within {at.left} guesses")
        return fact.guess

    def bound(self, Root root, int64_t budget):
        cdef code_t guess
        cdef bint fits
        with nogil:
            fits = self.fits(root.position, EVERY_GUESS, &guess)
        return 0 if fits else HARD

    def floor(self, Py_ssize_t count, int left):
        return 0 if count <= capacity(self.context.game.branching, left, count) else HARD

    def moves(self, Root root, int64_t budget):
        with nogil:
            rank(self, root.position, EVERY_GUESS)
        return [(self.ranker.shortlist.moves[index].guess, 0) for index in range(self.ranker.shortlist.count)]

    def bound_each(self, Root root, guesses, int64_t budget):
        cdef code_t guess
        cdef bint fits
        for guess in guesses:
            with nogil:
                fits = self.allows(root.position, guess, EVERY_GUESS)
            yield 0 if fits else HARD
