"""Nodes, with the position that they play. _core/search/walk.pyx explains sets that have no node."""

from collections.abc import Mapping
from typing import NamedTuple

from .._core.search import walk
from .._core.search.nodes import Nodes
from .._engines.packed.position import Position
from .._game.feedback import Reply
from .._game.game import engine_game, game_of
from .._game.rules import Rules


class Subtree(NamedTuple):
    position: Position
    nodes: Nodes

    @property
    def guess(self) -> str:
        rules, code = self.position.rules, self.nodes.guess
        if code is None:
            code = walk.unstored_guess(engine_game(rules), self.position.root())
        return game_of(rules).guesses.unpack(code)

    def after(self, guess: str, part: Reply) -> "Subtree":
        """`guess` must be its own."""
        return Subtree(self.position.after(guess, part), self.nodes.child(part))

    def histogram(self) -> dict[int, int]:
        """Plays every candidate through the nodes: {guesses: secrets}."""
        return walk.replay(engine_game(self.position.rules), self.position.root(), self.nodes)


def joined(rules: Rules, guess: str, children: Mapping[Reply, Nodes]) -> Nodes:
    return Nodes.joined(game_of(rules).guesses.pack(guess), children)


def total_of(histogram: Mapping[int, int]) -> int:
    return sum(guesses * secrets for guesses, secrets in histogram.items())


def longer_than(limit: int, histogram: Mapping[int, int]) -> int:
    return sum(secrets for guesses, secrets in histogram.items() if guesses > limit)
