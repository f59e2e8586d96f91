"""The listed engine's branch and bound, which serves both `optimal` and the look-ahead.

The terms are those of search/exact.pyx. A set's guesses are tried in the order of their floors, and the first
of the cheapest is chosen. Budgets, the memo and batches never change that choice.

The exact search tries every guess. The look-ahead tries only a shortlist, whose *width* depends on a *level*:
a set at one level has its parts searched at the level below, and level 0 has a width of 1. So a cost at any
level is the total of a real tree, and every bound on the least total is a bound on that cost too.
"""

cimport cython
from libc.stdint cimport int64_t
from libc.string cimport memcpy

from ..._base.errors import LimitNotMet

from ..ranking.shortlist cimport RatedGuess
from ..search.feasibility cimport Feasibility
from ..search.memo cimport Memo
from ..search.policy cimport HARD, Policy
from ..sets.codes cimport code_t
from ..sets.memory cimport Buffer, BufferList
from ..sets.position cimport MAX_DEPTH, NO_LIMIT, Position, Root
from .batch cimport CapBatch
from .bounds cimport BY_SCAN, SOLVED, Bounds, Known, Trial
from .caps cimport Cap, floor_under
from .game cimport ListedGame
from .groups cimport Groups
from .mirrors cimport Mirrors
from .scanner cimport ALL_MOVES, Scanner, floor_of
from .splitter cimport ListedSplitter

cdef enum:
    UNBOUNDED = HARD >> 1  # every total is far below this, so only the limit can refute so high a budget
    FIRST_FEW = 4          # if a budget is well above the bound, so many guesses are tried first, to lower it
    BATCH_AFTER = 2        # the guesses that are tried before a batch, so that the budget is tight by then
    MOVES_FOR_BATCH = 24   # with fewer guesses left to try, no batch is made
    SMALL_PART = 8         # up to this size, a scan's bound is already close to a part's cost
    MOST_LEVELS = 8


cdef class BranchAndBound(Policy):
    """A subclass says which guesses are tried, by overriding `search`."""

    cdef ListedGame game
    cdef Bounds bounds
    cdef Scanner scanner
    cdef BufferList tried  # by depth: the guesses that are being tried there
    cdef int top_level

    def __init__(self, ListedGame game, bint candidates_only, Memo own_memo, Memo shared_memo):
        splitter = ListedSplitter(game)
        super().__init__(splitter)
        self.game, self.tried = game, BufferList(MAX_DEPTH + 1)
        self.bounds = Bounds(splitter, candidates_only, own_memo, shared_memo)
        self.scanner = self.bounds.scanner

    cdef int64_t search(self, const Position *at, int level, int64_t budget, Known *known) except -1 nogil:
        """Returns the set's cost if that is below the budget, and then `known.fact.guess` reaches it.

        Otherwise it returns the budget. `known.fact.cost` must be a lower bound.
        """
        return budget

    @cython.final
    cdef RatedGuess *keep_moves(self, const Position *at) except NULL nogil:
        """Returns a copy of the latest scan's guesses, which lasts while deeper positions are scanned."""
        cdef size_t size = self.scanner.best.count * sizeof(RatedGuess)
        return <RatedGuess *>memcpy(self.tried.reserve(at.depth, size), self.scanner.best.moves, size)

    @cython.final
    cdef int solve(self, const Position *at, int level, int64_t budget, Known *known) except -1 nogil:
        """Searches until the set is solved or its bound reaches the budget. `known` comes from a look-up."""
        budget = min(budget, HARD)
        if known.fact.certainty < BY_SCAN and known.fact.cost < budget:
            self.bounds.by_scan(at, budget, known)
        if known.fact.certainty == SOLVED or known.fact.cost >= budget:
            return 0
        known.fact.cost = self.search(at, level, budget, known)
        if known.fact.cost < budget:
            known.fact.certainty = SOLVED
        elif budget >= UNBOUNDED:
            known.fact.cost = HARD
        return self.bounds.remember(&known.fact)

    @cython.final
    cdef int raise_part(self, Trial *trial, int index, int level, int64_t rise) except -1 nogil:
        """Searches one part until it is solved or its bound has gone up by `rise`."""
        cdef int64_t before = trial.known[index].fact.cost
        self.solve(trial.parts + index, level, before + rise, trial.known + index)
        trial.shortfall -= trial.known[index].fact.cost - before
        return 0

    @cython.final
    cdef int64_t play(self, const Position *at, Cap cap, int level, code_t guess,
                      int64_t budget) except -1 nogil:
        """Costs the set when play opens with `guess`. A result below the budget is exact."""
        cdef Trial trial
        cdef int index, turn
        cdef int64_t weights = 0, weight
        cdef bint is_unbounded = budget >= UNBOUNDED
        level = max(level - 1, 0)
        # 1. Split the set, and bound its parts by their sizes, their candidates and the memo.
        self.bounds.start_trial(at, cap, level, guess, budget, 0, &trial)
        # 2. Scan every part, before any is searched.
        self.bounds.scan_parts(&trial)
        # 3. Search each large part for a share of the shortfall, since each further rise takes more work.
        if not is_unbounded:
            for index in range(trial.count):
                weights += weight_of(&trial, index)
            for index in range(trial.count):
                weight = weight_of(&trial, index)
                if weight and trial.shortfall > 0:
                    self.raise_part(&trial, index, level, (trial.shortfall * weight + weights - 1) // weights)
                    weights -= weight
        # 4. Search each part for the whole shortfall. Either the guess is refuted, or every part is solved.
        # Under an unbounded budget only the limit can refute the guess, and the largest part is the likeliest
        # to pass the limit. That is not so in hard mode, where a small part can be a trap.
        for turn in range(trial.count):
            index = trial.count - 1 - turn if is_unbounded and not self.game.hard else turn
            if trial.shortfall > 0:
                self.raise_part(&trial, index, level, trial.shortfall)
        return min(budget - trial.shortfall, HARD)

    @cython.final
    cdef int64_t solve_root(self, const Position *at, int64_t budget, Known *known) except -1 nogil:
        self.bounds.look_up(at, self.top_level, known)
        self.solve(at, self.top_level, budget, known)
        return known.fact.cost

    @property
    def nbytes(self):
        """The bytes that the search's own memo holds."""
        return self.bounds.own_memo.buffer.memory.capacity

    def forget(self):
        super().forget()
        self.bounds.own_memo.clear()

    def bound(self, Root root, int64_t budget):
        """The root's cost if that is below the budget, or else a lower bound of at least the budget."""
        cdef Known known
        with nogil:
            self.solve_root(root.position, budget, &known)
        return known.fact.cost


cdef inline int64_t weight_of(const Trial *trial, int index) noexcept nogil:
    return 0 if trial.known[index].fact.certainty == SOLVED else max(0, trial.parts[index].count - SMALL_PART)


@cython.final
cdef class ListedExact(BranchAndBound):
    """The search that proves the least total."""

    cdef Mirrors mirrors
    cdef public Feasibility feasibility  # None unless the search is to play for the tries

    def __init__(self, ListedGame game, Mirrors mirrors, Groups groups, bint candidates_only, Memo own_memo,
                 Memo shared_memo):
        super().__init__(game, candidates_only, own_memo, shared_memo)
        self.mirrors = mirrors
        if groups.are_usable:
            self.bounds.batch = CapBatch(self.scanner, groups)

    cdef Py_ssize_t list_moves(self, const Position *at, Cap *cap, int64_t below, Py_ssize_t width,
                               RatedGuess **moves) except -1 nogil:
        cdef Py_ssize_t count = self.scanner.scan(at, cap, below, width)
        moves[0] = self.keep_moves(at)
        return self.mirrors.drop_twins(at, moves[0], count)

    cdef Py_ssize_t prepare(self, const Position *at, Cap cap, RatedGuess *moves, Py_ssize_t index,
                            Py_ssize_t count, int64_t budget) except -1 nogil:
        """May raise the floors of some moves from `index` on. Returns the index at which to call it again."""
        if count - index < MOVES_FOR_BATCH or budget >= UNBOUNDED:
            return index + 1
        return index + self.bounds.raise_floors(at, cap, moves + index, count - index, budget)

    cdef inline int64_t try_guess(self, const Position *at, Cap cap, code_t guess,
                                  int64_t budget) except -1 nogil:
        """Like `play`, but it also refutes a guess that wins fewer games within the tries than another."""
        cdef Position limited
        if at.tries and self.feasibility is not None and not self.feasibility.admits(&at, guess, &limited):
            return budget
        return self.play(at, cap, 0, guess, budget)

    cdef int64_t search(self, const Position *at, int level, int64_t budget, Known *known) except -1 nogil:
        cdef int64_t best = budget, cost
        cdef Py_ssize_t index = 0, count, prepared = BATCH_AFTER
        cdef Py_ssize_t width = FIRST_FEW if budget - known.fact.cost > 2 + at.count // 16 else ALL_MOVES
        cdef RatedGuess *moves
        while best > known.fact.cost:
            count = self.list_moves(at, &known.cap, best, width, &moves)
            while index < count and best > known.fact.cost:
                if index >= prepared:
                    prepared = self.prepare(at, known.cap, moves, index, count, best)
                if floor_of(moves[index]) < best:
                    cost = self.try_guess(at, known.cap, moves[index].guess, best)
                    if cost < best:
                        best, known.fact.guess = cost, moves[index].guess
                index += 1
            if width == ALL_MOVES:
                break
            width = ALL_MOVES
        return best

    cdef int64_t choose(self, const Position *at) except -1 nogil:
        cdef Known known
        if self.solve_root(at, HARD, &known) >= HARD:
            with gil:
                raise LimitNotMet(f"no strategy finds all {at.count:,} codes within {at.left} guesses")
        return known.fact.guess

    def floor(self, Py_ssize_t count, int left):
        """A lower bound on the cost of any set of this size."""
        return floor_under(self.game.cap, count, left)

    def moves(self, Root root, int64_t budget):
        """Lists (guess, floor) for each guess that may cost less than the budget, in the order of search."""
        cdef Cap cap = self.game.cap
        cdef RatedGuess *moves
        cdef Py_ssize_t count
        with nogil:
            count = self.list_moves(root.position, &cap, min(budget, HARD), ALL_MOVES, &moves)
        return [(moves[index].guess, floor_of(moves[index])) for index in range(count)]

    def bound_each(self, Root root, guesses, int64_t budget):
        """Yields what `bound` would, if the position had to open with each guess in turn."""
        cdef Py_ssize_t index, count = len(guesses), prepared = 0
        cdef Buffer waiting = Buffer()
        cdef RatedGuess *moves = <RatedGuess *>waiting.reserve(count * sizeof(RatedGuess))
        cdef int64_t cost
        budget = min(budget, HARD)
        for index in range(count):
            moves[index] = RatedGuess(0, guesses[index])
        for index in range(count):
            with nogil:
                if index >= prepared:
                    prepared = self.prepare(root.position, self.game.cap, moves, index, count, budget)
                cost = floor_of(moves[index])
                if cost < budget:
                    cost = self.play(root.position, self.game.cap, 0, moves[index].guess, budget)
            yield cost


@cython.final
cdef class ListedLookahead(BranchAndBound):
    cdef int64_t widths[MOST_LEVELS]
    cdef int64_t reaches[MOST_LEVELS]

    def __init__(self, ListedGame game, bint candidates_only, size_t memo_bytes):
        memo = Memo(memo_bytes)
        super().__init__(game, candidates_only, memo, memo)

    def adopt(self, levels):
        """Sets the levels from 0 up, and empties the memo.

        Each level is (width, reach). A set's size times its width is kept within the reach.
        """
        assert len(levels) <= MOST_LEVELS, "too many levels"
        self.top_level = len(levels) - 1
        for level, (width, reach) in enumerate(levels):
            self.widths[level], self.reaches[level] = width, reach
        self.forget()

    cdef Py_ssize_t list_moves(self, const Position *at, int level, Cap *cap,
                               RatedGuess **moves) except -1 nogil:
        cdef Py_ssize_t width = max(1, min(self.widths[level], self.reaches[level] // at.count))
        cdef Py_ssize_t count = self.scanner.shortlist(at, cap, width)
        moves[0] = self.keep_moves(at)
        return count

    cdef int64_t search(self, const Position *at, int level, int64_t budget, Known *known) except -1 nogil:
        cdef RatedGuess *moves
        cdef int64_t best = budget, cost
        cdef Py_ssize_t index
        for index in range(self.list_moves(at, level, &known.cap, &moves)):
            if best > known.fact.cost:
                cost = self.play(at, known.cap, level, moves[index].guess, best)
                if cost < best:
                    best, known.fact.guess = cost, moves[index].guess
        return best

    cdef int64_t choose(self, const Position *at) except -1 nogil:
        """If no tree is found that keeps to the limit, the guess is chosen as if there were no limit."""
        cdef Known known
        cdef RatedGuess *moves
        cdef Position unlimited = at[0]
        if 2 * at.count > self.reaches[self.top_level]:  # a shortlist of one guess needs no search
            known.cap = self.game.cap
            self.list_moves(at, self.top_level, &known.cap, &moves)
            return moves[0].guess
        if self.solve_root(at, HARD, &known) >= HARD:
            unlimited.left = NO_LIMIT
            self.solve_root(&unlimited, HARD, &known)
        return known.fact.guess

    def shortlist(self, Root root):
        """Returns the guesses that the top level tries, with the best forecast first."""
        cdef Cap cap = self.game.cap
        cdef RatedGuess *moves
        cdef Py_ssize_t count
        with nogil:
            count = self.list_moves(root.position, self.top_level, &cap, &moves)
        return [moves[index].guess for index in range(count)]
