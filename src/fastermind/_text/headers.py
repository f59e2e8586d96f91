"""A table's header, or an object's keys, and the rows that are read by those names."""

import csv
import re
from collections.abc import Sequence
from enum import Enum, auto
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from .._base.checks import quote
from .._base.errors import InvalidInput
from .replies import Order
from .rows import RowReader, Split
from .sentences import counts_of
from .tokens import COUNTS, LABELS, Token, Tokens, has, said
from .vocabulary import Kind

DELIMITERS = "\t;|,"
PEG_COLUMN = re.compile(r"(?:[^\W\d]+[ _]?)?[0-9]{1,2}")  # 3, p3, Peg 3
SPACED_CELL = re.compile(r"[^\s,;|]+")
SCIENTIFIC = re.compile(r"([0-9])\.([0-9]+)[Ee]\+0?([0-9])")  # 1.234E+03
THOUSANDS = re.compile(r"\d+([,.' ]\d{3})+")  # 1,234


class Role(Enum):
    """What a column holds."""

    GUESS = auto()
    PEG = auto()  # one peg of the guess
    ROW = auto()  # the row's number
    GUESS_OR_ROW = auto()  # a name such as "attempt" may mean either
    REPLY = auto()  # the whole reply
    PLACED = auto()
    MISPLACED = auto()
    TOTAL = auto()
    ASIDE = auto()
    UNKNOWN = auto()


COUNT_IN = {Role.PLACED: Kind.PLACED, Role.MISPLACED: Kind.MISPLACED, Role.TOTAL: Kind.TOTAL}
ROLE_OF = {count: role for role, count in COUNT_IN.items()}


class Header(NamedTuple):
    """The role of each column.

    A header with no roles gives only the order of the two counts, and its rows need not be in columns.
    """

    roles: tuple[Role, ...] = ()
    guesses: tuple[Sequence[int], ...] = ()  # the columns of each field that may hold the guess
    delimiter: str = ""
    order: Order | None = None
    text: str = ""

    def split(self, rows: RowReader, text: str, number: int | None = None) -> Split:
        starts_with_guess = not self.guesses or self.guesses[0][0] == 0
        may_be_free = starts_with_guess or self.roles[0] in (Role.ROW, Role.GUESS_OR_ROW)
        if self.delimiter and len(cells := _cells(text, self.delimiter)) > 1:
            has_columns = not any(cells[len(self.roles) :])
        else:  # spaces may also separate a guess's pegs, so take them for columns only where that is needed
            cells = SPACED_CELL.findall(text)
            has_columns = len(cells) == len(self.roles) and (Role.ASIDE in self.roles or not may_be_free)
        if has_columns:
            return self.read(rows, cells + [""] * len(self.roles))
        if not may_be_free:
            raise InvalidInput(f"this row does not have the header's {len(self.roles)} columns")
        return rows.split(text, number)

    def read(self, rows: RowReader, cells: Sequence[str]) -> Split:
        texts = [" ".join(_unformatted(cells[at]) for at in columns).strip() for columns in self.guesses]
        if len(codes := [text for text in texts if rows.guesses.has_code(text)]) > 1:
            raise InvalidInput('two columns may hold the guess: name only one of them "guess"')
        counts = {COUNT_IN[role]: cells[at] for at, role in enumerate(self.roles) if role in COUNT_IN}
        if len(counts) == 2:
            parts = [_number_in(rows, cell, count) for count, cell in counts.items()]
        else:
            parts = [*counts.values()] or [
                cells[at] for at, role in enumerate(self.roles) if role is Role.REPLY
            ]
        return Split(rows.code(max(codes or texts, key=len)), " ".join(parts))


def parse_header(rows: RowReader, text: str, *, is_comment: bool = False) -> Header | None:
    """Parses a line as a header, or returns None if the line is not understood as one."""
    words = rows.tokens(text.replace("-", "/"))
    if any(one.is_digits and (other.is_digits or other.is_count) for one, other in pairwise(words)):
        return None  # a header holds no counts, so this line is a row
    if sum(one.is_count and other.is_digits for one, other in pairwise(said(words))) > 1:
        return None  # `black: 1, white: 0` is a reply, but one such pair may be `black,white,1,2,3,4`
    forms = [_spaced, _spaced_after_a_label, _among_other_words]
    for form in forms if is_comment else [_delimited, *forms]:
        if header := form(rows, text):
            return header._replace(text=text)
    return None


def _delimited(rows: RowReader, text: str) -> Header | None:
    """`guess,white pegs,black pegs,note`"""
    for delimiter in DELIMITERS:
        names = tuple(_cells(text.rstrip(f"{delimiter} "), delimiter))
        if len(names) > 1 and (header := header_of(rows, names)) and header.guesses:
            return header._replace(delimiter=delimiter)
    return None


def _spaced(rows: RowReader, text: str) -> Header | None:
    """`Guess  Wrong place  Right place`, or the order alone: `White first, then black`."""
    words = rows.tokens(text)
    has_plus = any(token.word == "+" for token in words)
    names = [token for token in words if _may_name_a_column(token) and (token.word != "-" or has_plus)]
    counts = [token for token in names if token.is_count]
    is_label_and_counts = len(names) == 3 and names[0].is_a(*LABELS) and names[1:] == counts
    if len(names) < 2 or (is_pair_of_names(words) and not is_label_and_counts):  # "Cows and Bulls" is a title
        return None
    if not (header := header_of(rows, tuple(text[token.start : token.end] for token in names))):
        return None
    if {Role.GUESS, Role.GUESS_OR_ROW} & {*header.roles} and not {Role.UNKNOWN, Role.PEG} & {*header.roles}:
        return header
    is_parted = len(counts) == 2 and counts[0].end < counts[1].start  # BW is a reply
    is_counts_alone = is_parted and all(token.is_count or token.is_a(Kind.REPLY) for token in names)
    return Header(order=header.order) if is_counts_alone else None


def _spaced_after_a_label(rows: RowReader, text: str) -> Header | None:
    """`my log: guess W B`"""
    return _spaced(rows, text.partition(":")[2])


def _among_other_words(rows: RowReader, text: str) -> Header | None:
    """`rows hold guess, cows, bulls and the time taken`, which gives only the order."""
    words = [token for token in rows.tokens(text) if token.is_a(*LABELS) or not token.is_filler]
    for at, token in enumerate(words):
        is_count = [other.is_count for other in words[at + 1 : at + 4]]
        if token.is_a(Kind.GUESS) and is_count in ([True, True], [True, True, False]):
            header = header_of(rows, tuple(text[name.start : name.end] for name in words[at : at + 3]))
            return header and Header(order=header.order)
    return None


def is_pair_of_names(words: Tokens) -> bool:
    """Whether "and" joins the names of two counts, as in "Bulls and Cows"."""
    triples = zip(words, words[1:], words[2:], strict=False)
    return any(one.is_count and joint.is_a(Kind.AND) and other.is_count for one, joint, other in triples)


def _may_name_a_column(token: Token) -> bool:
    if token.is_count or token.is_a(*LABELS):
        return True
    if token.is_a(Kind.REPLY):
        return not token.is_a(Kind.PIECE)  # "pegs" belongs to the name before it
    return token.word[0].isalnum() and not token.is_a(Kind.HARMLESS, Kind.AND)


@lru_cache
def header_of(rows: RowReader, names: tuple[str, ...]) -> Header | None:
    """The header that these column names make, or None if they do not tell where the reply is."""
    if 0 < sum(name.isdecimal() and len(name) == 1 for name in names) < min(rows.game.length, 9):
        return None  # too few digits to number the pegs' columns, so this is a mistyped row
    columns = [rows.tokens(name) for name in names]
    roles = [Role.PEG if PEG_COLUMN.fullmatch(name) else _role(rows.tokens(name)) for name in names]
    _find_letters(roles, columns)
    _find_the_other_count(roles, columns)
    if not _keep_needed_counts(roles, rows.replies.counts):
        if Role.REPLY not in roles:
            return None
        replies = [words for words, role in zip(columns, roles, strict=True) if role is Role.REPLY]
        counts = counts_of([name for words in replies for name in names_in(words)])  # reply (white/black)
    else:
        counts = [COUNT_IN[role] for role in roles if role in COUNT_IN]
    order = tuple(counts) if len(set(counts)) == len(counts) == 2 else None
    return Header(tuple(roles), _guess_columns(roles, names, rows.game.length), "", order, " ".join(names))


def names_in(words: Tokens, *, or_letters: bool = True) -> list[Token]:
    """The tokens in a column's name that name counts. Letters and marks are used only if no word is one."""
    names = [token for token in words if token.is_count]
    in_words = [token for token in names if token.is_word and not token.is_letter]
    return in_words or (names if or_letters else [])


def _role(words: Tokens) -> Role:
    counts = set(counts_of(names_in(words)))
    if counts and has(words, Kind.NOT, Kind.WRONG, Kind.SWAPPED):
        return Role.UNKNOWN
    if len(counts) == 2:
        return Role.REPLY
    if names_in(words, or_letters=False):
        return ROLE_OF[counts.pop()]
    told = [token for token in words if token.is_a(*LABELS) or not token.is_filler]
    told = [token for token in told if not token.is_a(Kind.AND, Kind.HOLE, Kind.SIGN)]
    unlabelled = [token for token in told if not token.is_a(Kind.PIECE)]
    if unlabelled and all(token.is_a(Kind.RIGHT, Kind.TOTAL) and not token.is_filler for token in unlabelled):
        if has(told, Kind.TOTAL):
            return Role.TOTAL
        return Role.UNKNOWN if has(words, Kind.COLOUR) else Role.PLACED  # "correct", beside "misplaced"
    if has(words, Kind.REPLY):
        return Role.REPLY
    if all(token.is_a(Kind.ASIDE) for token in told) or has(told, Kind.LEFT):
        return Role.ASIDE
    if len(told) == 1 and told[0].is_a(Kind.GUESS):
        return Role.GUESS_OR_ROW if told[0].is_a(Kind.ROW) else Role.GUESS
    return Role.ROW if all(token.is_a(Kind.ROW, Kind.GUESS) for token in told) else Role.UNKNOWN


def _find_letters(roles: list[Role], columns: Sequence[Tokens]) -> None:
    """Takes the last two columns named like B and W for the counts. Earlier ones may be pegs: A, B, C, D."""
    wanted = [Kind.OWN] if Role.PLACED in roles or Role.MISPLACED in roles else COUNTS
    letters = {}
    for at, words in enumerate(columns):
        told = [token for token in said(words) if not token.is_a(Kind.HOLE)]
        if len(told) == 1 and told[0].is_a(*wanted):
            letters[at] = told[0]
    last_two = list(letters)[-2:]
    for at, count in zip(last_two, counts_of([letters[at] for at in last_two]), strict=True):
        roles[at] = ROLE_OF[count]


def _find_the_other_count(roles: list[Role], columns: Sequence[Tokens]) -> None:
    """If an option names one count's column, a lone unknown column after the first is the other count."""
    counts = [at for at, role in enumerate(roles) if role in COUNT_IN]
    unknown = [at for at, role in enumerate(roles) if role is Role.UNKNOWN and at > 0]
    is_plain = Role.REPLY not in roles and (Role.GUESS in roles or len(roles) == 3)
    if is_plain and len(counts) == len(unknown) == 1 and has(columns[counts[0]], Kind.OWN):
        roles[unknown[0]] = Role.MISPLACED if roles[counts[0]] is Role.PLACED else Role.PLACED


def _keep_needed_counts(roles: list[Role], needed: Sequence[Kind]) -> bool:
    """Whether the count columns give the whole reply. A count column that goes unused loses its role."""
    parts = [COUNT_IN[role] for role in roles if role in (Role.PLACED, Role.MISPLACED)]
    if set(parts) >= set(needed) and len(set(parts)) == len(parts):
        roles[:] = [Role.ASIDE if role is Role.TOTAL else role for role in roles]
        return True
    if roles.count(Role.TOTAL) == 1 and len(parts) == len(needed) - 1 and Role.REPLY not in roles:
        return True
    roles[:] = [
        Role.ASIDE if role is Role.TOTAL else Role.UNKNOWN if role in COUNT_IN else role for role in roles
    ]
    return False


def _guess_columns(roles: Sequence[Role], names: tuple[str, ...], length: int) -> tuple[Sequence[int], ...]:
    def columns(*wanted: Role) -> list[int]:
        return [at for at, role in enumerate(roles) if role in wanted]

    for role in Role.PEG, Role.GUESS, Role.UNKNOWN:
        if roles.count(role) == length > 1:  # a column for each peg
            return (columns(role),)
    guesses = []
    for at in columns(Role.GUESS) or columns(Role.GUESS_OR_ROW, Role.UNKNOWN, Role.ROW):
        is_merged = names[at + 1 : at + length] == ("",) * (length - 1)  # one name over all the pegs
        guesses.append(range(at, at + (length if is_merged else 1)))
    return tuple(guesses)


def _cells(text: str, delimiter: str) -> list[str]:
    cells = next(csv.reader([text], delimiter=delimiter, skipinitialspace=True))
    return [cell.strip(" \t`") for cell in cells]


def _unformatted(cell: str) -> str:
    """A guess without what a spreadsheet adds: 1234.0, 1,234 or 1.234E+03, if no digit is lost."""
    if found := SCIENTIFIC.fullmatch(cell):
        return found[1] + found[2] if len(found[2]) == int(found[3]) else cell
    return "".join(filter(str.isdecimal, cell)) if THOUSANDS.fullmatch(cell) else cell.removesuffix(".0")


def _number_in(rows: RowReader, cell: str, count: Kind) -> str:
    """`2`, or `2 black` in the column of that name."""
    words = rows.tokens(cell.strip("*"))
    if len(words) not in (1, 2) or not words[0].is_digits or not all(name.is_a(count) for name in words[1:]):
        raise InvalidInput(f"the column of {count} pegs needs a number, not {quote(cell)}")
    return words[0].word
