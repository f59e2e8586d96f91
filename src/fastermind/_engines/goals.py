"""What a proof can be asked for, and the provers for each goal in any engine that builds trees.

A *forfeit* is a game that is not won within the tries.
"""

from collections.abc import Callable, Iterator, Sequence
from enum import Enum, auto
from functools import partial
from typing import Any

from .._core.search.feasibility import Feasibility
from .._core.search.memo import Memo
from .compiled import CompiledProver
from .interface import Position, SearchOptions, StopFlag
from .trees import OUT_OF_REACH, Prover, Root, TreeEngine

FORFEIT = 1 << 33  # under MOST_WINS, a forfeit costs this much, which is more than the total of any tree
_NO_TREE = 1 << 60  # under MOST_WINS, this cost means that there is no tree. Every real tree costs less
_MEMO_BYTES, _SOURCE_BYTES = 160 << 20, 64 << 20  # the defaults for a feasibility search


class Goal(Enum):
    """What a prover counts as the cost of a subtree."""

    LEAST_TOTAL = auto()  # the cost is the total of its games' lengths
    WITHIN_LIMIT = auto()  # every subtree that keeps to the limit on guesses costs 0
    MOST_WINS = auto()  # the cost is the total, plus FORFEIT for each forfeit

    @property
    def out_of_reach(self) -> int:
        """A cost of this much or more means that no subtree keeps to the limit on guesses."""
        return _NO_TREE if self is Goal.MOST_WINS else OUT_OF_REACH


def provers(
    engine: TreeEngine, goal: Goal, options: SearchOptions, thread_bytes: int
) -> Callable[[], Prover]:
    """Returns a function that makes provers which share their memos. Each also uses `thread_bytes`."""
    assert options.memo_bytes
    if goal is Goal.LEAST_TOTAL:
        return engine.provers(options, thread_bytes)
    shares = 1 if goal is Goal.WITHIN_LIMIT else 2
    memo_bytes, thread_bytes = options.memo_bytes // shares, thread_bytes // shares
    counter = partial(_counter, engine, options, Memo(memo_bytes, shared=True), thread_bytes // 2)
    if goal is Goal.WITHIN_LIMIT:
        return counter
    totals = engine.provers(options._replace(memo_bytes=memo_bytes), thread_bytes)
    return lambda: MostWinsProver(totals(), counter())


def most_wins_prover(engine: TreeEngine, options: SearchOptions) -> "MostWinsProver":
    """Returns a prover for the goal MOST_WINS, with memos of its own."""
    memo = Memo(options.memo_bytes or _MEMO_BYTES)
    return MostWinsProver(engine.optimal(options), _counter(engine, options, memo, _SOURCE_BYTES))


def _counter(
    engine: TreeEngine, options: SearchOptions, memo: Memo, source_bytes: int
) -> CompiledProver[Feasibility]:
    return CompiledProver(Feasibility(engine.guess_source(options.candidates_only, True, source_bytes), memo))


class MostWinsProver(CompiledProver[Any]):
    """Joins two searches: `counter` finds the fewest forfeits, and then `totals` the least total with those.

    The guesses and trees come from the policy of `totals`, which tries only what `counter` admits.
    """

    def __init__(self, totals: Prover, counter: CompiledProver[Feasibility]) -> None:
        assert isinstance(totals, CompiledProver)
        super().__init__(totals.policy)
        self.policy.feasibility = counter.policy
        self._totals, self._counter = totals, counter

    def bound(self, root: Root, budget: int) -> int:
        forfeits = self._counter.bound(root, _in_forfeits(budget)) if root.tries else 0
        return _cost(forfeits, budget, partial(self._totals.bound, root))

    def bound_each(self, root: Root, guesses: Sequence[int], budget: int) -> Iterator[int]:
        if not root.tries:
            return map(_as_cost, self._totals.bound_each(root, guesses, min(budget, OUT_OF_REACH)))
        counts = self._counter.bound_each(root, guesses, _in_forfeits(budget))
        return (
            _cost(forfeits, budget, partial(self._total_of_guess, root, guess))
            for guess, forfeits in zip(guesses, counts, strict=True)
        )

    def _total_of_guess(self, root: Root, guess: int, budget: int) -> int:
        return next(self._totals.bound_each(root, [guess], budget))

    def best_within(self, position: Position, tries: int) -> tuple[str, int]:
        """Returns the guess that wins the most games within the tries, and how many games that is."""
        engine = position.engine.trees
        guess = self.policy.suggest(engine.root(position, tries=tries))
        return engine.unpack(guess), self.wins(position, tries)

    def wins(self, position: Position, tries: int) -> int:
        """Returns the most games that can be won within the tries, of which there must be at least one."""
        root = position.engine.trees.root(position, tries=tries)
        return len(position) - self._counter.bound(root, OUT_OF_REACH)

    def floor(self, count: int, left: int) -> int:
        return _as_cost(self._totals.floor(count, left))

    def moves(self, root: Root, budget: int) -> list[tuple[int, int]]:
        return self._totals.moves(root, min(budget, OUT_OF_REACH))

    def watch(self, stop: StopFlag | None) -> None:
        self._totals.watch(stop)
        self._counter.watch(stop)

    def forget(self) -> None:
        self._totals.forget()
        self._counter.forget()

    @property
    def nbytes(self) -> int:
        return self._totals.nbytes + self._counter.nbytes


def _in_forfeits(budget: int) -> int:
    """Returns the fewest forfeits whose cost alone reaches the budget."""
    return min(-(-budget // FORFEIT), OUT_OF_REACH)


def _as_cost(total: int) -> int:
    return _NO_TREE if total >= OUT_OF_REACH else total


def _cost(forfeits: int, budget: int, bound_total: Callable[[int], int]) -> int:
    """Returns the forfeits' charge plus the total, which `bound_total` searches for under a budget.

    If the charge alone reaches the budget, the total is not searched for.
    """
    if forfeits >= OUT_OF_REACH:
        return _NO_TREE
    charge = FORFEIT * forfeits
    return charge if charge >= budget else charge + _as_cost(bound_total(min(budget - charge, OUT_OF_REACH)))
