"""Following a tree, which may be a shipped table or one that the user gave."""

from collections.abc import Sequence

from ..._engines.interface import Position
from ..._engines.state import GameState
from ..._engines.trees import Nodes
from ..._game.forms import Turn
from ..._trees.tables import shipped_nodes
from ..._trees.tree import Tree, contents_of
from .base import SearchStrategy, Strategy


class FollowTree(Strategy):
    """Plays a tree for as long as the guesses that are made are the tree's. Then `otherwise` takes over."""

    def __init__(self, nodes: Nodes, otherwise: Strategy, lead_in: tuple[Turn, ...] = ()) -> None:
        """`lead_in` has the turns that must be played before the tree's first guess. They are suggested."""
        self._nodes, self._otherwise, self._lead_in = nodes, otherwise, lead_in

    def suggest(self, position: Position) -> str:
        if self._lead_in:
            return self._lead_in[0][0]
        return position.engine.trees.first_guess(position, self._nodes)

    def after(self, position: Position, turn: Turn) -> Strategy:
        otherwise = self._otherwise.after(position, turn)
        if self._lead_in:
            is_on_the_way = turn == self._lead_in[0]
            return FollowTree(self._nodes, otherwise, self._lead_in[1:]) if is_on_the_way else otherwise
        guess, part = turn
        return (
            FollowTree(self._nodes.child(part), otherwise) if guess == self.suggest(position) else otherwise
        )

    def after_all(self, state: GameState, turns: Sequence[Turn]) -> tuple[GameState, Strategy]:
        strategy: Strategy = self
        for played, turn in enumerate(turns):
            if not isinstance(strategy, FollowTree):
                return strategy.after_all(state, turns[played:])
            if not state.position:
                return state.after_all(turns[played:]), strategy
            state, strategy = state.after(turn), strategy.after(state.position, turn)
        return state, strategy

    def lengths(self, position: Position) -> dict[int, int] | None:
        return None if self._lead_in else position.engine.trees.histogram(position, self._nodes)


def from_the_start(searcher: SearchStrategy) -> Strategy:
    """Returns the strategy for a whole game: the game's table, if the searcher uses one, then the search."""
    nodes = shipped_nodes(searcher.engine.game) if searcher.uses_table else None
    return searcher if nodes is None else FollowTree(nodes, searcher)


def after_turns(searcher: SearchStrategy, turns: Sequence[Turn]) -> Strategy:
    """Returns the strategy after these turns: the game's table while they keep to it, and then the search."""
    strategy = from_the_start(searcher)
    if strategy is searcher:
        return searcher
    return strategy.after_all(GameState(searcher.engine.start), turns)[1]


def following(tree: Tree, otherwise: Strategy) -> Strategy:
    """Returns the strategy that plays a user's tree from the start of its game."""
    subtree, history, _ = contents_of(tree)
    return FollowTree(subtree.nodes, otherwise, subtree.position.game.turns_of(history))
