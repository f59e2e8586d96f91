"""A game's own names for the two counts, which replace the usual ones."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import product

from .._base.checks import quote
from .._base.errors import InvalidInput
from .tokens import COUNTS, JOINTS, PIECE, PLACES
from .vocabulary import USUAL, Kind, Vocabulary, family_of, fold, partners_of

OPTIONS = {Kind.PLACED: "--placed-as", Kind.MISPLACED: "--misplaced-as"}
OTHER = {Kind.PLACED: Kind.MISPLACED, Kind.MISPLACED: Kind.PLACED}
SEPARATORS = ",;:|=>"  # no name may hold these, as they separate a guess from its reply
MOST_WORDS = 8

Names = tuple[tuple[Kind, str], ...]  # pairs of a count (placed or misplaced) and a text that names it


@lru_cache(maxsize=16)
def vocabulary_with(names: Names) -> Vocabulary:
    """Returns the usual vocabulary, in which a game's own name for a count replaces the built-in ones.

    If "white" alone is declared to mean placed, "black" becomes misplaced, and B, W, ● and ○ name no count.
    """
    if not names:
        return USUAL
    own, cased = _own_words(names)
    named, kinds = set(own.values()), dict(USUAL.kinds)
    turned = [word for word, count in own.items() if _usual_count(word) is OTHER[count]]
    for word in filter(_usual_count, USUAL.kinds):
        # Once a word is turned round, the one-character names are in doubt, and the same holds in reverse.
        is_in_doubt = any((len(name) == 1) != (len(word) == 1) for name in turned)
        if is_in_doubt or _usual_count(word) in named:
            kinds[word] = kinds[word].difference([*COUNTS, Kind.PEG]) or frozenset([Kind.UNKNOWN])
        else:
            kinds[word] -= named
    if len(named) == 1:
        for word in partners_of(own):
            kinds[word] = USUAL.kinds[word].difference(COUNTS) | (set(COUNTS) - named)
    elif all(len(word) == 1 for word in own):
        kinds["-"] = frozenset([Kind.HOLE, Kind.SIGN])
    kinds |= {word: frozenset([count, Kind.PEG, Kind.OWN]) for word, count in own.items()}
    return Vocabulary(kinds, cased)


def _usual_count(word: str) -> Kind | None:
    """Returns the count that a built-in name stands for, or None. "Well placed" is no name."""
    kinds = USUAL.kinds.get(fold(word), frozenset())
    return next((count for count in COUNTS if count in kinds and kinds.isdisjoint(PLACES)), None)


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
