from ..sets.position import Root
from .game import ListedGame

class Groups:
    def __init__(self, game: ListedGame, secrets: Root, most_bytes: int) -> None: ...
