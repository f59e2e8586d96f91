"""What every strategy offers, and what those that search have in common."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from typing import TYPE_CHECKING, Any, ClassVar

from ..._base.caching import LazyAttribute
from ..._base.pool import Pool
from ..._engines.interface import (
    DEFAULT_EFFORT,
    Engine,
    Position,
    ScoreFunction,
    Search,
    SearchOptions,
    StopFlag,
)
from ..._engines.state import GameState, engine_of
from ..._game.forms import Turn
from ..._game.game import Game
from ..._game.rules import Rules, game_of
from ..._game.scoring import AnyReply
from ..forecast import Forecast

if TYPE_CHECKING:
    from ..._engines.steering import Steering

StrategyLike = str | ScoreFunction
Arguments = tuple[Rules, StrategyLike, bool, int]  # the arguments of `strategy_for`, which pickles store

STRATEGIES: "dict[str, type[SearchStrategy]]" = {}  # every strategy that users can name

_MEMO_SHARE = 16  # a strategy's memo gets one part in so many of its memory, and its other caches the rest


class Strategy(ABC):
    """A way to choose the guesses of one game. A strategy never changes, and threads may share one."""

    @abstractmethod
    def suggest(self, position: Position) -> str:
        """Returns the guess to play. The position must follow the turns that `after` has been given."""

    def after(self, position: Position, turn: Turn) -> "Strategy":
        """Returns the strategy for the rest of the game, once this turn is played at this position."""
        return self

    def after_all(self, state: GameState, turns: Sequence[Turn]) -> tuple[GameState, "Strategy"]:
        """Returns the state and the strategy after several turns."""
        return state.after_all(turns), self

    def lengths(self, position: Position) -> dict[int, int] | None:
        """Returns {guesses: secrets} for the rest of the game, if the strategy has a whole tree for it."""
        return None


class SearchStrategy(Strategy):
    """A strategy that has the engine search each position. A named subclass is added to STRATEGIES."""

    name: ClassVar[str]
    takes_effort: ClassVar[bool] = False  # whether `effort` changes the trees that it builds
    looks_ahead: ClassVar[bool] = False  # whether it plays guesses out, and so can aim for a limit
    proves: ClassVar[bool] = False  # whether its trees are proved to be optimal
    follows_tables: ClassVar[bool] = False  # whether it plays a game's shipped table where that has a guess

    def __init_subclass__(cls, is_offered: bool = True) -> None:
        if is_offered and ("name" not in vars(cls) or cls.name in STRATEGIES):
            raise TypeError(f"the strategy {cls.__name__} needs a name that no other strategy has")
        if is_offered:
            STRATEGIES[cls.name] = cls

    def __init__(
        self,
        engine: Engine,
        candidates_only: bool = False,
        effort: int = DEFAULT_EFFORT,
        memory: int | None = None,
    ) -> None:
        """`memory` is the most bytes that the strategy keeps between guesses, if there is a limit."""
        self.engine, self.candidates_only, self.effort, self.memory = engine, candidates_only, effort, memory

    @classmethod
    def engine_for(cls, game: Game, effort: int) -> Engine:
        return engine_of(game)

    @abstractmethod
    def new_search(self) -> Search: ...

    def score(self, forecast: Forecast, parts: dict[AnyReply, int]) -> float:
        """Returns the figure that a ranking shows for a guess with these parts."""
        return forecast.typical(parts)

    def rivals(self, position: Position, count: int) -> list[str]:
        """Returns up to `count` guesses, the best first."""
        with self.lend() as search:
            return search.ranked(position, count)

    def suggest(self, position: Position) -> str:
        with self.lend() as search:
            return search.best(position)

    def check_size(self, position: Position) -> None:
        """Raises InvalidInput if the position is too large for this strategy."""
        return

    @contextmanager
    def lend(self, stop: StopFlag | None = None) -> Iterator[Search]:
        """Lends a search to one thread. The next borrower gets the search with all that it has cached."""
        with self._searches.lend(self.new_search) as search:
            search.watch(stop)
            yield search

    @contextmanager
    def lend_steering(self, stop: StopFlag | None = None) -> Iterator["Steering"]:
        """Lends a `Steering` for this strategy to one thread."""
        from ..._engines.steering import Steering  # a program starts sooner without this module

        make = partial(Steering, self.engine, self.effort if self.takes_effort else 0, self.candidates_only)
        with self._steerings.lend(make) as steering:
            steering.watch(stop)
            yield steering

    @classmethod
    def can_aim(cls) -> bool:
        """Whether the strategy can play for the tries, and search for the least limit on guesses."""
        return cls.looks_ahead or cls.proves

    @property
    def kind(self) -> StrategyLike:
        """What a user gives to get this strategy."""
        return self.name

    @property
    def arguments(self) -> Arguments:
        return self.engine.game.rules, self.kind, self.candidates_only, self.effort

    @property
    def options(self) -> SearchOptions:
        return SearchOptions(self.candidates_only, self.memory and self.memory // _MEMO_SHARE)

    @property
    def uses_table(self) -> bool:
        return self.follows_tables and not self.candidates_only  # the tables make guesses that cannot win

    @LazyAttribute
    def _searches(self) -> Pool[Search]:
        return Pool(None if self.memory is None else partial(_fit_in, self.memory))

    @LazyAttribute
    def _steerings(self) -> "Pool[Steering]":
        return Pool()

    def __reduce__(self) -> tuple[Any, ...]:
        """A copy in another process starts with no searches."""
        state = {name: value for name, value in vars(self).items() if not isinstance(value, Engine | Pool)}
        return _unpickled, (type(self), self.engine.game.rules, state)


def _unpickled(kind: type[SearchStrategy], rules: Rules, state: dict[str, Any]) -> SearchStrategy:
    strategy = object.__new__(kind)
    vars(strategy).update(state, engine=kind.engine_for(game_of(rules), state["effort"]))
    return strategy


def _fit_in(memory: int, searches: list[Search]) -> bool:
    return sum(search.nbytes for search in searches) <= memory
