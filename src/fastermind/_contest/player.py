"""The contest's entry point."""

from collections.abc import Iterable
from functools import cache
from typing import Any

from .._base.caching import BoundedCache
from .._base.checks import read_items
from .._base.errors import InvalidInput
from .._engines.interface import contradiction
from .._game.codes import MAX_HISTORY, read_history, read_number
from .._game.feedback import Turn, Win
from .._game.rules import Rules
from .._game.terms import DIGITS
from .._play.game_state import GameState, opening_state, state_after, state_after_all, suggestion_at
from .._play.strategies import Strategy

_CACHED_ROWS = 20  # no sensible game is longer
_ROW_BYTES = 256  # about what a row of a cached history takes, and a third of what a state's objects do
_SEARCH_BYTES = 8 << 20  # for each length. Only 4 digits have enough pages of guesses to fill it

_states: BoundedCache[tuple[int, tuple[Turn, ...]], GameState] = BoundedCache(4 << 20)


def decodificatore(configurazione: Iterable[Any]) -> list[int]:
    """The next guess for `[N, (guess, (a, b)), ...]`: N distinct digits, replies in either order.

    It is a pure function of its argument.
    """
    items = read_items(configurazione, MAX_HISTORY + 2, "configurazione must be [N, (guess, reply), ...]")
    if not items:
        raise InvalidInput("configurazione is empty: it must start with N, the number of digits")
    length = read_number(items[0], "N, the first item,", 1, len(DIGITS))
    strategy = _strategy(length)
    history = read_history(strategy.rules, items[1:])
    # A cache would take the win for the equal reply that means "all present, none placed".
    cached = 0 if Win in [type(reply) for _, reply in history] else _CACHED_ROWS
    state = state_after_all(_state(length, history[:cached]), history[cached:])
    if not state[0]:
        raise contradiction(strategy.rules, history)
    return [int(digit) for digit in suggestion_at(state, strategy)]


@cache
def _strategy(length: int) -> Strategy:
    return Strategy(Rules.named(f"contest-{length}"), "auto", memory=_SEARCH_BYTES)


def _state(length: int, history: tuple[Turn, ...]) -> GameState:
    state = _states.get((length, history))
    if state is None:
        if history:
            before = _state(length, history[:-1])
            state = state_after(before, history[-1]) if before[0] else before
        else:
            state = opening_state(_strategy(length).settings)
        _states.put((length, history), state, state[0].nbytes + _ROW_BYTES * (len(history) + 3))
    return state
