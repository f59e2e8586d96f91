"""A history pasted as JSON, or as a Python list such as the contest's `configurazione`. Nothing is run."""

import json
import re
from collections.abc import Iterator
from typing import Any, NamedTuple

from .._base.checks import quote
from .._base.errors import InvalidInput
from .._game.limits import MAX_HISTORY
from .headers import Header, Role, header_of
from .lines import Lines
from .rows import RowReader
from .text import MAX_LINE, MAX_NESTING, at, plain

LIST_START = re.compile(r"(?:>>> )?(?:(?P<name>\w+) ?[=:] ?)?(?=[\[{])")
PIECE = re.compile(
    r"""
      (?P<string> "(?:\\.|[^"\\])*+" )
    | (?P<comment> \#.* | //.* )
    | (?P<opener> [\[{(] | [^\s,:()\[\]{}\#'] [^,:()\[\]{}\#]* \( )    # Reply(2, 1) is (2, 1)
    | (?P<closer> [\]})] )
    | (?P<comma> [,:] | ;\s*$ )
    | (?P<value> '[^']*' | [^\s,:()\[\]{}\#] [^,:()\[\]{}\#]* )
    """,
    re.VERBOSE,
)
LAST_COMMA = re.compile(r",(?=\n*[\]}])")
WHOLE_FLOAT = re.compile(r"(\d\d?)\.0")


class Item(NamedTuple):
    """A row of a list: a line of text, or an object's values under the header that its keys make."""

    place: str
    text: str = ""
    header: Header | None = None
    cells: tuple[str, ...] = ()


def unpack(rows: RowReader, place: str, text: str, more: Lines) -> list[Item] | None:
    """The rows of the list or object that starts in `text` and may go on in `more`. None if none starts."""
    start, lines_left = LIST_START.match(text), len(more)
    if (
        not start
        or rows.guesses.has_code(start["name"] or "")
        or (not start[0] and rows.guesses.leading(text))
    ):
        return None  # RGBY = [2, 1] is a row
    try:
        value = json.loads(_as_json(text[start.end() :], more), strict=False)
    except json.JSONDecodeError as error:
        if len(more) == lines_left:  # the brackets are only part of a row, as in [1, 2, 2, 5] (2, 1)
            return None
        raise InvalidInput(f"the list that starts here is broken in its line {error.lineno}") from None
    whole = _rows_of_object(value) if isinstance(value, dict) else value
    length = _text(whole[0]) if whole and _is_length(_text(whole[0])) else None
    items = whole[1:] if length else whole
    if len(items) > MAX_HISTORY:
        raise InvalidInput(f"a list may have at most {MAX_HISTORY:,} rows")
    if items and _is_part_of_a_row(rows, items[0]):
        return None if len(more) == lines_left else [Item(place, _plain_text(rows, whole))]
    if length and int(length) != rows.game.length:
        raise InvalidInput(
            f"this is a game of {length} symbols, not {rows.game.length}: use --game contest-{length}"
        )
    found: list[Item] = []
    for number, item in enumerate(items, 1):
        with at(f"item {number}"):
            found += _items(rows, f"{place}, item {number}", item)
    return found


def _as_json(text: str, more: Lines) -> str:
    """The lines up to the closing bracket as JSON, in which tuples are lists and all values are strings."""
    pieces, closers = list[str](), list[str]()
    while True:
        for piece in PIECE.finditer(text):
            if piece["opener"]:
                pieces.append("{" if piece[0] == "{" else "[")
                closers.append("}" if piece[0] == "{" else "]")
            elif piece["closer"]:
                pieces.append(closers.pop() if closers else piece[0])
            elif piece["comma"] and closers:
                pieces.append(":" if piece[0] == ":" and closers[-1] == "}" else ",")
            elif piece["string"] or piece["value"]:
                pieces.append(piece["string"] or json.dumps(piece["value"].strip(" \t'")))
            if len(closers) > MAX_NESTING:
                raise InvalidInput(f"brackets may nest at most {MAX_NESTING} deep")
        if not closers:
            return LAST_COMMA.sub("", "".join(pieces))
        if not more:
            raise InvalidInput("the list that starts here is never closed")
        pieces.append("\n")
        text = more.take().text


def _rows_of_object(record: dict[str, Any]) -> list[Any]:
    """An object is one row, or a whole game with one list of rows."""
    lists = [value for _, value in _fields(record) if isinstance(value, list) and value]
    lists = [value for value in lists if not any(isinstance(item, str) for item in value)]
    return lists[0] if len(lists) == 1 else [record]


def _is_length(text: str) -> bool:
    return text.isdecimal() and len(text) <= 2


def _is_part_of_a_row(rows: RowReader, item: Any) -> bool:
    """Whether nothing follows the code in a list's item, which shows that the whole list is one row."""
    return not isinstance(item, dict) and not rows.guesses.find(_plain_text(rows, item)).rest.strip(")")


def _items(rows: RowReader, place: str, item: Any) -> Iterator[Item]:
    if not isinstance(item, dict):
        yield Item(place, _plain_text(rows, item))
        return
    fields = {plain(rows.game, key[:MAX_LINE]): _plain_text(rows, value) for key, value in _fields(item)}
    header = header_of(rows, tuple(fields))
    if header and header.guesses and (header.order or header.roles.count(Role.REPLY) <= 1):
        yield Item(place, header=header, cells=tuple(fields.values()))
    elif item and all(map(rows.guesses.leading, item)):  # each guess with its reply
        yield from (Item(place, f"{guess} {_plain_text(rows, reply)}") for guess, reply in item.items())
    else:
        raise InvalidInput(
            f"cannot read the keys {quote([*fields])}: use guess, black and white, "
            "or name the counts' keys with --placed-as and --misplaced-as"
        )


def _fields(record: dict[str, Any], outer: str = "") -> Iterator[tuple[str, Any]]:
    """Flattens nested objects. An inner key is prefixed with its outer key, as in "score black"."""
    for key, value in record.items():
        if isinstance(value, dict):
            yield from _fields(value, f"{key[:40]} ")
        else:
            yield outer + key, value


def _plain_text(rows: RowReader, value: Any) -> str:
    return plain(rows.game, _text(value))


def _text(value: Any, *, is_inner: bool = False) -> str:
    """A value as a person would type it. Overlong text is cut, but stays long enough to be refused."""
    if isinstance(value, str):
        text = found[1] if (found := WHOLE_FLOAT.fullmatch(value)) else value
    elif isinstance(value, dict):
        text = ", ".join(f"{key}: {_text(part)}" for key, part in value.items())
    else:
        text = ", ".join(_text(part, is_inner=True) for part in value)
    text = text if text or isinstance(value, str) else "none"  # an empty list of pegs
    return (f"({text})" if is_inner and ", " in text else text)[: MAX_LINE + 1]
