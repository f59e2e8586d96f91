"""The tasks of a proof, each of which searches one position and gives up if it takes too long."""

import time
from collections.abc import Mapping
from dataclasses import dataclass
from threading import Event

from ..._engines.interface import Stopped
from ..._engines.trees import Branch, Nodes, Prover
from ..._game.scoring import AnyReply
from ..spec import BuildSpec
from ..tasks import Result, Task
from .provers import Provers


class _Deadline:
    """A stop flag that counts as set once `stop` is set or `seconds` have passed."""

    def __init__(self, stop: Event | None, seconds: float) -> None:
        self._stop, self._end = stop, time.monotonic() + seconds

    def is_set(self) -> bool:
        return time.monotonic() > self._end or (self._stop is not None and self._stop.is_set())


@dataclass(frozen=True, eq=False)
class Attempt(Task):
    """Gives the best subtree if one costs less than the budget, or else a bound that reaches the budget.

    A task that runs out of time gives neither. So timing affects how the work is split, never the answer.
    """

    provers: Provers
    budget: int
    seconds: float

    def run(self, stop: Event | None) -> Result:
        root = self.spec.root(self.branch)
        with self.provers.lend() as prover:
            prover.watch(_Deadline(stop, self.seconds))
            try:
                bound = prover.bound(root, self.budget)
                return Result(nodes=bytes(prover.grow(root)) if bound < self.budget else None, bound=bound)
            except Stopped:
                return Result()


@dataclass(frozen=True, eq=False)
class AttemptGuesses(Attempt):
    """Attempts each of some first guesses in turn, until a guess is not refuted or the seconds are spent.

    The result names the last guess that was tried, and says what is known of that guess.
    """

    guesses: list[int]

    def run(self, stop: Event | None) -> Result:
        unpack = self.spec.engine.unpack
        enough = _Deadline(stop, self.seconds)
        with self.provers.lend() as prover:
            bounds = prover.bound_each(self.spec.root(self.branch), self.guesses, self.budget)
            for guess in self.guesses:
                prover.watch(_Deadline(stop, self.seconds))
                try:
                    if (bound := next(bounds)) < self.budget:
                        return Result(unpack(guess), bytes(grown_after(prover, self, unpack(guess))), bound)
                except Stopped:
                    return Result(unpack(guess))
                if enough.is_set():
                    break
        return Result(unpack(guess), bound=bound)


def grown_after(prover: Prover, task: Task, guess: str) -> Nodes:
    """Returns the subtree that the prover would grow if the task's position had to open with this guess."""
    spec, branch = task.spec, task.branch
    children = {
        part: prover.grow(spec.root((*branch, (guess, part))))
        for part in spec.position(branch).branches(guess)
    }
    return as_grown(spec, branch, guess, children)


def as_grown(spec: BuildSpec, branch: Branch, guess: str, children: Mapping[AnyReply, Nodes]) -> Nodes:
    """Joins a guess to its subtrees, node for node as the engine would have laid them out."""
    nodes = spec.joined(guess, children)
    # Merging a tree with a copy of itself changes no guess, but makes the engine lay out every node afresh.
    return spec.engine.merged(spec.root(branch), nodes, Nodes(bytes(nodes)))
