"""The top of the engine's branch and bound, held in Python so that workers share it and checkpoints keep it.

`prove` and `fit` each put a `Question` to the `PositionSearch` of the root. A position is first given to one
task. If that task runs out of time, the position makes a `GuessList`, whose guesses go to tasks in batches.
If a task runs out of time on one guess, that `GuessSearch` gets a `PartsSearch`, which has a `PositionSearch`
for each reply. However the work falls, a solution is the subtree that the engine would grow in one piece.

A *part* is the position that one reply to a guess leads to. A *bound* is a proved lower bound on a cost. A
search with a *budget* looks only for subtrees that cost less, and is *refuted* once its bound reaches the
budget. A *draft* is the best subtree that is known so far.

After every task, `settle` walks these searches. `update` brings bounds and solutions up, and `assign` hands
budgets down and starts as many tasks as there is room for. `close` cancels work that is no longer needed.
"""

from .attempts import grown_after
from .fitting import fit
from .least_total import floor, prove

__all__ = ["fit", "floor", "grown_after", "prove"]
