"""A guess's cost and the least cost, and the games that it wins in time, by the exact search.

No answer may depend on earlier calls. A search that runs to its end gives the same answer whatever its
memo holds. So the positions that are known to be quick, in three standard games, share a memo and have no
budget. Every other search has a budget of work, and starts from an empty memo, since with a *warm* memo,
which earlier searches have filled, the same budget would go further.
"""

from collections.abc import Callable
from functools import lru_cache, partial
from typing import TYPE_CHECKING, Generic, TypeVar

from ..._base.errors import LimitNotMet
from ..._base.pool import Pool
from ..._engines.interface import DEFAULT_EFFORT, FEW_GUESSES, Position, SearchOptions, Stopped, WorkLimit
from ..._engines.trees import OUT_OF_REACH, Prover, TreeEngine
from ..._game.rules import Rules, game_of
from .keeping import KEPT_GAMES, kept_by_position
from .totals import Totals

if TYPE_CHECKING:
    from ..._engines.goals import MostWinsProver

T = TypeVar("T")
P = TypeVar("P", bound=Prover)

ALWAYS_PROVED = {"4x6": 6**4, "5x8": 100, "bulls-and-cows": 100}  # for each game, up to so many candidates
MOST_GUESSES = 1 << 20  # in a game with more guesses, even one pass over them outlasts the budget
MOST_CANDIDATES = 1 << 12  # with more candidates, the budget never suffices
# With more than MOST_TRIED_ANYWAY candidates, no proof of a loss is tried if the candidates times the guesses
# exceed MOST_SCORES, since the budget hardly ever suffices.
MOST_SCORES, MOST_TRIED_ANYWAY = 1 << 24, 1 << 7
QUICKLY_PROVED = 16  # effort 0 proves only the games of ALWAYS_PROVED, and only up to so many candidates
BUDGET = 6  # the work for one search, in the unit that WorkLimit takes
ENDGAME, ENDGAME_BUDGET = 20, 12  # up to ENDGAME candidates get the larger budget, if the guesses are few
MEMO_BYTES = 1 << 24
KEPT_PROVERS = 8


def totals(position: Position, guess: str, effort: int = DEFAULT_EFFORT) -> Totals | None:
    """Returns None if a proof is out of reach."""
    if not position.engine.builds_trees or len(position) > (MOST_CANDIDATES if effort else QUICKLY_PROVED):
        return None
    engine, games = position.engine.trees, len(position)
    provers = _provers_of(engine)
    if games <= provers.always_proved:
        prover = provers.warm.take(provers.make)  # a with statement would take longer than these searches
        own, least = prover.total_after(position, guess), prover.bound(engine.root(position), OUT_OF_REACH)
        provers.warm.give_back(prover)
        return _compared(own, least, games, None)
    is_hopeless = games > MOST_TRIED_ANYWAY and games * position.game.guesses.count > MOST_SCORES
    if not effort or is_hopeless or not (optimum := _optimum(position)):
        return None
    total = _within_budget(provers, position, lambda prover: prover.total_after(position, guess))
    return _compared(total, optimum[0], games, engine.unpack(optimum[1])) if total else None


def _compared(own: int, least: int, games: int, best: str | None) -> Totals:
    """Compares a guess's own total with the least total of the guesses that may be suggested.

    A person may play a guess that is never suggested, such as one with a leading zero, and do better.
    """
    if own < least:
        least = own
    return Totals(least, own - least, games, best, exact=True)


def best_guess(position: Position) -> str:
    """Returns an optimal guess. The position must be one of those that are always proved."""
    provers = _provers_of(position.engine.trees)
    with provers.warm.lend(provers.make) as prover:
        return prover.best(position)


@kept_by_position
def most_wins(position: Position, tries: int, candidates_only: bool) -> tuple[str, int] | None:
    """Returns the optimal guess for the tries and the games that it wins, or None if that is out of reach."""
    return _for_tries(position, candidates_only, lambda prover: prover.best_within(position, tries))


def wins(position: Position, tries: int, guess: str) -> int | None:
    """Returns the most games that are won in time after the guess, or None if a proof is out of reach."""
    from ..._engines.steering import wins_after

    return _for_tries(position, False, lambda prover: wins_after(position, guess, tries, prover.wins))


def _for_tries(position: Position, candidates_only: bool, ask: "Callable[[MostWinsProver], T]") -> T | None:
    if not position.engine.builds_trees or len(position) > MOST_CANDIDATES:
        return None
    provers = _provers_of_wins(position.engine.trees, candidates_only)
    if len(position) > provers.always_proved:
        return _within_budget(provers, position, ask)
    with provers.warm.lend(provers.make) as prover:
        return ask(prover)


class _KeptProvers(Generic[P]):
    """The provers of one game that are kept between calls. Only the warm ones keep their memos."""

    def __init__(self, engine: TreeEngine, make: Callable[[], P]) -> None:
        self.make = make
        self.warm, self.cold = (Pool[P](lambda idle: len(idle) <= KEPT_PROVERS) for _ in range(2))
        shapes = {game_of(Rules.named(name)).shape: most for name, most in ALWAYS_PROVED.items()}
        self.always_proved = shapes.get(engine.game.shape, 0)


@lru_cache(maxsize=KEPT_GAMES)
def _provers_of(engine: TreeEngine) -> _KeptProvers[Prover]:
    return _KeptProvers(engine, partial(engine.optimal, SearchOptions(memo_bytes=MEMO_BYTES)))


@lru_cache(maxsize=KEPT_GAMES)
def _provers_of_wins(engine: TreeEngine, candidates_only: bool) -> "_KeptProvers[MostWinsProver]":
    from ..._engines.goals import most_wins_prover

    return _KeptProvers(engine, partial(most_wins_prover, engine, SearchOptions(candidates_only, MEMO_BYTES)))


@kept_by_position
def _optimum(position: Position) -> tuple[int, int] | None:
    """Returns the least total and the number of a guess that reaches it, or None if the budget runs out."""
    engine = position.engine.trees

    def solve(prover: Prover) -> tuple[int, int]:
        return prover.bound(engine.root(position), OUT_OF_REACH), engine.pack(prover.best(position))

    return _within_budget(_provers_of(engine), position, solve)


def _within_budget(provers: _KeptProvers[P], position: Position, ask: Callable[[P], T]) -> T | None:
    """Asks a prover with an empty memo. The answer is None if the budget runs out."""
    guesses = position.game.guesses.count
    if guesses > MOST_GUESSES:
        return None
    budget = ENDGAME_BUDGET if len(position) <= ENDGAME and guesses <= FEW_GUESSES else BUDGET
    if guesses > FEW_GUESSES or position.game.feedback.orderless:  # much of the work then goes uncounted
        budget //= 3
    budget = max(budget, position.engine.trees.promised_budget(position))
    with provers.cold.lend(provers.make) as prover:
        prover.forget()
        prover.watch(WorkLimit(budget))
        try:
            return ask(prover)
        except (Stopped, LimitNotMet):  # LimitNotMet means that a game would be too long for the engine
            return None
