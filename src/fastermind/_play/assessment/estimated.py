"""A guess's cost and the least cost, where a proof is out of reach.

The guess is set beside the one that `auto` plays. Both are played out by `auto` if that is quick, and
otherwise judged by the sizes of their parts. The two estimates share their bias, so the loss has little.
"""

import math
from collections.abc import Mapping
from functools import lru_cache
from typing import NamedTuple

from ..._engines.interface import AnyPosition, is_packed
from ..._game.feedback import Reply
from ..._game.game import game_of
from ..._game.rules import Rules
from ..._trees.tables import shipped_table
from ..._trees.tree import guess_after
from ..forecast import Forecast
from ..ranking import bits
from ..strategies import Strategy, strategy_for
from .totals import Totals

LONGEST_PLAY_OUT = 12_000  # guesses, over all its games
LATER_GAIN = 1.08  # later guesses tell about so many times as much as the best one now
MOST_BITS = 4.1  # a guess, over a whole large game: once the symbols are known, replies tell less
LONGEST_LINE = 24  # guesses, on the way down to a position that can be played out

Parts = Mapping[Reply, int]


class Reach(NamedTuple):
    """The largest position for some work, in each engine."""

    candidates: int
    pairs: int  # of a candidate and a guess: the wide engine's moves cost as many

    def covers(self, position: AnyPosition) -> bool:
        if is_packed(position.rules):
            return position.size <= self.candidates
        return position.exact and position.size * game_of(position.rules).guesses.count <= self.pairs


WHOLE_TREE = Reach(candidates=1_600, pairs=1 << 20)
ONE_LINE = Reach(candidates=1 << 21, pairs=1 << 28)


def totals(position: AnyPosition, guess: str) -> Totals:
    auto = strategy_for(position.rules, "auto")
    table = shipped_table(position.rules)
    best = (table and guess_after(table, position.turns)) or auto.suggest(position)
    parts, best_parts = position.parts(guess), position.parts(best)
    win = game_of(position.rules).feedback.win
    was_played = any(guess == earlier for earlier, _ in position.turns)
    is_idle = win not in parts and (was_played or len(parts) == 1)  # it neither wins nor splits the codes
    if position.lost:
        return _without_candidates(guess, best, win in parts, is_idle)
    if parts == best_parts and not is_idle:  # most likely a mirror image, which only luck would set apart
        guess = best
    games = sum(parts.values())
    if position.exact and _is_plain(position, parts, best_parts):
        return Totals(2 * games - 1, _short_total(position, parts) - (games - 1), games, best, exact=True)

    own, least = _estimates(auto, position, (best if is_idle else guess, best), (parts, best_parts))
    # Any guess can be followed by the best play as if it had not been made, so it loses one guess at most.
    excess = games if is_idle else min(own - least, games)
    if table and not position.turns:  # the table's total is known, so only the difference is estimated
        least = _table_total(position.rules)
    # Guessing the candidates in turn bounds the best total, and the total of any guess that could win.
    # The parts count more codes than the size if the guess is a candidate that the search had not found.
    in_turn = games * (max(position.size, games) + 1) / 2
    least = min(least, in_turn)
    if win in parts:
        excess = min(excess, in_turn - least)
    if excess < 0:
        return Totals(least + excess, 0, games, guess, exact=False)
    return Totals(least, excess, games, best, exact=False)


def _without_candidates(guess: str, best: str, could_win: bool, is_idle: bool) -> Totals:
    """No code that fits was found, so no new guess looks better than another. Each needs one more to win."""
    if could_win:
        return Totals(1, 0, 1, guess, exact=False)
    return Totals(2, int(is_idle), 1, best, exact=False)


def _estimates(
    auto: Strategy, position: AnyPosition, guesses: tuple[str, str], parts: tuple[Parts, Parts]
) -> tuple[float, float]:
    """The totals after the guess that is assessed and after the best guess, which come in that order."""
    forecast, best = Forecast(position), guesses[1]
    can_play = not forecast.wait_for_the_ordering
    if can_play and (played := _played_out(auto, position, *guesses)):
        return played
    measured = can_play and _measured_rate(auto, position, best)
    rate = measured or min(LATER_GAIN * max(bits(parts[1].values()), 1.0), MOST_BITS)
    own, least = (sum(parts[0].values()) * forecast.at_rate(one, rate) for one in parts)
    return own, least


@lru_cache(maxsize=16)
def _table_total(rules: Rules) -> int:
    """It takes a replay of every game."""
    table = shipped_table(rules)
    assert table
    return table.total


def _is_plain(position: AnyPosition, parts: Parts, best_parts: Parts) -> bool:
    """No tree beats a candidate that tells all the others apart, and two codes leave no choice of play."""
    could_win = game_of(position.rules).feedback.win in best_parts
    return could_win and max(best_parts.values()) == 1 and max(parts.values()) <= 2


def _short_total(position: AnyPosition, parts: Parts) -> int:
    """Of the games that go on in parts of one or two codes."""
    win = game_of(position.rules).feedback.win
    return sum(2 * size - 1 for reply, size in parts.items() if reply != win and size <= 2)


def _played_out(auto: Strategy, position: AnyPosition, guess: str, best: str) -> tuple[float, float] | None:
    least = WHOLE_TREE.covers(position) and _play_out(auto, position, best)
    own = least and (least if guess == best else _play_out(auto, position, guess))
    return (own, least) if own and least else None


def _play_out(auto: Strategy, start: AnyPosition, opening: str) -> int | None:
    """The total of the tree that `auto` grows after an opening. None if it is too long."""
    total, pending = 0, [(start, opening)]
    while pending:
        position, guess = pending.pop()
        parts = position.parts(guess)
        total += position.size + _short_total(position, parts)
        larger = [position.after(guess, reply) for reply, size in parts.items() if size > 2]
        pending += [(part, auto.suggest(part)) for part in larger]
        if total > LONGEST_PLAY_OUT:
            return None
    return total


def _measured_rate(auto: Strategy, position: AnyPosition, guess: str) -> float | None:
    """The bits that a guess tells, as `auto` plays down through the largest parts and then to the end.

    It is None if that line does not reach a position that is worth playing out and quick to play out.
    """
    if not ONE_LINE.covers(position):
        return None
    told = 0.0
    for guesses in range(1, LONGEST_LINE + 1):
        parts = position.parts(guess)
        told += bits(parts.values())
        position = position.after(guess, max(parts, key=parts.__getitem__))
        if (size := position.size) <= 2:
            break
        guess = auto.suggest(position)
        if WHOLE_TREE.covers(position):
            total = _play_out(auto, position, guess)
            return (told + math.log2(size / 2)) / (guesses + total / size - 1.5) if total else None
    return None
