"""Growing a tree: a task chooses the guess for each large position, and a task grows each small one."""

from dataclasses import dataclass
from functools import partial
from threading import Event
from typing import cast

from .._core.search import revise, walk
from .._core.search.lookahead import Lookahead
from .._core.search.nodes import Nodes
from .._engines.packed.effort import REFINING_REACH
from .._trees.subtree import Subtree, joined
from .progress import Advance
from .runner import Runner
from .spec import Branch, BuildSpec
from .tasks import Result, Stage, Step, Task

_CHOICE_SHARE = 0.15  # of the work under a position, for the progress bar


def grow(runner: Runner, spec: BuildSpec, older: Nodes | None, advance: Advance) -> Nodes:
    """The strategy's tree. Where an older tree made another guess, it grows both and keeps the cheaper."""
    return _Growth(runner, spec, advance).run(older)


def choose_ahead(runner: Runner, spec: BuildSpec) -> None:
    """Starts the one task that all of a later growth would wait for. The checkpoint keeps its result."""
    if spec.opening is None and len(spec.start) > spec.task_size:
        runner.start(Stage(Step.GROW, spec.effort), Choose(spec, ()), lambda _: None)


class Choose(Task):
    def run(self, stop: Event | None) -> Result:
        spec, branch = self.spec, self.branch
        return Result(guess=spec.strategy.suggest(spec.position(branch), spec.left(branch), stop))

    def is_answered_by(self, kept: Result) -> bool:
        return kept.guess is not None


class Grow(Task):
    def run(self, stop: Event | None) -> Result:
        with self.spec.strategy.policy(stop) as policy:
            return Result(nodes=walk.grow(policy, self.spec.root(self.branch)))


@dataclass(frozen=True, eq=False)
class Refine(Task):
    """Grows every set of an older subtree afresh, from the bottom up."""

    older: bytes

    def run(self, stop: Event | None) -> Result:
        with self.spec.strategy.policy(stop) as policy:
            refiner = revise.Refiner(cast(Lookahead, policy), REFINING_REACH, self.spec.task_size)
            return Result(nodes=refiner.revised(self.spec.root(self.branch), Nodes(self.older)))


class _Growth:
    def __init__(self, runner: Runner, spec: BuildSpec, advance: Advance) -> None:
        self._runner, self._spec, self._advance = runner, spec, advance
        self._start = partial(runner.start, Stage(Step.GROW, spec.effort))
        self._subtrees: dict[Branch, list[Nodes]] = {}  # the rivals at each small position
        self._branches: dict[Branch, dict[str, list[Branch]]] = {}  # by guess, at each large one

    def run(self, older: Nodes | None) -> Nodes:
        if self._spec.opening is None:
            self._visit((), len(self._spec.start), older, 1.0)
        else:
            self._expand((), older, 1.0, Result(guess=self._spec.opening))
        self._runner.finish()
        return self._assemble(())

    def _visit(self, branch: Branch, size: int, older: Nodes | None, share: float) -> None:
        spec = self._spec
        if size > spec.task_size:
            self._start(Choose(spec, branch), partial(self._expand, branch, older, share))
        elif older is not None and spec.strategy.steers:
            self._start(Refine(spec, branch, bytes(older)), partial(self._keep, branch, older, share))
        else:
            self._start(Grow(spec, branch), partial(self._keep, branch, older, share))

    def _keep(self, branch: Branch, older: Nodes | None, share: float, result: Result) -> None:
        self._subtrees[branch] = [*filter(None, [older]), result.subtree]
        self._advance(share)

    def _expand(self, branch: Branch, older: Nodes | None, share: float, result: Result) -> None:
        position = self._spec.position(branch)
        olders: dict[str, Nodes | None] = {} if older is None else {Subtree(position, older).guess: older}
        olders.setdefault(str(result.guess), None)
        self._branches[branch] = {}
        for guess, nodes in olders.items():
            parts = position.branches(guess)
            self._branches[branch][guess] = [(*branch, (guess, part)) for part in parts]
            for part in sorted(parts, key=parts.__getitem__, reverse=True):  # long tasks first
                below = None if nodes is None else nodes.child(part)
                its_share = share * (1 - _CHOICE_SHARE) * parts[part] / sum(parts.values()) / len(olders)
                self._visit((*branch, (guess, part)), parts[part], below, its_share)
        self._advance(share * _CHOICE_SHARE)

    def _assemble(self, branch: Branch) -> Nodes:
        options = self._subtrees.get(branch) or [
            joined(self._spec.start.rules, guess, {below[-1][1]: self._assemble(below) for below in branches})
            for guess, branches in self._branches[branch].items()
        ]
        return min(options, key=partial(self._spec.cost, branch)) if len(options) > 1 else options[0]
