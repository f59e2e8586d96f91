from collections.abc import Iterator, Sequence

from ..search.feasibility import Feasibility
from ..search.memo import Memo
from ..search.policy import Policy
from ..sets.position import Root
from .game import ListedGame
from .groups import Groups
from .mirrors import Mirrors

class BranchAndBound(Policy):
    def bound(self, root: Root, budget: int) -> int: ...

class ListedExact(BranchAndBound):
    feasibility: Feasibility | None
    def __init__(
        self,
        game: ListedGame,
        mirrors: Mirrors,
        groups: Groups,
        candidates_only: bool,
        own_memo: Memo,
        shared_memo: Memo,
    ) -> None: ...
    def floor(self, count: int, left: int) -> int: ...
    def moves(self, root: Root, budget: int) -> list[tuple[int, int]]: ...
    def bound_each(self, root: Root, guesses: Sequence[int], budget: int) -> Iterator[int]: ...

class ListedLookahead(BranchAndBound):
    def __init__(self, game: ListedGame, candidates_only: bool, memo_bytes: int) -> None: ...
    def adopt(self, levels: Sequence[tuple[int, int]]) -> None: ...
    def shortlist(self, root: Root) -> list[int]: ...
