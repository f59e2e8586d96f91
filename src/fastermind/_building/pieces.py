"""Cutting a tree into subtrees for tasks, and putting their results back."""

from collections.abc import Mapping
from functools import reduce
from itertools import groupby
from typing import NamedTuple

from .._core.search import revise
from .._core.search.nodes import Nodes
from .._game.feedback import Reply
from .._game.game import engine_game, game_of
from .._game.rules import Rules
from .._trees.subtree import joined
from .spec import Branch, BuildSpec


class Piece(NamedTuple):
    branch: Branch
    codes: int
    late: int  # games that break the limit


def pieces(spec: BuildSpec, nodes: Nodes, size: int) -> list[Piece]:
    """On each line of play, the first position that has at most `size` codes."""
    unpack = game_of(spec.start.rules).guesses.unpack
    found = revise.pieces(engine_game(spec.start.rules), spec.root(()), nodes, size)
    return [
        Piece(tuple((unpack(guess), Reply(*part)) for guess, part in rows), codes, late)
        for rows, codes, late in found
    ]


def below(nodes: Nodes, branch: Branch) -> Nodes:
    return reduce(Nodes.child, [part for _, part in branch], nodes)


def graft(rules: Rules, nodes: Nodes, subtrees: Mapping[Branch, Nodes]) -> Nodes:
    """The tree with these subtrees in place of its own. No branch may lie below another."""
    if not subtrees or () in subtrees:
        return subtrees.get((), nodes)
    children = {part: nodes.child(part) for part in game_of(rules).feedback.parts}
    guess, _ = next(iter(subtrees))[0]
    for part, group in groupby(sorted(subtrees), key=lambda branch: branch[0][1]):
        children[part] = graft(rules, children[part], {branch[1:]: subtrees[branch] for branch in group})
    return joined(rules, guess, children)
