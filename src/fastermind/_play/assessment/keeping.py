"""What assessments keep between calls, so that the work for a position is done once for all its guesses.

Whatever is kept is a function of the game and the turns alone, so no answer depends on an earlier call.
"""

from collections.abc import Callable
from functools import lru_cache, wraps
from typing import Any, Concatenate, ParamSpec, TypeVar

from ..._base.caching import BoundedCache
from ..._engines.interface import Engine, Position
from ..strategies import Auto

P = ParamSpec("P")
T = TypeVar("T")

KEPT_GAMES = 4  # searches are kept for so many games
_SEARCH_BYTES = 1 << 28  # the most that the searches of one game and effort keep together

_results: BoundedCache[object, tuple[Any]] = BoundedCache(1 << 14)  # an entry's size is its turns, plus 4


def kept_by_position(work: Callable[Concatenate[Position, P], T]) -> Callable[Concatenate[Position, P], T]:
    """Decorates a function of a position and of other hashable arguments, so that its results are kept.

    A result must hold no position, since a position may take many megabytes.
    """

    @wraps(work)
    def kept(position: Position, /, *arguments: P.args, **options: P.kwargs) -> T:
        key = work, position.game, position.engine.effort, position.turns, arguments, *options.items()
        if (found := _results.get(key)) is None:
            _results.put(key, found := (work(position, *arguments, **options),), len(position.turns) + 4)
        result: T = found[0]
        return result

    return kept


@lru_cache(maxsize=2 * KEPT_GAMES)
def shared_auto(engine: Engine, effort: int) -> Auto:
    """Returns `auto` at this effort. Its searches are kept, since a new one must list the guesses again."""
    return Auto(engine, effort=effort, memory=_SEARCH_BYTES)
