"""What a player can tell from a reply. All of it is worked out from the table of a scoring's replies."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import ClassVar

from .._base.caching import LazyAttribute
from .._base.errors import InvalidInput
from .scoring import Outcome, Reply, Scoring, Win
from .spaces import CodeSpace

__all__ = ["EitherOrder", "Feedback", "Reply", "Turn", "Win"]

Turn = tuple[str, Reply]  # a guess and its reply: one row of a board or a history

# Mean guesses to finish 1, 2, 4, 8, ... codes, in thousandths: smooth curves through what
# benchmarks/fit_estimate.py measures. They steer the look-ahead, and no result's truth depends on them.
_LENGTHS_BY_TWO_NUMBERS = (1000, 1500, 1820, 2020, 2290, 2590, 2850, 3110, 3380, 3660, 3950, 4240)
_LENGTHS_IN_EITHER_ORDER = (1000, 1500, 1875, 2290, 2700, 3110, 3520, 3930, 4330, 4720, 5100, 5470)
_LENGTHS_BY_ONE_NUMBER = (1000, 1500, 2050, 2600, 3140, 3670, 4200, 4720, 5240, 5760, 6280, 6800)


@dataclass(frozen=True)
class Feedback:
    """Replies that are told in order. A *part* is a reply as far as a player can tell it from others."""

    scoring: Scoring

    either_order: ClassVar[bool] = False

    @LazyAttribute
    def length(self) -> int:
        return self.scoring.length

    @LazyAttribute
    def win(self) -> Reply:
        return Win(self.length, 0)

    # Replies

    @LazyAttribute
    def table(self) -> dict[Outcome, Reply]:
        """The reply, in order, to each outcome: the win, then those with the most symbols in common."""
        misses = {outcome: self.scoring.reply(*outcome) for outcome in _misses(self.length)}
        return {(self.length, self.length): self.win, **misses}

    def reply_for(self, placed: int, common: int) -> Reply:
        return self.table[placed, common]

    def score(self, secret: str, guess: str) -> Reply:
        """Always in order."""
        return self.scoring.score(secret, guess)

    @LazyAttribute
    def replies(self) -> dict[tuple[int, int], Reply]:
        """Every reply that a player may be told, by its numbers. Numbers alone never make a `Win`."""
        given = {Reply(*reply) for outcome, reply in self.table.items() if self.scoring.can_happen(*outcome)}
        if self.either_order:
            given |= {Reply(second, first) for first, second in given}
        return {reply: reply for reply in sorted(given)}

    def is_possible(self, reply: Reply) -> bool:
        return reply in self.replies

    def checked(self, reply: Reply) -> Reply:
        if sum(reply) > self.length:
            raise InvalidInput(f"the reply {tuple(reply)} has more pegs than the {self.length} positions")
        if self.is_possible(reply):
            return reply
        if reply == self.table[self.length - 1, self.length]:
            cause = "with all the others placed, the last symbol has no wrong place to be in"
        else:
            cause = self.scoring.refusal.format(length=self.length)
        raise InvalidInput(f"no code gives the reply {tuple(reply)}: {cause}")

    @LazyAttribute
    def counts(self) -> list[str]:
        """The names of the numbers that replies tell, the win aside."""
        scoring = replace(self.scoring, length=max(self.length, 2))  # a lone peg is placed only by a win
        replies = [scoring.reply(*outcome) for outcome in _misses(scoring.length)]
        return [name for name in Reply._fields if any(getattr(reply, name) for reply in replies)]

    @property
    def order_matters(self) -> bool:
        return len(self.counts) == 2 and not self.either_order

    # Parts

    def part_of(self, reply: Reply) -> Reply:
        """The part that a reply points to, if the game goes on."""
        return reply

    def may_hide_win(self, reply: Reply) -> bool:
        """Whether this reply could be the win, and could also be given to a guess that did not win."""
        return self.win_is_ambiguous and self.length in reply and type(reply) is not Win

    @LazyAttribute
    def win_is_ambiguous(self) -> bool:
        """Whether a guess that does not win may be told the numbers of the win."""
        return self.either_order and Reply(0, self.length) in self.table.values()

    def told(self, reply: Reply) -> Reply:
        """What a player learns from a true reply: the win, or its part."""
        return self.win if reply == self.win else self.part_of(reply)

    def allows(self, secret: str, turn: Turn) -> bool:
        """Whether a secret could have given the turn's reply, even as a win that the reply hides."""
        guess, reply = turn
        if secret == guess and self.may_hide_win(reply):
            return True
        return self.told(self.score(secret, guess)) == self.part_of(reply)

    def part_for(self, placed: int, common: int) -> Reply:
        return self.told(self.table[placed, common])

    @LazyAttribute
    def parts(self) -> list[Reply]:
        """In the engine's order, which is that of the table."""
        return list(filter(self.is_possible, dict.fromkeys(map(self.told, self.table.values()))))

    @LazyAttribute
    def part_index(self) -> dict[Reply, int]:
        return {part: index for index, part in enumerate(self.parts)}

    def outcomes_in(self, part: Reply) -> list[Outcome]:
        """Those that can happen."""
        return self._outcomes_by_part[part]

    @LazyAttribute
    def _outcomes_by_part(self) -> dict[Reply, list[Outcome]]:
        found: dict[Reply, list[Outcome]] = {part: [] for part in self.parts}
        for outcome in self.table:
            if self.scoring.can_happen(*outcome):
                found[self.part_for(*outcome)].append(outcome)
        return found

    # What a search may rely on

    def groups_by(self, key: Callable[[int, int], object]) -> bool:
        """Whether two outcomes that do not win share a part exactly when they share a key."""
        pairs = {(key(*outcome), self.part_for(*outcome)) for outcome in _misses(self.length)}
        keys, parts = zip(*pairs, strict=True)
        return len(pairs) == len(set(keys)) == len(set(parts))

    @LazyAttribute
    def ignores_common(self) -> bool:
        """Whether a part depends on nothing but the symbols placed."""
        return all(
            self.part_for(placed, common) == self.part_for(placed, placed)
            for placed, common in _misses(self.length)
        )

    @LazyAttribute
    def orderless(self) -> bool:
        """Whether a guess's other orderings are a part of their own, and every ordering gets its replies."""
        if self.length == 1 or self.scoring.answers_repeats:  # then all in common need not mean an ordering
            return False
        orderings = self.part_for(0, self.length)
        return all(
            self.part_for(placed, common) == self.part_for(0, common)
            and (self.part_for(placed, common) == orderings) == (common == self.length)
            for placed, common in _misses(self.length)
        )

    def branching(self, secrets: CodeSpace) -> int:
        """No guess makes more parts than this, besides the win."""
        spread = self.length  # the most by which two secrets differ in what they have in common with a guess
        if secrets.distinct and not self.scoring.answers_repeats:
            spread = len(secrets.symbols) - self.length  # a secret lacks only so many of the guess's symbols

        def parts_up_to(most: int) -> int:
            return sum(
                any(most - spread <= common <= most for _, common in self.outcomes_in(part))
                for part in self.parts[1:]
            )

        return max(map(parts_up_to, range(self.length + 1)))

    @property
    def typical_lengths(self) -> tuple[int, ...]:
        if len(self.counts) < 2:
            return _LENGTHS_BY_ONE_NUMBER  # without any wait for the right ordering, which no guess changes
        return _LENGTHS_IN_EITHER_ORDER if self.either_order else _LENGTHS_BY_TWO_NUMBERS


class EitherOrder(Feedback):
    """A reply's two numbers may be swapped. A part has the smaller first; the win stays (length, 0)."""

    either_order = True

    def part_of(self, reply: Reply) -> Reply:
        if self.length in reply and not self.may_hide_win(reply):
            return self.win
        return Reply(*sorted(reply))


def _misses(length: int) -> list[Outcome]:
    """Every outcome but the win, with the one that may be unable to happen."""
    return [
        (placed, common)
        for common in range(length, -1, -1)
        for placed in range(common + 1)
        if placed < length
    ]
