"""The best guesses of a position, with scores that a person can read."""

import math
from collections.abc import Callable, Collection
from typing import Any, NamedTuple

from .._base.notebook import html_table
from .._engines.interface import AnyPosition
from .._game.codes import Code, public_code
from .._game.feedback import Reply
from .._game.game import game_of
from .forecast import Forecast
from .strategies import FORECAST, Strategy


def bits(sizes: Collection[int]) -> float:
    """The information in a reply, from the sizes of the parts that are not empty."""
    total = sum(sizes)
    return math.fsum(size * math.log2(total / size) for size in sizes) / total if total else 0.0


_SCORES: dict[object, Callable[[Collection[int]], float]] = {
    "minimax": max,
    "most-parts": len,
    "expected-size": lambda sizes: sum(size * size for size in sizes) / sum(sizes),
    "entropy": bits,
}


class RankedGuess(NamedTuple):
    """A guess, its score by the strategy's own measure, and how many candidates give each reply."""

    guess: Code
    score: float
    could_win: bool
    parts: dict[Reply, int]

    def _repr_html_(self) -> str:
        return _as_html([self])


class Ranking(list[RankedGuess]):
    """A list that a notebook shows as a table."""

    def _repr_html_(self) -> str:
        return _as_html(self)

    def __reduce__(self) -> tuple[Any, ...]:
        return list, (list(self),)


def _as_html(ranking: list[RankedGuess]) -> str:
    rows = [
        (
            guess if isinstance(guess, str) else " ".join(map(str, guess)),
            f"{round(score, 4):,}",
            "yes" if wins else "no",
            str(len(parts)),
            f"{max(parts.values(), default=0):,}",
        )
        for guess, score, wins, parts in ranking
    ]
    return html_table("", ("guess", "score", "could win", "parts", "largest part"), rows)


def ranked(strategy: Strategy, position: AnyPosition, suggestion: str, count: int) -> list[RankedGuess]:
    """The suggestion, then its nearest rivals."""
    secrets, _, feedback = game_of(strategy.rules)
    forecast = Forecast(position)
    rivals = dict(strategy.rivals(position, count))
    first = rivals.pop(suggestion, None) or position.parts(suggestion)

    def describe(guess: str, parts: dict[Reply, int]) -> RankedGuess:
        could_win = feedback.win in parts
        if not position.exact:  # the parts are those of a sample
            could_win = not secrets.fault(guess, "secret") and guess in position
        score = _score(strategy, forecast, parts) if parts else math.nan  # no code was found to score it on
        return RankedGuess(public_code(strategy.rules, guess), score, could_win, parts)

    return Ranking(describe(*rival) for rival in [(suggestion, first), *rivals.items()][:count])


def _score(strategy: Strategy, forecast: Forecast, parts: dict[Reply, int]) -> float:
    measure, feedback = strategy.measure, game_of(strategy.rules).feedback
    if callable(measure):
        from .._game.arrays import score_by

        return score_by(measure, [parts.get(part, 0) for part in feedback.parts])
    return forecast.typical(parts) if measure == FORECAST else _SCORES[measure](parts.values())
