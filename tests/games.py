"""Hypothesis strategies for rules and histories."""

import math

import oracle
from hypothesis import strategies as st

import fastermind as fm

SYMBOLS = "ZA07b#YB18cXC29é"  # not in sorted order, since codes are ordered as the symbols are
SWITCHES = [(False, False), (True, False), (True, True)]  # distinct secrets, distinct guesses


def every_switch(length, symbols):
    return [
        fm.Rules(length, SYMBOLS[:symbols], distinct_secret, distinct_guess, unordered)
        for distinct_secret, distinct_guess in SWITCHES
        for unordered in (False, True)
        if length <= symbols or not distinct_secret
    ]


def guess_count(rules):
    symbols = len(rules.symbols)
    return math.perm(symbols, rules.length) if rules.distinct_guess else symbols**rules.length


def rules(most_guesses, most_symbols=16):
    every = [
        game
        for length in range(1, 11)
        for symbols in range(1, most_symbols + 1)
        for game in every_switch(length, symbols)
        if guess_count(game) <= most_guesses
    ]
    # Sizes are drawn first, or games of one position would crowd out the others.
    lengths = sorted({game.length for game in every if len(game.symbols) > 1})
    return st.sampled_from(lengths).flatmap(
        lambda length: st.sampled_from([game for game in reversed(every) if game.length == length])
    )


def random_guess(game, dice):
    pick = dice.sample if game.distinct_guess else dice.choices
    return "".join(pick(game.symbols, k=game.length))


def random_secret(game, dice):
    pick = dice.sample if game.distinct_secret else dice.choices
    return "".join(pick(game.symbols, k=game.length))


def random_row(game, secret, dice):
    guess = random_guess(game, dice)
    reply = oracle.score(secret, guess)
    return guess, reply[::-1] if game.unordered_reply and dice.random() < 0.5 else reply


def history_leaving(most_codes, game, dice):
    """A stranger's true rows: enough to leave so few codes, and now and then some more."""
    secret, history = random_secret(game, dice), []
    while len(oracle.fitting(game, history)) > most_codes or dice.random() < 0.2:
        history.append(random_row(game, secret, dice))
    return history


def solver_after(history, game, *args, **options):
    solver = fm.Solver(game, *args, **options)
    for row in history:
        solver.record(*row)
    return solver


dice = st.randoms(use_true_random=True)
