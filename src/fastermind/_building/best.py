"""What a build has to show at any moment."""

from dataclasses import dataclass

from .._core.search.nodes import Nodes
from .spec import BuildSpec


@dataclass
class Best:
    """Each step updates it as it goes, or at the latest when Ctrl-C passes through."""

    spec: BuildSpec  # `least` gives way to a number once that is proved, and the effort is that of `nodes`
    nodes: Nodes | None = None  # the best tree so far, which may still break the limit
    lower_bound: int = 0  # no tree that `spec` allows totals less
