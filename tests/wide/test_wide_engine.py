"""The wide engine, forced onto games that are small enough for the oracle and the packed engine."""

from collections import Counter
from contextlib import contextmanager, nullcontext
from dataclasses import replace
from random import Random
from unittest import mock

import games
import oracle
import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st
from insides import position_after, turns_of

import fastermind as fm
from fastermind._core.ranking.costs import Heuristic
from fastermind._core.wide.blocks import Blocks
from fastermind._core.wide.choice import part_costs
from fastermind._core.wide.listing import list_codes
from fastermind._core.wide.playout import Playout
from fastermind._core.wide.sampling import sample
from fastermind._engines import state
from fastermind._engines.wide import findings, known_codes
from fastermind._engines.wide.engine import WideEngine
from fastermind._engines.wide.position import WidePosition
from fastermind._game.rules import game_of
from fastermind._play.strategies import STRATEGIES

PLENTY = 10**9
small_rules = games.rules(400).filter(lambda rules: rules.length > 1 and len(rules.symbols) > 1)


def listed(rules):
    """Returns the start of a game that is small enough for all its codes to be listed."""
    return WideEngine(game_of(rules), "no game in these tests").start


def searched(rules):
    """Returns a start like that of a game too large to count, which only a search can make exact."""
    return WidePosition(listed(rules).engine, (), None)


def counted(rules):
    """Returns a start like that of a game too large to list, which has heads and tails."""
    with listing_nothing():
        return listed(rules)


@contextmanager
def listing_nothing():
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(known_codes, "MOST_LISTED", 0)
        patch.setattr(findings, "_SHORT_LISTING_BUDGET", 0)
        yield


def reached(way, rules, history):
    """Returns the position after a history. Its codes are the hidden wins if no other code fits."""
    with listing_nothing() if way is counted else nullcontext():
        position = state.GameState(way(rules)).after_all(turns_of(rules, history)).position
        if way is counted:
            len(position)  # The codes are worked out when they are first asked for.
    return position


def suspects(way, rules, history):
    with mock.patch.object(state, "start_of", return_value=state.GameState(way(rules))) as start_of:
        found = state.suspects(game_of(rules), turns_of(rules, history))
    assert start_of.called
    return found


def clues_of(rules, history):
    return searched(rules).after_all(turns_of(rules, history))._findings.clues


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
    position, codes = reached(way, rules, history), oracle.fitting(rules, history)
    assert bool(position) == bool(codes)
    assert (position.exact, position.size, list(position)) == (True, len(codes), codes)
    assert [code for code in oracle.secrets(rules) if code in position] == codes
    assert sorted(position.sample(len(codes) + 1, 7)) == sorted(codes)
    guess = games.random_guess(rules, dice)
    assert position.parts(guess) == oracle.sizes(rules, codes, guess)
    if codes:
        assert position.code_at(rank := dice.randrange(len(codes))) == codes[rank]


@pytest.mark.parametrize("way", [searched, listed, counted])
def test_a_hidden_win_is_a_candidate_only_once_no_other_code_is(way):
    rules = fm.Rules(3, "1234", distinct_secret=True, unordered_reply=True)
    history = [("123", (3, 0)), ("112", (1, 1)), ("133", (2, 0)), ("121", (2, 0)), ("423", (2, 0))]
    for rows, codes in (history[:1], ["231", "312"]), (history, ["123"]):
        assert list(reached(way, rules, rows)) == oracle.fitting(rules, rows) == codes


@pytest.mark.parametrize("way", [searched, listed])
@pytest.mark.slow
@settings(max_examples=30)
@given(small_rules, games.dice)
def test_suspects_are_the_oracles(way, rules, dice):
    history = []
    while oracle.fitting(rules, history) and len(history) < 12:
        history += some_history(rules, dice)[:3]
    assume(not oracle.fitting(rules, history))
    assert suspects(way, rules, history) == oracle.suspects(rules, history)


@pytest.mark.slow
@settings(max_examples=30)
@given(small_rules, games.dice)
def test_walkers_find_only_codes_that_fit_and_nearly_all(rules, dice):
    history = some_history(rules, dice)
    packed = position_after(rules).after_all(turns_of(rules, history))  # This leaves out the hidden wins.
    fits, _, misses = sample(clues_of(rules, history), 2000, 0, 2_000_000)
    codes, spell = set(packed), game_of(rules).secrets.from_indices
    assert set(map(spell, fits)) <= codes
    assert len(set(fits)) == len(fits) >= 0.9 * len(codes)
    assert set(map(spell, misses)) <= set(oracle.secrets(rules)) - codes


@pytest.mark.slow
@settings(max_examples=40)
@given(games.rules(300), st.sampled_from(oracle.ONE_STEP), st.booleans(), games.dice)
def test_one_step_strategies_choose_as_the_oracle(rules, strategy, candidates_only, dice):
    history = some_history(rules, dice)[: dice.randint(0, 2)]
    position = reached(listed, rules, history)
    player = STRATEGIES[strategy](position.engine, candidates_only)
    expected = oracle.choose(rules, oracle.fitting(rules, history), strategy, candidates_only)
    assert player.suggest(position) == expected
    assert player.rivals(position, 3)[0] == expected


@pytest.mark.parametrize("scoring", games.SCORINGS)
@pytest.mark.parametrize("unordered", [False, True])
def test_the_complete_search_lists_what_the_packed_engine_keeps(scoring, unordered):
    rules = replace(fm.Rules.named("7x7"), scoring=scoring, unordered_reply=unordered)
    dice = Random(scoring)
    secret = games.random_secret(rules, dice)
    history = [games.random_row(rules, secret, dice) for _ in range(7)]
    codes, complete = list_codes(clues_of(rules, history), PLENTY, PLENTY)
    assert complete
    assert list(map(game_of(rules).secrets.from_indices, codes)) == list(
        fm.Solver(rules, history=history).candidates
    )


def test_a_search_that_is_cut_short_never_claims_to_be_complete():
    rules, dice = fm.Rules.named("6x6"), Random(1)
    clues = clues_of(rules, [games.random_row(rules, "123345", dice) for _ in range(3)])
    every, _ = list_codes(clues, PLENTY, PLENTY)
    by_budget = [list_codes(clues, PLENTY, 1 << bits) for bits in range(24)]
    by_limit = [list_codes(clues, limit, PLENTY) for limit in (0, 1, len(every) - 1, len(every))]
    assert all(codes == every for codes, complete in by_budget + by_limit if complete)
    assert Counter(complete for _, complete in by_budget).keys() == {False, True}
    assert [complete for _, complete in by_limit] == [False, False, False, True]


@pytest.mark.slow
def test_rows_past_those_that_steer_the_searches_still_count():
    rules, dice = fm.Rules(5, "0123456789", scoring="placed-only"), Random(2)
    idle = {"".join(dice.choices("0123", k=5)) for _ in range(150)}
    history = [("98765", (2, 0)), *((guess, (0, 0)) for guess in sorted(idle))]
    position, codes = reached(searched, rules, history), list(fm.Solver(rules, history=history).candidates)
    assert list(position) == codes
    fits = sample(clues_of(rules, history), 20, 0, PLENTY)[0]
    assert len(fits) == 20
    assert set(map(game_of(rules).secrets.from_indices, fits)) <= set(codes)
    wrong = [*history, ("00000", (1, 0))]
    assert suspects(searched, rules, wrong) == [len(wrong)]


def test_a_playout_tells_parts_of_one_size_apart():
    rules = fm.Rules.named("4x6")
    game, secrets = listed(rules).engine.compiled, game_of(rules).secrets
    costs = part_costs(Heuristic.ESTIMATE, 8, game_of(rules).feedback.typical_lengths)

    def total(*codes):
        playout = Playout(game, Blocks(game, secrets.indices("".join(codes)), 4), costs)
        return playout.total(secrets.indices("6666"))

    assert total("1111", "1112", "1113", "1114") == 1 + 2 + 3 + 4
    assert total("1234", "1243", "2143", "5555") == 1 + 2 + 2 + 2
    assert total("1234", "6666") == 1
