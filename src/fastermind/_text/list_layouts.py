"""The entries in a file of words, whether it is a plain list, a JSON or Python list, or a table."""

import csv
import json
import re
from collections.abc import Iterable, Iterator
from itertools import chain, islice
from unicodedata import category, normalize

from .._base.checks import quote
from .._base.errors import InvalidInput
from .._game.limits import MAX_WORDS
from .headers import DELIMITERS
from .text import MAX_LINE

MAX_CELLS = 10 * MAX_WORDS  # in one line
SAMPLE_ROWS = 100  # the layout of a file is judged from this many of its first rows
NO_NUMBER = {"na", "n/a", "nan", "null", "none", "-", "?"}  # what a table has where a number is missing
WORD_HEADING = re.compile("(?:word|guess|answer|solution|secret|code|palabra|mot|wort)s?", re.IGNORECASE)

OPENING_QUOTES = '"\N{LEFT DOUBLE QUOTATION MARK}'
QUOTED = (
    r""" "(?:\\.|""|[^"\\])*+" | '(?:\\.|[^'\\])*+' """
    r"| \u201c[^\u201c\u201d]*+\u201d | \u2018[^\u2018\u2019]*+\u2019"
)
CELL = re.compile(rf"\#.* | (?:{QUOTED})(?![^\s,;|\])}}\#]) | [^\s,;|]+", re.VERBOSE)
IS_QUOTED = re.compile(QUOTED, re.VERBOSE).fullmatch
IS_NUMBER = re.compile(r"""["']?[-+]?\.?\d[\d.,'\s]*+(?:[eE][-+]?\d+)?%?["']?""").fullmatch
PHRASE = re.compile(r"""\s*([^\s\d,;|"#]++(?: [^\s\d,;|"#]++)++) *[,;|\t]""")  # a cell with spaces in it
LIST_START = re.compile(r"""\s*+(?:\w[\w ]*+(?::[^=]*+)?=\s*+)?(\[|[({](?=\s*(?:["'#]|$)))""")
CLOSING = {"[": "]", "(": ")", "{": "}"}
STEM_END = re.compile(r"[/\t#]| \w\w:")  # in a hunspell dictionary, flags and notes follow the word

CellLine = tuple[int, list[str]]  # a line's number, and its cells with their quotes


def entries_in(lines: list[str]) -> Iterator[tuple[int, str]]:
    """Yields each entry with the number of its line, however the file is laid out."""
    rows: Iterator[CellLine] = _rows(enumerate(lines, 1))
    if not (sample := list(islice(rows, SAMPLE_ROWS))):
        return
    (top, first), rows = sample[0], chain(sample, rows)
    if start := LIST_START.match(lines[top - 1]):
        inside = chain([lines[top - 1][start.end() :]], lines[top:])
        rows = _items(_rows(enumerate(inside, top)), CLOSING[start[1]], top)
    elif " ".join(first).isdecimal() and any(re.match(r"[^\W\d]+/", cells[0]) for _, cells in sample):
        rows = ((number, STEM_END.split(line)[:1]) for number, line in enumerate(lines[top:], top + 1))
    elif _starts_with_numbers(sample):
        raise InvalidInput(f"line {sample[1][0]}: the first column holds numbers, but must hold the words")
    elif _is_table(sample):
        rows = _first_column(rows, lines)
    elif delimiter := _delimiter_under_header(sample, lines):
        rows = ((number, _fields(lines[number - 1], delimiter)[:1]) for number, _ in islice(rows, 1, None))
    elif _has_lone_heading(sample):
        rows = islice(rows, 1, None)
    elif len(set(map(len, first))) > 1 and {len(cells) for _, cells in sample[1:]} == {1}:
        raise InvalidInput(f"line {top}: {quote(lines[top - 1])} looks like a title: put # before it")
    for number, cells in rows:
        if len(cells) > 1 and "".join(cells).count(".") == 1:  # the words may be written as a sentence
            cells[-1] = cells[-1].removesuffix(".")
        for cell in cells:
            if entry := cell if cell.isalnum() and cell.isascii() else _cleaned(cell, number):
                yield number, entry


def _rows(lines: Iterable[tuple[int, str]]) -> Iterator[CellLine]:
    for number, line in lines:
        if line.isalnum():  # this is nearly every line of a dictionary
            yield number, [line]
        elif cells := [
            found[0] for found in islice(CELL.finditer(line), MAX_CELLS + 1) if found[0][0] != "#"
        ]:
            if len(cells) > MAX_CELLS:
                raise InvalidInput(f"line {number}: a line may have at most {MAX_CELLS:,} words")
            for cell in cells:
                if cell[0] in OPENING_QUOTES and not IS_QUOTED(cell):
                    raise InvalidInput(f"line {number}: the quotes in {quote(cell)} do not enclose one word")
            yield number, cells


def _items(rows: Iterator[CellLine], closing: str, top: int) -> Iterator[CellLine]:
    """The items of a JSON or Python list, from the rows after its opening bracket."""
    has_quotes, is_closed = None, False
    for number, cells in rows:
        for cell in cells:
            if item := cell if is_closed else cell.removesuffix(closing):
                is_quoted = bool(IS_QUOTED(item))
                has_quotes = is_quoted if has_quotes is None else has_quotes
                if is_closed or is_quoted != has_quotes or not (is_quoted or set(item).isdisjoint("[]{}:")):
                    raise InvalidInput(
                        f"line {number}: {quote(cell)} is out of place: "
                        'the file must hold one plain list, such as ["crane", "slate"]'
                    )
                yield number, [item]
            is_closed = item != cell
    if not is_closed:
        raise InvalidInput(f"line {top}: the list that starts here has no closing {closing}")


def _is_table(sample: list[CellLine]) -> bool:
    """Whether half of the rows have a number in a later column, and are not just codes such as 1234 5678."""
    rows = [cells for _, cells in sample]
    are_codes = len(_lengths(sample)) == 1 and any(IS_NUMBER(cells[0]) for cells in rows)
    return 2 * sum(map(_has_number, rows[1:])) >= max(len(rows) - 1, 1) and not are_codes


def _delimiter_under_header(sample: list[CellLine], lines: list[str]) -> str | None:
    """Returns the delimiter if the file is a table that has a header but no numbers, and None if not.

    The header starts with a name such as "word", or is longer or shorter than all the words below it.
    """
    header, *body = [lines[number - 1] for number, _ in sample]
    delimiter = next((mark for mark in DELIMITERS if mark in header), ",")
    names, rows = _fields(header, delimiter), [_fields(line, delimiter) for line in body]
    are_all_words = len(_lengths(sample)) == 1
    if len(names) == 1 or are_all_words or 2 * sum(len(row) == len(names) for row in rows) <= len(rows):
        return None
    lengths = {len(row[0]) for row in rows}
    stands_out = len(rows) > 2 and len(lengths) == 1 and len(names[0]) not in lengths
    is_prose = header.count(" ") >= len(names)
    return delimiter if WORD_HEADING.fullmatch(names[0]) or (stands_out and not is_prose) else None


def _has_lone_heading(sample: list[CellLine]) -> bool:
    """Whether the first line is only a name such as "word", and the words below it have another length."""
    heading, lengths = " ".join(sample[0][1]).strip('"'), _lengths(sample[1:])
    return bool(WORD_HEADING.fullmatch(heading)) and len(lengths) == 1 and len(heading) not in lengths


def _lengths(rows: list[CellLine]) -> set[int]:
    return {len(normalize("NFC", cell.strip('"'))) for _, cells in rows for cell in cells}


def _fields(line: str, delimiter: str) -> list[str]:
    """Returns the first cells of a table's line, without their quotes."""
    return [cell.strip() for cell in next(csv.reader([line[:MAX_LINE]], delimiter=delimiter))]


def _starts_with_numbers(sample: list[CellLine]) -> bool:
    """Whether a rank or a count comes before each word. A table may start with codes of one length."""
    rows = [cells for _, cells in sample[1:]]
    lengths = {len(cells[0].strip('"')) for cells in rows}
    if not rows or (len(lengths) == 1 and lengths != {1} and _is_table(sample)):
        return False
    return all(IS_NUMBER(cells[0]) and any(cell.strip('"').isalpha() for cell in cells) for cells in rows)


def _has_number(cells: list[str]) -> bool:
    return any(map(IS_NUMBER, cells[1:]))


def _has_value(cells: list[str]) -> bool:
    """Whether a later cell holds a number, or says that the number is missing."""
    return _has_number(cells) or any(cell.strip('"').lower() in NO_NUMBER for cell in cells[1:])


def _first_column(rows: Iterator[CellLine], lines: list[str]) -> Iterator[CellLine]:
    """Yields the first cell of each row of a table of words and numbers, and leaves out the header.

    A row with no number is refused, unless it is a lone word and some other word stands above it.
    """
    first = next(rows)
    is_word = _has_value(first[1]) or (len(first[1]) == 1 and lines[first[0] - 1].endswith(tuple(DELIMITERS)))
    for index, (number, cells) in enumerate(chain([first], rows) if is_word else rows):
        if not _has_value(cells) and (index == 0 or len(cells) > 1):
            raise InvalidInput(
                f"line {number}: {quote(lines[number - 1])} has no number, unlike the other rows of this "
                "table. A table may have one header: put # before a title or a note"
            )
        phrase = PHRASE.match(lines[number - 1])
        yield number, [phrase[1] if phrase else cells[0]]
    if cells[0].strip('"').lower() == "total":
        raise InvalidInput(
            f"line {number}: a last row named Total may be the table's sum: "
            "put # before it, or move it up if it is a word"
        )


def _cleaned(cell: str, number: int) -> str:
    """Drops quotes and invisible characters, and composes accents."""
    if not cell.isalnum() and IS_QUOTED(cell):
        cell = cell[1:-1]
        try:
            cell = json.loads('"' + cell.replace("\\'", "'") + '"') if "\\" in cell else cell
        except ValueError:
            raise InvalidInput(
                f"line {number}: {quote(cell)} has an escape that JSON does not have"
            ) from None
    if not cell.isprintable():
        cell = "".join([letter for letter in cell if category(letter) != "Cf"])
    return normalize("NFC", cell.strip())
