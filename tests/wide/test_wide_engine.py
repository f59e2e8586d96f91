"""The wide engine, forced onto games that are small enough for the oracle and the packed engine."""

from collections import Counter
from dataclasses import replace
from random import Random

import games
import oracle
import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

import fastermind as fm
from fastermind._core.ranking.costs import Heuristic
from fastermind._core.wide.blocks import Blocks
from fastermind._core.wide.choice import part_costs
from fastermind._core.wide.listing import list_codes
from fastermind._core.wide.playout import Playout
from fastermind._core.wide.sampling import sample
from fastermind._engines.packed.position import position_after
from fastermind._engines.wide import known_codes
from fastermind._engines.wide import search as wide_choice
from fastermind._engines.wide.known_codes import KnownCodes
from fastermind._engines.wide.position import WidePosition, wide_start
from fastermind._game.codes import read_history
from fastermind._game.game import game_of

PLENTY = 10**9
small_rules = games.rules(400).filter(lambda rules: rules.length > 1 and len(rules.symbols) > 1)


def searched(rules, history):
    """As in a game too large to count: only a search can make it exact."""
    return WidePosition(rules, wide_start(rules).game).after_all(read_history(rules, history))


def listed(rules, history):
    return wide_start(rules).after_all(read_history(rules, history))


def counted(rules, history):
    """As in a game too large to list: heads and tails."""
    game = wide_start(rules).game
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(known_codes, "MOST_LISTED", 0)
        start = WidePosition(rules, game, (), KnownCodes.everything(game, game_of(rules).secrets))
        position = start.after_all(read_history(rules, history))
        len(position)
    return position


def some_history(rules, dice, slips=0.0):
    secret = games.random_secret(rules, dice)
    rows = [
        games.random_row(rules, games.random_secret(rules, dice) if dice.random() < slips else secret, dice)
        for _ in range(dice.randint(1, 5))
    ]
    return [*rows, (secret, (rules.length, 0))] if dice.random() < 0.15 else rows


@pytest.mark.parametrize("way", [searched, listed, counted])
@pytest.mark.slow
@settings(max_examples=30)
@given(small_rules, games.dice)
def test_a_position_holds_what_the_oracle_says(way, rules, dice):
    history = some_history(rules, dice, slips=0.2)
    position, codes = way(rules, history), oracle.fitting(rules, history)
    assert bool(position) == bool(codes)
    assert (position.exact, position.size, list(position)) == (True, len(codes), codes)
    assert [code for code in oracle.secrets(rules) if code in position] == codes
    assert sorted(position.sample(len(codes) + 1, 7)) == sorted(codes)
    guess = games.random_guess(rules, dice)
    assert position.parts(guess) == oracle.sizes(rules, codes, guess)
    if codes:
        assert position.code_at(rank := dice.randrange(len(codes))) == codes[rank]


@pytest.mark.parametrize("way", [searched, listed])
@pytest.mark.slow
@settings(max_examples=30)
@given(small_rules, games.dice)
def test_suspects_are_the_oracles(way, rules, dice):
    history = []
    while oracle.fitting(rules, history) and len(history) < 12:
        history += some_history(rules, dice)[:3]
    assume(not oracle.fitting(rules, history))
    assert way(rules, []).suspects(read_history(rules, history)) == oracle.suspects(rules, history)


@pytest.mark.slow
@settings(max_examples=30)
@given(small_rules, games.dice)
def test_walkers_find_only_codes_that_fit_and_nearly_all(rules, dice):
    history = some_history(rules, dice)
    position, packed = searched(rules, history), position_after(rules, read_history(rules, history))
    fits, _, misses = sample(position._findings.rows, 2000, 0, 2_000_000)
    codes, spell = set(packed) if packed.unguessed.count else set(), game_of(rules).secrets.spell
    assert set(map(spell, fits)) <= codes
    assert len(set(fits)) == len(fits) >= 0.9 * len(codes)
    assert set(map(spell, misses)) <= set(oracle.secrets(rules)) - codes


@pytest.mark.slow
@settings(max_examples=40)
@given(games.rules(300), st.sampled_from(oracle.ONE_STEP), st.booleans(), games.dice)
def test_one_step_strategies_choose_as_the_oracle(rules, strategy, candidates_only, dice):
    history = some_history(rules, dice)[: dice.randint(0, 2)]
    position = listed(rules, history)
    expected = oracle.choose(rules, oracle.fitting(rules, history), strategy, candidates_only)
    assert wide_choice.suggest(position, strategy, candidates_only) == expected
    assert wide_choice.rivals(position, strategy, candidates_only, 3)[0][0] == expected


@pytest.mark.parametrize("scoring", games.SCORINGS)
@pytest.mark.parametrize("unordered", [False, True])
def test_the_complete_search_lists_what_the_packed_engine_keeps(scoring, unordered):
    rules = replace(fm.Rules.named("7x7"), scoring=scoring, unordered_reply=unordered)
    dice = Random(scoring)
    secret = games.random_secret(rules, dice)
    history = read_history(rules, [games.random_row(rules, secret, dice) for _ in range(7)])
    codes, complete = list_codes(searched(rules, history)._findings.rows, PLENTY, PLENTY)
    assert complete
    assert list(map(game_of(rules).secrets.spell, codes)) == list(position_after(rules, history))


def test_a_search_that_is_cut_short_never_claims_to_be_complete():
    rules, dice = fm.Rules.named("6x6"), Random(1)
    rows = searched(rules, [games.random_row(rules, "123345", dice) for _ in range(3)])._findings.rows
    every, _ = list_codes(rows, PLENTY, PLENTY)
    by_budget = [list_codes(rows, PLENTY, 1 << bits) for bits in range(24)]
    by_limit = [list_codes(rows, limit, PLENTY) for limit in (0, 1, len(every) - 1, len(every))]
    assert all(codes == every for codes, complete in by_budget + by_limit if complete)
    assert Counter(complete for _, complete in by_budget).keys() == {False, True}
    assert [complete for _, complete in by_limit] == [False, False, False, True]


@pytest.mark.slow
def test_rows_past_those_that_steer_the_searches_still_count():
    rules, dice = fm.Rules(5, "0123456789", scoring="placed-only"), Random(2)
    idle = {"".join(dice.choices("0123", k=5)) for _ in range(150)}
    history = [("98765", (2, 0)), *((guess, (0, 0)) for guess in sorted(idle))]
    position, codes = searched(rules, history), list(position_after(rules, read_history(rules, history)))
    assert list(position) == codes
    fits = sample(position._findings.rows, 20, 0, PLENTY)[0]
    assert len(fits) == 20
    assert set(map(game_of(rules).secrets.spell, fits)) <= set(codes)
    wrong = read_history(rules, [*history, ("00000", (1, 0))])
    assert searched(rules, []).suspects(wrong) == [len(wrong)]


def test_a_playout_tells_parts_of_one_size_apart():
    rules = fm.Rules.named("4x6")
    game, (secrets, _, feedback) = wide_start(rules).game, game_of(rules)
    costs = part_costs(Heuristic.ESTIMATE, 8, feedback.typical_lengths)

    def total(*codes):
        playout = Playout(game, Blocks(game, secrets.indices("".join(codes)), 4), costs)
        return playout.total(secrets.indices("6666")) / 64

    assert total("1111", "1112", "1113", "1114") == 1 + 2 + 3 + 4
    assert total("1234", "1243", "2143", "5555") == 1 + 2 + 2 + 2
    assert total("1234", "6666") == 1
