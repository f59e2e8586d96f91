"""How likely a person is to write one reply for another. benchmarks/test_suspects.py measures the result."""

from functools import lru_cache

from .._game.feedback import Feedback
from .._game.scoring import Reply

CERTAIN = 1 << 32  # chances are integers out of this, so that they compare alike on every machine
NEAR_WEIGHT = 8  # a near slip is this many times as likely as any one other slip
WIN_RARITY = 16  # a slip that makes or hides a win is this many times rarer, since everyone notices a win
NEAR_STEPS = {(1, 0), (-1, 0), (0, 1), (0, -1), (1, -1), (-1, 1)}


def slip_chance(feedback: Feedback, right: Reply, written: Reply) -> int:
    """Returns the chance, out of CERTAIN, that someone who slips writes `written` in place of `right`."""
    chance = CERTAIN * _weight(feedback, right, written) // _total_weight(feedback, right)
    return chance // WIN_RARITY if feedback.win in (right, written) else chance


def _weight(feedback: Feedback, right: Reply, written: Reply) -> int:
    """A slip is near if it has one key peg too many, too few or of the wrong colour, or swaps the numbers."""
    readings = [written, written[::-1]] if feedback.either_order else [written]
    steps = {(placed - right.placed, misplaced - right.misplaced) for placed, misplaced in readings}
    return NEAR_WEIGHT if steps & NEAR_STEPS or written[::-1] == right else 1


@lru_cache(maxsize=1024)
def _total_weight(feedback: Feedback, right: Reply) -> int:
    return sum(_weight(feedback, right, part) for part in feedback.parts if part != right)
