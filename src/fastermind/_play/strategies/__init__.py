"""The strategies. Each is a class. Other modules ask a strategy what it does, and never what it is called."""

from ..._base.checks import quote, true_or_false, whole_number
from ..._base.errors import InvalidInput
from ..._engines.interface import DEFAULT_EFFORT, MAX_EFFORT
from ..._engines.state import engine_of
from ..._game.limits import MAX_HISTORY
from ..._game.rules import Rules, game_of
from .base import STRATEGIES, SearchStrategy, Strategy, StrategyLike
from .following import after_turns, following, from_the_start
from .one_step import Entropy, Scored, UsersFunction

# isort: split
from .far_sighted import (  # last, since messages list STRATEGIES in the order of import
    Auto,
    Lookahead,
    Optimal,
)

__all__ = [
    "STRATEGIES",
    "Auto",
    "Entropy",
    "Lookahead",
    "Optimal",
    "Scored",
    "SearchStrategy",
    "Strategy",
    "StrategyLike",
    "UsersFunction",
    "after_turns",
    "checked_effort",
    "checked_tries",
    "following",
    "from_the_start",
    "strategy_for",
]


def strategy_for(
    rules: Rules,
    kind: StrategyLike,
    candidates_only: bool = False,
    effort: int = DEFAULT_EFFORT,
    for_trees: bool = False,
) -> SearchStrategy:
    """Checks a user's arguments, and returns the strategy that they name.

    With `for_trees`, the strategy stays in the game's usual engine at every effort, so that it can build a
    tree or take over from one.
    """
    named = STRATEGIES.get(kind) if isinstance(kind, str) else None
    if named is None and not callable(kind):
        raise InvalidInput(f"unknown strategy {quote(kind)}: use {', '.join(STRATEGIES)} or a function")
    candidates_only = true_or_false(candidates_only, "candidates_only")
    game, effort = game_of(rules), checked_effort(effort)
    if named is not None:
        engine = engine_of(game) if for_trees else named.engine_for(game, effort)
        return named(engine, candidates_only, effort)
    assert callable(kind)
    return UsersFunction(kind, engine_of(game), candidates_only, effort)


def checked_effort(effort: object) -> int:
    return whole_number(effort, "the effort", 0, MAX_EFFORT)


def checked_tries(strategy: SearchStrategy, tries: object, most: int = MAX_HISTORY) -> int | None:
    """Checks a user's number of tries, which may be None, and that the strategy can play for it."""
    if tries is None:
        return None
    number = whole_number(tries, "the number of tries", 1, most)
    if not strategy.can_aim():
        aiming = ", ".join(name for name, kind in STRATEGIES.items() if kind.can_aim())
        raise InvalidInput(
            f"the strategy {strategy.name} cannot play for a number of tries: "
            f"leave the tries out, or use one of {aiming}"
        )
    return number
