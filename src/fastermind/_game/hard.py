"""Hard mode: what the earlier rows demand of a guess. All codes here are inner codes."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache
from typing import NamedTuple

from .forms import Turn
from .marks import ABSENT, PLACED


class Demands(NamedTuple):
    """Turns that have equal demands allow the same guesses."""

    greens: tuple[tuple[int, str], ...] = ()  # each position, from 0, with the symbol that must be there
    copies: tuple[tuple[str, int], ...] = ()  # each symbol, with its least count. That includes its greens

    def allows(self, guess: str) -> bool:
        return all(guess[position] == symbol for position, symbol in self.greens) and all(
            guess.count(symbol) >= least for symbol, least in self.copies
        )

    def after(self, turn: Turn) -> "Demands":
        """Returns the demands after one more turn."""
        return _joined([self, _of_turn(turn)])


def demands_of(turns: Iterable[Turn]) -> Demands:
    return _joined(set(map(_of_turn, set(turns))))


def breach(turns: Sequence[Turn], guess: str, text: Callable[[str], str]) -> str | None:
    """Says which demand of which row a guess breaks, or returns None. `text` prints the symbols."""
    if demands_of(turns).allows(guess):
        return None
    rows = enumerate(map(_of_turn, turns), 1)
    row, demands = next((row, demands) for row, demands in rows if not demands.allows(guess))
    unmet = [
        f"{text(symbol)!r} in position {position + 1}"
        for position, symbol in demands.greens
        if guess[position] != symbol
    ] + [
        f"{text(symbol)!r}" + (f" at least {least} times" if least > 1 else "")
        for symbol, least in demands.copies
        if guess.count(symbol) < least
    ]
    return f"in hard mode the guess {text(guess)!r} must have {unmet[0]}, as row {row} showed"


def first_breach(turns: Sequence[Turn], text: Callable[[str], str]) -> tuple[int, str] | None:
    """Returns the first row, from 1, whose guess breaks a demand of the rows above it, and says how."""
    demands = Demands()
    for played, turn in enumerate(turns):
        if not demands.allows(turn[0]) and (fault := breach(turns[:played], turn[0], text)):
            return played + 1, fault
        demands = demands.after(turn)
    return None


@lru_cache(maxsize=1 << 14)
def _of_turn(turn: Turn) -> Demands:
    marked = list(zip(*turn, strict=True))
    greens = [(position, symbol) for position, (symbol, mark) in enumerate(marked) if mark == PLACED]
    copies = Counter(symbol for symbol, mark in marked if mark != ABSENT)
    return Demands(tuple(greens), tuple(sorted(copies.items())))


def _joined(several: Iterable[Demands]) -> Demands:
    greens, copies = set[tuple[int, str]](), set[tuple[str, int]]()
    for demands in several:
        greens.update(demands.greens)
        copies.update(demands.copies)
    most = dict(sorted(copies))  # a symbol's largest count comes last, so it is the one that is kept
    return Demands(tuple(sorted(greens)), tuple(most.items()))
