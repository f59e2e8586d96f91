"""The trees that ship with the package. docs/records.md gives the command that made each."""

from dataclasses import replace
from functools import cache, lru_cache
from pathlib import Path

from .._base.errors import BadTreeFile
from .._core.search.nodes import Nodes
from .._engines.packed.position import position_after
from .._game.game import game_of
from .._game.rules import Rules
from .._play.strategies import Strategy, StrategyLike
from .subtree import Subtree
from .tree import Contents, Tree, read_contents

FOLDER = Path(__file__).parents[1] / "tables"
_NAMED = ("contest-6", "contest-7", "contest-8", "4x6", "5x8", "bulls-and-cows")
GAMES = {name: Rules.named(name) for name in _NAMED}  # by what follows --game
GAMES["bulls-and-cows --no-leading-zero"] = replace(GAMES["bulls-and-cows"], leading_zero=False)


def shipped_table(rules: Rules) -> Tree | None:
    """The table for these rules, whatever their symbols are called, if one is meant to exist."""
    name = _name_for(rules)
    if name is None:
        return None
    table = _load(name)
    return Tree(table._replace(subtree=Subtree(position_after(rules), table.subtree.nodes)))


def table_for(strategy: Strategy) -> Tree | None:
    """The table that a strategy follows from the start of a game."""
    rules, kind, candidates_only, _ = strategy.settings
    return None if first_nodes(rules, kind, candidates_only) is None else shipped_table(rules)


def first_nodes(rules: Rules, kind: StrategyLike, candidates_only: bool) -> Nodes | None:
    """The same, as no more than its nodes."""
    name = _name_for(rules) if kind == "auto" and not candidates_only else None
    return None if name is None else _load(name).subtree.nodes


@cache
def _load(name: str) -> Contents:
    path = FOLDER / f"{name.replace(' --', '-')}.tree"
    try:
        table = read_contents(path)
    except (OSError, BadTreeFile) as error:
        raise BadTreeFile(f"the table for {name} cannot be read; reinstall fastermind ({error})") from None
    if table.subtree.position.rules != GAMES[name] or table.history:
        raise BadTreeFile(f"{path} is the table of another game; reinstall fastermind")
    return table


@lru_cache(maxsize=64)
def _name_for(rules: Rules) -> str | None:
    return next((name for name in GAMES if game_of(GAMES[name]).shape == game_of(rules).shape), None)
