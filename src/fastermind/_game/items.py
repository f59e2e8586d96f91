"""Scoring two sequences of any items, with no rules to say what the symbols are."""

import operator
import re
from collections import Counter
from contextlib import suppress
from typing import Any

from .._base.checks import quote, read_items
from .._base.errors import InvalidInput
from .._base.pickling import pickled_by_name
from .._core.calls.usual_forms import Scorer
from .forms import CodeLike
from .scoring import Reply, Win
from .splitting import mark_between_pegs, split_code

MAX_ITEMS = 1 << 20  # the most items that are taken from an iterator, which may be endless

_NUMERAL = r"0|[1-9][0-9]{0,18}"

_score_usual = Scorer(Reply, Win).score


@pickled_by_name
def score(secret: CodeLike, guess: CodeLike) -> Reply:
    """Returns the standard reply that `secret` gives to `guess`.

    The two codes are any sequences of hashable items, of one length. Text is split at spaces and commas,
    and a number equals its digits. With no rules to list the symbols, "a" and "A" are two symbols.

    Raises:
        InvalidInput: A code is empty or no sequence, an item is unhashable, or the two differ in length.
    """
    return _score_usual(secret, guess) or _score_any(secret, guess)


def _score_any(secret: CodeLike, guess: CodeLike) -> Reply:
    # The dashes of "1-2-3" part its pegs only if both codes have them. In a guess alone they may be blanks.
    are_marked = all(isinstance(code, str) and mark_between_pegs(code) for code in (secret, guess))
    hidden, tried = _items(secret, "secret", are_marked), _items(guess, "guess", are_marked)
    if len(hidden) != len(tried):
        raise InvalidInput(
            f"the secret {quote(secret)} and the guess {quote(guess)} differ in length: "
            f"they have {len(hidden):,} and {len(tried):,} symbols"
        )
    placed = sum(one is other or bool(one == other) for one, other in zip(hidden, tried, strict=True))
    if placed == len(hidden):
        return Win(placed, 0)
    return Reply(placed, (Counter(hidden) & Counter(tried)).total() - placed)


def _items(code: object, role: str, at_marks: bool) -> list[Any]:
    sequence = code
    if isinstance(code, str):
        words = split_code(code, at_marks=at_marks)
        sequence = words[0] if len(words) == 1 else words
    most = len(sequence) if isinstance(sequence, str | list | tuple) else MAX_ITEMS
    items = read_items(sequence, most + 1, f"a {role} must be a sequence of symbols")
    if not items:
        raise InvalidInput(f"a {role} must have at least 1 symbol, unlike {quote(code)}")
    if len(items) > most:
        raise InvalidInput(f"a {role} of over {most:,} symbols must be a list, not {quote(code)}")
    return [item if type(item) is int else _comparable(item) for item in items]


def _comparable(item: Any) -> Any:
    """Returns an int for a number or its digits, and any other hashable item as it is."""
    if isinstance(item, str):
        return int(item) if item.isdigit() and re.fullmatch(_NUMERAL, item) else item
    if hasattr(item, "__index__"):
        with suppress(TypeError):  # a NumPy array has __index__ too
            return operator.index(item)
    try:
        hash(item)
    except (TypeError, ValueError):
        raise InvalidInput(f"a symbol must be hashable, unlike {quote(item)}") from None
    return item
