"""Losses as a harness asks for them, in a process of their own. They may run in another install."""

import json
import time
from pathlib import Path

import fastermind as fm

from .list_jobs import wordle

WARM_UP = 2  # the first so many games load the tables and the modules, and are not timed


def rules_of(game):
    """`game` is a name, or the folder of Wordle's lists."""
    return wordle(game) if Path(game).is_dir() else fm.Rules.named(game)


def rewards(game, file, effort, guesses_each):
    """The mean seconds for a loss, and each loss with whether it is proved.

    The file has games, and each game has positions: rows, and guesses to assess after them. Each position
    gets a new solver, and that time counts.
    """
    rules, games = rules_of(game), json.loads(Path(file).read_text())

    def assessed(positions):
        for rows, guesses in positions:
            solver = fm.Solver(rules, history=rows, effort=effort)
            yield from ((move.loss, move.exact) for move in map(solver.assess, guesses[:guesses_each]))

    for positions in games[:WARM_UP]:
        list(assessed(positions))
    start = time.perf_counter()
    found = [loss for positions in games[WARM_UP:] for loss in assessed(positions)]
    return (time.perf_counter() - start) / len(found), found
