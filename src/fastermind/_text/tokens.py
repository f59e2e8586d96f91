"""A text as tokens: numbers, words or phrases in one spelling, and single marks."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from .vocabulary import ACCENTS, NUMBERS, Kind, Kinds, Vocabulary

PIECE = re.compile(
    rf"""
      (?P<number> [0-9]+ ) (?:\.0+)? (?:[Ee]\+0+)? (?![0-9]) !*  # Spreadsheets write 2 as 2.0 or 2E+00.
    | (?P<word> [^\W\d_] (?:[^\W\d_]|[{ACCENTS}])* )
      (?: \( (?:e?s|e|n|[\u0430-\u044f/]{{1,5}}) \) )* [!?]*      # A word may end in brackets, as in bull(s).
    | -* (?P<arrow> > )
    | (?P<mark> [^\s()\[\]{{}}"'`] )                               # Brackets and quotes are no marks.
    """,
    re.VERBOSE,
)
HUMP = re.compile("(?<=[a-z])(?=[A-Z])")
JOINTS = ("-", "_")  # may stand between the words of a phrase
LONGEST_RUN = 60  # the most letters in a word that is tried as several known words run together
COUNTS = Kind.PLACED, Kind.MISPLACED
PLACES = Kind.IN_PLACE, Kind.OUT_OF_PLACE
FILLERS = Kind.HARMLESS, Kind.SEPARATOR
HEADINGS = Kind.GUESS, Kind.ROW, Kind.ASIDE, Kind.TITLE
NEUTRAL = (
    *FILLERS,
    Kind.AND,
    Kind.HOLE,
    Kind.OF_THEM,
    Kind.GUESS,
    Kind.ASIDE,
)  # these change no count beside them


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
    def may_be_prose(self) -> bool:
        """Whether the token is "a" or a dash. Each names a count in a reply, but not in a sentence."""
        return self.word in ("a", "-")

    @property
    def is_filler(self) -> bool:
        """Whether the token adds nothing to the meaning of a reply."""
        return not self.kinds.isdisjoint(FILLERS) and self.kinds.isdisjoint(COUNTS)


Tokens = Sequence[Token]


@lru_cache(maxsize=512)
def tokens(vocabulary: Vocabulary, text: str) -> Tokens:
    return tuple(_with_phrases(vocabulary, list(_single_tokens(vocabulary, text))))


def without_filler(words: Tokens) -> list[Token]:
    """Returns the tokens that are neither separators nor harmless words."""
    return [token for token in words if not token.is_filler]


def has(words: Tokens, *kinds: Kind) -> bool:
    return any(not token.kinds.isdisjoint(kinds) for token in words)


def is_either(token: Token) -> bool:
    """Whether the token may name either count: B is black or bulls, but also balls, blows or blancos."""
    return token.kinds >= set(COUNTS)


def count_of(name: Token, b_count: Kind) -> Kind:
    """Returns what a name counts. `b_count` is what B counts."""
    return b_count if is_either(name) else Kind.PLACED if name.is_a(Kind.PLACED) else Kind.MISPLACED


def meaning_of_b(words: Tokens) -> Kind | None:
    """B is placed beside W or C, and misplaced beside A, H, N or S. With both or neither, this is None."""
    letters = [token for token in words if token.is_count and token.is_letter and not is_either(token)]
    partners = {count_of(letter, Kind.PLACED) for letter in letters}
    return (set(COUNTS) - partners).pop() if len(partners) == 1 else None


def meaning(words: Tokens, b_count: Kind = Kind.PLACED) -> Kind | None:
    """Returns what a number beside these words counts, or None unless every word is accounted for.

    That is PLACED for "correct and in the right place", MISPLACED for "cows" and "correct but not well
    placed", TOTAL for "in common", RIGHT for "correct" and no more, and WRONG for "wrong" and no more.
    """
    words = [token for token in words if token.is_a(*COUNTS, Kind.RIGHT) or not token.is_a(*NEUTRAL)]
    negation = [Kind.RIGHT, Kind.BUT, Kind.NOT, Kind.IN_PLACE]  # no other negation is understood
    if len(words) == len(negation) and all(map(Token.is_a, words, negation)):
        return Kind.MISPLACED
    if len(words) == 1 and words[0].is_a(Kind.WRONG):
        return Kind.WRONG
    if not all(token.is_a(*COUNTS, Kind.TOTAL, Kind.RIGHT, Kind.BUT) for token in words):
        return None
    if counts := {count_of(token, b_count) for token in words if token.is_count}:
        return counts.pop() if len(counts) == 1 and sum(token.is_name for token in words) <= 1 else None
    return next((kind for kind in (Kind.TOTAL, Kind.RIGHT) if has(words, kind)), None)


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


@lru_cache(maxsize=16)
def _phrase_starts(vocabulary: Vocabulary) -> set[str]:
    """The first word of each phrase, its first two, and so on."""
    phrases = [phrase.split(" ") for phrase in vocabulary.kinds]
    return {" ".join(phrase[:size]) for phrase in phrases for size in range(1, len(phrase))}


def _with_phrases(vocabulary: Vocabulary, words: Tokens) -> Iterator[Token]:
    """Joins the longest known phrase at each point into one token."""
    first, starts = 0, _phrase_starts(vocabulary)
    while first < len(words):
        token, last = words[first], first
        phrase, at = token.word, first
        while phrase in starts and at + 1 < len(words):
            at += 2 if token.is_word and words[at + 1].word in JOINTS and at + 2 < len(words) else 1
            phrase += f" {words[at].word}"
            if phrase in vocabulary.kinds:
                token = token._replace(word=phrase, kinds=vocabulary.kinds[phrase], end=words[at].end)
                last = at
        yield token
        first = last + 1
