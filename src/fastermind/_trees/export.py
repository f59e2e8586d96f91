"""A tree in forms that other programs read: plain values for JSON, and Graphviz's DOT."""

from typing import Any

from .._base.checks import whole_number
from .._base.errors import InvalidInput
from .._engines.interface import NO_LIMIT, Position
from .._game.game import Game
from .subtree import Subtree

MAX_WIDTH = 1 << 18  # the most lines of play in an export: enough for all of 6x8, which takes seconds

_DOT_ESCAPES = str.maketrans({"\\": "\\\\", '"': '\\"', "&": "&amp;"})  # Graphviz reads entities too


def checked_depth(position: Position, depth: int | None) -> int:
    depth = NO_LIMIT if depth is None else whole_number(depth, "the depth", 1, NO_LIMIT)
    if len(position) > MAX_WIDTH:
        replies = len(position.game.feedback.parts) - 1  # without the win
        deepest = max(level for level in range(1, NO_LIMIT) if replies ** (level - 1) <= MAX_WIDTH)
        if depth > deepest:
            raise InvalidInput(
                f"a tree of over {MAX_WIDTH:,} secrets is too large to export whole: "
                f"give a depth of at most {deepest}"
            )
    return depth


def as_dict(subtree: Subtree, depth: int | None) -> dict[str, Any]:
    return _described(subtree, checked_depth(subtree.position, depth))


def as_dot(game: Game, root: dict[str, Any]) -> str:
    """Draws a box for each guess, dashed if it cannot win, and an arrow for each reply."""
    lines = ["digraph tree {", "  rankdir=LR;", '  node [shape=box, fontname="monospace"];']
    positions = [root]
    for number, position in enumerate(positions):
        label = game.text(position["guess"]).translate(_DOT_ESCAPES)
        if position["secrets"] > 1:
            label += f"\\n{position['secrets']:,} secrets"
        lines.append(f'  {number} [label="{label}"{"" if position["could_win"] else ", style=dashed"}];')
        for branch in position.get("branches", ()):
            reply = game.feedback.text(branch["reply"]).replace(" ", ",")
            lines.append(f'  {number} -> {len(positions)} [label="{reply}"];')
            positions.append(branch)
    return "\n".join([*lines, "}\n"])


def _described(subtree: Subtree, depth: int) -> dict[str, Any]:
    guess, secrets = subtree.guess, len(subtree.position)
    last = secrets == 1 and subtree.nodes.guess is None  # most positions are last, and need no split
    parts = {} if last else subtree.position.branches(guess)
    code, plain = subtree.position.game.public(guess), subtree.position.game.feedback.plain
    described = {"guess": code, "secrets": secrets, "could_win": sum(parts.values()) < secrets}
    if depth > 1 or not parts:
        described["branches"] = [
            {"reply": plain(part), **_described(subtree.after((guess, part)), depth - 1)} for part in parts
        ]
    return described
