"""A guess's cost and the least cost, where a proof is out of reach.

The guess is compared with the one that `auto` plays. Both are played out by `auto` if that is quick, and
otherwise judged by the sizes of their parts. Both estimates have the same bias, so it mostly cancels out.
It does not cancel in games like the contest, so there `auto` plays out a sample of the games.

At effort 0, `auto` plays at that effort, and only small positions are played out.
"""

import math
from bisect import bisect
from collections import Counter
from collections.abc import Mapping
from functools import lru_cache
from itertools import accumulate
from typing import NamedTuple

from ..._engines.interface import DEFAULT_EFFORT, Position, Search, short_total
from ..._game.game import Game
from ..._game.scoring import AnyReply
from ..._trees.tables import shipped_nodes, shipped_table
from ..forecast import Forecast, bits
from ..strategies import after_turns
from .keeping import kept_by_position, shared_auto
from .totals import Totals

LATER_GAIN = 1.08  # later guesses tell about so many times as much as the best one does now
MOST_BITS = 4.1  # no large game with counts averages more bits a guess, as its late replies tell little
LONGEST_LINE = 24  # the most guesses that are played to reach a position that is small enough to play out
SAMPLED_GAMES = 8  # the games that are played after a guess, where only a sample is played out
SAMPLED_AFTER_OPENING = 48  # a player repeats its opening in every game, so that error would not average out
QUICKLY_PLAYED_OUT = 128  # at effort 0, positions of up to so many candidates are played out

Parts = Mapping[AnyReply, int]


class _Yardstick(NamedTuple):
    """What every guess of a position is measured against."""

    best: str  # the guess that `auto` plays
    parts: Parts
    bits: float
    total: float | None  # the total of the games that `auto` plays after that guess, if they are played out


def totals(position: Position, guess: str, effort: int = DEFAULT_EFFORT) -> Totals:
    stand_in = _stand_in(position)
    yardstick = _yardstick(position, effort, stand_in is None and position.exact)
    if stand_in is not None:
        return _on_a_sample(position, guess, stand_in.parts(guess), yardstick)
    best, best_parts = yardstick.best, yardstick.parts
    parts: Parts = position.parts(guess)
    could_win, games = position.game.feedback.win in parts, sum(parts.values())
    is_idle = not could_win and _tells_nothing(position, guess, parts)
    if position.lost:
        return _without_candidates(guess, best, could_win, is_idle)
    if _is_plain(position, best_parts) and max(parts.values()) <= 2:
        return Totals(2 * games - 1, short_total(parts.values()) - could_win - (games - 1), games, best, True)

    if is_idle or parts == best_parts:  # guesses with equal parts are probably symmetric, so equally good
        guess, parts = best, best_parts
    own, least = _estimates(position, guess, parts, yardstick, effort)
    # Any guess can be followed by the best play as if it had not been made, so it loses one guess at most.
    # That fails in hard mode, where the guess's reply may rule the best play out.
    excess = games if is_idle else min(own - least, math.inf if position.game.hard else games)
    # Where there is a table, its total is known, so only the difference is estimated.
    if not position.turns and shipped_nodes(position.game) is not None:
        least = _table_total(position.game)
    # Guessing the candidates in turn bounds the best total, and the total of any guess that could win.
    # The parts count more codes than the size if the guess is a candidate that the search had not found.
    in_turn = games * (max(position.size, games) + 1) / 2
    least = min(least, in_turn)
    excess = min(excess, in_turn - least + (0 if could_win else games))
    if excess < 0:
        return Totals(least + excess, 0, games, guess, exact=False)
    return Totals(least, excess, games, best, exact=False)


@kept_by_position
def _yardstick(position: Position, effort: int, is_exact: bool) -> _Yardstick:
    """`is_exact` permits a play-out. It is an argument so that it is a part of the kept result's key."""
    best = after_turns(shared_auto(position.engine, effort), position.turns).suggest(position)
    parts = (_stand_in(position) or position).parts(best)
    is_played_out = (
        is_exact
        and (effort or position.size <= QUICKLY_PLAYED_OUT)
        and position.engine.can_play_every_game(position)
        and not Forecast(position).wait_for_the_ordering
    )
    total = _played_out(position, best, effort) if is_played_out else None
    return _Yardstick(best, parts, bits(parts.values()), total)


def _stand_in(position: Position) -> Position | None:
    """A sample cannot stand in where orderings must be tried one by one, since their number matters there."""
    return None if position.game.hides_order else position.stand_in


def _tells_nothing(position: Position, guess: str, parts: Parts) -> bool:
    return len(parts) == 1 or guess in dict(position.turns)


def _on_a_sample(position: Position, guess: str, parts: Parts, yardstick: _Yardstick) -> Totals:
    """Compares the two guesses by the information in their replies, on a sample of many codes.

    The loss does not depend on how many codes fit. So they are counted only if `expected` is read.
    """
    rate, games = _likely_rate(position, yardstick), sum(parts.values())
    is_idle = _tells_nothing(position, guess, parts) and guess not in position
    loss = 1 if is_idle else min((yardstick.bits - bits(parts.values())) / rate, 1)

    def least() -> float:
        size, win = max(position.size, games), position.game.feedback.win
        scaled = {reply: count * size // games for reply, count in yardstick.parts.items() if reply != win}
        return Forecast(position).at_rate(scaled, rate) + min(loss, 0)

    return Totals(least, max(loss, 0), 1, guess if loss < 0 else yardstick.best, exact=False)


def _without_candidates(guess: str, best: str, could_win: bool, is_idle: bool) -> Totals:
    """No code that fits was found, so no new guess looks better than another. Each needs one more to win."""
    if could_win:
        return Totals(1, 0, 1, guess, exact=False)
    return Totals(2, int(is_idle), 1, best, exact=False)


def _estimates(
    position: Position, guess: str, parts: Parts, yardstick: _Yardstick, effort: int
) -> tuple[float, float]:
    """Estimates the total of a guess with these parts, and that of the best guess."""
    best, least = yardstick.best, yardstick.total
    if least and (own := least if guess == best else _played_out(position, guess, effort)):
        return own, least
    forecast = Forecast(position)
    can_play = effort and not forecast.wait_for_the_ordering
    if can_play and _sizes_mislead(position):
        return _sampled_total(position, guess), _sampled_total(position, best)
    rate = (can_play and _measured_rate(position, best)) or _likely_rate(position, yardstick)
    games = sum(parts.values())
    return games * forecast.at_rate(parts, rate), games * forecast.at_rate(yardstick.parts, rate)


@lru_cache(maxsize=16)
def _table_total(game: Game) -> int:
    """The total is kept, since finding it takes a replay of every game."""
    table = shipped_table(game)
    assert table
    return table.total


def _is_plain(position: Position, best_parts: Parts) -> bool:
    """Whether the best guess is a candidate that tells all the others apart, which no tree beats.

    The total of a guess whose parts have at most two codes is then certain too, as they leave no choice.
    """
    return position.game.feedback.win in best_parts and max(best_parts.values()) == 1 and position.exact


def _played_out(position: Position, guess: str, effort: int) -> float | None:
    with shared_auto(position.engine, effort).lend() as search:
        return search.played_out(position, guess)


def _sizes_mislead(position: Position) -> bool:
    """Whether the game is like the contest, and the position is small enough for a sample to be played out.

    In such a game, replies tell which symbols the secret has far sooner than where they stand. So a guess
    such as 000000 leaves parts that take longer than others of their size, and sizes alone would flatter it.
    """
    game, engine = position.game, position.engine
    is_like_the_contest = game.secrets.distinct and game.feedback.either_order and engine.builds_trees
    return is_like_the_contest and engine.can_play_one_game(position)


@kept_by_position
def _sampled_total(position: Position, guess: str) -> float:
    games = SAMPLED_GAMES if position.turns else SAMPLED_AFTER_OPENING
    with shared_auto(position.engine, DEFAULT_EFFORT).lend() as search:
        return position.size * _sampled_mean(search, position, guess, games)


def _sampled_mean(search: Search, position: Position, guess: str, games: int) -> float:
    """Estimates the mean guesses to finish after an opening, by playing so many games with the search.

    Every part is first costed by its size. The games are then spread evenly over the codes of the parts that
    leave a choice, and each corrects the mean by how far its own part turned out to differ from that cost.
    """
    parts, forecast = position.parts(guess), Forecast(position)
    mean = forecast.typical(parts)
    if not (replies := sorted((reply for reply in parts if parts[reply] > 2), key=parts.__getitem__)):
        return mean
    ends = list(accumulate(parts[reply] for reply in replies))
    ranks = ((2 * number + 1) * ends[-1] // (2 * games) for number in range(games))
    for reply, its_games in Counter(replies[bisect(ends, rank)] for rank in ranks).items():
        part = position.after((guess, reply))
        played = 1 + _sampled_mean(search, part, search.rough(part), its_games)
        mean += (played - forecast.typical({reply: part.size})) * its_games / games * ends[-1] / position.size
    return mean


def _likely_rate(position: Position, yardstick: _Yardstick) -> float:
    """Returns the mean bits that a later guess is likely to tell, from what the best guess tells now."""
    most_bits = math.inf if position.game.feedback.marks_positions else MOST_BITS
    return min(LATER_GAIN * max(yardstick.bits, 1.0), most_bits)


@kept_by_position
def _measured_rate(position: Position, guess: str) -> float | None:
    """Measures the mean bits that a guess tells from here to the end of the game.

    `auto` plays on through the largest part of each guess, until the position is small enough to play out
    whole. The result is None if that never happens, or if only two codes are left by then.
    """
    if not position.engine.can_play_one_game(position):
        return None
    told = 0.0
    for guesses in range(1, LONGEST_LINE + 1):
        parts = position.parts(guess)
        told += bits(parts.values())
        position = position.after((guess, max(parts, key=parts.__getitem__)))
        if (size := position.size) <= 2:
            break
        guess = shared_auto(position.engine, DEFAULT_EFFORT).suggest(position)
        if position.engine.can_play_every_game(position):
            total = _played_out(position, guess, DEFAULT_EFFORT)
            return (told + math.log2(size / 2)) / (guesses + total / size - 1.5) if total else None
    return None
