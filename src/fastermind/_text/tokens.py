"""A text as tokens: numbers, words or phrases in one spelling, and single marks."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from .vocabulary import ACCENTS, NUMBERS, Kind, Kinds, Vocabulary

PIECE = re.compile(
    rf"""
      (?P<number> [0-9]+ ) (?:\.0+)? (?:[Ee]\+0+)? (?![0-9])   # spreadsheets write 2 as 2.0, and as 2E+00
    | (?P<word> [^\W\d_] (?:[^\W\d_]|[{ACCENTS}])* )
      (?: \( (?:e?s|e|n|[\u0430-\u044f/]{{1,5}}) \) )*          # an ending in brackets, as in bull(s)
    | -* (?P<arrow> > )
    | (?P<mark> [^\s()\[\]{{}}"'`] )                            # brackets and quotes are no marks
    """,
    re.VERBOSE,
)
HUMP = re.compile("(?<=[a-z])(?=[A-Z])")
JOINTS = ("-", "_")  # may stand between the words of a phrase
LONGEST_RUN = 60  # the most letters in a word that is tried as several known words run together
COUNTS = Kind.PLACED, Kind.MISPLACED
PLACES = Kind.IN_PLACE, Kind.OUT_OF_PLACE
FILLERS = Kind.HARMLESS, Kind.SEPARATOR
LABELS = Kind.GUESS, Kind.ROW, Kind.ASIDE, Kind.TITLE


class Token(NamedTuple):
    word: str  # as the vocabulary spells it
    kinds: Kinds
    start: int
    end: int
    gap: str  # the spaces, brackets and quotes before it

    def is_a(self, *kinds: Kind) -> bool:
        return not self.kinds.isdisjoint(kinds)

    @property
    def is_digits(self) -> bool:
        return self.word.isdecimal()

    @property
    def value(self) -> int:
        return int(self.word) if self.is_digits else NUMBERS[self.word]

    @property
    def is_word(self) -> bool:
        return self.word[0].isalpha()

    @property
    def is_letter(self) -> bool:
        """Whether the token is one letter of an alphabet. One character of Korean is a whole word."""
        return len(self.word) == 1 and self.word.lower() != self.word.upper()

    @property
    def is_count(self) -> bool:
        return not self.kinds.isdisjoint(COUNTS)

    @property
    def is_name(self) -> bool:
        """Whether the token names a count by custom alone, as "black" does and "well placed" does not."""
        return self.is_count and self.kinds.isdisjoint(PLACES)

    @property
    def is_filler(self) -> bool:
        """Whether the token adds nothing to the meaning of a reply."""
        return not self.kinds.isdisjoint(FILLERS) and self.kinds.isdisjoint(COUNTS)


Tokens = Sequence[Token]


@lru_cache(maxsize=4096)
def tokens(vocabulary: Vocabulary, text: str) -> Tokens:
    found = _with_phrases(vocabulary, _without_exclamations(_single_tokens(vocabulary, text)))
    return tuple(_with_places(_with_articles(vocabulary, found)))


def said(words: Tokens) -> list[Token]:
    return [token for token in words if not token.is_filler]


def has(words: Tokens, *kinds: Kind) -> bool:
    return any(not token.kinds.isdisjoint(kinds) for token in words)


def _single_tokens(vocabulary: Vocabulary, text: str) -> Iterator[Token]:
    end = 0
    for piece in PIECE.finditer(text):
        start, gap, end = piece.start(), text[end : piece.start()], piece.end()
        if piece["number"]:
            yield Token(piece["number"], frozenset([Kind.NUMBER]), start, end, gap)
            continue
        for part in _parts(vocabulary, piece["word"]) if piece["word"] else [piece["arrow"] or piece["mark"]]:
            word = vocabulary.spelling(part) or part
            kinds = vocabulary.kinds.get(word, frozenset([Kind.UNKNOWN]))
            yield Token(word, kinds, start, end if piece["arrow"] else start + len(part), gap)
            start, gap = start + len(part), ""


@lru_cache(maxsize=4096)
def _parts(vocabulary: Vocabulary, word: str) -> Sequence[str]:
    """The words that were run together in this one, as in BBW, numcows or whitePegs."""
    if vocabulary.spelling(word) in vocabulary.kinds:
        return [word]
    letters = set(map(vocabulary.spelling, word))
    if len(letters) <= 2 and all(
        not vocabulary.kinds.get(one, frozenset()).isdisjoint(COUNTS) for one in letters
    ):
        return list(word)
    return _known_parts(vocabulary, word) or HUMP.split(word)


@lru_cache(maxsize=4096)
def _known_parts(vocabulary: Vocabulary, word: str) -> tuple[str, ...]:
    for cut in range(len(word), 0, -1) if len(word) <= LONGEST_RUN else ():
        head, tail = word[:cut], word[cut:]
        kinds = vocabulary.kinds.get(vocabulary.spelling(head), frozenset())
        # Short words would be found inside any other, as "of" and "ten" are in "often".
        is_long = cut > 2 or not head.isascii() or Kind.OWN in kinds or (tail and head.lower() in ("n", "nb"))
        if kinds and is_long and (not tail or _known_parts(vocabulary, tail)):
            return head, *_known_parts(vocabulary, tail)
    return ()


def _without_exclamations(words: Iterator[Token]) -> list[Token]:
    """Drops ! and ? after a word, and ! after a number.

    After another mark they are kept, since they may be pegs. The ? of `2?` is kept, since the writer was
    unsure of the number.
    """
    kept: list[Token] = []
    for token in words:
        is_punctuation = kept and (kept[-1].is_word or (kept[-1].is_digits and token.word == "!"))
        if not (token.word in ("!", "?") and token.is_a(Kind.UNKNOWN) and is_punctuation):
            kept.append(token)
    return kept


def _joined(words: Tokens, kinds: Kinds, spelling: str = "") -> Token:
    spelling = spelling or " ".join(token.word for token in words)
    return Token(spelling, kinds, words[0].start, words[-1].end, words[0].gap)


@lru_cache(maxsize=16)
def _phrase_starts(vocabulary: Vocabulary) -> set[str]:
    """The first word of each phrase, its first two, and so on."""
    phrases = [phrase.split(" ") for phrase in vocabulary.kinds]
    return {" ".join(phrase[:size]) for phrase in phrases for size in range(1, len(phrase))}


def _with_phrases(vocabulary: Vocabulary, words: Tokens) -> list[Token]:
    """The longest known phrase at each point becomes one token."""
    found, first, starts = [], 0, _phrase_starts(vocabulary)
    while first < len(words):
        token, last = words[first], first
        phrase, at = token.word, first
        while phrase in starts and at + 1 < len(words):
            at += 2 if token.is_word and words[at + 1].word in JOINTS and at + 2 < len(words) else 1
            phrase += f" {words[at].word}"
            if phrase in vocabulary.kinds:
                token, last = _joined(words[first : at + 1], vocabulary.kinds[phrase], phrase), at
        found.append(token)
        first = last + 1
    return found


def _with_articles(vocabulary: Vocabulary, words: list[Token]) -> list[Token]:
    """Resolves each "a": a count's name in `2 A`, the number in "a bull", an article in "a wrong place"."""
    for at, (token, after) in enumerate(pairwise(words)):
        is_article = token.word == "a" and after.is_word and not after.is_letter and not token.is_a(Kind.OWN)
        if is_article and not (at and words[at - 1].is_digits):
            # The "a" counts when it starts a sentence's subject, as in "a digit is correct".
            is_subject = after.is_a(Kind.PIECE) and has(words[at + 2 : at + 3], Kind.VERB)
            word = "one" if after.is_name or is_subject else "an"
            words[at] = token._replace(word=word, kinds=vocabulary.kinds[word])
    return words


def _with_places(words: Tokens) -> Iterator[Token]:
    """A place and what is said of it become one token, such as "wrong position" or "placed correctly"."""
    if not has(words, Kind.PLACE):
        yield from words
        return
    first = 0
    while first < len(words):
        phrase = _place_phrase(words[first : first + 4])
        if not phrase:
            yield words[first]
        elif has(phrase, Kind.WRONG):
            yield _joined(phrase, frozenset([Kind.OUT_OF_PLACE, Kind.MISPLACED]))
        else:
            yield _joined(phrase, frozenset([Kind.IN_PLACE, Kind.PLACED]))
        first += len(phrase) or 1


def _place_phrase(words: Tokens) -> Tokens:
    """The leading words, if they call a place right or wrong."""
    judged = Kind.RIGHT, Kind.WRONG
    if len(words) < 2 or not words[0].is_a(*judged, Kind.PLACE):
        return []
    if words[0].end + len(words[1].gap) < words[1].start:  # a mark was between them: `Wrong! Placed: 2`
        return []
    for pattern in (
        [judged, [Kind.PLACE]],  # right place
        [judged, [Kind.SIGN, Kind.HOLE], [Kind.PLACE]],  # well-placed, wrong_position
        [[Kind.RIGHT], [Kind.PIECE], [Kind.AND, Kind.SIGN], [Kind.PLACE]],  # right colour and place
        [[Kind.PLACE], judged],  # placed correctly
        [[Kind.PLACE], [Kind.VERB], judged],  # the position is wrong
    ):
        if len(words) >= len(pattern) and all(
            t.is_a(*kinds) for t, kinds in zip(words, pattern, strict=False)
        ):
            return words[: len(pattern)]
    return []
