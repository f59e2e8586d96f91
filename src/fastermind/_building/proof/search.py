"""The top of an exact search, held in Python so that workers can share it and a checkpoint can keep it.

It is the engine's branch and bound over again. A `Node` is first given to one task. If that runs out of
time, the node lists its `Moves`, and tasks take those in batches. If one move runs out of time, it becomes a
`Trial`, with a node for each part. However the work falls, a solution is the subtree that the engine grows.
"""

import math
from functools import partial

from ..._core.search.exact import OUT_OF_REACH
from ..._core.search.nodes import Nodes
from ..._game.feedback import Reply
from ..._trees.subtree import Subtree, joined
from ..spec import Branch
from ..tasks import Result
from .attempts import Attempt, AttemptGuesses, as_grown
from .question import Draft, Question

NEVER_SPLIT_UP_TO = 12  # codes: the engine has closed forms for these, which break ties in their own way
_SOLVED_BY_MOVES_FROM = 1025  # codes: one task would run out of time, and has no reply table to gain by
_MOST_SHARERS = 16  # workers that one list of moves is cut up for


class Node:
    """A position. Given a budget, it ends up with a solution that costs less, or a bound that does not."""

    def __init__(
        self, question: Question, branch: Branch, size: int, draft: Draft, keeps_draft: bool
    ) -> None:
        """With `keeps_draft`, the draft is the solution unless another subtree is cheaper."""
        self.question, self.branch, self.size = question, branch, size
        self.best = draft
        self.solution: Nodes | None = None
        self.moves: Moves | None = None
        self._kept_draft = draft if keeps_draft and draft.nodes is not None else None
        self._attempt: Attempt | None = None
        with question.provers.lend() as prover:
            self.bound = prover.floor(size, question.spec.left(branch))
        self._take(question.recall(branch))

    @property
    def ceiling(self) -> int:
        """The least budget that is sure to solve it, unless its limit on guesses cannot be met."""
        return min(self.best.cost + (self.best is not self._kept_draft), OUT_OF_REACH)

    def is_answered(self, budget: int) -> bool:
        return self.solution is not None or self.bound >= budget

    def assign(self, budget: int) -> None:
        """Starts as many tasks as there is room for."""
        question = self.question
        if self.is_answered(budget):
            self.close()
            return
        can_start = self.moves is None and self._attempt is None and question.has_room
        if can_start and budget >= self.ceiling and self.size >= _SOLVED_BY_MOVES_FROM:
            self._split()
        if self.moves is not None:
            self.moves.assign(min(budget, self.ceiling))
        elif can_start:
            seconds = question.seconds if self.size > NEVER_SPLIT_UP_TO else math.inf
            self._attempt = Attempt(question.spec, self.branch, question.provers, budget, seconds)
            question.start(self._attempt, partial(self._attempted, budget))

    def update(self) -> None:
        """Takes in what its moves have found out."""
        if self.moves is not None and self.solution is None:
            result = self.moves.update()
            if (found := self.moves.found) is not None and found.cost < self.best.cost:
                self.best = found
            self._record(result)

    def close(self) -> None:
        """Drops its work in hand, and keeps only what that has proved of the position itself."""
        if self._attempt is not None:
            self.question.cancel(self._attempt)
        if self.moves is not None:
            self.moves.close()
            self.question.forget_below(self.branch)
        self._attempt = self.moves = None

    def best_so_far(self) -> Draft:
        """With the gains of the trials in hand."""
        trials = [] if self.moves is None else self.moves.trials.values()
        return min([self.best, *(trial.best_so_far() for trial in trials)], key=lambda draft: draft.cost)

    def share_done(self, budget: int) -> float:
        if self.is_answered(budget):
            return 1.0
        return 0.0 if self.moves is None else self.moves.share_done(budget)

    def _attempted(self, budget: int, result: Result) -> None:
        self._attempt = None
        if result.nodes is None and result.bound < budget:
            self._split()
        else:
            self._record(result)

    def _split(self) -> None:
        self.moves = Moves(self, self.list_moves(self.ceiling))

    def list_moves(self, budget: int) -> list[tuple[int, int]]:
        with self.question.provers.lend() as prover:
            return prover.moves(self.question.spec.root(self.branch), budget)

    def _record(self, result: Result) -> None:
        if result.bound > self.bound or result.nodes is not None:
            self._take(result)
            self.question.keep(self.branch, result)

    def _take(self, result: Result) -> None:
        self.bound = max(self.bound, result.bound)
        if self._kept_draft is not None and self._kept_draft.cost <= self.bound < OUT_OF_REACH:
            self.solution = self._kept_draft.nodes
        elif result.nodes is not None:
            self.solution = result.subtree
            self.best = Draft(result.bound, self.solution)


class Moves:
    """The guesses of a node, each with a bound. Of those that cost least, the earliest is the solution."""

    def __init__(self, node: Node, moves: list[tuple[int, int]], are_openings: bool = False) -> None:
        """`moves` has a packed guess and a bound for each that may cost less than the node's ceiling.

        Openings are few and large, so each is a trial from the start. Their parts keep their drafts.
        """
        self._are_openings = are_openings
        self._node, self._question, self._unlisted = node, node.question, node.ceiling
        self._guesses = [guess for guess, _ in moves]
        self._bounds = [max(bound, node.bound) for _, bound in moves]
        self._first_bounds = self._bounds.copy()
        self._batches: dict[AttemptGuesses, list[int]] = {}
        self.trials: dict[int, Trial] = {}
        self.found: Draft | None = None
        self._found_at = 0
        draft = node.best.nodes
        drafted = None if draft is None else draft.guess
        self._leader = self._guesses.index(drafted) if drafted in self._guesses else 0
        if kept := self._question.recall_guesses(node.branch):
            for index in range(len(moves)):
                self._take(index, kept.get(self._guess(index), Result()))

    def assign(self, budget: int) -> None:
        running = {index for batch in self._batches.values() for index in batch}
        indices = self._open(budget)
        for index in self.trials.keys() - indices:
            self.trials[index].close()
        if self._leader in indices:  # it is the likeliest to be best, and so to lower the others' budgets
            indices = [self._leader]
        for index in indices:
            if self._are_openings and index not in self.trials and self._question.has_room:
                self._split(index)
            if index in self.trials:
                self.trials[index].assign(self._budget_of(index, budget))
        waiting = [index for index in indices if index not in running and index not in self.trials]
        sharers = min(self._question.runner.width, _MOST_SHARERS)
        while waiting and self._question.has_room:
            # Early moves are dear, so their batches are small.
            size = 1 + min(waiting[0] // 2, len(waiting) // sharers)
            own_budget = self._budget_of(waiting[0], budget)
            batch = [index for index in waiting[:size] if self._budget_of(index, budget) == own_budget]
            self._start(batch, own_budget)
            del waiting[: len(batch)]

    def update(self) -> Result:
        """What is known of the node."""
        for index, trial in self.trials.items():
            if self._bounds[index] < self._budget_of(index, OUT_OF_REACH):
                self._record(index, trial.update())
        bound = min(self._unlisted, min(self._bounds, default=self._unlisted))
        found = self.found
        if found is None or found.nodes is None or found.cost > bound or self._open(OUT_OF_REACH):
            return Result(bound=bound)
        return Result(nodes=bytes(found.nodes), bound=bound)

    def close(self) -> None:
        for task in self._batches:
            self._question.cancel(task)
        for trial in self.trials.values():
            trial.close()

    def share_done(self, budget: int) -> float:
        """Each move counts by how far its first bound lay below the budget."""
        weights = [max(0, budget - bound) for bound in self._first_bounds]
        left = sum(
            weights[index] * (1 - (self.trials[index].share_done() if index in self.trials else 0))
            for index in self._open(budget)
        )
        return 1 - left / max(1, sum(weights))

    def _open(self, budget: int) -> list[int]:
        """The moves that may yet be the solution."""
        if self.found is not None:
            budget = min(budget, self.found.cost + 1)
        below = (index for index, bound in enumerate(self._bounds) if bound < budget)
        return [index for index in below if self._bounds[index] < self._budget_of(index, budget)]

    def _budget_of(self, index: int, budget: int) -> int:
        """An earlier move than the best so far needs only to tie with it."""
        return budget if self.found is None else min(budget, self.found.cost + (index < self._found_at))

    def _start(self, batch: list[int], budget: int) -> None:
        question, guesses = self._question, [self._guesses[index] for index in batch]
        task = AttemptGuesses(
            question.spec, self._node.branch, question.provers, budget, question.seconds, guesses
        )
        self._batches[task] = batch
        question.start(task, partial(self._attempted, task))

    def _attempted(self, task: AttemptGuesses, result: Result) -> None:
        batch = self._batches.pop(task)
        last = task.guesses.index(self._question.guesses.pack(str(result.guess)))
        for index in batch[:last]:
            self._record(index, Result(bound=task.budget))
        if result.nodes is None and result.bound < task.budget:
            self._split(batch[last])
        else:
            self._record(batch[last], result)

    def _split(self, index: int) -> None:
        self.trials[index] = Trial(self._node, self._guess(index), keeps_drafts=self._are_openings)

    def _record(self, index: int, result: Result) -> None:
        if result.bound > self._bounds[index] or result.nodes is not None:
            self._take(index, result)
            self._question.keep_guess(self._node.branch, self._guess(index), result)

    def _take(self, index: int, result: Result) -> None:
        self._bounds[index] = max(self._bounds[index], result.bound)
        if result.nodes is not None and result.bound < self._budget_of(index, OUT_OF_REACH):
            self.found, self._found_at = Draft(result.bound, result.subtree), index

    def _guess(self, index: int) -> str:
        return self._question.guesses.unpack(self._guesses[index])


class Trial:
    """One guess of a node, with a node for each of its parts."""

    def __init__(self, node: Node, guess: str, keeps_drafts: bool) -> None:
        question, draft = node.question, node.best.nodes
        self._node, self._guess, self._own_cost = node, guess, question.own_cost(node.size)
        position = question.spec.position(node.branch)
        sizes = position.branches(guess)
        inherits = draft is not None and Subtree(position, draft).guess == guess
        self._parts: dict[Reply, Node] = {}
        for part in sorted(sizes, key=sizes.__getitem__, reverse=question.largest_first):
            branch = (*node.branch, (guess, part))
            its_draft = question.draft(branch, draft.child(part) if draft is not None and inherits else None)
            self._parts[part] = Node(question, branch, sizes[part], its_draft, keeps_drafts)
        self._keeps_drafts, self._budget = keeps_drafts, 0
        self._asked: dict[Node, int] = {}  # the parts' budgets in this round

    def assign(self, budget: int) -> None:
        unsolved = [part for part in self._parts.values() if part.solution is None]
        # A part that is solved short of its budget may leave the others' too low.
        if budget != self._budget or all(
            part.is_answered(self._asked.get(part, OUT_OF_REACH)) for part in unsolved
        ):
            self._budget, self._asked = budget, {}
        parts = list(self._parts.values())
        solves_all = budget >= self._own_cost + sum(part.best.cost for part in parts)
        if solves_all and self._node.question.runner.width > 1:
            parts.sort(key=lambda part: -part.size)  # so that no worker waits long for the last one
        for part in parts:
            if part in unsolved and part not in self._asked:
                if not self._node.question.has_room:
                    return
                self._asked[part] = self._share_of(part, unsolved)
            part.assign(self._asked.get(part, 0))

    def update(self) -> Result:
        """What is known of the guess."""
        for part in self._parts.values():
            part.update()
        bound = self._own_cost + sum(part.bound for part in self._parts.values())
        solutions = {reply: part.solution for reply, part in self._parts.items() if part.solution is not None}
        if len(solutions) < len(self._parts):
            return Result(bound=bound)
        return Result(nodes=bytes(self._joined(solutions)), bound=bound)

    def close(self) -> None:
        for part in self._parts.values():
            part.close()

    def best_so_far(self) -> Draft:
        drafts = {reply: part.best_so_far() for reply, part in self._parts.items()}
        cost = self._own_cost + sum(draft.cost for draft in drafts.values())
        return Draft(cost, self._joined({reply: draft.nodes or Nodes() for reply, draft in drafts.items()}))

    def share_done(self) -> float:
        """The time that a part takes grows at least as the square of its size."""
        parts = [part for part in self._parts.values() if self._asked.get(part) != 0]
        done = sum(part.size**2 * part.share_done(self._asked.get(part, OUT_OF_REACH)) for part in parts)
        return done / max(1, sum(part.size**2 for part in parts))

    def _share_of(self, part: Node, unsolved: list[Node]) -> int:
        """A budget for a part, such that the guess is refuted if every part reaches its own. It may be 0.

        The last steps up to a part's cost are by far the dearest. So the parts that have no budget yet each
        stop short of their drafts, in proportion to the squares of their sizes.
        """
        promised = {one: max(one.bound, self._asked[one]) for one in unsolved if one in self._asked}
        bounds = sum(promised.get(one, one.bound) for one in self._parts.values())
        shortfall = self._budget - self._own_cost - bounds
        sharing = [one for one in unsolved if one not in self._asked]
        room = {one: one.best.cost % OUT_OF_REACH - one.bound for one in sharing}
        spared = (sum(room.values()) - shortfall) * part.size**2 // sum(one.size**2 for one in sharing)
        rise = min(room[part] - spared, shortfall)
        return min(part.bound + rise, part.ceiling) if rise > 0 else 0

    def _joined(self, children: dict[Reply, Nodes]) -> Nodes:
        spec = self._node.question.spec
        if self._keeps_drafts:  # an opening is a trial however the work falls
            return joined(spec.start.rules, self._guess, children)
        return as_grown(spec, self._node.branch, self._guess, children)
