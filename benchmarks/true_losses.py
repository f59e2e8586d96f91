"""Losses that are nearly true, from far stronger play-outs than an estimate can afford."""

from array import array

from fastermind._core.search import walk
from fastermind._core.search.context import Context
from fastermind._core.search.lookahead import Lookahead
from fastermind._core.sets.game import PackedGame
from fastermind._core.sets.position import NO_LIMIT, Root
from fastermind._engines.packed.effort import PENALTY, levels
from fastermind._game.rules import game_of

EFFORT, MOST_CANDIDATES = 2, 20_000


def true_losses(solver, guesses):
    """Returns the loss of each guess when `lookahead` plays every game on, or None for too many candidates.

    The packed search is called directly, since it takes the codes of 8x12 too, once they are listed.
    """
    candidates = solver.candidates
    if candidates.size > MOST_CANDIDATES or not candidates.exact:
        return None
    game = game_of(candidates.rules)

    def packed(code):
        return int(game.guesses.indices(code).hex()[1::2], 16)

    search = Lookahead(
        Context(PackedGame(game.secrets, game.guesses, game.feedback)), levels(EFFORT), PENALTY
    )
    codes = array("Q", map(packed, candidates)).tobytes()
    root = Root(codes, [packed(guess) for guess, _ in solver.history], NO_LIMIT)
    totals = [walk.played_out(search, root, packed(guess)) for guess in guesses]
    least = min(*totals, walk.played_out(search, root))
    return [(total - least) / len(candidates) for total in totals]
