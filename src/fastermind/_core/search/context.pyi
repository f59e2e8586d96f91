from ..sets.game import PackedGame
from .memo import Memo

class Context:
    def __init__(
        self,
        game: PackedGame,
        candidates_only: bool = False,
        memory: int = ...,
        memo: Memo | None = None,
        page_memory: int = ...,
    ) -> None: ...
