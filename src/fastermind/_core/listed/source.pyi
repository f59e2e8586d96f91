from ..search.source import GuessSource
from .game import ListedGame
from .mirrors import Mirrors

class ListedSource(GuessSource):
    def __init__(self, game: ListedGame, candidates_only: bool, mirrors: Mirrors | None = None) -> None: ...
