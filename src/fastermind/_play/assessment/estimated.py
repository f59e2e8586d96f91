"""A guess's cost and the least cost, where a proof is out of reach.

The guess is compared with the one that `auto` plays. Both are played out by `auto` if that is quick, and
otherwise judged by the sizes of their parts. Both estimates have the same bias, so it mostly cancels out.
It does not cancel in games like the contest, so there `auto` plays out a sample of the games.
"""

import math
from bisect import bisect
from collections import Counter
from collections.abc import Mapping
from functools import lru_cache
from itertools import accumulate

from ..._base.caching import BoundedCache
from ..._engines.interface import Position, Search
from ..._game.game import Game
from ..._game.scoring import AnyReply
from ..._trees.tables import shipped_nodes, shipped_table
from ..forecast import Forecast, bits
from ..strategies import Auto, after_turns
from .totals import Totals

LONGEST_PLAY_OUT = 12_000  # a play-out is given up once its games together have taken so many guesses
LATER_GAIN = 1.08  # later guesses tell about so many times as much as the best one does now
MOST_BITS = 4.1  # no large game with counts averages more bits a guess, as its late replies tell little
LONGEST_LINE = 24  # the most guesses that are played to reach a position that is small enough to play out
SAMPLED_GAMES = 8  # the games that are played after a guess, where only a sample is played out
SAMPLED_AFTER_OPENING = 48  # a player repeats its opening in every game, so that error would not average out

Parts = Mapping[AnyReply, int]

_sampled_totals: BoundedCache[object, float] = BoundedCache(1 << 12)


def totals(position: Position, guess: str) -> Totals:
    auto, has_table = Auto(position.engine), shipped_nodes(position.game) is not None
    best = after_turns(auto, position.turns).suggest(position)
    parts, best_parts = position.parts(guess), position.parts(best)
    win = position.game.feedback.win
    was_played = any(guess == earlier for earlier, _ in position.turns)
    is_idle = win not in parts and (was_played or len(parts) == 1)  # it neither wins nor splits the codes
    if position.lost:
        return _without_candidates(guess, best, win in parts, is_idle)
    if parts == best_parts and not is_idle:  # the two guesses are probably symmetric, so equally good
        guess = best
    games = sum(parts.values())
    if position.exact and _is_plain(position, parts, best_parts):
        return Totals(2 * games - 1, _short_total(position, parts) - (games - 1), games, best, exact=True)

    own, least = _estimates(auto, position, (best if is_idle else guess, best), (parts, best_parts))
    # Any guess can be followed by the best play as if it had not been made, so it loses one guess at most.
    # That fails in hard mode, where the guess's reply may rule the best play out.
    excess = games if is_idle else min(own - least, math.inf if position.game.hard else games)
    if has_table and not position.turns:  # the table's total is known, so only the difference is estimated
        least = _table_total(position.game)
    # Guessing the candidates in turn bounds the best total, and the total of any guess that could win.
    # The parts count more codes than the size if the guess is a candidate that the search had not found.
    in_turn = games * (max(position.size, games) + 1) / 2
    least = min(least, in_turn)
    excess = min(excess, in_turn - least + (0 if win in parts else games))
    if excess < 0:
        return Totals(least + excess, 0, games, guess, exact=False)
    return Totals(least, excess, games, best, exact=False)


def _without_candidates(guess: str, best: str, could_win: bool, is_idle: bool) -> Totals:
    """No code that fits was found, so no new guess looks better than another. Each needs one more to win."""
    if could_win:
        return Totals(1, 0, 1, guess, exact=False)
    return Totals(2, int(is_idle), 1, best, exact=False)


def _estimates(
    auto: Auto, position: Position, guesses: tuple[str, str], parts: tuple[Parts, Parts]
) -> tuple[float, float]:
    """Estimates two totals. Each pair has the guess that is assessed first, and the best guess second."""
    forecast, best = Forecast(position), guesses[1]
    can_play = not forecast.wait_for_the_ordering
    if can_play and (played := _played_out(auto, position, *guesses)):
        return played
    if can_play and _sizes_mislead(position):
        return _sampled_total(auto, position, guesses[0]), _sampled_total(auto, position, best)
    measured = can_play and _measured_rate(auto, position, best)
    most_bits = math.inf if position.game.feedback.marks_positions else MOST_BITS
    rate = measured or min(LATER_GAIN * max(bits(parts[1].values()), 1.0), most_bits)
    own, least = (sum(parts[0].values()) * forecast.at_rate(one, rate) for one in parts)
    return own, least


@lru_cache(maxsize=16)
def _table_total(game: Game) -> int:
    """The total is kept, since finding it takes a replay of every game."""
    table = shipped_table(game)
    assert table
    return table.total


def _is_plain(position: Position, parts: Parts, best_parts: Parts) -> bool:
    """Whether both totals are certain without a search.

    No tree beats a candidate that tells all the others apart, and a part of two codes leaves no choice.
    """
    could_win = position.game.feedback.win in best_parts
    return could_win and max(best_parts.values()) == 1 and max(parts.values()) <= 2


def _short_total(position: Position, parts: Parts) -> int:
    """Returns the further guesses that the games in parts of one or two codes take together."""
    win = position.game.feedback.win
    return sum(2 * size - 1 for reply, size in parts.items() if reply != win and size <= 2)


def _played_out(auto: Auto, position: Position, guess: str, best: str) -> tuple[float, float] | None:
    least = position.engine.can_play_every_game(position) and _play_out(auto, position, best)
    own = least and (least if guess == best else _play_out(auto, position, guess))
    return (own, least) if own and least else None


def _play_out(auto: Auto, start: Position, opening: str) -> int | None:
    """Returns the total of the tree that `auto` grows after an opening, or None if it is too long."""
    total, pending = 0, [(start, opening)]
    while pending:
        position, guess = pending.pop()
        parts = position.parts(guess)
        total += position.size + _short_total(position, parts)
        larger = [position.after((guess, reply)) for reply, size in parts.items() if size > 2]
        pending += [(part, auto.suggest(part)) for part in larger]
        if total > LONGEST_PLAY_OUT:
            return None
    return total


def _sizes_mislead(position: Position) -> bool:
    """Whether the game is like the contest, and the position is small enough for a sample to be played out.

    In such a game, replies tell which symbols the secret has far sooner than where they stand. So a guess
    such as 000000 leaves parts that take longer than others of their size, and sizes alone would flatter it.
    """
    game, engine = position.game, position.engine
    is_like_the_contest = game.secrets.distinct and game.feedback.either_order and engine.builds_trees
    return is_like_the_contest and engine.can_play_one_game(position)


def _sampled_total(auto: Auto, position: Position, guess: str) -> float:
    """The total is kept, since a player's games often share their first moves."""
    key = position.game, position.turns, guess
    if (total := _sampled_totals.get(key)) is None:
        games = SAMPLED_GAMES if position.turns else SAMPLED_AFTER_OPENING
        with auto.lend() as search:
            total = position.size * _sampled_mean(search, position, guess, games)
        _sampled_totals.put(key, total, 1)
    return total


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


def _measured_rate(auto: Auto, position: Position, guess: str) -> float | None:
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
        guess = auto.suggest(position)
        if position.engine.can_play_every_game(position):
            total = _play_out(auto, position, guess)
            return (told + math.log2(size / 2)) / (guesses + total / size - 1.5) if total else None
    return None
