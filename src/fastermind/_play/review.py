"""Assessing every move of a game."""

from collections.abc import Iterable
from typing import Any

from .._engines.interface import contradiction, start_of
from .._game.codes import read_history
from .._game.game import checked_rules, game_of
from .._game.rules import Rules
from .assessment import Assessment
from .assessment.replay import Replay


def review(rules: Rules, history: Iterable[Any]) -> list[Assessment]:
    """The assessment of each row's guess, as things stood before its reply. The list ends with the win.

    Raises InconsistentHistory if no code fits the rows.
    """
    start, feedback = start_of(checked_rules(rules)), game_of(rules).feedback
    turns = read_history(rules, history)
    if not (end := start.after_all(turns)):
        raise contradiction(rules, turns)
    replay, moves = Replay(turns, 0, start), list[Assessment]()
    for played, (guess, reply) in enumerate(turns):
        moves.append(Assessment(replay, played, guess))
        # A reply that only may be the win was the win if its guess is still a candidate at the end.
        if feedback.part_of(reply) == feedback.win or (feedback.may_hide_win(reply) and guess in end):
            break
    return moves
