"""`grade --review`: what it costs, and how near an entry's loss comes to its true excess."""

import json
import sys

import pytest

from .measure import best_of, output_of
from .report import at_most, duration, standard_error

RUNS = 40
PLAYER = """
import dataclasses, random
import fastermind as fm

def decodificatore(history):
    length, played = history[0], len(history) - 1
    codes = fm.Candidates(dataclasses.replace(fm.Rules.named(f"contest-{{length}}"), blank="_"))
    for guess, reply in history[1:]:
        codes = codes.filter("".join(map(str, guess)).replace("-1", "_"), reply)
    return [-1 if peg == "_" else int(peg) for peg in ({guess})]
"""
GUESSES = {
    "a random candidate": "random.choice(codes)",
    "the lowest candidate": "codes[0]",
    "nine filler probes": "(str(played) * 3).ljust(length, '_') if played < 9 else random.choice(codes)",
    "any digits at every other move": "random.choices('0123456789', k=length) if played % 2 else codes[-1]",
}

pytestmark = pytest.mark.usefixtures("one_core")


@pytest.fixture(params=GUESSES)
def player(request, tmp_path):
    """A name, and a function that grades that player with some options."""
    (entry := tmp_path / "program01.py").write_text(PLAYER.format(guess=GUESSES[request.param]))
    command = sys.executable, "-m", "fastermind", "grade", entry, "--seed", "1", "--json", "--no-confine"

    def grade(*options):
        marks = json.loads(output_of(*command, *options))
        assert {entry["ends"] for entry in marks} == {"out of guesses"}
        return marks

    return request.param, grade


def test_the_time_of_a_review(report, player):
    """The time includes playing and reviewing the built-in solver's run."""
    name, grade = player
    seconds = best_of(2, lambda: grade("--review")).seconds - best_of(2, grade).seconds
    report.figure(f"the review of 150 guesses by {name}", duration(seconds), at_most(seconds, 5, " s"))


def test_the_error_of_a_review(report, player):
    name, grade = player
    ours, theirs = grade("--review", "--runs", str(RUNS))
    assert ours["entry"] == "fastermind"
    # Both meet the same secrets, so the standard error is that of the differences, secret by secret.
    excesses = [
        their_length - our_length
        for our_run, their_run in zip(ours["runs"], theirs["runs"], strict=True)
        for our_length, their_length in zip(our_run["lengths"], their_run["lengths"], strict=False)
    ]
    excess, loss = theirs["mean_length"] - ours["mean_length"], theirs["review"]["loss_per_game"]
    report.figure(
        f"loss_per_game of {name}, over {sum(run['codes'] for run in theirs['runs']):,} games",
        f"{loss:.3f}",
        at_most(abs(loss - excess), round(max(0.15, 0.05 * excess), 2), " off"),
        against=f"its mean length less ours: {excess:.3f} +- {standard_error(excesses):.3f}",
    )
