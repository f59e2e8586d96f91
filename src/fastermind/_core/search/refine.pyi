from .lookahead import Lookahead
from .revise import Reviser

class Repairer(Reviser):
    def __init__(self, lookahead: Lookahead, reach: int, largest: int) -> None: ...

class Refiner(Reviser):
    def __init__(self, lookahead: Lookahead, reach: int, largest: int) -> None: ...
