"""How good a given guess is: what it may tell, and what it loses against the best play."""

from functools import lru_cache
from typing import Any

from ..._base.caching import LazyAttribute
from ..._base.pickling import pickled_by_name
from ..._engines.interface import DEFAULT_EFFORT, Engine, Position
from ..._engines.state import start_at
from ..._game.forms import Code
from ..._game.rules import game_of
from ..forecast import bits
from ..strategies import Entropy
from . import chances, estimated, proved
from .keeping import KEPT_GAMES
from .replay import Replay
from .totals import Totals

_MATCHES_NOTHING = " "  # this stands in for a blank, since no game has it as a symbol


def effort_of_assessment(effort: int) -> int:
    """There are two kinds of assessment: the quick kind of effort 0, and the usual kind of the default."""
    return DEFAULT_EFFORT if effort else 0


@pickled_by_name
class Assessment:
    """One guess at one point of a game. Each figure is worked out when it is first read.

    `Solver.assess` and `review` make these. A figure that needs a damaged shipped table raises BadTreeFile.
    """

    def __init__(
        self, replay: Replay, played: int, guess: str, tries: int | None = None, effort: int = DEFAULT_EFFORT
    ) -> None:
        """The guess follows the first `played` turns of the replay. `tries` counts those turns too.

        `effort` is from `effort_of_assessment`, and the replay must be in the engine of that effort.
        """
        self._replay, self._played, self._guess, self._tries = replay, played, guess, tries
        self._effort = effort

    @property
    def _position(self) -> Position:
        return self._replay.position_after(self._played)

    @property
    def guess(self) -> Code:
        """The guess that is assessed."""
        return self._replay.game.public(self._guess)

    @LazyAttribute
    def could_win(self) -> bool:
        """Whether the guess may be the secret."""
        return self._guess in self._position

    @LazyAttribute
    def contradicts(self) -> list[int]:
        """The rows, from 1, that would have had another reply if the guess were the secret."""
        if self.could_win:
            return []
        guesses, feedback = self._replay.game.guesses, self._replay.game.feedback
        secret = self._guess.replace(guesses.blank, _MATCHES_NOTHING) if guesses.blank else self._guess
        return [
            row
            for row, (guess, part) in enumerate(self._replay.turns[: self._played], 1)
            if feedback.told(secret, guess) != part
        ]

    @LazyAttribute
    def bits(self) -> float:
        """The information in the guess's reply, on average."""
        return bits(self._position.parts(self._guess).values())

    @LazyAttribute
    def best_bits(self) -> float:
        """The most information that any guess gives. Of very many guesses, only the best found count."""
        position = self._position
        with _most_informative(position.engine).lend() as search:
            finalists = search.finalists(position)
        return max(self.bits, *(bits(position.parts(guess).values()) for guess in finalists))

    @LazyAttribute
    def expected(self) -> float:
        """The mean number of guesses to finish, this one included, with the best play afterwards."""
        return self._totals.mean()

    @property
    def loss(self) -> float:
        """How far `expected` exceeds that of the best guess. It is from 0 to 1, or more in hard mode."""
        return self._totals.excess / self._totals.games

    @LazyAttribute
    def best(self) -> Code:
        """A guess with the least `expected`."""
        return self._replay.game.public(self._totals.best or proved.best_guess(self._position))

    @property
    def exact(self) -> bool:
        """Whether `expected`, `best`, `loss` and any chances are proved. If not, some are estimates."""
        if self._tries is None or not self._totals.exact:
            return self._totals.exact
        return self._chance.exact and self._best_chance.exact

    @property
    def chance(self) -> float | None:
        """The chance of winning within the tries, with the best play after this guess. None without tries."""
        return None if self._tries is None else self._chance.share

    @property
    def best_chance(self) -> float | None:
        """The greatest `chance` of any guess. None without tries."""
        return None if self._tries is None else max(self._chance.share, self._best_chance.share)

    @LazyAttribute
    def _chance(self) -> chances.Chance:
        return chances.of_guess(self._position, self._tries_left, self._guess)

    @LazyAttribute
    def _best_chance(self) -> chances.Chance:
        return chances.of_best_guess(self._position, self._tries_left)

    @property
    def _tries_left(self) -> int:
        return max((self._tries or 0) - self._played, 0)

    @LazyAttribute
    def _totals(self) -> Totals:
        asked = self._position, self._guess, self._effort
        return proved.totals(*asked) or estimated.totals(*asked)

    def __getstate__(self) -> tuple[Any, ...]:
        game = self._replay.game
        history = game.public_history(self._replay.turns[: self._played])
        return game.rules, history, self.guess, self._tries, self._effort

    def __setstate__(self, state: tuple[Any, ...]) -> None:
        rules, history, guess, *later = state  # the releases before 2.0 stored no tries and no effort
        self._tries, self._effort = later + [None, DEFAULT_EFFORT][len(later) :]
        game = game_of(rules)
        turns, self._guess = game.turns_of(game.read_history(history)), game.read_guess(guess)
        end = start_at(game, self._effort).after_all(turns)
        self._replay, self._played = Replay(turns, len(turns), end), len(turns)

    def __repr__(self) -> str:
        return f"<Assessment of {self.guess!r} after {self._played} rows>"


@lru_cache(maxsize=KEPT_GAMES)
def _most_informative(engine: Engine) -> Entropy:
    return Entropy(engine)
