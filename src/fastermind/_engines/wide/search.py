"""Choosing a guess in a game that is too large to pack, or is played on a very long list of words."""

from abc import abstractmethod
from dataclasses import dataclass
from functools import lru_cache
from itertools import islice
from random import Random
from typing import TYPE_CHECKING

from ..._core.wide.blocks import Blocks
from ..._core.wide.choice import Chooser, part_costs
from ..._core.wide.playout import Playout
from ..interface import NO_LIMIT, Heuristic, Position, Search
from .position import WidePosition

if TYPE_CHECKING:
    from .engine import WideEngine

_LAPS = 4  # the climbs from each start, if the budget lasts
_FINALISTS = 64  # on a long list, so many guesses are rated again on all the candidates
_MOST_SCORES = 1 << 28  # scoring a guess against a candidate so many times takes a second or two
_MISSES = 256  # if no code that fits was found, this many codes that nearly fit stand in for candidates


@dataclass(frozen=True)
class WideSearch(Search):
    """These searches keep no state, so that equal ones can share a cache of their openings."""

    @abstractmethod
    def _favourites(self, position: WidePosition, count: int) -> list[str]:
        """Returns up to `count` guesses, the best first. Some of them may have been played already."""

    def best(self, position: Position, left: int = NO_LIMIT) -> str:
        return self.ranked(position, 1)[0] if position.turns else _opening(self, position)

    def ranked(self, position: Position, count: int) -> list[str]:
        played = {guess for guess, _ in position.turns}
        favourites = self._favourites(_as_wide(position), count)
        useful = [guess for guess in favourites if guess not in played or guess in position]
        return useful or [_unplayed_secret(position, played)]


class WideLowest(WideSearch):
    def _favourites(self, position: WidePosition, count: int) -> list[str]:
        if position.exact:
            return list(islice(position, count))
        return _as_codes(position, sorted(position.found or position.survey.misses)[:count])


@dataclass(frozen=True)
class WideOneStep(WideSearch):
    """Rates every guess where they are few or listed, and otherwise climbs from good guesses to better ones.

    With the heuristic ESTIMATE this is the strategy `auto`, which takes more short cuts, and plays its
    finalists out when few codes are left.
    """

    heuristic: Heuristic
    candidates_only: bool

    @property
    def _is_auto(self) -> bool:
        return self.heuristic == Heuristic.ESTIMATE

    def finalists(self, position: Position) -> list[str]:
        if self._rates_all(position) and position.size * position.game.guesses.count > _MOST_SCORES:
            return _as_codes(position, self._best_on_a_sample(_as_wide(position), _FINALISTS))
        return [self.best(position)]

    def played_out(self, position: Position, opening: str) -> float | None:
        """Unless the game has few guesses, every guess after the opening is a candidate.

        Such a play-out also estimates the end of a long game.
        """
        wide = _as_wide(position)
        if wide.engine.can_search_at_every_turn(wide):
            return super().played_out(wide, opening)
        return len(wide) + _kept_playout(wide.engine, wide.known.tails).total(
            wide.game.guesses.indices(opening)
        )

    def _favourites(self, position: WidePosition, count: int) -> list[str]:
        choose = self._rate_all if self._rates_all(position) else self._climb
        return _as_codes(position, choose(position, count))

    def _rates_all(self, position: Position) -> bool:
        return position.engine.ranks_every_guess and (position.game.guesses.is_list or not self._is_auto)

    def _rate_all(self, position: WidePosition, count: int) -> list[bytes]:
        """Rates every guess on every candidate. With many candidates, `auto` first cuts the guesses down."""
        codes = position.known.tails
        chooser = self._chooser(position, codes, count)
        if self._is_auto and codes.count > position.engine.plan.guides:
            chooser.rank(b"".join(self._best_on_a_sample(position, max(count, _FINALISTS))), may_win=True)
        else:
            chooser.rank(codes.codes, may_win=True)
            chooser.rank(b"" if self.candidates_only else position.engine.every_guess, may_win=False)
        return chooser.best()

    def _best_on_a_sample(self, position: WidePosition, count: int) -> list[bytes]:
        """Rates every guess on a sample of the candidates."""
        chooser = self._chooser(position, _blocks(position, _guides(position, position.found)), count)
        guesses = position.known.tails.codes if self.candidates_only else position.engine.every_guess
        chooser.rank(guesses, may_win=True)
        return chooser.best()

    def _climb(self, position: WidePosition, count: int) -> list[bytes]:
        """Climbs from some candidates, rating guesses on a sample of the codes and then on all found."""
        codes = position.found or list(position.survey.misses[:_MISSES])
        if not codes:
            return []
        plan, guides = position.engine.plan, _guides(position, codes)
        work = plan.climb_work if self._is_auto else plan.survey_work // 3
        best = guides if self.candidates_only else guides[: plan.starts]
        for judges in [guides, codes] if plan.climbs_again and len(guides) < len(codes) else [guides]:
            blocks = _blocks(position, judges)
            chooser = self._chooser(position, blocks, max(count, plan.finalists))
            chooser.rank(b"".join(best), may_win=True)
            if not self.candidates_only:
                chooser.climb(b"".join(chooser.best()[: plan.finalists] * _LAPS), work)
            best = chooser.best()
        if self._is_auto and len(codes) <= plan.most_played_out:
            best.sort(key=_playout(position.engine, blocks).total)
        return best[:count]

    def _chooser(self, position: WidePosition, codes: Blocks, count: int) -> Chooser:
        costs = _costs(position.engine, self.heuristic, codes)
        return Chooser(position.engine.compiled, codes, self.heuristic, costs, count)


_part_costs = lru_cache(maxsize=64)(part_costs)


def _costs(engine: "WideEngine", heuristic: Heuristic, codes: Blocks) -> bytes:
    return _part_costs(heuristic, 1 << codes.count.bit_length(), engine.game.feedback.typical_lengths)


def _playout(engine: "WideEngine", codes: Blocks) -> Playout:
    return Playout(engine.compiled, codes, _costs(engine, Heuristic.ESTIMATE, codes))


# Making a play-out is slow, and a position's guesses are often assessed one after another.
_kept_playout = lru_cache(maxsize=2)(_playout)


@lru_cache(maxsize=16)
def _opening(search: WideSearch, start: Position) -> str:
    return search.ranked(start, 1)[0]


def _as_wide(position: Position) -> WidePosition:
    """Narrows the type. The wide engine is only ever given wide positions."""
    assert isinstance(position, WidePosition)
    return position


def _as_codes(position: Position, guesses: list[bytes]) -> list[str]:
    return list(map(position.game.guesses.from_indices, guesses))


def _guides(position: WidePosition, codes: list[bytes]) -> list[bytes]:
    """Returns the even sample of the codes on which most guesses are rated."""
    return codes[:: (len(codes) - 1) // position.engine.plan.guides + 1]


def _blocks(position: WidePosition, codes: list[bytes]) -> Blocks:
    return Blocks(position.engine.compiled, b"".join(codes), position.game.length)


def _unplayed_secret(position: Position, played: set[str]) -> str:
    """Draws a guess for when no code that fits was found, and all that looked best have been played."""
    source = Random(len(played))
    while (guess := position.game.secrets.random(source)) in played:
        pass
    return guess
