"""The forms of a reply. To add a notation, write a function like these, and list it in FORMS.

A form takes the reply's tokens and returns every (placed, misplaced) that they may mean, or an empty set if
they are in another form. A form must account for every token. New words need only go in vocabulary.toml.
"""

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from .._game.reply_orders import Pair
from .tokens import COUNTS, NEUTRAL, PLACES, Token, Tokens, count_of, has, meaning, tokens, without_filler
from .vocabulary import Kind, Vocabulary

LONG_DASH = "\N{EM DASH}"  # may stand for one hyphen, or for two that autocorrect has joined
BETWEEN_NUMBERS = ",", ";", ":", "/", "|"
NO_TOKEN = Token(" ", frozenset(), 0, 0, "")  # stands before a reply's first token, and after its last


class Setting(NamedTuple):
    """Everything that is needed to read a reply, besides its text."""

    length: int
    counts: Sequence[Kind]  # the counts that this game's replies give
    order: Sequence[Kind] = COUNTS  # the order of two bare numbers
    b_count: Kind = Kind.PLACED  # what the letter B counts
    letters_are_pegs: bool = False  # some reply has a B, so the letters beside it are pegs too, as in HBB


def nothing(words: Tokens, setting: Setting) -> set[Pair]:
    """`0`, `none`, `Bagels`, or empty holes alone: `....`"""
    words = without_filler(words)
    is_word = len(words) == 1 and (words[0].word == "0" or words[0].is_a(Kind.NOTHING))
    is_holes = all(token.is_a(Kind.HOLE) for token in words) and (len(words) > 1 or has(words, Kind.SIGN))
    return {(0, 0)} if is_word or is_holes else set()


def one_number(words: Tokens, setting: Setting) -> set[Pair]:
    """`2` in a game whose replies have one count, or two counts run together in any other game: `21`."""
    words = without_filler(words)
    if len(words) != 1 or not words[0].is_digits:
        return set()
    if len(setting.counts) == 1:
        return _pairs({setting.counts[0]: words[0].value}, setting)
    numbers = list(map(int, words[0].word))
    return _pairs(dict(zip(setting.order, numbers, strict=True)), setting) if len(numbers) == 2 else set()


def two_numbers(words: Tokens, setting: Setting) -> set[Pair]:
    """`2 1`, `2-1`, `(2, 1)` or `2 and 1`, in the order that the setting gives."""
    telling = [token for token in without_filler(words) if not token.is_a(Kind.AND)]
    if len(telling) < 2 or not (telling[0].is_digits and telling[-1].is_digits):
        return set()
    first, *between, last = words[words.index(telling[0]) : words.index(telling[-1]) + 1]
    marks = [token for token in between if not token.is_a(Kind.AND)]
    # A dash parts the numbers only if it is evenly spaced, unlike that of `2 -1`.
    is_parted = all(
        mark.word in BETWEEN_NUMBERS or (mark.word == "-" and mark.gap == last.gap) for mark in marks
    )
    told = dict(zip(setting.order, (first.value, last.value), strict=True))
    return _pairs(told, setting) if is_parted and len(marks) <= 1 else set()


def named_counts(words: Tokens, setting: Setting) -> set[Pair]:
    """`2A1B`, `+2 -1`, `cows: 1`, `cows/bulls: 1/2`, or `Three are correct, one in the wrong place`."""
    told = _counts_told(words, setting)
    if Kind.WRONG in told:  # "2 wrong" may mean misplaced or absent, but "All are wrong" can only mean absent
        is_rest = (len(told) == 1 or has(words, Kind.REST)) and sum(told.values()) == setting.length
        is_clear = is_rest and has(words, Kind.VERB) and Kind.RIGHT not in told
        return _pairs(told, setting) if is_clear else set()
    if not told or (list(told.values()) == [0] and len(setting.counts) == 2 and _leaves_a_count_open(words)):
        return set()
    if Kind.RIGHT not in told:
        return _pairs(told, setting)
    senses = _senses_of_right(words, list(told)) - told.keys()
    pairs = {pair for sense in senses for pair in _pairs({**told, sense: told[Kind.RIGHT]}, setting)}
    possible = {pair for pair in pairs if min(pair) >= 0 and sum(pair) <= setting.length}
    return possible or set(sorted(pairs)[-1:])  # an impossible reply is kept so that the error can name it


def pegs(words: Tokens, setting: Setting) -> set[Pair]:
    """`BBW`, `++-`, `●●○·`, `Fermi Fermi Pico`."""
    names = [token for token in words if token.is_count]
    others = [token for token in without_filler(words) if not token.is_a(Kind.PEG, Kind.HOLE, Kind.AND)]
    if not names or not all(
        token.is_count and token.is_letter and setting.letters_are_pegs for token in others
    ):
        return set()
    if any(token.word in (":", "=", ">", "/") for token in words[words.index(names[-1]) + 1 :]):
        return set()  # `black:` is a name whose number is missing, and a slash at the end may be a peg
    counts = [count_of(name, setting.b_count) for name in names]
    if len(set(counts)) < len({name.word for name in names}):
        return set()  # two marks for one count, so one of them must mean something else
    if len({name.is_a(Kind.SIGN) for name in names}) > 1:
        return set()  # in BW-- a dash may be an empty hole
    return {(counts.count(Kind.PLACED), counts.count(Kind.MISPLACED))}


Form = Callable[[Tokens, Setting], set[Pair]]
FORMS: list[Form] = [nothing, one_number, two_numbers, named_counts, pegs]


@lru_cache(maxsize=4096)
def readings(vocabulary: Vocabulary, text: str, setting: Setting) -> frozenset[Pair]:
    """Returns every pair that the text may mean, in any form, and however its dashes are taken."""
    found: set[Pair] = set()
    for spelling in {text.replace(LONG_DASH, "-"), text.replace(LONG_DASH, "--")}:
        words = [one for one in _without_tries_left(tokens(vocabulary, spelling)) if not one.is_a(Kind.WIN)]
        telling = [token for token in without_filler(words) if token.word != "."]
        if telling and words[-1].word == "." and not words[-1].is_count:
            words.pop()  # it is a full stop
        is_padded = any(token.is_digits and token.word != str(token.value) for token in telling)
        if is_padded and sum(token.word != "-" for token in telling) > 1 and setting.length < 10:
            continue  # `02 1` may hold three numbers, so it is not read
        found.update(*(form(reply, setting) for reply in _with_or_without_a_dash(words) for form in FORMS))
    return frozenset(found)


def is_blank(words: Tokens) -> bool:
    """Whether the words hold no part of a reply, as in "Score?" and "9 tries left"."""
    words = _without_tries_left(words)
    is_telling = has(words, Kind.NUMBER, Kind.NOTHING, Kind.SIGN, *COUNTS)
    is_all_holes = sum(token.is_a(Kind.HOLE) for token in words) > 1
    return all(token.is_a(*NEUTRAL) for token in words) and not is_telling and not is_all_holes


def _with_or_without_a_dash(words: Tokens) -> Iterator[Tokens]:
    """Yields both readings of `1122 - ++`, whose dash may be a separator or a peg."""
    first = next((at for at, token in enumerate(words) if not token.is_filler), len(words))
    is_line_of_signs = bool(words) and "\n" in words[0].gap and all(t.is_a(Kind.SIGN) for t in words[first:])
    for dashes in () if is_line_of_signs else (1, 2):
        lead, reply = words[first : first + dashes], words[first + dashes :]
        is_one_stroke = all(token.word == "-" for token in lead) and not any(token.gap for token in lead[1:])
        if is_one_stroke and reply and reply[0].gap:
            yield reply
    yield words


def _without_tries_left(words: Tokens) -> Tokens:
    """Drops a final count of tries, as in `2 1 (9 tries left)`."""
    others = [at for at, token in enumerate(words) if not token.is_a(Kind.TRIES, Kind.LEFT, *NEUTRAL)]
    if not has(words, Kind.LEFT) or not others or not words[others[-1]].is_a(Kind.NUMBER):
        return words
    last_of_reply = others[-2] if len(others) > 1 else -1
    has_dash = last_of_reply >= 0 and words[last_of_reply].word == "-"
    starts = range(last_of_reply if has_dash else last_of_reply + 1, others[-1] + 1)
    return next((words[:at] for at in starts if _is_set_off(words[:at], words[at:])), words)


def _is_set_off(reply: Tokens, tail: Tokens) -> bool:
    """Whether a bracket or a mark sets a count of tries off from the reply before it."""
    first, before = tail[0], reply[-1] if reply else NO_TOKEN
    if first.word == "-" and not before.word[0].isalnum():  # after another mark, a dash is a peg
        return False
    if "(" in first.gap or "[" in first.gap:
        return has(tail, Kind.LEFT)
    if before.is_digits and sum(token.is_digits for token in reply) == 1:
        return False  # in `0, 2 tries left`, the 2 may be the reply's second number
    has_mark = not reply or first.word in (",", ";", ".", "|", "-")
    return has_mark and has(tail, Kind.TRIES) and has(tail, Kind.LEFT)


def _pairs(told: Mapping[Kind, int], setting: Setting) -> set[Pair]:
    """Works out (placed, misplaced) from the counts and the total. Without a total, a missing count is 0."""
    placed, misplaced, total = (told.get(kind) for kind in (*COUNTS, Kind.TOTAL))
    if total is None:
        return {(placed or 0, misplaced or 0)}
    if placed is not None:
        return {(placed, total - placed)} if misplaced in (None, total - placed) else set()
    if misplaced is not None:
        return {(total - misplaced, misplaced)}
    if total and len(setting.counts) == 2:  # "2 correct" does not say how many of them are placed
        return set()
    return {(total, 0) if Kind.PLACED in setting.counts else (0, total)}


def _counts_told(words: Tokens, setting: Setting) -> dict[Kind, int]:
    """Pairs each number with what its words count. The result is empty unless every word is used."""
    numbers, phrases = list[int](), [list[Token]()]
    for token in _count_tokens(words, setting.length):
        if token.is_a(Kind.NUMBER, Kind.ALL):
            numbers.append(token.value if token.is_a(Kind.NUMBER) else setting.length)
            phrases.append([])
        elif token.is_a(*COUNTS, Kind.RIGHT) or not token.is_a(*NEUTRAL, Kind.REST):
            phrases[-1].append(token)
    if phrases[0] and any(numbers) and not any(token.is_digits for token in words):
        return {}  # the "one" of "the good one" is no number
    if len(numbers) == 2 and not phrases[1] and not (phrases[0] and phrases[2]):  # cows/bulls: 1/2
        phrases = [[name] for name in phrases[0] or phrases[2] if not name.is_a(Kind.SIGN)]
    elif phrases.pop(-1 if phrases[0] else 0):  # the words must all follow their numbers, or all precede them
        return {}
    kinds = [meaning(phrase, setting.b_count) for phrase in phrases]
    told = {kind: number for kind, number in zip(kinds, numbers, strict=False) if kind}
    return told if len(told) == len(kinds) == len(numbers) else {}


def _count_tokens(words: Tokens, length: int) -> Iterator[Token]:
    """Yields the tokens that `_counts_told` pairs up. It drops idle ones, and marks doubtful ones UNKNOWN."""
    signs = [token for token in words if token.is_a(Kind.SIGN) and token.is_count]
    is_signed = all(token in signs or token.is_digits or token.is_a(*NEUTRAL) for token in words)  # `+2 -1`
    padded = [NO_TOKEN, *words, NO_TOKEN]
    for at, token in enumerate(words):
        before, after = padded[at], padded[at + 2]
        later = (other for other in words[at + 1 :] if not other.is_filler)
        if token.word == "-" and 0 < at < len(words) - 1 and not is_signed and not token.is_a(Kind.OWN):
            continue  # the dash of `black - 2` or `2b-1w`
        is_out_of_all = token.word == str(length) and before.word in ("/", "of", "out of")
        if is_out_of_all and next(later, NO_TOKEN).is_a(Kind.RIGHT):
            continue  # the 4 of `2/4 correct`
        if token.is_a(Kind.ALL) and next(later, NO_TOKEN).is_a(Kind.NUMBER):
            continue  # the "all" of "all four"
        is_lone_dash = signs == [token] and token.word == "-" and (after.gap or not after.is_digits)  # `2 -`
        is_answer = token.word == "no" and after.word in (",", ":")  # `No, black`
        # In "number two is in the wrong place", the number is a symbol of the guess and no count.
        is_a_digit = before.is_a(Kind.PIECE) and token.is_a(Kind.NUMBER) and after.is_a(Kind.VERB)
        if is_lone_dash or is_answer or is_a_digit or (token in signs and not is_signed):
            yield token._replace(kinds=frozenset([Kind.UNKNOWN]))
        elif token.word == "a" and after.is_word and len(after.word) > 1 and not before.is_digits:
            yield token._replace(word="one", kinds=frozenset([Kind.NUMBER]))  # "a bull"
        else:
            yield token


def _leaves_a_count_open(words: Tokens) -> bool:
    """Whether a lone 0 may not be the whole reply, as in "none is in the right place" and `0/6 correct`."""
    is_in_digits = any(token.is_digits for token in words)
    if has(words, *PLACES):
        return has(words, Kind.VERB) or not is_in_digits
    return has(words, Kind.RIGHT) and is_in_digits and not has(words, Kind.VERB)


def _senses_of_right(words: Tokens, kinds: Sequence[Kind]) -> set[Kind]:
    """Returns what "correct" may count, beside the other `kinds` that the reply counts."""
    has_but = any(
        one.is_a(Kind.BUT) and other.is_a(Kind.NUMBER) for one, other in pairwise(without_filler(words))
    )
    if len(kinds) == 2 and has(words, Kind.REST):  # two are correct, and the other two are misplaced
        return {Kind.PLACED}
    if (
        len(kinds) != 2 or has_but or has(words, Kind.OF_THEM, Kind.ALL)
    ):  # two are correct, but one is misplaced
        return {Kind.TOTAL}
    if Kind.PLACED in kinds:  # in many games, "right colour" counts only the misplaced pegs
        is_sure = (
            kinds[0] is Kind.RIGHT
            and has(without_filler(words)[:1], Kind.NUMBER)
            and not has(words, Kind.COLOUR)
        )
        return {Kind.TOTAL} if is_sure else {Kind.TOTAL, Kind.MISPLACED}
    return {Kind.PLACED, Kind.TOTAL} if has(words, Kind.VERB, Kind.PIECE) else {Kind.PLACED}
