"""How good a given guess is: what it may tell, and what it loses against the best play."""

from functools import lru_cache
from typing import Any

from ..._base.caching import LazyAttribute
from ..._engines.interface import AnyPosition, position_at
from ..._game.codes import Code, public_code, public_history, read_guess, read_history
from ..._game.game import game_of
from ..._game.rules import Rules
from ..ranking import bits
from ..strategies import Strategy, strategy_for
from . import estimated, proved
from .replay import Replay
from .totals import Totals

_MATCHES_NOTHING = " "  # no game has it as a symbol


class Assessment:
    """One guess at one point of a game. Each figure is worked out when it is first read.

    `Solver.assess` and `review` make these.
    """

    def __init__(self, replay: Replay, played: int, guess: str) -> None:
        """The guess follows the first `played` turns of the replay."""
        self._replay, self._played, self._guess = replay, played, guess

    @property
    def _position(self) -> AnyPosition:
        return self._replay.position_after(self._played)

    @property
    def guess(self) -> Code:
        return public_code(self._replay.rules, self._guess)

    @LazyAttribute
    def could_win(self) -> bool:
        """Whether it may be the secret."""
        is_legal = not game_of(self._replay.rules).secrets.fault(self._guess, "secret")
        return is_legal and self._guess in self._position

    @LazyAttribute
    def contradicts(self) -> list[int]:
        """The rows, from 1, that would have had another reply if it were the secret."""
        if self.could_win:
            return []
        _, guesses, feedback = game_of(self._replay.rules)
        secret = self._guess.replace(guesses.blank, _MATCHES_NOTHING) if guesses.blank else self._guess
        return [
            row
            for row, (guess, reply) in enumerate(self._replay.turns[: self._played], 1)
            if feedback.told(feedback.score(secret, guess)) != feedback.part_of(reply)
        ]

    @LazyAttribute
    def bits(self) -> float:
        """The information in its reply, on average."""
        return bits(self._position.parts(self._guess).values())

    @LazyAttribute
    def best_bits(self) -> float:
        """The most information that any guess gives; or, where they are too many, any that was found."""
        position = self._position
        finalists = _most_informative(position.rules).finalists(position)
        return max(self.bits, *(bits(position.parts(guess).values()) for guess in finalists))

    @property
    def expected(self) -> float:
        """The mean number of guesses to finish, this one included, with the best play afterwards."""
        return (self._totals.least + self._totals.excess) / self._totals.games

    @property
    def loss(self) -> float:
        """How far `expected` exceeds that of the best guess. It is from 0 to 1."""
        return self._totals.excess / self._totals.games

    @LazyAttribute
    def best(self) -> Code:
        """A guess with the least `expected`."""
        return public_code(self._replay.rules, self._totals.best or proved.best_guess(self._position))

    @property
    def exact(self) -> bool:
        """Whether `expected`, `best` and `loss` are proved. If not, they are estimates."""
        return self._totals.exact

    @LazyAttribute
    def _totals(self) -> Totals:
        position = self._position
        return proved.totals(position, self._guess) or estimated.totals(position, self._guess)

    def __getstate__(self) -> tuple[Any, ...]:
        rules = self._replay.rules
        return rules, public_history(rules, self._replay.turns[: self._played]), self.guess

    def __setstate__(self, state: tuple[Any, ...]) -> None:
        rules, history, guess = state
        turns, self._guess = read_history(rules, history), read_guess(rules, guess)
        self._replay, self._played = Replay(turns, len(turns), position_at(rules, turns)), len(turns)

    def __repr__(self) -> str:
        return f"<Assessment of {self.guess!r} after {self._played} rows>"


@lru_cache(maxsize=proved.KEPT_GAMES)
def _most_informative(rules: Rules) -> Strategy:
    return strategy_for(rules, "entropy")
