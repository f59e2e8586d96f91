"""A position of a game that is too large to pack, or is played on a very long list of words."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import filterfalse
from random import Random
from typing import TYPE_CHECKING

from ..._base.caching import LazyAttribute
from ..._core.wide.game import Clues
from ..._game.forms import Turn
from ..._game.scoring import AnyReply
from ..interface import Position
from .effort import PROOF_BUDGET, SURVEY_SIZE
from .findings import Findings
from .known_codes import MOST_LISTED, Clue, KnownCodes
from .survey import Survey, find_one

if TYPE_CHECKING:
    from .engine import WideEngine

_MOST_LEFT_OUT = 128  # the search for suspects leaves out each of the first so many turns, one at a time
_SUSPECTS_BUDGET = 4 * PROOF_BUDGET  # the work for all those searches together
LONG_HISTORY = 64  # past so many turns, the cost of one more turn must not grow with their number


class WidePosition(Position):
    """Nothing is searched until it is asked for, and what a search finds depends on the turns alone.

    Once every code that fits is known, later positions inherit those codes, so a set never stops being exact.
    """

    engine: "WideEngine"

    def __init__(
        self,
        engine: "WideEngine",
        turns: tuple[Turn, ...],
        earlier: KnownCodes | None,
        earlier_turns: int = 0,
        witness: bytes | None = None,
    ) -> None:
        """`earlier` has the codes that fit the first `earlier_turns` turns, if they are known.

        `witness` is a code that was found earlier and still fits, which saves the search for one.
        """
        self.engine, self.game, self.turns = engine, engine.game, turns
        self._earlier, self._earlier_turns, self._witness = earlier, earlier_turns, witness

    def after(self, turn: Turn) -> "WidePosition":
        """A long history leaves out each turn that is known to rule nothing out."""
        if len(self.turns) < LONG_HISTORY:
            return self.after_all([turn])
        # Listing the codes may be slow and may fail, so it is tried again only when the turns have doubled.
        known = self._all_codes if self._is_listed or len(self.turns).bit_count() == 1 else None
        after = self._extended([turn])
        return self if known is not None and known.is_listed and len(after) == len(known) else after

    def after_all(self, turns: Iterable[Turn]) -> "WidePosition":
        old = set(self.turns)
        new = [turn for turn in dict.fromkeys(turns) if turn not in old]
        return self._extended(new) if new else self

    def _extended(self, new: list[Turn]) -> "WidePosition":
        """Returns the position after more turns. It inherits whatever this one has worked out already."""
        known, findings = vars(self).get("_all_codes"), vars(self).get("_findings")
        earlier, earlier_turns = (
            (self._earlier, self._earlier_turns) if known is None else (known, len(self.turns))
        )
        witnesses = ([self._witness] if self._witness else []) + (findings.witnesses if findings else [])
        witness = None
        if witnesses:
            witness = next(
                filterfalse(Clues(self.engine.compiled, self._as_clues(new)).broken, witnesses), None
            )
        return WidePosition(self.engine, (*self.turns, *new), earlier, earlier_turns, witness)

    @property
    def exact(self) -> bool:
        return self._earlier is not None or self._all_codes is not None

    @property
    def lost(self) -> bool:
        return not self.found and not self.exact

    @property
    def size(self) -> int:
        if self.exact:
            return len(self)
        return self._findings.size if self.turns else self.game.secrets.count

    @property
    def is_plentiful(self) -> bool:
        return not self._is_listed and len(self._findings.short_listing.fits) > SURVEY_SIZE

    @LazyAttribute
    def stand_in(self) -> Position | None:
        if self.game.secrets.count <= MOST_LISTED:
            return None
        fits, _, is_nearly_all, _ = self.survey
        if is_nearly_all or len(fits) < self.engine.plan.codes // 4:
            return None
        return WidePosition(self.engine, self.turns, self._as_list(sorted(fits)), len(self.turns))

    def __bool__(self) -> bool:
        if self._witness or not self.turns:
            return True
        if not self._is_listed:  # searching for one code is quicker than counting them all
            fits, complete, *_ = self._findings.first_fit
            if fits or complete:
                return bool(fits)
        return len(self) > 0 if self._earlier is not None else self._survives_a_count

    @LazyAttribute
    def _survives_a_count(self) -> bool:
        """Whether a code may fit, after a count of every secret if the game allows one."""
        every_secret = self.engine.every_secret
        return every_secret is None or len(every_secret.after(self._as_clues(self.turns))) > 0

    def __contains__(self, code: str) -> bool:
        if self.game.secrets.fault(code, "secret"):
            return False
        pegs = self.game.secrets.indices(code)
        return self.known.lists(pegs) if self._is_listed else not self._findings.clues.broken(pegs)

    def __len__(self) -> int:
        return len(self.known)

    def code_at(self, rank: int) -> str:
        return self.game.secrets.from_indices(*self.known.codes_at([rank]))

    def index_chunks(self) -> Iterator[bytes]:
        return self.known.chunks()

    def sample(self, count: int, seed: int) -> list[str]:
        if self.exact:
            codes = self.known.codes_at(self._sampled_ranks(count, seed))
        else:
            source, count = Random(f"sample {seed}"), min(count, self.size)
            pool = self._findings.pool(count, source.getrandbits(64))
            codes = source.sample(pool, min(count, len(pool)))
        return list(map(self.game.secrets.from_indices, codes))

    def parts(self, guess: str) -> dict[AnyReply, int]:
        """Unless the position is exact, the parts of a sample are scaled up to `size`."""
        codes = self.known if self.exact else self._as_list(self._findings.fits)
        sizes = codes.part_sizes(self.game.guesses.indices(guess))
        parts = {part: sizes[index] for part, index in self.engine.rising_parts if sizes[index]}
        if not self.exact:
            size, sampled = self.size, len(codes)
            parts = {part: count * size // sampled for part, count in parts.items()}
            if guess in self:
                parts[self.game.feedback.win] = 1
        return parts

    def suspects(self, history: Sequence[Turn]) -> list[int]:
        """A row is a suspect only if a code was found that fits all the others, so one may be missed."""
        turns = list(dict.fromkeys(history))
        searched, whole = turns[:_MOST_LEFT_OUT], self.after_all(turns)
        # A code that breaks just one turn shows that turn to be a suspect, with no search of its own.
        witnesses = [] if self._earlier is not None else list(whole.survey.misses)
        if len(turns) > len(searched):
            witnesses += self.after_all(searched).found
        broken = map(Clues(self.engine.compiled, self._as_clues(turns)).broken, witnesses)
        blamed = {turns[indices[0]] for indices in broken if len(indices) == 1}
        for turn in set(searched) - blamed:
            rest = self.after_all(other for other in turns if other != turn)
            if rest.finds_a_code(_SUSPECTS_BUDGET // len(searched)):
                blamed.add(turn)
        return [row for row, turn in enumerate(history, 1) if turn in blamed and history.count(turn) == 1]

    def with_found(self, codes: Sequence[str]) -> Position:
        return _WithFound(self.engine, self.turns, codes)

    def finds_a_code(self, budget: int) -> bool:
        return bool(self if self._earlier is not None else find_one(self._findings.clues, budget).fits)

    @property
    def survey(self) -> Survey:
        return self._findings.survey

    @LazyAttribute
    def found(self) -> list[bytes]:
        """Some codes that fit, for choosing a guess: all of them, or as even a sample as could be had."""
        is_long_and_exact = len(self.turns) >= LONG_HISTORY and self.exact
        if self.game.secrets.count > MOST_LISTED and not is_long_and_exact and self.survey.fits:
            return self.survey.fits
        return (
            self.known.codes_at(range(0, len(self), len(self) // self.engine.plan.codes + 1))
            if self.exact
            else []
        )

    @property
    def known(self) -> KnownCodes:
        """Every code that fits. The position must be exact."""
        assert self._all_codes is not None
        return self._all_codes

    @LazyAttribute
    def _all_codes(self) -> KnownCodes | None:
        """Every code that fits, or None if they cannot all be found."""
        if self._earlier is None:
            codes = self._findings.every_code() if self.turns else None
        elif self.turns and not self._is_listed and self._findings.short_listing.complete:
            codes = self._findings.short_listing.fits  # late in a game, that search is quicker than counting
        else:
            return self._earlier.after(self._as_clues(self.turns[self._earlier_turns :]))
        return None if codes is None else self._as_list(codes)

    @LazyAttribute
    def _findings(self) -> Findings:
        return Findings(
            self.game.secrets, Clues(self.engine.compiled, self._as_clues(self.turns)), self.engine.plan
        )

    @property
    def _is_listed(self) -> bool:
        """Whether the codes can be picked from an earlier list, with no search."""
        return self._earlier is not None and self._earlier.is_listed

    def _as_list(self, codes: list[bytes]) -> KnownCodes:
        return KnownCodes.listed(self.engine.compiled, b"".join(codes))

    def _as_clues(self, turns: Iterable[Turn]) -> list[Clue]:
        indices, part_index = self.game.guesses.indices, self.game.feedback.part_index
        return [(indices(guess), part_index[part]) for guess, part in turns]


class _WithFound(WidePosition):
    """A position whose only known codes were given to it. Later positions search for codes afresh."""

    exact, stand_in = False, None

    def __init__(self, engine: "WideEngine", turns: tuple[Turn, ...], codes: Sequence[str]) -> None:
        super().__init__(engine, turns, None)
        self._given = engine.holding(codes, turns)
        vars(self)["found"] = list(map(self.game.secrets.indices, codes))

    @property
    def size(self) -> int:
        return len(self._given)

    def __bool__(self) -> bool:
        return True

    def __contains__(self, code: str) -> bool:
        return code in self._given or super().__contains__(code)

    def sample(self, count: int, seed: int) -> list[str]:
        return self._given.sample(count, seed)

    def parts(self, guess: str) -> dict[AnyReply, int]:
        return self._given.parts(guess)
