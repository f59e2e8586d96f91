"""What a build is asked for."""

from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Any

from .._core.search import revise
from .._core.search.exact import OUT_OF_REACH
from .._core.search.nodes import Nodes
from .._core.sets.position import NO_LIMIT, Root
from .._engines.packed.position import Position
from .._game.codes import public_code
from .._game.feedback import Turn
from .._game.game import engine_game
from .._play.strategies import Strategy
from .._trees.subtree import Subtree, longer_than, total_of

Branch = tuple[Turn, ...]  # the rows from the root of a build to one of its positions

LEAST = "least"
GIGABYTE = 10**9
DEFAULT_MEMORY = 4  # gigabytes
_MAX_TASK = 8192  # codes: seconds of look-ahead, so that a checkpoint loses little
_MIN_TASK = 256  # fewer are not worth a task's overhead


@dataclass(frozen=True)
class BuildSpec:
    """Every task carries one, so it pickles small."""

    strategy: Strategy
    start: Position
    opening: str | None
    max_guesses: int | None
    least: bool = False  # whether the build is to find `max_guesses`
    memory: int = DEFAULT_MEMORY * GIGABYTE  # bytes that a proof may take in each process

    @property
    def task_size(self) -> int:
        """The largest set whose whole subtree is one task."""
        return max(_MIN_TASK, min(_MAX_TASK, len(self.start) // 3))

    @property
    def effort(self) -> int | None:
        """None unless the look-ahead plays."""
        return self.strategy.search_effort if self.strategy.steers else None

    def within(self, max_guesses: int) -> "BuildSpec":
        return replace(self, max_guesses=max_guesses, least=False)

    def at_effort(self, effort: int) -> "BuildSpec":
        """The same build by the look-ahead."""
        if effort == self.effort:
            return self
        return replace(self, strategy=self.strategy.at_effort(effort))

    def made(self) -> dict[str, Any]:
        kind = self.strategy.kind
        return {
            "strategy": kind if isinstance(kind, str) else "function",
            "effort": self.strategy.effort if kind == "lookahead" else None,
            "candidates_only": self.strategy.candidates_only,
            "opening": None if self.opening is None else public_code(self.start.rules, self.opening),
            "max_guesses": self.max_guesses,
        } | ({"worst_proved": kind == "optimal"} if self.least else {})

    def position(self, branch: Branch) -> Position:
        return _parent(self.start, branch[:-1]).after_all(branch[-1:])

    def left(self, branch: Branch) -> int:
        """The guesses that the limit leaves."""
        return NO_LIMIT if self.max_guesses is None else self.max_guesses - len(branch)

    def root(self, branch: Branch) -> Root:
        return self.position(branch).root(self.left(branch))

    def cost(self, branch: Branch, nodes: Nodes) -> int:
        """The total of a subtree, raised out of reach for each game that breaks the limit."""
        lengths = Subtree(self.position(branch), nodes).histogram()
        return total_of(lengths) + OUT_OF_REACH * longer_than(self.left(branch), lengths)

    def late(self, branch: Branch, nodes: Nodes) -> int:
        """How many of a subtree's games break the limit."""
        return longer_than(self.left(branch), Subtree(self.position(branch), nodes).histogram())

    def worst(self, nodes: Nodes) -> int:
        return max(Subtree(self.start, nodes).histogram())

    def merge(self, old: Nodes, new: Nodes) -> Nodes:
        """Takes the cheaper of two trees wherever they part."""
        return Nodes(revise.merge(engine_game(self.start.rules), self.root(()), old, new))


@lru_cache(maxsize=8)
def _parent(start: Position, branch: Branch) -> Position:
    """Siblings' tasks run together, and in a huge game each filter costs as much as a task."""
    return _parent(start, branch[:-1]).after(*branch[-1]) if branch else start
