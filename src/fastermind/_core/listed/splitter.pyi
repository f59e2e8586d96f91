from ..sets.splitter import Splitter
from .game import ListedGame

class ListedSplitter(Splitter):
    def __init__(self, game: ListedGame) -> None: ...
