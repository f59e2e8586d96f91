"""The rules of a game, as users see them."""

import re
from collections.abc import Iterable
from dataclasses import MISSING, dataclass, fields
from functools import lru_cache
from typing import TYPE_CHECKING, Any, ClassVar

from .._base.checks import quote, whole_number
from .._base.errors import InvalidInput
from .._core.calls.usual_forms import Reader
from .codes import Code, CodeLike, read_guess, read_secret
from .feedback import Reply
from .game import game_of
from .notation import spelling_of
from .terms import DIGITS, MAX_SYMBOLS, Terms
from .words import Words

if TYPE_CHECKING:
    from numpy.typing import ArrayLike, NDArray

_LETTERS = "ABCDEFGHIJKLMNOPQRSTUVWXYZ"


@dataclass(frozen=True, repr=False)
class Rules(Terms):
    """A game of `length` positions over `symbols`, whose order is the order of codes.

    `symbols` is a string, or labels: numbers or words, such as `range(1, 13)`. Codes are then tuples.
    """

    __slots__ = ("_hash", "_reader")  # for quick calls; being slots, they stay out of vars() and pickles
    if TYPE_CHECKING:
        _hash: ClassVar[int]

    def __post_init__(self) -> None:
        super().__post_init__()
        object.__setattr__(self, "_hash", super().__hash__())
        object.__setattr__(self, "_reader", _ReaderOnFirstUse(self))
        if self.words is not None and not game_of(self).secrets.count:
            raise InvalidInput("no secret is left: these rules forbid every word of the list")

    @classmethod
    def from_list(
        cls, secrets: Iterable[str], guesses: Iterable[str] | None = None, scoring: str = "standard"
    ) -> "Rules":
        """A game whose secrets are these words. Suggestions come from them, and from `guesses`."""
        words = Words.read(secrets, guesses)
        if len(words.letters) > MAX_SYMBOLS:
            raise InvalidInput(
                f"the words have {len(words.letters)} different letters, and the limit is {MAX_SYMBOLS}: "
                f"{quote(words.letters)}. Upper and lower case count apart"
            )
        return cls(words.length, words.letters, scoring=scoring, words=words)

    @classmethod
    def named(cls, name: str) -> "Rules":
        """The rules of `classic`, `bulls-and-cows`, `contest-N`, or `PxC` such as `5x8`."""
        text = name.strip().lower() if isinstance(name, str) else ""
        if text == "classic":
            return cls(4, "RGBCMY")
        if text == "bulls-and-cows":
            return cls(4, DIGITS, distinct_secret=True, distinct_guess=True)
        if match := re.fullmatch("contest-([0-9]{1,3})", text):
            return cls(int(match[1]), DIGITS, distinct_secret=True, unordered_reply=True)
        if match := re.fullmatch("([0-9]{1,3})x([0-9]{1,3})", text):
            colours = whole_number(int(match[2]), "the number of colours", 1, MAX_SYMBOLS)
            symbols = DIGITS[1:] if colours < len(DIGITS) else DIGITS + _LETTERS
            return cls(int(match[1]), symbols[:colours])
        raise InvalidInput(
            f"unknown game {quote(name)}: use classic, bulls-and-cows, contest-6, contest-7, contest-8, "
            "or pegs x colours such as 5x8"
        )

    @property
    def parts(self) -> tuple[Reply, ...]:
        """Each reply that a player can tell from the others: the columns that a strategy function gets."""
        return tuple(game_of(self).feedback.parts)

    def score(self, secret: CodeLike, guess: CodeLike) -> Reply:
        """The reply that `secret` gives to `guess` under these rules, always in order."""
        return self._reader.score(secret, guess) or game_of(self).feedback.score(
            read_secret(self, secret), read_guess(self, guess)
        )

    def replies(
        self, secrets: "Iterable[CodeLike] | ArrayLike", guesses: "Iterable[CodeLike] | ArrayLike"
    ) -> "NDArray[Any]":
        """An (n, g, 2) uint8 array of each secret's reply to each guess, always in order.

        Either may be a list of codes, or a NumPy array of symbol indices.
        """
        from . import arrays  # NumPy takes longer to import than a contest takes to play

        return arrays.replies(self, secrets, guesses)

    def encode(self, codes: Iterable[CodeLike]) -> "NDArray[Any]":
        """Codes as an (n, length) uint8 array of symbol indices. In 4x6, "1123" is [0, 0, 1, 2]."""
        from . import arrays

        return arrays.encode(self, codes)

    def decode(self, array: "ArrayLike") -> list[Code]:
        """The codes of an (n, length) array of symbol indices, such as `Candidates.to_numpy` gives."""
        from . import arrays

        return arrays.decode(self, array)

    def __hash__(self) -> int:
        return self._hash

    def __getstate__(self) -> dict[str, Any]:
        state = vars(self).copy()
        if words := state.pop("words", None):
            state["words"] = words.secrets, words.guesses
        return state

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state, words=Words(*state["words"]) if "words" in state else None)
        Rules.__post_init__(self)

    def __repr__(self) -> str:
        usual = {field.name: field.default for field in fields(self) if field.default is not MISSING}
        unusual = (
            f", {name}={getattr(self, name)!r}" for name in usual if getattr(self, name) != usual[name]
        )
        return f"Rules({self.length}, {self.symbols!r}{''.join(unusual)})"


class _ReaderOnFirstUse:
    """Stands in for the reader, which takes ten times as long to make as the rules do."""

    def __init__(self, rules: Rules) -> None:
        self._rules = rules

    def __getattr__(self, method: str) -> Any:
        object.__setattr__(self._rules, "_reader", reader := reader_of(self._rules))
        return getattr(reader, method)


@lru_cache(maxsize=64)
def reader_of(rules: Rules) -> "Reader[Reply]":
    return Reader(*game_of(rules), spelling_of(rules).usual_pegs())


def rules_header(rules: Rules) -> dict[str, Any]:
    """The arguments that make rules with no list again, for a file."""
    return {field.name: getattr(rules, field.name) for field in fields(rules) if field.name != "words"}
