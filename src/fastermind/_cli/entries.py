"""What a line typed at `assist`'s prompt for a guess is: a guess, a whole row, or the suggestion's reply."""

import re

from .._base.errors import InvalidInput
from .._game.marks import as_marks
from .._game.scoring import AnyReply
from .._text.reader import Reader
from .board import spell_reply

LIKE_A_REPLY = re.compile(r"\W*\d\d?(\D+\d\d?)?\D*")  # one or two small numbers, as in `3 black 1 white`


def read_typed_row(reader: Reader, suggestion: str, text: str) -> tuple[str, AnyReply | None]:
    """Returns the guess, and its reply if that was typed. A legal guess is never taken for a reply."""
    if reader.is_only_marks(text):
        return suggestion, reader.reply(text)
    try:
        return reader.entry(text) if text else (suggestion, None)
    except InvalidInput:
        if not as_reply(reader, text) and not _is_like_a_reply(reader, text):
            raise
    reply = reader.reply(text)  # a mistyped reply raises its own error here
    if _may_lack_a_peg(reader, text) and reply != reader.game.feedback.win:
        raise InvalidInput(
            f"{text} may be a reply, or a guess that lacks a symbol: "
            f"for the reply, type {spell_reply(reader, reply)}"
        )
    return suggestion, reply


def is_guess(reader: Reader, text: str) -> bool:
    try:
        return bool(reader.code(text))
    except InvalidInput:
        return False


def as_reply(reader: Reader, text: str) -> AnyReply | None:
    try:
        return reader.reply(text)
    except InvalidInput:
        return None


def _is_like_a_reply(reader: Reader, text: str) -> bool:
    if (
        reader.game.feedback.marks_positions
        and as_marks(text)
        and not set(text) <= {*reader.game.secrets.symbols}
    ):
        return True
    is_like_a_guess = text.isdecimal() and len(text) == reader.game.length
    return bool(LIKE_A_REPLY.fullmatch(text)) and not is_like_a_guess


def _may_lack_a_peg(reader: Reader, text: str) -> bool:
    """Whether the text may be a guess that lacks one peg, as the reply `BCC` may be in the classic game.

    `BBB` is taken as a reply, since few people guess a single colour.
    """
    game = reader.game
    is_short = len(text) == game.length - 1 and len(set(text)) > 1
    return is_short and not game.secrets.is_list and is_guess(reader, text + text[-1])
