"""The rules of a match, with no input or output: who hides, who guesses, who has won."""

from enum import Enum, auto

from .._base.checks import whole_number
from .._base.errors import InvalidInput
from .._game.forms import Row
from .._game.game import Game
from .._game.limits import MAX_HISTORY
from .._game.scoring import AnyReply

CLASSIC_TRIES = 12


class Phase(Enum):
    HIDING = auto()
    GUESSING = auto()
    CRACKED = auto()
    OUT_OF_TRIES = auto()


class Match:
    """Games between seats 0 and 1. A breaker who wins becomes the maker; one who loses breaks again.

    A move that raises changes nothing. Codes and replies are in the forms that the game has read them into.
    """

    def __init__(self, game: Game, tries: int = CLASSIC_TRIES) -> None:
        self.game, self._feedback = game, game.feedback
        self.tries = whole_number(tries, "the number of tries", 1, MAX_HISTORY)
        self.maker = 0
        self.secret: str | None = None
        self.rows: list[Row] = []
        self._hidden = False
        self._earlier_winners: list[int] = []

    @property
    def breaker(self) -> int:
        return 1 - self.maker

    @property
    def game_number(self) -> int:
        return len(self._earlier_winners) + 1

    @property
    def phase(self) -> Phase:
        if not self._hidden:
            return Phase.HIDING
        if self.rows and self.rows[-1][1] == self._feedback.win:
            return Phase.CRACKED
        return Phase.GUESSING if len(self.rows) < self.tries else Phase.OUT_OF_TRIES

    @property
    def winner(self) -> int | None:
        """The seat that has won this game, once it is over."""
        return {Phase.CRACKED: self.breaker, Phase.OUT_OF_TRIES: self.maker}.get(self.phase)

    def games_won(self, seat: int) -> int:
        return self._earlier_winners.count(seat) + (self.winner == seat)

    def hide(self, secret: str | None) -> None:
        """Starts a game. With None the maker keeps the code private, and scores each guess by hand."""
        self._require(self.phase is Phase.HIDING, "a code is already hidden")
        self.secret, self._hidden = secret, True

    def check_guess(self, guess: str) -> None:
        """Refuses a guess that breaks hard mode."""
        if self.game.hard:
            self.game.check_guess(self.game.turns_of(self.rows), guess)

    def guess(self, guess: str, reply: AnyReply | None = None) -> None:
        """Uses one try. `reply` is the maker's, if they score by hand."""
        self._require(self.phase is Phase.GUESSING, "no game is going on")
        self._require((reply is None) != (self.secret is None), "a reply comes from the secret or by hand")
        self.check_guess(guess)
        if self.secret is not None:
            reply = self._feedback.told(self.secret, guess)
        assert reply is not None
        self.rows.append((guess, reply))

    def rescore(self, row: int, reply: AnyReply) -> None:
        """Corrects the reply in a row, from 1. If the new reply is the win, the later rows are dropped.

        In hard mode the later guesses stand, since they kept to the replies as those were given.
        """
        self._require(self.secret is None and bool(self.rows), "no reply has been given by hand")
        at = whole_number(row, "the row", 1, len(self.rows)) - 1
        self.rows[at] = (self.rows[at][0], reply)
        if reply == self._feedback.win:
            del self.rows[row:]

    def take_back(self, row: int | None = None) -> None:
        """Removes a row, from 1, that was scored by hand. With None it removes the last."""
        self._require(self.secret is None and bool(self.rows), "no reply has been given by hand")
        self.rows.pop(-1 if row is None else whole_number(row, "the row", 1, len(self.rows)) - 1)

    def next_game(self) -> None:
        winner = self.winner
        if winner is None:
            raise InvalidInput("this game is not over")
        self._earlier_winners.append(winner)
        self.maker, self.secret, self.rows, self._hidden = winner, None, [], False

    @staticmethod
    def _require(condition: bool, otherwise: str) -> None:
        if not condition:
            raise InvalidInput(otherwise)
