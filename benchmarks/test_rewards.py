"""Rewards per second for each size of game and each effort, and how far off they are.

The ratios' targets are for a baseline of release 1.2.0.
"""

import json
from functools import cache
from random import Random

import numpy as np
import pytest

import fastermind as fm

from .games import SEED
from .loss_jobs import legal_guess
from .measure import race
from .report import at_most, sampled
from .reward_jobs import WARM_UP, rewards, rules_of
from .true_losses import true_losses

GAMES, GUESSES = 20, 8
RACED = ["5x8", "6x10", "8x12"]
LEAST_SPEED_UPS = {2: 3, 0: 20}  # by effort

pytestmark = pytest.mark.usefixtures("one_core")


def any_guess(rules, dice):
    return dice.choice(rules.words.guesses) if rules.words else legal_guess(rules, dice)


def positions_of_a_game(rules, dice):
    """Yields the rows and eight guesses at each move. Half are candidates, and the player makes any one."""
    solver = fm.Solver(rules)
    (secret,), guess = solver.candidates.sample(1, dice.getrandbits(32)), None
    while guess != secret:
        fitting = solver.candidates.sample(GUESSES // 2, dice.getrandbits(32)) or [secret]
        guesses = [
            *dice.choices(fitting, k=GUESSES // 2),
            *(any_guess(rules, dice) for _ in range(GUESSES // 2)),
        ]
        dice.shuffle(guesses)
        yield solver.history, guesses
        solver.record(guess := guesses[0], rules.score(secret, guess))


@pytest.fixture(scope="module")
def games_in(tmp_path_factory):
    """Returns a game's positions, and the file that has them for the other processes."""

    @cache
    def games_in(game):
        dice, file = Random(SEED), tmp_path_factory.mktemp("rewards") / "games.json"
        games = [list(positions_of_a_game(rules_of(game), dice)) for _ in range(WARM_UP + GAMES)]
        file.write_text(json.dumps(games))
        return [position for positions in games[WARM_UP:] for position in positions], str(file)

    return games_in


@pytest.mark.parametrize("game", RACED)
def test_beside_the_baseline(report, baseline, games_in, game):
    """The baseline has only the usual kind of loss, so both efforts are set against that."""
    positions, file = games_in(game)
    usual, theirs = race(baseline, rewards, game, file, 2, GUESSES)
    quick, _ = race(None, rewards, game, file, 0, GUESSES)
    truths = []
    for rows, guesses in positions:
        truths += true_losses(fm.Solver(rules_of(game), history=rows), guesses) or [np.nan] * GUESSES
    # A proof replaces the play-outs. Where there is neither, no error is known.
    truths = np.array(
        [loss if exact else truth for (loss, exact), truth in zip(usual.result, truths, strict=True)]
    )
    known = ~np.isnan(truths)

    def errors(run):
        return np.abs(np.array(run.result)[:, 0] - truths)[known]

    for effort, run in (2, usual), (0, quick):
        what = f"{game}, effort {effort}"
        report.speedup(f"a loss in {what}", run.seconds, "baseline", theirs.seconds, LEAST_SPEED_UPS[effort])
        most = 0.05 if effort == 0 else baseline and round(errors(theirs).mean(), 3)
        report.figure(
            f"its error, {what}",
            sampled(errors(run), "{:.4f}".format),
            at_most(round(errors(run).mean(), 3), most),
            against=f"baseline: {errors(theirs).mean():.4f}" if baseline else "",
        )
    gaps = np.abs(np.array(quick.result) - usual.result)[~known, 0]
    report.figure(f"effort 0 less effort 2 where no truth is known, {game}", sampled(gaps))


@pytest.mark.parametrize("game", ["4x6", "bulls-and-cows", *RACED, "contest-8", "16x6", "Wordle"])
def test_rewards_per_second(pytestconfig, report, games_in, game):
    if game == "Wordle" and not pytestconfig.getoption("wordle"):
        report.skip("Wordle", "no --wordle was given")
        pytest.skip("Wordle's lists are not part of the project")
    source = str(pytestconfig.getoption("wordle")) if game == "Wordle" else game
    for effort in (2, 0):
        one, eight = (
            race(None, rewards, source, games_in(source)[1], effort, each)[0] for each in (1, GUESSES)
        )
        proved = np.mean([exact for _, exact in eight.result])
        rates = f"{1 / one.seconds:,.0f} alone, {1 / eight.seconds:,.0f} by eights, {proved:.0%} proved"
        report.figure(f"rewards per second in {game}, effort {effort}", rates)
        assert min(loss for loss, _ in eight.result) == 0
