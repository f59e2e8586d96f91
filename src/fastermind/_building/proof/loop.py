"""The loop that drives a proof, and a search for a lower bound that takes turns with the proof."""

from ..progress import Advance, Highest
from ..runner import Runner
from .dispatcher import Dispatcher
from .position_search import PositionSearch

_BOUND_SHARE = 0.02  # The bound gets this share of the time that the proof looks like needing.
_BOUND_MOST = 0.25  # The bound gets at most this share of the time that the proof has had.
_BOUND_AFTER = 2.0  # The bound is not sought until the proof's tasks have used this many seconds.
_BOUND_STEP = 4  # Each new target lies 1/_BOUND_STEP of the way from the bound to the best tree's total.


class RisingBound:
    """Raises the lower bound during a proof, by showing that no tree gets below ever higher totals.

    The proof alone would raise the root's bound only when it reaches its very last opening.
    """

    def __init__(self, root: PositionSearch, own_tasks: Dispatcher, proof_tasks: Dispatcher) -> None:
        self.root, self._own_tasks, self._proof_tasks, self._target = root, own_tasks, proof_tasks, 0

    def assign(self, best_cost: int, share_done: float) -> None:
        """The bound takes a share of the proof's time. The share shrinks as the proof gets further."""
        spent = self._proof_tasks.seconds_spent - _BOUND_AFTER
        allowed = spent * _BOUND_SHARE / max(share_done, _BOUND_SHARE / _BOUND_MOST)
        if self._own_tasks.seconds_spent < allowed:
            if self.root.bound >= self._target:
                self._target = self.root.bound + (best_cost - self.root.bound) // _BOUND_STEP
            self.root.assign(self._target)


def settle(runner: Runner, root: PositionSearch, advance: Advance, rising: RisingBound | None = None) -> None:
    """Runs tasks until the root is solved, or is proved to have no solution."""
    bar = Highest(advance)
    while not root.is_answered(root.ceiling):
        if rising is not None:
            rising.assign(root.best.cost, bar.share)
        root.assign(root.ceiling)
        if runner.pending:
            runner.wait()
        if rising is not None:
            rising.root.update()
        root.update()
        bar.report(root.share_done(root.ceiling))
