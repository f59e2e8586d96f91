from collections.abc import Sequence
from threading import Event

from .game import Game

NO_LIMIT: int
SAMPLE_SIZE: int

class Stopped(Exception): ...

class Start:
    def __init__(self, codes: bytes, guesses: Sequence[int], left: int) -> None: ...

class Splitter:
    stop: Event | None
    def __init__(self, game: Game) -> None: ...
