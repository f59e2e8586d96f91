from .game import ListedGame

class Mirrors:
    def __init__(self, game: ListedGame) -> None: ...
