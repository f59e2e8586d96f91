"""The contest's next guess for a history in any form, whether or not it has kept to the shipped table."""

from collections.abc import Iterable
from functools import cache
from typing import Any

from .._base.caching import BoundedCache
from .._base.checks import read_items
from .._base.errors import InvalidInput
from .._engines.state import GameState, contradiction, engine_of
from .._game.forms import Turn
from .._game.game import read_number
from .._game.limits import MAX_HISTORY
from .._game.rules import Rules, game_of
from .._game.symbols import DIGITS
from .._play.strategies import Auto, Strategy, from_the_start

_CACHED_ROWS = 20  # no sensible game is longer
_ROW_BYTES = 256  # about what one row of a cached history takes
_STATE_BYTES = 1024  # about what the objects of a cached state take, besides its codes
_SEARCH_BYTES = 8 << 20  # the most that the search for each length keeps between calls

_states: BoundedCache[tuple[Auto, tuple[Turn, ...]], tuple[GameState, Strategy]] = BoundedCache(4 << 20)


def next_guess(configurazione: Iterable[Any]) -> list[int]:
    """Does all that `decodificatore` promises, without its quick path."""
    items = read_items(configurazione, MAX_HISTORY + 2, "configurazione must be [N, (guess, reply), ...]")
    if not items:
        raise InvalidInput("configurazione is empty: it must start with N, the number of digits")
    auto = _auto(read_number(items[0], "N, the first item,", 1, len(DIGITS)))
    game = auto.engine.game
    turns = game.turns_of(game.read_history(items[1:]))
    state, strategy = _after(auto, turns[:_CACHED_ROWS])
    if len(turns) > _CACHED_ROWS:
        state, strategy = strategy.after_all(state, turns[_CACHED_ROWS:])
    if not state.position:
        raise contradiction(game, turns)
    return [int(digit) for digit in strategy.suggest(state.position)]


@cache
def _auto(length: int) -> Auto:
    return Auto(engine_of(game_of(Rules.named(f"contest-{length}"))), memory=_SEARCH_BYTES)


def _after(auto: Auto, turns: tuple[Turn, ...]) -> tuple[GameState, Strategy]:
    """Returns the state and the strategy after some turns. The previous move usually cached all but one."""
    if (found := _states.get((auto, turns))) is None:
        if turns:
            state, strategy = _after(auto, turns[:-1])
            found = strategy.after_all(state, turns[-1:])
        else:
            found = GameState(auto.engine.start), from_the_start(auto)
        _states.put((auto, turns), found, found[0].position.nbytes + _STATE_BYTES + _ROW_BYTES * len(turns))
    return found
