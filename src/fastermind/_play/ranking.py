"""The best guesses of a position, with scores that a person can read."""

import math
from typing import Any, NamedTuple

from .._base.notebook import html_table
from .._base.pickling import pickled_by_name
from .._engines.interface import Position
from .._game.forms import Code, PublicReply
from .forecast import Forecast
from .strategies import SearchStrategy


@pickled_by_name
class RankedGuess(NamedTuple):
    """A guess, its score by the strategy's own measure, whether it could win, and its parts' sizes."""

    guess: Code
    score: float
    could_win: bool
    parts: dict[PublicReply, int]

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


def ranked(strategy: SearchStrategy, position: Position, suggestion: str, count: int) -> list[RankedGuess]:
    """Returns the suggestion, and then its nearest rivals."""
    game, forecast = position.game, Forecast(position)

    def describe(guess: str) -> RankedGuess:
        parts = position.parts(guess)
        score = strategy.score(forecast, parts) if parts else math.nan  # no code was found to score it on
        return RankedGuess(game.public(guess), score, game.feedback.win in parts, parts)

    guesses = dict.fromkeys([suggestion, *strategy.rivals(position, count)])
    return Ranking(map(describe, list(guesses)[:count]))
