"""A position of a game that is too large to pack, or is played on a list of words."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from random import Random
from typing import Any

from .._base.caching import LazyAttribute
from .._core.wide.game import Rows, WideGame
from .._core.wide.listing import list_codes
from .feedback import Reply, Turn
from .game import game_of
from .known_codes import MOST_LISTED, KnownCodes, Row, is_listable
from .position import MAX_SECRETS
from .rules import Rules
from .survey import (
    PROOF_BUDGET,
    SAMPLE_SIZE,
    Survey,
    estimated_count,
    even_sample,
    some_code_fits,
    survey,
    usual_budget,
)

_MOST_SEARCHED = 128  # rows: each of so many is left out in turn, in a search for suspects
_GLANCE_BUDGET = PROOF_BUDGET // 64
_SUSPECTS_BUDGET = 4 * PROOF_BUDGET  # for all those together


@dataclass(frozen=True, eq=False)
class WidePosition:
    """Nothing is searched until it is asked for, and what a search finds depends on the turns alone.

    Codes that are all known are handed down to later positions, so that a set never stops being exact.
    A reply may hide a win: such a guess is a candidate only when nothing else is left.
    """

    rules: Rules
    game: WideGame
    turns: tuple[Turn, ...] = ()
    earlier: KnownCodes | None = None  # those that fit the first turns, if they are known
    earlier_turns: int = 0

    def __reduce__(self) -> tuple[Any, ...]:
        return wide_position_after, (self.rules, self.turns)

    def after(self, guess: str, reply: Reply) -> "WidePosition":
        return self.after_all([(guess, reply)])

    def after_all(self, turns: Iterable[Turn]) -> "WidePosition":
        part_of = game_of(self.rules).feedback.part_of
        every_turn = tuple(dict.fromkeys([*self.turns, *((guess, part_of(reply)) for guess, reply in turns)]))
        if len(every_turn) == len(self.turns):
            return self
        if (known := vars(self).get("_unguessed")) is not None:  # it has been worked out already
            return WidePosition(self.rules, self.game, every_turn, known, len(self.turns))
        return WidePosition(self.rules, self.game, every_turn, self.earlier, self.earlier_turns)

    @property
    def exact(self) -> bool:
        return self.earlier is not None or self._unguessed is not None

    @property
    def lost(self) -> bool:
        """Whether no code was found that fits, though some may."""
        return not self.found and not self.exact

    @property
    def size(self) -> int:
        if self.exact:
            return len(self)
        if not self.turns:
            return game_of(self.rules).secrets.count
        return max(1, len(self.survey.fits), 0 if self.survey.saturated else self._estimate)

    def __bool__(self) -> bool:
        if self._hidden_wins or not self.turns:
            return True
        is_listed = self.earlier is not None and self.earlier.is_listed
        if not is_listed and self._some_fit is not None:  # a search is quicker than counting
            return self._some_fit
        return self.earlier is None or len(self) > 0

    def __contains__(self, code: str) -> bool:
        secrets = game_of(self.rules).secrets
        if secrets.fault(code, "secret"):
            return False
        pegs = secrets.indices(code)
        return not self._rows.broken(pegs) or (pegs in self._hidden_wins and pegs in self.found)

    def __len__(self) -> int:
        return len(self.known)

    def __iter__(self) -> Iterator[str]:
        length = self.rules.length
        for text in map(game_of(self.rules).secrets.spell, self.index_chunks()):
            yield from (text[start : start + length] for start in range(0, len(text), length))

    def code_at(self, rank: int) -> str:
        return game_of(self.rules).secrets.spell(*self.known.codes_at([rank]))

    def index_chunks(self) -> Iterator[bytes]:
        return self.known.chunks()

    def sample(self, count: int, seed: int) -> list[str]:
        source = Random(f"sample {seed}")
        if self.exact:
            codes = self.known.codes_at(source.sample(range(len(self)), min(count, len(self))))
        else:
            codes = even_sample(self._rows, count, source.getrandbits(64))
            codes = list(dict.fromkeys(codes + self.found)) if len(codes) < count else codes
            codes = source.sample(codes, min(count, len(codes)))
        return list(map(game_of(self.rules).secrets.spell, codes))

    def parts(self, guess: str) -> dict[Reply, int]:
        """The sizes of those that are not empty. If not exact, a sample's are scaled up to `size`."""
        _, guesses, feedback = game_of(self.rules)
        codes = self.known if self.exact else KnownCodes.listed(self.game, b"".join(self.found))
        sizes = zip(feedback.parts, codes.part_sizes(guesses.indices(guess)), strict=True)
        parts = {part: size * self.size // len(codes) for part, size in sorted(sizes) if size}
        if guess in self:
            parts[feedback.win] = 1
        return parts

    def suspects(self, history: Sequence[Turn]) -> list[int]:
        """The rows, from 1, without any one of which a code was found that fits."""
        part_of = game_of(self.rules).feedback.part_of
        history = [(guess, part_of(reply)) for guess, reply in history]
        turns = list(dict.fromkeys(history))
        searched, whole = turns[:_MOST_SEARCHED], self.after_all(turns)
        # A code that breaks one row alone shows that row to be a suspect, with no search of its own.
        witnesses = [] if whole.earlier is not None else list(whole.survey.misses)
        if len(turns) > len(searched):
            witnesses += self.after_all(searched).found
        broken = map(Rows(self.game, self._as_rows(turns)).broken, witnesses)
        blamed = {turns[rows[0]] for rows in broken if len(rows) == 1}
        for turn in set(searched) - blamed:
            rest = self.after_all(other for other in turns if other != turn)
            if rest._is_found(_SUSPECTS_BUDGET // len(searched)):  # noqa: SLF001
                blamed.add(turn)
        return [row for row, turn in enumerate(history, 1) if turn in blamed and history.count(turn) == 1]

    @property
    def budget(self) -> int:
        return usual_budget(game_of(self.rules).secrets)

    @LazyAttribute
    def survey(self) -> Survey:
        return survey(self._rows, self.budget)

    @LazyAttribute
    def found(self) -> list[bytes]:
        """Some codes that fit, for choosing a guess: all of them, or as even a sample as could be had."""
        if not is_listable(game_of(self.rules).secrets) and self.survey.fits:
            return self.survey.fits
        if not self.exact:
            return self._hidden_wins
        return self.known.codes_at(range(0, len(self), len(self) // SAMPLE_SIZE + 1))

    @LazyAttribute
    def known(self) -> KnownCodes:
        """Of a position that is exact."""
        assert self._unguessed is not None
        return self._unguessed or KnownCodes.listed(self.game, b"".join(self._hidden_wins))

    @LazyAttribute
    def _unguessed(self) -> KnownCodes | None:
        """The codes that fit with no hidden win, if they can all be known."""
        if self.earlier is not None:
            return self.earlier.after(self._as_rows(self.turns[self.earlier_turns :]))
        codes, complete = self.survey.fits, self.survey.complete
        if not complete and self.turns and (len(codes) < SAMPLE_SIZE or self._estimate < 2 * MOST_LISTED):
            codes, complete = list_codes(self._rows, MOST_LISTED, PROOF_BUDGET)
        return KnownCodes.listed(self.game, b"".join(codes)) if complete else None

    @LazyAttribute
    def _hidden_wins(self) -> list[bytes]:
        """The guesses that fit every turn, if their own replies meant the win."""
        secrets, _, feedback = game_of(self.rules)
        return sorted(
            secrets.indices(code)
            for code in {guess for guess, reply in self.turns if feedback.may_hide_win(reply)}
            if not secrets.fault(code, "secret")
            and all(feedback.allows(code, turn) for turn in self.turns)
        )

    @LazyAttribute
    def _some_fit(self) -> bool | None:
        """Where a glance does not tell, the survey mostly does, and the next guess needs that anyway."""
        if (fits := some_code_fits(self._rows, _GLANCE_BUDGET)) is not None:
            return fits
        return bool(self.survey.fits) or some_code_fits(self._rows, PROOF_BUDGET)

    @LazyAttribute
    def _estimate(self) -> int:
        return estimated_count(self._rows, game_of(self.rules).secrets.count, self.budget)

    @LazyAttribute
    def _rows(self) -> Rows:
        return Rows(self.game, self._as_rows(self.turns))

    def _as_rows(self, turns: Iterable[Turn]) -> list[Row]:
        _, guesses, feedback = game_of(self.rules)
        return [
            (guesses.indices(guess), feedback.part_index[feedback.part_of(reply)]) for guess, reply in turns
        ]

    def _is_found(self, budget: int) -> bool:
        if self.earlier is not None or self._hidden_wins:
            return bool(self)
        return bool(some_code_fits(self._rows, budget))


def wide_position_after(rules: Rules, history: Iterable[Turn] = ()) -> WidePosition:
    return wide_start(rules).after_all(history)


@lru_cache(maxsize=8)
def wide_start(rules: Rules) -> WidePosition:
    game, secrets = WideGame(*game_of(rules)), game_of(rules).secrets
    everything = KnownCodes.everything(game, secrets) if secrets.count <= MAX_SECRETS else None
    return WidePosition(rules, game, (), everything)
