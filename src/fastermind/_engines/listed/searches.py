"""The listed engine's searches."""

from contextlib import suppress
from itertools import islice
from typing import TYPE_CHECKING

from ..._base.errors import LimitNotMet
from ..._core.listed.one_step import ListedCustom, ListedOneStep
from ..._core.listed.search import ListedLookahead
from ..._core.search import walk
from ..._core.search.policy import Policy
from ..._core.search.revise import Optimiser
from ..compiled import CompiledSearch, P
from ..interface import NO_LIMIT, Heuristic, Position, SearchOptions, short_total
from ..trees import LookaheadSearch, Nodes, Root
from .effort import levels, repair_levels
from .position import as_listed

if TYPE_CHECKING:
    from .engine import ListedTreeEngine

_MOST_SCORES = 1 << 27  # rating a guess on a candidate so many times takes a few tenths of a second
_FINALISTS = 64  # guesses


class ListedSearch(CompiledSearch[P]):
    def best(self, position: Position, left: int = NO_LIMIT) -> str:
        listed = as_listed(position)
        return listed.engine.guesses[self.policy.suggest(listed.root(left))]

    def played_out(self, position: Position, opening: str) -> int | None:
        """The opening need not have a number, so its parts are made here."""
        branches = position.branches(opening)
        larger = (as_listed(position.after((opening, reply))) for reply, size in branches.items() if size > 2)
        try:
            later = sum(walk.played_out(self.policy, part.root(NO_LIMIT)) for part in larger)
        except LimitNotMet:  # a game would be too long for the engine
            return None
        return len(position) + short_total(branches.values()) + later


class ListedLowest(ListedSearch[Policy]):
    def ranked(self, position: Position, count: int) -> list[str]:
        return list(islice(position, count))


class ListedRanking(ListedSearch[ListedOneStep | ListedCustom]):
    """Rates every guess on every candidate."""

    def ranked(self, position: Position, count: int) -> list[str]:
        return self._ranked_on(position, None, count)

    def finalists(self, position: Position) -> list[str]:
        most = _most_rated_on(position)
        return [self.best(position)] if len(position) <= most else self._ranked_on(position, most, _FINALISTS)

    def _ranked_on(self, position: Position, most: int | None, count: int) -> list[str]:
        listed = as_listed(position)
        return [
            listed.engine.guesses[guess] for guess in self.policy.rank(listed.root(NO_LIMIT, most), count)
        ]


class ListedQuick(ListedRanking):
    """Rates every guess on a sample of a large set, and only the best of those guesses on the whole set."""

    policy: ListedOneStep

    def best(self, position: Position, left: int = NO_LIMIT) -> str:
        is_small = len(position) <= _most_rated_on(position)
        return super().best(position, left) if is_small else self.ranked(position, 1)[0]

    def ranked(self, position: Position, count: int) -> list[str]:
        listed, most = as_listed(position), _most_rated_on(position)
        if len(position) <= most:
            return super().ranked(position, count)
        whole = listed.root(NO_LIMIT)
        finalists = self.policy.rank(listed.root(NO_LIMIT, most), max(count, _FINALISTS))
        finalists.sort(key=lambda guess: (self.policy.key(whole, guess), guess))
        return [listed.engine.guesses[guess] for guess in finalists[:count]]


class ListedLookaheadSearch(ListedSearch[ListedLookahead], LookaheadSearch):
    def __init__(
        self, engine: "ListedTreeEngine", options: SearchOptions, policy: ListedLookahead, effort: int
    ) -> None:
        super().__init__(policy)
        self._engine, self._options = engine, options
        self.policy.adopt(levels(engine.game, effort))
        self._effort = effort

    def ranked(self, position: Position, count: int) -> list[str]:
        """Ranks the guesses by the one-step estimate of their totals, and plays none of them out."""
        return self._engine.one_step(Heuristic.ESTIMATE, self._options).ranked(position, count)

    def best(self, position: Position, left: int = NO_LIMIT) -> str:
        """Up to effort 0, nothing is played out on a set that is too large to rate whole in a moment.

        `grow` has no such rule, but a build never gives it a set as large.
        """
        if self._effort > 0 or len(position) <= _most_rated_on(position):
            with suppress(LimitNotMet):  # a game that is too long for a tree can still be played
                return super().best(position, left)
        return self.ranked(position, 1)[0]

    def set_effort(self, effort: int) -> None:
        if effort != self._effort:
            self.policy.adopt(levels(self._engine.game, effort))
            self._effort = effort

    def shortlist(self, root: Root) -> list[int]:
        return self.policy.shortlist(root)

    def refined(self, root: Root, nodes: Nodes, largest: int) -> Nodes:
        return Nodes(Optimiser(self.policy, 0, largest).revised(root, nodes))

    def repaired(self, root: Root, nodes: Nodes, reach: int, largest: int) -> Nodes:
        self.policy.adopt(repair_levels(reach))
        try:
            return Nodes(Optimiser(self.policy, 0, largest, late_only=True).revised(root, nodes))
        finally:
            self.policy.adopt(levels(self._engine.game, self._effort))


def _most_rated_on(position: Position) -> int:
    return _MOST_SCORES // len(as_listed(position).engine.guesses)
