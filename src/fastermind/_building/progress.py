"""Telling the caller how much of a build is done."""

from collections.abc import Callable

Advance = Callable[[float], None]  # a step calls it with each share of its own work that it finishes


class Progress:
    def __init__(self, report: Callable[[float], object] | None) -> None:
        self._report, self._done = report, 0.0

    def part(self, weight: float) -> Advance:
        """For a step that is this share of the build."""
        return lambda share: self.advance(share * weight)

    def rest(self) -> Advance:
        """For the last step."""
        return self.part(1 - self._done)

    def advance(self, share: float) -> None:
        self._done = min(1.0, self._done + share)
        if self._report is not None:
            self._report(self._done)


class Highest:
    """For a step that can only estimate how far it has come. The bar never goes back."""

    def __init__(self, advance: Advance) -> None:
        self._advance, self.share = advance, 0.0

    def report(self, share: float) -> None:
        self._advance(max(0.0, share - self.share))
        self.share = max(self.share, share)
