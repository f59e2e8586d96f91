"""Looking for the codes that fit some clues, in a game whose secrets are too many to try one by one.

Every budget is in the units of work that effort.py describes.
"""

from typing import NamedTuple

from ..._core.wide.game import Clues
from ..._core.wide.listing import list_codes
from ..._core.wide.sampling import cool, sample
from .effort import Plan

# An even sample has at least _LEAST_SAMPLED codes, since the first codes that are found are the least even.
_LEAST_SAMPLED, _MOST_SAMPLED = 1 << 10, 1 << 20
_SAMPLING_MOVES = 1 << 18  # the random steps between the codes of a sample add up to about this many
_LEAST_SPACING = 4  # random steps from one code of a sample to the next
_CODE_BUDGET = 10_000  # the work for each code of a sample

_CHILLS = 96  # the most steps by which `estimated_count` cools its walkers
_COOLING_BUDGET = 200_000_000
_ENOUGH_FITS = 8  # cooling ends once one walker in so many fits


class Survey(NamedTuple):
    fits: list[bytes]
    complete: bool = False  # whether it is proved that no other code fits; `fits` is then ascending
    saturated: bool = False  # whether the search kept finding the same codes, so that few others can fit
    misses: tuple[bytes, ...] = ()  # codes that come near to fitting, the nearest first


def survey(clues: Clues, plan: Plan) -> Survey:
    """Finds every code that fits if they are few and easy to list, and otherwise a sample."""
    codes, complete = list_codes(clues, plan.codes, plan.survey_work // 4)
    if complete:
        return Survey(codes, True, True)
    for seed, allowed in enumerate((plan.survey_work, *plan.retries)):
        fits, saturated, misses = sample(clues, plan.codes, seed, allowed, _LEAST_SPACING, plan.first_rounds)
        if fits or codes:  # the codes of an unfinished listing are a biased sample, and a last resort
            break
    return Survey(fits or codes, False, saturated, tuple(misses))


def even_sample(clues: Clues, count: int, seed: int, budget: int) -> list[bytes]:
    """Finds at least `count` codes, if it can. A survey is quicker, but its codes are often much alike."""
    wanted = min(max(count, _LEAST_SAMPLED), _MOST_SAMPLED)
    spacing = max(_SAMPLING_MOVES // wanted, _LEAST_SPACING)
    return sample(clues, wanted, seed, budget + wanted * _CODE_BUDGET, spacing)[0]


def find_one(clues: Clues, budget: int) -> Survey:
    """Looks for one code that fits, or else for a proof that none does. It may find neither."""
    for share in (64, 16, 4, 1):
        codes, complete = list_codes(clues, 0, budget // share)
        if codes or complete or (codes := sample(clues, 1, 0, budget // share)[0]):
            break
    return Survey(codes, complete)


def estimated_count(clues: Clues, secrets: int, budget: int) -> int:
    """Estimates by annealing how many codes fit. The estimate is 0 if no code that fits was met.

    Walkers are codes that change at random, and a code's error says how far it is from fitting the clues.
    At each step of cooling, or chill, a walker visits a code in proportion to its weight, which is
    (15/16) ** (chill * error). All the codes together weigh `secrets` at chill 0, and the walkers' errors at
    one chill tell their total weight at the next. A code that fits always weighs 1. So the count is the
    visits to codes that fit, divided by the visits that one such code would be expected to get.
    """
    weight, fits, expected_fits = secrets << 64, 0, 0  # the shifts make fixed-point numbers
    unit = secrets << 128
    for errors, found in cool(clues, _CHILLS, min(8 * budget, _COOLING_BUDGET)):
        looks = sum(errors.values())
        fits, expected_fits = fits + found, expected_fits + (looks * unit << 64) // weight
        if found * _ENOUGH_FITS > looks:
            break
        most = max(errors)
        kept = sum(count * 15**error * 16 ** (most - error) for error, count in errors.items())
        weight = max(1, weight * kept // (looks * 16**most))
    return (2 * fits * unit // expected_fits + 1) // 2
