from collections.abc import Iterable, Sequence

from ..sets.position import Root

def new_root(
    codes: bytes, left: int, tries: int, greens: Iterable[Sequence[int]], copies: Iterable[Sequence[int]]
) -> Root: ...
