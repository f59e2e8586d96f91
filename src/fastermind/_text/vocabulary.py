"""The words and marks that the reader knows, from vocabulary.toml."""

import re
import tomllib
from collections import defaultdict
from collections.abc import Container, Iterator, Mapping
from dataclasses import dataclass
from enum import StrEnum
from functools import lru_cache
from itertools import product
from pathlib import Path
from unicodedata import normalize


class Kind(StrEnum):
    """What a word may be. Many are several things: "number" names a guess, a row and a digit."""

    # The counts of a reply.
    PLACED = "placed"  # black, bull, +
    MISPLACED = "misplaced"  # white, cow, -
    TOTAL = "total"  # the two together
    IN_PLACE = "in-place"  # placed by its meaning, whereas "black" is placed by custom
    OUT_OF_PLACE = "out-of-place"
    PEG = "peg"  # a name that, with no number, stands for one peg
    SIGN = "sign"  # + or -
    HOLE = "hole"  # an empty hole among pegs
    NOTHING = "nothing"  # a whole reply of no pegs
    WIN = "win"  # won, solved
    # The words of a sentence.
    RIGHT = "right"  # correct, good
    WRONG = "wrong"  # incorrect, bad
    PLACE = "place"  # position, spot
    PIECE = "piece"  # digit, letter
    COLOUR = "colour"  # the word "colour" itself
    VERB = "verb"  # is, are
    NOT = "not"  # a negation, or a word that takes something back: "ignore", "typo"
    BUT = "but"  # though, yet
    ALL = "all"  # every, everything
    REST = "rest"  # the "other" of "the other two"
    OF_THEM = "of-them"  # this count is included in the one before
    TRIES = "tries"  # with LEFT, as in "9 tries left"
    LEFT = "left"  # remaining, to go
    # Headings, of a column or a field.
    GUESS = "guess"  # attempt, move
    CODE = "code"  # a heading for the guess that may also head the secret: "code", "word"
    ROW = "row"  # a heading for the row's number: "turn"
    REPLY = "reply"  # result, feedback
    ASIDE = "aside"  # a column that is ignored
    TITLE = "title"  # a word that tells one game from another: "game", "puzzle", "secret"
    # The words of a legend.
    MEANS = "means"  # indicates, stands for
    SWAPPED = "swapped"  # reversed, opposite
    # Words and marks that change nothing.
    AND = "and"  # and, &
    SEPARATOR = "separator"  # a comma, a colon or the like
    HARMLESS = "harmless"  # the, your, please
    PROMPT = "prompt"  # a harmless phrase that may be a line of its own: "try again"
    # These kinds are not keys of vocabulary.toml.
    NUMBER = "number"
    OWN = "own"  # named by an option
    UNKNOWN = "unknown"


Kinds = frozenset[Kind]

IMPLIED = {
    Kind.IN_PLACE: [Kind.PLACED],
    Kind.OUT_OF_PLACE: [Kind.MISPLACED],
    Kind.CODE: [Kind.GUESS],
    Kind.COLOUR: [Kind.PIECE, Kind.HARMLESS],
    Kind.PIECE: [Kind.HARMLESS],
    Kind.VERB: [Kind.HARMLESS],
    Kind.REPLY: [Kind.HARMLESS],
    Kind.PROMPT: [Kind.HARMLESS],
}
PLACE_PHRASES = "{0} {1}", "a {0} {1}", "{1} {0}", "{1} is {0}"  # wrong place, placed correctly
ENTRY = re.compile(r"([^\s(]+)(?:\((.*?)\))?")  # a stem, and perhaps its endings
ACCENTS = "\u0300-\u036f\u3099\u309a"
ACCENT = re.compile(f"[{ACCENTS}]")

_LANGUAGES = tomllib.loads(Path(__file__).with_name("vocabulary.toml").read_text(encoding="utf-8"))
LOOK_ALIKES = {ord(char): form for form, chars in _LANGUAGES.pop("look-alikes").items() for char in chars}
_GAMES = _LANGUAGES.pop("titles")["games"]
COLOURS: dict[str, str] = _LANGUAGES["english"]["colours"]  # each colour's English name, by its symbol


@lru_cache(maxsize=4096)
def fold(word: str) -> str:
    """One spelling for every case and accent of a word."""
    bare = ACCENT.sub("", normalize("NFD", word.upper()))
    return normalize("NFC", bare.translate(LOOK_ALIKES)).casefold()


@dataclass(frozen=True, eq=False)
class Vocabulary:
    """The kinds of each word and phrase, keyed by its folded spelling. Spaces separate a phrase's words."""

    kinds: Mapping[str, Kinds]
    cased: frozenset[str] = frozenset()  # names that are not folded, as they differ only in case: X and x

    def spelling(self, word: str) -> str:
        return word if word in self.cased else fold(word)

    def is_own(self, mark: str) -> bool:
        """Whether an option has made this mark the name of a count."""
        return Kind.OWN in self.kinds.get(mark, ())


def _families(entries: str) -> Iterator[list[str]]:
    """The forms of each entry, as black and blacks. A phrase is also known with its words run together."""
    for stem, endings in ENTRY.findall(entries):
        forms = [fold(stem + ending) for ending in endings.split("|")]
        yield forms if stem == "_" else [form.replace("_", gap) for form in forms for gap in (" ", "")]


def _words(entries: str) -> Iterator[str]:
    return (word for family in _families(entries) for word in family)


def _all_kinds() -> dict[str, Kinds]:
    kinds: dict[str, set[Kind]] = defaultdict(set)
    for word in NUMBERS:
        kinds[word].add(Kind.NUMBER)
    for language in _LANGUAGES.values():
        for key in language.keys() - {"numbers", "colours"}:
            for word in _words(language[key]):
                kinds[word].update([Kind(key), *IMPLIED.get(Kind(key), [])])
    for judged, kind in ("right", Kind.IN_PLACE), ("wrong", Kind.OUT_OF_PLACE):
        for adjective, place in product(*(_words(_LANGUAGES["english"][key]) for key in (judged, "place"))):
            for phrase in PLACE_PHRASES:
                kinds[phrase.format(adjective, place)].update([kind, *IMPLIED[kind]])
    return {word: frozenset(found) for word, found in kinds.items()}


def family_of(name: str) -> list[str]:
    """Returns every gender and number of a count's name, if it is a known one."""
    return next((family for pair in _PAIRS for family in pair if name in family), [])


def partners_of(names: Container[str]) -> list[str]:
    """Returns the forms of the name that is usually paired with one of these, as black is with white."""
    sides = (side for pair in _PAIRS for side in (pair, pair[::-1]))
    return next((other for family, other in sides if any(word in names for word in family)), [])


_PAIRS = [
    pair
    for language in _LANGUAGES.values()
    for pair in zip(*(_families(language.get(count, "")) for count in ("placed", "misplaced")), strict=False)
]
GAME_NAME = re.compile("|".join(rf"\b{name}\b" for name in _words(_GAMES)), re.IGNORECASE)
NUMBERS = {
    word: number
    for language in _LANGUAGES.values()
    for number, entries in enumerate(language.get("numbers", []))
    for word in _words(entries)
}
INITIALS = {  # each colour's symbol, by its name in any language
    word: symbol
    for language in _LANGUAGES.values()
    for symbol, entries in language.get("colours", {}).items()
    for word in _words(entries)
}
USUAL = Vocabulary(_all_kinds())
