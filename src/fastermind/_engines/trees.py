"""What an engine offers besides interface.py, if it can build whole trees and prove them optimal.

These searches make millions of guesses, so they know a guess by a number: see `TreeEngine.pack`. They take
a position as a `Root`, which also says how many guesses and tries are left, and give a tree as `Nodes`.
"""

from abc import abstractmethod
from collections.abc import Callable, Iterator, Sequence
from typing import ClassVar

from .._core.search import revise, walk
from .._core.search.nodes import Nodes as Nodes
from .._core.search.nodes import well_formed
from .._core.search.policy import OUT_OF_REACH as OUT_OF_REACH
from .._core.search.source import GuessSource
from .._core.sets.position import Root as Root
from .._core.sets.splitter import Splitter
from .._game.forms import Turn
from .interface import DEFAULT_EFFORT, NO_LIMIT, Engine, Position, Search, SearchOptions
from .replies import reply_for

MAX_SEARCHED = 1 << 22  # the most codes that a search reads; of more it reads a sample, which proves nothing

HASTY, GREEDY = -2, -1  # the efforts of the look-ahead that `auto` plays at its own efforts 0 and 1

Branch = tuple[Turn, ...]  # the turns from the root of a tree to one of its positions


class TreeSearch(Search):
    """Every search of a `TreeEngine` is one of these."""

    @abstractmethod
    def grow(self, root: Root) -> Nodes:
        """Returns the tree that this search plays for every secret of the root."""


class LookaheadSearch(TreeSearch):
    """Chooses a guess by playing a shortlist out. It aims to keep to a limit, but proves nothing."""

    @abstractmethod
    def set_effort(self, effort: int) -> None:
        """Changes the effort, and keeps whatever the search has cached that still holds."""

    @abstractmethod
    def shortlist(self, root: Root) -> list[int]:
        """Returns the guesses that played out best, the best first."""

    @abstractmethod
    def refined(self, root: Root, nodes: Nodes, largest: int) -> Nodes:
        """Regrows each subtree of at most `largest` codes, from the bottom up, and keeps the cheaper one."""

    @abstractmethod
    def repaired(self, root: Root, nodes: Nodes, reach: int, largest: int) -> Nodes:
        """Regrows the subtrees of at most `largest` codes that have games past the limit.

        `reach` is the work for each subtree: its codes times the number of guesses that are tried.
        """


class Prover(TreeSearch):
    """An exact search. goals.py says what its cost is, and which cost shows that a limit cannot be met."""

    @abstractmethod
    def bound(self, root: Root, budget: int) -> int:
        """Returns the least cost if it is below `budget`, and otherwise a lower bound of `budget` or more."""

    @abstractmethod
    def bound_each(self, root: Root, guesses: Sequence[int], budget: int) -> Iterator[int]:
        """Yields what `bound` would return if the root had to open with each of these guesses."""

    @abstractmethod
    def floor(self, count: int, left: int) -> int:
        """Returns a lower bound on the cost of any `count` codes, which takes no search."""

    @abstractmethod
    def moves(self, root: Root, budget: int) -> list[tuple[int, int]]:
        """Returns each guess that may cost less than the budget, with a bound, in the order of search."""

    @abstractmethod
    def forget(self) -> None:
        """Empties the memo, so that a limit on work goes exactly as far as it does in a new prover."""

    @abstractmethod
    def has_more_guesses_than(self, root: Root, count: int) -> bool:
        """Whether over `count` guesses are worth trying, counting symmetric guesses as one."""

    @abstractmethod
    def total_after(self, position: Position, guess: str) -> int:
        """Returns the least total of the trees that open with this guess, even if it splits nothing.

        The prover's cost must be the total.
        """

    @abstractmethod
    def optimised(self, root: Root, nodes: Nodes, smallest: int, largest: int) -> Nodes:
        """Makes optimal each subtree that has over `smallest` codes and at most `largest`."""


class TreeEngine(Engine):
    """An engine whose positions are all exact, and whose searches can grow whole trees."""

    builds_trees = True
    draft_effort: ClassVar[int] = 1  # a proof sets out to beat the look-ahead's tree at this effort

    @property
    def trees(self) -> "TreeEngine":
        return self

    @abstractmethod
    def pack(self, guess: str) -> int:
        """Returns the number by which searches and `Nodes` know a guess."""

    @abstractmethod
    def unpack(self, guess: int) -> str: ...

    @abstractmethod
    def root(self, position: Position, left: int = NO_LIMIT, tries: int = 0) -> Root:
        """`tries` is 0 where there are none, or none are left."""

    @abstractmethod
    def lookahead(self, effort: int, options: SearchOptions) -> LookaheadSearch:
        """`effort` may also be GREEDY or HASTY, which are quicker still than 0. Only `auto` uses those."""

    def auto(self, effort: int, options: SearchOptions) -> Search:
        return self.lookahead(effort - DEFAULT_EFFORT, options)

    @abstractmethod
    def optimal(self, options: SearchOptions) -> Prover:
        """Returns a prover of the least total, with a memo of its own."""

    @abstractmethod
    def provers(self, options: SearchOptions, thread_bytes: int) -> Callable[[], Prover]:
        """Returns a function that makes provers of the least total, which share one memo.

        Each prover also uses `thread_bytes`.
        """

    @abstractmethod
    def guess_source(self, candidates_only: bool, is_complete: bool, most_bytes: int) -> GuessSource:
        """Returns a new source for the feasibility search, whose caches take about `most_bytes` at most."""

    @abstractmethod
    def steering_reach(self) -> int:
        """Returns how many codes a search of width 1 plays out in a fraction of a second."""

    @abstractmethod
    def splitter(self) -> Splitter:
        """Returns a new compiled splitter. The methods below need nothing else from an engine."""

    def is_well_formed(self, nodes: bytes) -> bool:
        """Whether bytes from a file are a tree of legal guesses. Only then are they safe as `Nodes`."""
        return well_formed(self.splitter(), nodes)

    def first_guess(self, position: Position, nodes: Nodes) -> str:
        """Returns the guess that a subtree opens with, even for a small set whose guess no node stores."""
        if (guess := nodes.guess) is None:
            guess = walk.unstored_guess(self.splitter(), self.root(position))
        return self.unpack(guess)

    def histogram(self, position: Position, nodes: Nodes) -> dict[int, int]:
        """Plays every candidate through the nodes, and returns {guesses: secrets}."""
        return walk.replay(self.splitter(), self.root(position), nodes)

    def merged(self, root: Root, old: Nodes, new: Nodes) -> Nodes:
        """Returns a tree that follows the cheaper of two trees wherever they part."""
        return Nodes(revise.merge(self.splitter(), root, old, new))

    def pieces(self, root: Root, nodes: Nodes, size: int) -> list[tuple[Branch, int, int]]:
        """Finds the first position on each line of play that has at most `size` codes.

        Returns each such position's branch, its number of codes, and how many of its games pass the limit.
        """
        return [
            (tuple((self.unpack(guess), reply_for(self.game, reply)) for guess, reply in turns), codes, late)
            for turns, codes, late in revise.pieces(self.splitter(), root, nodes, size)
        ]

    def most_orderings(self, position: Position) -> int:
        """Returns the size of a group of codes that only a win tells apart. It bounds the worst case."""
        return 1

    @property
    def is_short_list(self) -> bool:
        """Whether the secrets are a list so short that the manual promises exact answers."""
        return False

    def promised_budget(self, position: Position) -> int:
        """Returns the work that an assessment may take where the manual promises that it is exact, or else 0.

        The unit is that of `WorkLimit`.
        """
        return 0
