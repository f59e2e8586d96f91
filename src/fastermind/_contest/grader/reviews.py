"""The review of an entry: where its guesses went, over all its games. `_play/review.py` grades each move."""

import math
from collections.abc import Callable, Iterator, Sequence
from itertools import islice, zip_longest
from typing import NamedTuple

from ..._engines.state import start_of
from ..._game.forms import Row
from ..._game.game import Game
from ..._game.limits import MAX_HISTORY
from ..._game.rules import Rules, game_of
from ..._game.symbols import DIGITS
from ..._play.assessment import Assessment, proved
from ..._play.review import Review
from ..._play.solver import Solver
from ..._trees.subtree import Subtree
from ..._trees.tables import shipped_nodes
from .failure import LoggedRow
from .host import BLANK
from .referee import LoggedGame

WORST_MOVES = 3


class WorstMove(NamedTuple):
    history: list[LoggedRow]  # the rows before the move
    guess: str
    loss: float
    best: str  # a better guess, of digits only


class EntryReview(NamedTuple):
    """The first two figures are means over the games won, so `loss_by_move` adds up to `loss_per_game`."""

    loss_per_game: float | None  # None if no game was won
    loss_by_move: list[float]
    worst_moves: list[WorstMove]  # from every game, won or not, with the worst first


def review_games(
    games: Sequence[LoggedGame], rules_of: Callable[[LoggedGame], Rules], count_move: Callable[[], None]
) -> EntryReview:
    """Grades every move of an entry's games. `count_move` is called after each move."""
    losses: list[list[float]] = []
    for game in games:
        losses.append([])
        for loss in _losses(game_of(rules_of(game)), game.history()):
            losses[-1].append(loss)
            count_move()
    won = [its_losses for game, its_losses in zip(games, losses, strict=True) if game.is_won]
    by_move = [math.fsum(column) / len(won) for column in zip_longest(*won, fillvalue=0.0)]
    worst = list(islice(_worst_first(games, rules_of, losses), WORST_MOVES))
    return EntryReview(math.fsum(by_move) if won else None, by_move, worst)


def _losses(game: Game, rows: Sequence[Row]) -> Iterator[float]:
    """Yields each move's loss. An estimate finds no fault with the shipped table, so none is made for it."""
    nodes = shipped_nodes(game)
    table = None if nodes is None else Subtree(start_of(game).position, nodes)
    for turn, move in zip(game.turns_of(rows), Review(game, rows).assessments, strict=True):
        if table and table.guess == turn[0]:
            yield move.loss if proved.totals(table.position, turn[0]) else 0.0
            table = table.after(turn)
        else:
            table = None
            yield move.loss


def _worst_first(
    games: Sequence[LoggedGame], rules_of: Callable[[LoggedGame], Rules], losses: Sequence[Sequence[float]]
) -> Iterator[WorstMove]:
    """Yields each move that a guess of digits beats. A move that several games share is yielded once.

    Of equal losses, the one with the fewest rows before it comes first, since it is the easiest to follow.
    """
    places = (
        (-loss, played, number)
        for number, its_losses in enumerate(losses)
        for played, loss in enumerate(its_losses[:MAX_HISTORY])
        if loss
    )
    seen = set()
    for negated_loss, played, number in sorted(places):
        game = games[number]
        rows, guess = game.rows[:played], game.rows[played][0]
        if (move := (guess, *((earlier, *sorted(reply)) for earlier, reply in rows))) not in seen:
            seen.add(move)
            solver = Solver(rules_of(game), history=game.history()[:played])
            better = _without_blanks(solver, str(solver.assess(guess).best))
            if better.loss < -negated_loss:
                yield WorstMove(rows, guess, -negated_loss, str(better.guess))


def _without_blanks(solver: Solver, guess: str) -> Assessment:
    """Fills each blank with the digit that tells the most, since the task allows only digits."""
    while BLANK in guess:
        fillings = [guess.replace(BLANK, digit, 1) for digit in DIGITS]
        guess = max(fillings, key=lambda filled: solver.assess(filled).bits)
    return solver.assess(guess)
