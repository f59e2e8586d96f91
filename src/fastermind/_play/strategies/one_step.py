"""The strategies that look one guess ahead at most."""

from abc import abstractmethod
from typing import Any, ClassVar

from ..._engines.interface import (
    Engine,
    Heuristic,
    ScoreFunction,
    Search,
)
from ..._game.scoring import AnyReply
from ..forecast import Forecast, bits
from .base import SearchStrategy, StrategyLike


class First(SearchStrategy):
    name = "first"

    def new_search(self) -> Search:
        return self.engine.lowest(self.options)


class OneStep(SearchStrategy, is_offered=False):
    """Rates each guess by the sizes of its parts, with one of the engines' compiled heuristics."""

    heuristic: ClassVar[Heuristic]

    def new_search(self) -> Search:
        return self.engine.one_step(self.heuristic, self.options)


class Minimax(OneStep):
    name, heuristic = "minimax", Heuristic.MINIMAX

    def score(self, forecast: Forecast, parts: dict[AnyReply, int]) -> float:
        return max(parts.values())


class MostParts(OneStep):
    name, heuristic = "most-parts", Heuristic.MOST_PARTS

    def score(self, forecast: Forecast, parts: dict[AnyReply, int]) -> float:
        return len(parts)


class ExpectedSize(OneStep):
    name, heuristic = "expected-size", Heuristic.EXPECTED_SIZE

    def score(self, forecast: Forecast, parts: dict[AnyReply, int]) -> float:
        return sum(size * size for size in parts.values()) / sum(parts.values())


class Entropy(OneStep):
    name, heuristic = "entropy", Heuristic.ENTROPY

    def score(self, forecast: Forecast, parts: dict[AnyReply, int]) -> float:
        return bits(parts.values())


class Scored(SearchStrategy, is_offered=False):
    """Rates each guess by the sizes of its parts, in Python. The least score is the best."""

    @abstractmethod
    def scores(self, sizes: Any) -> Any:
        """Returns a score for each row of a (guesses, parts) NumPy array of part sizes."""

    def new_search(self) -> Search:
        return self.engine.by_function(self.scores, self.options)

    def score(self, forecast: Forecast, parts: dict[AnyReply, int]) -> float:
        from ..._engines.scores import score_by

        return score_by(self.scores, [parts.get(part, 0) for part in self.engine.game.feedback.parts])


class UsersFunction(Scored, is_offered=False):
    name = "function"

    def __init__(self, function: ScoreFunction, engine: Engine, candidates_only: bool, effort: int) -> None:
        super().__init__(engine, candidates_only, effort)
        self._function = function

    def scores(self, sizes: Any) -> Any:
        return self._function(sizes)

    @property
    def kind(self) -> StrategyLike:
        return self._function
