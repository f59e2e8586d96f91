"""What an entry is told about the move at which it failed."""

import re
from collections.abc import Sequence
from dataclasses import replace

from ..._engines.state import start_of
from ..._game.rules import Rules, game_of
from ..._game.scoring import Reply
from .host import BLANK, MAX_SHOWN_ROWS, MAX_SHOWN_TEXT

LoggedRow = tuple[str, list[int]]  # a guess in digits and blanks, and its reply in the order that was given

# Brackets, numbers, constants and strings. Text that has nothing else can name no function to call.
ONLY_VALUES = re.compile(
    r"""\[ (?: [][(),\ ] | -?[0-9][0-9.e+-]*+ | None | True | False
             | '(?:[^'\\]|\\.)*+'(?!') | "(?:[^"\\]|\\.)*+"(?!") )*+""",
    re.VERBOSE,
)
REBUILT = "# rebuilt by the grader, with ints for digits and None for fillers"


def configurazione(reported: str, length: int, rows: Sequence[LoggedRow]) -> str:
    """Returns the history of the failed move as Python, or "" if it has too many rows to show.

    `reported` is what the entry's process says that the entry was given. A process that was killed says
    nothing, and an entry can forge the message, so the referee's own `rows` stand in for any unsafe text.
    """
    is_plain = len(reported) <= MAX_SHOWN_TEXT and reported.isascii() and reported.isprintable()
    if is_plain and ONLY_VALUES.fullmatch(reported):
        return reported
    if len(rows) > MAX_SHOWN_ROWS:
        return ""
    rebuilt = [([None if peg == BLANK else int(peg) for peg in guess], tuple(reply)) for guess, reply in rows]
    return f"{[length, *rebuilt]}  {REBUILT}" if rows else f"[{length}]"


def is_stuck_without_the_swap(rules: Rules, rows: Sequence[LoggedRow]) -> bool:
    """Whether the last row is the first that no code fits, if each reply is read as (placed, misplaced).

    An entry that reads the replies in that way runs out of codes at just that move.
    """
    if not 0 < len(rows) <= MAX_SHOWN_ROWS:
        return False
    in_order = game_of(replace(rules, unordered_reply=False, blank=BLANK))
    *earlier, last = [(guess, Reply(*reply)) for guess, reply in rows]
    position = start_of(in_order).position  # its branches leave the win out, as the entry's history does
    for guess, reply in earlier:
        if reply not in position.branches(guess):
            return False
        position = position.after((guess, reply))
    return last[1] not in position.branches(last[0])
