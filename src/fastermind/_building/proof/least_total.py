"""Proving a tree optimal, or finding the tree that is."""

from dataclasses import replace
from operator import itemgetter

from ..._base.caching import LazyAttribute
from ..._engines.goals import FORFEIT
from ..._engines.interface import DEFAULT_EFFORT
from ..._engines.trees import OUT_OF_REACH, Branch, Nodes
from ..._play.strategies import Entropy
from ..._trees.subtree import Subtree
from ..best import Best
from ..progress import Advance
from ..runner import Runner
from ..spec import BuildSpec
from ..tasks import Stage, Step
from .loop import RisingBound, settle
from .position_search import PositionSearch
from .provers import provers_for
from .question import Draft, Question

# With more openings than this, splitting each into its parts costs more than the parallel work gains.
_MAX_OPENINGS = 64
# A proof over this many codes takes minutes, so the look-ahead's better drafts are worth their time.
_LONG_PROOF_FROM = 10_000


def prove(runner: Runner, best: Best, advance: Advance) -> None:
    """Leaves `best` optimal. An interrupted proof leaves the best tree and bound so far."""
    assert best.nodes is not None
    spec, limit = best.spec, None
    # If the draft wins every game in time, the tries are just a limit, and a proof within a limit is quicker.
    if spec.tries_left(()) >= spec.worst(best.nodes):
        spec = spec.within(limit := spec.tries_left(()))
    with provers_for(runner, spec, spec.goal) as provers:
        proving = LeastTotal(runner, spec, Stage(Step.PROVE, limit=limit), provers)
        root = _root(proving, best.nodes)
        bounding = LeastTotal(runner, spec, Stage(Step.BOUND, limit=limit), provers, share_of_workers=1 / 2)
        rising = RisingBound(_root(bounding, best.nodes), bounding.dispatcher, proving.dispatcher)
        try:
            settle(runner, root, advance, rising)
        finally:
            best.nodes = root.best_so_far().nodes
            best.lower_bound = max(root.bound, rising.root.bound)


def floor(spec: BuildSpec) -> int:
    """Returns a lower bound that takes no search."""
    return spec.engine.optimal(spec.strategy.options).floor(len(spec.start), spec.left(()))


class LeastTotal(Question):
    """The cost is that of `BuildSpec.cost`, so with tries the games that are won in time come first."""

    largest_first = False  # Small parts are quick, and their costs correct the budgets of the large parts.

    def own_cost(self, branch: Branch, size: int, unwon: int) -> int:
        return size + FORFEIT * unwon * (self.spec.tries_left(branch) == 1)

    def draft(self, branch: Branch, known: Nodes | None) -> Draft:
        if known is None:
            known = self._drafter.grown(branch)
        return Draft(self.spec.cost(branch, known), known)

    @LazyAttribute
    def _drafter(self) -> BuildSpec:
        """The spec that grows the drafts, whose costs guide how a budget is shared among parts.

        Entropy's drafts are good enough for that except in a long proof, and take a tenth of the look-ahead's
        time. But they do not play for the tries.
        """
        spec = self.spec
        if len(spec.start) >= _LONG_PROOF_FROM and self.stage.step is Step.PROVE:
            return spec.at_effort(DEFAULT_EFFORT)
        if spec.tries_left(()):
            return spec.at_effort(0)
        return replace(spec, strategy=Entropy(spec.engine, spec.strategy.candidates_only))


def _root(question: Question, first: Nodes) -> PositionSearch:
    """Returns the root's search. The opening of the tree `first` is listed first, so that it wins a tie."""
    spec = question.spec
    bounds = {spec.engine.pack(Subtree(spec.start, first).guess): 0}
    if spec.opening is None:
        with question.provers.lend() as prover:
            if prover.has_more_guesses_than(spec.root(()), _MAX_OPENINGS):
                bounds.clear()
            else:
                bounds |= sorted(prover.moves(spec.root(()), OUT_OF_REACH), key=itemgetter(1, 0))
    return PositionSearch.root(question, first, list(bounds.items()))
