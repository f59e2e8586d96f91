"""Bringing a tree within a limit on guesses, or within the shortest limit that can be met."""

from collections import Counter
from dataclasses import dataclass
from functools import partial
from threading import Event
from typing import cast

from .._core.search import revise
from .._core.search.lookahead import Lookahead
from .._core.search.nodes import Nodes
from .._engines.packed.effort import REACHES, repair_allowance
from .pieces import below, graft, pieces
from .runner import Runner
from .spec import Branch, BuildSpec
from .tasks import Result, Stage, Step, Task, checksum

_NARROWEST = 16  # of a repair's search: a larger set waits for a later round, since regrowing it is dear


def repair(runner: Runner, spec: BuildSpec, nodes: Nodes) -> Nodes:
    """Regrows what lies above late games, if there is a limit and the look-ahead plays.

    Each round searches wider and backs up further, for as long as the effort pays for its late games.
    """
    if spec.max_guesses is None or spec.effort is None:
        return nodes
    size = min(spec.task_size, len(spec.start) - (spec.opening is not None))  # a forced opening stays
    late = +Counter({piece.branch: piece.late for piece in pieces(spec, nodes, size)})
    for reach in REACHES:
        if not 0 < reach * late.total() <= repair_allowance(spec.effort, len(spec.start)):
            break
        largest, results = reach // _NARROWEST, dict[Branch, Result]()
        stage = Stage(Step.REPAIR, spec.effort, spec.max_guesses, reach, checksum(nodes))
        for branch in dict.fromkeys(_backed_up(spec, branch, largest) for branch in late):
            task = Repair(spec, branch, bytes(below(nodes, branch)), reach)
            runner.start(stage, task, partial(results.__setitem__, branch))
        runner.finish()
        subtrees = {branch: results[branch].subtree for branch in sorted(results)}
        nodes = graft(spec.start.rules, nodes, subtrees)
        late = +Counter({branch: spec.late(branch, subtree) for branch, subtree in subtrees.items()})
    return nodes


def shorten(runner: Runner, spec: BuildSpec, nodes: Nodes) -> Nodes:
    """If the least limit is wanted, takes a guess off the worst case for as long as a repair can."""
    while spec.least and (worst := spec.worst(nodes)) > 1:
        shorter = repair(runner, spec.within(worst - 1), nodes)
        if spec.worst(shorter) >= worst:
            break
        nodes = shorter
    return nodes


@dataclass(frozen=True, eq=False)
class Repair(Task):
    nodes: bytes
    reach: int

    def run(self, stop: Event | None) -> Result:
        with self.spec.strategy.policy(stop) as policy:
            repairer = revise.Repairer(cast(Lookahead, policy), self.reach, self.reach // _NARROWEST)
            return Result(nodes=repairer.revised(self.spec.root(self.branch), Nodes(self.nodes)))


def _backed_up(spec: BuildSpec, branch: Branch, largest: int) -> Branch:
    """The earliest position on the way to this one that a round may regrow."""
    if largest > spec.task_size:
        for depth in range(spec.opening is not None, len(branch)):
            if len(spec.position(branch[:depth])) <= largest:
                return branch[:depth]
    return branch
