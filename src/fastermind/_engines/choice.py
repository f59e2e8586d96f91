"""Which engine plays a game."""

from .._game.game import Game
from .interface import Engine
from .packed.engine import PackedEngine, why_not_packed


def engine_for(game: Game) -> Engine:
    """Returns a new engine: the packed one if the game fits it, and otherwise the wide one."""
    if (limit := why_not_packed(game)) is None:
        return PackedEngine(game)
    from .wide.engine import WideEngine  # it is imported here, so that a contest never waits for it

    return WideEngine(game, limit)
