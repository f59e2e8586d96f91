"""Keeping values that are slow to work out."""

from collections.abc import Callable
from typing import Any, Generic, TypeVar

K = TypeVar("K")
T = TypeVar("T")


class LazyAttribute(Generic[T]):
    """`functools.cached_property` without its lock in Python 3.11, which can hang a forked process.

    Two threads may both compute the value.
    """

    def __init__(self, compute: Callable[[Any], T]) -> None:
        self._compute, self.__doc__ = compute, compute.__doc__

    def __get__(self, instance: object, owner: type | None = None) -> T:
        if instance is None:  # a tool is looking through the class
            return self  # type: ignore[return-value]
        value = vars(instance)[self._compute.__name__] = self._compute(instance)
        return value


class BoundedCache(Generic[K, T]):
    """Holds values of uneven size, and forgets them all when their sizes together would pass a limit.

    The cache has no lock, since one could hang a forked process. So threads may make its count of the sizes
    a little wrong, until it next forgets.
    """

    def __init__(self, limit: int) -> None:
        self._values: dict[K, T] = {}
        self._limit, self._size = limit, 0

    def get(self, key: K) -> T | None:
        return self._values.get(key)

    def put(self, key: K, value: T, size: int) -> None:
        if self._size + size > self._limit:
            self.clear()
        self._values[key] = value
        self._size += size

    def clear(self) -> None:
        self._values, self._size = {}, 0
