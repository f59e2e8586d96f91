"""Scoring any function as a player, over every secret or a sample."""

import math
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from random import Random
from typing import NamedTuple

from .._base.checks import checked_seed, quote, whole_number
from .._base.errors import InvalidInput, LimitNotMet
from .._base.notebook import lengths_table
from .._engines.candidates import Candidates, candidates_at
from .._engines.interface import AnyPosition, position_at
from .._game.codes import MAX_HISTORY, CodeLike, Row, public_history, read_guess
from .._game.feedback import Reply, Turn
from .._game.game import checked_rules, game_of
from .._game.rules import Rules
from .._trees.subtree import total_of
from .._trees.tree import MAX_TREE_SECRETS

MAX_SAMPLE = 10**9
QUOTED_TURNS = 12  # of a history, in a message
FEW = 8  # candidates: scoring each is quicker than sifting them once for every reply

Player = Callable[[tuple[Row, ...], Candidates], CodeLike]


@dataclass(frozen=True)
class Evaluation:
    """How long a player's games were. `histogram` is {guesses: games}, the winning guess included."""

    histogram: dict[int, int]
    sampled: bool

    @property
    def games(self) -> int:
        return sum(self.histogram.values())

    @property
    def total(self) -> int:
        return total_of(self.histogram)

    @property
    def mean(self) -> float:
        return self.total / self.games

    @property
    def worst(self) -> int:
        return max(self.histogram)

    @property
    def standard_error(self) -> float:
        """Of `mean`: 0 over every secret, and infinite for a sample of one, which bounds nothing."""
        if not self.sampled:
            return 0.0
        squares = math.fsum(games * (guesses - self.mean) ** 2 for guesses, games in self.histogram.items())
        return math.sqrt(squares / (self.games - 1) / self.games) if self.games > 1 else math.inf

    def __repr__(self) -> str:
        return f"<Evaluation: {self._summary()}>"

    def _repr_html_(self) -> str:
        return lengths_table(self._summary(), self.histogram)

    def _summary(self) -> str:
        error = f" +/- {self.standard_error:.4f}" if self.sampled else ""
        return f"{self.games:,} games, total {self.total:,}, mean {self.mean:.4f}{error}, worst {self.worst}"


def evaluate(
    rules: Rules, player: Player, sample: int | None = None, seed: int = 0, max_guesses: int = 50
) -> Evaluation:
    """Plays `player(history, candidates)` against every secret, or against `sample` drawn by `seed`.

    Over every secret it is asked once for each history that arises.
    """
    start = position_at(checked_rules(rules))
    if not callable(player):
        raise InvalidInput(f"a player must be a function of (history, candidates), not {quote(player)}")
    seated = _Seated(player, whole_number(max_guesses, "max_guesses", 1, MAX_HISTORY))
    source = Random(f"secrets {checked_seed(seed)}")  # not Random(seed), which a player may be using too
    if sample is not None:
        draws = range(whole_number(sample, "the sample", 1, MAX_SAMPLE))
        lengths = Counter(_play_one(seated, start, game_of(rules).secrets.random(source)) for _ in draws)
    elif (secrets := game_of(rules).secrets.count) <= MAX_TREE_SECRETS:
        lengths = Counter(_play_all(seated, start))
    else:
        raise InvalidInput(
            f"this game has {secrets:,} secrets, over the limit of {MAX_TREE_SECRETS:,}: give a sample"
        )
    return Evaluation(dict(sorted(lengths.items())), sampled=sample is not None)


class _Seated(NamedTuple):
    """A player, held to the rules and to a limit on guesses."""

    player: Player
    max_guesses: int

    def guess(self, history: tuple[Turn, ...], position: AnyPosition) -> str:
        rows = public_history(position.rules, history)
        if len(history) == self.max_guesses:
            raise LimitNotMet(f"the player has not won in {self.max_guesses:,} guesses: {_quoted(rows)}")
        guess = self.player(rows, candidates_at(position))
        try:
            return read_guess(position.rules, guess)
        except InvalidInput as error:
            raise InvalidInput(
                f"the player gave {quote(guess)} for the history {_quoted(rows)}: {error}"
            ) from None


def _play_one(seated: _Seated, position: AnyPosition, secret: str) -> int:
    history: tuple[Turn, ...] = ()
    while (guess := seated.guess(history, position)) != secret:
        turn = guess, _told(position.rules, secret, guess)
        history, position = (*history, turn), position.after(*turn)
    return len(history) + 1


def _play_all(seated: _Seated, start: AnyPosition) -> Iterator[int]:
    """The length of each game. Depth first, so that a player who never wins is soon found out."""
    rules, win = start.rules, game_of(start.rules).feedback.win
    waiting: list[tuple[tuple[Turn, ...], AnyPosition]] = [((), start)]
    while waiting:
        history, position = waiting.pop()
        guess = seated.guess(history, position)
        few = len(position) <= FEW
        parts = {_told(rules, secret, guess) for secret in position} if few else position.parts(guess)
        for part in sorted(parts, reverse=True):
            if part == win:
                yield len(history) + 1
            else:
                waiting.append(((*history, (guess, part)), position.after(guess, part)))


def _told(rules: Rules, secret: str, guess: str) -> Reply:
    feedback = game_of(rules).feedback
    return feedback.told(feedback.score(secret, guess))


def _quoted(history: tuple[Row, ...]) -> str:
    turns = [repr((guess, tuple(reply))) for guess, reply in history[:QUOTED_TURNS]]
    return f"[{', '.join(turns)}{', ...' if len(history) > QUOTED_TURNS else ''}]"
