"""Other ways to take the same rows: most people do not know that their game's rules are unusual."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import Any, NamedTuple

from .._base.errors import InvalidInput
from .._game.forms import Row, Turn
from .._game.game import Game
from .._game.limits import MAX_COUNTED_SECRETS
from .._game.reply_orders import MISPLACED_FIRST, ORDERS, PLACED_FIRST, Pair, ReplyOrder
from .._game.rules import Rules, game_of
from .._game.scoring import SCORINGS, AnyReply

MAX_REPEATING_SECRETS = 2_000_000  # a larger neighbouring game is not worth the wait


class Neighbour(NamedTuple):
    """A game that differs from the one being played in one rule, or in how its replies are read."""

    meaning: str  # this ends the sentence "Every row would fit if ..."
    flags: str  # the options that change the rules
    rules: Rules
    reread: Callable[[Pair], Pair] | None = None  # this changes a reply's numbers, if they were misread
    order: ReplyOrder | None = None  # the order in which the numbers must be read, if that changes too

    def reply_for(self, reply: Any) -> AnyReply | None:
        """Returns what a reply would be in the neighbouring game, or None if that game never gives it."""
        try:
            return game_of(self.rules).read_stated_reply(self.reread(reply) if self.reread else reply)
        except InvalidInput:
            return None

    def turns_for(self, rows: Sequence[Row]) -> tuple[Turn, ...] | None:
        reread = [(guess, reply) for guess, given in rows if (reply := self.reply_for(given))]
        return game_of(self.rules).turns_of(reread) if len(reread) == len(rows) else None


def neighbours(game: Game, order: ReplyOrder | None) -> Iterator[Neighbour]:
    """`order` is the one in which the replies were read, if the user gave one."""
    yield from _with_more_secrets(game)
    if game.feedback.order_matters:
        yield from _in_other_orders(game.rules, order or PLACED_FIRST)
    if not game.feedback.marks_positions:  # no other scoring gives marks
        yield from _with_other_scorings(game, order)


def neighbours_that_allow(game: Game, reply: Pair, order: ReplyOrder | None) -> list[Neighbour]:
    """For a reply that this game never gives, returns the neighbours in which it would be one."""
    allowing = (neighbour for neighbour in neighbours(game, order) if neighbour.reply_for(reply))
    return [neighbour for neighbour in allowing if not neighbour.rules.unordered_reply]


def _with_more_secrets(game: Game) -> Iterator[Neighbour]:
    rules, own = game.rules, game.secrets.count
    with suppress(InvalidInput):  # the larger game may be past the limit of its scoring
        repeats = replace(rules, distinct_secret=False, distinct_guess=False)
        if own < game_of(repeats).secrets.count <= MAX_REPEATING_SECRETS:
            flags = "--no-distinct-secret" + " --no-distinct-guess" * rules.distinct_guess
            yield Neighbour("the secret may repeat a symbol", flags, repeats)
    with suppress(InvalidInput):
        if own < game_of(zero := replace(rules, leading_zero=True)).secrets.count <= MAX_COUNTED_SECRETS:
            yield Neighbour("the secret may start with 0", "--leading-zero", zero)


def _in_other_orders(rules: Rules, order: ReplyOrder) -> Iterator[Neighbour]:
    for other in ORDERS.values():
        if other != order:
            yield Neighbour(other.meaning, "", rules, partial(_reordered, order, other), other)
    either = replace(rules, unordered_reply=True)
    yield Neighbour(
        "a reply's two numbers may come in either order", "--unordered-reply", either, order.write
    )


def _with_other_scorings(game: Game, order: ReplyOrder | None) -> Iterator[Neighbour]:
    rules = game.rules
    for name, scoring in SCORINGS.items():
        # Where no guess repeats a symbol, a scoring that answers repeats is the same as one that does not.
        if name == rules.scoring or (scoring.answers_repeats and rules.distinct_guess):
            continue
        other = Neighbour(scoring.meaning, f"--scoring {name}", replace(rules, scoring=name))
        swapped = other._replace(reread=MISPLACED_FIRST.read)
        own_numbers, its_numbers = _numbers_in_a_reply(game), _numbers_in_a_reply(game_of(other.rules))
        # If each scoring tells one number, what was read as placed is misplaced there, or the reverse.
        yield swapped if own_numbers == its_numbers == 1 else other
        order_was_assumed = order is None and not rules.unordered_reply
        if own_numbers > its_numbers and order_was_assumed:
            yield swapped._replace(order=MISPLACED_FIRST)


def _numbers_in_a_reply(game: Game) -> int:
    return len(game.feedback.as_counts("another scoring").counts)


def _reordered(read_as: ReplyOrder, order: ReplyOrder, reply: Pair) -> Pair:
    return order.read(read_as.write(reply))
