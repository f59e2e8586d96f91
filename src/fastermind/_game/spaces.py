"""Which codes may be secrets or guesses, and which symmetries they have."""

import math
from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, ClassVar

from .._base.caching import LazyAttribute

if TYPE_CHECKING:
    from random import Random


@dataclass(frozen=True)
class CodeSpace:
    """The codes of `length` symbols, with or without repeats."""

    length: int
    symbols: str
    distinct: bool
    barred_first: str = ""  # the symbol that no code starts with, if any
    blank: str = ""  # one more symbol, if any, which may always repeat

    is_list: ClassVar[bool] = False  # in a list, a code with a peg changed or moved may not be a code

    @LazyAttribute
    def alphabet(self) -> str:
        """The symbols and the blank, in the order of their indices."""
        return self.symbols + self.blank

    @LazyAttribute
    def playable(self) -> "CodeSpace":
        """The space of every guess that a person may have played, even one that is never suggested."""
        return replace(self, barred_first="")

    @property
    def count(self) -> int:
        barred = self._count(self.length - 1, len(self.symbols) - self.distinct) if self.barred_first else 0
        return self._count(self.length, len(self.symbols)) - barred

    def _count(self, length: int, symbols: int) -> int:
        fillings = math.perm if self.distinct else pow
        blanks = range(length + 1 if self.blank else 1)
        return sum(math.comb(length, holes) * int(fillings(symbols, length - holes)) for holes in blanks)

    @property
    def most_copies(self) -> int:
        return 1 if self.distinct else self.length

    @property
    def free_positions(self) -> int:
        """A bit mask of the positions that can be reordered without leaving the space."""
        return (1 << self.length) - 1 - bool(self.barred_first)

    @property
    def free_symbols(self) -> int:
        """A bit mask of the symbols that can be exchanged without leaving the space."""
        return self.bits(self.symbols) & ~self.bits(self.barred_first)

    @property
    def shape(self) -> tuple[object, ...]:
        """A value that is equal for spaces that differ only in what their symbols are called."""
        return self.length, len(self.symbols), self.distinct, self.bits(self.barred_first), len(self.blank)

    def bits(self, symbols: str) -> int:
        return sum(1 << self.alphabet.index(symbol) for symbol in symbols)

    def fault(self, code: str, role: str, text: Callable[[str], str] = str) -> str | None:
        """Says why an inner code is not in the space, or returns None. `text` prints the symbols."""
        if len(code) != self.length:
            return f"the {role} {text(code)!r} has {len(code)} symbols, not {self.length}"
        if strangers := self._strangers(code):
            return (
                f"{text(strangers[0])!r} in the {role} {text(code)!r} is not a symbol of this game "
                f"({text(self.alphabet)})"
            )
        if self.distinct and len(set(pegs := code.replace(self.blank, ""))) < len(pegs):
            return f"the {role} {text(code)!r} repeats a symbol, which this game forbids"
        if code[0] == self.barred_first:
            return f"the {role} {text(code)!r} starts with {text(code[0])}, which this game forbids"
        return None

    def _strangers(self, code: str) -> str:
        """Returns text that starts with the code's first character that is no symbol, if it has one."""
        return code.strip(self.alphabet)

    def random(self, source: "Random") -> str:
        """Draws a code without a blank. All such codes are equally likely."""
        code = "".join((source.sample if self.distinct else source.choices)(self.symbols, k=self.length))
        return self.random(source) if code[0] == self.barred_first else code

    def indices(self, codes: str) -> bytes:
        """Returns a byte for each peg. An unknown letter gets the blank's index, so it matches nothing."""
        return codes.translate(self._to_index).encode()

    def from_indices(self, indices: bytes) -> str:
        return indices.decode().translate(self.alphabet)

    @LazyAttribute
    def _to_index(self) -> dict[int, int]:
        known = {ord(symbol): index for index, symbol in enumerate(self.symbols)}
        return defaultdict(lambda: len(self.symbols), known)

    def every_code(self) -> bytes:
        """Returns the indices of all the codes, ascending, with one code straight after another."""
        return b"".join(self.beginnings(self.length))

    def inner_codes(self) -> Sequence[str]:
        """Returns all the codes, ascending."""
        return list(map(self.from_indices, self.beginnings(self.length)))

    def beginnings(self, length: int) -> list[bytes]:
        """Returns the indices of every way in which a code's first `length` pegs can be, ascending."""
        symbols, blank = range(len(self.alphabet)), len(self.symbols)
        codes = [bytes([symbol]) for symbol in symbols if self.alphabet[symbol] != self.barred_first]
        for _ in range(length - 1):
            codes = [
                code + bytes([symbol])
                for code in codes
                for symbol in symbols
                if not self.distinct or symbol == blank or symbol not in code
            ]
        return codes


@dataclass(frozen=True)
class WordList(CodeSpace):
    """The codes of a sorted list."""

    words: tuple[str, ...] = field(default=(), repr=False)

    is_list = True

    @classmethod
    def within(cls, space: CodeSpace, words: tuple[str, ...]) -> "WordList":
        if space.distinct or space.barred_first:
            words = tuple(word for word in words if not space.fault(word, "word"))
        return cls(space.length, space.symbols, space.distinct, space.barred_first, space.blank, words)

    @LazyAttribute
    def playable(self) -> CodeSpace:
        return AnyWord(self.length, self.symbols, self.distinct, blank=self.blank)

    @property
    def count(self) -> int:
        return len(self.words)

    @property
    def shape(self) -> tuple[object, ...]:
        return *super().shape, self.words

    def fault(self, code: str, role: str, text: Callable[[str], str] = str) -> str | None:
        rank = bisect_left(self.words, code)
        if self.words[rank : rank + 1] == (code,):
            return None
        return self.playable.fault(code, role) or f"the {role} {code!r} is not in this game's list"

    def random(self, source: "Random") -> str:
        return source.choice(self.words)

    def every_code(self) -> bytes:
        return self.indices("".join(self.words))

    def inner_codes(self) -> Sequence[str]:
        return self.words


class AnyWord(CodeSpace):
    """What a person may play in a game on a list: any word, even with letters that no listed one has."""

    def _strangers(self, code: str) -> str:
        return "".join([letter for letter in code if letter == " " or not letter.isprintable()])


def count_orderings(code: str) -> int:
    """Counts the codes that have the same symbols as this one, in any order."""
    return math.factorial(len(code)) // math.prod(map(math.factorial, Counter(code).values()))
