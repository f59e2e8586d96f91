"""Reviewing a game: what each guess lost against the best play, and how much of the result was luck."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any, NamedTuple

from .._base.pickling import pickled_by_name
from .._engines.interface import DEFAULT_EFFORT
from .._engines.state import contradiction, start_at, winning_turn
from .._game.forms import Row
from .._game.game import Game
from .._game.rules import Rules, game_of
from .._game.scoring import AnyReply
from .assessment import Assessment, effort_of_assessment
from .assessment.replay import Replay
from .counts import Count, count_of
from .strategies import Auto, after_turns, checked_effort


@pickled_by_name
def review(rules: Rules, history: Iterable[Any], *, effort: int = DEFAULT_EFFORT) -> list[Assessment]:
    """Returns the assessment of each row's guess, as things stood before its reply.

    `history` is rows of (guess, reply). If a row wins, the list ends with that row. With an `effort` of
    0 the figures come far sooner, and fewer of them are proved. Any other effort gives the usual figures.

    Raises:
        InvalidInput: The effort is not from 0 to 10, or a row is malformed or breaks hard mode. The message
            names the row.
        InconsistentHistory: No code fits the rows.
    """
    game = game_of(rules)
    return Review(game, game.read_history(history), effort_of_assessment(checked_effort(effort))).assessments


class ReviewedMove(NamedTuple):
    assessment: Assessment
    reply: AnyReply
    codes_left: Count  # the codes that fit after the reply


class Summary(NamedTuple):
    """Where a game's guesses went: par + play + luck = guesses."""

    guesses: float  # in a game that goes on, this includes the guesses that the best play still expects
    par: float  # the mean length of a game under the best play
    play: float  # the sum of the moves' losses
    luck: float
    exact: bool


class Review:
    """The moves of one game, as far as its win. Making a review works out no figure yet."""

    def __init__(self, game: Game, rows: Sequence[Row], effort: int = DEFAULT_EFFORT) -> None:
        start, turns = start_at(game, effort), game.turns_of(rows)
        game.check_history(turns)
        if not (end := start.after_all(turns)).position:
            raise contradiction(game, turns)
        win = winning_turn(game, turns, end.assumed_wins)
        self.game, self.is_won, self._effort = game, win is not None, effort
        self._rows, self._replay = rows if win is None else rows[: win + 1], Replay(turns, 0, start)
        self.assessments = [
            Assessment(self._replay, at, guess, effort=effort) for at, (guess, _) in enumerate(self._rows)
        ]

    def work_out(self, progress: Callable[[float], object]) -> tuple[list[ReviewedMove], Summary]:
        """Grades every move, which may take long. `progress` gets the share that is done."""
        moves, play = list[ReviewedMove](), 0.0
        for played, (assessment, (_, reply)) in enumerate(zip(self.assessments, self._rows, strict=True), 1):
            play += assessment.loss
            has_won = self.is_won and played == len(self._rows)
            codes_left = Count(1, exact=True) if has_won else count_of(self._replay.position_after(played))
            moves.append(ReviewedMove(assessment, reply, codes_left))
            progress(played / len(self._rows))
        upcoming = [] if self.is_won else [self._next_move()]
        assessments = self.assessments + upcoming
        par, guesses = _best_expected(assessments[0]), len(moves) + sum(map(_best_expected, upcoming))
        return moves, Summary(guesses, par, play, guesses - par - play, all(one.exact for one in assessments))

    def _next_move(self) -> Assessment:
        played = len(self._rows)
        position = self._replay.position_after(played)
        strategy = after_turns(Auto(position.engine, effort=self._effort), self._replay.turns)
        return Assessment(self._replay, played, strategy.suggest(position), effort=self._effort)


def _best_expected(assessment: Assessment) -> float:
    return assessment.expected - assessment.loss
