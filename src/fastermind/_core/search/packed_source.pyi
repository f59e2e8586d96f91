from ..ranking.costs import Heuristic
from .context import Context
from .source import GuessSource

class PackedSource(GuessSource):
    def __init__(self, context: Context, order: Heuristic) -> None: ...
