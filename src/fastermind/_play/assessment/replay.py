"""A game's turns, and the position before each, for the assessments of its moves to share."""

from collections.abc import Sequence

from ..._engines.interface import Position
from ..._engines.state import GameState
from ..._game.forms import Turn

_SPACING = 128  # every position is kept for the first 128 turns, and every 128th after that


class Replay:
    """Makes a game's positions as they are asked for. A long game keeps few of them, as each may be large."""

    def __init__(self, turns: Sequence[Turn], played: int, state: GameState) -> None:
        """`state` follows the first `played` turns. The list of turns may grow, but must not change."""
        self.game, self.turns = state.game, turns
        self._kept, self._latest = {played: state}, (played, state)

    def position_after(self, played: int) -> Position:
        """`played` counts turns, and is no less than the number that the replay started with."""
        reached, state = self._latest
        if reached != played:
            nearest = played
            while nearest != reached and nearest not in self._kept:
                nearest -= 1
            state = self._kept.get(nearest, state)
            for count in range(nearest + 1, played + 1):
                state = state.after(self.turns[count - 1])
                if count < _SPACING or count % _SPACING == 0:
                    self._kept[count] = state
            self._latest = played, state
        return state.position
