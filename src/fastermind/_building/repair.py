"""Bringing a tree within a limit on guesses, or within the shortest limit that can be met."""

from collections import Counter
from dataclasses import dataclass
from functools import partial
from threading import Event

from .._engines.trees import Branch, Nodes
from .pieces import below, graft, pieces
from .runner import Runner
from .spec import BuildSpec
from .tasks import Result, Stage, Step, Task, checksum

# A round's *reach* is the work that it may spend on each position that it regrows: the number of codes in the
# position's set, times the number of guesses tried.
REACHES = [1 << bits for bits in range(9, 25, 3)]
_NARROWEST = 16  # the fewest guesses to try on a set; if the reach allows fewer, the set waits a round


def repair(runner: Runner, spec: BuildSpec, nodes: Nodes) -> Nodes:
    """Regrows the subtrees that hold late games, if there is a limit and the look-ahead plays.

    A late game is one that passes the limit. Each round tries more guesses and regrows larger subtrees, and
    the rounds stop when the next would be more work than the effort allows.
    """
    if spec.max_guesses is None or spec.effort is None:
        return nodes
    size = min(spec.task_size, len(spec.start) - (spec.opening is not None))  # a forced opening stays
    late = +Counter({piece.branch: piece.late for piece in pieces(spec, nodes, size)})
    for reach in REACHES:
        if not 0 < reach * late.total() <= _allowance(spec.effort, len(spec.start)):
            break
        largest, results = reach // _NARROWEST, dict[Branch, Result]()
        stage = Stage(Step.REPAIR, spec.effort, spec.max_guesses, reach, checksum(nodes))
        for branch in dict.fromkeys(_backed_up(spec, branch, largest) for branch in late):
            task = Repair(spec, branch, bytes(below(nodes, branch)), reach)
            runner.start(stage, task, partial(results.__setitem__, branch))
        runner.finish()
        subtrees = {branch: results[branch].subtree for branch in sorted(results)}
        nodes = graft(spec, nodes, subtrees)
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
        root, largest = self.spec.root(self.branch), self.reach // _NARROWEST
        with self.spec.lookahead(stop) as search:
            return Result(nodes=bytes(search.repaired(root, Nodes(self.nodes), self.reach, largest)))


def _allowance(effort: int, secrets: int) -> int:
    """Caps a round's reach times its late games, so that a repair costs about what growing the tree did."""
    return 16 * max(secrets, 1 << 18) << effort


def _backed_up(spec: BuildSpec, branch: Branch, largest: int) -> Branch:
    """Cuts a branch back to its first position of at most `largest` codes, which a round may regrow whole.

    The branch stays as it is unless `largest` exceeds the size of a task.
    """
    if largest > spec.task_size:
        for depth in range(spec.opening is not None, len(branch)):
            if len(spec.position(branch[:depth])) <= largest:
                return branch[:depth]
    return branch
