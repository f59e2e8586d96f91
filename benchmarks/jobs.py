"""Work for `measure.in_new_process`. It may run in another install, so it uses only the public API.

What this file imports counts towards every job's time and memory, so it imports little.
"""

import time
from itertools import chain, islice
from random import Random

import fastermind as fm

from .games import SEED, contest_games, random_row, random_secret, solver_game, strangers_games, total
from .mastermind_ai import MastermindAi

STATUS = "/proc/self/status"
CONTEST_GUESSES = 150
MOVES = {"in": (contest_games, 3000), "off": (strangers_games, 200)}  # of the tables: the games, and how many


def megabytes(field="VmHWM"):
    """Peak resident memory, by default. `getrusage` would count the parent process's peak too."""
    with open(STATUS) as lines:  # noqa: PTH123
        return next(int(line.split()[1]) * 1024 / 1e6 for line in lines if line.startswith(field))


def install():
    return f"fastermind {fm.__version__} in {fm.__path__[0]}"


def contest_memory():
    list(islice(chain.from_iterable(contest_games(Random(SEED))), CONTEST_GUESSES))
    return megabytes()


def memory_over_games(batch, batches):
    """Resident memory after each batch of contest games."""
    games, sizes = contest_games(Random(SEED)), []
    for _ in range(batches):
        for game in islice(games, batch):
            list(game)
        sizes.append(megabytes("VmRSS"))
    return sizes


def contest_moves(where):
    """The mean seconds of a move, and those of each, after games that load the tables."""
    source, count = MOVES[where]
    games = source(Random(SEED))
    list(chain.from_iterable(islice(games, 30)))
    moves = list(chain.from_iterable(islice(games, count)))
    return sum(moves) / len(moves), moves


def tree(game, strategy, options=None):
    start = time.perf_counter()
    guesses = total(game, strategy, **options or {})
    return time.perf_counter() - start, guesses


def tree_memory(game, strategy):
    return *tree(game, strategy), megabytes()


def first_ranking(game, count):
    start = time.perf_counter()
    ranked = fm.Solver(fm.Rules.named(game)).rank(count)
    return time.perf_counter() - start, len(ranked)


def solver_games(game, strategy, count, effort=2):
    rules = fm.Rules.named(game)
    return _play(lambda: fm.Solver(rules, strategy, effort=effort), rules, count)


def solver_memory(game, count):
    return solver_games(game, "auto", count), megabytes()


def mastermind_ai_games(game, count):
    rules = fm.Rules.named(game)
    return _play(lambda: MastermindAi(rules), rules, count)


def _play(new_solver, rules, count):
    """For each game, the seconds of each move, after one more game that warms the solver up."""
    source = Random(SEED)
    first, *secrets = (random_secret(rules, source) for _ in range(1 + count))
    list(solver_game(new_solver(), first))
    return [list(solver_game(new_solver(), secret)) for secret in secrets]


def long_history(length):
    """Seconds and peak memory for a contest-8 history, given as a list."""
    secret, rows = _random_rows(length)
    fm.decodificatore([len(secret), rows[-1]])  # keeps first-call costs out of the time
    start = time.perf_counter()
    guess = fm.decodificatore([len(secret), *rows])
    seconds = time.perf_counter() - start
    assert "".join(map(str, guess)) == secret
    return seconds, megabytes()


def long_transcript(length, path):
    """The same for `fastermind hint` on a file, with the loading of the command."""
    import contextlib
    import io
    import json
    import runpy
    import sys

    secret, rows = _random_rows(length)
    with open(path, "w") as file:  # noqa: PTH123
        file.writelines(f"{guess} {placed} {misplaced}\n" for guess, (placed, misplaced) in rows)
    sys.argv[1:] = "hint", path, "--game", "contest-8", "--json"
    start = time.perf_counter()
    with contextlib.redirect_stdout(io.StringIO()) as printed, contextlib.suppress(SystemExit):
        runpy.run_module("fastermind", run_name="__main__")
    seconds = time.perf_counter() - start
    assert json.loads(printed.getvalue())["guess"] == secret
    return seconds, megabytes()


def _random_rows(length):
    rules, source = fm.Rules.named("contest-8"), Random(SEED)
    secret = random_secret(rules, source)
    return secret, [random_row(rules, secret, source) for _ in range(length)]
