"""Files of words, for games that are played on a list. docs/large-games.md has their format."""

import json
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import chain, islice
from os import PathLike
from pathlib import Path
from unicodedata import category, normalize

from .._base.checks import quote
from .._base.decoding import strictly_decoded
from .._base.errors import InvalidInput
from .._game.limits import MAX_LENGTH, MAX_WORDS
from .text import at, lines_of

MAX_FILE_BYTES = 64_000_000  # Debian's Polish dictionary has 60 MB in 4.3 million lines
MAX_FILE_LINES = 5_000_000
MAX_CELLS = 10 * MAX_WORDS  # in one line
MAX_SPELLINGS = 3 * MAX_WORDS  # a word may be there in small letters, in capitals and as a name
SAMPLE_ROWS = 100  # so many rows show how a file is laid out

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
JOINERS = str.maketrans("", "", "-.' \N{RIGHT SINGLE QUOTATION MARK}\N{MIDDLE DOT}")

Row = tuple[int, list[str]]  # a line's number, and its cells with their quotes


def read_words(
    path: str | PathLike[str], length: int | None = None, encoding: str | None = None, usual: int = 0
) -> list[str]:
    """Reads the words in small letters, without repeats.

    With `length`, it picks the words of that length from a dictionary. Otherwise every word must have
    `usual` letters, or as many as most of the words have.
    """
    with Path(path).open("rb") as file, at(str(path)):
        data = file.read(MAX_FILE_BYTES + 1)
        if len(data) > MAX_FILE_BYTES or max(data.count(b"\n"), data.count(b"\r")) > MAX_FILE_LINES:
            raise InvalidInput(
                f"a file of words may have at most {MAX_FILE_BYTES:,} bytes and {MAX_FILE_LINES:,} lines"
            )
        entries = _entries(lines_of(data, lambda data: _decoded(data, encoding)))
        first_lines = _first_lines(entries if length is None else _picked(entries, length))
        _check_words(first_lines, length or usual)
        words = _in_small_letters(list(first_lines))
        if len(words) > MAX_WORDS or len(first_lines) > MAX_SPELLINGS:
            raise InvalidInput(f"a list may have at most {MAX_WORDS:,} words of one length")
        return words


def _decoded(data: bytes, encoding: str | None) -> str:
    try:
        return strictly_decoded(data, encoding or "utf-8")
    except UnicodeError as error:
        number = data.count(b"\n", 0, getattr(error, "start", 0)) + 1
        fault = f"not text in {encoding}" if encoding else "neither ASCII nor Unicode"
        raise InvalidInput(
            f"line {number}: this list is {fault}: name its encoding with --encoding NAME, "
            "such as cp1252 for Western Europe or cp1251 for Cyrillic, or save it in UTF-8"
        ) from None


def _entries(lines: list[str]) -> Iterator[tuple[int, str]]:
    """Yields each entry with the number of its line, however the file is laid out."""
    rows = _rows(enumerate(lines, 1))
    if not (sample := list(islice(rows, SAMPLE_ROWS))):
        raise InvalidInput("this file has no words")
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
    elif len(set(map(len, first))) > 1 and {len(cells) for _, cells in sample[1:]} == {1}:
        raise InvalidInput(f"line {top}: {quote(lines[top - 1])} looks like a title: put # before it")
    for number, cells in rows:
        for cell in cells:
            if entry := cell if cell.isalnum() and cell.isascii() else _cleaned(cell, number):
                yield number, entry


def _rows(lines: Iterable[tuple[int, str]]) -> Iterator[Row]:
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


def _items(rows: Iterator[Row], closing: str, top: int) -> Iterator[Row]:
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


def _is_table(sample: list[Row]) -> bool:
    """Whether most rows have a number in a later column, and are not just rows of codes such as 1234 5678."""
    rows = [cells for _, cells in sample]
    are_codes = len({len(cell) for cells in rows for cell in cells}) == 1 and any(
        IS_NUMBER(cells[0]) for cells in rows
    )
    return 2 * sum(map(_has_number, rows[1:])) >= max(len(rows) - 1, 1) and not are_codes


def _starts_with_numbers(sample: list[Row]) -> bool:
    """Whether a rank or a count comes before each word. A table may start with codes of one length."""
    rows = [cells for _, cells in sample[1:]]
    lengths = {len(cells[0].strip('"')) for cells in rows}
    if not rows or (len(lengths) == 1 and lengths != {1} and _is_table(sample)):
        return False
    return all(IS_NUMBER(cells[0]) and any(cell.strip('"').isalpha() for cell in cells) for cells in rows)


def _has_number(cells: list[str]) -> bool:
    return any(map(IS_NUMBER, cells[1:]))


def _first_column(rows: Iterator[Row], lines: list[str]) -> Iterator[Row]:
    """Leaves out the header. Any later row without a number must be a lone word below the first word."""
    first = next(rows)
    for index, (number, cells) in enumerate(chain([first], rows) if _has_number(first[1]) else rows):
        if not _has_number(cells) and (index == 0 or len(cells) > 1):
            raise InvalidInput(
                f"line {number}: {quote(lines[number - 1])} has no number, unlike the other rows of this "
                "table. A table may have one header: put # before a title or a note"
            )
        phrase = PHRASE.match(lines[number - 1])
        yield number, [phrase[1] if phrase else cells[0]]
    if cells[0].strip('"').lower() == "total":
        raise InvalidInput(
            f"line {number}: this may be a sum: put # before it, or move it up if it is a word"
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


def _picked(entries: Iterable[tuple[int, str]], length: int) -> Iterator[tuple[int, str]]:
    """The words of one length. A list that has no other length is kept whole, with any punctuation."""
    fitting: dict[str, int] = {}
    other = stray = None
    for number, entry in entries:
        if len(entry) != length:
            other = other or f"line {number}: {quote(entry)} has {_letters(entry)}, and "
        elif fitting.setdefault(entry, number) and len(fitting) > MAX_SPELLINGS:
            raise InvalidInput(f"a list may have at most {MAX_WORDS:,} words of one length")
        if not (entry.isalnum() or stray) and _is_stray(entry, length):
            stray = f"line {number}: {quote(entry)} is not a plain word: correct it, or put # before the line"
    words = list(fitting)
    if other:
        if stray:
            raise InvalidInput(stray)
        words = list(filter(_is_letters, words)) or list(filter(str.isalnum, words))
    if not words:
        raise InvalidInput(
            f"{other or ''}this file has no words of {length} letters, which --length asks for"
        )
    return ((fitting[word], word) for word in words)


def _is_letters(text: str) -> bool:
    """Whether there are only letters and their marks, such as the vowel signs of Hindi."""
    return text.isalpha() or all(category(letter)[0] in "LM" for letter in text)


def _is_stray(entry: str, length: int) -> bool:
    """Whether leaving out an entry could lose a word, as in `crane:12`, or pass over markup, such as `//`."""
    if _is_letters(re.sub(r"\d", "", entry.translate(JOINERS))):
        return False
    runs = "".join([letter if _is_letters(letter) else " " for letter in entry]).split()
    return not entry[0].isalnum() or length in map(len, runs)


def _first_lines(entries: Iterable[tuple[int, str]]) -> dict[str, int]:
    """Each word, with the first line that has it. It stops once there are too many."""
    first_lines: dict[str, int] = {}
    for number, word in entries:
        first_lines.setdefault(word, number)
        if len(first_lines) > MAX_SPELLINGS:
            break
    if not first_lines:
        raise InvalidInput("this file has no words")
    return first_lines


def _check_words(first_lines: dict[str, int], length: int) -> None:
    """With no `length`, the commonest counts, so that a title is blamed and not the word below it."""
    lengths = Counter(len(word) for word in first_lines if len(word) <= MAX_LENGTH)
    length = length or max(lengths, key=lengths.__getitem__, default=0)
    for word, number in first_lines.items():
        if not word.isprintable() or not set(word).isdisjoint(" \N{REPLACEMENT CHARACTER}"):
            fault = "is not one word of visible letters"
        elif len(word) > MAX_LENGTH:
            fault = f"has {_letters(word)}, and the limit is {MAX_LENGTH}"
        elif len(word) != length:
            fault = f"has {_letters(word)}, but the game's words have {length}"
        else:
            continue
        advice = f". To pick the words of one length, give it with --length, as in --length {length}"
        raise InvalidInput(f"line {number}: {quote(word)} {fault}{advice if len(word) != length > 0 else ''}")


def _letters(word: str) -> str:
    return "1 letter" if len(word) == 1 else f"{len(word):,} letters"


def _in_small_letters(words: list[str]) -> list[str]:
    """Turkish has a dotted and a dotless I in both cases. One Turkish name does not make a list Turkish."""
    text, dotted, dotless = "\n".join(words), "\u0130", "\u0131"
    if 10 * (text.count(dotted) + text.count(dotless)) > text.count("i") + text.count("I"):
        text = text.replace("I", dotless)
    return list(dict.fromkeys(text.replace(dotted, "i").lower().split("\n")))
