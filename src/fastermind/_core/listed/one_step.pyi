from collections.abc import Callable

from ..ranking.costs import Heuristic
from ..search.policy import Policy
from ..sets.position import Root
from .game import ListedGame

class ListedOneStep(Policy):
    def __init__(self, game: ListedGame, heuristic: Heuristic, candidates_only: bool) -> None: ...
    def rank(self, root: Root, width: int) -> list[int]: ...
    def key(self, root: Root, guess: int) -> int: ...

class ListedCustom(Policy):
    def __init__(
        self,
        game: ListedGame,
        candidates_only: bool,
        columns: dict[int, int],
        order: Callable[[bytearray, bytearray, int], list[int]],
    ) -> None: ...
    def rank(self, root: Root, width: int) -> list[int]: ...
