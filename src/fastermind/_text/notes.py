"""Telling titles and prompts from rows. A mistyped row must never pass for a title or a prompt."""

import re

from .guesses import STAMP
from .headers import is_pair_of_names, names_in
from .rows import RowReader
from .sentences import counts_of
from .tokens import COUNTS, LABELS, Token, Tokens, has, said
from .vocabulary import Kind, fold

NUMBERED_TITLE = re.compile(r"\b(?P<word>[^\W\d]+) (?:\d\d?, )?(?P<number>(?P<year>(?:19|20)\d\d)|\d+)\W*$")
TWO_COUNTS = re.compile(r"\b\d[\s,;]+\d\b")
CELL_BREAK = re.compile(r"[\t;|/]|,(?! )")  # a comma with a space after it may be prose
PROMPT_STARTS = *LABELS, Kind.HARMLESS, Kind.WIN, Kind.TRIES, Kind.RIGHT
PROMPT_WORDS = *PROMPT_STARTS, Kind.NUMBER, Kind.SEPARATOR, Kind.HOLE, Kind.LEFT


def heading_holds_guess(rows: RowReader, text: str, below: str) -> bool:
    """Whether a line above the first row holds a guess. Dates, "Game 12" and "1,2,3,4,B,W" do not count."""
    if _names_the_pegs(rows, text, below):
        return False
    text = STAMP.sub("", text)
    if (end := NUMBERED_TITLE.search(text)) and not rows.replies.is_reply(below):
        kinds = rows.vocabulary.kinds.get(fold(end["word"]))
        if Kind.TITLE in kinds if kinds else end["year"]:
            text = text[: end.start("number")]
    return holds_guess(rows, text)


def holds_guess(rows: RowReader, text: str) -> bool:
    """Whether the line holds a guess. A mistyped guess counts too, unless prose comes before it."""
    found = rows.guesses.find(text)
    if not rows.guesses.is_code(found.pegs):
        is_after_prose = any(_is_prose(token) for token in rows.tokens(found.lead))
        return (rows.guesses.resembles_code(found.pegs) and not is_after_prose) or _has_row_of_pegs(
            rows, text
        )
    if found.is_word or rows.game.secrets.is_list:  # any word of a title could pass for such a guess
        is_alone = len(rows.guesses.words(text)) == 1 and not text.endswith(":")
        is_labelled = not rows.guesses.words(found.rest) and found.lead.rstrip().endswith(
            (":", ">", ".", ")")
        )
        has_reply = has(rows.tokens(found.rest), Kind.NUMBER, Kind.WIN, Kind.PEG, Kind.NOTHING)
        return is_alone or is_labelled or (has_reply and not text.endswith(":"))
    return True


def _has_row_of_pegs(rows: RowReader, text: str) -> bool:
    """Whether the text has a guess that is written peg by peg, with a stray word or mark among its pegs."""
    length, has_labels = rows.game.length, rows.guesses.has_long_labels
    words = [word[0] for word in rows.guesses.words(text)]
    is_peg = [(has_labels or len(word) == 1) and rows.guesses.is_peg(word) for word in words]
    for start in range(len(words)) if length > 2 else ():
        has_a_word_more = sum(is_peg[start : start + length + 1]) >= length
        if has_a_word_more or sum(is_peg[start : start + length]) >= max(length - 1, 3):
            return True
    return False


def may_be_a_title(rows: RowReader, row: str) -> bool:
    """Whether a row may be a title, as `Round 1` may where a guess is five letters and a reply one number."""
    if not rows.guesses.find(row).is_word:
        return False
    words = rows.tokens(row)
    return len(words) == 2 and words[0].is_a(*LABELS) and words[1].is_digits


def _is_prose(token: Token) -> bool:
    is_of_a_row = token.is_count or token.is_a(*LABELS, Kind.NUMBER, Kind.AND, Kind.WIN, Kind.NOTHING)
    return token.is_word and not is_of_a_row


def _names_the_pegs(rows: RowReader, text: str, below: str) -> bool:
    """Whether the line is a header such as 1,2,3,4,black,white above a row that ends in two numbers."""
    cells = [cell.strip(' "') for cell in re.split("[,;|\t]", text.rstrip(",;|\t "))]
    length = rows.game.length
    numbers, letters = [str(n + 1) for n in range(length)], [chr(ord("A") + n) for n in range(length)]
    for start in range(len(cells) - length - 1):
        others = cells[:start] + cells[start + length :]
        if cells[start : start + length] in (numbers, letters) and not any(
            map(str.isdecimal, "".join(others))
        ):
            words = rows.tokens(below or "0 0")
            last = max((at for at, token in enumerate(words) if token.is_count), default=-1)
            return sum(token.is_digits for token in words[last + 1 :]) >= 2
    return False


def is_prompt(words: Tokens) -> bool:
    """Whether the words are a prompt, such as "Guess 3:", "Try again!" or "You have 10 tries"."""
    is_known = all(token.is_a(*PROMPT_WORDS) and not token.is_name for token in words if token.word != "-")
    return has(words[:1], *PROMPT_STARTS) and is_known and sum(token.is_digits for token in words) <= 2


def title_words(rows: RowReader, text: str) -> tuple[str, Tokens]:
    """A line's text and tokens, without a date, a full stop or the rules around `--- a title ---`."""
    text = STAMP.sub("", text.strip("- ") if text.startswith("--") and text.strip("- ") else text).rstrip(
        ". "
    )
    return text, rows.tokens(text)


def holds_reply(rows: RowReader, line: str, *, is_heading: bool, is_first: bool) -> bool:
    """Whether a line with no guess in it has two counts, or ends in a reply."""
    text, words = title_words(rows, line)
    if TWO_COUNTS.search(line) or (text[:1].isdecimal() and any(t.is_word and t.is_count for t in words)):
        return True
    if has(words, Kind.WIN):
        return False
    numbers = [
        at for at, token in enumerate(words) if token.is_a(Kind.NUMBER, Kind.ALL) and not token.is_digits
    ]
    is_defined = bool(numbers) and any(
        token.is_name or token.is_a(Kind.NOTHING) for token in words[: numbers[0]]
    )
    if numbers and not is_defined and rows.replies.is_reply(text[words[numbers[0]].start :]):
        return True  # a clue in words, as in a lock puzzle
    is_known = not any(token.is_digits or token.is_a(Kind.UNKNOWN) for token in words)
    is_name = is_heading and line[0].isalpha() and is_known  # a game's name, such as Pico Fermi Bagels
    if is_name and not is_first and not has(words, Kind.HOLE) and rows.replies.is_reply(text):
        return True  # this is a reply, so the "title" above it was a mistyped guess
    if is_name or is_prompt(words) or (is_defined and not any(token.is_digits for token in words)):
        return False
    return any(rows.replies.is_reply(text[token.start :]) for token in said(words)[-4:] if token.word != "a")


def may_tell_order(rows: RowReader, text: str) -> bool:
    """Whether a line that was not understood as a header may still state the order of the two numbers."""
    words = rows.tokens(text)
    named = names_in(words, or_letters=False)
    if named and not any(token.is_digits for token in words):
        # "Bulls and Cows" has the usual order, so it raises no doubt.
        return not is_pair_of_names(words) or counts_of(named) != list(COUNTS)
    columns = text.rpartition(": ")[2].strip(" ,;|\t")
    names = rows.tokens(columns)
    if all(
        token.is_filler or token.is_a(*LABELS, Kind.AND) or not token.word[0].isalnum() for token in names
    ):
        return False
    cells = [
        cell.strip(' "')
        for cell in (columns.split(",") if columns.count(",") > 1 else CELL_BREAK.split(columns))
    ]
    is_table = any(cell[:1].isalpha() for cell in cells[1:])
    is_list = 3 <= len(names) <= 4 and all(t.is_word and (t.is_a(*LABELS) or not t.is_filler) for t in names)
    return is_table or (is_list and not has(words, Kind.TITLE) and not has(names, Kind.AND, Kind.NUMBER))
