from collections.abc import Callable, Sequence

from ..sets.position import Root
from .context import Context
from .packed_policy import PackedPolicy

_Levels = Sequence[tuple[int, Callable[[int], tuple[int, Sequence[int], int]]]]

class Lookahead(PackedPolicy):
    def __init__(self, context: Context, levels: _Levels, penalty: int, most_ranked: int = ...) -> None: ...
    def adopt(self, levels: _Levels) -> None: ...
    def shortlist(self, root: Root) -> list[int]: ...
