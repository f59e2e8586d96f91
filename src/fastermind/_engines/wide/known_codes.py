"""A set of wide codes that are all known. They are listed if they are few, and otherwise counted."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import accumulate

from ..._base.caching import LazyAttribute
from ..._core.wide import census
from ..._core.wide.blocks import Blocks
from ..._core.wide.game import Clues, WideGame
from ..._game.spaces import CodeSpace

MOST_LISTED = 1 << 17  # a larger set of codes is counted and not listed; every list of words is smaller

Clue = tuple[bytes, int]  # the indices of a guess's symbols, and the index of the part that the secret is in


@dataclass(frozen=True, eq=False)
class KnownCodes:
    """The codes that fit some clues. Each is a head (its first pegs) joined to a tail (the rest).

    Only the heads and the tails are stored, and the clues say which pairs of them are in the set.
    A set that is listed has a single empty head, its whole codes as the tails, and no clues.
    """

    game: WideGame
    heads: Sequence[bytes]
    tails: Blocks
    ends: Sequence[int]  # for each head, the number of codes that have this head or an earlier one
    clues: tuple[Clue, ...] = ()

    @classmethod
    def listed(cls, game: WideGame, codes: bytes) -> "KnownCodes":
        """Lists some ascending codes, which are given with one straight after another."""
        tails = Blocks(game, codes, game.length)
        return cls(game, [b""], tails, [tails.count])

    @classmethod
    def everything(cls, game: WideGame, space: CodeSpace) -> "KnownCodes":
        if space.count <= MOST_LISTED:
            return cls.listed(game, space.every_code())
        head_length = space.length // 2
        heads = space.beginnings(head_length)
        # Without repeats, a tail's peg is a rank among the symbols that the head left, so any symbols do.
        unused = space.symbols[head_length * space.distinct :]
        rest = CodeSpace(space.length - head_length, unused, space.distinct)
        tails = Blocks(game, rest.every_code(), rest.length)
        return cls(game, heads, tails, range(rest.count, space.count + 1, rest.count))

    @property
    def is_listed(self) -> bool:
        return not self.heads[0]

    def __len__(self) -> int:
        return self.ends[-1]

    def lists(self, code: bytes) -> bool:
        """Whether a set that is listed has this code."""
        codes, length = self.tails.codes, self.game.length
        starts = range(0, len(codes), length)
        rank = bisect_left(starts, code, key=lambda start: codes[start : start + length])
        return codes[rank * length : (rank + 1) * length] == code

    def after(self, clues: Sequence[Clue]) -> "KnownCodes":
        if not clues:
            return self
        clues = (*self.clues, *clues)
        every_clue = Clues(self.game, clues)
        if not self.is_listed:
            counts = census.counts(every_clue, self.heads, self.tails)
            heads = [head for head, count in zip(self.heads, counts, strict=True) if count]
            if sum(counts) > MOST_LISTED:
                return KnownCodes(self.game, heads, self.tails, list(accumulate(filter(None, counts))), clues)
        else:
            heads = [b""]
        return self.listed(self.game, b"".join(census.codes(every_clue, heads, self.tails)))

    def part_sizes(self, guess: bytes) -> list[int]:
        return census.part_sizes(self._clues, self.heads, self.tails, guess)

    def chunks(self) -> Iterator[bytes]:
        return self._chunks(self.heads)

    def codes_at(self, ranks: Sequence[int]) -> list[bytes]:
        found, length = {}, self.game.length
        first = end = 0
        for rank in sorted(ranks):
            if rank >= end:
                head = bisect_right(self.ends, rank)
                chunk, end = next(self._chunks(self.heads[head : head + 1])), self.ends[head]
                first = end - len(chunk) // length
            found[rank] = chunk[(rank - first) * length : (rank - first + 1) * length]
        return [found[rank] for rank in ranks]

    def _chunks(self, heads: Sequence[bytes]) -> Iterator[bytes]:
        return iter([self.tails.codes]) if self.is_listed else census.codes(self._clues, heads, self.tails)

    @LazyAttribute
    def _clues(self) -> Clues:
        return Clues(self.game, self.clues)
