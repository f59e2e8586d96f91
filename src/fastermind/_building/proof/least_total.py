"""Proving a tree optimal, or finding the tree that is."""

from dataclasses import replace
from operator import itemgetter
from typing import cast

from ..._base.caching import LazyAttribute
from ..._core.search import walk
from ..._core.search.exact import OUT_OF_REACH, Exact
from ..._core.search.nodes import Nodes
from ..._engines.packed.effort import DEFAULT_EFFORT
from ..._play.strategies import Strategy
from ..._trees.subtree import Subtree
from ..best import Best
from ..progress import Advance
from ..runner import Runner
from ..spec import Branch, BuildSpec
from ..tasks import Stage, Step
from .loop import RisingBound, settle
from .position_search import PositionSearch
from .provers import provers_for
from .question import Draft, Question

_MAX_OPENINGS = 64  # With more openings, a task for each part of each opening costs more than it spreads.
_DRAFTS = "entropy"  # Its drafts are close enough to share a budget by, in a tenth of the look-ahead's time.
_LONG_PROOF_FROM = 10_000  # So many codes take minutes, and the look-ahead's closer drafts pay their way.


def prove(runner: Runner, best: Best, advance: Advance) -> None:
    """Leaves `best` optimal. An interrupted proof leaves the best tree and bound so far."""
    assert best.nodes is not None
    with provers_for(runner, best.spec, Exact) as provers:
        proving = LeastTotal(runner, best.spec, Stage(Step.PROVE), provers)
        root = _root(proving, best.nodes)
        bounding = LeastTotal(runner, best.spec, Stage(Step.BOUND), provers, share_of_workers=1 / 2)
        rising = RisingBound(_root(bounding, best.nodes), bounding.dispatcher, proving.dispatcher)
        try:
            settle(runner, root, advance, rising)
        finally:
            best.nodes = root.best_so_far().nodes
            best.lower_bound = max(root.bound, rising.root.bound)


def floor(spec: BuildSpec) -> int:
    """Returns a lower bound that takes no search."""
    with spec.strategy.policy() as policy:
        return cast(Exact, policy).floor(len(spec.start), spec.left(()))


class LeastTotal(Question):
    largest_first = False  # Small parts are quick, and their costs correct the budgets of the large parts.

    def own_cost(self, size: int) -> int:
        return size

    def draft(self, branch: Branch, known: Nodes | None) -> Draft:
        if known is None:
            with self._drafter.policy() as policy:
                known = Nodes(walk.grow(policy, self.spec.root(branch)))
        return Draft(self.spec.cost(branch, known), known)

    @LazyAttribute
    def _drafter(self) -> Strategy:
        strategy = self.spec.strategy
        is_long = len(self.spec.start) >= _LONG_PROOF_FROM and self.stage.step is Step.PROVE
        return strategy.at_effort(DEFAULT_EFFORT) if is_long else replace(strategy, kind=_DRAFTS)


def _root(question: Question, first: Nodes) -> PositionSearch:
    """The opening of the first tree is listed first, so that it wins a tie with the other openings."""
    spec = question.spec
    bounds = {question.guesses.pack(Subtree(spec.start, first).guess): 0}
    if spec.opening is None:
        with question.provers.lend() as prover:
            if len(prover.rank(spec.root(()), _MAX_OPENINGS + 1)) > _MAX_OPENINGS:
                bounds.clear()
            else:
                bounds |= sorted(prover.moves(spec.root(()), OUT_OF_REACH), key=itemgetter(1, 0))
    return PositionSearch.root(question, first, list(bounds.items()))
