"""The lines that are yet to be read, and what wraps a line's text: quotes, a comment, emphasis."""

import re
from collections import deque
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import NamedTuple

from .text import MAX_LINE

DECORATION = re.compile(r"""[\s,;:|=+*~_"-]*|(?:```|~~~)\w*|"?sep=.*""", re.IGNORECASE)
EMPHASIS = re.compile(
    r"(?<![\w*+])(?P<stars>\*{2,3}|\*(?=\w))(?P<text>[^\s*](?:[^*]*[^\s*])?)(?P=stars)(?![\w*+])"
)
COMMENT = re.compile(
    r"""
      "[^"]*"                         # none starts in a quoted cell,
    | \#(?: N/A | [A-Z/0]+[!?] )      # a spreadsheet's error,
    | ^[^\#\d]* \#+ \ ? [,;|\t]       # the heading of the rows' numbers,
    | [+●○■□-] \ ? \# \W* $           # or a row of pegs
    | (?P<mark> \# | (?<!:)// )
    """,
    re.VERBOSE,
)
OPENS_CELL = re.compile('[,;\t] ?"')
ALL_QUOTED = re.compile('"((?:[^"]|"")*)"[,;\t]*')


class Line(NamedTuple):
    place: str  # such as "line 3"
    text: str


class Lines:
    def __init__(self, lines: Iterable[Line]) -> None:
        self._lines = deque(lines)

    def __len__(self) -> int:
        return len(self._lines)

    def __iter__(self) -> Iterator[Line]:
        return iter(self._lines)

    def take(self) -> Line:
        return self._lines.popleft()

    def next_text(self) -> str:
        """The text of the next line, skipping the horizontal rules of a table."""
        return next((line.text[:MAX_LINE] for line in islice(self._lines, 3) if line.text.strip("|-: ")), "")

    def take_rest_of_cell(self, text: str, *, in_table: bool) -> list[str]:
        """Takes the further lines of a quoted cell that starts in `text`, if the cell is ever closed."""
        if text.count('"') % 2 and (OPENS_CELL.search(text) or (in_table and text.startswith('"'))):
            for size, line in enumerate(self._lines, 1):
                if line.text.count('"') % 2:
                    return [self.take().text for _ in range(size)]
        return []


def unquoted(text: str) -> str:
    """A line without the quotes that a spreadsheet puts around it when it is all in one cell."""
    return found[1].replace('""', '"') if (found := ALL_QUOTED.fullmatch(text)) else text


def comment_marks(text: str, start: int) -> Iterator[re.Match[str]]:
    """Yields each # or // that may start a comment."""
    return (found for found in COMMENT.finditer(text, start) if found["mark"])


def without_emphasis(text: str, length: int) -> str:
    """Drops Markdown's stars around a word.

    Text such as **+** is kept if it has at most `length` characters, since it may then be a reply in pegs.
    """

    def bare(found: re.Match[str]) -> str:
        return found[0] if found["text"][0] in "+-" and len(found[0]) <= length else found["text"]

    return EMPHASIS.sub(bare, text)
