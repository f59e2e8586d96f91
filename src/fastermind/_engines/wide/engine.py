"""The wide engine, which plays any game but builds no trees."""

from collections.abc import Sequence

from ..._base.caching import LazyAttribute
from ..._core.wide.game import WideGame
from ..._core.wide.playout import MOST_PLAYED_OUT
from ..._game.forms import Turn
from ..._game.game import Game
from ..._game.limits import MAX_COUNTED_SECRETS
from ..interface import DEFAULT_EFFORT, FEW_GUESSES, Engine, Heuristic, Position, Search, SearchOptions
from .effort import plan_for
from .known_codes import MOST_LISTED, KnownCodes
from .position import WidePosition
from .search import WideLowest, WideOneStep


class WideEngine(Engine):
    def __init__(self, game: Game, limit_passed: str, effort: int = DEFAULT_EFFORT) -> None:
        self.game, self.limit_passed = game, limit_passed
        self.effort, self.plan = effort, plan_for(game.secrets, effort)
        self.compiled = WideGame(game.secrets, game.guesses, game.feedback)
        self.ranks_every_guess = game.guesses.is_list or game.guesses.count <= FEW_GUESSES
        self.rising_parts = sorted(game.feedback.part_index.items())  # each part, and its index
        # Effort 0 does not count the codes, since counting is slow. It still counts them if the secrets are
        # few enough to list, or if orderings must be tried one by one, as their number then decides a game.
        is_counted = effort > 0 or game.secrets.count <= MOST_LISTED or game.hides_order
        self.start = WidePosition(self, (), self.every_secret if is_counted else None)

    @LazyAttribute
    def every_secret(self) -> KnownCodes | None:
        """All the secrets, or None if they are too many to count."""
        secrets = self.game.secrets
        return KnownCodes.everything(self.compiled, secrets) if secrets.count <= MAX_COUNTED_SECRETS else None

    @LazyAttribute
    def every_guess(self) -> bytes:
        """The indices of all the guesses. Only a game with few of them, or with a list, asks for this."""
        return self.game.guesses.every_code()

    def holding(self, codes: Sequence[str], turns: tuple[Turn, ...]) -> Position:
        listed = KnownCodes.listed(self.compiled, self.game.secrets.indices("".join(codes)))
        return WidePosition(self, turns, listed, len(turns))

    def can_play_every_game(self, position: Position) -> bool:
        return position.exact and position.size <= MOST_PLAYED_OUT

    def can_search_at_every_turn(self, position: Position) -> bool:
        """Whether the guesses are so few that a play-out can choose each of its guesses as `auto` does."""
        return self.effort > 0 and super().can_play_every_game(position)

    def lowest(self, options: SearchOptions) -> Search:
        return WideLowest()

    def one_step(self, heuristic: Heuristic, options: SearchOptions) -> Search:
        return WideOneStep(heuristic, options.candidates_only)
