"""How the listed engine's look-ahead spends its time. _core/listed/search.pyx explains its levels."""

from typing import NamedTuple

from ..._game.game import Game

_QUICK_WIDTH = 16  # the guesses that effort 0 plays out
# At effort 0, a set's size times its width times the game's guesses is at most this, which takes about a
# quarter of a second.
_QUICK_WORK = 1 << 30
_FEW_REPLIES_COST = 8  # where a reply is one or two counts, games are longer and take so many times the work
_ANY_SIZE = 1 << 30  # this reach never narrows a level


class Level(NamedTuple):
    width: int  # the most guesses that are tried on a set
    reach: int  # the most that a set's size times its width may be


def quick_reach(game: Game, guesses: int) -> int:
    """Returns the most that a set's size times its width may be at effort 0, among so many guesses."""
    return _QUICK_WORK // guesses // (1 if game.feedback.marks_positions else _FEW_REPLIES_COST)


def levels(game: Game, effort: int) -> list[Level]:
    """Returns the levels of an effort. Each step of effort about doubles the time."""
    reach = quick_reach(game, game.guesses.count)
    if effort < 0:  # each step below effort 0 quarters the width
        return [Level(1, _ANY_SIZE), Level(_QUICK_WIDTH >> -2 * effort, reach >> -2 * effort)]
    inner = [Level(1, _ANY_SIZE)] + [Level(3, reach)] * min(effort // 3, 2)
    shift = effort - (len(inner) - 1)
    return [*inner, Level(_QUICK_WIDTH << shift, reach << shift)]


def repair_levels(work: int) -> list[Level]:
    """Returns the levels for a repair. They are equally wide, as the cause of a late game can be deep."""
    width = 1 << work.bit_length() // 6
    return [Level(1, _ANY_SIZE)] + [Level(width, _ANY_SIZE)] * 3
