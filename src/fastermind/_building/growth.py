"""Growing a tree: a task chooses the guess for each large position, and a task grows each small one."""

from dataclasses import dataclass
from functools import partial
from threading import Event

from .._engines.trees import Branch, Nodes
from .._trees.subtree import Subtree
from .progress import Advance
from .runner import Runner
from .spec import BuildSpec
from .tasks import Result, Stage, Step, Task

_CHOICE_SHARE = 0.15  # the progress bar counts choosing a position's guess as this share of its subtree


def grow(runner: Runner, spec: BuildSpec, older: Nodes | None, advance: Advance) -> Nodes:
    """Returns the strategy's tree. Where an older tree has another guess, the cheaper subtree is kept."""
    return _Growth(runner, spec, advance).run(older)


def choose_ahead(runner: Runner, spec: BuildSpec) -> None:
    """Starts choosing the first guess for a later call of `grow`, which will find it in the checkpoint.

    All the other tasks of that call must wait for the first guess, so an early start keeps workers busy.
    """
    if spec.opening is None and len(spec.start) > spec.task_size:
        runner.start(Stage(Step.GROW, spec.effort), Choose(spec, ()), lambda _: None)


class Choose(Task):
    def run(self, stop: Event | None) -> Result:
        return Result(guess=self.spec.chosen(self.branch, stop))

    def is_answered_by(self, kept: Result) -> bool:
        return kept.guess is not None


class Grow(Task):
    def run(self, stop: Event | None) -> Result:
        return Result(nodes=bytes(self.spec.grown(self.branch, stop)))


@dataclass(frozen=True, eq=False)
class Refine(Task):
    """Regrows the subtree of every position in `older`, from the leaves up. It does not steer by tries."""

    older: bytes

    def run(self, stop: Event | None) -> Result:
        with self.spec.lookahead(stop) as search:
            refined = search.refined(self.spec.root(self.branch), Nodes(self.older), self.spec.task_size)
        return Result(nodes=bytes(refined))


class _Growth:
    def __init__(self, runner: Runner, spec: BuildSpec, advance: Advance) -> None:
        self._runner, self._spec, self._advance = runner, spec, advance
        self._start = partial(runner.start, Stage(Step.GROW, spec.effort))
        self._subtrees: dict[Branch, list[Nodes]] = {}  # for each small position, the subtrees that compete
        self._branches: dict[
            Branch, dict[str, list[Branch]]
        ] = {}  # for each large position, its guesses' branches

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
        elif older is not None and spec.strategy.looks_ahead and not spec.tries_left(branch):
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
            self._spec.joined(guess, {below[-1][1]: self._assemble(below) for below in branches})
            for guess, branches in self._branches[branch].items()
        ]
        return min(options, key=partial(self._spec.cost, branch)) if len(options) > 1 else options[0]
