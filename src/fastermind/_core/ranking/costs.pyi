from enum import IntEnum

from ..sets.game import PackedGame

class Heuristic(IntEnum):
    MINIMAX = 0
    MOST_PARTS = 1
    EXPECTED_SIZE = 2
    ENTROPY = 3
    FLOOR = 4
    ESTIMATE = 5

class Costs:
    def __init__(self, game: PackedGame, heuristic: Heuristic, penalty: int = 0) -> None: ...
