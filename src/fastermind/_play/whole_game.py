"""The strategy for a whole game, from what a user may give: a searcher, a tree and a number of tries."""

from collections.abc import Sequence

from .._engines.interface import Position
from .._engines.state import GameState
from .._game.forms import Turn
from .._trees.tree import Tree
from .assessment import chances
from .strategies import SearchStrategy, Strategy, following, from_the_start


class WithinTries(Strategy):
    """Plays for the best chance of winning in time. Once the tries are used up, `plain` plays on."""

    def __init__(self, searcher: SearchStrategy, plain: Strategy, tries_left: int) -> None:
        self._searcher, self._plain, self._tries_left = searcher, plain, max(tries_left, 0)

    def suggest(self, position: Position) -> str:
        return chances.best_guess(self._searcher, self._plain, position, self._tries_left)

    def after(self, position: Position, turn: Turn) -> Strategy:
        return WithinTries(self._searcher, self._plain.after(position, turn), self._tries_left - 1)

    def after_all(self, state: GameState, turns: Sequence[Turn]) -> tuple[GameState, Strategy]:
        state, plain = self._plain.after_all(state, turns)
        return state, WithinTries(self._searcher, plain, self._tries_left - len(turns))


def whole_game(searcher: SearchStrategy, tree: Tree | None = None, tries: int | None = None) -> Strategy:
    """Returns the strategy that plays a game from its first guess.

    A given tree is followed as it is. The tries steer the play only once the game has left that tree.
    """
    strategy = from_the_start(searcher)
    if tries is not None:
        strategy = WithinTries(searcher, strategy, tries)
    return strategy if tree is None else following(tree, strategy)
