"""The one reply that a text can mean, or else a message that says why there is none."""

import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from functools import lru_cache

from .._base.checks import quote
from .._base.errors import InvalidInput
from .._game.game import Game
from .._game.reply_orders import PLACED_FIRST, TOTAL_FIRST, Pair, ReplyOrder
from .._game.scoring import Reply
from .._play.neighbours import flags_that_allow
from .advice import Usage, flags_for, likely_names
from .forms import FORMS
from .naming import OPTIONS, OTHER, vocabulary_with
from .sentences import ASIDES, Setting, is_either
from .tokens import COUNTS, Token, Tokens, has, said, tokens
from .vocabulary import Kind, Vocabulary

Order = tuple[Kind, ...]  # what each of two bare numbers counts

LONG_DASH = "\N{EM DASH}"  # may stand for one hyphen, or for two that autocorrect has joined
CIRCLES, SQUARES = set("●○•"), set("■□")
EMPTY_CELL = re.compile(r"[,;].*[,;]|\| ?\||0 ?[:/]")  # beside a lone 0, as in `,,0` and `0/`

TRIES_LEFT = [
    [Kind.TRIES, Kind.LEFT, Kind.NUMBER],  # tries left: 9
    [Kind.LEFT, Kind.TRIES, Kind.NUMBER],  # remaining guesses: 9
    [Kind.LEFT, Kind.NUMBER, Kind.TRIES, Kind.LEFT],  # noch 9 Versuche übrig
    [Kind.NUMBER, Kind.LEFT, Kind.TRIES, Kind.LEFT],  # 9 more tries to go
    [Kind.NUMBER, Kind.TRIES, Kind.LEFT],
    [Kind.NUMBER, Kind.LEFT, Kind.TRIES],
    [Kind.LEFT, Kind.NUMBER, Kind.TRIES],
]
TRIES_IN_BRACKETS = [  # without the brackets, these numbers could be the reply's
    [Kind.TRIES, Kind.NUMBER, Kind.NUMBER],  # (try 3 of 12)
    [Kind.NUMBER, Kind.NUMBER, Kind.TRIES, Kind.LEFT],  # (9/12 tries left)
    [Kind.TRIES, Kind.NUMBER],
    [Kind.NUMBER, Kind.TRIES],
    [Kind.NUMBER, Kind.LEFT],
    [Kind.LEFT, Kind.NUMBER],
]


class Replies:
    """Reads the replies of one game. It takes them all at once, since any reply may decide what B means."""

    def __init__(
        self, game: Game, vocabulary: Vocabulary, texts: Sequence[str] = (), headers: Iterable[str] = ()
    ) -> None:
        self._game, self._feedback, self._texts, self._headers = game, game.feedback, texts, headers
        self.counts = tuple(map(Kind, self._feedback.counts))
        words = (token for text in (*texts, *headers) for token in tokens(vocabulary, text))
        names = frozenset(token.word for token in words if token.is_count)
        self._setting = Setting(game.length, self.counts, vocabulary, around=names)

    def would_change(self, text: str, more: str) -> bool:
        """Whether the reply `text` would be read differently with `more` appended."""
        wholes = [whole for whole in (f"{text} {more}", text + more) if self.is_reply(whole)]
        return any(_readings(whole, self._setting) != _readings(text, self._setting) for whole in wholes)

    def is_reply(self, text: str) -> bool:
        words = said(self._tokens(text))
        is_win = len(words) == 1 and words[0].is_a(Kind.WIN)
        return is_win or any(sum(pair) <= self._game.length for pair in _readings(text, self._setting))

    def is_bare(self, text: str) -> bool:
        """Whether a reply is two numbers with no names, so that their order matters."""
        swapped = self._setting._replace(order=counts_in(TOTAL_FIRST))
        is_named = any(token.is_count and token.word != "-" for token in self._tokens(text))
        if is_named or text.strip() == "0":
            return False
        return _readings(text, swapped) != _readings(text, self._setting) or _is_zeros(self._tokens(text))

    def read(self, text: str, order: ReplyOrder | None = None, stated: Order | None = None) -> Reply:
        """Reads a reply, or refuses it. Bare numbers are in a header's `stated` order, or else in `order`."""
        setting = self._setting._replace(order=stated or counts_in(order or PLACED_FIRST))
        readings, words = _readings(text, setting), said(self._tokens(text))
        if has(words, Kind.WIN):
            is_alone = all(token.is_a(Kind.WIN, Kind.HOLE) for token in words)
            if is_alone or any(self._game.length in pair for pair in readings):
                return self._feedback.win
            readings = frozenset()
        if not readings:
            raise InvalidInput(self._why_unread(text, setting))
        if doubt := self._doubt(text, readings):
            raise InvalidInput(f"the reply {_shown(text)} is ambiguous, as {doubt}: write both numbers")
        reply = Reply(*min(readings))
        try:
            if min(reply) < 0:
                raise InvalidInput(f"the total in the reply {_shown(text)} is less than one of its parts")
            part = self._feedback.part_of(reply)
            return self._game.read_stated_reply(part if part == self._feedback.ambiguous_part else reply)
        except InvalidInput as error:
            flags = " or ".join(self._flags_that_allow(text, reply, order, stated))
            raise InvalidInput(f"{error}. It is a reply under {flags}" if flags else str(error)) from None

    def note_usage(self, usage: Usage, text: str, stated: Order | None) -> None:
        if self.is_bare(text) and not stated:
            usage.has_bare = True
        elif any(pair != (0, 0) for pair in _readings(text, self._setting)):
            usage.has_stated = True
        usage.note_names(text, self._tokens(text))

    def _tokens(self, text: str) -> Tokens:
        return tokens(self._setting.vocabulary, text)

    def _flags_that_allow(
        self, text: str, reply: Pair, order: ReplyOrder | None, stated: Order | None
    ) -> Iterator[str]:
        self.note_usage(usage := Usage(), text, stated)
        for header in self._headers if stated and self.is_bare(text) else ():
            usage.note_names(header, self._tokens(header))
        order = order if usage.has_bare else None
        for flags in flags_that_allow(self._game, reply, order):
            if workable := usage.workable(flags, order):
                yield workable

    def _doubt(self, text: str, readings: frozenset[Pair]) -> str | None:
        """The reason why a readable reply is ambiguous, or None if it is clear."""
        if len(readings) > 1:
            return "it may mean " + " or ".join(map(str, sorted(readings)))
        words = said(self._tokens(text))
        spelled = [token.word for token in words]
        names = [token for token in words if token.is_count and not token.is_a(Kind.OWN)]
        marks = {name.word for name in names}
        is_lone_b = marks - {"-"} == {"b"} and sum(token.is_a(Kind.NUMBER) for token in words) == 1
        if is_lone_b and any(map(is_either, names)) and "0" not in spelled:
            is_decided = len(self._setting.partner_counts()) == 1 or not self._feedback.order_matters
            return None if is_decided else "B alone may mean black or misplaced"
        if marks - {"-"} == {"a"} and "a" in text.split():
            return "a lone a may be a count's name or a word"
        if marks & SQUARES and CIRCLES & (marks | self._setting.around):
            return "squares are mixed with circles"
        is_lone_dash = spelled == [LONG_DASH] or (spelled == ["-"] and bool(names))
        if is_lone_dash and "+" not in self._setting.around:
            return "a lone dash may mean one misplaced or none"
        if len(words) == 1 and words[0].is_digits and len(self._setting.counts) == 2:
            if spelled == ["0"] and EMPTY_CELL.search(text):
                return "the place beside it is empty"
            if 10 <= words[0].value <= self._game.length:
                return "it may be one number or two"
        return None

    def _why_unread(self, text: str, setting: Setting) -> str:
        words = said(self._tokens(text))
        is_one_count = len(setting.counts) == 1
        advice = (
            "write one number"
            if is_one_count
            else f"write two numbers, {setting.order[0]} first, such as 2 1"
        )
        if not words:
            return f"the reply is missing: {advice}"
        cause = ""
        strays = (token for token in words if token.is_a(Kind.UNKNOWN, Kind.NOT) and token.word != LONG_DASH)
        if stray := next(strays, None):
            stray_text = quote(text[stray.start : stray.end])
            problem = "is not known" if stray.is_a(Kind.UNKNOWN) else "leaves the count in doubt"
            cause = f", as the {'word' if stray.is_word else 'mark'} {stray_text} {problem}"
        if len(words) == 1 and words[0].is_digits:
            advice += ". For a game of one, use --scoring placed-only or --scoring shared-only"
        elif _may_have_own_names(self._tokens(text)) and (naming := self._naming_advice(text)):
            advice += f". If the game has its own names for the counts, use {naming}"
        elif has(words, Kind.UNKNOWN):
            advice += f", or name the game's own words with {' and '.join(OPTIONS.values())}"
        return f"cannot read the reply {_shown(text)}{cause}: {advice}"

    def _naming_advice(self, text: str) -> str | None:
        """The --placed-as and --misplaced-as options that would make this reply readable, if any would."""
        names = likely_names(self._setting.vocabulary, [text, *self._texts])
        if len(names) == 1:
            ((count, name),) = names
            other = OTHER[count]
            if self._reads_with(text, ((count, name),)):
                return f"{flags_for(names)} or {flags_for(((other, name),))}"
            names = (count, name), (other, "MARK" if len(name) > 1 else "\N{LOZENGE}")
            return f"{flags_for(names[:1])} {OPTIONS[other]} MARK" if self._reads_with(text, names) else None
        return (
            f"{flags_for(names)}, or the other way round" if names and self._reads_with(text, names) else None
        )

    def _reads_with(self, text: str, names: tuple[tuple[Kind, str], ...]) -> bool:
        with suppress(InvalidInput):
            return Replies(self._game, vocabulary_with(names)).is_reply(text)
        return False


def counts_in(order: ReplyOrder) -> Order:
    return tuple(map(Kind, order.counts))


def is_blank(words: Tokens) -> bool:
    """Whether the words hold no part of a reply, as in "Score?" and "9 tries left"."""
    words = next(_without_tries_left(words))
    is_all_holes = sum(token.is_a(Kind.HOLE) for token in words) > 1
    is_telling = has(words, Kind.NUMBER, Kind.NOTHING, Kind.SIGN, *COUNTS)
    return all(token.is_a(*ASIDES) for token in words) and not is_telling and not is_all_holes


def _may_have_own_names(words: Tokens) -> bool:
    """Whether to suggest --placed-as and --misplaced-as.

    They are not suggested for "not placed" or a sentence of known words, where they would only hide that the
    meaning is unclear.
    """
    return not has(words, Kind.NOT) and (has(words, Kind.UNKNOWN) or not has(words, Kind.VERB))


def _shown(text: str) -> str:
    return quote(" ".join(text.strip(" ,;:|").split()))


def _is_zeros(words: Tokens) -> bool:
    return "".join(token.word for token in words if token.is_digits) == "00"


@lru_cache(maxsize=4096)
def _readings(text: str, setting: Setting) -> frozenset[Pair]:
    """Every pair that the text may mean, in any form, and however its dashes are taken."""
    found: set[Pair] = set()
    for spelling in {text.replace(LONG_DASH, "-"), text.replace(LONG_DASH, "--")}:
        words = [token for token in tokens(setting.vocabulary, spelling) if not token.is_a(Kind.WIN)]
        for reply in _with_or_without_a_leading_dash(words):
            for taken in _without_tries_left(reply):
                if not _has_padded_number(taken, setting.length):
                    found.update(*(form(taken, setting) for form in FORMS))
    return frozenset(found)


def _has_padded_number(words: Tokens, length: int) -> bool:
    """Whether a number such as `02` stands beside other tokens. In a game of under 10 pegs that is a typo."""
    telling = [token for token in said(words) if token.word != "."]
    has_zero_in_front = any(token.is_digits and token.word != str(token.value) for token in telling)
    return has_zero_in_front and len(telling) > 1 and length < 10


def _with_or_without_a_leading_dash(words: Tokens) -> Iterator[Tokens]:
    """Yields both readings of `1122 - ++`, whose dash may be a peg. In `1122 - (2, 1)` it only separates."""
    first = next((at for at, token in enumerate(words) if not token.is_filler), len(words))
    is_line_of_signs = bool(words) and "\n" in words[0].gap and all(t.is_a(Kind.SIGN) for t in words[first:])
    for dashes in () if is_line_of_signs else (1, 2):
        lead, reply = words[first : first + dashes], words[first + dashes :]
        is_one_stroke = all(token.word == "-" for token in lead) and not any(token.gap for token in lead[1:])
        if is_one_stroke and reply and reply[0].gap:
            yield reply
            if _opens_bracket(reply[0]):
                return
    yield words


def _opens_bracket(token: Token) -> bool:
    return "(" in token.gap or "[" in token.gap


def _without_tries_left(words: Tokens) -> Iterator[Tokens]:
    """Yields the words without a count of tries at either end.

    A dash before a final count may be a peg, so the words are then yielded both without and with the dash.
    """
    telling = [token for token in words if not token.is_filler and token.word != "."]
    for pattern in TRIES_IN_BRACKETS + TRIES_LEFT if has(telling, Kind.TRIES, Kind.LEFT) else []:
        head, tail = telling[: len(pattern)], telling[-len(pattern) :]
        if _fits(tail, pattern) and _is_set_off(tail[0], telling[: -len(pattern)], pattern):
            reply = words[: words.index(tail[0])]
            if (last := said(reply)[-1:]) and last[0].word == "-" and last[0].gap:
                yield words[: words.index(last[0])]
            yield reply
            return
        if _fits(head, pattern) and (pattern in TRIES_LEFT or _opens_bracket(head[0])):
            reply = words[words.index(head[-1]) + 1 :]
            if reply and (reply[0].is_a(Kind.SEPARATOR, Kind.HOLE) or reply[0].gap.strip()):
                yield reply[1:] if reply[0].word == "." else reply
                return
    yield words


def _fits(words: Tokens, pattern: Sequence[Kind]) -> bool:
    return len(words) == len(pattern) and all(map(Token.is_a, words, pattern))


def _is_set_off(first: Token, reply: Tokens, pattern: Sequence[Kind]) -> bool:
    """Whether a count of tries is clearly apart from the reply, as it is not in `0 2 tries left`."""
    if _opens_bracket(first):
        return True
    is_wanted = first.is_digits and (
        [token.word for token in reply] == ["0"] or bool(reply and not first.gap)
    )
    return pattern in TRIES_LEFT and not is_wanted
