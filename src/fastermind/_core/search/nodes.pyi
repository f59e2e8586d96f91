from collections.abc import Mapping
from typing import TypeVar

from ..sets.splitter import Splitter

_Reply = TypeVar("_Reply", bound=tuple[int, int] | str)

NODE_BYTES: int
FIELD_PLACES: tuple[tuple[int, ...], ...]

class Nodes:
    def __init__(self, data: bytes = b"") -> None: ...
    @staticmethod
    def joined(guess: int, children: Mapping[_Reply, Nodes], older: Nodes | None = None) -> Nodes: ...
    @property
    def guess(self) -> int | None: ...
    def child(self, reply: tuple[int, int] | str) -> Nodes: ...
    def __bytes__(self) -> bytes: ...

def well_formed(splitter: Splitter, nodes: bytes) -> bool: ...
