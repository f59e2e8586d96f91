from collections.abc import Callable

from .context import Context
from .packed_policy import PackedPolicy

class Custom(PackedPolicy):
    def __init__(self, context: Context, order: Callable[[bytearray, bytearray, int], list[int]]) -> None: ...
