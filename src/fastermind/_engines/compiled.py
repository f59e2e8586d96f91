"""What the searches of both tree engines share. Each search puts a compiled policy behind the interface."""

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, Generic, TypeVar

from .._core.search import revise, walk
from .._core.search.policy import Policy
from .interface import NO_LIMIT, Position, StopFlag
from .trees import OUT_OF_REACH, Nodes, Prover, Root, TreeSearch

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
    def best(self, position: Position, left: int = NO_LIMIT) -> str:
        engine = position.engine.trees
        return engine.unpack(self.policy.suggest(engine.root(position, left)))

    def ranked(self, position: Position, count: int) -> list[str]:
        engine = position.engine.trees
        return [engine.unpack(guess) for guess, _ in self.moves(engine.root(position), OUT_OF_REACH)[:count]]

    def has_more_guesses_than(self, root: Root, count: int) -> bool:
        return len(self.moves(root, OUT_OF_REACH)) > count

    def total_after(self, position: Position, guess: str) -> int:
        """The guess need not have a number, so its parts are made here."""
        return len(position) + sum(
            self.bound(position.engine.trees.root(position.after((guess, part))), OUT_OF_REACH)
            if size > 2
            else 2 * size - 1
            for part, size in position.branches(guess).items()
        )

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
