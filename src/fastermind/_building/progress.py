"""Telling the caller how much of a build is done."""

from collections.abc import Callable

Advance = Callable[[float], None]  # a step calls it with each share of its own work that it finishes


class Progress:
    def __init__(self, report: Callable[[float], object] | None) -> None:
        self._report, self._done = report, 0.0

    def part(self, weight: float) -> Advance:
        """Returns the `Advance` for a step that makes up `weight` of the whole build, from 0 to 1."""
        return lambda share: self.advance(share * weight)

    def rest(self) -> Advance:
        """Returns the `Advance` for the last step, which gets all of the bar that is left."""
        return self.part(1 - self._done)

    def advance(self, share: float) -> None:
        self._done = min(1.0, self._done + share)
        if self._report is not None:
            self._report(self._done)


class Highest:
    """Passes on a step's estimates of its share done, but only when they rise, so the bar never goes back."""

    def __init__(self, advance: Advance) -> None:
        self._advance, self.share = advance, 0.0

    def report(self, share: float) -> None:
        self._advance(max(0.0, share - self.share))
        self.share = max(self.share, share)
