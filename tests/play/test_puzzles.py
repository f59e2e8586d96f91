"""fm.puzzle"""

from dataclasses import replace

import games
import oracle
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import fastermind as fm
from fastermind._engines.wide import known_codes

CLASSIC = fm.Rules.named("classic")


def fitting(rules, rows):
    codes = fm.Candidates(rules)
    for row in rows:
        codes = codes.filter(*row)
    return codes.sample(2) if codes.exact or len(codes.sample(2)) == 2 else None


def check(rules, seed, solutions=fitting):
    secret, rows = fm.puzzle(rules, seed)
    assert solutions(rules, rows) == [secret]
    assert secret not in [guess for guess, _ in rows]
    for at in range(len(rows)):
        assert len(solutions(rules, rows[:at] + rows[at + 1 :])) > 1
    return secret, rows


@pytest.mark.slow
@settings(max_examples=60)
@given(games.rules(most_guesses=200), st.integers(0, 99))
def test_one_code_fits_and_no_row_is_spare(rules, seed):
    if len(oracle.secrets(rules)) > 1:
        check(rules, seed, oracle.fitting)


def test_the_seed_decides():
    assert fm.puzzle(CLASSIC) == fm.puzzle(CLASSIC, seed=0)
    assert len({fm.puzzle(CLASSIC, seed)[0] for seed in range(50)}) > 45


@pytest.mark.parametrize(
    "rules",
    [
        fm.Rules.named("contest-8"),
        fm.Rules(6, range(1, 13)),
        fm.Rules.from_list(["ant", "tan", "nat", "cat", "act", "dog"], scoring="shared-only"),
        pytest.param(fm.Rules.named("8x12"), marks=pytest.mark.slow),
    ],
    ids=["contest-8", "labels", "list", "8x12"],
)
def test_other_games(rules):
    check(rules, 1)


def test_an_unordered_reply_tells_no_order_and_hides_no_win():
    for seed in range(40):
        for _, reply in fm.puzzle(fm.Rules(3, "0123", distinct_secret=True, unordered_reply=True), seed)[1]:
            assert reply.placed <= reply.misplaced < 3


def test_where_replies_ignore_order_a_secret_has_few_orderings():
    _, rows = fm.puzzle(replace(fm.Rules.named("8x5"), scoring="shared-only"))
    assert len(rows) < 25


@pytest.mark.parametrize(
    ("rules", "seed", "cause"),
    [
        (fm.Rules(3, "A"), 0, "only one secret"),
        (replace(fm.Rules.named("contest-8"), scoring="shared-only"), 0, "40,320 orderings"),
        (fm.Rules.named("32x36"), 0, "the limit for a puzzle"),
        (CLASSIC, -1, "the seed"),
        ("classic", 0, "expected Rules"),
    ],
)
def test_refusals(rules, seed, cause):
    with pytest.raises(fm.InvalidInput, match=cause):
        fm.puzzle(rules, seed)


@pytest.mark.slow
@pytest.mark.parametrize("name", ["6x26", "14x4", "5x36"])
def test_a_puzzle_does_not_count_hundreds_of_millions_of_codes_at_every_row(monkeypatch, name):
    counted, counts = [], known_codes.census.counts
    monkeypatch.setattr(
        known_codes.census, "counts", lambda *arguments: counted.append(1) or counts(*arguments)
    )
    rules = fm.Rules.named(name)
    secret, rows = fm.puzzle(rules, seed=1)
    assert len(counted) <= 1
    assert list(fm.Solver(rules, history=rows).candidates) == [secret]
    assert all(
        fm.Solver(rules, history=rows[:at] + rows[at + 1 :]).candidates.size > 1 for at in range(len(rows))
    )
