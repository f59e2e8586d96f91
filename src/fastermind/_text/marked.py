"""Finding a mark for each position in a line, such as `..Y.G`, `0 0 1 0 2` or a row of coloured squares.

The marks are one word, or they stand singly with gaps of one kind. So a dash or a full stop beside a reply
that is too short can never complete it.
"""

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import chain, islice, pairwise
from typing import NamedTuple

from .._game import marks
from .._game.scoring import PER_POSITION
from .forms import is_blank
from .text import MAX_LINE
from .tokens import Tokens, tokens
from .vocabulary import LOOK_ALIKES, USUAL, Kind, Vocabulary, fold

SCORING_OPTION = f"--scoring {PER_POSITION}"
MARKS_HEADINGS = {"mark", "marks", "pattern", "colours", "colors", "tiles", "squares", "evaluation"}

# A line has had its look-alikes replaced, and those include the black and the white square.
_AS_TYPED = {ord(square.translate(LOOK_ALIKES)): square for square in marks.SQUARES}
_PLAIN_SQUARES = set(map(chr, _AS_TYPED))
_CHARACTERS = marks.CHARACTERS | _PLAIN_SQUARES
_MARK = f"[{re.escape(''.join(sorted(_CHARACTERS)))}]"
_GAP = r"""[ \t,;|"']{1,4}"""
_ABSENT_SIGNS = set(".-_bx■□")
_LEADING_DASH = re.compile(r"\s*- ")
_LAST_RUN = re.compile(rf"""(?<=[\s,;:|"'>])({_MARK}+)[\s,;|"')\]]*$""")
_ANY_ROW = re.compile(  # an object's key may stand between the guess and the marks
    rf"""(?<!\w)(?=(?P<guess>\w{{3,32}})(?:["'],\s*["']\w+["']:)?(?: - (?=\S\S)|[ \t,;:|"'=>(\[]+)"""
    rf"""(?P<marks>{_MARK}(?:{_GAP}{_MARK}(?!\w)){{2,31}}+|{_MARK}++)(?!\w))"""
)
_MOST_LINES_SEARCHED = 200
_MOST_RUNS = 3  # a reply's own marks are among the first runs, since no others may stand beside them
_LONGEST_NUMBERED = 4  # letters in a word whose number may be as long as itself, as in `Game 2020`


class Marked(NamedTuple):
    marks: str  # as the package writes them
    written: str  # the same marks as the line has them, without their gaps
    around: Tokens  # the words beside them

    @property
    def absent_signs(self) -> set[str]:
        return set(self.written.lower()) & _ABSENT_SIGNS


@lru_cache(maxsize=512)
def find_marks(vocabulary: Vocabulary, text: str, length: int) -> Marked | None:
    """Returns the `length` marks that are the whole of a reply, or None if the text is anything else."""
    dash = _LEADING_DASH.match(text)
    for start in (0, dash.end()) if dash else (0,):  # in `crane - ..Y.G`, the dash parts guess and reply
        for found in islice(_runs(vocabulary, text[start:], length), _MOST_RUNS):
            signs = found.absent_signs
            may_lack_a_mark = bool(dash) and not start and len(signs) > 1  # `crane - G Y B B`
            if not may_lack_a_mark and not {"■", "□"} <= signs and is_bare(found.around, Kind.WIN):
                return found
    return None


def is_bare(words: Tokens, *allowed: Kind) -> bool:
    """Whether the words hold no mark, and no other part of a reply but those of the `allowed` kinds."""
    others = [token for token in words if not token.is_a(*allowed)]
    return is_blank(others) and not any(token.word in _CHARACTERS and not token.is_digits for token in others)


def as_typed(text: str) -> str:
    """Returns a line's text with the squares that the library reads."""
    return text.translate(_AS_TYPED)


def ends_in_marks(text: str, length: int) -> bool:
    """Whether a line ends as a mistyped row would. A number counts only if it has a digit for each peg."""
    found = _LAST_RUN.search(text)
    if found is None:
        return False
    return len(found[1]) == length if found[1].isdecimal() else len(found[1]) >= max(length - 1, 3)


def has_a_marked_row(lines: Iterable[str]) -> bool:
    """Whether an early line has a word with its marks, beside it or below it. This is only for advice."""
    early = [line[:MAX_LINE] for line in islice(lines, _MOST_LINES_SEARCHED)]
    return any(any(marked_words(" ".join(pair))) for pair in pairwise(chain(early, [""])))


def marked_words(text: str) -> Iterator[str]:
    """Yields each word, of any length, that seems to be followed by as many marks."""
    for row in _ANY_ROW.finditer(text.translate(LOOK_ALIKES)):
        word, written = row["guess"], re.sub(_GAP, "", row["marks"])
        is_title = len(word) <= _LONGEST_NUMBERED and Kind.TITLE in USUAL.kinds.get(fold(word), ())
        may_be_a_number = written.isdecimal() and (word.isdecimal() or is_title)
        may_be_pegs = set(written.lower()) <= _ABSENT_SIGNS and len(set(written)) > 1  # as XX-- is
        if (
            len(marks.as_marks(as_typed(written)) or "") == len(word)
            and not may_be_pegs
            and not may_be_a_number
        ):
            yield word


def _runs(vocabulary: Vocabulary, text: str, length: int) -> Iterator[Marked]:
    for found in _pattern(length).finditer(text):
        written = re.sub(_GAP, "", found["run"])
        if read := marks.as_marks(as_typed(written)):
            before, after = text[: found.start()], text[found.end("run") :]
            yield Marked(read, written, [*tokens(vocabulary, before), *tokens(vocabulary, after)])


@lru_cache(maxsize=8)
def _pattern(length: int) -> re.Pattern[str]:
    singly = rf"|{_MARK}(?P<gap>{_GAP}){_MARK}(?:(?P=gap){_MARK}){{{length - 2}}}" if length > 1 else ""
    return re.compile(rf"(?<!\w)(?<!{_MARK})(?=(?P<run>{_MARK}{{{length}}}{singly})(?![\w>]|{_MARK}))")
