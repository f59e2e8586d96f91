"""Advice on the options for reading replies. It suggests only options that work on the replies as written."""

import shlex
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import groupby

from .._game.reply_orders import MISPLACED_FIRST, ORDERS, PLACED_FIRST, ReplyOrder
from .naming import OPTIONS, OTHER, Names
from .sentences import counts_of, meaning
from .tokens import COUNTS, Token, Tokens, has, tokens
from .vocabulary import Kind, Vocabulary

ORDER_OPTION = "--reply-order"
SWAPS = {PLACED_FIRST, MISPLACED_FIRST}  # each of these two orders is the other turned round


@dataclass
class Usage:
    """A record of how the replies were written, which shows whether an option has any effect on them."""

    has_bare: bool = False  # some reply is two bare numbers, whose order only --reply-order gives
    has_stated: bool = False  # words, marks or a header say what some reply's numbers count
    names: dict[Kind, set[str]] = field(default_factory=lambda: {count: set() for count in COUNTS})
    own_counts: set[Kind] = field(default_factory=set)  # the counts seen under the game's own names

    def note_names(self, text: str, words: Tokens) -> None:
        names = [token for token in words if token.is_name]
        for name, count in zip(names, counts_of(names), strict=True):
            self.names[count].add(text[name.start : name.end])
            if name.is_a(Kind.OWN):
                self.own_counts.add(count)

    def workable(self, flags: str, order: ReplyOrder | None) -> str | None:
        """Returns options that have the effect of `flags` on these replies, or None if no options do.

        `order` is the order in which the replies were read.
        """
        if ORDER_OPTION not in flags or not self.has_stated:
            return flags
        is_swap = {order or PLACED_FIRST, ORDERS.get(flags.removeprefix(f"{ORDER_OPTION} "))} == SWAPS
        return flags_for(self.swapped_names()) or None if is_swap else None

    def swapped_names(self) -> Names:
        """The names that would swap the two counts of every reply, or () if no names would."""
        if self.has_bare or not all(map(_are_one_word, self.names.values())):
            return ()
        return tuple((count, min(self.names[OTHER[count]])) for count in COUNTS)


def _are_one_word(names: set[str]) -> bool:
    """Whether the names are all one word, apart from case and plural, as "Bull" and "bulls" are."""
    return len({name.casefold().removesuffix("s") for name in names}) == 1


def flags_for(names: Names) -> str:
    flags = []
    for count, text in sorted(names, key=lambda name: COUNTS.index(name[0])):
        is_like_a_flag = text.startswith("-") and text != "-"
        flags.append(f"{OPTIONS[count]}{'=' if is_like_a_flag else ' '}{shlex.quote(text)}")
    return " ".join(flags)


def likely_names(vocabulary: Vocabulary, replies: Iterable[str]) -> Names:
    """Guesses the names of the counts from the first reply, and from later ones if it has only one name."""
    found: dict[str, str] = {}
    for reply in replies:
        for name in _names_in(vocabulary, reply):
            found.setdefault(name.casefold().removesuffix("s"), name)
        if len(found) != 1:
            break
    if len(names := list(found.values())) > 2:
        return ()
    known = [meaning(tokens(vocabulary, name)) for name in names]
    is_reversed = known[:1] == [Kind.MISPLACED] or known[1:] == [Kind.PLACED]
    return tuple(zip(reversed(COUNTS) if is_reversed else COUNTS, names, strict=False))


def _names_in(vocabulary: Vocabulary, reply: str) -> Iterator[str]:
    """The phrases between the numbers of a reply or, if it has none, its marks."""
    words = tokens(vocabulary, reply)
    if has(words, Kind.NUMBER):
        for is_number, group in groupby(words, key=lambda token: token.is_a(Kind.NUMBER)):
            if not is_number and (phrase := list(filter(_may_name, group))):
                yield reply[phrase[0].start : phrase[-1].end]
        return
    for token in filter(_may_name, words):
        text = reply[token.start : token.end]
        is_row_of_marks = token.is_a(Kind.UNKNOWN) and len(set(text)) <= 2
        yield from text if is_row_of_marks else [text]


def _may_name(token: Token) -> bool:
    return not (token.is_filler or token.is_a(Kind.AND, Kind.HOLE) or token.word == "-")
