"""Turning a file's bytes into plain lines, whatever program saved it and whatever keyboard typed it."""

import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import BinaryIO
from unicodedata import category, normalize

from .._base.decoding import decoded
from .._base.errors import InvalidInput
from .._game.game import Game
from .vocabulary import LOOK_ALIKES

MAX_BYTES = 2_000_000
MAX_LIST_BYTES = 16_000_000  # for one list in a saved game: 100,000 of the longest words, in any encoding
MAX_LINES = 100_000
MAX_LINE = 1_000
MAX_TITLES = 100
MAX_NESTING = 10

DOCUMENT_SIGNATURES = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0", b"{\\rtf", b"%PDF")  # zip, old Office, RTF, PDF
LIST_LINES = ("# secrets: ", "# guesses: ")  # how a saved game's lists of words start
TERMINAL_COLOUR = re.compile(r"\x1b\[[0-9;]*m")
LONG_VOWEL = "\u30fc"  # the Japanese long vowel mark, which is also typed for a dash
LONG_VOWEL_AS_DASH = re.compile(f"(?<![\u3040-\u30fb]){LONG_VOWEL}")  # after anything but kana


class NeedsOtherRules(InvalidInput):
    """A row that the game's rules refuse. The message names options for rules that would allow it."""


def read_lines(file: BinaryIO) -> list[str]:
    """The lines of a transcript. The lists of words in a saved game do not count towards its size."""
    data = file.read(MAX_BYTES + 1)
    listed = 0
    if len(data) > MAX_BYTES and f"\n{LIST_LINES[0]}".encode() in data:
        data += file.read(2 * MAX_LIST_BYTES)
        starts = tuple(start.encode() for start in LIST_LINES)
        listed = sum(len(line) for line in data.split(b"\n", 3)[1:3] if line.startswith(starts))
    if len(data) - min(listed, 2 * MAX_LIST_BYTES) > MAX_BYTES:
        raise InvalidInput(f"a transcript may have at most {MAX_BYTES:,} bytes")
    lines = lines_of(data)
    if len(lines) > MAX_LINES:
        raise InvalidInput(f"a transcript may have at most {MAX_LINES:,} lines")
    return lines


def lines_of(data: bytes, decode: Callable[[bytes], str] = decoded) -> list[str]:
    advice = "save it as CSV or as text, in UTF-8"
    if data.startswith(DOCUMENT_SIGNATURES):
        raise InvalidInput(f"this is not plain text: {advice}")
    lines = decode(data).rstrip("\x1a").splitlines()  # \x1a ends a DOS file
    for number, line in enumerate(lines, 1):
        if "\0" in line:
            raise InvalidInput(f"line {number}: this is not plain text, as it holds a NUL: {advice}")
    return lines


def check_length(text: str) -> str:
    if len(text) > MAX_LINE:
        raise InvalidInput(f"a line, or a row of a list, may have at most {MAX_LINE:,} characters")
    return text


def as_shown(text: str) -> str:
    """`text` with single spaces, and without colours or invisible characters, which are never symbols."""
    if not text.isascii():
        text = text.translate({ord(char): None for char in set(text) if category(char) == "Cf"})
    if "\x1b" in text:  # this is asked of every line, and few lines have colours
        text = TERMINAL_COLOUR.sub("", text)
    return " ".join(text.split())


def plain(game: Game, text: str) -> str:
    """`text` with single spaces, and with look-alike characters replaced. The game's own symbols stay."""
    if not text.isascii():
        text = _without_look_alikes(game, text)
    return " ".join(filter(None, TERMINAL_COLOUR.sub("", text).split(" ")))


def _without_look_alikes(game: Game, text: str) -> str:
    own = "".join(game.notation.names.values())
    if game.secrets.is_list or game.notation.separator:
        # Words come in any case, and their accents in two forms.
        own += own.swapcase() + ("" if own.isascii() else "".join(filter(str.isalpha, text)))
        text = text if normalize("NFC", own) != own else normalize("NFC", text)
    curly_quote = "'" if '"' in text else '"'  # a curly quote must not close a straight one
    others = set(text) - {'"', *own}
    text = text.translate({ord(char): _plain_form(char).replace('"', curly_quote) for char in others})
    return text if LONG_VOWEL in own else LONG_VOWEL_AS_DASH.sub("-", text)


def _plain_form(char: str) -> str:
    if category(char) == "Cf":  # zero-width spaces and the like
        return ""
    if char.isdecimal():
        return str(int(char))
    return normalize("NFKC", char.translate(LOOK_ALIKES)).translate(LOOK_ALIKES)


@contextmanager
def at(place: str) -> Iterator[None]:
    """Make the errors raised inside name their line."""
    try:
        yield
    except InvalidInput as error:
        raise type(error)(f"{place}: {error}") from None
