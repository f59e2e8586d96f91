"""Which engine plays a game."""

from .._game.game import Game
from .interface import Engine
from .packed.engine import PackedEngine, why_not_packed
from .wide.engine import WideEngine


def engine_for(game: Game) -> Engine:
    """Returns a new engine: the packed one if the game fits it, and otherwise the wide one."""
    limit = why_not_packed(game)
    return WideEngine(game, limit) if limit else PackedEngine(game)
