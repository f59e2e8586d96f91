from collections.abc import Mapping
from typing import TypeVar

from ..sets.game import PackedGame

_Reply = TypeVar("_Reply", bound=tuple[int, int])

NODE_BYTES: int
FIELD_OFFSETS: tuple[int, int, int]

class Nodes:
    def __init__(self, data: bytes = b"") -> None: ...
    @staticmethod
    def joined(guess: int, children: Mapping[_Reply, Nodes]) -> Nodes: ...
    @property
    def guess(self) -> int | None: ...
    def child(self, reply: tuple[int, int]) -> Nodes: ...
    def __bytes__(self) -> bytes: ...

def well_formed(game: PackedGame, nodes: bytes) -> bool: ...
