"""A whole strategy: what to guess after every reply."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from .._base.checks import quote
from .._base.errors import InvalidInput
from .._base.files import PathLike
from .._base.notebook import lengths_table
from .._core.search.nodes import Nodes, well_formed
from .._engines.candidates import Candidates, candidates_at
from .._engines.packed.position import position_after
from .._game.codes import (
    Code,
    ReplyLike,
    Row,
    code_text,
    public_code,
    public_history,
    read_history,
    read_reply,
)
from .._game.feedback import Reply, Turn
from .._game.game import engine_game, game_of
from .._game.rules import Rules, rules_header
from . import export, storage
from .subtree import Subtree, total_of

MAX_TREE_SECRETS = 1 << 26


Settings = Mapping[str, Any]


class Contents(NamedTuple):
    """All that a tree file holds."""

    subtree: Subtree
    history: tuple[Turn, ...]
    made: Settings


class Tree:
    """A guess, and a subtree for each reply after which the game goes on.

    Make one with `build_tree` or `Tree.load`. Its figures come from playing every secret through it,
    and count guesses from its own first one.
    """

    def __init__(self, contents: "Contents | None" = None) -> None:
        if not isinstance(contents, Contents):
            raise TypeError("a Tree comes from build_tree() or Tree.load()")
        self._subtree, self._history, self._made = contents
        self._replayed: dict[int, int] | None = None

    @classmethod
    def _of(cls, candidates: Candidates, history: tuple[Turn, ...], nodes: bytes, made: Settings) -> "Tree":
        """Pickles call this by name."""
        return cls(Contents(Subtree(position_after(candidates.rules, history), Nodes(nodes)), history, made))

    @classmethod
    def load(cls, path: PathLike) -> "Tree":
        """Reads a saved tree, and plays every secret through it. Any fault is a BadTreeFile."""
        tree = cls(read_contents(path))
        with storage.blaming(path, storage.TREE):
            _ = tree.histogram
        return tree

    def save(self, path: PathLike) -> None:
        """Writes the file atomically."""
        header = {"rules": rules_header(self.rules), "history": self.history, "made": self.made}
        storage.write(path, storage.TREE, header, bytes(self._subtree.nodes))

    def to_dict(self, depth: int | None = None) -> dict[str, Any]:
        """The first `depth` guesses of every game, or all of them, ready for `json.dump`."""
        return export.as_dict(self._subtree, depth)

    def to_dot(self, depth: int | None = None) -> str:
        """The same as a graph in Graphviz's DOT language."""
        return export.as_dot(self.rules, self.to_dict(depth))

    @property
    def rules(self) -> Rules:
        return self._subtree.position.rules

    @property
    def history(self) -> tuple[Row, ...]:
        """The rows that lead to this tree's first guess."""
        return public_history(self.rules, self._history)

    @property
    def candidates(self) -> Candidates:
        return candidates_at(self._subtree.position)

    @property
    def made(self) -> dict[str, Any]:
        """The settings of the build that made it, as far as they bear on this tree or subtree."""
        made = dict(self._made)
        # A table may be played under other symbols, and earlier releases gave a subtree its tree's settings.
        if made.get("opening") not in (None, self.guess):
            made["opening"] = None
        if self._history and "worst_proved" in made and made["max_guesses"] != self.worst:
            del made["worst_proved"]
        return made

    @property
    def guess(self) -> Code:
        return public_code(self.rules, self._subtree.guess)

    @property
    def histogram(self) -> dict[int, int]:
        """{guesses: secrets}"""
        self._replayed = self._replayed or self._subtree.histogram()
        return dict(self._replayed)

    @property
    def total(self) -> int:
        return total_of(self.histogram)

    @property
    def mean(self) -> float:
        return self.total / len(self.candidates)

    @property
    def worst(self) -> int:
        return max(self.histogram)

    def __iter__(self) -> Iterator[Reply]:
        """The replies after which the game goes on."""
        return iter(self._subtree.position.branches(self._subtree.guess))

    def __contains__(self, reply: ReplyLike) -> bool:
        return self._after(reply) is not None

    def __getitem__(self, reply: ReplyLike) -> "Tree":
        if (tree := self._after(reply)) is None:
            raise KeyError(reply)
        return tree

    def __repr__(self) -> str:
        return f"<Tree: {code_text(self.rules, self.guess)} first, for {len(self.candidates):,} secrets>"

    def _repr_html_(self) -> str:
        figures = f"total {self.total:,}, mean {self.mean:.4f}, worst {self.worst}"
        return lengths_table(f"{code_text(self.rules, self.guess)} first: {figures}", self.histogram)

    def __reduce__(self) -> tuple[Any, ...]:
        return Tree._of, (self.candidates, self._history, bytes(self._subtree.nodes), self._made)

    def _after(self, reply: ReplyLike) -> "Tree | None":
        feedback, guess, position = game_of(self.rules).feedback, self._subtree.guess, self._subtree.position
        try:
            part = feedback.part_of(read_reply(self.rules, reply))
        except InvalidInput:
            return None
        if part == feedback.win or not position.size_of(guess, part):
            return None
        history = (*self._history, (guess, part))
        return Tree(Contents(self._subtree.after(guess, part), history, _one_guess_down(self._made)))


def subtree_of(tree: Tree) -> Subtree:
    return tree._subtree  # noqa: SLF001


def _one_guess_down(made: Settings) -> Settings:
    """A subtree has no forced opening, and a guess less. Its own worst case need not be the least."""
    limit = made["max_guesses"]
    kept = {key: value for key, value in made.items() if key != "worst_proved"}
    return kept | {"opening": None, "max_guesses": None if limit is None else limit - 1}


def checked_tree(tree: Tree, rules: Rules) -> Tree:
    if tree.rules != rules:
        raise InvalidInput(f"the tree is for {tree.rules}, not {rules}")
    return tree


def guess_after(tree: Tree, history: Sequence[Turn]) -> str | None:
    """The next guess of a whole game, spelt: None once it has left the tree, or the rows that lead there."""
    part_of, subtree = game_of(tree.rules).feedback.part_of, subtree_of(tree)
    lead_in = tree._history  # noqa: SLF001
    for (guess, reply), (leading, its_reply) in zip(history, lead_in, strict=False):
        if (guess, part_of(reply)) != (leading, part_of(its_reply)):
            return None
    if len(history) < len(lead_in):
        return lead_in[len(history)][0]
    for guess, reply in history[len(lead_in) :]:
        if guess != subtree.guess:
            return None
        subtree = subtree.after(guess, part_of(reply))
    return subtree.guess


def read_contents(path: PathLike) -> Contents:
    """Without the replay, which takes longer than a contest."""
    with storage.reading(path, storage.TREE) as (_, header, nodes):
        rules = Rules(**header["rules"])
        history = read_history(rules, header["history"])
        position = position_after(rules, history)
        if not 0 < len(position) <= MAX_TREE_SECRETS:
            raise ValueError(f"it is for {len(position):,} secrets")
        if not well_formed(engine_game(rules), nodes):
            raise ValueError("its nodes are not a tree of legal guesses")
        return Contents(Subtree(position, Nodes(nodes)), history, _read_settings(header["made"]))


def _read_settings(made: Any) -> dict[str, Any]:
    plain = isinstance(made, dict) and all(
        isinstance(value, str | int | None) for key, value in made.items() if key != "opening"
    )
    if not plain or not isinstance(made["strategy"], str) or isinstance(made["max_guesses"], str | bool):
        raise ValueError(f"{quote(made)} are not the settings of a build")
    if isinstance(made.get("opening"), list):  # of labels
        made["opening"] = tuple(made["opening"])
    return dict(made)
