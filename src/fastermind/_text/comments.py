"""Finding where a line's comment starts. A # that numbers a row, or is a peg in one, starts none."""

import re
from typing import NamedTuple

from .._base.errors import InvalidInput
from .other_lines import may_be_title
from .rows import Grammar
from .tokens import has
from .vocabulary import Kind

COMMENT_MARK = re.compile(
    r"""
      "[^"]*"                                 # No comment starts in a quoted cell,
    | \#(?: N/A | [A-Z/0]+[!?] | \#+[,;\t] )  # in a spreadsheet's error,
    | [+●○■□-] \ ? \# \W* $                   # or at the end of a row of pegs.
    | (?P<mark> \# | (?<!:)// )
    """,
    re.VERBOSE,
)
HASH_NUMBER = re.compile(r"#([0-9]{1,3})\b")


class Above(NamedTuple):
    """What is known of the rows above a line."""

    rows: int
    numbers: list[int]  # the numbers that were written before their guesses
    awaits_reply: bool


def split_comment(grammar: Grammar, line: str, start: int, above: Above) -> tuple[str, str]:
    """Returns the line's text and its comment, which cannot start before the position `start`."""
    for mark in COMMENT_MARK.finditer(line, start):
        before, after = line[: mark.start()].rstrip(), line[mark.start() :]
        if not mark["mark"] or _numbers_the_row(grammar, before, after, above):
            continue
        is_peg = grammar.vocabulary.is_own(after[0]) or after[0] in grammar.guesses.names
        if not (is_peg and (before or above.awaits_reply or grammar.starts_as_row(after))):
            return before, line[mark.end() :].lstrip("# ")
    return line, ""


def _numbers_the_row(grammar: Grammar, before: str, text: str, above: Above) -> bool:
    """Whether `text` starts with the #3 of `#3 RGGY 2 1` or of `Guess #3:`."""
    if not (found := HASH_NUMBER.match(text)):
        return False
    if any(map(str.isalnum, before)):
        return has(grammar.tokens(before)[-1:], Kind.ROW, Kind.GUESS)
    number, rest = int(found[1]), text[found.end() :]
    if not grammar.is_row(text[1:]) or grammar.find(text[1:]).prefix:
        return grammar.starts_as_row(rest) or not may_be_title(grammar, rest)
    # Without its #, the line is a row whose first peg is the number. So the # may comment that row out.
    if above.numbers[-1:] == [number - 1]:
        return True
    if number == above.rows + 1 and grammar.is_row(text):
        raise InvalidInput(
            f"#{number} may number the row or start a comment: write {number}. for a row, "
            "or put a space after the #"
        )
    return False
