"""The chance of winning within the tries, and the guess that has the best chance.

Each answer comes from the first of these that is quick: a proof, a play-out, and a forecast from the mean
length of the games. In this module, `tries` is the number of tries that are left.
"""

from typing import NamedTuple

from ..._engines.interface import DEFAULT_EFFORT, NO_LIMIT, Position
from ..._trees.subtree import longer_than
from ..forecast import Forecast
from ..strategies import Auto, Optimal, SearchStrategy, Strategy, after_turns
from . import estimated, proved
from .keeping import shared_auto

_MOST_SEARCHED = NO_LIMIT - 1  # a compiled search takes at most this many tries


class Chance(NamedTuple):
    share: float  # of the secrets that fit, the share that is found within the tries
    exact: bool


def best_guess(searcher: SearchStrategy, plain: Strategy, position: Position, tries: int) -> str:
    """Returns the guess with the best chance. `plain` is how the searcher plays when it has no tries."""
    if not tries:
        return plain.suggest(position)
    tries = min(tries, _MOST_SEARCHED)
    if isinstance(searcher, Optimal):
        return searcher.suggest_within(position, tries)
    known_wins = wins_of_tree(plain, position, tries)
    if known_wins is not None and known_wins == len(position):
        return plain.suggest(position)
    if optimum := proved.most_wins(position, tries, searcher.candidates_only):
        return optimum[0]
    with searcher.lend_steering() as steering:
        return steering.best(position, tries, plain.suggest(position), known_wins)


def of_guess(position: Position, tries: int, guess: str) -> Chance:
    """Returns the chance of winning in time after this guess, with the best play afterwards."""
    if not tries or not (parts := position.parts(guess)):
        return Chance(0.0, exact=not tries)
    games, searched = sum(parts.values()), min(tries, _MOST_SEARCHED)
    if max(parts.values()) < tries:  # each part can be guessed in turn
        return Chance(1.0, position.exact)
    wins, is_proved = _wins(position, searched, guess)
    if wins == games or (wins is not None and tries == searched):
        return Chance(wins / games, position.exact and (is_proved or wins == games))
    mean = estimated.totals(position, guess).mean()
    return Chance(Forecast(position).chance(parts, mean, tries), exact=False)


def of_best_guess(position: Position, tries: int) -> Chance:
    if not tries:
        return Chance(0.0, exact=True)
    share, exact = of_guess(position, tries, best_guess(*_auto_at(position), position, tries))
    is_unbeaten = share == 1 or tries == 1 or (tries == 2 and position.engine.ranks_every_guess)
    if not is_unbeaten and tries <= _MOST_SEARCHED and (optimum := proved.most_wins(position, tries, False)):
        return Chance(optimum[1] / len(position), exact=True)
    return Chance(share, exact and is_unbeaten)


def _wins(position: Position, tries: int, guess: str) -> tuple[int | None, bool]:
    """Counts the games that the guess wins in time, if that is quick, and says whether it is proved."""
    if tries > 2 and (wins := proved.wins(position, tries, guess)) is not None:
        return wins, True
    auto, plain = _auto_at(position)
    is_in_a_tree = plain is not auto and guess == plain.suggest(position)
    known_wins = wins_of_tree(plain, position, tries) if is_in_a_tree else None
    if known_wins is not None and known_wins == len(position):
        return known_wins, True
    with auto.lend_steering() as steering:
        wins = steering.wins(position, tries, guess)
    return max((count for count in (wins, known_wins) if count is not None), default=None), tries <= 2


def wins_of_tree(strategy: Strategy, position: Position, tries: int) -> int | None:
    """Counts the games that the strategy wins in time, if it has a whole tree for the position."""
    lengths = strategy.lengths(position)
    return None if lengths is None else len(position) - longer_than(tries, lengths)


def _auto_at(position: Position) -> tuple[Auto, Strategy]:
    """Returns `auto`, and how it plays this position without tries, which may be from a table."""
    auto = shared_auto(position.engine, DEFAULT_EFFORT)
    return auto, after_turns(auto, position.turns)
