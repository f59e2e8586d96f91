"""Why no code fits a history: which reply may be wrong, or which rule is not the one being played."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from .._engines.state import start_of, suspects, winning_turn
from .._game.forms import Row, Turn
from .._game.game import Game
from .._game.hard import demands_of
from .._game.reply_orders import ReplyOrder
from .._game.rules import game_of
from .._game.scoring import AnyReply
from .neighbours import Neighbour, neighbours
from .slips import slip_chance


@dataclass(frozen=True)
class Diagnosis:
    """`weights` has each row, from 1, that alone may be wrong, and in it each reply that would fit there.

    A reply's weight is the number of codes that give it and fit the other rows, times the chance of writing
    the row's reply for it. So it is in proportion to the chance that this was the game's one slip.
    In hard mode, a reply that would forbid a later guess is left out, so a row may have none.
    """

    weights: dict[int, dict[AnyReply, int]]
    neighbours: list[Neighbour]  # the other rules or readings under which every row would fit

    def weight_of(self, row: int) -> int:
        return sum(self.weights[row].values())

    @property
    def mends(self) -> dict[int, list[AnyReply]]:
        """Each suspect row, with the replies that would fit. The likeliest row, or the earlier, is first."""
        return {
            row: sorted(self.weights[row]) for row in sorted(self.weights, key=self.weight_of, reverse=True)
        }


def diagnose(game: Game, rows: Sequence[Row], order: ReplyOrder | None = None) -> Diagnosis | None:
    """Returns None unless it is proved that no code fits. `order` is the one in which replies were read."""
    turns = game.turns_of(rows)
    is_won = winning_turn(game, turns) is not None  # a win names the secret, so its game needs no search
    if _is_fitted(game, turns) if is_won else start_of(game).after_all(turns).position:
        return None
    return Diagnosis(_weights(game, turns), list(_fitting_neighbours(game, list(dict.fromkeys(rows)), order)))


def misscored(game: Game, rows: Sequence[Row], secret: str) -> dict[int, AnyReply]:
    """Returns the right reply for each row, from 1, to which `secret` gives another one."""
    return {
        row: game.feedback.score(secret, guess)
        for row, (guess, part) in enumerate(game.turns_of(rows), 1)
        if game.feedback.told(secret, guess) != part
    }


def _is_fitted(game: Game, turns: Sequence[Turn]) -> bool:
    """Whether a code was found that fits."""
    if (win := winning_turn(game, turns)) is None:
        position = start_of(game).after_all(turns).position
        return bool(position and position.sample(1, 0))
    secret = turns[win][0]
    return not game.secrets.fault(secret, "secret") and not misscored(game, turns, secret)


def _weights(game: Game, turns: Sequence[Turn]) -> dict[int, dict[AnyReply, int]]:
    if (win := winning_turn(game, turns)) is None:
        rows = suspects(game, turns)
    else:  # either the win is wrong, or the first row that disagrees with its secret is
        rows = sorted({win + 1, *list(misscored(game, turns, turns[win][0]))[:1]})
    weights = {}
    for row in rows:
        guess, written = turns[row - 1]
        if fits := _fitting_replies(game, [*turns[: row - 1], *turns[row:]], guess):
            weights[row] = {
                reply: codes * slip_chance(game.feedback, game.feedback.part_of(reply), written)
                for reply, codes in fits.items()
                if not game.hard or _allows_all((guess, reply), turns[row:])
            }
    return weights


def _allows_all(turn: Turn, later: Sequence[Turn]) -> bool:
    demands = demands_of([turn])
    return all(demands.allows(guess) for guess, _ in later)


def _fitting_replies(game: Game, others: Sequence[Turn], guess: str) -> dict[AnyReply, int]:
    """Returns each reply to `guess` that fits the other turns, with the number of codes that give it."""
    if (win := winning_turn(game, others)) is None:
        return start_of(game).after_all(others).position.parts(guess)
    return {game.feedback.score(others[win][0], guess): 1} if _is_fitted(game, others) else {}


def _fitting_neighbours(game: Game, rows: Sequence[Row], order: ReplyOrder | None) -> Iterator[Neighbour]:
    an_order_fits = False
    for neighbour in neighbours(game, order):
        # If one fixed order of a reply's numbers fits, it adds nothing to say that unordered replies do.
        is_vaguer = an_order_fits and neighbour.rules.unordered_reply > game.rules.unordered_reply
        turns = None if is_vaguer else neighbour.turns_for(rows)
        if turns and _is_fitted(game_of(neighbour.rules), turns):
            an_order_fits |= neighbour.rules == game.rules
            yield neighbour
