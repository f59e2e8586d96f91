"""The wide engine, which plays any game but builds no trees."""

from collections.abc import Sequence

from ..._base.caching import LazyAttribute
from ..._core.wide.game import WideGame
from ..._game.forms import Turn
from ..._game.game import Game
from ..._game.limits import MAX_COUNTED_SECRETS
from ..interface import FEW_GUESSES, Engine, Heuristic, Position, Search, SearchOptions
from .known_codes import KnownCodes
from .position import WidePosition
from .search import WideLowest, WideOneStep


class WideEngine(Engine):
    def __init__(self, game: Game, limit_passed: str) -> None:
        self.game, self.limit_passed = game, limit_passed
        self.compiled = WideGame(game.secrets, game.guesses, game.feedback)
        self.ranks_every_guess = game.guesses.is_list or game.guesses.count <= FEW_GUESSES
        is_counted = game.secrets.count <= MAX_COUNTED_SECRETS
        everything = KnownCodes.everything(self.compiled, game.secrets) if is_counted else None
        self.start = WidePosition(self, (), everything)

    @LazyAttribute
    def every_guess(self) -> bytes:
        """The indices of all the guesses. Only a game with few of them, or with a list, asks for this."""
        return self.game.guesses.every_code()

    def holding(self, codes: Sequence[str], turns: tuple[Turn, ...]) -> Position:
        listed = KnownCodes.listed(self.compiled, self.game.secrets.indices("".join(codes)))
        return WidePosition(self, turns, listed, len(turns))

    def lowest(self, options: SearchOptions) -> Search:
        return WideLowest()

    def one_step(self, heuristic: Heuristic, options: SearchOptions) -> Search:
        return WideOneStep(heuristic, options.candidates_only)
