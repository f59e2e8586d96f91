"""What rules say, and whether they make sense."""

from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, ClassVar

from .._base.checks import exact_str, quote, read_items, true_or_false, whole_number
from .._base.errors import InvalidInput
from .._core.calls.usual_forms import Reader
from .labels import HOLES, Label, check_distinct, checked_label
from .scoring import SCORINGS, Reply
from .words import Words

MAX_LENGTH = 32
MAX_SYMBOLS = 36  # besides a blank
DIGITS = "0123456789"
SWITCHES = ("distinct_secret", "distinct_guess", "unordered_reply")


@dataclass(frozen=True, repr=False)
class Terms:
    """The fields of `Rules`, apart from its methods, which need the modules that read the fields."""

    length: int
    symbols: str | Any  # or labels, which are kept as a tuple
    distinct_secret: bool = False
    distinct_guess: bool = False
    unordered_reply: bool = False
    leading_zero: bool = True
    blank: str | Any | None = None  # under labels, it may be one
    scoring: str = "standard"
    words: Words | None = field(default=None, kw_only=True)

    if TYPE_CHECKING:
        _reader: ClassVar[Reader[Reply]]  # in fact a slot of Rules

    def __post_init__(self) -> None:
        object.__setattr__(self, "length", whole_number(self.length, "the length", 1, MAX_LENGTH))
        object.__setattr__(self, "symbols", _checked_symbols(self.symbols))
        for switch in (*SWITCHES, "leading_zero"):
            object.__setattr__(self, switch, true_or_false(getattr(self, switch), switch))
        object.__setattr__(self, "blank", _checked_blank(self.blank, self.symbols))
        object.__setattr__(self, "scoring", _checked_scoring(self.scoring))
        if list(map(str, self.symbols)) == ["0"] and not self.leading_zero:
            raise InvalidInput("no secret is left: the only symbol is 0, and no secret may start with it")
        if self.distinct_guess and not self.distinct_secret:
            raise InvalidInput("distinct guesses need distinct secrets: a repeat could never be guessed")
        if self.distinct_secret and self.length > len(self.symbols):
            raise InvalidInput(f"{len(self.symbols)} symbols cannot fill {self.length} distinct positions")
        if self.words is not None:
            self._check_words(self.words)

    def _check_words(self, words: object) -> None:
        if not isinstance(words, Words):
            raise InvalidInput(f"a game on words comes from Rules.from_list, not from words={quote(words)}")
        if (self.length, self.symbols) != (words.length, words.letters):
            raise InvalidInput("a game on a list takes its length and its symbols from the words")


def _checked_symbols(symbols: object) -> str | tuple[Label, ...]:
    demand = f"symbols must be a string of 1 to {MAX_SYMBOLS} characters, or a list of as many labels"
    items = read_items(symbols, MAX_SYMBOLS + 1, demand)
    if not 1 <= len(items) <= MAX_SYMBOLS:
        raise InvalidInput(f"{demand}, not {quote(symbols)}")
    if not all(isinstance(one, str) and len(one) == 1 for one in items):
        check_distinct(labels := tuple(map(checked_label, items)))
        return labels
    characters = "".join(items)
    if len(set(characters)) < len(characters):
        raise InvalidInput(f"symbols must all differ, unlike {characters!r}")
    if not characters.isprintable() or " " in characters:
        raise InvalidInput(f"symbols must be visible characters, unlike {characters!r}")
    return characters


def _checked_blank(blank: object, symbols: str | tuple[Label, ...]) -> Label | None:
    if blank is None:
        return None
    if isinstance(symbols, tuple):
        label = exact_str(blank) if isinstance(blank, str) and blank in HOLES else checked_label(blank)
        if str(label).casefold() in (str(symbol).casefold() for symbol in symbols):
            raise InvalidInput(f"the blank {label!r} is also one of the labels")
        return label
    if not isinstance(blank, str) or len(blank) != 1 or not blank.isprintable() or blank == " ":
        raise InvalidInput(f"the blank must be one visible character, such as '_', not {quote(blank)}")
    if blank in symbols:
        raise InvalidInput(f"the blank {blank!r} is also one of the symbols ({symbols})")
    return exact_str(blank)


def _checked_scoring(scoring: object) -> str:
    if not isinstance(scoring, str) or scoring not in SCORINGS:
        raise InvalidInput(f"unknown scoring {quote(scoring)}: use {', '.join(SCORINGS)}")
    return SCORINGS[scoring].name
