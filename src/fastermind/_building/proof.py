"""Proving a tree optimal: each opening in turn must be beaten by it, or replace it."""

from functools import partial
from typing import cast

from .. import _nodes
from .._codes import Reply, unpack
from .._core.exact import OUT_OF_REACH, Exact
from .._nodes import Nodes
from .job import Result, prove
from .runner import Runner

_MAX_OPENINGS = 64  # with more, a task for each part of each costs more than it spreads


class Proof:
    """At any moment, `best` is a tree that costs `cost`, and no tree costs less than `lower_bound()`."""

    def __init__(self, runner: Runner, first: Nodes) -> None:
        self._runner, self._job = runner, runner.job
        self.best, self.cost = first, self._job.cost((), first)
        root, left = self._job.root, self._job.left(())
        with self._job.strategy.policy() as policy:
            floor = cast(Exact, policy).floor
            self._floor = floor(len(root), left)
            if self._job.opening is None:
                openings = [unpack(root.rules, code) for code in policy.rank(root._start(left), _MAX_OPENINGS + 1)]
            else:
                openings = [self._job.opening]
            if len(openings) > _MAX_OPENINGS:
                openings = []
            else:
                openings.insert(0, _nodes.guess_at(first, root))
            self._sizes = {opening: root._branches(opening) for opening in openings}
            self._bounds = {
                opening: {part: floor(size, left - 1 if self._job.max_guesses else left) for part, size in sizes.items()}
                for opening, sizes in self._sizes.items()
            }

    def lower_bound(self) -> int:
        return min(self.cost, min(map(self._bound, self._bounds), default=self._floor))

    def run(self) -> None:
        if not self._sizes:
            self._runner.start(prove, (), self._settle, self._budget())
            self._runner.finish()
        for opening, sizes in self._sizes.items():
            # Small parts first: they are quick, and what they really cost tightens the large ones' budgets.
            waiting = sorted(sizes, key=sizes.__getitem__, reverse=True)
            solved: dict[Reply, Nodes] = {}
            for _ in range(self._runner.width):
                self._start_next(opening, waiting, solved)
            self._runner.finish()
            self._runner.advance(sum(sizes[part] for part in waiting) / self._work())

    def _start_next(self, opening: str, waiting: list[Reply], solved: dict[Reply, Nodes]) -> None:
        slack = self._budget() - self._bound(opening)
        if waiting and slack > 0:
            part = waiting.pop()
            then = partial(self._record, opening, part, waiting, solved)
            self._runner.start(prove, ((opening, part),), then, self._bounds[opening][part] + slack)

    def _record(
        self, opening: str, part: Reply, waiting: list[Reply], solved: dict[Reply, Nodes], result: Result
    ) -> None:
        self._bounds[opening][part] = result.bound
        if result.nodes is not None:
            solved[part] = result.nodes
            if len(solved) == len(self._sizes[opening]):
                self._offer(_nodes.joined(self._job.root.rules, opening, solved))
        self._runner.advance(self._sizes[opening][part] / self._work())
        self._start_next(opening, waiting, solved)

    def _settle(self, result: Result) -> None:
        self._floor = result.bound
        if result.nodes is not None:
            self._offer(result.nodes)

    def _offer(self, nodes: Nodes) -> None:
        if (cost := self._job.cost((), nodes)) < self.cost:
            self.best, self.cost = nodes, cost

    def _budget(self) -> int:
        return min(self.cost, OUT_OF_REACH)

    def _bound(self, opening: str) -> int:
        return len(self._job.root) + sum(self._bounds[opening].values())

    def _work(self) -> int:
        return len(self._job.root) * len(self._sizes)
