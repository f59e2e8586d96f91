"""Other ways to take the same rows: most people do not know that their game's rules are unusual."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from .._base.errors import InvalidInput
from .._engines.packed.position import MAX_SECRETS
from .._game.codes import read_reply
from .._game.feedback import Reply, Turn
from .._game.game import game_of
from .._game.reply_orders import ORDERS, Pair, meant, written
from .._game.rules import Rules
from .._game.scoring import SCORINGS

MAX_REPEATING_SECRETS = 2_000_000  # a larger neighbouring game is not worth the wait

_ORDER_MEANINGS = (
    "the two numbers were the placed symbols, then the misplaced",
    "the two numbers of every reply were swapped, the misplaced coming first",
    "the first number counts the placed symbols too, and the second those alone",
    "the second number counts the placed symbols too",
)


class Neighbour(NamedTuple):
    meaning: str
    flags: str
    rules: Rules
    reread: Callable[[Pair], Pair] = lambda reply: reply

    def reply_for(self, reply: Pair) -> Reply | None:
        """None if no game of these rules gives it."""
        try:
            return read_reply(self.rules, self.reread(reply))
        except InvalidInput:
            return None

    def history_for(self, history: Sequence[Turn]) -> list[Turn] | None:
        rows = [(guess, reply) for guess, given in history if (reply := self.reply_for(given))]
        return rows if len(rows) == len(history) else None


def neighbours(rules: Rules, order: str | None) -> Iterator[Neighbour]:
    """One change each. `order` is that in which the replies were read."""
    yield from _with_more_secrets(rules)
    if game_of(rules).feedback.order_matters:
        yield from _in_other_orders(rules, order)
    yield from _with_other_scorings(rules, order)


def flags_that_allow(rules: Rules, reply: Pair, order: str | None) -> list[str]:
    """For a reply that no game of these rules gives."""
    allowing = (neighbour for neighbour in neighbours(rules, order) if neighbour.reply_for(reply))
    return [neighbour.flags for neighbour in allowing if not neighbour.rules.unordered_reply]


def _with_more_secrets(rules: Rules) -> Iterator[Neighbour]:
    repeats = replace(rules, distinct_secret=False, distinct_guess=False)
    flags = "--no-distinct-secret" + " --no-distinct-guess" * rules.distinct_guess
    own = game_of(rules).secrets.count
    if own < game_of(repeats).secrets.count <= MAX_REPEATING_SECRETS:
        yield Neighbour("the secret may repeat a symbol", flags, repeats)
    if own < game_of(zero := replace(rules, leading_zero=True)).secrets.count <= MAX_SECRETS:
        yield Neighbour("the secret may start with 0", "--leading-zero", zero)


def _in_other_orders(rules: Rules, order: str | None) -> Iterator[Neighbour]:
    for other, meaning in zip(ORDERS, _ORDER_MEANINGS, strict=True):
        if other != (order or ORDERS[0]):
            yield Neighbour(meaning, f"--reply-order {other}", rules, partial(_reordered, order, other))
    either = replace(rules, unordered_reply=True)
    meaning = "a reply's two numbers may come in either order"
    yield Neighbour(meaning, "--unordered-reply", either, partial(written, order=order))


def _with_other_scorings(rules: Rules, order: str | None) -> Iterator[Neighbour]:
    for name, scoring in SCORINGS.items():
        needs_repeats = scoring.answers_repeats  # without them it scores as the standard one does
        if name == rules.scoring or (needs_repeats and rules.distinct_guess):
            continue
        other = Neighbour(scoring.meaning, f"--scoring {name}", replace(rules, scoring=name))
        swapped = other._replace(reread=partial(_reordered, ORDERS[0], ORDERS[1]))
        own_numbers, its_numbers = (len(game_of(each).feedback.counts) for each in (rules, other.rules))
        # Between two scorings of one number, that number stands for the other count.
        yield swapped if own_numbers == its_numbers == 1 else other
        order_was_assumed = order is None and not rules.unordered_reply
        if own_numbers > its_numbers and order_was_assumed:
            yield swapped._replace(flags=f"{other.flags} --reply-order {ORDERS[1]}")


def _reordered(read_as: str | None, order: str, reply: Pair) -> Pair:
    return meant(written(reply, read_as), order)
