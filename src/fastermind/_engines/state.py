"""What a player knows after some turns. This is the only module that knows about hidden wins.

Where a reply's numbers may be swapped, the numbers of the win also mean "all present, none placed". The
engines always take the numbers in that sense, which rules the guess out. But a person may have meant the win.
So such a guess is remembered as a *hidden win* for as long as it fits every other turn, and the hidden wins
become the candidates if no other code is left.
"""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import Any, NamedTuple

from .._base.errors import InconsistentHistory
from .._core.calls.stepping import Stepping
from .._game.forms import Turn
from .._game.game import Game
from .._game.rules import Rules, game_of
from . import choice
from .interface import Engine, Position


class HiddenWins(NamedTuple):
    guesses: tuple[str, ...]  # in ascending order
    are_candidates: bool  # whether these guesses are the candidates, because no other code fits
    turns: tuple[Turn, ...]  # each turn that ruled out a code or a hidden win


class GameState(Stepping):
    """A position, and any hidden wins. A state never changes. Its compiled base class has `after`."""

    __slots__ = ()

    game: Game
    position: Position
    hidden: HiddenWins | None  # this is None until a reply that may hide a win has come

    @property
    def turns(self) -> tuple[Turn, ...]:
        """Enough turns to reach this state again."""
        return self.position.turns if self.hidden is None else self.hidden.turns

    @property
    def assumed_wins(self) -> tuple[str, ...]:
        """The guesses that are candidates only because a reply to them is taken for the win."""
        return self.hidden.guesses if self.hidden and self.hidden.are_candidates else ()

    def after_all(self, turns: Sequence[Turn]) -> "GameState":
        ambiguous = self.game.feedback.ambiguous_part
        if self.hidden is None and (ambiguous is None or all(part != ambiguous for _, part in turns)):
            return GameState(self.position.after_all(turns))
        state = self
        for turn in turns:
            state = state.after(turn)
        return state

    def _with_hidden_wins(self, position: Position, turn: Turn) -> "GameState":
        """Finishes `after`. `position` is `self.position` after the turn, as the engine reads the reply."""
        game, guess = self.game, turn[0]
        earlier = self.hidden.guesses if self.hidden else ()
        wins = {code for code in earlier if not _breaks(game, code, turn)}
        if turn[1] == game.feedback.ambiguous_part and guess in self.position:
            wins.add(guess)
        if wins == set(earlier) and (position is self.position or self.assumed_wins):
            return self
        codes, turns = tuple(sorted(wins, key=game.secrets.indices)), (*self.turns, turn)
        if not self.assumed_wins and (not codes or position):
            return GameState(position, HiddenWins(codes, False, turns))
        as_wins = tuple((one, game.feedback.win if one in codes else part) for one, part in turns)
        return GameState(position.engine.holding(codes, as_wins), HiddenWins(codes, True, turns))

    def __reduce__(self) -> tuple[Any, ...]:
        return state_after, (self.game.rules, self.turns)


@lru_cache(maxsize=8)
def start_of(game: Game) -> GameState:
    """Returns the state before the first guess. The engines of the last few games are kept."""
    return GameState(choice.engine_for(game).start)


def engine_of(game: Game) -> Engine:
    return start_of(game).position.engine


def state_after(rules: Rules, turns: Sequence[Turn]) -> GameState:
    return start_of(game_of(rules)).after_all(turns)


def state_at(position: Position, turns: Sequence[Turn]) -> GameState:
    """Returns the state for a position and its turns. The turns are replayed only if one may hide a win."""
    ambiguous = position.game.feedback.ambiguous_part
    if any(part == ambiguous for _, part in turns):
        return start_of(position.game).after_all(turns)
    return GameState(position)


def suspects(game: Game, turns: Sequence[Turn]) -> list[int]:
    """For turns that no code fits, returns each row, from 1, whose removal alone would let one fit."""
    rows = set(start_of(game).position.suspects(turns))
    for code in {guess for guess, part in turns if part == game.feedback.ambiguous_part}:
        if not game.secrets.fault(code, "secret") and (row := _only_row_broken(game, code, turns)):
            rows.add(row)
    return sorted(rows)


def contradiction(game: Game, turns: Sequence[Turn]) -> InconsistentHistory:
    """Returns the error for turns that no code fits."""
    if rows := suspects(game, turns):
        advice = f"check row {' or '.join(map(str, rows))}"
    elif start_of(game).position.exact:
        advice = "more than one row is wrong"
    else:  # where codes are searched for, a suspect may have been missed
        advice = "no one row was found that explains it"
    return InconsistentHistory(f"no code fits the history: {advice}", rows)


def _only_row_broken(game: Game, secret: str, turns: Iterable[Turn]) -> int | None:
    broken = (row for row, turn in enumerate(turns, 1) if _breaks(game, secret, turn))
    first = next(broken, None)
    return first if next(broken, None) is None else None


def _breaks(game: Game, secret: str, turn: Turn) -> bool:
    """Whether a secret could not have given the turn's reply, not even as a hidden win."""
    guess, part = turn
    is_hidden_win = secret == guess and part == game.feedback.ambiguous_part
    return not is_hidden_win and game.feedback.told(secret, guess) != part
