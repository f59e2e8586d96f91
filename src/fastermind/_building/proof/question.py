"""What a proof asks of each position, and what all its positions share."""

import time
from abc import ABC, abstractmethod
from collections.abc import Callable
from typing import ClassVar, NamedTuple

from ..._core.search.nodes import Nodes
from ..._game.game import game_of
from ..runner import Runner
from ..spec import Branch, BuildSpec
from ..tasks import Result, Stage
from .attempts import Attempt
from .provers import Provers

# A task may take this share of the time so far. So a short proof spreads over the workers at once, and a long
# one is not drowned in tasks, yet loses little to a crash.
_SHARE_OF_TIME = 1 / 32
LEAST_SECONDS, MOST_SECONDS = 0.5, 30.0  # the former among all the workers


class Draft(NamedTuple):
    """A cost that a position's best subtree does not exceed, with a subtree that shows it if there is one."""

    cost: int
    nodes: Nodes | None


class Question(ABC):
    """The least cost of a position. Each kind of question says what counts as a cost."""

    largest_first: ClassVar[bool]  # the order in which the parts of a guess are searched

    def __init__(self, runner: Runner, spec: BuildSpec, stage: Stage, provers: Provers) -> None:
        self.runner, self.spec, self.stage, self.provers = runner, spec, stage, provers
        game = game_of(spec.start.rules)
        self.guesses, self._win = game.guesses, game.feedback.win
        self.running, self.share_of_workers = 0, 1.0
        self.seconds_spent = 0.0  # by its finished tasks
        self._began = time.monotonic()

    @abstractmethod
    def own_cost(self, size: int) -> int:
        """Of one guess, at a position with so many candidates."""

    @abstractmethod
    def draft(self, branch: Branch, known: Nodes | None) -> Draft:
        """For a position, given a subtree if one is known."""

    @property
    def has_room(self) -> bool:
        """Whether another task may start."""
        width = self.runner.width
        return self.running < self.share_of_workers * width and self.runner.pending < width

    @property
    def seconds(self) -> float:
        """How long a new task may take."""
        share = _SHARE_OF_TIME * (time.monotonic() - self._began)
        return min(max(LEAST_SECONDS / self.runner.width, share), MOST_SECONDS)

    def start(self, task: Attempt, then: Callable[[Result], None]) -> None:
        started = time.monotonic()

        def finished(result: Result) -> None:
            self.running -= 1
            self.seconds_spent += time.monotonic() - started
            then(result)

        self.running += 1
        self.runner.start(None, task, finished)

    def cancel(self, task: Attempt) -> None:
        self.running -= 1
        self.runner.cancel(task)

    def recall(self, branch: Branch) -> Result:
        return self.runner.checkpoint.get(self.stage, branch) or Result()

    def keep(self, branch: Branch, result: Result) -> None:
        self.runner.checkpoint.put(self.stage, branch, Result(nodes=result.nodes, bound=result.bound))

    def recall_guesses(self, branch: Branch) -> dict[str, Result]:
        results = self.runner.checkpoint.results(self.stage).items()
        return {
            key[-1][0]: kept
            for key, kept in results
            if key and key[:-1] == branch and key[-1][1] == self._win
        }

    def keep_guess(self, branch: Branch, guess: str, result: Result) -> None:
        """A checkpoint knows a guess by the row in which it wins, which leads to no position."""
        self.keep((*branch, (guess, self._win)), result)

    def forget_below(self, branch: Branch) -> None:
        checkpoint, depth = self.runner.checkpoint, len(branch)
        for below in [
            one for one in checkpoint.results(self.stage) if len(one) > depth and one[:depth] == branch
        ]:
            checkpoint.drop(self.stage, below)
