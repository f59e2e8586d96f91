"""A game's turns, and the position before each, for the assessments of its moves to share."""

from collections.abc import Sequence

from ..._engines.interface import AnyPosition
from ..._game.feedback import Turn

_SPACING = 128  # every position is kept for the first 128 turns, and every 128th after that


class Replay:
    """It makes positions as they are asked for. A long game keeps few of them, as each may be large."""

    def __init__(self, turns: Sequence[Turn], played: int, position: AnyPosition) -> None:
        """`position` follows the first `played` turns. The list of turns may grow, but must not change."""
        self.rules, self.turns = position.rules, turns
        self._kept, self._latest = {played: position}, (played, position)

    def position_after(self, played: int) -> AnyPosition:
        """`played` counts turns, and is no less than the number that the replay started with."""
        reached, position = self._latest
        if reached != played:
            nearest = next(
                count for count in range(played, -1, -1) if count in self._kept or count == reached
            )
            position = self._kept.get(nearest, position)
            for count in range(nearest + 1, played + 1):
                position = position.after(*self.turns[count - 1])
                if count < _SPACING or count % _SPACING == 0:
                    self._kept[count] = position
            self._latest = played, position
        return position
