"""Exact play on lists. Wordle's rows need --wordle, and their unit needs --selby."""

import os
import sys
from functools import partial
from random import Random
from statistics import geometric_mean

import pytest

import fastermind as fm

from . import list_jobs
from .games import SEED
from .lists import primel
from .measure import best_of, in_new_process, needs_memory_figures, output_of
from .peers import selby
from .report import at_least, at_most, duration, times

UNIT = "Selby on salet"
OPENINGS = {"salet": 7920, "crane": 7930, "raise": 8014}


@pytest.fixture(scope="module")
def folder(pytestconfig, report):
    if not (path := pytestconfig.getoption("wordle")):
        report.skip("Wordle", "no --wordle was given")
        pytest.skip("Wordle's lists are not part of the project")
    return str(path)


@pytest.fixture(scope="module")
def peer(pytestconfig, report, folder):
    """Returns the best of three runs of Selby's solver from an opening, or None without that solver."""
    if not (binary := pytestconfig.getoption("selby")):
        report.skip("Selby's solver", "no --selby was given")
    return lambda opening: binary and min(selby(binary, folder, opening) for _ in range(3))


@pytest.fixture(scope="module")
def in_units(report, peer):
    def in_units(what, seconds, most=None):
        """The unit is timed afresh for each row, so that a slow spell of the machine falls on both sides."""
        if unit := peer("salet"):
            report.cost(what, seconds, UNIT, unit.seconds, most)
        else:
            report.figure(what, duration(seconds), at_most(None, most, "x"))

    return in_units


@pytest.mark.headline
def test_primel_from_its_best_opening(timed, report):
    rules = fm.Rules.from_list(primel(), scoring="per-position")
    ours = timed(1, lambda: fm.build_tree(rules, "optimal", opening="25693", workers=1).total)
    report.figure(f"Primel optimal from 25693 (total {ours.result})", duration(ours.seconds))
    assert ours.result == 28_858


def test_primel(timed, report):
    rules = fm.Rules.from_list(primel(), scoring="per-position")
    ours = timed(1, lambda: fm.build_tree(rules, "optimal", workers=1).total)
    report.figure(f"Primel optimal (total {ours.result})", duration(ours.seconds))
    assert ours.result == 28_858


@needs_memory_figures
def test_the_whole_proof(report, folder, in_units):
    def proof(**options):
        seconds, total, peak = in_new_process(list_jobs.proof, folder, False, options)
        assert total == 7920
        return seconds, peak

    # One worker and two take turns, so that a slow spell of the machine falls on both.
    (one, peak), (two, _) = map(
        min, zip(*[(proof(workers=1), proof(workers=2)) for _ in range(3)], strict=True)
    )
    in_units("Wordle optimal, from the lists (total 7920)", one, 60)
    report.figure("Wordle optimal, peak memory", f"{peak:.0f} MB", at_most(peak, 2000, " MB"))
    if (os.cpu_count() or 1) > 1:
        report.speedup("Wordle optimal, two workers", two, "one worker", one, 1.7)
    # With this little memory, the search makes no batches, and tries one guess at a time.
    report.speedup("Wordle optimal", one, "without batches", proof(workers=1, memory=0.25)[0])


@needs_memory_figures
def test_hard_mode(folder, in_units):
    seconds, total, _ = in_new_process(list_jobs.proof, folder, True, {"workers": 1, "max_guesses": 6})
    in_units(f"Wordle optimal, hard mode within six (total {total})", seconds)
    assert total == 8122


@pytest.mark.usefixtures("one_core")
class TestOnOneCore:
    @needs_memory_figures
    def test_openings(self, report, folder, peer):
        """Selby's clock starts once his table of replies is written, so our first figure leaves ours out."""
        build, ratios = partial(fm.build_tree, list_jobs.wordle(folder), "optimal", workers=1), []
        for opening, total in OPENINGS.items():
            ours, theirs = best_of(5, partial(build, opening=opening)), peer(opening)
            options = {"opening": opening, "workers": 1}
            cold = min(in_new_process(list_jobs.proof, folder, False, options)[0] for _ in range(3))
            assert ours.result.total == total == (theirs.total if theirs else total)
            report.speedup(f"Wordle optimal from {opening}", ours.seconds, "Selby", theirs and theirs.seconds)
            ratios += [(theirs.seconds / ours.seconds, theirs.seconds / cold)] if theirs else []
        for what, some in zip(("search alone", "from the lists"), zip(*ratios, strict=True), strict=False):
            ratio = geometric_mean(some)
            report.figure(f"Wordle openings, geometric mean, {what}", times(ratio), at_least(ratio, 15, "x"))

    def test_auto(self, report, folder):
        for hard, most in (False, 7960), (True, None):
            ours = best_of(1, partial(fm.build_tree, list_jobs.wordle(folder, hard), workers=1))
            tree, what = ours.result, "Wordle auto" + ", hard mode" * hard
            figures = f"total {tree.total}, worst {tree.worst}, {duration(ours.seconds)}"
            report.figure(what, figures, at_most(tree.total, most))

    @pytest.mark.parametrize("row", ["salet .....", "crane ..Y.G", "fuzzy ....."])
    def test_hint(self, folder, in_units, tmp_path, row):
        (game := tmp_path / "game.txt").write_text(row)
        lists = "--secrets", f"{folder}/secrets.txt", "--guesses", f"{folder}/guesses.txt"
        command = sys.executable, "-m", "fastermind", "hint", game, *lists, "--scoring", "per-position"
        in_units(f"hint in a new process, after {row}", best_of(5, lambda: output_of(*command)).seconds, 0.5)

    @pytest.mark.parametrize("hard", [False, True])
    def test_losses(self, report, folder, in_units, hard):
        """Each position follows a random word. Its guess is another, or in hard mode a candidate."""
        rules, dice, moves = list_jobs.wordle(folder, hard), Random(SEED), []
        while len(moves) < 400:
            secret, first, second = dice.choice(rules.words.secrets), *dice.sample(rules.words.guesses, 2)
            solver = fm.Solver(rules, history=[(first, rules.score(secret, first))])
            if 20 < len(solver.candidates) <= 100:
                moves.append(solver.assess(dice.choice(solver.candidates) if hard else second))
        seconds = [best_of(1, lambda move=move: move.loss).seconds for move in moves]
        what, share = (
            "a loss with 21 to 100 candidates" + ", hard mode" * hard,
            sum(m.exact for m in moves) / 400,
        )
        in_units(what, sum(seconds) / len(seconds), 0.03)
        report.figure(f"{what}, share exact", f"{share:.4f}", at_least(share, 0.95))
