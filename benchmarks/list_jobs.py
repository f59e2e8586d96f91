"""Work on Wordle's lists, for `measure.in_new_process`."""

import time
from pathlib import Path

import fastermind as fm

from .jobs import megabytes


def wordle(folder, hard=False):
    secrets, guesses = (Path(folder, name).read_text().split() for name in ("secrets.txt", "guesses.txt"))
    return fm.Rules.from_list(secrets, guesses, "per-position", hard)


def proof(folder, hard, options):
    """The seconds from the lists to a proved tree, its total, and the peak memory."""
    start = time.perf_counter()
    total = fm.build_tree(wordle(folder, hard), "optimal", **options).total
    return time.perf_counter() - start, total, megabytes()
