"""Settling whether any tree keeps to a limit on guesses."""

from dataclasses import replace

from ..._engines.goals import Goal
from ..._engines.trees import Branch, Nodes
from ..progress import Advance
from ..runner import Runner
from ..spec import BuildSpec
from ..tasks import Stage, Step
from .loop import settle
from .position_search import PositionSearch
from .provers import provers_for
from .question import Draft, Question


def fit(runner: Runner, spec: BuildSpec, advance: Advance) -> Nodes | None:
    """Returns some tree within the limit, whatever its total, or None if no such tree exists."""
    spec = replace(spec, tries=None)
    with provers_for(runner, spec, Goal.WITHIN_LIMIT) as provers:
        question = FitsLimit(runner, spec, Stage(Step.FIT, limit=spec.max_guesses), provers)
        openings = [] if spec.opening is None else [(spec.engine.pack(spec.opening), 0)]
        root = PositionSearch.root(question, None, openings)
        settle(runner, root, advance)
        root.close()
        return root.solution


class FitsLimit(Question):
    """A subtree within the limit costs nothing, so the first subtree that is found is as good as any."""

    largest_first = True  # The largest part is the likeliest to fail.

    def own_cost(self, branch: Branch, size: int, unwon: int) -> int:
        return 0

    def draft(self, branch: Branch, known: Nodes | None) -> Draft:
        return Draft(0, None)
