"""What tests need of the engines, where the public names cannot make their point."""

from fastermind._core.search.context import Context
from fastermind._engines.goals import Goal, provers
from fastermind._engines.interface import NO_LIMIT, SearchOptions
from fastermind._engines.state import engine_of, state_after
from fastermind._game.rules import game_of


def engine_for(rules):
    return engine_of(game_of(rules))


def turns_of(rules, history):
    """Reads a public history into the turns that the engines take."""
    game = game_of(rules)
    return game.turns_of(game.read_history(history))


def position_after(rules, history=()):
    """Returns the position after a public history. It may be empty."""
    return state_after(rules, turns_of(rules, history)).position


def root_of(position, left=NO_LIMIT, tries=0):
    return position.engine.root(position, left, tries)


def context_for(rules, candidates_only=False):
    """Returns a new context for a compiled search of the packed engine."""
    return Context(engine_for(rules).compiled, candidates_only)


def feasibility_for(rules, candidates_only=False, memo_bytes=1 << 22):
    """Returns a new prover whose cost is the number of games that are not won within a root's tries."""
    return provers(
        engine_for(rules), Goal.WITHIN_LIMIT, SearchOptions(candidates_only, memo_bytes), 1 << 22
    )()
