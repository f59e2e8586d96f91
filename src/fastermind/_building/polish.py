"""Polishing a tree: rounds of ever costlier search on its subtrees. Each round keeps what it gains.

A *set* is the codes that are still possible at one position of the tree.
"""

from dataclasses import dataclass
from functools import partial
from itertools import pairwise
from threading import Event
from typing import NamedTuple

from .._engines.interface import MAX_EFFORT
from .._engines.trees import Branch, Nodes
from .best import Best
from .pieces import below, graft, pieces
from .progress import Advance
from .proof import grown_after
from .proof.provers import Provers, provers_for
from .runner import Runner
from .spec import BuildSpec
from .tasks import Result, Stage, Step, Task

# Each round of the exact search solves the sets whose size lies between two neighbouring numbers here. A set
# above the last size only gets a try of a few rival guesses, and is otherwise left to the proof.
SIZES = (2, 16, 24, 32, 48, 64, 96, 128, 192, 256, 384, 512, 768, 1024, 1536, 2048)
EFFORTS = range(MAX_EFFORT + 3)  # the last two efforts are above any that can have built the tree
# For a set above the last of SIZES, the look-ahead at RIVALS_EFFORT picks RIVALS guesses to solve exactly.
RIVALS, RIVALS_EFFORT = 8, 8
MANY_GUESSES = 1 << 19  # in a game with more guesses, solving even thirty codes takes seconds
_SMALLEST_TASK = 256  # the tree is cut into tasks of up to this many codes, or more if a round needs that


class Round(NamedTuple):
    """A pass over the tree, which searches each set of over `smallest` codes and at most `largest`."""

    effort: int | None  # the look-ahead's effort, or None for the exact search
    smallest: int
    largest: int
    rivals: bool = False  # whether the exact search tries only a few first guesses

    def stage(self, spec: BuildSpec) -> Stage:
        return Stage(Step.POLISH, self.effort, spec.max_guesses, self.largest)


def polish(runner: Runner, best: Best, advance: Advance) -> None:
    """Improves `best` below its first guess."""
    with provers_for(runner, best.spec, best.spec.goal) as provers:
        _play_rounds(runner, best, provers, advance)


def _play_rounds(runner: Runner, best: Best, provers: Provers, advance: Advance) -> None:
    assert best.nodes is not None
    spec = best.spec
    if spec.least:  # a lower total must not cost a longer worst case
        spec = spec.within(spec.worst(best.nodes))
    checkpoint, rounds = runner.checkpoint, _rounds(spec)
    stages = [one.stage(spec) for one in rounds]
    # Resume at the latest round that was begun. Its stage holds its starting tree under the empty branch.
    first = 0
    for index, stage in enumerate(stages):
        if (kept := checkpoint.get(stage, ())) and kept.nodes is not None:
            first, best.nodes = index, spec.merge(kept.subtree, best.nodes)
    for index in range(first, len(rounds)):
        checkpoint.put(stages[index], (), Result(nodes=bytes(best.nodes)))
        if index:
            checkpoint.drop_stage(stages[index - 1])
        _play_round(runner, spec, provers, best, rounds[index], lambda share: advance(share / len(rounds)))
    advance(first / len(rounds))


def has_many_guesses(spec: BuildSpec) -> bool:
    return not spec.strategy.candidates_only and spec.game.guesses.count > MANY_GUESSES


@dataclass(frozen=True, eq=False)
class Polish(Task):
    nodes: bytes
    round: Round
    provers: Provers

    def run(self, stop: Event | None) -> Result:
        root, nodes = self.spec.root(self.branch), Nodes(self.nodes)
        effort, smallest, largest, _ = self.round
        if effort is None:
            with self.provers.lend() as prover:
                prover.watch(stop)
                return Result(nodes=bytes(prover.optimised(root, nodes, smallest, largest)))
        with self.spec.at_effort(effort).lookahead(stop) as search:
            return Result(nodes=bytes(search.refined(root, nodes, largest)))


class TryRivals(Polish):
    def run(self, stop: Event | None) -> Result:
        spec, root, nodes = self.spec, self.spec.root(self.branch), Nodes(self.nodes)
        with spec.at_effort(RIVALS_EFFORT).lookahead(stop) as search:
            rivals = search.shortlist(root)[:RIVALS]
        least = min(spec.cost(self.branch, nodes), spec.goal.out_of_reach)
        with self.provers.lend() as prover:
            prover.watch(stop)
            for guess in rivals:
                if (cost := next(prover.bound_each(root, [guess], least))) < least:
                    least, nodes = cost, grown_after(prover, self, spec.engine.unpack(guess))
        return Result(nodes=bytes(nodes))


def _rounds(spec: BuildSpec) -> list[Round]:
    """Returns the rounds in order.

    If the game has too many guesses to try them all, look-ahead rounds of rising effort come first.
    """
    shortlists = [Round(effort, 0, spec.task_size) for effort in EFFORTS] if has_many_guesses(spec) else []
    solving = [Round(None, smallest, largest) for smallest, largest in pairwise(SIZES)]
    rivals = [Round(None, SIZES[-1], spec.task_size, rivals=True)] if spec.task_size > SIZES[-1] else []
    return shortlists + solving + rivals


def _play_round(
    runner: Runner, spec: BuildSpec, provers: Provers, best: Best, round: Round, advance: Advance
) -> None:
    assert best.nodes is not None
    nodes = best.nodes
    size = min(max(round.largest, _SMALLEST_TASK), len(spec.start) - 1)
    open_pieces = [piece for piece in pieces(spec, nodes, size) if piece.codes > round.smallest]
    codes, subtrees = sum(piece.codes for piece in open_pieces), dict[Branch, Nodes]()

    def keep(branch: Branch, share: float, result: Result) -> None:
        subtrees[branch] = result.subtree
        advance(share)

    try:
        for piece in sorted(open_pieces, key=lambda piece: piece.codes):
            task = (TryRivals if round.rivals else Polish)(
                spec, piece.branch, bytes(below(nodes, piece.branch)), round, provers
            )
            runner.start(round.stage(spec), task, partial(keep, piece.branch, piece.codes / codes))
        runner.finish()
    finally:
        # A subtree from the checkpoint may belong to another tree, so merge to keep it only if it is cheaper.
        if subtrees:
            best.nodes = spec.merge(nodes, graft(spec, nodes, subtrees))
