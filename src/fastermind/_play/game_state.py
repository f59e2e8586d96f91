"""How far one game has come: its position, and the rest of the shipped table while the game is in it."""

from collections.abc import Iterable
from typing import Any

from .._core.search.nodes import Nodes
from .._engines.interface import start_of
from .._engines.packed.position import Position
from .._game.feedback import Turn
from .._game.game import game_of
from .._trees.subtree import Subtree
from .._trees.tables import first_nodes
from .budget import suggest_in_time
from .strategies import Settings, Strategy

# The position is of either engine, but a packed one wherever there is a table.
GameState = tuple[Any, Nodes | None]


def opening_state(settings: Settings) -> GameState:
    rules, kind, candidates_only, _ = settings
    return start_of(rules), first_nodes(rules, kind, candidates_only)


def table_after(table: Nodes | None, position: Position, turn: Turn) -> Nodes | None:
    """The rest of a table after a turn at this position; None once a guess was not the table's."""
    if table is None or turn[0] != Subtree(position, table).guess:
        return None
    return table.child(game_of(position.rules).feedback.part_of(turn[1]))


def state_after(state: GameState, turn: Turn) -> GameState:
    position, table = state
    return position.after(*turn), table_after(table, position, turn)


def state_after_all(state: GameState, turns: Iterable[Turn]) -> GameState:
    """Only a table needs the positions on the way. A large game would search for a code at each."""
    remaining = iter(turns)
    while state[1] is not None and state[0] and (turn := next(remaining, None)):
        state = state_after(state, turn)
    return state[0].after_all(remaining), state[1]


def suggestion_at(state: GameState, strategy: Strategy) -> str:
    position, table = state
    return suggest_in_time(strategy, position) if table is None else Subtree(position, table).guess
