"""How the look-ahead spends its time, by effort and by the size of a set.

The look-ahead has *levels*. A level rates a guess by *playing it out*: a lower level finishes its games.

The figures were tuned on contest-8 for the most guesses saved per second. Changing one changes the
trees that the documented commands build, so the shipped tables must then be rebuilt.
"""

from collections.abc import Callable, Sequence
from functools import cache, partial
from typing import NamedTuple

from ..._core.sets.position import FEW_GUESSES, MOST_RATED_ON
from ..trees import GREEDY, HASTY

# A play-out is charged this many guesses for each one past the limit. The charge is mild, since a repair
# can often shorten such a game until it keeps to the limit.
PENALTY = 2
REFINING_REACH = 1 << 12  # when a tree is refined, a set's size times the guesses tried on it is about this

# A play-out is given up once its forecast is too far behind the best guess so far. The gap that is allowed is
# the patience times the square root of the codes that are still to be played. The best guess may look far
# worse than it is, so the high efforts, which can afford to, have more patience.
_PATIENCE = 48
_PATIENT_FROM = 7  # the least effort that has more patience

_QUICKLY_RATED = 255  # the kernels rate guesses most quickly on a set of up to so many codes
_TINY, _SMALL, _MIDDLING, _LARGE = 16, 64, 512, 16384  # a set is tiny below 16 codes, and so on


class Plan(NamedTuple):
    """How one level picks a guess for a set of some size."""

    climbs: int  # how many hill climbs look for good guesses, where the guesses are too many to rate them all
    entrants: tuple[int, ...] = ()  # how many guesses are played out by level 0, then by level 1, and so on
    patience: int = _PATIENCE


class Level(NamedTuple):
    endgame: int  # sets up to this size are solved exactly, if every guess can be ranked
    plan_for: Callable[[int], Plan]


@cache
def levels(effort: int) -> Sequence[Level]:
    """Returns the levels of an effort. The last level chooses, and each plays out with lower levels."""
    if effort < 0:
        return [Level(0, _greedy if effort == GREEDY else _hasty)]
    if effort == 0:  # exact endgames in its play-outs would take a quarter of the time, and gain nothing
        return [Level(0, _greedy), Level(12, _quick)]
    patience = _PATIENCE if effort < _PATIENT_FROM else 4 * _PATIENCE
    top = Level(12 + 8 * effort, partial(_knockout, 2 << effort, patience))
    return [Level(8, _greedy), Level(12, _quick), Level(24, _thorough), top]


def most_rated(effort: int) -> tuple[int, int]:
    """Returns the most guesses that are all rated, and the most codes on which a climb rates a guess."""
    if effort == HASTY:
        return 1 << 11, _QUICKLY_RATED
    return FEW_GUESSES, 1 << 11 if effort == GREEDY else MOST_RATED_ON


def _hasty(size: int) -> Plan:
    return Plan(climbs=4 if size < _SMALL else 1)


def _greedy(size: int) -> Plan:
    return Plan(climbs=1 if _SMALL <= size < _LARGE // 4 else 2)


def _quick(size: int) -> Plan:
    if size < _TINY:
        return Plan(4, (3,))
    if size < _SMALL:
        return Plan(8, (8,))
    if size < _MIDDLING:
        return Plan(8, (6,))
    return Plan(4)


def _thorough(size: int) -> Plan:
    if size < _TINY:
        return Plan(16, (8,))
    if size < _MIDDLING:
        return Plan(32, (32,))
    if size < _LARGE:
        return Plan(12, (12,))
    return Plan(8)


def _knockout(width: int, patience: int, size: int) -> Plan:
    """Each step of effort doubles the width, and about doubles the time."""
    rounds: tuple[int, ...]
    if size < _TINY:
        rounds = (width // 2, width // 32)
    elif size < _MIDDLING:
        rounds = (width, width // 6, width // 28)
    elif size < _LARGE:
        rounds = (width, width // 8, width // 64)
    else:
        rounds = (width // 4, width // 32, width // 256)
    return Plan(max(width, 4), tuple(entrants for entrants in rounds if entrants > 1), patience)
