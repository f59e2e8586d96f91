"""The one place that chooses a game's engine: the packed one where the game fits it, or else the wide one."""

from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from typing import TYPE_CHECKING, Any, Protocol, Self

from .._base.errors import InconsistentHistory
from .._game.feedback import Reply, Turn
from .._game.rules import Rules
from .packed.position import Position, is_packed, position_after
from .wide.position import wide_start

if TYPE_CHECKING:
    from numpy.typing import ArrayLike, NDArray

__all__ = ["AnyPosition", "contradiction", "histograms", "is_packed", "position_at", "start_of"]


class AnyPosition(Protocol):
    """The secrets that fit some turns, in either engine. It never changes, and its codes are spelt."""

    @property
    def rules(self) -> Rules: ...
    @property
    def turns(self) -> tuple[Turn, ...]:
        """Enough turns to make the position again. Each has its part as its reply.

        A `Win` equals a plain (length, 0), but their parts differ. So parts are safe in the key of a cache.
        """

    @property
    def exact(self) -> bool:
        """Whether every code that fits is known."""

    @property
    def size(self) -> int:
        """How many codes fit, or an estimate. No sample has more. It is 0 if the position is `lost`."""

    @property
    def is_plentiful(self) -> bool:
        """Whether a short search finds thousands of codes, in an engine where `size` would take longer."""

    @property
    def lost(self) -> bool:
        """Whether no code that fits was found, though there is no proof that none does."""

    def __bool__(self) -> bool:
        """False only once it is proved that no code fits."""

    def __contains__(self, code: str) -> bool: ...
    def after(self, guess: str, reply: Reply, /) -> Self: ...
    def after_all(self, turns: Iterable[Turn]) -> Self: ...
    def sample(self, count: int, seed: int) -> list[str]: ...
    def suspects(self, history: Sequence[Turn]) -> list[int]:
        """The rows, from 1, whose removal alone lets some code fit a history that none does."""

    def parts(self, guess: str) -> dict[Reply, int]:
        """The sizes of those that are not empty: within a sample, unless the position is exact."""

    # The rest need an exact position.
    def __len__(self) -> int: ...
    def __iter__(self) -> Iterator[str]: ...
    def code_at(self, rank: int) -> str: ...
    def index_chunks(self) -> Iterator[bytes]:
        """Every code in ascending order, with a byte for each peg."""


def position_at(rules: Rules, history: Iterable[Turn] = ()) -> AnyPosition:
    """For turns that have been read already. It may be empty."""
    return start_of(rules).after_all(history)


def contradiction(rules: Rules, history: Sequence[Turn]) -> InconsistentHistory:
    start = start_of(rules)
    if rows := start.suspects(history):
        advice = f"check row {' or '.join(map(str, rows))}"
    else:  # where codes are searched for, a suspect may have been missed
        advice = "more than one row is wrong" if start.exact else "no one row was found that explains it"
    return InconsistentHistory(f"no code fits the history: {advice}", rows)


def histograms(position: AnyPosition, guesses: "ArrayLike") -> "NDArray[Any]":
    from .._game.arrays import packed_histograms, wide_histograms

    if isinstance(position, Position):
        return packed_histograms(position.rules, position.chunks(), guesses)
    return wide_histograms(position.rules, position.index_chunks(), guesses)


@lru_cache(maxsize=8)
def start_of(rules: Rules) -> AnyPosition:
    return position_after(rules) if is_packed(rules) else wide_start(rules)
