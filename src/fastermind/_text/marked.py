"""Finding a mark for each position in a line, such as `..Y.G`, `0 0 1 0 2` or a row of coloured squares.

The marks are one word, or they stand singly with gaps of one kind. So a dash or a full stop beside a reply
that is too short can never complete it.
"""

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache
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
    rf"""(?<!\w)(?=(?P<guess>\w{{3,32}})(?:["'],\s*["']\w+["']:)?[ \t,;:|"'=>(\[]+"""
    rf"""(?P<marks>{_MARK}(?:{_GAP}{_MARK})++|{_MARK}++)(?!\w))"""
)
_MOST_LINES_SEARCHED = 200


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
        for found in _runs(vocabulary, text[start:], length):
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
    """Whether some word, of any length, is followed by as many marks. This is only for advice."""
    for line, _ in zip(lines, range(_MOST_LINES_SEARCHED), strict=False):
        for row in _ANY_ROW.finditer(line[:MAX_LINE].translate(LOOK_ALIKES)):
            guess, written = row["guess"], re.sub(_GAP, "", row["marks"])
            may_be_a_number = guess.isdecimal() or Kind.TITLE in USUAL.kinds.get(fold(guess), ())
            may_be_pegs = set(written.lower()) <= _ABSENT_SIGNS and len(set(written)) > 1  # as XX-- is
            is_marked = len(marks.as_marks(as_typed(written)) or "") == len(guess)
            if is_marked and not may_be_pegs and not (written.isdecimal() and may_be_a_number):
                return True
    return False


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
