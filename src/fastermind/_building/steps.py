"""The steps of a build, in order: grow, repair, merge, shorten, and for `optimal`, polish, fit and prove."""

from contextlib import closing

from .._base.errors import LimitNotMet
from .._engines.interface import MAX_EFFORT
from .._engines.trees import Nodes
from .._trees.tree import Tree, subtree_of
from .best import Best
from .checkpoint import Checkpoint
from .growth import choose_ahead, grow
from .polish import has_many_guesses, polish
from .progress import Advance, Progress
from .proof import fit, prove
from .repair import repair, shorten
from .runner import Runner
from .spec import BuildSpec
from .tasks import Result, Stage, Step

# A given tree is not refined at efforts this far or further below its own, since they gain next to nothing.
_OUTCLASSED = 5
_POLISH_SHARE = 0.25  # polishing counts as this share of the progress bar
_FIT_SHARE = 0.05  # each limit that is tried counts as this share


def build(runner: Runner, best: Best, older: Tree | None, progress: Progress) -> None:
    """Leaves the tree of any strategy but `optimal` in `best`.

    The look-ahead builds a tree at effort 0, then at effort 1, and so on. Each of these trees is a *rung*,
    and starts from the rung below, so more effort is never worse.
    """
    spec, nodes = best.spec, None if older is None else subtree_of(older).nodes
    if spec.effort is None:
        best.nodes = _rung(runner, spec, nodes, progress.part(1), refine=True)
        return
    finished, kept = _kept_rung(runner.checkpoint, spec.effort)
    if kept is not None:
        nodes = kept
        best.spec, best.nodes = spec.at_effort(finished), nodes
        progress.advance(sum(_share(effort, spec.effort) for effort in range(finished + 1)))
    for effort in range(finished + 1, spec.effort + 1):
        rung, advance = spec.at_effort(effort), progress.part(_share(effort, spec.effort))
        if nodes is not None and _outclasses(older, effort):
            nodes = shorten(runner, rung, repair(runner, rung, nodes))
        else:
            # With `least`, the next rung's limit is not known yet, so its guesses cannot be chosen ahead.
            if effort < spec.effort and not spec.least:
                choose_ahead(runner, spec.at_effort(effort + 1))
            nodes = _rung(runner, rung, nodes, advance, refine=older is not None)
        best.spec, best.nodes = rung, nodes
        if effort < spec.effort:
            _keep_rung(runner.checkpoint, effort, nodes)
    if spec.least and spec.tries and nodes is not None:  # the repairs that shortened it ignored the tries
        best.nodes = _draft(runner, spec.within(spec.worst(nodes)), nodes)


def build_from_table(runner: Runner, best: Best, table: Nodes, progress: Progress) -> None:
    """Leaves `auto`'s tree in `best`: the shipped table, adapted to the limit on guesses and to the tries."""
    spec = best.spec
    table = shorten(runner, spec, table)
    if spec.tries is None:
        best.nodes = table
        return
    build(runner, best, None, progress)
    assert best.nodes is not None
    limited = spec.within(min(spec.worst(table), spec.worst(best.nodes))) if spec.least else spec
    best.nodes = limited.merge(table, best.nodes)


def build_optimal(runner: Runner, best: Best, older: Tree | None, progress: Progress) -> None:
    """Leaves the proved tree in `best`."""
    # 1. Draft a tree to beat, and polish one that was given.
    if older is None:
        best.nodes = _draft(runner, best.spec, None)
    else:
        best.nodes = subtree_of(older).nodes
        # With so many guesses, polishing does a draft's work, but does not mend games that break the limit.
        if has_many_guesses(best.spec):
            best.nodes = repair(runner, best.spec.at_effort(MAX_EFFORT), best.nodes)
        else:
            best.nodes = _draft(runner, best.spec, best.nodes)
        polish(runner, best, progress.part(_POLISH_SHARE))

    # 2. Find the least limit on guesses that can be met, or meet the limit that was given.
    spec = best.spec
    if spec.least:
        while (worst := spec.worst(best.nodes)) > 1:
            if (shorter := fit(runner, spec.within(worst - 1), progress.part(_FIT_SHARE))) is None:
                break
            best.nodes = shorter
        best.spec = spec.within(worst)
        best.nodes = _draft(runner, best.spec, best.nodes)  # the tree that fits was not chosen for its total
    elif spec.late((), best.nodes):
        if (punctual := fit(runner, spec, progress.part(_FIT_SHARE))) is None:
            opening = f" that opens with {spec.game.text(spec.opening)}" if spec.opening else ""
            raise LimitNotMet(f"no strategy{opening} finds every secret within {spec.max_guesses} guesses")
        best.nodes = spec.merge(best.nodes, punctual)

    # 3. Prove the tree optimal, or find the tree that beats it.
    prove(runner, best, progress.rest())


def _rung(runner: Runner, spec: BuildSpec, lower: Nodes | None, advance: Advance, *, refine: bool) -> Nodes:
    """Returns a tree that is no worse than `lower`.

    With `refine`, every subtree of `lower` is searched again, which takes longer than merging the two trees.
    """
    # 1. Bring the lower tree within the limit. The least limit is then at most its worst case.
    if refine and lower is not None:
        lower = shorten(runner, spec, repair(runner, spec, lower))
    limited = spec.within(spec.worst(lower)) if spec.least and lower is not None else spec
    # 2. Grow.
    nodes = grow(runner, limited, lower if refine else None, advance)
    # 3. Repair the games that are too long.
    nodes = repair(runner, limited, nodes)
    # 4. Merge with the lower tree.
    if not refine and lower is not None:
        nodes = limited.merge(lower, nodes)
    # 5. Shorten the worst case, if the least is wanted.
    return shorten(runner, spec, nodes)


def _draft(runner: Runner, spec: BuildSpec, older: Nodes | None) -> Nodes:
    """Returns a tree of the draft effort. The work is quick and depends on `older`, so it is not saved."""
    with closing(Runner(runner.executor, runner.workers, Checkpoint())) as unsaved:
        return _rung(unsaved, spec.at_effort(spec.engine.draft_effort), older, lambda _: None, refine=True)


def _outclasses(older: Tree | None, effort: int) -> bool:
    its_effort = None if older is None else older.made.get("effort")
    return isinstance(its_effort, int) and effort <= its_effort - _OUTCLASSED


def _share(effort: int, top: int) -> float:
    """Returns one rung's share of the build's time, which doubles with each rung."""
    return (1 << effort) / ((2 << top) - 1)


def _kept_rung(checkpoint: Checkpoint, top: int) -> tuple[int, Nodes | None]:
    """Returns the last effort that an earlier run finished and its tree, or else -1 and None."""
    for effort in reversed(range(top)):
        if (kept := checkpoint.get(Stage(Step.RUNG, effort), ())) and kept.nodes is not None:
            return effort, kept.subtree
    return -1, None


def _keep_rung(checkpoint: Checkpoint, effort: int, nodes: Nodes) -> None:
    """Keeps a finished rung's tree in the checkpoint, in place of all the work that led to it."""
    finished = [stage for stage in checkpoint.stages() if (stage.effort or 0) <= effort]
    checkpoint.put(rung := Stage(Step.RUNG, effort), (), Result(nodes=bytes(nodes)))
    for stage in finished:
        if stage != rung:
            checkpoint.drop_stage(stage)
