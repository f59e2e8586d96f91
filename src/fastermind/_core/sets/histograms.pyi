from collections.abc import Callable, Iterable

from .game import PackedGame

def add_histograms(
    game: PackedGame,
    reply_for: Callable[[int, int], tuple[int, int]],
    chunks: Iterable[bytes],
    guesses: bytes,
    counts: bytearray,
) -> None: ...
