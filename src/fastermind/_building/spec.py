"""What a build is asked for."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Any

from .._engines.goals import FORFEIT, Goal
from .._engines.interface import NO_LIMIT, Position, StopFlag
from .._engines.state import GameState
from .._engines.trees import Branch, LookaheadSearch, Nodes, Root, TreeEngine, TreeSearch
from .._game.game import Game
from .._game.scoring import AnyReply
from .._play.strategies import Lookahead, SearchStrategy
from .._trees.subtree import Subtree, longer_than, total_of

LEAST = "least"
GIGABYTE = 10**9
DEFAULT_MEMORY = 4  # gigabytes
# In codes. The look-ahead grows a subtree of this size in seconds, so a crash loses little work.
_MAX_TASK = 8192
_MIN_TASK = 256  # fewer codes are not worth a task's overhead


@dataclass(frozen=True)
class BuildSpec:
    """The settings of one build. Every task carries a spec to its worker, so a spec must pickle small.

    The methods name a position by its *branch*: the (guess, reply) turns that lead to it from `start`.
    """

    strategy: SearchStrategy
    state: GameState  # the state after the history, where the tree starts
    opening: str | None
    max_guesses: int | None
    least: bool = False  # whether the build is to find the least `max_guesses` that it can meet
    memory: int = DEFAULT_MEMORY * GIGABYTE  # the bytes that a proof may take in each process
    tries: int | None = None  # the build is to win the most games within so many guesses

    @property
    def start(self) -> Position:
        return self.state.position

    @property
    def game(self) -> Game:
        return self.start.game

    @property
    def engine(self) -> TreeEngine:
        return self.start.engine.trees

    @property
    def task_size(self) -> int:
        """The most codes for which a whole subtree is one task."""
        return max(_MIN_TASK, min(_MAX_TASK, len(self.start) // 3))

    @property
    def effort(self) -> int | None:
        """The effort of the look-ahead, or None if the strategy does not look ahead."""
        if not self.strategy.looks_ahead:
            return None
        return self.strategy.effort if self.strategy.takes_effort else 0

    @property
    def goal(self) -> Goal:
        """The goal of the build. It is MOST_WINS only if the tries are fewer than `max_guesses`."""
        return Goal.MOST_WINS if self.tries_left(()) else Goal.LEAST_TOTAL

    @property
    def is_proved(self) -> bool:
        """Whether the build runs a proof. With tries on a short list, `lookahead` and `auto` run one too."""
        return self.strategy.proves or (self.tries is not None and self.engine.is_short_list)

    def within(self, max_guesses: int) -> "BuildSpec":
        return replace(self, max_guesses=max_guesses, least=False)

    def at_effort(self, effort: int) -> "BuildSpec":
        """Returns the spec of the same build by the look-ahead at this effort."""
        return (
            self if effort == self.effort else replace(self, strategy=Lookahead.like(self.strategy, effort))
        )

    def made(self) -> dict[str, Any]:
        """Returns the record of these settings, for `Tree.made`."""
        strategy = self.strategy
        return {
            "strategy": strategy.name,
            "effort": strategy.effort if strategy.takes_effort else None,
            "candidates_only": strategy.candidates_only,
            "opening": None if self.opening is None else self.game.public(self.opening),
            "max_guesses": self.max_guesses,
            **({} if self.tries is None else {"tries": self.tries}),
            **({"worst_proved": self.is_proved} if self.least else {}),
        }

    def position(self, branch: Branch) -> Position:
        return _parent(self.start, branch[:-1]).after_all(branch[-1:])

    def left(self, branch: Branch) -> int:
        """Returns how many more guesses `max_guesses` allows at the end of the branch."""
        return NO_LIMIT if self.max_guesses is None else self.max_guesses - len(branch)

    def tries_left(self, branch: Branch) -> int:
        """Returns the tries that are left at the end of the branch, or 0 if they do not matter there."""
        return 0 if self.tries is None or self.tries >= self.left(()) else max(self.tries - len(branch), 0)

    def root(self, branch: Branch) -> Root:
        return self.engine.root(self.position(branch), self.left(branch), self.tries_left(branch))

    def chosen(self, branch: Branch, stop: StopFlag | None) -> str:
        """Returns the guess that the strategy makes at a position."""
        position, left, tries = self.position(branch), self.left(branch), self.tries_left(branch)
        with self.strategy.lend(stop) as search:
            guess = search.best(position, left)
        if not tries:
            return guess
        with self.strategy.lend_steering(stop) as steering:
            return steering.best(position, tries, guess, left=left)

    def grown(self, branch: Branch, stop: StopFlag | None = None) -> Nodes:
        """Returns the subtree that the strategy plays from a position."""
        with self.strategy.lend(stop) as search:
            assert isinstance(search, TreeSearch)
            if not self.tries_left(branch):
                return search.grow(self.root(branch))
            with self.strategy.lend_steering(stop) as steering:
                return steering.grow(search, self.root(branch))

    @contextmanager
    def lookahead(self, stop: StopFlag | None) -> Iterator[LookaheadSearch]:
        """Lends the search of a strategy that looks ahead."""
        with self.strategy.lend(stop) as search:
            assert isinstance(search, LookaheadSearch)
            yield search

    def cost(self, branch: Branch, nodes: Nodes) -> int:
        """Returns a subtree's cost under the goal. Each game that breaks the limit adds `out_of_reach`."""
        lengths, tries = Subtree(self.position(branch), nodes).histogram(), self.tries_left(branch)
        forfeits, late = longer_than(tries, lengths) if tries else 0, longer_than(self.left(branch), lengths)
        return total_of(lengths) + FORFEIT * forfeits + self.goal.out_of_reach * late

    def late(self, branch: Branch, nodes: Nodes) -> int:
        """Counts the games of a subtree that break the limit."""
        return longer_than(self.left(branch), Subtree(self.position(branch), nodes).histogram())

    def worst(self, nodes: Nodes) -> int:
        return max(Subtree(self.start, nodes).histogram())

    def merge(self, old: Nodes, new: Nodes) -> Nodes:
        """Returns a tree that follows the better of two whole trees wherever they part."""
        return self.engine.merged(self.root(()), old, new)

    def joined(self, guess: str, children: Mapping[AnyReply, Nodes], older: Nodes | None = None) -> Nodes:
        """Returns the subtree that makes a guess, and then plays the child for its reply.

        A reply that has no child in `children` keeps the child that it has in `older`.
        """
        return Nodes.joined(self.engine.pack(guess), children, older)


@lru_cache(maxsize=8)
def _parent(start: Position, branch: Branch) -> Position:
    """Returns the position at the end of the branch.

    The result is cached, since the tasks of sibling positions run together and all need their parent, and
    filtering the codes of a huge game is slow.
    """
    return _parent(start, branch[:-1]).after(branch[-1]) if branch else start
