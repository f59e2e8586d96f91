"""What a proof asks of each position, and what all its positions share."""

from abc import ABC, abstractmethod
from typing import ClassVar, NamedTuple

from ..._engines.trees import Branch, Nodes
from ..runner import Runner
from ..spec import BuildSpec
from ..tasks import Stage
from .dispatcher import Dispatcher
from .ledger import Ledger
from .provers import Provers


class Draft(NamedTuple):
    """An upper bound on the cost of a position, and the subtree that achieves it, if one is known."""

    cost: int
    nodes: Nodes | None


class Question(ABC):
    """Asks for the least cost of a position. Each kind of question says what counts as a cost."""

    largest_first: ClassVar[bool]  # Whether a guess's parts are searched from the largest or the smallest.

    def __init__(
        self, runner: Runner, spec: BuildSpec, stage: Stage, provers: Provers, share_of_workers: float = 1.0
    ) -> None:
        self.spec, self.stage, self.provers = spec, stage, provers
        self.out_of_reach = provers.recipe.goal.out_of_reach
        self.dispatcher = Dispatcher(runner, share_of_workers)
        self.ledger = Ledger(runner.checkpoint, stage, spec.game.feedback.win)

    @abstractmethod
    def own_cost(self, branch: Branch, size: int, unwon: int) -> int:
        """Returns the cost of one guess at a position, which wins all but `unwon` of its `size` games."""

    @abstractmethod
    def draft(self, branch: Branch, known: Nodes | None) -> Draft:
        """Returns a draft for a position, which is the `known` subtree if there is one."""
