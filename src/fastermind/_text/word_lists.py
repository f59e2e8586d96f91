"""Files of words, one to a line, for games that are played on a list."""

from os import PathLike
from pathlib import Path
from unicodedata import category, normalize

from .._base.checks import quote
from .._base.errors import InvalidInput
from .._game.limits import MAX_LENGTH, MAX_WORDS
from .text import MAX_LIST_BYTES, at, lines_of

MAX_LINES = 10 * MAX_WORDS  # counting blank lines and repeats
CELL_EDGES = ' \t\xa0,;"'  # what a spreadsheet puts around a word in its first column


def read_words(path: str | PathLike[str], length: int | None = None) -> list[str]:
    """Reads the words in lower case, without repeats. All must be of `length`, or of the commonest length."""
    with Path(path).open("rb") as file, at(str(path)):
        data = file.read(MAX_LIST_BYTES + 1)
        if len(data) > MAX_LIST_BYTES:
            raise InvalidInput(f"a list may have at most {MAX_WORDS:,} words and {MAX_LIST_BYTES:,} bytes")
        first_lines = _first_lines(lines_of(data))
        _check_words(first_lines, length or _usual_length(list(first_lines)))
        return list(first_lines)


def _first_lines(lines: list[str]) -> dict[str, int]:
    """Each word, with the first line that has it."""
    if len(lines) > MAX_LINES:
        raise InvalidInput(f"a list may have at most {MAX_WORDS:,} words and {MAX_LINES:,} lines")
    first_lines: dict[str, int] = {}
    for number, line in enumerate(lines, 1):
        if word := _folded(line).strip(CELL_EDGES):
            first_lines.setdefault(word, number)
        if len(first_lines) > MAX_WORDS:
            raise InvalidInput(f"a list may have at most {MAX_WORDS:,} words")
    if not first_lines:
        raise InvalidInput("this file has no words")
    return first_lines


def _folded(line: str) -> str:
    """Lowers the case without changing the length, composes accents, and drops invisible characters."""
    if line.isascii():
        return line.lower()
    letters = (letter for letter in normalize("NFC", line) if category(letter) != "Cf")
    return "".join(letter.lower() if len(letter.lower()) == 1 else letter for letter in letters)


def _usual_length(words: list[str]) -> int:
    """The commonest length, so that a title on the first line is blamed, and not the word below it."""
    lengths = [len(word) for word in words]
    return max(
        dict.fromkeys(length for length in lengths if length <= MAX_LENGTH), key=lengths.count, default=0
    )


def _check_words(first_lines: dict[str, int], length: int) -> None:
    for word, number in first_lines.items():
        if not word.isprintable() or not set(word).isdisjoint(f"{CELL_EDGES}\N{REPLACEMENT CHARACTER}"):
            fault = "is not one word: write a word to a line, in UTF-8"
        elif len(word) > MAX_LENGTH:
            fault = f"has {len(word):,} letters, and the limit is {MAX_LENGTH}"
        elif len(word) != length:
            fault = f"has {len(word)} letters, but the game's words have {length}"
        else:
            continue
        raise InvalidInput(f"line {number}: {quote(word)} {fault}")
