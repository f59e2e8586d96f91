"""How the wide engine spends its time, by effort.

Work is counted in the engine's units, each of which takes a nanosecond or less.
"""

from typing import NamedTuple

from ..._game.spaces import CodeSpace
from ..interface import DEFAULT_EFFORT

PROOF_BUDGET = 200_000_000  # the work for listing every code that fits, or for proving that none does
SURVEY_SIZE = 4096  # the codes that a survey looks for at the default effort

_LEAST_WORK, _MOST_WORK = 4_000_000, 120_000_000  # for a survey at the default effort
_MOST_DOUBLINGS = 4  # past so many steps above the default effort, only the work still grows
# The retries of a low effort start small, since a survey stops after the first retry that finds a code.
_RISING_RETRIES = tuple(2 * PROOF_BUDGET >> shift for shift in (8, 6, 4, 2, 0))


class Plan(NamedTuple):
    """What one effort spends on a move."""

    codes: int  # a survey looks for so many codes that fit
    survey_work: int
    first_rounds: int  # how slowly the survey's walkers are cooled at first; see _core/wide/sampling.pyx
    retries: tuple[int, ...]  # the work for each further attempt, for as long as a survey has found no code
    long_work: int  # the work for a longer search, where a survey leaves it open whether codes are few
    guides: int  # guesses are first rated on at most so many of the codes
    starts: int  # climbs start from the best guesses among this many candidates
    climb_work: int  # this is the work of `auto`; a one-step strategy gets a third of `survey_work`
    finalists: int  # so many guesses are kept, to be rated again on all the codes or to be played out
    climbs_again: bool  # whether the finalists go on climbing, on all the codes that were found
    most_played_out: int  # the finalists are played out on up to so many codes


def plan_for(secrets: CodeSpace, effort: int) -> Plan:
    """Each step above the default effort doubles the work. A larger game gets more, as work helps it more."""
    work = min(max(60 * secrets.count.bit_length() ** 3, _LEAST_WORK), _MOST_WORK)
    if effort == 0:
        return Plan(
            codes=256,
            survey_work=work // 12,
            first_rounds=1,
            retries=_RISING_RETRIES,
            long_work=work // 8,
            guides=128,
            starts=16,
            climb_work=work // 96,
            finalists=2,
            climbs_again=False,
            most_played_out=0,
        )
    if effort == 1:
        return Plan(
            codes=1024,
            survey_work=work // 4,
            first_rounds=4,
            retries=_RISING_RETRIES[1:],
            long_work=PROOF_BUDGET // 4,
            guides=512,
            starts=64,
            climb_work=work // 12,
            finalists=16,
            climbs_again=True,
            most_played_out=256,
        )
    steps = effort - DEFAULT_EFFORT
    doublings = min(steps, _MOST_DOUBLINGS)
    return Plan(
        codes=SURVEY_SIZE << doublings,
        survey_work=work << steps,
        first_rounds=8,
        retries=(2 * PROOF_BUDGET,),
        long_work=PROOF_BUDGET,
        guides=1024 << doublings // 2,
        starts=128,
        climb_work=max(work // 3, _LEAST_WORK) << steps,
        finalists=64 << doublings,
        climbs_again=True,
        most_played_out=1024,
    )
