"""Proving a tree optimal, or finding the one that is. Meanwhile a second search raises the lower bound."""

from dataclasses import replace
from operator import itemgetter
from typing import cast

from ..._core.search import walk
from ..._core.search.exact import OUT_OF_REACH, Exact
from ..._core.search.nodes import Nodes
from ..._engines.packed.effort import DEFAULT_EFFORT
from ..._trees.subtree import Subtree
from ..best import Best
from ..progress import Advance, Highest
from ..runner import Runner
from ..spec import Branch, BuildSpec
from ..tasks import Stage, Step
from .provers import Provers, provers_for
from .question import Draft, Question
from .search import Moves, Node

_MAX_OPENINGS = 64  # with more, a task for each part of each costs more than it spreads
_DRAFTS = "entropy"  # near enough to a part's cost to share a budget by, in a tenth of look-ahead's time
_LONG_PROOF_FROM = 10_000  # codes: it takes minutes, and the look-ahead's closer drafts pay for themselves
_BOUND_SHARE = 0.02  # of the time that the proof looks like needing, for the lower bound
_BOUND_MOST = 0.25  # of the time that the proof has had
_BOUND_AFTER = 2.0  # seconds: a proof that is quicker needs no bound
_BOUND_STEP = 4  # each round closes this fraction of the gap to the best tree


def prove(runner: Runner, best: Best, advance: Advance) -> None:
    """Leaves `best` optimal. If it is interrupted, it leaves the best tree and bound so far."""
    with provers_for(runner, best.spec, Exact) as provers:
        _prove(runner, best, provers, Highest(advance))


def _prove(runner: Runner, best: Best, provers: Provers, bar: Highest) -> None:
    assert best.nodes is not None
    proof = _root(LeastTotal(runner, best.spec, Stage(Step.PROVE), provers), best.nodes)
    rising = RisingBound(LeastTotal(runner, best.spec, Stage(Step.BOUND), provers), best.nodes)
    try:
        while proof.solution is None:
            rising.assign(proof, bar.share)
            proof.assign(proof.ceiling)
            if runner.pending:
                runner.wait()
            rising.root.update()
            proof.update()
            bar.report(proof.share_done(proof.ceiling))
    finally:
        best.nodes = proof.best_so_far().nodes if proof.solution is None else proof.solution
        best.lower_bound = max(proof.bound, rising.root.bound)


def floor(spec: BuildSpec) -> int:
    """A lower bound that takes no search."""
    with spec.strategy.policy() as policy:
        return cast(Exact, policy).floor(len(spec.start), spec.left(()))


class LeastTotal(Question):
    largest_first = False  # small parts are quick, and what they cost corrects the large ones' budgets

    def __init__(self, runner: Runner, spec: BuildSpec, stage: Stage, provers: Provers) -> None:
        super().__init__(runner, spec, stage, provers)
        is_long = len(spec.start) >= _LONG_PROOF_FROM and stage.step is Step.PROVE
        self._drafter = (
            spec.strategy.at_effort(DEFAULT_EFFORT) if is_long else replace(spec.strategy, kind=_DRAFTS)
        )

    def own_cost(self, size: int) -> int:
        return size

    def draft(self, branch: Branch, known: Nodes | None) -> Draft:
        if known is None:
            with self._drafter.policy() as policy:
                known = Nodes(walk.grow(policy, self.spec.root(branch)))
        return Draft(self.spec.cost(branch, known), known)


class RisingBound:
    """Refutes ever higher totals. The proof itself raises the bound only with its very last opening."""

    def __init__(self, question: Question, first: Nodes) -> None:
        self.root, self._question, self._target = _root(question, first), question, 0
        question.share_of_workers = 1 / 2

    def assign(self, proof: Node, share_done: float) -> None:
        """It takes a share of the proof's time, which shrinks if that is getting somewhere."""
        spent = proof.question.seconds_spent - _BOUND_AFTER
        if self._question.seconds_spent >= spent * _BOUND_SHARE / max(share_done, _BOUND_SHARE / _BOUND_MOST):
            return
        if self.root.bound >= self._target:
            self._target = self.root.bound + (proof.best.cost - self.root.bound) // _BOUND_STEP
        self.root.assign(self._target)


def _root(question: Question, first: Nodes) -> Node:
    """The first tree stays if it is optimal. Otherwise its opening wins a tie with the others."""
    spec, guesses = question.spec, question.guesses
    root = Node(question, (), len(spec.start), question.draft((), first), keeps_draft=True)
    bounds = {guesses.pack(Subtree(spec.start, first).guess): root.bound}
    if spec.opening is None:
        with question.provers.lend() as prover:
            if len(prover.rank(spec.root(()), _MAX_OPENINGS + 1)) > _MAX_OPENINGS:
                return root
        bounds |= sorted(root.list_moves(OUT_OF_REACH), key=itemgetter(1, 0))
    root.moves = Moves(root, list(bounds.items()), are_openings=True)
    root.update()
    return root
