from collections.abc import Sequence

FEW_GUESSES: int
NO_LIMIT: int
MOST_RATED_ON: int

class Root:
    def __init__(self, codes: bytes, guesses: Sequence[int], left: int, tries: int = 0) -> None: ...
    @property
    def tries(self) -> int: ...
