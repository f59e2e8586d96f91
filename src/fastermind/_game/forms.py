"""The forms that codes and rows take, outside the game's boundary and inside it.

Inside, a code is always an *inner code*: a `str` with one character for each peg. `Game` converts.
"""

from collections.abc import Iterable
from typing import Any

from .scoring import AnyReply, Reply

CodeLike = Iterable[Any]  # a code in any form that a user may give
ReplyLike = Iterable[Any]  # a reply in any form that a user may give

# A code as users get it: a string, or a tuple if the symbols are labels. The rules decide which, so the
# type is left open, and a program that knows its rules needs no cast.
Code = str | Any
PublicReply = Reply | Any  # in the same way, a reply is a string of marks under per-position scoring
PublicRow = tuple[Code, PublicReply]  # a row of a history, as users get it

Row = tuple[str, AnyReply]  # an inner code, and its reply with any numbers in the order that they were told

# An inner code, and the part that its reply points to. This is all that the engines see of a row. The order
# of an unordered reply is gone, and a part equals (length, 0) only if it is the win.
Turn = tuple[str, AnyReply]
