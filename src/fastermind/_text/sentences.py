"""Numbers that have words beside them: what each counts, and the reply that they make together."""

from collections.abc import Mapping, Sequence, Set
from typing import NamedTuple

from .._game.reply_orders import Pair
from .tokens import COUNTS, LABELS, PLACES, Token, Tokens, has
from .vocabulary import Kind, Vocabulary

# What may stand in a clause, besides the words that say what it counts.
ASIDES = Kind.HARMLESS, Kind.SEPARATOR, Kind.AND, Kind.HOLE, Kind.BUT, Kind.PART, *LABELS
TELLING = *COUNTS, Kind.TOTAL, Kind.RIGHT, Kind.WRONG


class Setting(NamedTuple):
    """Everything that is needed to read a reply, besides its text."""

    length: int
    counts: Sequence[Kind]  # the counts that this game's replies give
    vocabulary: Vocabulary
    order: Sequence[Kind] = COUNTS  # the order of two bare numbers
    around: Set[str] = frozenset()  # the names of counts in the whole transcript

    def partner_counts(self) -> set[Kind]:
        """The counts that the transcript's one-letter names stand for, leaving out the ambiguous B."""
        letters = (self.vocabulary.kinds[name] for name in self.around if len(name) == 1 and name.isalpha())
        return {count for kinds in letters for count in COUNTS if count in kinds and not kinds >= set(COUNTS)}


class Clause(NamedTuple):
    """One number and its words, as in "two are well placed" or "cows: 2"."""

    number: Token  # or a word that stands for one: "all", "the others"
    words: Tokens


def is_either(token: Token) -> bool:
    """Whether the token may name either count: B is black or bulls, but also balls, blows or blancos."""
    return token.kinds >= set(COUNTS)


def counts_of(names: Tokens, partners: Set[Kind] = frozenset()) -> list[Kind]:
    """What each name counts. B is misplaced if the other names are all placed, and otherwise placed."""
    sure = [Kind.PLACED if name.is_a(Kind.PLACED) else Kind.MISPLACED for name in names]
    partners = {count for name, count in zip(names, sure, strict=True) if not is_either(name)} or partners
    either = Kind.MISPLACED if partners == {Kind.PLACED} else Kind.PLACED
    return [either if is_either(name) else count for name, count in zip(names, sure, strict=True)]


def meaning(words: Tokens, either: Kind = Kind.PLACED) -> Kind | None:
    """What a number beside these words counts, or None unless every word is accounted for.

    PLACED for "correct and in the right place", MISPLACED for "cows" and "correct but not well placed",
    TOTAL for "in common", RIGHT for "correct" and no more, and WRONG for "wrong" and no more.
    """
    if not all(token.is_a(*TELLING, *ASIDES, Kind.NOT) for token in words):
        return None
    if has(words, Kind.NOT):
        return Kind.MISPLACED if _is_right_but_not_placed(words) else None
    counts = {either if is_either(t) else count for t in words for count in COUNTS if t.is_a(count)}
    if has(words, Kind.WRONG):
        return None if counts or has(words, Kind.RIGHT, Kind.TOTAL) else Kind.WRONG
    if counts:
        return counts.pop() if len(counts) == 1 and sum(token.is_name for token in words) <= 1 else None
    return next((kind for kind in (Kind.TOTAL, Kind.RIGHT) if has(words, kind)), None)


def _is_right_but_not_placed(words: Tokens) -> bool:
    """The one negation that is understood: "correct, but not in the right place"."""
    pattern = [Kind.RIGHT, Kind.BUT, Kind.NOT, Kind.IN_PLACE]
    telling = [token for token in words if token.is_a(*TELLING, Kind.BUT, Kind.NOT)]
    return len(telling) == len(pattern) and all(map(Token.is_a, telling, pattern))


def readings_of(clauses: Sequence[Clause], setting: Setting, *, numbers_lead: bool = True) -> set[Pair]:
    """Every reply that these clauses may mean."""
    names = [token for clause in clauses for token in clause.words if token.is_count]
    counts = counts_of(names, setting.partner_counts())
    either = next((count for name, count in zip(names, counts, strict=True) if is_either(name)), Kind.PLACED)
    by_meaning = {kind: clause for clause in clauses if (kind := meaning(clause.words, either))}
    if len(by_meaning) < len(clauses) or not (told := _numbers(by_meaning, setting.length)):
        return set()
    if Kind.WRONG in told and not _wrong_ones_add_up(told, by_meaning[Kind.WRONG], setting.length):
        return set()
    if len(clauses) == 1 and len(setting.counts) == 2 and _leaves_a_count_open(clauses[0]):
        return set()
    if Kind.RIGHT not in told:
        readings = [told]
    else:
        right = told.pop(Kind.RIGHT)
        readings = [
            {**told, kind: right} for kind in _senses_of_right(by_meaning, numbers_lead) - told.keys()
        ]
    pairs = {pair for reading in readings if (pair := pair_of(reading, setting.counts))}
    possible = {pair for pair in pairs if min(pair) >= 0 and sum(pair) <= setting.length}
    return possible or set(sorted(pairs)[-1:])  # an impossible reply is kept so that the error can name it


def pair_of(told: Mapping[Kind, int], counts: Sequence[Kind]) -> Pair | None:
    """Works out (placed, misplaced) from the counts and the total. Without a total, a missing count is 0."""
    placed, misplaced, total = (told.get(kind) for kind in (*COUNTS, Kind.TOTAL))
    if total is None:
        return placed or 0, misplaced or 0
    if placed is not None:
        return (placed, total - placed) if misplaced in (None, total - placed) else None
    if misplaced is not None:
        return total - misplaced, misplaced
    if total and len(counts) == 2:  # "2 correct" does not say how many of them are placed
        return None
    return (total, 0) if Kind.PLACED in counts else (0, total)


def _numbers(clauses: Mapping[Kind, Clause], length: int) -> dict[Kind, int] | None:
    """The number in each clause. "All" and "the others" are worked out from the clauses before them."""
    told: dict[Kind, int] = {}
    for kind, (number, _) in clauses.items():
        whole = told.get(Kind.RIGHT, told.get(Kind.TOTAL))
        parts = sum(told.get(count, 0) for count in COUNTS)
        if number.is_a(Kind.NUMBER):
            told[kind] = number.value
        elif number.is_a(Kind.ALL):
            told[kind] = length if whole is None else whole
        elif not told.keys() & set(COUNTS):
            return None  # "the others" needs a count before it
        elif kind is Kind.WRONG:
            told[kind] = length - (parts if whole is None else whole)
        else:
            told[kind] = (length if whole is None else whole) - parts
    return told


def _wrong_ones_add_up(told: Mapping[Kind, int], wrong: Clause, length: int) -> bool:
    """Whether a clause such as "3 wrong" only counts the pegs that the other clauses leave over.

    If it does not, "wrong" may mean "misplaced", so the reply cannot be read.
    """
    if len(told) == 1:
        is_of_pieces = wrong.number.is_a(Kind.ALL) or has(wrong.words, Kind.PIECE)
        return is_of_pieces and told[Kind.WRONG] == length
    if next(iter(told)) is Kind.WRONG:  # in `2 Wrong! 1 bull, 1 cow` the 2 may be a peg
        return False
    is_complete = wrong.number.is_a(Kind.REST) or told.keys() >= set(COUNTS)
    return is_complete and sum(told.get(kind, 0) for kind in (*COUNTS, Kind.WRONG)) == length


def _leaves_a_count_open(clause: Clause) -> bool:
    """Whether the clause leaves the other count unknown, as "none is in the right place" does."""
    is_none = clause.number.is_a(Kind.NUMBER) and clause.number.value == 0
    is_sentence = not clause.number.is_digits or has(clause.words, Kind.VERB)
    return is_none and is_sentence and has(clause.words, *PLACES)


def _senses_of_right(clauses: Mapping[Kind, Clause], numbers_lead: bool) -> set[Kind]:
    """What "correct" may count, beside the other clauses."""
    parts = [clauses[count] for count in COUNTS if count in clauses]
    right = clauses[Kind.RIGHT].words
    if len(parts) != 1:
        return {Kind.TOTAL}
    number, words = parts[0]
    if has([*right, number, *words], Kind.PART) or has(right, Kind.BUT) or number.is_a(Kind.ALL):
        return {Kind.TOTAL}  # two are correct, but one of them is misplaced
    if Kind.PLACED in clauses:  # in many games, "right colour" counts only the misplaced pegs
        is_sure = numbers_lead and next(iter(clauses)) is Kind.RIGHT and not has(right, Kind.COLOUR)
        return {Kind.TOTAL} if is_sure else {Kind.TOTAL, Kind.MISPLACED}
    is_terse = not has(right, Kind.VERB) and has(right, Kind.PIECE) <= has(words, Kind.PIECE)
    return {Kind.PLACED} if is_terse else {Kind.PLACED, Kind.TOTAL}  # 2 correct, 1 misplaced
