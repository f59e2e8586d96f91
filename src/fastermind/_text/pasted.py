"""A history pasted as JSON, or as a Python list such as the contest's `configurazione`. Nothing is run."""

import ast
import re
import warnings
from collections import deque
from collections.abc import Iterator
from typing import Any, NamedTuple

from .._base.checks import quote
from .._base.errors import InvalidInput
from .._game.limits import MAX_HISTORY, MAX_LENGTH
from .headers import Header, header_of
from .lines import Line
from .rows import Grammar
from .text import MAX_LINE, MAX_NESTING, at, plain

LIST_START = re.compile(
    r"""(?:>>>\ )? (?:(?P<name>\w+)\ ?[=:]\ ?)?
        (?= \{ | \[\s*\d*\s*\]$ | \[\s* (?:\d\d?\s*,\s*)? (?:[\[({"'\#]|$) )""",
    re.VERBOSE,
)
STRING_OR_COMMENT = re.compile(r""""(?:\\.|[^"\\])*+"|'(?:\\.|[^'\\])*+'|\#.*""")
VALUE_OR_BRACKET = re.compile(r"[\w.]+|[][(){}]")
OPENERS, CLOSERS = set("[({"), set("])}")
PRINTED_TYPE = re.compile(r"Reply|Win|array|np\.\w+")  # as in Reply(2, 1) and np.int64(3)
MOST_VALUES = (MAX_LENGTH + 18) * MAX_HISTORY


class Item(NamedTuple):
    """A row of a list: a line of text, or an object's values under the header that its keys make."""

    place: str
    text: str = ""
    header: Header | None = None
    cells: tuple[str, ...] = ()
    is_note: bool = False  # the text is a comment, or a field beside the rows
    starts_list: bool = False  # this is the first row of a list of rows


def unpack(grammar: Grammar, line: Line, later: deque[Line]) -> list[Item] | None:
    """Returns the rows of the list or object that starts in `line`, or None if none starts there.

    The further lines of the list are taken from `later`.
    """
    start = LIST_START.match(line.text)
    if not start or grammar.guesses.leading(line.text) or grammar.code_in(start["name"] or ""):
        return None
    source = _up_to_the_closing_bracket(line.text[start.end() :], later)
    try:
        with warnings.catch_warnings(action="ignore"):  # Python warns of escapes that only JSON has
            whole = _value(ast.parse(source.rstrip(",;"), mode="eval").body)
    except (SyntaxError, ValueError, RecursionError, MemoryError) as error:
        if "\n" not in source and '":' not in source:  # the brackets are only a part of a row
            return None
        where = f" in its line {error.lineno}" if isinstance(error, SyntaxError) else ""
        raise InvalidInput(
            f"the list that starts here is neither JSON nor Python{where}: correct it"
        ) from None
    notes, is_one_row = [], False
    if isinstance(whole, dict):  # an object is one row, or a whole game with one list of rows
        fields = dict(_fields(whole))
        keys = [key for key, value in fields.items() if _is_list_of_rows(value)]
        is_one_row = len(keys) != 1
        whole = [whole] if is_one_row else fields.pop(keys[0])
        notes = [] if is_one_row else [f"{key}: {_text(value)}" for key, value in fields.items()]
    if isinstance(whole, list) and whole and re.fullmatch("[0-9]{1,2}", repr(whole[0]).strip("'")):
        _check_length(grammar, int(_text(whole.pop(0))))
    if len(whole) > MAX_HISTORY:
        raise InvalidInput(f"a list may have at most {MAX_HISTORY:,} rows")
    if isinstance(whole, str) or (whole and _is_only_a_code(grammar, whole[0])):  # the list is one row
        return [Item(line.place, plain(grammar.game, _text(whole)))] if "\n" in source else None
    rows: list[Item] = []
    for number, value in enumerate(whole, 1):
        with at(f"item {number}"):
            rows += _items(grammar, f"{line.place}, item {number}", value)
    if rows and not is_one_row:
        rows[0] = rows[0]._replace(starts_list=True)
    # Comments come after the rows, so that one which gives another order is refused and not applied to all.
    comments = [text.lstrip("# ") for text in STRING_OR_COMMENT.findall(source) if text[0] == "#"]
    return [*_notes(grammar, line.place, notes), *rows, *_notes(grammar, line.place, comments)]


def _notes(grammar: Grammar, place: str, texts: list[str]) -> list[Item]:
    return [Item(place, plain(grammar.game, text[:MAX_LINE]), is_note=True) for text in texts]


def _check_length(grammar: Grammar, length: int) -> None:
    if length != grammar.game.length:
        raise InvalidInput(
            f"this is a game of {length} symbols, not {grammar.game.length}: use --game contest-{length}"
        )


def _is_only_a_code(grammar: Grammar, value: Any) -> bool:
    return not isinstance(value, dict) and not grammar.find(plain(grammar.game, _text(value))).rest.strip(")")


def _up_to_the_closing_bracket(text: str, later: deque[Line]) -> str:
    lines, depth, values, inner_lists = [text], 0, 0, 0
    while True:
        for piece in VALUE_OR_BRACKET.finditer(STRING_OR_COMMENT.sub(_as_one_value, lines[-1])):
            depth += (piece[0] in OPENERS) - (piece[0] in CLOSERS)
            values += piece[0] not in CLOSERS
            inner_lists += depth == 2 and piece[0] in OPENERS
            if depth > MAX_NESTING:
                raise InvalidInput(f"brackets may nest at most {MAX_NESTING} deep")
            # These limits are checked before parsing, since the parser needs much memory for each value.
            if values > MOST_VALUES or inner_lists > MAX_HISTORY:
                raise InvalidInput(f"a list may have at most {MAX_HISTORY:,} rows and {MOST_VALUES:,} values")
        if depth <= 0:
            return "\n".join(lines)
        if not later:
            raise InvalidInput("the list that starts here is never closed: add its closing bracket")
        lines.append(later.popleft().text)


def _as_one_value(string_or_comment: re.Match[str]) -> str:
    return "" if string_or_comment[0].startswith("#") else " value "


def _value(node: ast.expr | None) -> Any:
    """Returns a list, a dict or a string. Any code that is no plain value stays as text, and is not run."""
    match node:
        case ast.List(items) | ast.Tuple(items):
            return list(map(_value, items))
        case ast.Dict(keys, values):
            record = {_text(_value(key)): _value(value) for key, value in zip(keys, values, strict=True)}
            if len(record) < len(keys):
                raise SyntaxError("a key repeats", ("", node.lineno, 0, ""))
            return record
        case ast.Call(name, [only], []) if PRINTED_TYPE.fullmatch(ast.unparse(name)):
            return _value(only)
        case ast.Constant(str(text)):
            return text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")  # joins surrogates
        case ast.Constant(number):
            return str(number).removesuffix(".0")
    return ast.unparse(node) if node else ""


def _is_list_of_rows(value: Any) -> bool:
    return isinstance(value, list) and bool(value) and not any(isinstance(row, str) for row in value)


def _items(grammar: Grammar, place: str, value: Any) -> Iterator[Item]:
    if not isinstance(value, dict):
        yield Item(place, plain(grammar.game, _text(value)))
        return
    fields = {
        plain(grammar.game, key[:MAX_LINE]): plain(grammar.game, _text(one)) for key, one in _fields(value)
    }
    if header := header_of(grammar, tuple(fields)):
        yield Item(place, header=header, cells=tuple(fields.values()))
    elif value and all(map(grammar.guesses.leading, value)):  # each guess is the key of its reply
        yield from (Item(place, plain(grammar.game, _text([guess, reply]))) for guess, reply in value.items())
    elif grammar.game.feedback.marks_positions:
        raise InvalidInput(f"cannot read the keys {quote([*fields])}: use guess and reply")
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


def _text(value: Any, *, is_inner: bool = False) -> str:
    """Writes a value as a person would type it. Overlong text is cut, but stays long enough to be refused."""
    if isinstance(value, dict):
        value = [f"{key}: {_text(part)}" for key, part in value.items()]
    if isinstance(value, list):  # an empty list of pegs is no pegs
        value = ", ".join(_text(part, is_inner=True) for part in value) or "none"
    return str(f"({value})" if is_inner and ", " in value else value)[: MAX_LINE + 1]
