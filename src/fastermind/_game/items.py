"""Scoring two sequences of any items, with no rules to say what the symbols are."""

import operator
import re
from collections import Counter
from contextlib import suppress
from typing import Any

from .._base.checks import quote, read_items
from .._base.errors import InvalidInput
from .._core.calls.usual_forms import Scorer
from .codes import CodeLike
from .feedback import Reply, Win

MAX_ITEMS = 1 << 20  # from an iterator, which may be endless

_WORD = r"[^\W_]+"
_MARKED = rf"{_WORD} ?([-;:|/._]) ?{_WORD}(?: ?\1 ?{_WORD})+"
_WITH_COMMAS = r"[^,]+(?:,[^,]+)+,?"
_BRACKETED = rf"[\[(]{_WORD}[\])]"
_WIDE_COMMAS = str.maketrans("\N{FULLWIDTH COMMA}\N{IDEOGRAPHIC COMMA}", ",,")
_NUMERAL = r"0|[1-9][0-9]{0,18}"

_score_usual = Scorer(Reply, Win).score


def score(secret: CodeLike, guess: CodeLike) -> Reply:
    """The reply that `secret` gives to `guess`: two sequences of hashable items, of one length.

    Text is read as characters, or as words if it has spaces or commas. A number equals its digits.
    """
    return _score_usual(secret, guess) or _score_any(secret, guess)


def _score_any(secret: CodeLike, guess: CodeLike) -> Reply:
    if _is_marked(secret) and _is_marked(guess):  # in the guess alone, the marks may be blanks
        secret, guess = (re.findall(_WORD, "".join(code)) for code in (secret, guess))
    hidden, tried = _items(secret, "secret"), _items(guess, "guess")
    if len(hidden) != len(tried):
        raise InvalidInput(
            f"the secret {quote(secret)} and the guess {quote(guess)} differ in length: "
            f"they have {len(hidden):,} and {len(tried):,} symbols"
        )
    placed = sum(one is other or bool(one == other) for one, other in zip(hidden, tried, strict=True))
    if placed == len(hidden):
        return Win(placed, 0)
    return Reply(placed, (Counter(hidden) & Counter(tried)).total() - placed)


def _is_marked(code: object) -> bool:
    """Such as 1-2-3-4."""
    return isinstance(code, str) and re.fullmatch(_MARKED, code.strip()) is not None


def _items(code: object, role: str) -> list[Any]:
    sequence = _split(code) if isinstance(code, str) else code
    most = len(sequence) if isinstance(sequence, str | list | tuple) else MAX_ITEMS
    items = read_items(sequence, most + 1, f"a {role} must be a sequence of symbols")
    if not items:
        raise InvalidInput(f"a {role} must have at least 1 symbol, unlike {quote(code)}")
    if len(items) > most:
        raise InvalidInput(f"a {role} of over {most:,} symbols must be a list, not {quote(code)}")
    return [item if type(item) is int else _comparable(item) for item in items]


def _split(text: str) -> str | list[str]:
    """Separators are no pegs, and nor are the brackets and quotes of a printed list."""
    text = text.strip()
    listed = text.translate(_WIDE_COMMAS)
    if len(text.split(maxsplit=1)) < 2 and not re.fullmatch(_WITH_COMMAS, listed):
        return text[1:-1] if re.fullmatch(_BRACKETED, text) else text
    if text[0] + text[-1] in ("[]", "()"):
        listed = listed[1:-1]
    words = listed.replace(",", " ").split()
    return [word[1:-1] if len(word) > 2 and word[0] + word[-1] in ("''", '""') else word for word in words]


def _comparable(item: Any) -> Any:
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
