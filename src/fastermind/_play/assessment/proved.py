"""A guess's cost and the least cost, by the exact search.

No answer may depend on earlier calls. A search that runs to its end gives the same answer whatever its
memo holds. So the positions that are known to be quick, in three standard games, share a memo and have no
budget. Every other search has a budget, and starts from an empty memo, since a warm one would stretch it.
"""

from collections import deque
from collections.abc import Callable
from functools import lru_cache
from typing import TypeVar

from ..._base.errors import LimitNotMet
from ..._core.search.context import Context
from ..._core.search.exact import OUT_OF_REACH, Exact
from ..._core.search.guess_cost import guess_cost
from ..._core.sets.meter import Stopped
from ..._engines.interface import AnyPosition
from ..._engines.packed.position import Position, position_after
from ..._game.feedback import Turn
from ..._game.game import engine_game, game_of
from ..._game.rules import Rules
from ..budget import WorkLimit
from .totals import Totals

T = TypeVar("T")

ALWAYS_PROVED = {"4x6": 6**4, "5x8": 100, "bulls-and-cows": 100}  # up to so many candidates
FEW_GUESSES = 1 << 16
MOST_GUESSES = 1 << 20  # with more, even one pass over them outlasts the budget
MOST_CANDIDATES = 1 << 12  # with more, the budget never suffices
BUDGET = 6  # in the meter's looks at its stop flag, each of which takes 2^22 units of work
ENDGAME, ENDGAME_BUDGET = 20, 12  # so few candidates, among at most FEW_GUESSES, get this larger budget
MEMO_BYTES = 1 << 24
KEPT_GAMES, KEPT_SEARCHES = 4, 8


def totals(position: AnyPosition, guess: str) -> Totals | None:
    """None if they are out of reach."""
    if not isinstance(position, Position) or len(position) > MOST_CANDIDATES:
        return None
    rules, root = position.rules, position.root()
    searches, guesses, games = _searches_of(rules), game_of(rules).guesses, len(position)

    def own_total(exact: Exact) -> int:
        return guess_cost(exact, root, guesses.pack(guess))

    if games <= searches.always_proved:
        own, least = searches.warm(lambda exact: (own_total(exact), exact.bound(root, OUT_OF_REACH)))
        return _compared(own, least, games, None)
    if (optimum := _optimum(rules, position.turns)) and (total := _within_budget(position, own_total)):
        least, best = optimum
        return _compared(total, least, games, guesses.unpack(best))
    return None


def _compared(own: int, least: int, games: int, best: str | None) -> Totals:
    """A person may play a guess that is never suggested, such as one with a leading zero, and do better."""
    return Totals(min(own, least), max(own - least, 0), games, best, exact=True)


def best_guess(position: AnyPosition) -> str:
    """For a position that is always proved."""
    assert isinstance(position, Position)
    best = _searches_of(position.rules).warm(lambda exact: exact.suggest(position.root()))
    return game_of(position.rules).guesses.unpack(best)


class _Searches:
    """The exact searches of one game that are kept between calls, with their buffers and pages of guesses."""

    def __init__(self, rules: Rules) -> None:
        self._rules = rules
        self._warm, self._cold = (deque[Exact](maxlen=KEPT_SEARCHES) for _ in range(2))
        promised = (most for name, most in ALWAYS_PROVED.items() if _is_alike(rules, Rules.named(name)))
        self.always_proved = next(promised, 0)

    def warm(self, ask: Callable[[Exact], T]) -> T:
        """Asks a search that keeps its memo, and has no budget."""
        exact = self._take(self._warm)
        answer = ask(exact)
        self._warm.append(exact)
        return answer

    def cold(self, ask: Callable[[Exact], T], budget: int) -> T | None:
        """Asks a search with an empty memo. The answer is None if the budget runs out."""
        exact = self._take(self._cold)
        exact.forget()
        exact.watch(WorkLimit(budget))
        try:
            answer = ask(exact)
        except (Stopped, LimitNotMet):  # the second is for games too long for the engine
            answer = None
        self._cold.append(exact)
        return answer

    def _take(self, idle: deque[Exact]) -> Exact:
        """Each thread gets a search to itself. A search that Ctrl-C interrupts is not put back."""
        try:
            return idle.pop()
        except IndexError:
            return Exact(Context(engine_game(self._rules), memory=MEMO_BYTES))


_searches_of = lru_cache(maxsize=KEPT_GAMES)(_Searches)


def _is_alike(rules: Rules, other: Rules) -> bool:
    return game_of(rules).shape == game_of(other).shape


@lru_cache(maxsize=1 << 12)
def _optimum(rules: Rules, turns: tuple[Turn, ...]) -> tuple[int, int] | None:
    """The least total, and a packed guess that reaches it, if the budget finds them."""
    position = position_after(rules, turns)
    root = position.root()
    return _within_budget(position, lambda exact: (exact.bound(root, OUT_OF_REACH), exact.suggest(root)))


def _within_budget(position: Position, ask: Callable[[Exact], T]) -> T | None:
    _, guesses, feedback = game_of(position.rules)
    if guesses.count > MOST_GUESSES:
        return None
    budget = ENDGAME_BUDGET if len(position) <= ENDGAME and guesses.count <= FEW_GUESSES else BUDGET
    is_dear = guesses.count > FEW_GUESSES or feedback.orderless  # the meter then misses much of the work
    return _searches_of(position.rules).cold(ask, budget // 3 if is_dear else budget)
