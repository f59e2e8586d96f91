"""The lines that hold no row: ruled lines, known prompts and titles."""

import re

from .rows import SHARE, STAMP, Grammar
from .tokens import has, without_filler
from .vocabulary import GAME_NAME, Kind

RULED = re.compile(r"""[\s,;:|=+*~_"-]*|(?:```|~~~)\w*|"?sep=.?"?[,;]*""", re.IGNORECASE)
COLUMN_NAME = r"""[" #]*(?:[^\W\d](?:[\w ()/"#.]|-(?=\w))*)?"""
COLUMN_NAMES = re.compile(rf"{COLUMN_NAME}(?:[,;|\t]{COLUMN_NAME})++")
CELL = re.compile("[^,;|\t]+")
ONLY_WORDS = re.compile(r"(?:[^\W\d]|[ ,=:.])+")
TWO_NUMBERS = re.compile(r"\b\d[\s,;]+\d\b")
PROMPT_WORDS = Kind.PROMPT, Kind.GUESS, Kind.TRIES, Kind.REPLY, Kind.WIN  # a prompt has one of these
PROMPT_FILLERS = Kind.ROW, Kind.LEFT, Kind.HARMLESS, Kind.SEPARATOR, Kind.HOLE
MOST_REPLY_WORDS = 12  # a title is searched for a reply only among its last words


def is_ruled(grammar: Grammar, text: str) -> bool:
    """Whether the line is blank or only drawn. `+-` is not, since it may be a reply."""
    if grammar.guesses.leading(text):  # the game's symbols may be such marks
        return False
    is_plain_rule = re.fullmatch(r"([-_*])\1\1+", text)
    return bool(RULED.fullmatch(text) and (is_plain_rule or not grammar.replies.is_reply(text)))


def is_prompt(grammar: Grammar, text: str) -> bool:
    """Whether the line is a known prompt, such as "Guess 3:", "Try again!" or "You have 9 tries left"."""
    words = grammar.tokens(SHARE.sub("", text))
    if not has(words, *PROMPT_WORDS) or has(words, Kind.TITLE) or grammar.seems_marked(text):
        return False
    others = [
        token for token in words if not (token.is_a(*PROMPT_WORDS, *PROMPT_FILLERS) or token.may_be_prose)
    ]
    if not others:
        return True
    # A prompt may hold one small number, unless that number may be a reply or a guess, as in `Score: 0`.
    number = others[0]
    is_answer = (has(words, Kind.REPLY) or ":" in text[: number.start]) and not has(words, Kind.LEFT)
    return len(others) == 1 and number.is_digits and number.value < 100 and not is_answer


def has_columns_of(title: str, row: str) -> bool:
    """Whether a title names each cell of a row that has more cells than a guess and two counts."""
    return bool(COLUMN_NAMES.fullmatch(title)) and len(CELL.findall(title)) == len(CELL.findall(row)) > 3


def may_be_title(grammar: Grammar, text: str) -> bool:
    """Whether the line holds no code, and does not end in a reply as a mistyped row would."""
    text = STAMP.sub("", GAME_NAME.sub("", text.strip("-= ") if text[:2] in ("--", "==") else text))
    if grammar.code_in(text) or TWO_NUMBERS.search(text) or grammar.replies.may_end_a_row(text):
        return False
    if grammar.seems_marked(text):
        return False
    words = without_filler(grammar.tokens(text))
    if has(words[-2:-1], Kind.TITLE) and words[-1].is_digits:  # `Game 12`
        return True
    if COLUMN_NAMES.fullmatch(text) and not re.search(r"\b\d", text):  # `legends` decides if it is a header
        return True
    starts = [token for token in words[-MOST_REPLY_WORDS:] if token.word != "a"]
    if ONLY_WORDS.fullmatch(text):  # the last word of `White before black` is no peg
        starts = [token for token in starts if not token.is_name or token.is_a(Kind.OWN)]
    return not any(grammar.replies.is_reply(text[token.start :]) for token in starts)
