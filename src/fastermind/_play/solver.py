"""Playing one game, a row at a time."""

from collections.abc import Iterable
from typing import Any

from .._base.caching import LazyAttribute
from .._base.checks import whole_number
from .._base.errors import InvalidInput
from .._engines.candidates import Candidates, candidates_at, size_text
from .._engines.interface import contradiction
from .._engines.packed.effort import DEFAULT_EFFORT
from .._game.codes import (
    Code,
    CodeLike,
    ReplyLike,
    Row,
    public_code,
    public_history,
    read_guess,
    read_history,
    read_turn,
)
from .._game.feedback import Turn
from .._game.rules import Rules
from .._trees.tree import Tree, checked_tree, guess_after
from .assessment import Assessment
from .assessment.replay import Replay
from .game_state import opening_state, state_after_all, suggestion_at, table_after
from .ranking import RankedGuess, ranked
from .strategies import Strategy, StrategyLike, checked_settings, strategy_for

MAX_RANKED = 10_000


class Solver:
    """Suggests guesses for one game, and keeps its history.

    `strategy` is a name, or a function from a (guesses, parts) array of part sizes to a score for each
    row, the least being best; `rules.parts` names the columns. Or it is a tree, which is followed until the
    game leaves it, and then the solver plays as "auto". `effort` is the look-ahead's. `history` is rows of
    (guess, reply) to start after.
    """

    def __init__(
        self,
        rules: Rules,
        strategy: StrategyLike | Tree = "auto",
        *,
        candidates_only: bool = False,
        effort: int = DEFAULT_EFFORT,
        history: Iterable[Any] = (),
    ) -> None:
        self._tree = None
        if isinstance(strategy, Tree):
            self._tree, strategy = checked_tree(strategy, rules), "auto"
        self._settings = checked_settings(rules, strategy, candidates_only, effort)
        self._position, self._table = opening_state(self._settings)
        self._history: list[Turn] = []  # assessments share this list, so it is only appended to, or replaced
        # The table is stepped through only when a guess is wanted. These turns, with their positions, wait.
        self._unfollowed: list[tuple[Any, Turn]] = []
        if type(history) is not tuple or history:
            self._restart(list(read_history(rules, history)))
            if not self._position:
                raise contradiction(rules, self._history)

    def _restart(self, history: list[Turn]) -> None:
        self._position, self._table = state_after_all(opening_state(self._settings), history)
        self._history, self._unfollowed = history, []

    @LazyAttribute
    def _strategy(self) -> Strategy:
        return strategy_for(*self._settings)

    @property
    def rules(self) -> Rules:
        return self._settings[0]

    @property
    def candidates(self) -> Candidates:
        return candidates_at(self._position)

    @property
    def history(self) -> tuple[Row, ...]:
        return public_history(self.rules, self._history)

    def suggest(self) -> Code:
        """The next guess. It may be one that cannot win, if that finishes sooner."""
        return public_code(self.rules, self._suggestion())

    def _suggestion(self) -> str:
        if self._tree and (guess := guess_after(self._tree, self._history)):
            return guess
        table = self._table
        for position, turn in self._unfollowed:
            table = table_after(table, position, turn)
        self._table, self._unfollowed = table, []
        return suggestion_at((self._position, table), self._strategy)

    def rank(self, count: int = 10) -> list[RankedGuess]:
        """The suggestion and its nearest rivals, with their scores."""
        count = whole_number(count, "the count", 1, MAX_RANKED)
        return ranked(self._strategy, self._position, self._suggestion(), count)

    def assess(self, guess: CodeLike) -> Assessment:
        """How good any legal guess would be now, whatever the strategy. It changes nothing."""
        played = len(self._history)
        return Assessment(
            Replay(self._history, played, self._position), played, read_guess(self.rules, guess)
        )

    def record(self, guess: CodeLike, reply: ReplyLike) -> None:
        """Adds a row, for any legal guess. If this raises, nothing has changed."""
        turn = read_turn(self._settings[0], (guess, reply), len(self._history) + 1)
        if not (position := self._position.after(*turn)):
            raise contradiction(self.rules, [*self._history, turn])
        if self._table is not None:
            self._unfollowed.append((self._position, turn))
        self._position = position
        self._history.append(turn)

    def undo(self) -> None:
        """Takes the last row back."""
        if not self._history:
            raise InvalidInput("there is no row to undo")
        self._restart(self._history[:-1])

    def __getstate__(self) -> tuple[Any, ...]:
        return self._settings, list(self.history), self._tree

    def __setstate__(self, state: tuple[Any, ...]) -> None:
        self._settings, history, *tree = state
        self._tree = tree[0] if tree else None  # release 1.0 stored none
        self._restart(list(read_history(self.rules, history)))

    def __repr__(self) -> str:
        return f"<Solver: {len(self._history)} rows, {size_text(self._position)} codes left>"
