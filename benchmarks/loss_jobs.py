"""The losses of random games, in a process of their own. They may run in another install."""

import time
from random import Random

import fastermind as fm

from .games import SEED, random_secret


def legal_guess(rules, dice):
    pick = dice.sample if rules.distinct_guess else dice.choices
    return "".join(pick(rules.symbols, k=rules.length))


def legal_row(rules, secret, dice):
    """A random guess that the rules allow, and its reply."""
    guess = legal_guess(rules, dice)
    return guess, fm.score(secret, guess)


def random_games(rules, count, rows):
    dice = Random(SEED)
    secrets = [random_secret(rules, dice) for _ in range(count)]
    return [
        _up_to_the_win(secret, [legal_row(rules, secret, dice) for _ in range(rows)]) for secret in secrets
    ]


def _up_to_the_win(secret, rows):
    guesses = [guess for guess, _ in rows]
    return rows[: guesses.index(secret) + 1] if secret in guesses else rows


def losses(game, count, rows):
    """The mean seconds for a game, and the loss of each of its moves."""
    rules = fm.Rules.named(game)
    games = random_games(rules, count, rows)
    start = time.perf_counter()
    found = [[move.loss for move in fm.review(rules, history)] for history in games]
    return (time.perf_counter() - start) / count, found
