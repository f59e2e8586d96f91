"""Checking arguments, and quoting them in messages."""

import operator
import reprlib
from collections.abc import Hashable, Iterable, Iterator, Mapping, Set, Sized
from contextlib import suppress
from itertools import islice
from typing import Any

from .errors import InvalidInput

MAX_SEED = 2**64 - 1
_BOOLS = ("bool", "bool_")  # by name, since NumPy 1's has __index__ too


def whole_number(value: object, name: str, low: int, high: int) -> int:
    """`value` as an int from `low` to `high`. NumPy's integers pass; bools and floats do not."""
    if type(value) is int and low <= value <= high:
        return value
    if type(value).__name__ not in _BOOLS and hasattr(value, "__index__"):
        try:
            if low <= (number := operator.index(value)) <= high:
                return number
        except TypeError:  # a NumPy array has __index__ too
            pass
    raise InvalidInput(f"{name} must be a whole number from {low} to {high:,}, not {quote(value)}")


def checked_seed(seed: object) -> int:
    return whole_number(seed, "the seed", 0, MAX_SEED)


def true_or_false(value: object, name: str) -> bool:
    """`value` as a bool. NumPy's pass, as do 0 and 1; "no" must not be taken for True."""
    if value is False or value is True:
        return value
    if isinstance(value, Hashable) and not isinstance(value, Sized) and value in {True, False}:
        return bool(value)
    raise InvalidInput(f"{name} must be True or False, not {quote(value)}")


def exact_str(text: str) -> str:
    """The characters of a string of any subclass. `str()` would give the name of an enum's member."""
    return str.__str__(text)


def read_items(sequence: object, most: int, demand: str) -> list[Any]:
    """Up to `most` items of something that has an order, so that an endless iterator is no trap."""
    if isinstance(sequence, (list, tuple, str)):
        return list(sequence[:most])
    return list(islice(each_item(sequence, demand), most))


def each_item(sequence: object, demand: str) -> Iterator[Any]:
    if isinstance(sequence, Iterable) and not isinstance(sequence, Set | Mapping | bytes | bytearray):
        with suppress(TypeError):  # a NumPy array of no dimensions
            return iter(sequence)
    raise InvalidInput(f"{demand}, not {quote(sequence)}")


def quote(value: object) -> str:
    """A repr that is short enough for a message."""
    try:
        return reprlib.repr(value)
    except ValueError:  # Python refuses to print an int of thousands of digits
        return f"a huge {type(value).__name__}"
