"""A position of a game that is too large to pack, or is played on a list of words."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from random import Random
from typing import Any

from ..._base.caching import LazyAttribute
from ..._core.wide.game import Clues, WideGame
from ..._game.feedback import Reply, Turn
from ..._game.game import game_of
from ..._game.rules import Rules
from ..packed.position import MAX_SECRETS
from .findings import Findings
from .known_codes import KnownCodes, Clue, is_listable
from .survey import PROOF_BUDGET, SURVEY_SIZE, Survey, find_one, usual_budget

_MOST_SEARCHED = 128  # rows: each of so many is left out in turn, in a search for suspects
_SUSPECTS_BUDGET = 4 * PROOF_BUDGET  # for all those together
LONG_HISTORY = 64  # turns: past so many, the cost of one more turn must not grow with their number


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
    witness: bytes | None = None  # a code that was found earlier and still fits, so that none is searched for

    def __reduce__(self) -> tuple[Any, ...]:
        return wide_position_after, (self.rules, self.turns)

    def after(self, guess: str, reply: Reply) -> "WidePosition":
        """A long history leaves out each turn that is known to rule nothing out."""
        if len(self.turns) < LONG_HISTORY:
            return self.after_all([(guess, reply)])
        # Listing the codes may be dear and may fail, so it is tried again only when the turns have doubled.
        known = self._unguessed if self._is_listed or len(self.turns).bit_count() == 1 else None
        after = self._extended([(guess, game_of(self.rules).feedback.part_of(reply))])
        rules_nothing_out = known is not None and known.is_listed and after._codes_kept == self._codes_kept  # noqa: SLF001
        return self if rules_nothing_out else after

    def after_all(self, turns: Iterable[Turn]) -> "WidePosition":
        part_of, old = game_of(self.rules).feedback.part_of, set(self.turns)
        told = dict.fromkeys((guess, part_of(reply)) for guess, reply in turns)
        new = [turn for turn in told if turn not in old]
        return self._extended(new) if new else self

    def _extended(self, new: list[Turn]) -> "WidePosition":
        """The position after more turns. It inherits whatever this one has worked out already."""
        known, findings = vars(self).get("_unguessed"), vars(self).get("_findings")
        earlier, earlier_turns = (
            (self.earlier, self.earlier_turns) if known is None else (known, len(self.turns))
        )
        witness = self.witness or (findings and findings.witness)
        if witness and Clues(self.game, self._as_rows(new)).broken(witness):
            witness = None
        return WidePosition(self.rules, self.game, (*self.turns, *new), earlier, earlier_turns, witness)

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
        return max(self._findings.size, len(self.found))

    @property
    def is_plentiful(self) -> bool:
        return not self._is_listed and len(self._findings.short_listing.fits) > SURVEY_SIZE

    def __bool__(self) -> bool:
        if self.witness or not self.turns:
            return True
        if not self._is_listed:  # a search is quicker than counting
            fits, complete, *_ = self._findings.first_fit
            if fits or complete:
                return bool(fits or self._hidden_wins)
        return self.earlier is None or len(self) > 0

    def __contains__(self, code: str) -> bool:
        secrets = game_of(self.rules).secrets
        if secrets.fault(code, "secret"):
            return False
        pegs = secrets.indices(code)
        return not self._findings.rows.broken(pegs) or (pegs in self._hidden_wins and pegs in self.found)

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
            count = min(count, self.size)
            pool = self._findings.pool(count, source.getrandbits(64)) or self._hidden_wins
            codes = source.sample(pool, min(count, len(pool)))
        return list(map(game_of(self.rules).secrets.spell, codes))

    def parts(self, guess: str) -> dict[Reply, int]:
        """The sizes of those that are not empty. If not exact, a sample's are scaled up to `size`."""
        _, guesses, feedback = game_of(self.rules)
        if self.exact:
            codes = self.known
        else:
            codes = KnownCodes.listed(self.game, b"".join(self._findings.fits or self._hidden_wins))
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
        broken = map(Clues(self.game, self._as_rows(turns)).broken, witnesses)
        blamed = {turns[rows[0]] for rows in broken if len(rows) == 1}
        for turn in set(searched) - blamed:
            rest = self.after_all(other for other in turns if other != turn)
            if rest._is_found(_SUSPECTS_BUDGET // len(searched)):  # noqa: SLF001
                blamed.add(turn)
        return [row for row, turn in enumerate(history, 1) if turn in blamed and history.count(turn) == 1]

    @property
    def budget(self) -> int:
        return usual_budget(game_of(self.rules).secrets)

    @property
    def survey(self) -> Survey:
        return self._findings.survey

    @LazyAttribute
    def _findings(self) -> Findings:
        return Findings(game_of(self.rules).secrets, Clues(self.game, self._as_rows(self.turns)))

    @LazyAttribute
    def found(self) -> list[bytes]:
        """Some codes that fit, for choosing a guess: all of them, or as even a sample as could be had."""
        is_long_and_exact = len(self.turns) >= LONG_HISTORY and self.exact
        if not (is_listable(game_of(self.rules).secrets) or is_long_and_exact) and self.survey.fits:
            return self.survey.fits
        if not self.exact:
            return self._hidden_wins
        return self.known.codes_at(range(0, len(self), len(self) // SURVEY_SIZE + 1))

    @LazyAttribute
    def known(self) -> KnownCodes:
        """Of a position that is exact."""
        assert self._unguessed is not None
        return self._unguessed or KnownCodes.listed(self.game, b"".join(self._hidden_wins))

    @LazyAttribute
    def _unguessed(self) -> KnownCodes | None:
        """The codes that fit with no hidden win, if they can all be known."""
        if self.earlier is None:
            codes = self._findings.every_code() if self.turns else None
        elif self.turns and not self._is_listed and self._findings.short_listing.complete:
            codes = self._findings.short_listing.fits  # late in a game, that search is quicker than counting
        else:
            return self.earlier.after(self._as_rows(self.turns[self.earlier_turns :]))
        return None if codes is None else KnownCodes.listed(self.game, b"".join(codes))

    @LazyAttribute
    def _hidden_wins(self) -> list[bytes]:
        """The guesses that fit every turn, if their own replies meant the win."""
        secrets, _, feedback = game_of(self.rules)
        return sorted(
            secrets.indices(code)
            for code in {guess for guess, reply in self.turns if feedback.may_hide_win(reply)}
            if not secrets.fault(code, "secret") and all(feedback.allows(code, turn) for turn in self.turns)
        )

    @property
    def _is_listed(self) -> bool:
        """Whether its codes can be picked from an earlier list, with no search."""
        return self.earlier is not None and self.earlier.is_listed

    @property
    def _codes_kept(self) -> tuple[int, int]:
        """How many codes fit without a hidden win, and how many with one. A turn can only rule some out."""
        return len(self._unguessed or ()), len(self._hidden_wins)

    def _as_rows(self, turns: Iterable[Turn]) -> list[Clue]:
        _, guesses, feedback = game_of(self.rules)
        return [(guesses.indices(guess), feedback.part_index[part]) for guess, part in turns]

    def _is_found(self, budget: int) -> bool:
        if self.earlier is not None or self._hidden_wins:
            return bool(self)
        return bool(find_one(self._findings.rows, budget).fits)


def wide_position_after(rules: Rules, history: Iterable[Turn] = ()) -> WidePosition:
    return wide_start(rules).after_all(history)


@lru_cache(maxsize=8)
def wide_start(rules: Rules) -> WidePosition:
    game, secrets = WideGame(*game_of(rules)), game_of(rules).secrets
    everything = KnownCodes.everything(game, secrets) if secrets.count <= MAX_SECRETS else None
    return WidePosition(rules, game, (), everything)
