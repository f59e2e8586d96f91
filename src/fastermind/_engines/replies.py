"""Turning the number by which compiled code knows a reply back into that reply."""

from .._core.sets.reply_numbers import counts_of, marks_of
from .._game.game import Game
from .._game.scoring import AnyReply, Reply


def reply_for(game: Game, number: int) -> AnyReply:
    feedback = game.feedback
    part = marks_of(number, game.length) if feedback.marks_positions else Reply(*counts_of(number))
    return feedback.win if part == feedback.win else part
