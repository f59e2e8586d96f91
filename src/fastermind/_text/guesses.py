"""Finding the code in a line. A code is one word, or groups of one size with gaps of one kind.

The groups must be of equal size, so that a reply's digits cannot complete a guess that is too short.
"""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from .._base.errors import InvalidInput
from .._game.game import Game
from .vocabulary import ACCENTS, COLOURS, INITIALS, Kind, Vocabulary, fold

UNSPACED = "\u3040-\u9fff\uac00-\ud7af"  # scripts whose words may touch a number
# The gap between pegs, without its spaces, as in R-G, 'R','G' and [6][8].
GAP = re.compile("[\"'\\])]?[,;/|.\t\N{EM DASH}-]?[\"'\\[(]?")
STAMP = re.compile(
    r"""\b(?: (?:19|20)\d\d [-/.] [01]\d [-/.] [0-3]\d T?    # 2024-03-01
            | \d\d? [-/.] \d\d? [-/.] (?:19|20)\d\d          # 1/3/2024
            | \d\d? (?: :[0-5]\d ){1,2} \b                   # 12:30
          )""",
    re.VERBOSE,
)
ROW_NUMBER = re.compile(r"\D*?(?:#\d{1,3}\b|\d{1,5}[.)]\s|\d+/\d+[:)\]])")  # #3, 3. or 3/10:
CLASSIC_COLOURS = set("RGBCMY")

Word = re.Match[str]


class Found(NamedTuple):
    """A code, or what is most like one, and the text on each side of it."""

    lead: str
    pegs: Sequence[str]  # in the game's own spelling, except for pegs that the game lacks
    rest: str
    groups: Sequence[str] = ()  # the words of the code, as they were written
    gap: str | None = None  # the text between the groups, without its spaces
    is_word: bool = False  # the code is also a known word, as "guess" may be in a large alphabet


class Guesses:
    """Finds the codes of one game."""

    def __init__(self, game: Game, vocabulary: Vocabulary) -> None:
        self.game, self._vocabulary = game, vocabulary
        self._notation, self._has_spaced_pegs = game.notation, bool(game.notation.separator)
        self.names = set(game.notation.names.values())
        self.has_digits = any(name.isdecimal() for name in self.names)
        self.has_long_labels = any(len(name) > 1 for name in self.names)
        colours = {name.upper() for name in self.names - {game.rules.blank}}
        self._has_colours = colours <= COLOURS.keys() and not game.secrets.is_list
        self._word = self._word_pattern()
        self.find = lru_cache(maxsize=64)(self._find)

    def leading(self, text: str) -> str:
        """The exact code that the text starts with, or "". Its symbols must not be taken for punctuation."""
        size = self.game.length if self._has_spaced_pegs else 1
        words = text.split(" ", size)[:size]
        pegs = words if self._has_spaced_pegs else words[0]
        return " ".join(words) if len(pegs) == self.game.length and self.names.issuperset(pegs) else ""

    def has_code(self, text: str) -> bool:
        """Whether the text holds a code that is no common word."""
        found = self.find(text)
        return self.is_code(found.pegs) and not found.is_word

    def is_code(self, pegs: Sequence[str]) -> bool:
        return not self._slips(pegs)

    def resembles_code(self, pegs: Sequence[str]) -> bool:
        """Whether the pegs are a code with at most one slip, or a long enough number.

        A game on a list allows no slip, since almost any word would be that close to a code.
        """
        most_slips = 0 if self.game.length <= 2 or self.game.secrets.is_list else 1
        is_long_number = "".join(pegs).isdecimal() and len(pegs) >= self.game.length
        return is_long_number or self._slips(pegs) <= most_slips

    def words(self, text: str, start: int = 0) -> list[Word]:
        return list(self._word.finditer(text, start))

    def is_peg(self, word: str) -> bool:
        pegs = self._pegs(word)
        return len(pegs) == 1 and self._is_symbol(pegs[0])

    def checked(self, pegs: Sequence[str], *, secret: bool = False) -> str:
        """Returns the inner code of a legal guess or secret."""
        if not pegs:
            raise InvalidInput(f"the {'secret' if secret else 'guess'} is missing")
        text = self._notation.separator.join(pegs)
        try:
            return self.game.read_secret(text) if secret else self.game.read_guess(text)
        except InvalidInput as error:
            raise InvalidInput(f"{error}{self._likely_cause(text)}") from None

    def _likely_cause(self, code: str) -> str:
        if self._has_spaced_pegs or self.game.secrets.is_list:
            return ""
        if code.isdecimal() and not self.has_digits:
            game = f"{len(code)}x{6 if set(code) <= set('123456') else 10}"
            return f"; for a game of digits, use --game {game}, bulls-and-cows or another"
        if code.isdecimal() and self.game.length / 2 <= len(code) < self.game.length and "0" in self.names:
            return "; was a leading zero lost? A spreadsheet keeps it in a column formatted as text"
        if self.game.rules.symbols.isdecimal() and len(code) == 4 and set(code.upper()) <= CLASSIC_COLOURS:
            return "; for a game of colours, use --game classic"
        return ""

    def _find(self, text: str) -> Found:
        """Finds the code in a text.

        The first choice is the first code with at most one slip, which is a wrong, missing or extra peg. The
        second is a known word that is also a code, and the last is whatever is most like a code.
        """
        if found := self._at_the_start(text):
            return found
        others = []
        for found in self._candidates(text):
            is_row_number = found.groups[0].isdecimal() and not self.has_digits
            is_whole = len(found.pegs) == self.game.length and self.resembles_code(found.pegs)
            if is_whole and not found.is_word and not is_row_number:
                return found
            others.append(found)
        for found in reversed(others):  # take the last, so that `Guess: black 1 0` gives "black"
            if found.is_word and self.is_code(found.pegs) and found.lead.rstrip(" |,;\t\"'")[-1:] in ":.)>(":
                return found
        others = [found for found in others if not found.is_word]
        return min(others, key=self._distance, default=Found("", (), text))

    def _at_the_start(self, text: str) -> Found | None:
        if not (code := self.leading(text)):
            return None
        groups, rest = code.split(" "), text[len(code) :]
        if self._has_spaced_pegs:
            return Found("", groups, rest, groups, "")
        if not self._is_known(code):
            return Found("", code, rest, groups)
        has_rival = any(
            len(word[0]) == len(code) and not self._is_known(word[0]) for word in self.words(rest)
        )
        return None if has_rival or ":" in rest else Found("", code, rest, groups, is_word=True)

    def _candidates(self, text: str) -> Iterator[Found]:
        """Yields the possible code at each word, trying first the words after the row's time and number."""
        start = 0
        for stamp in STAMP.finditer(text):
            if not any(map(str.isalnum, text[start : stamp.start()])):
                start = stamp.end()
        if number := ROW_NUMBER.match(text, start):
            start = number.end()
        for first in dict.fromkeys([start, 0]):
            words = self.words(text, first)
            for at, word in enumerate(words):
                is_prose = self._is_known(word[0]) or Kind.ROW in self._kinds(word[0])
                if not is_prose or all(map(self._is_symbol, self._pegs(word[0]))):
                    yield self._gathered(text, words[at : at + self.game.length + 1])

    def _gathered(self, text: str, words: list[Word]) -> Found:
        """Joins as many of these words as make one code."""
        taken, pegs, gap = words[:1], self._pegs(words[0][0]), None
        size, is_loose = len(pegs), set[bool]()
        for at, word in enumerate(words[1:], 1):
            if len(pegs) + size == self.game.length and self._joins_the_last(word[0], words[at + 1 : at + 2]):
                taken, pegs = [*taken, words[at + 1]], pegs + self._pegs(words[at + 1][0])
                break
            group, between = self._pegs(word[0]), text[taken[-1].end() : word.start()].replace(" ", "")
            is_loose.add(" - " in text[taken[-1].end() : word.start()])  # in `Turn 1 - 3-2-2-1`, 1 is no peg
            is_even = len(group) == size and gap in (None, between) and len(is_loose) == 1
            has_room = len(pegs) + size <= self.game.length and not (self.game.secrets.is_list and size > 1)
            if not (is_even and has_room and GAP.fullmatch(between)):
                break
            taken, pegs, gap = [*taken, word], pegs + group, between
        groups = [word[0] for word in taken]
        is_word = size > 1 and all(map(self._is_known, groups))
        return Found(text[: taken[0].start()], pegs, text[taken[-1].end() :], groups, gap, is_word)

    def _joins_the_last(self, word: str, after: list[Word]) -> bool:
        """Whether `word` is the "and" of "red, red, blue and green". The y of "azul y rojo" is not a peg."""
        if not after or Kind.AND not in self._kinds(word):
            return False
        is_before_colour = fold(after[0][0]) in INITIALS and self.is_peg(after[0][0])
        is_symbols = all(map(self._is_symbol, self._pegs(word)))
        return is_before_colour or not is_symbols

    def _pegs(self, word: str) -> list[str]:
        """What a word stands for: a label, a colour's initial, or its letters in the game's case."""
        if self.has_long_labels:
            return [self._name_for(word) or self._name_for(word.lstrip("0") or "0") or word]
        if self._has_colours and not self.names.issuperset(word):
            word = INITIALS.get(fold(word), word)
        return [self._name_for(one) or one for one in word]

    def _name_for(self, text: str) -> str | None:
        """Returns the symbol or label that the game reads this text as, written in the game's own way."""
        return self._notation.names.get(self._notation.symbol_for(text))

    def _is_symbol(self, peg: str) -> bool:
        """In a game on a list any letter counts, since a guess may have letters that no listed word has."""
        return peg in self.names or (self.game.secrets.is_list and peg.isalpha())

    def _slips(self, pegs: Sequence[str]) -> int:
        length = self.game.length
        return max(len(pegs), length) - min(sum(map(self._is_symbol, pegs)), length)

    def _distance(self, found: Found) -> int:
        return self._slips(found.pegs) + abs(len(found.pegs) - self.game.length)

    def _kinds(self, word: str) -> frozenset[Kind]:
        return self._vocabulary.kinds.get(fold(word), frozenset())

    def _is_known(self, word: str) -> bool:
        return len(word) > 1 and word.isalpha() and bool(self._kinds(word))

    def _word_pattern(self) -> re.Pattern[str]:
        letter = rf"[^\W_{UNSPACED}]|[{ACCENTS}]"
        if self.has_long_labels:  # try the longest label first, so that sky-blue wins over sky
            labels = "|".join(map(re.escape, sorted(self.names, key=len, reverse=True)))
            word = rf"(?i:{labels})(?!{letter})|(?:{letter})+"
        else:
            word = rf"(?:[{re.escape(''.join(self.names))}]|{letter})+"
            if not self.has_digits:  # then a reply may be glued to its guess: BYRM02
                word = rf"[^\W\d_{UNSPACED}]{{{self.game.length}}}(?=\d)|{word}"
        return re.compile(rf"{word}|[{UNSPACED}]+")
