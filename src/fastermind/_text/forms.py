"""The forms of a reply. To add a notation, write a function like these, and list it in FORMS.

A form takes the reply's tokens and returns every (placed, misplaced) that they may mean, or an empty set if
they are in another form. A form must account for every token. New words need only go in vocabulary.toml.
"""

from collections.abc import Callable
from itertools import dropwhile, pairwise

from .._game.reply_orders import Pair
from .sentences import ASIDES, Clause, Setting, counts_of, is_either, meaning, pair_of, readings_of
from .tokens import LABELS, Token, Tokens, has, said
from .vocabulary import Kind

Form = Callable[[Tokens, Setting], set[Pair]]


def nothing(words: Tokens, setting: Setting) -> set[Pair]:
    """`0`, `none`, `Bagels`, or empty holes alone: `....`"""
    words = said(words)
    if words and all(token.is_a(Kind.HOLE) for token in words) and [token.word for token in words] != ["."]:
        return {(0, 0)} if len(words) > 1 or words[0].is_a(Kind.NOTHING, Kind.SIGN) else set()
    words = _without_full_stop(words)
    return {(0, 0)} if len(words) == 1 and (words[0].word == "0" or words[0].is_a(Kind.NOTHING)) else set()


def two_numbers(words: Tokens, setting: Setting) -> set[Pair]:
    """`2 1`, `2-1`, `(2, 1)` or `2 and 1`, in the order that the setting gives."""
    words = _trimmed(words)
    if len(words) < 2 or not (words[0].is_digits and words[-1].is_digits):
        return set()
    between = [token for token in words[1:-1] if not token.is_a(Kind.AND)]
    is_parted = all(token.word == "-" or token.is_a(Kind.SEPARATOR) for token in between)
    if len(between) > 1 or len(words) > 4 or not is_parted or any(token.word == "=" for token in between):
        return set()
    return _in_order(words[0].value, words[-1].value, setting)


def one_number(words: Tokens, setting: Setting) -> set[Pair]:
    """`2` in a game whose replies have one count, or two counts run together in any other game: `21`."""
    words = _trimmed(words)
    if len(words) != 1 or not words[0].is_digits:
        return set()
    if len(setting.counts) == 1:
        return {(words[0].value, 0) if Kind.PLACED in setting.counts else (0, words[0].value)}
    digits = words[0].word
    return _in_order(int(digits[0]), int(digits[1]), setting) if len(digits) == 2 else set()


def signed_numbers(words: Tokens, setting: Setting) -> set[Pair]:
    """`+2 -1`, `2+ 1-`, or one of them: `-1`."""
    words = _without_full_stop([token for token in said(words) if not token.is_a(Kind.AND)])
    signs, numbers = words[0::2], words[1::2]
    if words and words[0].is_digits:
        signs, numbers = numbers, signs
    if not signs or len(signs) != len(numbers) or len({sign.word for sign in signs}) < len(signs):
        return set()
    if not all(_is_sign(sign) for sign in signs) or not all(number.is_digits for number in numbers):
        return set()
    if [sign.word for sign in signs] == ["-"] and (words[0].is_digits or " " in numbers[0].gap):
        return set()  # `2 -` and `- 1` may be what is left of `2 - 1`
    return readings_of([Clause(*pair) for pair in zip(numbers, zip(signs), strict=True)], setting)


def numbers_before_words(words: Tokens, setting: Setting) -> set[Pair]:
    """`2A1B`, `two bulls and a cow`, `Three digits are correct, one of them in the wrong place`."""
    words = _without_verdict(_without_dashes(words))
    if any(one.word == "no" and other.is_a(Kind.SEPARATOR) for one, other in pairwise(words)):
        return set()  # `No, black` is not `no black`
    clauses: list[tuple[Token, list[Token]]] = []
    for token in dropwhile(lambda token: token.is_a(*ASIDES) and not _stands_for_number(token), words):
        if _stands_for_number(token):
            clauses.append((token, []))
        elif clauses:
            clauses[-1][1].append(token)
        else:
            return set()
    return readings_of(_without_repeats([Clause(*clause) for clause in clauses], setting.length), setting)


def words_before_numbers(words: Tokens, setting: Setting) -> set[Pair]:
    """`B2W1`, `placed=2 misplaced=1`, `Right colour and place: 2. Right colour but wrong place: 1.`"""
    clauses, since = [], list[Token]()
    for token in _without_verdict(_without_dashes(words)):
        if token.is_a(Kind.NUMBER):
            clauses.append(Clause(token, since))
            since = []
        else:
            since.append(token)
    if not all(token.is_a(*ASIDES) and not token.is_count for token in since):
        return set()
    if len(clauses) == 1 and any(
        token.is_a(*LABELS) and not token.is_count for token in said(clauses[0].words)
    ):
        return set()  # in `black, try 2` the 2 belongs to the label "try"
    return readings_of(clauses, setting, numbers_lead=False)


def listed_counts(words: Tokens, setting: Setting) -> set[Pair]:
    """`cows/bulls: 1/2` or `2 1 (black, white)`."""
    words = [token for token in said(_without_dashes(words)) if token.is_count or not token.is_a(*ASIDES)]
    names, numbers = (words[2:], words[:2]) if words and words[0].is_digits else (words[:2], words[2:])
    if len(words) != 4 or not all(number.is_a(Kind.NUMBER) for number in numbers):
        return set()
    clauses = [Clause(number, [name]) for number, name in zip(numbers, names, strict=True)]
    return readings_of(clauses, setting, numbers_lead=False) if not has(names, Kind.SIGN) else set()


def pegs(words: Tokens, setting: Setting) -> set[Pair]:
    """`BBW`, `++-`, `●●○·`, `Fermi Fermi Pico`."""
    words = list(dropwhile(lambda token: token.is_filler, _without_dashes(words, only_between_words=True)))
    names = [token for token in words if token.is_count]
    if not names or not all(
        token.is_count or token.is_filler or token.is_a(Kind.HOLE, Kind.AND) for token in words
    ):
        return set()
    if any(token.word in (":", "=", ">") for token in words) or words[-1].is_a(Kind.AND):
        return set()  # `black:` is a name whose number is missing
    if words[-1].word == "/" and not words[-1].is_count:
        return set()  # a slash at the end may be a peg
    # Beside B, any letter is a peg, as in HBB. Elsewhere C and H could be a guess's symbols.
    has_b = any(map(is_either, names)) or "b" in setting.around
    if not all(name.is_a(Kind.PEG) or (name.is_letter and has_b) for name in names):
        return set()
    counts = counts_of(names, setting.partner_counts())
    if len(set(counts)) < len({name.word for name in names}):
        return set()  # two marks for one count, so one of them must mean something else
    if any(map(_is_sign, names)) and not all(map(_is_sign, names)):
        return set()  # in BW-- a dash may be an empty hole
    return {(counts.count(Kind.PLACED), counts.count(Kind.MISPLACED))}


FORMS: list[Form] = [
    nothing,
    two_numbers,
    one_number,
    signed_numbers,
    numbers_before_words,
    words_before_numbers,
    listed_counts,
    pegs,
]


def _is_sign(token: Token) -> bool:
    return token.is_a(Kind.SIGN) and token.is_count


def _stands_for_number(token: Token) -> bool:
    return token.is_a(Kind.NUMBER, Kind.ALL, Kind.REST)


def _in_order(first: int, second: int, setting: Setting) -> set[Pair]:
    pair = pair_of(dict(zip(setting.order, (first, second), strict=True)), setting.counts)
    return {pair} if pair else set()


def _without_full_stop(words: Tokens) -> Tokens:
    return words[:-1] if words and words[-1].word == "." and not words[-1].is_count else words


def _trimmed(words: Tokens) -> Tokens:
    """The tokens without any fillers at either end, and without a final full stop."""
    telling = _without_full_stop(said(words))
    return words[words.index(telling[0]) : words.index(telling[-1]) + 1] if telling else []


def _without_dashes(words: Tokens, *, only_between_words: bool = False) -> Tokens:
    """Drops the dashes that only join, as in `2b-1w` and `black - 2`.

    If a + or - that names a count remains, the result is [], unless `only_between_words` is set.
    """
    if not any(token.is_word or token.is_a(Kind.OWN) for token in words if not token.is_filler):
        return words if only_between_words or not any(map(_is_sign, words)) else []
    kept = []
    for at, token in enumerate(words):
        before, after = words[at - 1 : at], words[at + 1 : at + 2]
        is_dash = token.word == "-" and not token.is_a(Kind.OWN)
        joins_words = any(one.is_word and not one.is_letter for one in after)
        joins_number = bool(after) and any(one.is_digits for one in (*before, *after))
        if not (is_dash and (joins_words or (joins_number and not only_between_words))):
            kept.append(token)
    return kept if only_between_words or not any(map(_is_sign, kept)) else []


def _without_verdict(words: Tokens) -> Tokens:
    """Drops the `Wrong!` of `Wrong! 1 bull`, which says only that the guess did not win."""
    rest = list(dropwhile(lambda token: token.is_filler, words))
    if len(rest) < 2 or not rest[0].is_a(Kind.WRONG) or rest[1].word in (":", "="):
        return words
    is_adjective = rest[1].is_a(Kind.PIECE) and rest[1].start == rest[0].end + 1  # wrong digits: 2
    return words if is_adjective else rest[1:]


def _without_repeats(clauses: list[Clause], length: int) -> list[Clause]:
    """Merges two clauses that give one number, as in "all three", "the other two" and "2 of 4 correct"."""
    kept = clauses[:1]
    for (number, words), after in pairwise(clauses):
        is_empty = all(token.is_filler for token in words)
        is_out_of = any(token.word in ("of", "out of", "/") for token in words)
        says_length = after.number.is_a(Kind.NUMBER) and after.number.value == length
        if is_empty and number.is_a(Kind.REST):
            kept[-1] = after
        elif is_empty and number.is_a(Kind.ALL):
            kept[-1] = after._replace(number=after.number._replace(kinds=after.number.kinds | {Kind.PART}))
        elif is_empty and is_out_of and says_length and has(after.words, Kind.RIGHT) and meaning(after.words):
            kept[-1] = Clause(number, after.words)
        else:
            kept.append(after)
    return kept
