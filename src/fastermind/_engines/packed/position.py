"""A position: the secrets that fit the turns so far, and which turns to blame when none does."""

from bisect import bisect_left
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from random import Random
from typing import Any

from ..._base.errors import InvalidInput
from ..._core.calls.narrowing import Narrowing
from ..._core.calls.pairs import unpacked
from ..._core.sets.position import NO_LIMIT, Root
from ..._core.sets.secret_set import SecretSet
from ..._game.feedback import Reply, Turn
from ..._game.game import engine_game, game_of
from ..._game.rules import Rules, reader_of

MAX_SECRETS = 9**9
MAX_PEGS, MAX_ALPHABET = 10, 16  # of a packed code
_CHUNK = 1 << 16  # codes unpacked at a time
_SAMPLE = 1 << 10


class Position(Narrowing):
    """In the packed engine. Its base holds the sets of secrets, and has `after`."""

    __slots__ = ()

    rules: Rules
    turns: tuple[Turn, ...]
    exact = True
    lost = False
    is_plentiful = False

    @property
    def size(self) -> int:
        return len(self)

    @property
    def nbytes(self) -> int:
        return self.fitting.nbytes + (0 if self.unguessed is self.fitting else self.unguessed.nbytes)

    def __contains__(self, code: str) -> bool:
        packed = self.pack(code)
        rank = bisect_left(range(len(self)), packed, key=self.packed_at)
        return rank < len(self) and self.packed_at(rank) == packed

    def __iter__(self) -> Iterator[str]:
        unpack = game_of(self.rules).secrets.unpack
        return (unpack(code) for chunk in self.chunks() for code in memoryview(chunk).cast("Q"))

    def __reduce__(self) -> tuple[Any, ...]:
        return position_after, (self.rules, self.turns)

    def after_all(self, turns: Iterable[Turn]) -> "Position":
        position = self
        for turn in turns:
            if not (position := position.after(*turn)):
                break
        return position

    def size_of(self, guess: str, part: Reply) -> int:
        feedback = game_of(self.rules).feedback
        return self.secrets.in_part(self.pack(guess), feedback.part_index[part]).count

    def parts(self, guess: str) -> dict[Reply, int]:
        """The sizes of those that are not empty."""
        feedback = game_of(self.rules).feedback
        sizes = zip(feedback.parts, self.secrets.part_sizes(self.pack(guess)), strict=True)
        return {part: size for part, size in sorted(sizes) if size}

    def branches(self, guess: str) -> dict[Reply, int]:
        """The parts after which the game goes on."""
        parts = self.parts(guess)
        parts.pop(game_of(self.rules).feedback.win, None)
        return parts

    def most_orderings(self) -> int:
        """So many candidates, at least, differ only by the win; so some game needs as many guesses."""
        secrets, _, feedback = game_of(self.rules)
        if not feedback.orderless:
            return 1
        sample = map(secrets.unpack, memoryview(self.secrets.codes(0, len(self), _SAMPLE)).cast("Q"))
        varied = min(sample, key=lambda code: sum(map(code.count, code)))
        return 1 + self.size_of(varied, feedback.part_for(0, feedback.length))

    def sample(self, count: int, seed: int) -> list[str]:
        ranks = Random(f"sample {seed}").sample(range(len(self)), min(count, len(self)))
        return [self.code_at(rank) for rank in ranks]

    def suspects(self, history: Sequence[Turn]) -> list[int]:
        """The rows, from 1, whose removal alone lets some code fit a history that none does."""
        found, before = [], self
        for number, turn in enumerate(history, 1):
            after = before.after(*turn)
            # A turn that rules nothing out follows from earlier ones, so removing it cannot help.
            if after is not before and before.after_all(history[number:]):
                found.append(number)
            if not (before := after):
                break
        return found

    def code_at(self, rank: int) -> str:
        return game_of(self.rules).secrets.unpack(self.packed_at(rank))

    def index_chunks(self) -> Iterator[bytes]:
        return (unpacked(chunk, self.rules.length) for chunk in self.chunks())

    def packed_at(self, rank: int) -> int:
        return memoryview(self.secrets.codes(rank, rank + 1, 1)).cast("Q")[0]

    def chunks(self) -> Iterator[bytes]:
        return (self.secrets.codes(rank, rank + _CHUNK, _CHUNK) for rank in range(0, len(self), _CHUNK))

    def root(self, left: int = NO_LIMIT, most: int = MAX_SECRETS) -> Root:
        """For the engine, with all the codes or an even sample of `most`."""
        return Root(
            self.secrets.codes(0, len(self), most), [self.pack(guess) for guess, _ in self.turns], left
        )


def is_packed(rules: Rules) -> bool:
    """Whether a game fits the packed engine."""
    return not _limits_passed(rules)


def check_packed(rules: Rules) -> None:
    if limits := _limits_passed(rules):
        raise InvalidInput(
            f"this game is past the limit of trees, optimal and lookahead, which take {limits}. "
            "Play it with auto or a one-step strategy (Solver, or solve, hint and assist), "
            "and measure a player with evaluate"
        )


def _limits_passed(rules: Rules) -> str | None:
    secrets, guesses, _ = game_of(rules)
    if secrets.words is not None:
        return "no game on a list of words"
    if secrets.count > MAX_SECRETS:
        return f"at most {MAX_SECRETS:,} secrets (9^9), not {secrets.count:,}"
    if rules.length > MAX_PEGS or len(guesses.alphabet) > MAX_ALPHABET:
        return f"at most {MAX_PEGS} positions and {MAX_ALPHABET} symbols, a blank included"
    return None


def position_after(rules: Rules, history: Iterable[Turn] = ()) -> Position:
    """For turns that have been read already. It may be empty."""
    return _start(rules).after_all(history)


@lru_cache(maxsize=8)
def _start(rules: Rules) -> Position:
    check_packed(rules)
    everything = SecretSet.everything(engine_game(rules))
    return Position(rules, reader_of(rules), game_of(rules).feedback, everything)
