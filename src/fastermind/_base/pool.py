"""A pool of objects that are slow to make, and serve one thread at a time."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Generic, TypeVar

T = TypeVar("T")


class Pool(Generic[T]):
    """Keeps idle objects for the next borrower. Threads may share a pool, and it needs no lock."""

    def __init__(self, can_keep: Callable[[list[T]], bool] | None = None) -> None:
        """`can_keep` gets the objects that would be idle, and says whether the pool may hold them all."""
        self._idle: list[T] = []
        self._can_keep = can_keep

    def take(self, make: Callable[[], T]) -> T:
        """Returns an idle object, or a new one."""
        try:
            return self._idle.pop()
        except IndexError:
            return make()

    def give_back(self, item: T) -> None:
        if self._can_keep is None or self._can_keep([item, *self._idle]):
            self._idle.append(item)

    @contextmanager
    def lend(self, make: Callable[[], T]) -> Iterator[T]:
        """Takes an object and gives it back. After an exception it may be half changed, so it is dropped."""
        yield (item := self.take(make))
        self.give_back(item)
