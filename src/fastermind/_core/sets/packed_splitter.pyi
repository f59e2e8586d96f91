from .game import PackedGame
from .splitter import Splitter

class PackedSplitter(Splitter):
    def __init__(self, game: PackedGame) -> None: ...
