"""Playing every secret: `build_tree`."""

from collections.abc import Callable, Iterable
from concurrent.futures import Executor, ThreadPoolExecutor
from contextlib import closing, nullcontext
from typing import Any, Literal

from .._base.checks import quote
from .._base.errors import InvalidInput, LimitNotMet
from .._base.files import PathLike
from .._base.interrupts import one_interrupt
from .._base.pickling import pickled_by_name
from .._engines.goals import FORFEIT
from .._engines.interface import DEFAULT_EFFORT
from .._game.forms import CodeLike, Row
from .._game.rules import Rules
from .._play.strategies import StrategyLike, strategy_for
from .._trees.record import STOPPED_PROOF
from .._trees.storage import checked_path
from .._trees.subtree import Subtree, longer_than
from .._trees.tables import keeps_to, shipped_table
from .._trees.tree import Contents, Tree, subtree_of
from .best import Best
from .checkpoint import Checkpoint, CheckpointFile
from .progress import Progress
from .proof import floor
from .request import check_older, check_orderings, checked_spec, checked_workers
from .runner import Runner
from .spec import DEFAULT_MEMORY, BuildSpec
from .steps import build, build_from_table, build_optimal


@pickled_by_name
class Interrupted(KeyboardInterrupt):
    """Ctrl-C during a build that has a tree to show.

    `tree` is the best so far (None if none keeps to `max_guesses`), and no tree that the build's settings
    allow totals less than `lower_bound`. With `tries`, that bound covers only the trees that win at least as
    many games in time as `tree`. Before there is a first tree, Ctrl-C is a plain KeyboardInterrupt.
    """

    def __init__(self, tree: Tree | None, lower_bound: int) -> None:
        super().__init__(tree, lower_bound)
        self.tree, self.lower_bound = tree, lower_bound


class TreePastLimit(LimitNotMet):
    """A finished build whose tree has games longer than `max_guesses`. The tree can still be improved."""

    tree: Tree  # `tree.made["max_guesses"]` is the tree's real worst case, not the limit that it missed


@pickled_by_name
def build_tree(
    rules: Rules,
    strategy: StrategyLike = "auto",
    opening: CodeLike | None = None,
    max_guesses: int | Literal["least"] | None = None,
    workers: int | None = None,
    executor: Executor | None = None,
    *,
    candidates_only: bool = False,
    effort: int = DEFAULT_EFFORT,
    history: Iterable[Any] = (),
    improve: Tree | None = None,
    checkpoint: PathLike | None = None,
    progress: Callable[[float], object] | None = None,
    memory: float = DEFAULT_MEMORY,
    tries: int | None = None,
) -> Tree:
    """Returns the tree that a strategy plays over every secret that fits `history`.

    The tree is the same for any `workers` or `executor`, and after resuming from `checkpoint`.

    Args:
        rules: The game.
        strategy: The name of a strategy, or a function that scores guesses, as for `Solver`.
        opening: A first guess to force.
        max_guesses: The longest game that is allowed. "least" asks for the shortest worst case, and then
            `Tree.made` has that number, and says whether it is proved.
        workers: How many tasks run at once. By default there is a thread for each core.
        executor: An executor that runs the tasks instead of those threads.
        candidates_only: Whether to make only guesses that could win.
        effort: How hard "lookahead" searches, from 0 to 10.
        history: Rows of (guess, reply) to start after. Guesses are counted from there.
        improve: A tree to start from. The result is never worse than that tree, by this build's settings.
        checkpoint: A file in which finished work is kept, and from which the same build resumes.
        progress: A function that gets the share of the work that is done, from 0 to 1.
        memory: The gigabytes that a proof may take in each process.
        tries: The tree is to win the most games within so many guesses, and only then have the least total.
            It still finishes every game. Only "optimal", "lookahead" and "auto" take this.

    Raises:
        InvalidInput: An argument is malformed, or the game is past the limit of trees.
        InconsistentHistory: No code fits the history.
        LimitNotMet: No tree was found that keeps to `max_guesses`.
        BadTreeFile: The checkpoint is damaged.
        Interrupted: Ctrl-C came after the build had made a first tree.
    """
    chosen = strategy_for(rules, strategy, candidates_only, effort, for_trees=True)
    if not chosen.takes_effort:  # the tree of `auto` is how it plays at the default effort
        chosen = strategy_for(rules, strategy, candidates_only)
    rows = chosen.engine.game.read_history(history)
    spec = checked_spec(chosen, rows, opening, max_guesses, memory, tries)
    if improve is None:
        chosen.check_size(spec.start)  # a tree to improve may have any size, since it is polished in pieces
    else:
        check_older(spec, improve)
    workers = checked_workers(workers, executor)
    if progress is not None and not callable(progress):
        raise InvalidInput(f"progress must be a function, not {quote(progress)}")
    store = Checkpoint() if checkpoint is None else CheckpointFile(checked_path(checkpoint), spec, improve)
    # This check comes after the checkpoint is opened. On LimitNotMet a caller may move that file aside, so
    # the file must already be known to belong to this build.
    check_orderings(spec)
    is_whole_game = not rows and spec.opening is None and improve is None
    table = shipped_table(spec.game) if is_whole_game and chosen.uses_table else None
    if table is not None and not spec.least and keeps_to(table, spec.max_guesses, spec.tries):
        return table

    best, bar = Best(spec), Progress(progress)
    made: dict[str, Any] = {} if improve is None else {"improved": True}
    with one_interrupt():
        try:
            with (
                ThreadPoolExecutor(workers) if executor is None else nullcontext(executor) as pool,
                closing(Runner(pool, workers, store)) as runner,
            ):
                if spec.is_proved:
                    build_optimal(runner, best, improve, bar)
                elif table is not None and (spec.least or tries is not None):
                    build_from_table(runner, best, subtree_of(table).nodes, bar)
                else:
                    build(runner, best, improve, bar)
                bar.advance(1)
        except KeyboardInterrupt:
            if best.nodes is None:
                raise
            raise _interruption(spec, best, rows, made) from None

    tree = _tree(spec, best, rows, made)
    _ = tree.histogram  # each task saw only a piece of a game, so only this finds every game that is too long
    if late := games_past_limit(tree):
        remedy = "A higher effort" if chosen.takes_effort else "The strategy lookahead"
        missed = TreePastLimit(
            f"{chosen.name} needs more than {spec.max_guesses} guesses for {late:,} of the secrets. "
            f"{remedy} may meet the limit, and only optimal can prove that the limit is out of reach"
        )
        missed.tree = _tree(spec, best, rows, made | {"max_guesses": tree.worst})
        raise missed
    return tree


def games_past_limit(tree: Tree) -> int:
    """Counts the secrets that take more than the `max_guesses` that the tree was built for."""
    limit = tree.made["max_guesses"]
    return 0 if limit is None else longer_than(limit, tree.histogram)


def _tree(spec: BuildSpec, best: Best, rows: tuple[Row, ...], made: dict[str, Any]) -> Tree:
    """Wraps the best nodes as a Tree. The entries of `made` add to or replace those of `spec.made()`."""
    assert best.nodes is not None
    limit = {"max_guesses": spec.worst(best.nodes)} if spec.least else {}
    return Tree(Contents(Subtree(spec.start, best.nodes), rows, spec.made() | made | limit))


def _interruption(spec: BuildSpec, best: Best, rows: tuple[Row, ...], made: dict[str, Any]) -> Interrupted:
    if best.spec.least:
        made = made | {"worst_proved": False}
    if spec.strategy.proves:
        made = made | {"strategy": STOPPED_PROOF}
    else:
        made = made | {"effort": best.spec.made()["effort"]}
    tree = _tree(spec, best, rows, made)
    assert best.nodes is not None
    forfeits = best.spec.cost((), best.nodes) // FORFEIT if best.spec.tries_left(()) else 0
    bound = max(best.lower_bound - FORFEIT * forfeits, floor(best.spec))
    return Interrupted(None if games_past_limit(tree) else tree, bound)
