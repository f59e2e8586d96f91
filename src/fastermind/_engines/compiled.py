"""What the searches of both tree engines share. Each search puts a compiled policy behind the interface."""

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, Generic, TypeVar

from .._core.search import revise, walk
from .._core.search.policy import Policy
from .interface import StopFlag
from .trees import Nodes, Prover, Root, TreeSearch

if TYPE_CHECKING:
    from .._core.listed.search import ListedExact
    from .._core.search.exact import Exact
    from .._core.search.feasibility import Feasibility

P = TypeVar("P", bound=Policy)
E = TypeVar("E", bound="Exact | Feasibility | ListedExact")


class CompiledSearch(TreeSearch, Generic[P]):
    def __init__(self, policy: P) -> None:
        self.policy = policy

    def watch(self, stop: StopFlag | None) -> None:
        self.policy.watch(stop)

    @property
    def nbytes(self) -> int:
        return self.policy.nbytes

    def grow(self, root: Root) -> Nodes:
        return Nodes(walk.grow(self.policy, root))


class CompiledProver(CompiledSearch[E], Prover):
    def bound(self, root: Root, budget: int) -> int:
        return self.policy.bound(root, budget)

    def bound_each(self, root: Root, guesses: Sequence[int], budget: int) -> Iterator[int]:
        return self.policy.bound_each(root, guesses, budget)

    def floor(self, count: int, left: int) -> int:
        return self.policy.floor(count, left)

    def moves(self, root: Root, budget: int) -> list[tuple[int, int]]:
        return self.policy.moves(root, budget)

    def forget(self) -> None:
        self.policy.forget()

    def optimised(self, root: Root, nodes: Nodes, smallest: int, largest: int) -> Nodes:
        return Nodes(revise.Optimiser(self.policy, smallest, largest).revised(root, nodes))
