"""The search of one position, and the states that the search goes through."""

import math
from functools import partial
from typing import NamedTuple, Self

from ..._engines.trees import Branch, Nodes
from ..tasks import Result
from .attempts import Attempt
from .guess_list import Bounds, GuessList
from .question import Draft, Question

# A position of up to this many codes is never split. The engine solves it by special cases, which break ties
# in their own way.
_NEVER_SPLIT_UP_TO = 12
# A position of this many codes or more is split without a first try in one task. One task could not solve it
# in time, and it is too large for the table of replies that speeds up the engine's search.
_SPLIT_AT_ONCE_FROM = 1025


class Waiting:
    """The position has no work in hand."""


class InTask(NamedTuple):
    task: Attempt


class Split(NamedTuple):
    guesses: GuessList


class Solved(NamedTuple):
    leftover: GuessList | None = None  # The guesses may still have tasks, which `close` cancels.


_SOLVED_AND_CLOSED = Solved()


class PositionSearch:
    """Given a budget, the search finds a solution that costs less, or a bound that reaches the budget.

    Waiting -> InTask    `assign` finds room for a task.
    Waiting -> Split     `assign` is to solve a position too large for one task, or `root` gets openings.
    Waiting -> Solved    The constructor's first bound or the checkpoint settles the position.
    InTask  -> Split     The task runs out of time.
    InTask  -> Solved    The task finds the best subtree, or proves that a kept draft is as good.
    InTask  -> Waiting   The task refutes its budget, or `close` cancels the task.
    Split   -> Solved    `update` finds that no guess can beat the best subtree so far.
    Split   -> Waiting   `close` drops the guesses. A higher budget may start the search again.
    """

    def __init__(
        self, question: Question, branch: Branch, size: int, draft: Draft, keeps_draft: bool
    ) -> None:
        """With `keeps_draft`, the draft is the solution unless another subtree is cheaper."""
        self._question, self._branch, self.size, self.best = question, branch, size, draft
        self._kept_draft = draft if keeps_draft and draft.nodes is not None else None
        self._state: Waiting | InTask | Split | Solved = Waiting()
        with question.provers.lend() as prover:
            self.bound = prover.floor(size, question.spec.left(branch))
        self._record(question.ledger.recall(branch))

    @classmethod
    def root(cls, question: Question, first: Nodes | None, openings: Bounds) -> Self:
        """Returns the search of the root.

        The tree `first` is the solution unless another is cheaper. If `openings` is not empty, only those
        first guesses are tried.
        """
        root = cls(question, (), len(question.spec.start), question.draft((), first), keeps_draft=True)
        if openings and root.solution is None:
            root._split(openings, are_openings=True)
            root.update()
        return root

    @property
    def solution(self) -> Nodes | None:
        return self.best.nodes if isinstance(self._state, Solved) else None

    @property
    def ceiling(self) -> int:
        """This is the least budget that is sure to solve the position, if the limit on guesses can be met."""
        return min(self.best.cost + (self.best is not self._kept_draft), self._question.out_of_reach)

    def is_answered(self, budget: int) -> bool:
        return isinstance(self._state, Solved) or self.bound >= budget

    def assign(self, budget: int) -> None:
        if self.is_answered(budget):
            self.close()
        elif isinstance(self._state, Waiting) and self._question.dispatcher.has_room:
            if budget >= self.ceiling and self.size >= _SPLIT_AT_ONCE_FROM:
                self._split(self._list_guesses())
            else:
                self._start_task(budget)
        if isinstance(self._state, Split):
            self._state.guesses.assign(min(budget, self.ceiling))

    def update(self) -> None:
        if isinstance(self._state, Split):
            result = self._state.guesses.update()
            self.best = self._state.guesses.best
            self._record(result)

    def close(self) -> None:
        """Drops the work in hand, and keeps only what that work has proved of the position itself."""
        if self._state is _SOLVED_AND_CLOSED:  # Most calls find this, and the match below is slow.
            return
        match self._state:
            case InTask(task):
                self._question.dispatcher.cancel(task)
            case Split(guesses) | Solved(GuessList() as guesses):
                guesses.close()
                self._question.ledger.forget_below(self._branch)
        self._state = _SOLVED_AND_CLOSED if isinstance(self._state, Solved) else Waiting()

    def best_so_far(self) -> Draft:
        return self._state.guesses.best_so_far() if isinstance(self._state, Split) else self.best

    def share_done(self, budget: int) -> float:
        if self.is_answered(budget):
            return 1.0
        return self._state.guesses.share_done(budget) if isinstance(self._state, Split) else 0.0

    def _start_task(self, budget: int) -> None:
        question = self._question
        seconds = question.dispatcher.task_seconds if self.size > _NEVER_SPLIT_UP_TO else math.inf
        self._state = InTask(Attempt(question.spec, self._branch, question.provers, budget, seconds))
        question.dispatcher.start(self._state.task, partial(self._task_finished, budget))

    def _task_finished(self, budget: int, result: Result) -> None:
        if result.nodes is None and result.bound < budget:
            self._split(self._list_guesses())
        else:
            self._state = Waiting()
            self._record(result)

    def _list_guesses(self) -> Bounds:
        with self._question.provers.lend() as prover:
            return prover.moves(self._question.spec.root(self._branch), self.ceiling)

    def _split(self, listed: Bounds, are_openings: bool = False) -> None:
        bounds = [(guess, max(bound, self.bound)) for guess, bound in listed]
        guesses = GuessList(self._question, self._branch, self.best, self.ceiling, bounds, are_openings)
        self._state = Split(guesses)

    def _record(self, result: Result) -> None:
        if result.bound > self.bound or result.nodes is not None:
            self.bound = max(self.bound, result.bound)
            self._question.ledger.keep(self._branch, result)
        if self._kept_draft is not None and self._kept_draft.cost <= self.bound < self._question.out_of_reach:
            self._solve(self._kept_draft)
        elif result.nodes is not None:
            self._solve(Draft(result.bound, result.subtree))

    def _solve(self, best: Draft) -> None:
        self.best = best
        self._state = Solved(self._state.guesses if isinstance(self._state, Split) else None)
