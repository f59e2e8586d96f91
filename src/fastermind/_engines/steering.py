"""Steering a search by the tries that are left, in any engine. Nothing here is a proof.

A *forfeit* is a game that is not won within the tries. An engine that builds no trees has no compiled search
for forfeits. So its position is *narrowed*: the listed engine plays it, with the candidates and a few probes
as the only guesses.
"""

from collections.abc import Callable

from .._base.caching import LazyAttribute
from .._core.search import walk
from .._core.search.feasibility import Feasibility
from .._core.search.memo import Memo
from .._core.search.steering import Steered
from .compiled import CompiledSearch
from .interface import DEFAULT_EFFORT, NO_LIMIT, Engine, Heuristic, Position, Search, SearchOptions, StopFlag
from .trees import MAX_SEARCHED, OUT_OF_REACH, Nodes, Root

_WIDTH = 8  # the most guesses that are tried on a set at effort 0. Each step of effort doubles it
_MEMO_BYTES = _SOURCE_BYTES = 32 << 20
_MOST_NARROWED, _PROBES = 8192, 64  # the most candidates of a narrowed position, and its probes
_FEW_NARROWED = 1024  # with up to so many candidates, a narrowed position is quick at the default effort


def wins_after(position: Position, guess: str, tries: int, wins_of: Callable[[Position, int], int]) -> int:
    """Counts the games that are won within the tries, if this guess comes first.

    `wins_of` counts them for a part and its tries. It is called only where more than two tries are left.
    """
    parts, win = position.parts(guess), position.game.feedback.win
    if tries <= 2:
        return len(parts) if tries == 2 else int(win in parts)
    return sum(
        size if size < tries else wins_of(position.after((guess, part)), tries - 1)
        for part, size in parts.items()
    )


class Steering:
    """Serves one thread at a time. No answer depends on an earlier call."""

    def __init__(self, engine: Engine, effort: int, candidates_only: bool) -> None:
        self._engine, self._effort, self._options = engine, effort, SearchOptions(candidates_only)
        self._stop: StopFlag | None = None

    def watch(self, stop: StopFlag | None) -> None:
        self._stop = stop

    def best(
        self, position: Position, tries: int, guess: str, known_wins: int | None = None, left: int = NO_LIMIT
    ) -> str:
        """Returns this guess, unless another is found that wins more games within the tries.

        `known_wins` is how many games a tree that opens with the guess wins, if such a tree is at hand.
        """
        if self._is_compiled_for(position):
            engine = self._engine.trees
            forfeits = OUT_OF_REACH if known_wins is None else len(position) - known_wins
            root = engine.root(position, left, tries)
            return engine.unpack(self._watched().improve_on(root, engine.pack(guess), forfeits))
        if position.lost or position.size <= tries:
            return guess
        if tries <= 2:
            rival = self._endgames[tries - 1].best(position)
            return max(guess, rival, key=lambda one: self.wins(position, tries, one) or 0)
        if (narrowed := self._narrowed(position, guess)) is None:
            return guess
        return self._for(narrowed).best(narrowed, tries, guess)

    def wins(self, position: Position, tries: int, guess: str) -> int | None:
        """Counts the games that a play-out wins in time after the guess. It is None if that is too slow."""
        if tries > 2 and not self._is_compiled_for(position):
            narrowed = self._narrowed(position, guess)
            return None if narrowed is None else self._for(narrowed).wins(narrowed, tries, guess)
        if tries > 2 and not self._policy.width_for(len(position)):
            return None

        def play_out(part: Position, its_tries: int) -> int:
            root = self._engine.trees.root(part, tries=its_tries)
            return len(part) - self._watched().forfeits(root, self._policy.width_for(len(position)))

        return wins_after(position, guess, tries, play_out)

    def grow(self, search: Search, root: Root) -> Nodes:
        """Returns the tree that a search of a tree engine plays when it is steered."""
        assert isinstance(search, CompiledSearch)
        policy = self._watched()
        policy.plain = search.policy
        return Nodes(walk.grow(policy, root))

    def _is_compiled_for(self, position: Position) -> bool:
        return self._engine.builds_trees and len(position) <= MAX_SEARCHED

    def _narrowed(self, position: Position, guess: str) -> Position | None:
        """Returns the narrowed position, which can play this guess too, unless it has too many candidates."""
        from .listed.engine import NarrowedEngine

        if not position.exact or len(position) > _MOST_NARROWED:
            return None
        probes = self._engine.one_step(Heuristic.ESTIMATE, self._options).ranked(position, _PROBES)
        return NarrowedEngine(position, [guess, *probes]).start

    def _for(self, narrowed: Position) -> "Steering":
        effort = DEFAULT_EFFORT if len(narrowed) <= _FEW_NARROWED else 0
        return Steering(narrowed.engine, effort, self._options.candidates_only)

    @LazyAttribute
    def _endgames(self) -> tuple[Search, Search]:
        """The searches that win the most games with one try, and with two."""
        last = self._engine.one_step(Heuristic.ESTIMATE, SearchOptions(candidates_only=True))
        return last, self._engine.one_step(Heuristic.MOST_PARTS, self._options)

    @LazyAttribute
    def _policy(self) -> Steered:
        engine, (last, last_but_one) = self._engine.trees, self._endgames
        assert isinstance(last, CompiledSearch) and isinstance(last_but_one, CompiledSearch)
        source = engine.guess_source(self._options.candidates_only, False, _SOURCE_BYTES)
        width, reach = _WIDTH << self._effort, engine.steering_reach() << self._effort
        return Steered(Feasibility(source, Memo(_MEMO_BYTES)), last.policy, last_but_one.policy, width, reach)

    def _watched(self) -> Steered:
        for watcher in (self._policy, *self._endgames):
            watcher.watch(self._stop)
        return self._policy
