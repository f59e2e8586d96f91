"""Looking for the codes that fit some rows, in a game whose secrets are too many to try one by one.

Every budget is in the engine's units of work, each of which takes a nanosecond or two.
"""

from typing import NamedTuple

from ..._core.wide.game import Clues
from ..._core.wide.listing import list_codes
from ..._core.wide.sampling import cool, sample
from ..._game.spaces import CodeSpace

SURVEY_SIZE = 4096
PROOF_BUDGET = 200_000_000

_LEAST_SAMPLED, _MOST_SAMPLED = 1 << 10, 1 << 20  # the first codes that walkers find are the least even
_SAMPLING_MOVES = 1 << 18  # shared out between the codes of a sample, to keep them apart
_LEAST_SPACING = 4
_CODE_BUDGET = 10_000  # for each code of a sample

_CHILLS = 96
_COOLING_BUDGET = 200_000_000
_ENOUGH_FITS = 8  # cooling ends once one walker in so many fits


class Survey(NamedTuple):
    fits: list[bytes]
    complete: bool = False  # whether it is proved that they are all; then they are ascending
    saturated: bool = False  # whether they seem to be all, or nearly
    misses: tuple[bytes, ...] = ()  # codes that come near to fitting, the nearest first


def usual_budget(secrets: CodeSpace) -> int:
    """For one step of a move. A larger game has more to gain by it, and its players expect to wait longer."""
    return min(max(60 * secrets.count.bit_length() ** 3, 4_000_000), 120_000_000)


def survey(rows: Clues, budget: int) -> Survey:
    """Every code that fits if they are few and easy to list, or else a sample."""
    codes, complete = list_codes(rows, SURVEY_SIZE, budget // 4)
    if complete:
        return Survey(codes, True, True)
    for seed, allowed in enumerate((budget, 2 * PROOF_BUDGET)):
        fits, saturated, misses = sample(rows, SURVEY_SIZE, seed, allowed)
        if fits or codes:  # the complete search's first codes are a lopsided sample, so only a last resort
            break
    return Survey(fits or codes, False, saturated, tuple(misses))


def even_sample(rows: Clues, count: int, seed: int) -> list[bytes]:
    """At least `count`, if they can be found. It is slower than a survey, whose codes are often relatives."""
    wanted = min(max(count, _LEAST_SAMPLED), _MOST_SAMPLED)
    spacing = max(_SAMPLING_MOVES // wanted, _LEAST_SPACING)
    return sample(rows, wanted, seed, PROOF_BUDGET + wanted * _CODE_BUDGET, spacing)[0]


def find_one(rows: Clues, budget: int) -> Survey:
    """Looks for one code that fits, or else for a proof that none does. It may find neither."""
    for share in (64, 1):
        codes, complete = list_codes(rows, 0, budget // share)
        if codes or complete or (codes := sample(rows, 1, 0, budget // share)[0]):
            break
    return Survey(codes, complete)


def estimated_count(rows: Clues, secrets: int, budget: int) -> int:
    """By annealing. It is 0 if no walker came to fit.

    At each chill, a code weighs (15/16) ** (chill * error). So a code that fits always weighs 1, and all
    codes weigh `secrets` at chill 0. The walkers' errors at one chill tell what all weigh at the next.
    """
    weight, fits, expected_fits = secrets << 64, 0, 0  # the last is for a count of 1
    unit = secrets << 128
    for errors, found in cool(rows, _CHILLS, min(8 * budget, _COOLING_BUDGET)):
        looks = sum(errors.values())
        fits, expected_fits = fits + found, expected_fits + (looks * unit << 64) // weight
        if found * _ENOUGH_FITS > looks:
            break
        most = max(errors)
        kept = sum(count * 15**error * 16 ** (most - error) for error, count in errors.items())
        weight = max(1, weight * kept // (looks * 16**most))
    return (2 * fits * unit // expected_fits + 1) // 2
