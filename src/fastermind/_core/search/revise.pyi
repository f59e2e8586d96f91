from ..sets.game import PackedGame
from ..sets.position import Root
from .exact import Exact
from .lookahead import Lookahead
from .nodes import Nodes

def merge(game: PackedGame, root: Root, old: Nodes, new: Nodes) -> bytes: ...
def pieces(
    game: PackedGame, root: Root, nodes: Nodes, size: int
) -> list[tuple[list[tuple[int, tuple[int, int]]], int, int]]: ...

class Reviser:
    def revised(self, root: Root, nodes: Nodes) -> bytes: ...

class Repairer(Reviser):
    def __init__(self, lookahead: Lookahead, reach: int, largest: int) -> None: ...

class Refiner(Reviser):
    def __init__(self, lookahead: Lookahead, reach: int, largest: int) -> None: ...

class Optimiser(Reviser):
    def __init__(self, exact: Exact, smallest: int, largest: int) -> None: ...
