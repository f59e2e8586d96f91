"""The codes in a line. A code is one word, or groups of one size with gaps of one kind.

The groups must be of equal size, so that a reply's digits cannot complete a guess that is too short.
"""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import NamedTuple

from .._base.checks import quote
from .._base.errors import InvalidInput
from .._game.game import Game
from .._game.limits import MAX_SYMBOLS
from .text import NeedsOtherRules
from .vocabulary import ACCENTS, COLOURS, INITIALS, USUAL, Kind, fold

UNSPACED = "\u3040-\u9fff\uac00-\ud7af"  # scripts whose words may touch a number
# The gap between pegs, without its spaces, as in R-G, 'R','G' and [6][8].
GAP = re.compile("[\"'\\])]?[,;/|.\t\N{EM DASH}-]?[\"'\\[(]?")
NUMBER_RUN = re.compile(r"\b\d\d?(?:[ ,-]+\d\d?\b){2,}")
CLASSIC_COLOURS = set("RGBCMY")

Word = re.Match[str]


class Found(NamedTuple):
    """What may be a code, and the text on each side of it."""

    prefix: str
    pegs: Sequence[str]  # in the game's own spelling, except for pegs that the game lacks
    rest: str
    groups: Sequence[str] = ()  # the words of the code, as they were written
    gap: str | None = None  # the text between the groups, without its spaces

    @property
    def is_known_word(self) -> bool:
        """Whether the code is also a word of the vocabulary, as "guess" may be in a game of five letters."""
        return len(self.groups) == 1 and len(self.pegs) > 1 and fold(self.groups[0]) in USUAL.kinds


class Guesses:
    """Finds the codes of one game."""

    def __init__(self, game: Game) -> None:
        self.game, self._notation = game, game.notation
        self.names = set(game.notation.names.values())
        self.has_digits = any(name.isdecimal() for name in self.names)
        self.has_long_labels = any(len(name) > 1 for name in self.names)
        colours = {name.upper() for name in self.names - {game.rules.blank}}
        self._has_colours = colours <= COLOURS.keys() and not game.secrets.is_list
        self._word = self._word_pattern()

    def leading(self, text: str) -> str:
        """Returns the exact code that the text starts with, or "". Its symbols are never punctuation."""
        size = self.game.length if self._notation.separator else 1
        words = text.split(" ", size)[:size]
        pegs = words if self._notation.separator else words[0]
        return " ".join(words) if len(pegs) == self.game.length and self.names.issuperset(pegs) else ""

    def possible_codes(self, text: str, start: int = 0) -> Iterator[Found]:
        """Yields, for each word from the position `start` on, the code that may begin with it."""
        if not start and (code := self.leading(text)):
            groups = code.split(" ")
            yield Found("", groups if self._notation.separator else code, text[len(code) :], groups)
        words = self.words(text, start)
        for at in range(len(words)):
            yield self._gathered(text, words[at : at + self.game.length + 1])

    def words(self, text: str, start: int = 0) -> list[Word]:
        return list(self._word.finditer(text, start))

    def is_peg(self, word: str) -> bool:
        pegs = self._pegs(word)
        return len(pegs) == 1 and self._is_symbol(pegs[0])

    def bad_pegs(self, pegs: Sequence[str]) -> int:
        """Counts the wrong, missing and extra pegs. A code has none."""
        length = self.game.length
        return max(len(pegs), length) - min(sum(map(self._is_symbol, pegs)), length)

    def resembles_code(self, pegs: Sequence[str]) -> bool:
        """Whether the pegs are a code with at most one bad peg, or a long enough number.

        A game on a list allows no bad peg, since almost any word would be that close to a code.
        """
        most_bad = 0 if self.game.length <= 2 or self.game.secrets.is_list else 1
        is_long_number = "".join(pegs).isdecimal() and len(pegs) >= self.game.length
        return is_long_number or self.bad_pegs(pegs) <= most_bad

    def checked(self, found: Found, *, secret: bool = False) -> str:
        """Returns the inner code of a legal guess or secret."""
        if not found.pegs:
            where = f" from {quote(found.rest)}" if found.rest else ""
            raise InvalidInput(f"the {'secret' if secret else 'guess'} is missing{where}")
        code = self._notation.separator.join(found.pegs)
        if remedy := self._other_rules(found):
            raise NeedsOtherRules(remedy)
        try:
            return self.game.read_secret(code) if secret else self.game.read_guess(code)
        except InvalidInput as error:
            is_short = self.game.length / 2 <= len(code) < self.game.length
            if is_short and code.isdecimal() and "0" in self.names:
                cause = "was a leading zero lost? A spreadsheet keeps it in a column formatted as text"
                raise InvalidInput(f"{error}; {cause}") from None
            if self.bad_pegs(found.pegs) and (remedy := self._other_symbols(found.pegs)):
                raise NeedsOtherRules(f"{error}; {remedy}") from None
            raise

    def _other_rules(self, found: Found) -> str | None:
        """Says which option a code needs, if it seems to have empty holes or numbers above 9."""
        if self.has_long_labels or (found.gap is None and not self.bad_pegs(found.pegs)):
            return None
        text, length = found.prefix + " ".join(found.groups) + found.rest, self.game.length
        word, most = text.partition(" ")[0], len(self.game.rules.symbols)
        holes = {one for one in word if not self.is_peg(one)}
        if len(word) == length and holes in ({"_"}, {"."}, {"-"}) and self.game.rules.blank is None:
            return f"if the guess {quote(word)} has empty holes, use --blank {holes.pop()}"
        if self.bad_pegs(found.pegs):  # 1 10 3 12
            run, highest = NUMBER_RUN.search(text), MAX_SYMBOLS
            numbers = re.findall(r"\d+", run[0])[:length] if run else []
        else:  # 10 11 12 must not pass for 101112
            numbers, highest = list(filter(str.isdecimal, found.groups)), most if most > 10 else 0
        if not 10 <= (top := max(map(int, numbers), default=0)) <= highest:
            return None
        return (
            f"{quote(text)} seems to have numbers above 9, but each symbol of this game is one character: "
            f"for such numbers, use --labels {min(*map(int, numbers), 1)}-{max(top, most)}"
        )

    def _other_symbols(self, pegs: Sequence[str]) -> str | None:
        """Names the options of a game that has these pegs among its symbols."""
        code, symbols = "".join(pegs), [self._notation.names[one] for one in self._notation.symbols]
        if self.game.secrets.is_list or len(pegs) != self.game.length:
            return None
        if code.isdecimal() and not self.has_digits:
            game = f"{len(code)}x{6 if set(code) <= set('123456') else 10}"
            return f"for a game of digits, use --game {game}, bulls-and-cows or another"
        if "".join(symbols).isdecimal():
            is_classic = set(code.upper()) <= CLASSIC_COLOURS
            return "for a game of colours, use --game classic" if is_classic else None
        new = [peg for peg in dict.fromkeys(pegs) if peg not in self.names]
        if self._notation.separator:
            return f"if your game has it, name all of its symbols, as in --labels {','.join(symbols + new)}"
        example = "".join(symbols + list(dict.fromkeys(map(str.upper, new))))
        return (
            f"if your game has it, name all of its symbols, as in --symbols {example} "
            "or --labels red,green,blue,orange"
        )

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
        return Found(text[: taken[0].start()], pegs, text[taken[-1].end() :], [one[0] for one in taken], gap)

    def _joins_the_last(self, word: str, after: list[Word]) -> bool:
        """Whether `word` is the "and" of "red, red, blue and green". The y of "azul y rojo" is not a peg."""
        if not after or Kind.AND not in USUAL.kinds.get(fold(word), ()):
            return False
        is_before_colour = fold(after[0][0]) in INITIALS and self.is_peg(after[0][0])
        return is_before_colour or not all(map(self._is_symbol, self._pegs(word)))

    def _pegs(self, word: str) -> list[str]:
        """Returns what a word stands for: a label, a colour's initial, or its letters in the game's case."""
        if self.has_long_labels:
            return [self._name_for(word) or self._name_for(word.lstrip("0") or "0") or word]
        if self.game.secrets.is_list:
            with suppress(InvalidInput):  # the listed form may have another length, as STRASSE has
                return list(self._notation.read(word, "guess") if len(word) > 1 else word)
            return list(word)
        if self._has_colours and not self.names.issuperset(word):
            word = INITIALS.get(fold(word), word)
        return [self._name_for(one) or one for one in word]

    def _name_for(self, text: str) -> str | None:
        """Returns the symbol or label that the game reads this text as, written in the game's own way."""
        return self._notation.names.get(self._notation.symbol_for(text))

    def _is_symbol(self, peg: str) -> bool:
        """In a game on a list any letter counts, since a guess may have letters that no listed word has."""
        return peg in self.names or (self.game.secrets.is_list and peg.isalpha())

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
