"""Settling whether any tree keeps to a limit on guesses."""

from ..._core.search.feasibility import Feasibility
from ..._core.search.nodes import Nodes
from ..progress import Advance, Highest
from ..runner import Runner
from ..spec import Branch, BuildSpec
from ..tasks import Stage, Step
from .provers import provers_for
from .question import Draft, Question
from .search import Moves, Node


def fit(runner: Runner, spec: BuildSpec, advance: Advance) -> Nodes | None:
    """Some tree within the limit, whatever its total, or None if it is proved that there is none."""
    with provers_for(runner, spec, Feasibility) as provers:
        return _fit(
            FitsLimit(runner, spec, Stage(Step.FIT, limit=spec.max_guesses), provers), Highest(advance)
        )


def _fit(question: Question, bar: Highest) -> Nodes | None:
    runner, spec = question.runner, question.spec
    root = Node(question, (), len(spec.start), question.draft((), None), keeps_draft=False)
    if spec.opening is not None:
        root.moves = Moves(root, [(question.guesses.pack(spec.opening), 0)], are_openings=True)
    while not root.is_answered(root.ceiling):
        root.assign(root.ceiling)
        if runner.pending:
            runner.wait()
        root.update()
        bar.report(root.share_done(root.ceiling))
    root.close()
    return root.solution


class FitsLimit(Question):
    """Here a subtree within the limit costs nothing, so the first that is found is as good as any."""

    largest_first = True  # it is the likeliest to fail

    def own_cost(self, size: int) -> int:
        return 0

    def draft(self, branch: Branch, known: Nodes | None) -> Draft:
        return Draft(0, None)
