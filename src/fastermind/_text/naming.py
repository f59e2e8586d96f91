"""A game's own names for the two counts, which outrank the usual ones."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import product

from .._base.checks import quote
from .._base.errors import InvalidInput
from .tokens import COUNTS, JOINTS, PIECE, PLACES
from .vocabulary import USUAL, Kind, Kinds, Vocabulary, family_of, fold

OPTIONS = {Kind.PLACED: "--placed-as", Kind.MISPLACED: "--misplaced-as"}
OTHER = {Kind.PLACED: Kind.MISPLACED, Kind.MISPLACED: Kind.PLACED}
SEPARATORS = ",;:|=>"  # no name may hold these, as they separate a guess from its reply
MOST_WORDS = 8

Names = tuple[tuple[Kind, str], ...]  # pairs of a count (placed or misplaced) and a text that names it


@lru_cache(maxsize=16)
def vocabulary_with(names: Names) -> Vocabulary:
    """The usual vocabulary, amended with a game's own names for the counts."""
    if not names:
        return USUAL
    own, cased = _own_words(names)
    kinds = dict(USUAL.kinds)
    if any(is_turned(word, count) for word, count in own.items()):
        _turn_the_usual_names(kinds, own)
    if {count for word, count in own.items() if len(word) == 1} == set(COUNTS):
        # If both counts have one-character names, the usual marks stop being pegs, and a dash is a hole.
        kinds = {word: usual for word, usual in kinds.items() if word.isalpha() or Kind.PEG not in usual}
        kinds["-"] = frozenset([Kind.HOLE, Kind.SIGN])
    kinds |= {word: frozenset([count, Kind.PEG, Kind.OWN]) for word, count in own.items()}
    return Vocabulary(kinds, cased)


def _own_words(names: Names) -> tuple[dict[str, Kind], frozenset[str]]:
    """Returns the count that each spelling of the names stands for, and the names whose case matters."""
    pieces = {text: _pieces(count, text) for count, text in names}
    exact = {(count, " ".join(pieces[text])) for count, text in names}
    cased = {one for count, one in exact for other, two in exact if count != other and fold(one) == fold(two)}
    if any((OTHER[count], text) in exact for count, text in exact) or any(" " in text for text in cased):
        raise InvalidInput(f"{' and '.join(OPTIONS.values())} must differ")
    own = {form: count for count, text in names for form in _inflections(pieces[text])}
    own |= {text if text in cased else fold(text): count for count, text in exact}
    return own, frozenset(cased)


def _pieces(count: Kind, text: str) -> list[str]:
    """The words or marks of a name."""
    found = list(PIECE.finditer(text))
    pieces = [piece["word"] or piece[0] for piece in found]
    if any(piece["word"] for piece in found):
        pieces = [piece for piece in pieces if piece not in JOINTS]
    if not 1 <= len(pieces) <= MOST_WORDS or any(p["number"] or p[0][-1] in SEPARATORS for p in found):
        raise InvalidInput(
            f"{OPTIONS[count]} takes a word, a short phrase or a mark, with no digit "
            f"and none of {SEPARATORS}, unlike {quote(text)}"
        )
    return pieces


def _inflections(pieces: Sequence[str]) -> set[str]:
    """A name in the singular and the plural, with its words apart or run together."""
    forms = []
    for word in map(fold, pieces):
        plurals = {f"{word}s", f"{word}es", word.removesuffix("s"), word.removesuffix("es")}
        forms.append({word, *plurals, *family_of(word)} if len(word) > 2 else {word})
    if len(pieces) > 3:  # inflect only the last word, or there would be too many combinations
        forms[:-1] = [{fold(piece)} for piece in pieces[:-1]]
    return {gap.join(words) for words in product(*forms) for gap in (" ", "")}


def _is_name(kinds: Kinds) -> bool:
    return not kinds.isdisjoint(COUNTS) and kinds.isdisjoint(PLACES)


def is_turned(word: str, count: Kind) -> bool:
    """Whether the word usually names the other count."""
    usual = USUAL.kinds.get(fold(word), frozenset())
    return _is_name(usual) and count not in usual


def _turn_the_usual_names(kinds: dict[str, Kinds], own: dict[str, Kind]) -> None:
    """Amends `kinds` for a game that gives a usual name the opposite meaning.

    For example, if "white" is declared to mean placed, then "black" means misplaced, and W and ○ become
    unknown.
    """
    named = set(own.values())
    is_short = any(len(word) == 1 for word in own)
    for word, usual in USUAL.kinds.items():
        if not _is_name(usual):
            continue
        is_of_another_sort = (len(word) == 1) != is_short
        if is_of_another_sort or " " in word or Kind.SIGN in usual:
            kinds[word] = usual.difference([*COUNTS, Kind.PEG]) | {Kind.UNKNOWN}
        elif len(named) == 1 and named <= usual:
            kinds[word] = usual - named | {OTHER[count] for count in named}
