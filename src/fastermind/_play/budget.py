"""Keeping a player's wait short. Work is counted, not timed, so every machine gives the same answer."""

from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

from .._core.sets.meter import Stopped
from .._engines.packed.effort import DEFAULT_EFFORT
from .._engines.packed.position import Position, position_after
from .._game.feedback import Turn
from .._game.game import game_of
from .strategies import Settings, Strategy


class WorkLimit:
    """A stop flag that sets itself once a search has looked at it so often. Looks are 2^22 units apart."""

    def __init__(self, looks: int) -> None:
        self._looks_left = looks

    def is_set(self) -> bool:
        self._looks_left -= 1
        return self._looks_left < 0


class _Budget(NamedTuple):
    surely_within: int  # codes: a look-ahead on so few needs no limit
    looks: int  # about a second's work
    surely_beyond: int  # codes: on more it is not worth starting


_FEW_GUESSES = 1 << 16  # the look-ahead ranks them all, and a unit of that work takes longer than a climb's
_AMONG_FEW_GUESSES = _Budget(1 << 10, 48, _FEW_GUESSES)
_AMONG_MANY_GUESSES = _Budget(1 << 15, 192, 1 << 19)


def suggest_in_time(strategy: Strategy, position: Position) -> str:
    """Up to its default effort, the look-ahead plays as `auto` does where it would take too long."""
    if strategy.kind != "lookahead" or not 0 < strategy.effort <= DEFAULT_EFFORT:
        return strategy.suggest(position)
    few_guesses = game_of(strategy.rules).guesses.count <= _FEW_GUESSES
    budget = _AMONG_FEW_GUESSES if few_guesses else _AMONG_MANY_GUESSES
    if len(position) <= budget.surely_within:
        return strategy.suggest(position)
    guess = None
    if len(position) <= budget.surely_beyond:
        guess = _suggest_within(budget.looks, strategy.settings, position.turns)
    return guess or replace(strategy, effort=0).suggest(position)


@lru_cache(maxsize=256)
def _suggest_within(looks: int, settings: Settings, turns: tuple[Turn, ...]) -> str | None:
    """The search starts afresh, since the work that a memo saves would depend on earlier calls."""
    strategy = Strategy(*settings)
    try:
        return strategy.suggest(position_after(strategy.rules, turns), stop=WorkLimit(looks))
    except Stopped:
        return None
