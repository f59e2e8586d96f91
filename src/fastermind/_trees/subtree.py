"""Nodes, together with the position that they play."""

from collections.abc import Mapping
from typing import NamedTuple

from .._engines.interface import Position
from .._engines.trees import Nodes
from .._game.forms import Turn


class Subtree(NamedTuple):
    position: Position
    nodes: Nodes

    @property
    def guess(self) -> str:
        return self.position.engine.trees.first_guess(self.position, self.nodes)

    def after(self, turn: Turn) -> "Subtree":
        """Returns the subtree after a turn. The turn's guess must be this subtree's own."""
        return Subtree(self.position.after(turn), self.nodes.child(turn[1]))

    def histogram(self) -> dict[int, int]:
        """Plays every candidate through the nodes, and returns {guesses: secrets}."""
        return self.position.engine.trees.histogram(self.position, self.nodes)


def total_of(histogram: Mapping[int, int]) -> int:
    return sum(guesses * secrets for guesses, secrets in histogram.items())


def longer_than(limit: int, histogram: Mapping[int, int]) -> int:
    """Counts the games that take more than `limit` guesses."""
    return sum(secrets for guesses, secrets in histogram.items() if guesses > limit)
