"""A row: a lead such as `Guess 3:`, then the guess, then the text of its reply."""

import re
from itertools import pairwise
from typing import NamedTuple

from .._base.checks import quote
from .._base.errors import InvalidInput
from .._game.game import Game
from .._game.limits import MAX_SYMBOLS
from .guesses import STAMP, Found, Guesses
from .replies import LONG_DASH, Replies, is_blank
from .tokens import Tokens, has, tokens
from .vocabulary import Kind, Vocabulary

CLOSERS = ")]}>\"'`"
BRACKETS = "()", "[]", "{}", '""', "''"
JOINING_DASH = re.compile(f"[{LONG_DASH}-](?=[\\w\"'`])")  # 1225-2-1
SENTENCE_END = re.compile(r"[._!](?= [\w(]|$)|\?(?= |$)")  # Is it 1225? 2 1
BULLET_OR_SHARE = re.compile(r"^\W |\d+/")  # in a lead: `- `, or the 2/ of `Attempt 2/10`
NUMBER = re.compile("[0-9]+")
NUMBER_RUN = re.compile(r"\b\d\d?(?:[ ,-]+\d\d?\b)+")
LAST_NUMBER = re.compile(r"(?<!\d)(?P<number>\d+)(?P<after>\D*)$")
ROW_NUMBER_ENDS = ".):]|-"
ROW_SEPARATORS = ";|,/"


class Split(NamedTuple):
    guess: str  # a legal guess, in the game's internal spelling (an "inner code")
    reply: str
    left_out: str = ""  # words before the guess that are not understood


class RowReader:
    """Splits the rows of one game into guesses and replies."""

    def __init__(self, game: Game, vocabulary: Vocabulary) -> None:
        self.game, self.vocabulary = game, vocabulary
        self.guesses, self.replies = Guesses(game, vocabulary), Replies(game, vocabulary)

    def tokens(self, text: str) -> Tokens:
        return tokens(self.vocabulary, text)

    def code(self, text: str, *, secret: bool = False) -> str:
        """Reads a legal guess or secret as an inner code. Besides it, the text may hold only a label."""
        found = self.guesses.find(text)
        self._refuse_numbers_above_nine(found, text)
        has_stray = any(t.is_digits or (t.is_word and t.is_a(Kind.UNKNOWN)) for t in self.tokens(found.lead))
        if has_stray or found.rest.strip(f" \t,;.*{CLOSERS}"):
            raise InvalidInput(f"{quote(text)} is not just a code of {self.game.length} symbols")
        return self.guesses.checked(found.pegs, secret=secret)

    def split(self, text: str, number: int | None = None) -> Split:
        """Splits a row. `number` is the row's number, from 1, if that may be written before the guess."""
        found = self.guesses.find(text)
        self._refuse_numbers_above_nine(found, text)
        if len(found.pegs) != self.game.length:
            self._refuse_holes(text.partition(" ")[0])
        guess = self.guesses.checked(found.pegs)
        lead = self.tokens(BULLET_OR_SHARE.sub(" ", STAMP.sub(" ", found.lead)))
        if _holds_a_reply(lead) or self._has_a_peg_too_many(found):
            raise InvalidInput(
                f"{quote(text)} is not just a guess of {self.game.length} symbols and then its reply"
            )
        if first := self._first_peg_as_row_number(found, number) or self._row_number_as_first_peg(found):
            raise InvalidInput(
                f"the first {first} may be a peg or the row's number: write {first}. for a row"
            )
        return Split(guess, _reply_in(found.rest), _left_out(lead, found.lead))

    def is_row(self, text: str) -> bool:
        try:
            return self.replies.is_reply(self.split(text).reply)
        except InvalidInput:
            return False

    def on_one_line(self, text: str) -> list[str]:
        """The rows of a line, which may hold a whole game: `RRGG 1 0; RGBY 0 2`."""
        first = self.guesses.find(text)
        if not self._has_another_row(first):
            return [text]
        ways = [text.rstrip(f"{mark}. ").split(mark) for mark in ROW_SEPARATORS]
        for pieces in *ways, self._cut_before_each_code(text, first):
            rows = [piece.strip() for piece in pieces]
            if len(rows) > 1 and all(map(self._has_guess_and_more, rows)):
                return rows
        return [text]

    def _cut_before_each_code(self, text: str, first: Found) -> list[str]:
        """Cuts a line before each one-word code, with the lead that comes before that code.

        Each lead must be like the first, or a row's number could be taken for a count of the row before.
        """
        lead = r"\d+".join(map(re.escape, NUMBER.split(first.lead)))
        leads_here = re.compile(f"(?<![0-9]){lead}$")
        cuts = [0]
        for word in self.guesses.words(text, len(text) - len(first.rest)):
            if len(word[0]) == self.game.length > 2 and self.guesses.has_code(word[0]):
                before = leads_here.search(text, cuts[-1], word.start())
                if not before:
                    return [text]
                cuts.append(before.start())
        return [text[start:end].rstrip(f"{ROW_SEPARATORS} ") for start, end in pairwise([*cuts, len(text)])]

    def _has_guess_and_more(self, text: str) -> bool:
        found = self.guesses.find(text)
        has_more = not is_blank(self.tokens(_reply_in(found.rest)))
        return self.guesses.is_code(found.pegs) and has_more and not self._has_another_row(found)

    def _has_another_row(self, found: Found) -> bool:
        return not self.replies.is_reply(_reply_in(found.rest)) and self.guesses.has_code(found.rest)

    def _has_a_peg_too_many(self, found: Found) -> bool:
        """Whether the guess has an extra peg, which must not pass for a label or the start of the reply."""
        before = [word[0] for word in self.guesses.words(found.lead)[-1:]]
        if any(word[0].isalpha() and self.guesses.is_peg(word) for word in before):
            return True
        after = self.guesses.words(found.rest)
        if not after or not self.guesses.is_peg(after[0][0]):
            return False
        first = self.tokens(after[0][0])
        if has(first, Kind.AND):  # Y is also the Spanish for "and"
            return True
        if found.rest[: after[0].start()].replace(" ", "") != found.gap:
            return False
        if self.guesses.has_long_labels and all(self.guesses.is_peg(word[0]) for word in after):
            is_numbers = all(word[0].isdecimal() for word in after)
            is_glued = len(after) == 1 and len(after[0][0]) == len(self.replies.counts) == 2
            return not is_numbers or is_glued  # `black` may be a peg, and `12` a peg or two counts
        return len(after[0][0]) == 1 and has(first, Kind.HARMLESS)  # I is a harmless word, but also pink

    def _first_peg_as_row_number(self, found: Found, number: int | None) -> str | None:
        """The first peg, if it may be the row's number: `1 1 2 2 2 -1` may be 1122 (2, 1) or 1222 (0, 1)."""
        if found.lead or found.gap is None or found.groups[0] != str(number):
            return None
        peg, _, reply = found.rest.lstrip(f" {found.gap}").partition(" ")
        is_marks = has(self.tokens(reply)[:1], Kind.PEG) and not reply[0].isalnum()
        return str(number) if is_marks and self.guesses.is_peg(peg) and self.replies.is_reply(reply) else None

    def _row_number_as_first_peg(self, found: Found) -> str | None:
        """The row's number, if it may be the first peg: `1 * 2 3 4 1 0` may be 2341 (0, 0) or 1234 (1, 0)."""
        last = LAST_NUMBER.search(found.lead)
        if not last or found.gap is None or not self.guesses.is_peg(last["number"]):
            return None
        after = last["after"].strip()
        is_outside_the_guess = after[-1:] + found.rest[:1] in BRACKETS  # 1 [2, 3, 4, 1] 0
        is_marked = not after or after[0] in ROW_NUMBER_ENDS or is_outside_the_guess
        is_other_row = self.replies.is_reply(found.groups[-1] + found.rest)
        return last["number"] if is_other_row and not is_marked else None

    def _refuse_numbers_above_nine(self, found: Found, text: str) -> None:
        """Where a symbol is one character, `10 11 12` must not pass for 101112, nor 10 for a row's number."""
        run = NUMBER_RUN.search(text)
        if not run or self.guesses.has_long_labels or self.game.secrets.is_list:
            return
        numbers, most = list(map(int, NUMBER.findall(run[0]))), len(self.game.rules.symbols)
        pegs = numbers[: self.game.length]
        if not self.guesses.is_code(found.pegs):  # 1 10 3 12 is refused anyway, but this message says why
            is_likely = len(numbers) > 2 and 10 <= max(pegs) <= MAX_SYMBOLS
        elif found.gap is None or not all(map(str.isdecimal, found.groups)):
            is_likely = False
        elif len(found.groups[0]) == 2:  # 10 11 12
            pegs = list(map(int, found.groups))
            is_likely = most > 10 and 10 <= max(pegs) <= most
        else:  # 10 1 2 3
            is_likely = run.start() < len(found.lead) < run.end() and 10 <= pegs[0] <= most
        if is_likely:
            labels = f"{min(*pegs, 1)}-{max(*pegs, most)}"
            raise InvalidInput(
                f"{quote(text)} seems to have numbers above 9, but each symbol of this game is one character "
                f"({''.join(map(str, self.game.rules.symbols))}): for such numbers, use --labels {labels}"
            )

    def _refuse_holes(self, word: str) -> None:
        strangers = {one for one in word if not self.guesses.is_peg(one)}
        if (
            len(word) == self.game.length
            and strangers in ({"_"}, {"."}, {"-"})
            and self.game.rules.blank is None
        ):
            raise InvalidInput(f"if the guess {quote(word)} has empty holes, use --blank {strangers.pop()}")


def _reply_in(rest: str) -> str:
    """What follows a guess, without the marks that end the guess."""
    rest = rest.lstrip(CLOSERS)
    if end := JOINING_DASH.match(rest) or SENTENCE_END.match(rest):
        return rest[end.end() :]
    if rest[:1] in ("-", LONG_DASH) and rest[1:2].strip() and not rest.lstrip("-").startswith(">"):
        return f"{rest[0]} {rest[1:]}"  # in 1225-++, as in 1225 - ++, the dash may be a separator or a peg
    return rest


def _holds_a_reply(lead: Tokens) -> bool:
    """Whether a lead holds two counts, or a count and its name.

    A, N and dashes can name counts, but are ignored here because they are common in other text.
    """
    words = [token for token in lead if token.word not in ("a", "n", "-")]
    unparted = [token for token in words if not token.is_a(Kind.SEPARATOR)]
    has_two_numbers = any(one.is_digits and other.is_digits for one, other in pairwise(unparted))
    return has_two_numbers or any(all(t.is_digits or t.is_count for t in pair) for pair in pairwise(words))


def _left_out(lead: Tokens, text: str) -> str:
    """The lead, if it has words that are not understood. A label such as `Alice:` may say anything."""
    ends = [at for at, token in enumerate(lead) if token.word in (":", ">")]
    words = lead[ends[-1] + 1 :] if ends else lead
    doubtful = Kind.UNKNOWN, Kind.NOT, Kind.SWAPPED, Kind.PLACED, Kind.MISPLACED
    is_any = any(token.is_word and not token.is_letter and token.is_a(*doubtful) for token in words)
    return text.strip(" \t,;|") if is_any else ""
