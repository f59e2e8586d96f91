"""Checking arguments, and quoting them in messages."""

import operator
import reprlib
from collections.abc import Hashable, Iterable, Iterator, Mapping, Set, Sized
from contextlib import suppress
from itertools import islice
from typing import Any

from .errors import InvalidInput

MAX_SEED = 2**64 - 1
_BOOLS = ("bool", "bool_")  # type names: NumPy 1's bool has __index__, so it would pass for an integer


def whole_number(value: object, name: str, low: int, high: int) -> int:
    """Return `value` as an int from `low` to `high`. Accepts NumPy's integers, but no bools or floats."""
    if type(value) is int and low <= value <= high:
        return value
    if type(value).__name__ not in _BOOLS and hasattr(value, "__index__"):
        try:
            if low <= (number := operator.index(value)) <= high:
                return number
        except TypeError:  # a NumPy array has __index__, which raises unless the array is a single integer
            pass
    raise InvalidInput(f"{name} must be a whole number from {low} to {high:,}, not {quote(value)}")


def checked_seed(seed: object) -> int:
    return whole_number(seed, "the seed", 0, MAX_SEED)


def true_or_false(value: object, name: str) -> bool:
    """Return `value` as a bool. Accepts NumPy's bools, 0 and 1, but no other truthy value, such as "no"."""
    if value is False or value is True:
        return value
    if isinstance(value, Hashable) and not isinstance(value, Sized) and value in {True, False}:
        return bool(value)
    raise InvalidInput(f"{name} must be True or False, not {quote(value)}")


def exact_str(text: str) -> str:
    """Convert a subclass of `str` to a plain `str`. For an enum member, `str()` would give its name."""
    return str.__str__(text)


def read_items(sequence: object, most: int, demand: str) -> list[Any]:
    """Return the first `most` items of an ordered iterable, which may be endless.

    `demand` starts the error message for any other value, as in "a guess must be a sequence of symbols".
    """
    if isinstance(sequence, (list, tuple, str)):
        return list(sequence[:most])
    return list(islice(each_item(sequence, demand), most))


def each_item(sequence: object, demand: str) -> Iterator[Any]:
    if isinstance(sequence, Iterable) and not isinstance(sequence, Set | Mapping | bytes | bytearray):
        with suppress(TypeError):  # a zero-dimensional NumPy array claims to be iterable, but is not
            return iter(sequence)
    raise InvalidInput(f"{demand}, not {quote(sequence)}")


def quote(value: object) -> str:
    """A repr that is short enough for a message."""
    try:
        return reprlib.repr(value)
    except ValueError:  # Python refuses to print an int of thousands of digits
        return f"a huge {type(value).__name__}"
