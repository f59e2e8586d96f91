"""What the wide engine's searches find out about the codes that fit some clues.

A clue is a turn in the form that the compiled code takes. The searches themselves are in survey.py.
"""

from ..._base.caching import LazyAttribute
from ..._core.wide.game import Clues
from ..._core.wide.listing import list_codes
from ..._game.spaces import CodeSpace
from .effort import PROOF_BUDGET, SURVEY_SIZE, Plan
from .known_codes import MOST_LISTED
from .survey import Survey, estimated_count, even_sample, find_one, survey

_GLANCE_BUDGET = PROOF_BUDGET // 64
_SHORT_LISTING_BUDGET = PROOF_BUDGET // 16
_MOST_WITNESSES = 256


class Findings:
    """Each search runs when its result is first read, and that result depends on the clues alone."""

    def __init__(self, secrets: CodeSpace, clues: Clues, plan: Plan) -> None:
        self._secrets, self.clues, self._plan = secrets, clues, plan

    @LazyAttribute
    def survey(self) -> Survey:
        return survey(self.clues, self._plan)

    @LazyAttribute
    def first_fit(self) -> Survey:
        """A code that fits, or a proof that none does, or neither.

        A very short search comes first. If it fails, the survey is next, as the next guess needs it anyway.
        """
        glance = find_one(self.clues, _GLANCE_BUDGET)
        if glance.fits or glance.complete:
            return glance
        return self.survey if self.survey.fits or self.survey.complete else find_one(self.clues, PROOF_BUDGET)

    @property
    def witnesses(self) -> list[bytes]:
        """Some codes that fit, if `survey` or `first_fit` has been read. This starts no search."""
        read: list[Survey] = [vars(self)[name] for name in ("survey", "first_fit") if name in vars(self)]
        return next((found.fits[:_MOST_WITNESSES] for found in read if found.fits), [])

    @LazyAttribute
    def short_listing(self) -> Survey:
        """What `list_codes` finds on a small budget. It gives up once it has over SURVEY_SIZE codes."""
        return Survey(*list_codes(self.clues, SURVEY_SIZE, _SHORT_LISTING_BUDGET))

    def every_code(self) -> list[bytes] | None:
        """Returns all the codes that fit, ascending, or None if they cannot be listed within the budget."""
        codes, complete = self.survey.fits, self.survey.complete
        if not complete and (len(codes) < self._plan.codes or self._estimate < 2 * MOST_LISTED):
            codes, complete = list_codes(self.clues, MOST_LISTED, self._plan.long_work)
        return codes if complete else None

    @property
    def size(self) -> int:
        """An estimate of how many codes fit. It is 0 if the survey found none."""
        return max(self._rough_size, len(self.fits))

    @property
    def fits(self) -> list[bytes]:
        """The codes that were found: the survey's, or those of a longer search if codes are scarce."""
        return self._scarce_codes or self.survey.fits

    def pool(self, count: int, seed: int) -> list[bytes]:
        """Returns codes that fit, to draw a sample of `count` from. There may be more of them, or fewer."""
        return self._gathered(count, seed) if self._scarce_codes is None else self._scarce_codes

    @LazyAttribute
    def _estimate(self) -> int:
        return estimated_count(self.clues, self._secrets.count, self._plan.survey_work)

    @property
    def _rough_size(self) -> int:
        fits, _, saturated, _ = self.survey
        return len(fits) if saturated or not fits else max(len(fits), self._estimate)

    @LazyAttribute
    def _scarce_codes(self) -> list[bytes] | None:
        """All the codes that a longer search finds, if few seem to fit. It is None if many seem to fit.

        An estimate is at its worst where codes are few. So `size` and `pool` use these codes instead.
        """
        if self._rough_size >= self._plan.codes:
            return None
        return self._gathered(self._plan.codes, 0) if self.survey.fits else []

    def _gathered(self, count: int, seed: int) -> list[bytes]:
        codes = even_sample(self.clues, count, seed, self._plan.long_work)
        return list(dict.fromkeys(codes + self.survey.fits)) if len(codes) < count else codes
