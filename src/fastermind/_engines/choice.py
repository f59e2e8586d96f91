"""Which engine plays a game."""

from .._game.game import Game
from .interface import DEFAULT_EFFORT, Engine
from .packed.engine import PackedEngine, why_not_packed

# With more secrets, narrowing a packed set takes longer than a whole move at effort 0 in the wide engine.
_MOST_PACKED_AT_NO_EFFORT = 1 << 24


def engine_for(game: Game) -> Engine:
    """Returns a new engine. The listed and wide engines are imported late, so a program starts sooner.

    The listed engine plays every game with marks, and every list that can have trees. The packed engine plays
    the other games that fit it, and the wide engine plays the rest.
    """
    if game.feedback.marks_positions or game.secrets.is_list:
        from .listed.engine import ListedEngine, ListedTreeEngine, why_no_trees

        if (limit := why_no_trees(game)) is None:
            return ListedTreeEngine(game)
        if game.feedback.marks_positions:
            return ListedEngine(game, limit)
    elif (limit := why_not_packed(game)) is None:
        return PackedEngine(game)
    from .wide.engine import WideEngine

    return WideEngine(game, limit)


def needs_own_engine(usual: Engine, effort: int) -> bool:
    """Whether `auto` plays at this effort in an engine from `own_engine`, and not in the game's usual one.

    In the wide engine, the effort also decides how positions search for codes, so each effort has an engine.
    """
    if effort == DEFAULT_EFFORT or usual.game.feedback.marks_positions:
        return False
    return not usual.builds_trees or (effort == 0 and usual.game.secrets.count > _MOST_PACKED_AT_NO_EFFORT)


def own_engine(game: Game, effort: int) -> Engine:
    from .wide.engine import WideEngine

    return WideEngine(game, Engine.limit_passed, effort)
