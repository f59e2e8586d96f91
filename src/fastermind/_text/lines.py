"""The lines that are yet to be read, and what wraps a line's text: quotes and emphasis."""

import csv
import re
from collections import deque
from itertools import chain
from typing import NamedTuple

from .._base.errors import InvalidInput

EMPHASIS = re.compile(
    r"(?<![\w*+])(?P<stars>\*{2,3}|\*(?=\w))(?P<text>\w(?:[^*]*[^\s*])?)(?P=stars)(?![\w*+])"
)
BEFORE_A_QUOTE = re.compile('([,;\t]) ?"')
ALL_QUOTED = re.compile('"((?:[^"]|"")*)"[,;\t]*')


class Line(NamedTuple):
    place: str  # such as "line 3"
    text: str


def with_whole_cells(text: str, later: deque[Line], delimiter: str) -> str:
    """Joins to `text` the later lines of a quoted cell that starts in it, and takes those from `later`."""
    if text.count('"') % 2 == 0:
        return text
    if found := BEFORE_A_QUOTE.search(text):
        delimiter = delimiter or found[1]
    if not delimiter:
        return text
    lines = chain([text], (line.text for line in later))
    records = csv.reader(lines, delimiter=delimiter, skipinitialspace=True, strict=True)
    try:
        next(records)
    except csv.Error:
        raise InvalidInput(
            "a quoted cell starts here and is not closed: close it, or delete the quote"
        ) from None
    return " ".join([text, *(later.popleft().text for _ in range(records.line_num - 1))])


def unquoted(text: str) -> str:
    """Returns a line without the quotes that a spreadsheet puts around it when it is all in one cell."""
    return found[1].replace('""', '"') if (found := ALL_QUOTED.fullmatch(text)) else text
