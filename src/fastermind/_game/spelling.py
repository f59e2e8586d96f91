"""Finding the listed word that a typed word stands for, where the two differ in letter case.

Capitals can say less than small letters do. Greek capitals have no accents and only one sigma, I is the
capital of both the dotted and the dotless i, and the sharp s becomes SS.
"""

from collections import defaultdict
from collections.abc import Sequence
from functools import lru_cache
from unicodedata import is_normalized, normalize

from .._base.caching import LazyAttribute
from .._base.errors import InvalidInput

DOTTED_CAPITAL = "\N{LATIN CAPITAL LETTER I WITH DOT ABOVE}"
DOTLESS = "\N{LATIN SMALL LETTER DOTLESS I}"
_SIGMA, _FINAL_SIGMA = "\N{GREEK SMALL LETTER SIGMA}", "\N{GREEK SMALL LETTER FINAL SIGMA}"
_WITH_DIAERESIS = "ΪΫ"  # Greek capitals gain this mark where the accent before them is dropped
_SHARP_S = "ßẞ"
# Python's own lower() and upper() write these letters with a mark that cannot be composed.
_SPLIT_LETTERS = {"i\u0307": "i", "Ϊ\u0301": "ΐ", "Ϋ\u0301": "ΰ"}


class Spelling:
    def __init__(self, words: Sequence[str], letters: str) -> None:
        self._words, self._letters = words, letters
        self._is_turkish = DOTTED_CAPITAL in letters or DOTLESS in letters

    @LazyAttribute
    def is_composed(self) -> bool:
        """Whether no accent counts as a letter of its own, as it may in a list that an old release stored."""
        return is_normalized("NFC", " ".join(self._words))

    def listed(self, word: str) -> str | None:
        """Returns the one listed word that this can be, if any. One that could be two is refused."""
        typed = _lined_up(word)
        found = [
            other
            for other in self._by_capitals.get(_capitals(typed), ())
            if all(map(self._may_be, typed, _lined_up(other)))
        ]
        found = [other for other in found if normalize("NFC", other) == normalize("NFC", word)] or found
        if len(found) > 1:
            raise InvalidInput(f"{word!r} could be {found[0]!r} or {found[1]!r}: write it as the list does")
        return found[0] if found else None

    def unlisted(self, word: str) -> str:
        """Returns a word in the list's own letters, as far as that can be told without finding it there."""
        if word[-1] == _SIGMA.upper() and self._letters.islower() and _FINAL_SIGMA in self._letters:
            word = word[:-1] + _FINAL_SIGMA
        return "".join(map(self._own_letter, word))

    def _own_letter(self, letter: str) -> str:
        """If the list has only one letter case, even a letter that no word has is read in that case."""
        if letter in self._letters:
            return letter
        small = _capital(letter).lower() if _is_greek(letter) and self._lacks(letter) else self._small(letter)
        if self._letters.islower():
            return small
        is_upper = self._letters.isupper() and len(letter.upper()) == 1
        return self._by_small.get(small, letter.upper() if is_upper else letter)

    def _may_be(self, typed: str, listed: str) -> bool:
        """Whether a typed letter may stand for a listed one that has the same plain capital."""
        small, capital = self._small(listed), _capital(typed)
        if small == self._small(typed) or typed == capital or typed in _WITH_DIAERESIS:
            return True
        return small == capital.lower() and self._lacks(typed)

    def _lacks(self, letter: str) -> bool:
        """Whether the list lacks this letter or, if it is accented Greek, has no Greek accents at all."""
        if _has_greek_accent(letter):
            return not any(map(_has_greek_accent, self._by_small))
        return self._small(letter) not in self._by_small

    def _small(self, letter: str) -> str:
        return DOTLESS if letter == "I" and self._is_turkish else letter.lower()[0]

    @LazyAttribute
    def _by_small(self) -> dict[str, str]:
        return {self._small(letter): letter for letter in self._letters}

    @LazyAttribute
    def _by_capitals(self) -> dict[str, list[str]]:
        words = defaultdict(list)
        capitals = _capitals(_lined_up(" ".join(self._words))).split(" ")
        for key, word in zip(capitals, self._words, strict=True):
            words[key].append(word)
        return words


def _lined_up(text: str) -> str:
    """Composes accents and doubles each sharp s, so that the text is as long as it is in capitals."""
    text = normalize("NFC", text)
    for split, letter in _SPLIT_LETTERS.items():
        text = text.replace(split, letter)
    for letter in _SHARP_S:
        text = text.replace(letter, 2 * letter)
    return text


def _capitals(text: str) -> str:
    return text.translate({ord(letter): _capital(letter) for letter in set(text)})


@lru_cache(maxsize=1024)
def _capital(letter: str) -> str:
    """Returns a letter's plain capital, as one character."""
    if letter in _SHARP_S:
        return "S"
    if letter == DOTTED_CAPITAL:
        return "I"
    capital = (normalize("NFD", letter)[0] if _is_greek(letter) else letter).upper()
    return capital if len(capital) == 1 else letter


def _has_greek_accent(letter: str) -> bool:
    return _is_greek(letter) and len(normalize("NFD", letter).replace("\N{COMBINING DIAERESIS}", "")) > 1


def _is_greek(letter: str) -> bool:
    return "\u0370" <= letter <= "\u03ff" or "\u1f00" <= letter <= "\u1fff"
