from ..sets.game import Game
from .memo import Memo

class Context:
    def __init__(
        self,
        game: Game,
        candidates_only: bool = False,
        memory: int = ...,
        memo: Memo | None = None,
        page_memory: int = ...,
    ) -> None: ...
