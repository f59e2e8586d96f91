"""The code that reads a tree's nodes without a game. A contest imports no other module of this layer."""

from .._core.calls.contest_table import ContestTable, table_guess
from .._core.search.nodes import FIELD_PLACES, NODE_BYTES, from_columns

__all__ = ["FIELD_PLACES", "NODE_BYTES", "ContestTable", "from_columns", "table_guess"]
