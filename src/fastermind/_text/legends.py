"""Titles and comments that say what a name means: `White = right place, black = wrong place`."""

from collections.abc import Iterator, Sequence

from .._base.checks import quote
from .headers import is_pair_of_names
from .lines import Line
from .naming import OPTIONS, Names, is_turned
from .rows import RowReader
from .sentences import ASIDES, meaning
from .tokens import COUNTS, PLACES, Token, Tokens, has, tokens
from .vocabulary import USUAL, Kind, fold

LINKS = ("=", ":", ">")
MOST_NAMES = 16


def definitions(text: str) -> Names:
    """The names that the text defines, if it does that and nothing else."""
    words = tokens(USUAL, text)
    if not has(words, *PLACES):
        return ()
    for found in _names_first(words), _names_last(words):
        counts = [(_defined_by(name, others), name) for name, others in found]
        if counts and all(count for count, _ in counts):
            return tuple((count, text[name.start : name.end]) for count, name in counts if count)
    return ()


def doubted_names(words: Tokens) -> list[Token]:
    """The names in a note that is not a clear legend, but that may still be defining them."""
    linked = [token for at, token in enumerate(words) if token.is_name and _is_linked(words[at + 1 :])]
    names = [token for token in words if token.is_name and len(token.word) > 1]
    if has(words, *PLACES, Kind.PLACE, Kind.RIGHT, Kind.WRONG, Kind.SWAPPED, Kind.NOT, Kind.MEANS):
        return names + linked
    if is_pair_of_names(words) or any(token.is_digits for token in words):  # "Bulls and Cows: game 2"
        return []
    is_equation = any(token.word == "=" for token in words) and sum(token.is_count for token in words) > 1
    return [token for token in linked if token in names or is_equation]  # W = black, but not B = blue


def says_colours_are_swapped(words: Tokens) -> bool:
    return has(words, Kind.COLOUR) and has(words, Kind.VERB) and has(words, Kind.SWAPPED)


Definition = tuple[Token, Tokens]  # a name, and the words that define it


def _names_first(words: Tokens) -> Iterator[Definition]:
    """`Key: a white peg means the right place; X = wrong place`"""
    starts = [at for at, token in enumerate(words) if _may_be_name(token, words[at + 1 :])]
    if starts and all(token.is_a(*ASIDES, Kind.NUMBER, Kind.SIGN) for token in words[: starts[0]]):
        for start, end in zip(starts, [*starts[1:], len(words)], strict=True):
            yield words[start], words[start + 1 : end]


def _names_last(words: Tokens) -> Iterator[Definition]:
    """`Right place: white. Wrong place: black.`"""
    ends = [at for at, token in enumerate(words) if at and _may_be_name(token, words[at - 1 : at])]
    if ends and all(token.is_a(*ASIDES) for token in words[ends[-1] + 1 :]):
        for start, end in zip([-1, *ends], ends, strict=False):
            yield words[end], words[start + 1 : end]


def _may_be_name(token: Token, beside: Sequence[Token]) -> bool:
    """Whether a legend may define this token. A dash or an unknown word needs a link such as = beside it."""
    has_plain_link = any(link.word in LINKS or link.is_a(Kind.MEANS) for link in beside[:1])
    if token.is_a(Kind.UNKNOWN) or token.word == "-":
        return has_plain_link
    # A name may also head the sentence that explains it, as in "Pico  One digit is correct but...".
    is_above_its_sentence = any(other.word == "one" for other in beside[:1])
    return token.is_name and (_is_linked(beside) or is_above_its_sentence)


def _is_linked(after: Sequence[Token]) -> bool:
    for token in after[:3]:
        if token.word in (*LINKS, "-", "for") or token.is_a(Kind.MEANS, Kind.VERB) or "(" in token.gap:
            return True
        if not token.is_a(Kind.HARMLESS):
            break
    return False


def _defined_by(name: Token, words: Tokens) -> Kind | None:
    skipped = ("-", "one") if name.is_name else ("-",)
    words = [token for token in words if token.word not in skipped and not token.is_a(Kind.MEANS)]
    count = meaning(words)
    return count if count in COUNTS and has(words, *PLACES) and not any(t.is_name for t in words) else None


class Legend:
    """The names that a transcript's notes define. `written` holds the texts of its replies and headers."""

    def __init__(self, rows: RowReader, notes: Sequence[Line], written: Sequence[str]) -> None:
        words = [token for text in set(written) for token in rows.tokens(text)]
        self._rows, self._has_names = rows, any(token.is_name for token in words)
        self._written = {token.word.removesuffix("s") for token in words}
        # An unknown word may be a row of marks, such as XXO, so each of its characters is added too.
        self._written.update(*(token.word for token in words if token.is_a(Kind.UNKNOWN)))
        defined = {note: names for note in notes if (names := self._new_in(note.text)) is not None}
        names = tuple(dict.fromkeys(name for names in defined.values() for name in names))
        self.names: Names = names if self._is_heeded(names) else ()
        self.warnings = [
            f"{note.place}: {quote(note.text)} may say what the counts' names mean. They are read "
            f"as usual: if they should not be, use {' and '.join(OPTIONS.values())}"
            for note in notes
            if self._is_in_doubt(note.text, defined.get(note))
        ]

    def _new_in(self, text: str) -> Names | None:
        """The text's definitions, except of names that an option defines. None if the text is no legend."""
        names = definitions(text)
        return (
            tuple(name for name in names if not has(self._rows.tokens(name[1]), Kind.OWN)) if names else None
        )

    def _is_heeded(self, names: Names) -> bool:
        is_at_odds = len({fold(text) for _, text in names}) < len(
            {(count, fold(text)) for count, text in names}
        )
        if is_at_odds or len(names) > MOST_NAMES:
            return False
        if any(is_turned(text, count) for count, text in names):
            is_whole = {count for count, _ in names} == set(COUNTS)
            # "red is misplaced" may be about a red peg of the guess.
            may_be_of_the_guess = any(self._rows.guesses.is_peg(text) for _, text in names)
            return self._has_names and (is_whole or not may_be_of_the_guess)
        return any(self._is_written(text) and not self._means(text, count) for count, text in names)

    def _is_in_doubt(self, text: str, defined: Names | None) -> bool:
        if not self._has_names:
            return False
        if defined is None:
            words = self._rows.tokens(text)
            names = [token.word for token in doubted_names(words) if not token.is_a(Kind.OWN)]
            is_named = any(token.is_a(Kind.OWN) for token in words) or self._rows.vocabulary is not USUAL
            return any(map(self._may_name_a_count, names)) or (
                says_colours_are_swapped(words) and not is_named
            )
        doubted = [name for count, name in defined if is_turned(name, count)]
        return not self.names and any(map(self._may_name_a_count, doubted))

    def _may_name_a_count(self, name: str) -> bool:
        """A name that is also a peg, such as red, may name a count only if a reply or a header uses it."""
        return self._is_written(name) or not self._rows.guesses.is_peg(name)

    def _is_written(self, name: str) -> bool:
        return fold(name).removesuffix("s") in self._written

    def _means(self, name: str, count: Kind) -> bool:
        return self._rows.vocabulary.kinds.get(fold(name), frozenset()).intersection(COUNTS) == {count}
