"""Cutting a tree into subtrees for tasks, and putting their results back."""

from collections.abc import Mapping
from functools import reduce
from itertools import groupby
from typing import NamedTuple

from .._engines.trees import Branch, Nodes
from .spec import BuildSpec


class Piece(NamedTuple):
    branch: Branch
    codes: int
    late: int  # the number of its games that break the limit


def pieces(spec: BuildSpec, nodes: Nodes, size: int) -> list[Piece]:
    """Cuts the tree into pieces: on each line of play, the first position that has at most `size` codes."""
    return [Piece(*found) for found in spec.engine.pieces(spec.root(()), nodes, size)]


def below(nodes: Nodes, branch: Branch) -> Nodes:
    return reduce(Nodes.child, [part for _, part in branch], nodes)


def graft(spec: BuildSpec, nodes: Nodes, subtrees: Mapping[Branch, Nodes]) -> Nodes:
    """Returns the tree with these subtrees in place of its own. No branch may lie below another."""
    if not subtrees or () in subtrees:
        return subtrees.get((), nodes)
    guess, _ = next(iter(subtrees))[0]
    children = {
        part: graft(spec, nodes.child(part), {branch[1:]: subtrees[branch] for branch in group})
        for part, group in groupby(sorted(subtrees), key=lambda branch: branch[0][1])
    }
    return spec.joined(guess, children, older=nodes)
