"""Refusing a title or a comment that may change what the replies mean: a legend, or an unclear header."""

import re
from collections.abc import Container, Iterator, Sequence
from typing import NamedTuple

from .._base.checks import quote
from .._base.errors import InvalidInput
from .advice import ORDER_OPTION, Usage, flags_for, stem
from .notes import COLUMN_NAMES
from .rows import RowReader
from .tokens import COUNTS, PLACES, Token, Tokens, has, meaning, said, tokens
from .vocabulary import GAME_NAME, USUAL, Kind

DEFINING = Kind.MEANS, Kind.VERB, Kind.PLACE, Kind.RIGHT, Kind.WRONG, Kind.NOT, Kind.SWAPPED, *PLACES


class Note(NamedTuple):
    """A title or a comment."""

    place: str
    text: str
    is_title: bool
    is_above: bool  # it stands above the first row


def legend_in(text: str) -> Iterator[tuple[str, Kind]]:
    """Yields each name that a note defines, with its count: `White = right place, black = wrong place`."""
    for clause in re.split(r"[,;.]|\band\b(?! place| position)", text):
        words = [token for token in tokens(USUAL, clause) if not token.is_a(Kind.MEANS)]
        names = [token for token in words if token.is_name or token.is_a(Kind.UNKNOWN)]
        name = max(names, key=lambda token: token.word not in "-a", default=None)  # `a cow - wrong place`
        others = [token for token in words if token != name and token.word not in "-a"]
        if name and has(others, *PLACES) and (count := meaning(others)) in COUNTS:
            written = clause[name.start : name.end]
            yield written.lower() if len(written) > 1 else written, count


def check_notes(
    rows: RowReader, notes: Sequence[Note], usage: Usage, columns: Container[int], needs_order: bool
) -> None:
    """Refuses the first note that leaves the replies in doubt, and names the options that would settle it.

    `columns` holds the number of cells in the first row. `needs_order` is whether the order of two bare
    numbers matters in this game, and no option gives it.
    """
    doubted = [(note, _count_words(rows, note, usage), _may_be_header(rows, note, columns)) for note in notes]
    legend = {name: count for note, words, _ in doubted if words for name, count in legend_in(note.text)}
    has_order = usage.has_bare and rows.game.feedback.order_matters
    for note, words, is_header in doubted:
        shown, defined = f"{note.place}: {quote(note.text)}", dict(legend_in(note.text)) if words else {}
        names = (
            [token for token in rows.tokens(note.text) if token.is_name and token.is_word]
            if GAME_NAME.search(note.text)
            else []
        )
        is_turned = note.is_above and has(names[:1], Kind.MISPLACED)  # Cows and Bulls
        if (
            needs_order
            and (is_header or words or is_turned)
            and (usage.has_bare or (is_header and usage.is_all_zeros))
        ):
            raise InvalidInput(
                f"{shown} {'is not understood as a header' if is_header else 'may give the order of the numbers'}: "
                f"use {ORDER_OPTION} placed-first or {ORDER_OPTION} misplaced-first, whichever is true"
            )
        if usage.has_stated and any(
            rows.tokens(name)[0].kinds & {*COUNTS} != {defined[name]} for name in defined
        ):
            options = flags_for(tuple({count: name for name, count in legend.items()}.items()))
            raise InvalidInput(f"{shown} redefines the counts: to say the same, use {options}")
        is_settled = rows.vocabulary is not USUAL or 0 < len(defined) >= sum(token.is_name for token in words)
        if words and not is_settled and usage.names:
            usual = tuple((count, min(names.values())) for count, names in usage.names.items())
            options = " or ".join(map(flags_for, filter(None, [usage.swapped_names(), usual])))
            raise InvalidInput(
                f"{shown} may redefine a count: delete it, or use {options}, whichever is true"
            )
        if words and not is_settled and note.is_title and not (is_header or has_order):
            raise InvalidInput(f"{shown} is no title, as it names a count: start it with #, or delete it")


def _count_words(rows: RowReader, note: Note, usage: Usage) -> list[Token]:
    """Returns the words with which a note may speak of the counts in general, and not of one guess."""
    text = GAME_NAME.sub("", note.text)
    if code := rows.code_in(text):  # its pegs may be black and white
        text = f"{code.lead} {code.rest}"
    words = rows.tokens(text)
    found = [
        token for token in words if token.is_a(*COUNTS, Kind.TOTAL, Kind.SWAPPED) and _is_name(text, token)
    ]
    if note.is_title or not found:
        return found
    used = {name for names in usage.names.values() for name in names}
    found = [token for token in found if stem(token.word) in used or not rows.guesses.is_peg(token.word)]
    if "=" not in text and not has(words, Kind.MEANS):
        found = [token for token in found if not _has_number(said(words), token)]  # `only 1 bull`
    names = sum(token.is_name for token in found)
    may_define = (
        note.is_above or names > 1 or (names and (has(words, *DEFINING) or re.search("=|first", text)))
    )
    return found if may_define and not rows.is_row(rows.on_one_line(note.text)[0]) else []


def _is_name(text: str, token: Token) -> bool:
    """Whether a token is used as a name, unlike the s of "Sunday's", an article and a dash between words."""
    is_capital = text[token.start].isupper() and token.word != "a"
    return len(token.word) > 1 or is_capital or token.word in "●○■□" or text[token.end :].lstrip()[:1] == "="


def _has_number(words: Tokens, name: Token) -> bool:
    at = words.index(name)
    return has(words[max(at - 1, 0) : at + 2], Kind.NUMBER)


def _may_be_header(rows: RowReader, note: Note, columns: Container[int]) -> bool:
    """Whether a note has the columns of the rows below it. Words that read as a sentence are no columns."""
    text = note.text.rpartition(": ")[2]
    if COLUMN_NAMES.fullmatch(text):
        cells = [cell for cell in re.split("[,;|\t]", text) if cell.strip(' "')]
        is_prose = ", " in text and any(len(cell.split()) > 1 + note.is_title for cell in cells)
        return note.is_above and len(cells) > 1 and len(cells) in columns and not is_prose
    words = rows.tokens(text)
    is_prose = any(
        not token.is_word or token.is_a(Kind.HARMLESS, Kind.TITLE, Kind.AND)
        for token in words
        if not token.is_a(Kind.GUESS, Kind.REPLY)
    )
    return note.is_title and len(words) > 2 and len(words) in columns and not is_prose
