"""Playing one game, a row at a time."""

from collections.abc import Iterable
from typing import Any

from .._base.checks import whole_number
from .._base.errors import InvalidInput
from .._base.pickling import pickled_by_name
from .._engines.candidates import Candidates, candidates_at, size_text
from .._engines.interface import DEFAULT_EFFORT, Engine, Position
from .._engines.state import GameState, contradiction, start_at
from .._game.forms import Code, CodeLike, PublicRow, ReplyLike, Row, Turn
from .._game.game import too_many_rows
from .._game.limits import MAX_HISTORY
from .._game.rules import Rules, game_of
from .._trees.tree import Tree, check_game
from .assessment import Assessment, effort_of_assessment
from .assessment.replay import Replay
from .ranking import RankedGuess, ranked
from .strategies import Auto, Strategy, StrategyLike, checked_tries, strategy_for
from .whole_game import whole_game

MAX_RANKED = 10_000
_MOST_UNTOLD = 8  # the most turns not yet passed to the strategy; each keeps a position in memory


@pickled_by_name
class Solver:
    """Suggests guesses for one game, and keeps its history. Give each thread a solver of its own.

    Args:
        rules: The game.
        strategy: The name of a strategy. Or a function that takes a (guesses, parts) array of part sizes
            and returns a score for each row, of which the least is best; `rules.parts` names the columns.
            Or a tree, which is followed until the game leaves it, and then the solver plays as "auto".
        candidates_only: Whether to suggest only guesses that could win.
        effort: How hard "auto" and "lookahead" search, from 0 to 10. At effort 0, `assess` gives quicker
            and rougher figures too.
        history: Rows of (guess, reply) to start after.
        tries: The guesses that the whole game has, the recorded ones included. The solver then plays for the
            best chance of winning within them. Only "optimal", "lookahead", "auto" and a tree take this.

    Raises:
        InvalidInput: An argument or a row is malformed, a row breaks hard mode, or the game is too large for
            the strategy.
        InconsistentHistory: No code fits the history.
        BadTreeFile: The game's shipped table is missing or damaged. The table is read when it is first
            needed, so `suggest`, `rank`, `record` and `undo` may raise this too.
    """

    def __init__(
        self,
        rules: Rules,
        strategy: StrategyLike | Tree = "auto",
        *,
        candidates_only: bool = False,
        effort: int = DEFAULT_EFFORT,
        history: Iterable[Any] = (),
        tries: int | None = None,
    ) -> None:
        self._tree = None
        if isinstance(strategy, Tree):
            check_game(strategy, game_of(rules))
            self._tree, strategy = strategy, Auto.name
        self._searcher = strategy_for(
            rules, strategy, candidates_only, effort, for_trees=self._tree is not None
        )
        self._tries = None if tries is None else checked_tries(self._searcher, tries)
        self._effort = self._searcher.effort
        self._game = game = self._searcher.engine.game
        self._state = GameState(self._searcher.engine.start)
        self._other_states: dict[Engine, tuple[int, GameState]] = {}  # see `_state_at`
        self._rows: list[Row] = []
        self._turns: list[Turn] = []  # assessments share this list, so it is only appended to, or replaced
        # The strategy is told of the turns late, in batches or when a guess is wanted, so `record` is quick.
        self._strategy: Strategy | None = None
        self._untold: list[tuple[Position, Turn]] = []
        if type(history) is not tuple or history:
            rows = game.read_history(history)
            game.check_history(game.turns_of(rows))
            self._restart(list(rows))
            if not self._state.position:
                raise contradiction(game, self._turns)

    def _restart(self, rows: list[Row]) -> None:
        turns = list(self._game.turns_of(rows))
        strategy = whole_game(self._searcher, self._tree, self._tries)
        self._state, self._strategy = strategy.after_all(GameState(self._searcher.engine.start), turns)
        self._rows, self._turns, self._untold, self._other_states = rows, turns, [], {}

    def _tell_strategy(self) -> Strategy:
        strategy = self._strategy or whole_game(self._searcher, self._tree, self._tries)
        for position, turn in self._untold:
            strategy = strategy.after(position, turn)
        self._strategy, self._untold = strategy, []
        return strategy

    def _state_at(self, effort: int) -> GameState:
        """Returns the state in the engine of this effort. The solver may play in another engine."""
        if self._effort == DEFAULT_EFFORT:  # this saves time, since programs assess guesses by the million
            return self._state
        start = start_at(self._game, effort)
        if (engine := start.position.engine) is self._searcher.engine:
            return self._state
        played, state = self._other_states.get(engine, (0, start))
        if played < len(self._turns):
            state = state.after_all(self._turns[played:])
            self._other_states[engine] = len(self._turns), state
        return state

    def _suggestion(self) -> str:
        return self._tell_strategy().suggest(self._state.position)

    @property
    def rules(self) -> Rules:
        """The rules of the game."""
        return self._game.rules

    @property
    def candidates(self) -> Candidates:
        """The secrets that fit every row so far."""
        return candidates_at(self._state_at(DEFAULT_EFFORT))

    @property
    def history(self) -> tuple[PublicRow, ...]:
        """The rows so far, each a (guess, reply)."""
        return self._game.public_history(self._rows)

    def suggest(self) -> Code:
        """Returns the next guess, and changes nothing. It may be one that cannot win, if that ends sooner.

        Raises:
            InvalidInput: The position is too large for the strategy, or a strategy function scored badly.
            BadTreeFile: The game's shipped table is missing or damaged.
        """
        return self._game.public(self._suggestion())

    def rank(self, count: int = 10) -> list[RankedGuess]:
        """Returns the suggestion and its nearest rivals, at most `count` in all, with their scores.

        Raises:
            InvalidInput: `count` is not from 1 to 10,000, or `suggest` would raise it.
        """
        count = whole_number(count, "the count", 1, MAX_RANKED)
        return ranked(self._searcher, self._state.position, self._suggestion(), count)

    def assess(self, guess: CodeLike) -> Assessment:
        """Returns how good a guess would be now, whatever the strategy. It changes nothing.

        Raises:
            InvalidInput: The guess is illegal, or breaks hard mode.
        """
        played, inner = len(self._turns), self._game.read_guess(guess)
        self._game.check_guess(self._turns, inner)
        effort = effort_of_assessment(self._effort)
        replay = Replay(self._turns, played, self._state_at(effort))
        return Assessment(replay, played, inner, self._tries, effort)

    def record(self, guess: CodeLike, reply: ReplyLike) -> None:
        """Adds a row for any legal guess, suggested or not. If this raises, nothing has changed.

        Raises:
            InvalidInput: The guess is illegal or breaks hard mode, no game gives the reply, or there are
                10,000 rows already.
            InconsistentHistory: No code would fit the history with this row.
        """
        game, turns, before = self._game, self._turns, self._state
        if len(turns) == MAX_HISTORY:
            raise too_many_rows()
        try:
            row = game.read_row(guess, reply)
            if game.hard:  # other games are spared the call, since programs record rows by the million
                game.check_guess(turns, row[0])
        except InvalidInput as error:
            raise InvalidInput(f"row {len(turns) + 1}: {error}") from None
        state = before.after(turn := game.turn_of(row))
        if not state.position:
            raise contradiction(game, [*turns, turn])
        if len(self._untold) == _MOST_UNTOLD:
            self._tell_strategy()
        self._state = state
        self._untold.append((before.position, turn))
        self._rows.append(row)
        turns.append(turn)

    def undo(self) -> None:
        """Takes the last row back.

        Raises:
            InvalidInput: There is no row.
        """
        if not self._rows:
            raise InvalidInput("there is no row to undo")
        self._restart(self._rows[:-1])

    def __getstate__(self) -> tuple[Any, ...]:
        return self._searcher.arguments, list(self.history), self._tree, self._tries

    def __setstate__(self, state: tuple[Any, ...]) -> None:
        (rules, kind, candidates_only, effort), history, *later = state
        tree, tries, *_ = *later, None, None  # earlier releases stored no tries, and release 1.0 no tree
        Solver.__init__(
            self, rules, tree or kind, candidates_only=candidates_only, effort=effort, tries=tries
        )
        self._restart(list(self._game.read_history(history)))

    def __repr__(self) -> str:
        left = size_text(self._state_at(DEFAULT_EFFORT).position)
        return f"<Solver: {len(self._rows)} rows, {left} codes left>"
