"""A table's header, or an object's keys, and the rows that are read by those names."""

import csv
import re
from collections.abc import Sequence
from functools import lru_cache
from string import ascii_lowercase
from typing import NamedTuple

from .._base.checks import quote
from .._base.errors import InvalidInput
from .marked import MARKS_HEADINGS
from .replies import Order
from .rows import Grammar, Split
from .tokens import COUNTS, HEADINGS, Token, Tokens, count_of, has, meaning, meaning_of_b
from .vocabulary import Kind

DELIMITERS = "\t;|,"
SPACED_CELL = re.compile(r"[^\s,;|]+")
SCIENTIFIC = re.compile(r"([0-9])\.([0-9]+)[Ee]\+0?([0-9])")  # 1.234E+03
THOUSANDS = re.compile(r"\d+([,.' ]\d{3})+")  # 1,234


class Header(NamedTuple):
    """Where a table's rows have their guess and their reply. Without columns, it gives only an order."""

    order: Order | None = None
    text: str = ""
    roles: tuple[Kind, ...] = ()  # what each column holds: see `_role`
    guesses: tuple[range, ...] = ()  # the columns of each field that may be the guess
    replies: tuple[int, ...] = ()  # the one column of the reply, or a column for each of its counts
    rivals: tuple[int, ...] = ()  # the columns that put the guess in doubt if they hold a code
    delimiter: str = ""

    @property
    def starts_plainly(self) -> bool:
        """Whether the guess and the reply are the first columns, apart from a row's number."""
        first = self.guesses[-1].start if self.guesses else 0
        is_in_turn = self.replies == tuple(range(first + 1, first + 1 + len(self.replies)))
        return is_in_turn and set(self.roles[:first]) <= {Kind.ROW}

    @property
    def is_plain(self) -> bool:
        """Whether the columns are only a row's number, the guess and the reply, as without a header."""
        return self.starts_plainly and len(self.roles) - 1 == max(self.replies, default=-1)

    def cells(self, text: str) -> list[str] | None:
        """Returns the cells of a row, or None if the row is written freely and only the order applies."""
        if self.delimiter and len(cells := _cells(text, self.delimiter)) > 1:
            last = self.roles[-1]
            if last is Kind.REPLY:  # `4501,0,1` under `guess,reply`
                cells[len(self.roles) - 1 :] = [self.delimiter.join(cells[len(self.roles) - 1 :])]
            more = cells[len(self.roles) :]
            if not more or (not any(more) and len(self.roles) - 1 in self.replies):
                return cells + [""] * len(self.roles)
        elif not self.is_plain and len(cells := SPACED_CELL.findall(text)) == len(self.roles):
            return cells
        elif self.starts_plainly:
            return None
        raise InvalidInput(f"this row does not have the header's {len(self.roles)} columns: correct it")

    def read(self, grammar: Grammar, cells: Sequence[str], ordinal: int) -> Split:
        """Reads a row's cells. `ordinal` is the number of the row, from 1."""
        fields = [" ".join(_unformatted(cells[at]) for at in columns).strip() for columns in self.guesses]
        if len(fields) > 1:  # a column such as "attempt" may number the rows
            fields = [field for field in fields if field not in (str(ordinal - 1), str(ordinal))] or fields
        possible = [*fields, *(cells[at] for at in self.rivals)]
        needs_check = len(possible) > 1 and len(self.guesses[-1]) == 1
        if needs_check and sum(bool(grammar.code_in(field)) for field in possible) > 1:
            raise InvalidInput('two columns may hold the guess: name only one of them "guess"')
        parts = [cells[at] for at in self.replies]
        if len(parts) == 2:
            parts = [_count_in_cell(grammar, cells[at], self.roles[at]) for at in self.replies]
        numbers = filter(str.isdecimal, self.cells_of(Kind.ROW, cells))
        return Split(grammar.code(fields[0]), " ".join(parts), next(map(int, numbers), None))

    def cells_of(self, wanted: Kind, cells: Sequence[str]) -> list[str]:
        """Returns those of a row's cells that have this role and are not empty."""
        return [cell for cell, role in zip(cells, self.roles, strict=False) if role is wanted and cell]


def parse_header(grammar: Grammar, text: str) -> Header | None:
    """Returns the header that a line is, or None. A label such as `columns:` may stand before it."""
    if not _may_name_a_reply(grammar, text):
        return None
    label, _, rest = text.partition(":")
    if (
        rest
        and not has(grammar.tokens(label), *COUNTS, Kind.NOT, Kind.SWAPPED)
        and not grammar.code_in(label)
    ):
        text = rest.strip()
    for delimiter in DELIMITERS:
        if len(names := _cells(text, delimiter)) > 1 and (header := header_of(grammar, tuple(names))):
            return header._replace(delimiter=delimiter, text=text)
    words = [token for token in grammar.tokens(text) if _is_column(grammar, token)]
    header = header_of(grammar, tuple(text[token.start : token.end] for token in words))
    if header and Kind.UNKNOWN not in header.roles:
        return header
    counts = tuple(count_of(token, Kind.PLACED) for token in words if token.is_name and len(token.word) > 1)
    is_pair = len(words) == len(set(counts)) == 2 and re.fullmatch(r"[\w ,/]+", text)  # `cows, bulls`
    return Header(counts, text) if is_pair and not has(grammar.tokens(text), Kind.VERB, Kind.MEANS) else None


def _may_name_a_reply(grammar: Grammar, text: str) -> bool:
    words = grammar.tokens(text)
    if not grammar.game.feedback.marks_positions:
        return has(words, *COUNTS, Kind.TOTAL, Kind.RIGHT, Kind.REPLY) and not grammar.seems_marked(text)
    is_named = has(words, Kind.REPLY) or any(token.word in MARKS_HEADINGS for token in words)
    return is_named and not grammar.is_row(text)  # "score" may be a guess


def _is_column(grammar: Grammar, token: Token) -> bool:
    """Whether a token of a spaced header is a column, unlike the "pegs" of `guess white pegs black pegs`."""
    if token.is_a(*HEADINGS) or (grammar.game.feedback.marks_positions and token.word in MARKS_HEADINGS):
        return True
    return not token.is_a(Kind.PIECE, Kind.HOLE) and (not token.is_filler or token.is_a(Kind.REPLY))


@lru_cache
def header_of(grammar: Grammar, names: tuple[str, ...]) -> Header | None:
    """Returns the header that these names of columns make, or None if they leave the row in doubt."""
    pegs = _peg_columns(names, grammar.game.length)
    columns = [
        () if at in pegs else _without_decoration(grammar.tokens(name)) for at, name in enumerate(names)
    ]
    if any(words[0].is_digits for words in columns if words):
        return None
    b_count = meaning_of_b([token for words in columns for token in words]) or Kind.PLACED
    roles = tuple(_role(words, b_count, grammar.replies.counts) for words in columns)

    def where(*wanted: Kind) -> list[int]:
        return [at for at, role in enumerate(roles) if role in wanted]

    replies, needed = where(*COUNTS), grammar.replies.counts
    if not needed:  # the marks have one column
        replies = where(Kind.REPLY)
    elif not {roles[at] for at in replies} >= set(needed):
        replies = where(*COUNTS, Kind.TOTAL) or where(Kind.REPLY)
    order = [roles[at] for at in replies]
    if order == [Kind.REPLY]:  # its name may give the order: `reply (white/black)`
        order = [count_of(token, b_count) for token in columns[replies[0]] if token.is_count]
    elif not needed or len(order) != len(set(order)) or set(order) not in _enough_counts(needed):
        return None
    named = where(Kind.GUESS) or [at for at in where(Kind.ROW) if has(columns[at], Kind.GUESS)]
    if not named and not pegs:  # the guess can then only be the one column whose name is unknown
        named = where(Kind.UNKNOWN) if len(where(Kind.UNKNOWN)) == 1 else []
        named = [at for at in named if names[at].isidentifier() and not grammar.starts_as_row(names[at])]
    guesses = [range(at, at + 1) for at in named if at not in pegs] + ([pegs] if pegs else [])
    if not guesses:
        return None
    stated = tuple(order) if len(order) == 2 else None
    # A column named "code" may hold the secret, with the guess under another name. `guess2` is a second row.
    is_unsure = any(has(columns[at], Kind.CODE) and names[at].isalpha() for at in named)
    rivals = [
        at
        for at in where(Kind.ROW, Kind.UNKNOWN)
        if at not in named and (is_unsure or (has(columns[at][:1], Kind.GUESS) and columns[at][-1].is_digits))
    ]
    return Header(stated, " ".join(names), roles, tuple(guesses), tuple(replies), tuple(rivals))


def _enough_counts(needed: Sequence[Kind]) -> list[set[Kind]]:
    """Returns each set of columns that gives a whole reply."""
    pairs = [set(COUNTS), {Kind.PLACED, Kind.TOTAL}, {Kind.MISPLACED, Kind.TOTAL}]
    return pairs if len(needed) == 2 else [*pairs, set(needed), {Kind.TOTAL}]


def _peg_columns(names: Sequence[str], length: int) -> range:
    """Returns the columns that hold a peg each: `1,2,3,4`, `Peg 1,...,Peg 4`, `A,B,C,D` or `guess,,,`."""
    for at, name in enumerate(names if length > 1 else ()):
        run, stem = [one.lower() for one in names[at : at + length]], name.lower().rstrip("01")
        numbered = ([f"{stem}{start + peg}" for peg in range(length)] for start in (0, 1))
        is_merged = name and not any(run[1:]) and any(names[at + length :]) and not any(names[:at])
        if run in numbered or run == list(ascii_lowercase[:length]) or is_merged:
            return range(at, at + length)
    return range(0)


def _without_decoration(words: Tokens) -> Tokens:
    """Drops what only decorates the name of a count, as in `n_white`, `#cows` and `No. of bulls`."""
    if not any(token.is_count and len(token.word) > 1 for token in words):
        return words
    return [token for token in words if token.word not in ("-", "#", "n", "no")]


def _role(words: Tokens, b_count: Kind, needed: Sequence[Kind]) -> Kind:
    """Returns what a column holds: a count, the TOTAL, the whole REPLY, the GUESS or the ROW's number.

    TITLE stands for a column that names the game, and the columns of ASIDE and UNKNOWN are ignored.
    """
    if not needed and len(words) == 1 and words[0].word in MARKS_HEADINGS:
        return Kind.REPLY
    count = meaning(words, b_count)
    if count is Kind.RIGHT and len(needed) == 1:
        return Kind.TOTAL
    if count is Kind.RIGHT:  # beside "misplaced", "correct" counts the placed, but "correct digits" may not
        return Kind.UNKNOWN if has(words, Kind.PIECE) else Kind.PLACED
    if count in (*COUNTS, Kind.TOTAL):
        return count
    told = [token for token in words if token.is_a(*HEADINGS, Kind.REPLY) or not token.is_filler]
    told = [token for token in told if not token.is_a(Kind.AND, Kind.HOLE)]
    if has(told, Kind.LEFT):
        return Kind.ASIDE
    if len(told) == 2 and has(told[:1], Kind.GUESS, Kind.TITLE) and has(told[1:], Kind.ROW):  # guess number
        return Kind.TITLE if has(told, Kind.TITLE) and not has(told[:1], Kind.ROW) else Kind.ROW
    names = [token for token in told if token.is_count]
    has_both_counts = len(names) == len({count_of(name, b_count) for name in names}) == 2
    if has_both_counts and all(token.is_count or token.is_a(Kind.REPLY) for token in told):  # black/white
        return Kind.REPLY if names[0].is_name == names[1].is_name else Kind.UNKNOWN
    roles = Kind.ROW, Kind.GUESS, Kind.REPLY, Kind.TITLE, Kind.ASIDE
    return next((role for role in roles if all(token.is_a(role) for token in told)), Kind.UNKNOWN)


def _cells(text: str, delimiter: str) -> list[str]:
    cells = next(csv.reader([text], delimiter=delimiter, skipinitialspace=True), [])
    return [cell.strip(" \t`") for cell in cells]


def _unformatted(cell: str) -> str:
    """Returns a guess without what a spreadsheet adds: 1234.0, 1,234 or 1.234E+03, if no digit is lost."""
    if found := SCIENTIFIC.fullmatch(cell):
        return found[1] + found[2] if len(found[2]) == int(found[3]) else cell
    return "".join(filter(str.isdecimal, cell)) if THOUSANDS.fullmatch(cell) else cell.removesuffix(".0")


def _count_in_cell(grammar: Grammar, cell: str, count: Kind) -> str:
    """Reads `2`, or `2 black` in the column of that name."""
    words = grammar.tokens(cell.strip("*"))
    if len(words) not in (1, 2) or not words[0].is_digits or not all(name.is_a(count) for name in words[1:]):
        raise InvalidInput(f"the column of {count} pegs needs a number, not {quote(cell)}")
    return words[0].word
