"""Which engine plays a game."""

from .._game.game import Game
from .interface import Engine
from .packed.engine import PackedEngine, why_not_packed


def engine_for(game: Game) -> Engine:
    """Returns a new engine. The listed and wide engines are imported late, so a contest starts sooner.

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
