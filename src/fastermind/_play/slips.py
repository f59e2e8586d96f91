"""How likely a person is to write one reply for another. benchmarks/test_suspects.py measures the result."""

import math
from functools import lru_cache

from .._game.feedback import Counts, Feedback
from .._game.scoring import AnyReply, Reply

CERTAIN = 1 << 32  # chances are integers out of this, so that they compare alike on every machine
NEAR_WEIGHT = 8  # a near slip is this many times as likely as any one other slip
WIN_RARITY = 16  # a slip that makes or hides a win is this many times rarer, since everyone notices a win
NEAR_STEPS = {(1, 0), (-1, 0), (0, 1), (0, -1), (1, -1), (-1, 1)}


def slip_chance(feedback: Feedback, right: AnyReply, written: AnyReply) -> int:
    """Returns the chance, out of CERTAIN, that someone who slips writes `written` in place of `right`."""
    if isinstance(right, str) or isinstance(written, str):
        chance = _chance_of_marks(str(right), str(written))
    else:
        counts = feedback.as_counts("a slip in a number")
        chance = CERTAIN * _weight(counts, right, written) // _total_weight(counts, right)
    return chance // WIN_RARITY if feedback.win in (right, written) else chance


def _chance_of_marks(right: str, written: str) -> int:
    """Each further wrong mark makes a slip NEAR_WEIGHT times rarer. Two neighbours swapped count as one."""
    wrong = [at for at, mark in enumerate(right) if mark != written[at]]
    is_swap = len(wrong) == 2 and written[wrong[0] : wrong[1] + 1] == right[wrong[1]] + right[wrong[0]]
    errors = 1 if is_swap else len(wrong)
    alike = math.comb(len(right), errors) * 2**errors  # the slips that have so many wrong marks
    return max(int(CERTAIN * (NEAR_WEIGHT - 1) // (alike * NEAR_WEIGHT**errors)), WIN_RARITY)


def _weight(feedback: Counts, right: Reply, written: Reply) -> int:
    """A slip is near if it has one key peg too many, too few or of the wrong colour, or swaps the numbers."""
    readings = [written, written[::-1]] if feedback.either_order else [written]
    steps = {(placed - right.placed, misplaced - right.misplaced) for placed, misplaced in readings}
    return NEAR_WEIGHT if steps & NEAR_STEPS or written[::-1] == right else 1


@lru_cache(maxsize=1024)
def _total_weight(feedback: Counts, right: Reply) -> int:
    return sum(_weight(feedback, right, part) for part in feedback.parts if part != right)
