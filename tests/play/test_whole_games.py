"""Whole games are played and reviewed under random rules, on both sides of each threshold between engines."""

from dataclasses import replace
from random import Random

import games
import oracle
import pytest

import fastermind as fm

MOST_ROWS = 7  # then the player guesses the secret, which could otherwise take thousands of guesses
THRESHOLDS = {
    "10 positions, for the packed engine": ("10x2", "11x2"),
    "16 symbols, for the packed engine": ("3x16", "3x17"),
    "9^9 secrets, for the packed engine": ("7x16", "8x12"),
    "65,536 guesses, for ranking them all": ("4x16", "4x17"),
    "2^20 guesses, for proofs and play-outs": ("5x16", "5x17"),
    "2^17 secrets, for listing them": ("17x2", "18x2"),
    "9^9 secrets, for counting them": ("18x3", "19x3"),
    "2^24 secrets, for the packed engine at effort 0": ("8x8", "9x7"),
    "a list of words, which is never packed": ("4x5", "4x5 on a list"),
}
SIZES = [size for pair in THRESHOLDS.values() for size in pair]


def random_rules(size, dice):
    """Half of the games keep the size's own secrets and guesses, so that they stay at its threshold."""
    name, _, on_a_list = size.partition(" ")
    rules = replace(fm.Rules.named(name), scoring=dice.choice(games.SCORINGS))
    if on_a_list:
        rules = fm.Rules.from_list(dice.sample(oracle.secrets(rules), 200), scoring=rules.scoring)
    elif dice.random() < 0.5:
        distinct = rules.length <= len(rules.symbols) and dice.random() < 0.5
        rules = replace(rules, distinct_secret=distinct, distinct_guess=distinct and dice.random() < 0.5)
        rules = replace(rules, leading_zero=dice.random() < 0.5, blank=dice.choice([None, "_"]))
    return replace(rules, unordered_reply=dice.random() < 0.3)


def play(rules, dice, effort):
    """The rows of a game whose player follows the solver, guesses at random, or repeats a guess."""
    secret = dice.choice(rules.words.secrets) if rules.words else games.random_secret(rules, dice)
    solver, guess, sizes = fm.Solver(rules, effort=effort), None, []
    while guess != secret:
        codes = solver.candidates
        assert secret in codes
        assert len(codes.sample(3)) <= codes.size
        sizes.append(codes.size)
        choices = [solver.suggest(), solver.suggest(), games.random_guess(rules, dice), guess or secret]
        guess = secret if len(sizes) > MOST_ROWS else dice.choice(choices[: 3 + (len(sizes) > 1)])
        reply = rules.score(secret, guess)
        assert reply == oracle.scored(rules, secret, guess)
        solver.record(guess, reply)
    assert (solver.candidates.size, solver.suggest()) == (1, secret)
    return solver.history, sizes


@pytest.mark.slow
@pytest.mark.parametrize(("seed", "effort"), [(0, 2), (1, 2), (2, 2), (3, 0)])
@pytest.mark.parametrize("size", SIZES)
def test_every_figure_of_a_game_comes_and_agrees_with_what_is_certain(size, seed, effort, limited_moves):
    dice = Random(f"{size} {seed}")
    rules = random_rules(size, dice)
    history, sizes = play(rules, dice, effort)
    moves = fm.review(rules, [*history, history[0]], effort=effort)
    assert [move.guess for move in moves] == [guess for guess, _ in history]
    assert moves[-1].could_win
    for row, (move, codes) in enumerate(zip(moves, sizes, strict=True)):
        assert 0 <= move.loss <= 1
        assert 1 + (not move.could_win) <= move.expected <= (codes + 1) / 2 + (not move.could_win) + 1e-9
        assert 0 <= move.bits <= move.best_bits
        assert rules.encode([move.best]).shape == (1, rules.length)
        if move.guess in dict(history[:row]):
            assert (move.loss, move.bits, move.could_win) == (1, 0, False)
        if not rules.blank:
            replies = [
                (oracle.reply(rules, move.guess, guess), oracle.reply(rules, history[-1][0], guess))
                for guess, _ in history[:row]
            ]
            assert move.contradicts == [at for at, (own, true) in enumerate(replies, 1) if own != true]
