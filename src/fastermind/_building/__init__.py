"""Playing every secret: `build_tree`."""

from collections.abc import Callable, Iterable
from concurrent.futures import Executor, ThreadPoolExecutor
from contextlib import closing, nullcontext
from dataclasses import replace
from numbers import Real
from typing import Any, Literal

from .._base.checks import quote, whole_number
from .._base.errors import InvalidInput, LimitNotMet
from .._base.files import PathLike
from .._base.interrupts import one_interrupt
from .._core.sets.position import NO_LIMIT
from .._engines.interface import contradiction
from .._engines.packed.effort import DEFAULT_EFFORT
from .._engines.packed.position import position_after
from .._game.codes import CodeLike, code_text, read_history, read_opening
from .._game.feedback import Turn, Win
from .._game.game import game_of
from .._game.rules import Rules
from .._play.strategies import Strategy, StrategyLike
from .._trees.storage import checked_path
from .._trees.subtree import Subtree, longer_than
from .._trees.tables import table_for
from .._trees.tree import MAX_TREE_SECRETS, Contents, Tree, subtree_of
from .best import Best
from .checkpoint import Checkpoint, CheckpointFile
from .progress import Progress
from .proof import floor
from .repair import shorten
from .runner import Runner
from .spec import DEFAULT_MEMORY, GIGABYTE, LEAST, BuildSpec
from .steps import build, build_optimal
from .workers import MAX_WORKERS, core_count

MIN_MEMORY, MAX_MEMORY = 0.25, 4096  # gigabytes


class Interrupted(KeyboardInterrupt):
    """Ctrl-C during a build that has a tree to show.

    `tree` is the best so far (None if none keeps to `max_guesses`), and no tree that the build's settings
    allow totals less than `lower_bound`. Before there is a first tree, Ctrl-C is a plain KeyboardInterrupt.
    """

    def __init__(self, tree: Tree | None, lower_bound: int) -> None:
        super().__init__(tree, lower_bound)
        self.tree, self.lower_bound = tree, lower_bound


class TreePastLimit(LimitNotMet):
    """A finished build whose tree has games longer than `max_guesses`. The tree can still be improved."""

    tree: Tree  # its `made` gives the limit that it does keep to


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
) -> Tree:
    """The tree that a strategy plays over every secret that fits `history`.

    The result is the same for any `workers` (threads; all cores by default) or `executor`, and after
    resuming from `checkpoint`. It is never worse than `improve`. `progress` gets the share that is done.
    `max_guesses="least"` asks for the shortest worst case first: `made` has it, and whether it is proved.
    `memory` is the gigabytes that a proof may take in each process.
    """
    chosen = Strategy(rules, strategy, candidates_only, effort)
    rows = read_history(rules, history)
    spec = _spec(chosen, rows, opening, max_guesses, memory)
    if improve is None:
        chosen.check_size(spec.start)  # a tree of any size can be polished
    else:
        _check_older(spec, improve)
    workers = _checked_workers(workers, executor)
    if progress is not None and not callable(progress):
        raise InvalidInput(f"progress must be a function, not {quote(progress)}")
    store = Checkpoint() if checkpoint is None else CheckpointFile(checked_path(checkpoint), spec, improve)
    _check_orderings(spec)  # after the checkpoint: a caller may drop that on LimitNotMet
    table = None if rows or spec.opening or improve is not None else table_for(chosen)
    if table is not None and not spec.least and (spec.max_guesses is None or table.worst <= spec.max_guesses):
        return table

    best, bar = Best(spec), Progress(progress)
    made: dict[str, Any] = {} if improve is None else {"improved": True}
    with one_interrupt():
        try:
            with (
                ThreadPoolExecutor(workers) if executor is None else nullcontext(executor) as pool,
                closing(Runner(pool, workers, store)) as runner,
            ):
                if chosen.kind == "optimal":
                    build_optimal(runner, best, improve, bar)
                elif table is not None and spec.least:
                    best.nodes = shorten(runner, spec, subtree_of(table).nodes)
                else:
                    build(runner, best, improve, bar)
                bar.advance(1)
        except KeyboardInterrupt:
            if best.nodes is None:
                raise
            raise _interruption(spec, best, rows, made) from None

    tree = _tree(spec, best, rows, made)
    if late := games_past_limit(tree):
        name = spec.made()["strategy"]
        remedy = "A higher effort" if name == "lookahead" else "The strategy lookahead"
        missed = TreePastLimit(
            f"{name} needs more than {spec.max_guesses} guesses for {late:,} of the secrets. "
            f"{remedy} may meet the limit, and only optimal can prove that the limit is out of reach"
        )
        missed.tree = _tree(spec, best, rows, made | {"max_guesses": tree.worst})
        raise missed
    return tree


def games_past_limit(tree: Tree) -> int:
    """How many secrets take more than the `max_guesses` that the tree was built for."""
    limit = tree.made["max_guesses"]
    return 0 if limit is None else longer_than(limit, tree.histogram)


def _tree(spec: BuildSpec, best: Best, rows: tuple[Turn, ...], made: dict[str, Any]) -> Tree:
    """`made` holds what the settings do not say, or do not say rightly."""
    assert best.nodes is not None
    limit = {"max_guesses": spec.worst(best.nodes)} if spec.least else {}
    return Tree(Contents(Subtree(spec.start, best.nodes), rows, spec.made() | made | limit))


def _interruption(spec: BuildSpec, best: Best, rows: tuple[Turn, ...], made: dict[str, Any]) -> Interrupted:
    if spec.strategy.kind == "optimal":
        made = made | {"strategy": "unproved"} | ({"worst_proved": False} if best.spec.least else {})
    else:
        made = made | {"effort": best.spec.made()["effort"]}
    tree = _tree(spec, best, rows, made)
    bound = floor(replace(best.spec, strategy=replace(spec.strategy, kind="optimal")))
    return Interrupted(None if games_past_limit(tree) else tree, max(best.lower_bound, bound))


def _check_orderings(spec: BuildSpec) -> None:
    if (orderings := spec.start.most_orderings()) > NO_LIMIT:
        raise LimitNotMet(
            f"only a win tells apart {orderings:,} orderings of the same symbols, and a game in a tree "
            f"may last at most {NO_LIMIT} guesses; single games can still be played"
        )


def _spec(
    strategy: Strategy, rows: tuple[Turn, ...], opening: CodeLike | None, max_guesses: object, memory: object
) -> BuildSpec:
    rules = strategy.rules
    if not (start := position_after(rules, rows)):
        raise contradiction(rules, rows)
    # A file could not tell such a history from one in which the same numbers did not win.
    if game_of(rules).feedback.win_is_ambiguous and any(type(reply) is Win for _, reply in rows):
        raise InvalidInput("the history holds the win, so no guess is left for a tree to choose")
    if len(start) > MAX_TREE_SECRETS:
        raise InvalidInput(f"a whole tree may cover at most {MAX_TREE_SECRETS:,} secrets, not {len(start):,}")
    least = isinstance(max_guesses, str) and max_guesses == LEAST
    if least and not (strategy.steers or strategy.kind == "optimal"):
        raise InvalidInput("only lookahead, optimal and auto can search for the least max_guesses")
    return BuildSpec(
        strategy,
        start,
        None if opening is None else read_opening(rules, opening),
        None if least or max_guesses is None else whole_number(max_guesses, "max_guesses", 1, NO_LIMIT - 1),
        least,
        _in_bytes(memory),
    )


def _in_bytes(memory: Any) -> int:
    is_number = isinstance(memory, Real) and not isinstance(memory, bool)
    if is_number and MIN_MEMORY <= memory <= MAX_MEMORY:
        return int(memory * GIGABYTE)
    raise InvalidInput(f"memory must be from {MIN_MEMORY} to {MAX_MEMORY:,} gigabytes, not {quote(memory)}")


def _check_older(spec: BuildSpec, tree: Tree) -> None:
    start = spec.start
    if not isinstance(tree, Tree):
        raise InvalidInput(f"the tree to improve must be a Tree, not {quote(tree)}")
    if (tree.rules, subtree_of(tree).position.turns) != (start.rules, start.turns):
        raise InvalidInput("the tree to improve is of another game: it must have the same rules and history")
    guess = subtree_of(tree).guess
    opens = f"the tree to improve opens with {code_text(start.rules, guess)}"
    if spec.opening is not None and spec.opening != guess:
        raise InvalidInput(f"{opens}, not {code_text(start.rules, spec.opening)}")
    if spec.strategy.candidates_only and not tree.made.get("candidates_only"):
        raise InvalidInput("the tree to improve was not built from candidates only")
    if spec.strategy.candidates_only and _probes_later(subtree_of(tree)):
        raise InvalidInput("the tree to improve claims to guess candidates only, but makes other guesses too")
    if spec.strategy.candidates_only and spec.opening is None and guess not in tree.candidates:
        raise InvalidInput(f"{opens}, which is not a candidate")


def _probes_later(subtree: Subtree) -> bool:
    """Whether a guess after the first cannot win. A set that has no node of its own plays candidates."""
    guess = subtree.guess
    stored = [
        part for part in subtree.position.branches(guess) if subtree.nodes.child(part).guess is not None
    ]
    children = (subtree.after(guess, part) for part in stored)
    return any(child.guess not in child.position or _probes_later(child) for child in children)


def _checked_workers(workers: int | None, executor: Executor | None) -> int | None:
    """How many tasks may run at once, or None if the executor is to say."""
    if executor is not None and not callable(getattr(executor, "submit", None)):
        raise InvalidInput(f"executor must be a concurrent.futures.Executor, not {quote(executor)}")
    if workers is not None:
        return whole_number(workers, "workers", 1, MAX_WORKERS)
    return core_count() if executor is None else None
