"""How codes look from outside. Inside, a code is always *spelt*: a string with a character for each peg."""

from collections.abc import Iterable
from functools import lru_cache
from typing import Any

from .._base.checks import quote, read_items, whole_number
from .._base.errors import InvalidInput
from .labels import MAX_NUMBER, Label
from .terms import DIGITS, MAX_LENGTH, Terms

# A code as users get it: a string, or under labels a tuple of them. Which of the two depends on the rules,
# so the type is left open, and a program that knows its rules needs no cast.
Code = str | Any

_FIRST_LABEL = 0xE000  # a character for private use, which no symbol or label can contain


class Spelling:
    """Symbols that are characters, and so spell themselves."""

    labelled = False
    separator = ""  # between the pegs of a code in text

    def __init__(self, symbols: str, blank: str) -> None:
        self.symbols, self.blank = symbols, blank
        self.names = {character: character for character in symbols + blank}

    def usual_pegs(self) -> dict[Label, int]:
        """The index of each item that commonly stands for a symbol in a list."""
        indices: dict[Label, int] = {name: index for index, name in enumerate(self.names.values())}
        return indices | {number: indices[digit] for number, digit in enumerate(DIGITS) if digit in indices}

    def spelt(self, code: object, role: str) -> str:
        """Any form of a code, a spelt one too. It may yet be illegal."""
        if type(code) is str and 1 <= len(code) <= MAX_LENGTH:
            return code
        pegs = _pegs(code, role)
        return "".join([DIGITS[peg] if type(peg) is int and 0 <= peg <= 9 else _symbol(peg) for peg in pegs])

    def public(self, code: str) -> Code:
        return code

    def text(self, code: Iterable[Any]) -> str:
        """Of a code that is spelt or public."""
        return "".join(code)


class OneCase(Spelling):
    """A list's letters. Any word may be played, so one in the other case would quietly match nothing."""

    def spelt(self, code: object, role: str) -> str:
        fold = str.upper if self.symbols.isupper() else str.lower
        letters = super().spelt(code, role)
        return "".join([one if one in self.names or len(fold(one)) > 1 else fold(one) for one in letters])


class Labelled(Spelling):
    """Symbols that are numbers or words."""

    labelled = True
    separator = " "

    def __init__(self, symbols: tuple[Label, ...], blank: Label | None) -> None:
        labels = symbols if blank is None else (*symbols, blank)
        self.labels = {chr(_FIRST_LABEL + index): label for index, label in enumerate(labels)}
        alphabet = "".join(self.labels)
        super().__init__(alphabet[: len(symbols)], alphabet[len(symbols) :])
        self.names = {character: str(label) for character, label in self.labels.items()}
        self._characters = {name.casefold(): character for character, name in self.names.items()}
        self._characters |= {character: character for character in alphabet}

    def usual_pegs(self) -> dict[Label, int]:
        return super().usual_pegs() | {label: index for index, label in enumerate(self.labels.values())}

    def spelt(self, code: object, role: str) -> str:
        pegs = code
        if isinstance(code, str) and code[:1] not in self.labels:
            pegs = code.replace(",", " ").split(maxsplit=MAX_LENGTH)
        return "".join([self._character(peg, code, role) for peg in _pegs(pegs, role)])

    def _character(self, peg: object, code: object, role: str) -> str:
        if isinstance(peg, str):
            name = peg.casefold()
        else:
            name = str(whole_number(peg, "a label that is no word", 0, MAX_NUMBER))
        if name not in self._characters:
            is_whole_text = isinstance(code, str) and peg == code
            advice = ": put spaces or commas between labels" if is_whole_text else ""
            raise InvalidInput(
                f"{quote(peg)} in the {role} {quote(code)} is not a label of this game "
                f"({self.text(self.symbols + self.blank)}){advice}"
            )
        return self._characters[name]

    def public(self, code: str) -> Code:
        return tuple([self.labels[character] for character in code])

    def text(self, code: Iterable[Any]) -> str:
        return " ".join([self.names.get(peg) or str(peg) for peg in code])


@lru_cache(maxsize=64)
def spelling_of(rules: Terms) -> Spelling:
    if isinstance(rules.symbols, tuple):
        return Labelled(rules.symbols, rules.blank)
    in_one_case = rules.words is not None and (rules.symbols.isupper() or rules.symbols.islower())
    return (OneCase if in_one_case else Spelling)(rules.symbols, rules.blank or "")


def _pegs(code: object, role: str) -> list[Any]:
    pegs = read_items(code, MAX_LENGTH + 1, f"a {role} must be a sequence of symbols")
    if not 1 <= len(pegs) <= MAX_LENGTH:
        raise InvalidInput(f"a {role} must have 1 to {MAX_LENGTH} symbols, unlike {quote(code)}")
    return pegs


def _symbol(peg: object) -> str:
    if not isinstance(peg, str):
        return DIGITS[whole_number(peg, "a digit", 0, 9)]
    if len(peg) != 1:
        raise InvalidInput(f"a symbol must be one character, not {quote(peg)}")
    return peg
