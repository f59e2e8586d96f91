from ..sets.position import Root
from ..sets.splitter import Splitter
from .nodes import Nodes
from .policy import Policy

def merge(splitter: Splitter, root: Root, old: Nodes, new: Nodes) -> bytes: ...
def pieces(
    splitter: Splitter, root: Root, nodes: Nodes, size: int
) -> list[tuple[list[tuple[int, int]], int, int]]: ...

class Reviser:
    def revised(self, root: Root, nodes: Nodes) -> bytes: ...

class Optimiser(Reviser):
    def __init__(self, policy: Policy, smallest: int, largest: int, late_only: bool = False) -> None: ...
