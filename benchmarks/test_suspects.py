"""How often the first suspect is the row that has the slip, once no code fits a game of `assist`."""

from random import Random

import pytest

import fastermind as fm
from fastermind._game.rules import game_of
from fastermind._play.assisted import AssistedGame, Verdict

from .games import SEED, random_secret
from .report import sampled

GAMES = 500


def one_count_off(game, secret, guess):
    placed, misplaced = game.feedback.score(secret, guess)
    return [reply for step in (-1, 1) for reply in ((placed + step, misplaced), (placed, misplaced + step))]


def wrong_colour(game, secret, guess):
    placed, misplaced = game.feedback.score(secret, guess)
    return [(placed + step, misplaced - step) for step in (-1, 1)]


def swapped(game, secret, guess):
    return [game.feedback.score(secret, guess)[::-1]]


def any_reply(game, secret, guess):
    return list(game.feedback.replies)


def wrong_peg(game, secret, guess):
    """The board has a guess with one peg changed, and the reply is right for that one."""
    played = (guess[:at] + peg + guess[at + 1 :] for at in range(game.length) for peg in game.rules.symbols)
    return [game.feedback.score(secret, code) for code in played if not game.guesses.fault(code, "guess")]


SLIPS = {
    "one count off by one": one_count_off,
    "a key peg of the wrong colour": wrong_colour,
    "swapped numbers": swapped,
    "any other reply": any_reply,
    "a wrong peg in the guess": wrong_peg,
}


def played(game, secret, rows):
    """Goes on from the rows with the suggested guesses and true replies, until the win or a complaint."""
    assisted = AssistedGame(game, "auto", rows)
    while assisted.check() == Verdict():
        guess = assisted.suggest()
        assisted.rows.append((guess, game.feedback.score(secret, guess)))
    return assisted


def slipped_games(game, slip, dice):
    """Yields the row with the slip, the suspects and the number of rows, for games that no code fits.

    The slip is in any row before the win. It gives a reply that is accepted, is wrong, and is not the win.
    """
    feedback = game.feedback
    while True:
        secret = random_secret(game.rules, dice)
        if not (rows := played(game, secret, []).rows[:-1]):
            continue
        guess, right = rows[at := dice.randrange(len(rows))]
        accepted = [feedback.replies[pair] for pair in slip(game, secret, guess) if pair in feedback.replies]
        wrong = [
            one for one in accepted if feedback.part_of(one) not in (feedback.part_of(right), feedback.win)
        ]
        if wrong:
            assisted = played(game, secret, [*rows[:at], (guess, dice.choice(wrong))])
            if problem := assisted.verdict.problem:
                yield at + 1, list(problem.mends), len(assisted.rows)


@pytest.mark.parametrize("kind", SLIPS)
@pytest.mark.parametrize("name", ["classic", "bulls-and-cows", "5x8", "contest-6"])
def test_the_first_suspect(report, name, kind):
    game = game_of(fm.Rules.named(name))
    if SLIPS[kind] is swapped and game.rules.unordered_reply:
        pytest.skip("the order of the numbers tells nothing in this game")
    endless = slipped_games(game, SLIPS[kind], Random(SEED))
    games = [next(endless) for _ in range(GAMES)]
    assert all(row in suspects for row, suspects, _ in games)
    baselines = {
        "row order": sum(row == min(suspects) for row, suspects, _ in games),
        "last row": sum(row == last for row, _, last in games),
        "random suspect": sum(1 / len(suspects) for _, suspects, _ in games),
    }
    report.figure(
        f"the first suspect has the slip, {name}, {kind}",
        sampled([row == suspects[0] for row, suspects, _ in games], "{:.1%}".format),
        against=", ".join(f"{rule}: {right / GAMES:.1%}" for rule, right in baselines.items()),
    )
