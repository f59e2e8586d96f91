"""What a build has to show at any moment."""

from dataclasses import dataclass

from .._engines.trees import Nodes
from .spec import BuildSpec


@dataclass
class Best:
    """Each step of a build updates this as it goes, or at the latest when Ctrl-C stops the step."""

    # The settings that `nodes` was built under. Once the least limit is proved, `max_guesses` holds it.
    spec: BuildSpec
    nodes: Nodes | None = None  # the best tree so far, which may still break the limit
    lower_bound: int = 0  # no tree that `spec` allows costs less, by `spec.cost`
