"""The packed engine's searches. Each puts a compiled policy from _core/search/ behind the interface."""

from itertools import islice
from typing import TypeVar

from ..._base.errors import LimitNotMet
from ..._core.search import refine, walk
from ..._core.search.exact import Exact
from ..._core.search.guess_cost import guess_cost
from ..._core.search.lookahead import Lookahead
from ..._core.search.packed_policy import PackedPolicy
from ..._core.sets.position import MOST_RATED_ON
from ..compiled import CompiledProver, CompiledSearch
from ..interface import NO_LIMIT, Position
from ..trees import MAX_SEARCHED, LookaheadSearch, Nodes, Root
from .effort import REFINING_REACH, levels
from .position import as_packed

P = TypeVar("P", bound=PackedPolicy)

_MOST_SCORES = 1 << 32  # scoring a guess against a candidate so many times takes about a second
_FINALISTS = 64  # guesses
_ROUGH_SAMPLE = 1 << 11  # a rough guess is rated on at most so many codes


class PackedSearch(CompiledSearch[P]):
    def __init__(self, policy: P, most_sampled: int = MOST_RATED_ON) -> None:
        """A policy that reads only a sample of a large set is given at most `most_sampled` codes."""
        super().__init__(policy)
        self._most_sampled = most_sampled

    def best(self, position: Position, left: int = NO_LIMIT) -> str:
        return as_packed(position).engine.unpack(self.policy.suggest(self._root(position, left)))

    def ranked(self, position: Position, count: int) -> list[str]:
        guesses = self.policy.rank(self._root(position, NO_LIMIT), count)
        return list(map(as_packed(position).engine.unpack, guesses))

    def rough(self, position: Position) -> str:
        if not self.policy.samples:
            return self.best(position)
        packed = as_packed(position)
        return packed.engine.unpack(self.policy.suggest(packed.root(NO_LIMIT, _ROUGH_SAMPLE)))

    def finalists(self, position: Position) -> list[str]:
        packed, most = as_packed(position), _MOST_SCORES // position.game.guesses.count
        if self.policy.samples or len(position) <= most:
            return [self.best(position)]
        return list(map(packed.engine.unpack, self.policy.rank(packed.root(NO_LIMIT, most), _FINALISTS)))

    def played_out(self, position: Position, opening: str) -> int | None:
        packed = as_packed(position)
        try:
            return walk.played_out(self.policy, packed.root(NO_LIMIT), packed.pack(opening))
        except LimitNotMet:  # a game would be too long for the engine
            return None

    def _root(self, position: Position, left: int) -> Root:
        """Returns a root for choosing one guess, with no more codes than the policy will read."""
        is_sampled = self.policy.samples or len(position) > MAX_SEARCHED
        return as_packed(position).root(left, self._most_sampled if is_sampled else MAX_SEARCHED)


class PackedLowest(PackedSearch[PackedPolicy]):
    def ranked(self, position: Position, count: int) -> list[str]:
        return list(islice(position, count))


class PackedLookahead(PackedSearch[Lookahead], LookaheadSearch):
    def set_effort(self, effort: int) -> None:
        self.policy.adopt(levels(effort))

    def shortlist(self, root: Root) -> list[int]:
        return self.policy.shortlist(root)

    def refined(self, root: Root, nodes: Nodes, largest: int) -> Nodes:
        return Nodes(refine.Refiner(self.policy, REFINING_REACH, largest).revised(root, nodes))

    def repaired(self, root: Root, nodes: Nodes, reach: int, largest: int) -> Nodes:
        return Nodes(refine.Repairer(self.policy, reach, largest).revised(root, nodes))


class PackedProver(PackedSearch[Exact], CompiledProver[Exact]):
    def has_more_guesses_than(self, root: Root, count: int) -> bool:
        return len(self.policy.rank(root, count + 1)) > count

    def total_after(self, position: Position, guess: str) -> int:
        packed = as_packed(position)
        return guess_cost(self.policy, packed.root(NO_LIMIT), packed.pack(guess))
