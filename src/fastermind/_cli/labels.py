"""Reading --labels, and refusing a --symbols that was meant as a range or a list."""

import re
import shlex
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice

from .._base.checks import quote
from .._base.errors import InvalidInput
from .._game.limits import MAX_SYMBOLS
from .._game.rules import Rules
from .._game.symbols import Label

_NUMBER = "0|[1-9][0-9]{0,17}"  # 01 stays text, so that it is shown as it was typed
_DASHES = "-\N{EN DASH}\N{EM DASH}\N{MINUS SIGN}\N{HORIZONTAL ELLIPSIS}"
_DASH = rf"(?:[{_DASHES}]|\.\.)"
_NUMBER_RANGE = re.compile(rf"({_NUMBER}){_DASH}({_NUMBER})")
_LETTER_RANGE = re.compile(rf"[a-z]{_DASH}[a-z]|[A-Z]{_DASH}[A-Z]")
_CHARACTER_RANGE = re.compile(rf"(?<![0-9])[0-9]{_DASH}[0-9](?![0-9])|{_LETTER_RANGE.pattern}")
_OTHER_DASH = re.compile(r"(?<=[0-9])(?:[:~]| ?to ?)(?=[0-9])")
_BRACKETED = re.compile(r"[\[({](.*\w.*)[\])}]")
_RANGE_OR_LIST = re.compile(rf"[^\W_]{_DASH}[^\W_]|.,.|{_OTHER_DASH.pattern}|^{_BRACKETED.pattern}$")


def read_labels(text: str) -> tuple[Label, ...]:
    """Labels and ranges of them, with commas or spaces between: `1-12`, `red,green,blue`, `1-10,J,Q,K`."""
    items = text.replace(",", " ").split()
    labels = tuple(islice((label for item in items for label in _expanded(item)), MAX_SYMBOLS + 1))
    if not 2 <= len(labels) <= MAX_SYMBOLS:  # a lone label, such as 6 or A-f, is a count or a mistyped range
        raise InvalidInput(f"--labels must name 2 to {MAX_SYMBOLS} symbols, such as 1-12 or red,green,blue")
    return labels


def read_label(text: str) -> Label:
    return int(text) if re.fullmatch(_NUMBER, text) else text


def read_symbols(text: str) -> str:
    """Reads --symbols, a character for each symbol. Text like a range, a list or a count is refused."""
    if re.fullmatch("[2-9]", text):
        raise InvalidInput(
            f"--symbols takes the symbols themselves, and not their number: use --labels 1-{text}"
        )
    if not _RANGE_OR_LIST.search(text):
        return text
    meant = _OTHER_DASH.sub("-", found[1] if (found := _BRACKETED.fullmatch(text)) else text)
    written_out = _CHARACTER_RANGE.sub(_written_out, meant).replace(",", "").replace(" ", "")
    remedies = []
    if _are_symbols(written_out):
        remedies.append(f"--symbols {shlex.quote(written_out)}")
    with suppress(InvalidInput):
        Rules(1, read_labels(meant))
        remedies.append(f"--labels {shlex.quote(meant)}")
    message = (
        f"--symbols takes one character for each symbol, but {quote(text)} looks like a range or a list: "
        f"use {' or '.join(remedies) or 'a form such as --symbols 123456 or --labels 1-12'}"
    )
    if _are_symbols(marks_last := "".join(sorted(text, key=lambda mark: (mark == ",", not mark.isalnum())))):
        message += (
            f". To play with the punctuation as symbols, put it last: --symbols {shlex.quote(marks_last)}"
        )
    raise InvalidInput(message)


def _written_out(found: re.Match[str]) -> str:
    """Every character of a range such as a-f. A range that runs backwards stays as it is."""
    first, last = found[0][0], found[0][-1]
    return "".join(map(chr, range(ord(first), ord(last) + 1))) or found[0]


def _are_symbols(text: str) -> bool:
    """Whether --symbols would take this text."""
    with suppress(InvalidInput):
        return bool(Rules(1, text)) and not _RANGE_OR_LIST.search(text)
    return False


def _expanded(item: str) -> Iterator[Label]:
    if numbers := _NUMBER_RANGE.fullmatch(item):
        yield from _upwards(int(numbers[1]), int(numbers[2]), item)
    elif _LETTER_RANGE.fullmatch(item):
        yield from map(chr, _upwards(ord(item[0]), ord(item[-1]), item))
    else:
        yield read_label(item)


def _upwards(first: int, last: int, item: str) -> range:
    if first > last:
        raise InvalidInput(f"--labels: the range {item} must run upwards")
    return range(first, last + 1)
