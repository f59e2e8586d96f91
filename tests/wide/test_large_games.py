"""Games that only the wide engine plays, through the public names."""

import _thread
import json
import math
import pickle
import threading
import time
from collections import Counter
from dataclasses import replace
from random import Random

import games
import numpy as np
import oracle
import pytest
from insides import engine_for, position_after
from terminal import piped

import fastermind as fm
from fastermind._core.simd import backends
from fastermind._engines.wide import effort, findings, survey
from fastermind._engines.wide import position as wide_position
from fastermind._game.rules import game_of
from fastermind._play.diagnosis import diagnose

EIGHT = fm.Rules.named("8x12")
VARIANTS = {
    "standard": {},
    "unordered": {"unordered_reply": True},
    "distinct": {"distinct_secret": True, "distinct_guess": True, "leading_zero": False, "blank": "_"},
    "placed-only": {"scoring": "placed-only", "leading_zero": False},
    "each-peg": {"scoring": "each-peg", "blank": "_"},
}


def rows_of(rules, count, seed=0):
    dice = Random(seed)
    secret = games.random_secret(rules, dice)
    return secret, [games.random_row(rules, secret, dice) for _ in range(count)]


def candidates(rules, rows):
    return fm.Solver(rules, history=rows).candidates


def fits(rules, code, rows):
    return all(
        oracle.reply(rules, code, guess) == (tuple(sorted(reply)) if rules.unordered_reply else reply)
        for guess, reply in rows
    )


def play(solver, secret):
    while (guess := solver.suggest()) != secret:
        assert guess not in dict(solver.history)
        assert solver.rules.leading_zero or guess[0] != "0"
        solver.record(guess, oracle.reply(solver.rules, secret, guess))
        assert secret in solver.candidates
    return [guess for guess, _ in solver.history] + [secret]


@pytest.mark.parametrize("variant", VARIANTS)
def test_games_end_soon_under_every_rule(variant):
    rules = replace(fm.Rules.named("9x14"), **VARIANTS[variant])
    assert len(play(fm.Solver(rules), games.random_secret(rules, Random(1)))) <= 22


@pytest.mark.parametrize("strategy", oracle.ONE_STEP)
def test_candidates_only_plays_codes_that_fit(strategy):
    secret, rows = rows_of(EIGHT, 3)
    solver = fm.Solver(EIGHT, strategy, candidates_only=True, history=rows)
    play(solver, secret)
    assert all(
        fits(EIGHT, guess, solver.history[:at]) for at, (guess, _) in list(enumerate(solver.history))[3:]
    )


def test_the_one_step_strategies_make_the_guesses_of_release_1_2():
    rows = [("00112233", (1, 2)), ("45671089", (0, 4))]
    names = "minimax", "most-parts", "expected-size", "entropy"
    guesses = [fm.Solver(EIGHT, name, history=rows).suggest() for name in names]
    assert guesses == ["1441B3B3", "30A43B97", "63144A13", "0B7229A0"]


def test_a_climb_beats_the_candidates_that_it_starts_from():
    solver = fm.Solver(EIGHT, "entropy", history=[("00000000", (7, 0))])
    codes = solver.candidates
    assert codes.exact

    def cost(guess):
        return oracle.MEASURES["entropy"](codes.parts(guess).values())

    assert cost(solver.suggest()) < min(map(cost, codes))


@pytest.mark.slow
def test_every_back_end_plays_alike():
    def suggestions(backend):
        backends.use(backend)
        variants = (replace(fm.Rules.named("7x36"), **VARIANTS[name]) for name in ("unordered", "each-peg"))
        return tuple(fm.Solver(rules, history=rows_of(rules, 3)[1]).suggest() for rules in variants)

    before = backends.backend()
    try:
        assert len(set(map(suggestions, backends.usable()))) == 1
    finally:
        backends.use(before)


def random_secrets(rules, count):
    source, symbols = np.random.default_rng(0), len(rules.symbols)
    if rules.distinct_secret:
        codes = source.permuted(np.tile(np.arange(symbols, dtype=np.uint8), (count, 1)), axis=1)
    else:
        codes = source.integers(symbols, size=(count, rules.length), dtype=np.uint8)
    return codes[rules.leading_zero | (codes[:, 0] != 0), : rules.length]


def shares(rules, codes):
    return (codes[:, :, None] == np.arange(len(rules.symbols))).mean(0)


@pytest.mark.slow
@pytest.mark.parametrize("variant", VARIANTS)
def test_size_and_sample_agree_with_rejection_sampling(variant):
    rules = replace(fm.Rules(10, "0123456789ABC"), **VARIANTS[variant])
    codes, kept, dice = fm.Candidates(rules), random_secrets(rules, 300_000), Random(2)
    each, rows = codes.size / len(kept), []
    for _ in range(2):
        guess = games.random_guess(rules, dice)
        replies = rules.replies(kept, rules.encode([guess]))[:, 0]
        replies = np.sort(replies) if rules.unordered_reply else replies
        reply = max(
            reply for reply, count in Counter(map(tuple, replies[:5000].tolist())).items() if count > 400
        )
        codes, kept = codes.filter(guess, reply), kept[(replies == reply).all(1)]
        rows.append((guess, reply))
    assert not codes.exact
    assert codes.size == pytest.approx(len(kept) * each, rel=0.15)
    sample = codes.sample(2000, seed=1)
    assert len(set(sample)) == 2000
    assert all(fits(rules, code, rows) for code in sample[::20])
    assert abs(shares(rules, rules.encode(sample)) - shares(rules, kept)).max() < 0.06


def test_a_seed_decides_a_sample():
    codes = candidates(EIGHT, rows_of(EIGHT, 1)[1])
    assert codes.sample(5, seed=1) == codes.sample(5, seed=1) != codes.sample(5, seed=2)


@pytest.mark.slow
def test_the_size_of_the_largest_game_after_an_unlikely_reply():
    rules = replace(fm.Rules.named("32x36"), scoring="placed-only")
    assert fm.Candidates(rules).size == 36**32
    size = fm.Candidates(rules).filter("0" * 32, (12, 0)).size
    assert 0.5 < size / (math.comb(32, 12) * 35**20) < 2


@pytest.mark.parametrize(
    "rules",
    [
        fm.Rules.named("22x2"),
        fm.Rules(4, "0123456789ABCDEFGHIJKLMNO", distinct_secret=True, leading_zero=False),
    ],
    ids=str,
)
def test_up_to_nine_to_the_ninth_secrets_are_always_exact(rules):
    _, rows = rows_of(rules, 1)
    everything = fm.Candidates(rules)
    codes = everything.filter(*rows[0])
    assert codes.exact
    assert len(codes) == everything.parts(rows[0][0])[rows[0][1]] > 1 << 15
    some = codes[:: len(codes) // 20]
    assert some == sorted(set(some))
    assert all(fits(rules, code, rows) for code in some)


def test_a_set_becomes_exact_by_itself():
    secret, rows = rows_of(EIGHT, 9)
    with pytest.raises(fm.InvalidInput, match="sample"):
        len(candidates(EIGHT, rows[:1]))
    codes = candidates(EIGHT, rows)
    assert codes.exact
    assert secret in list(codes)
    assert pickle.loads(pickle.dumps(codes)) == codes


def test_a_mistyped_reply_is_proved_wrong_and_named():
    _, rows = rows_of(fm.Rules.named("12x12"), 26)
    guess, (placed, misplaced) = rows[4]
    rows[4] = guess, (placed + 1, misplaced)
    with pytest.raises(fm.InconsistentHistory) as caught:
        fm.Solver(fm.Rules.named("12x12"), history=rows)
    assert caught.value.suspects == [5]
    game = game_of(fm.Rules.named("12x12"))
    assert diagnose(game, game.read_history(rows)).mends == {5: [(placed, misplaced)]}


@pytest.mark.slow
def test_a_mistyped_reply_that_cannot_be_proved_wrong_still_gets_a_guess(monkeypatch):
    for module in (survey, findings):
        monkeypatch.setattr(module, "list_codes", lambda *_: ([], False))
    monkeypatch.setattr(findings, "PROOF_BUDGET", 5_000_000)
    rules = fm.Rules.named("12x12")
    engine = engine_for(rules)
    monkeypatch.setattr(engine, "plan", engine.plan._replace(retries=(10_000_000,), long_work=5_000_000))
    _, rows = rows_of(rules, 26)
    rows[4] = rows[4][0], (rows[4][1][0] + 1, rows[4][1][1])
    monkeypatch.setattr(wide_position, "_SUSPECTS_BUDGET", 1_000_000)
    solver = fm.Solver(rules, history=rows)
    assert (solver.candidates.exact, solver.candidates.size, solver.candidates.sample(3)) == (False, 0, [])
    assert (solver.assess(rows[0][0]).loss, solver.assess(solver.suggest()).loss) == (1, 0)
    text = "".join(f"{guess} {placed} {misplaced}\n" for guess, (placed, misplaced) in rows)
    report = json.loads(piped(["hint", "--game", "12x12", "--json"], text)[1].splitlines()[-1])
    assert (report["candidates"], report["exact"]) == (0, False)
    assert solver.suggest() not in dict(rows)
    assert report["suspects"] == [5]


@pytest.mark.parametrize("scoring", games.SCORINGS)
def test_every_word_of_a_list_is_found_as_the_oracle_finds_it(scoring):
    dice = Random(4)
    secrets, others = (sorted({"".join(dice.choices("abcdéfgh", k=4)) for _ in range(n)}) for n in (40, 60))
    rules = fm.Rules.from_list(secrets, others, scoring=scoring)

    def player(rows, codes):
        def rank(guess):
            return max(oracle.sizes(rules, codes, guess).values()), guess not in codes

        guess = fm.Solver(rules, "minimax", history=rows).suggest()
        assert guess == min(sorted({*secrets, *others}), key=rank)
        return guess

    assert fm.evaluate(rules, player).games == len(secrets)


def test_auto_on_a_long_list_is_nearly_as_good_as_ranking_it_whole():
    dice = Random(5)
    rules = fm.Rules.from_list(["".join(dice.choices("abcdefghij", range(1, 11), k=5)) for _ in range(5000)])
    auto, entropy = (
        fm.Solver(rules).assess(fm.Solver(rules, name).suggest()).bits for name in ("auto", "entropy")
    )
    assert len(fm.Candidates(rules)) > effort.SURVEY_SIZE
    assert entropy - 0.02 < auto <= entropy


@pytest.mark.slow
@pytest.mark.parametrize("search", ["sample", "list_codes"])
def test_ctrl_c_ends_a_search(search):
    rules = fm.Rules.named("32x36")
    clues = position_after(rules, rows_of(rules, 20)[1])._findings.clues
    arguments = (clues, 10**6, 0, 10**10) if search == "sample" else (clues, 10**5, 10**10)
    ctrl_c = threading.Timer(0.05, _thread.interrupt_main)
    start = time.process_time()
    with pytest.raises(KeyboardInterrupt):
        ctrl_c.start()
        try:
            getattr(survey, search)(*arguments)
        finally:
            ctrl_c.cancel()  # a late one would end the whole run
    assert time.process_time() - start < 1


@pytest.mark.slow
@pytest.mark.parametrize("count", [9, 10, 11, 13])
def test_no_sample_has_more_codes_than_the_size(count):
    """Late in this game codes are few and hard to find, so the first search misses most of them."""
    rules = fm.Rules.named("32x3")
    solver = fm.Solver(rules, history=rows_of(rules, count)[1])
    codes = solver.candidates
    found = {code for seed in range(3) for code in codes.sample(2000, seed)}
    assert not codes.exact
    assert len(found) <= codes.size
    assert all(code in codes for code in found)
    if 0 < codes.size < effort.SURVEY_SIZE:  # a game takes a second guess unless the first is the secret
        assert solver.assess(solver.suggest()).expected >= 2 - 1 / len(found) - 1e-9
