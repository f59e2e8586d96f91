from .blocks import Blocks
from .game import WideGame

MOST_PLAYED_OUT: int

class Playout:
    def __init__(self, game: WideGame, codes: Blocks, costs: bytes) -> None: ...
    def total(self, guess: bytes) -> float: ...
