"""Running other people's solvers."""

import json
import re
from typing import NamedTuple

import fastermind as fm

from .measure import best_of, output_of

MMSTRAT_NAMES = {"minimax": "minmax", "most-parts": "parts", "expected-size": "minavg"}


class PeerTree(NamedTuple):
    seconds: float
    peer: str
    total: int
    opening: str | None  # None where the strategy chose it


def mikemag(folder, game, strategy):
    """Its own clock, which leaves out start-up and statistics, and its built-in opening."""
    if not (binary := folder / f"{game}-{strategy}").exists():
        return None
    output_of(binary, folder=folder)
    run = json.loads((folder / "mastermind_run_stats.json").read_text())[-1]["run"]
    assert f"{run['Pin Count']}x{run['Color Count']}" == game
    return PeerTree(run["Elapsed (s)"], "mikemag", run["Total Turns"], run["Initial Guess"])


def mmstrat(binary, game, strategy):
    """It prints no time, so this is the whole process's. It takes one thread unless asked for more."""
    rules = fm.Rules.named(game)
    options = "-r", f"p{rules.length}c{len(rules.symbols)}r", "-s", MMSTRAT_NAMES.get(strategy, strategy)
    seconds, summary = best_of(1, lambda: output_of(binary, "-S", "-q", *options))
    return PeerTree(seconds, "mmstrat", int(summary.split(":")[0]), None)


def selby(binary, folder, opening):
    """Its own clock, which leaves out reading the lists and writing its table of replies."""
    printed = output_of(binary, "-a", "guesses.txt", "-h", "secrets.txt", "-w", opening, folder=folder)
    seconds, total = (re.search(rf"{name} = ([\d.]+)", printed)[1] for name in ("Time taken", "guess score"))
    return PeerTree(float(seconds), "Selby", int(total), opening)


CPP_PEERS = {"mikemag": mikemag, "mmstrat": mmstrat}
