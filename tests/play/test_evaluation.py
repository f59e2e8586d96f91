"""`evaluate`, against games played one at a time with the oracle's scoring."""

import math
import pickle
import random
import statistics
from collections import Counter

import oracle
import pytest

import fastermind as fm

CLASSIC = fm.Rules.named("classic")
SMALL = fm.Rules.named("2x3")
GAMES = [
    fm.Rules.named("3x4"),
    fm.Rules(3, "01234", distinct_secret=True, distinct_guess=True),
    fm.Rules(3, "01234", distinct_secret=True, unordered_reply=True),
    fm.Rules(2, "ABC", unordered_reply=True),
]


def lowest(history, codes):
    return codes[0]


def wasteful(history, codes):
    """Plays its first guess twice, whether or not that could win."""
    return history[0][0] if len(history) == 1 else codes[len(codes) // 2]


def test_the_lowest_candidate_totals_what_is_published():
    result = fm.evaluate(CLASSIC, lowest)
    assert (result.total, result.mean, result.worst, result.standard_error) == (7471, 7471 / 1296, 9, 0)
    assert result.histogram == fm.build_tree(CLASSIC, "first").histogram
    assert list(result.histogram) == sorted(result.histogram)
    assert pickle.loads(pickle.dumps(result)) == result


@pytest.mark.parametrize("rules", GAMES, ids=repr)
def test_every_secret_is_played_and_each_history_is_asked_once(rules):
    lengths, histories, asked = Counter(), set(), []
    for secret in oracle.secrets(rules):
        solver = fm.Solver(rules, "first")
        while (
            histories.add(solver.history) or (guess := wasteful(solver.history, solver.candidates)) != secret
        ):
            reply = oracle.score(secret, guess)
            solver.record(guess, sorted(reply) if rules.unordered_reply else reply)
        lengths[len(solver.history) + 1] += 1
    result = fm.evaluate(rules, lambda history, codes: asked.append(history) or wasteful(history, codes))
    assert result.histogram == lengths
    assert sorted(asked) == sorted(histories)
    assert {type(reply) for history in asked for _, reply in history} == {fm.Reply}


@pytest.mark.parametrize("rules", GAMES, ids=repr)
def test_a_sample_agrees_with_every_secret(rules):
    exact, sampled = fm.evaluate(rules, wasteful), fm.evaluate(rules, wasteful, sample=300)
    lengths = list(Counter(sampled.histogram).elements())
    assert len(lengths) == 300
    assert sampled.standard_error == pytest.approx(statistics.stdev(lengths) / math.sqrt(300))
    assert abs(sampled.mean - exact.mean) < 3 * sampled.standard_error


def test_a_sample_depends_on_its_seed_alone():
    before = random.getstate()
    one, again, other = (fm.evaluate(CLASSIC, lowest, sample=40, seed=seed) for seed in (1, 1, 2))
    assert one == again != other
    assert random.getstate() == before
    assert fm.evaluate(CLASSIC, lowest, sample=1).standard_error == math.inf


def test_the_order_of_an_unordered_reply_tells_a_sampled_player_nothing():
    replies = set()

    def spy(history, codes):
        replies.update(reply for _, reply in history)
        return codes[0]

    fm.evaluate(fm.Rules.named("contest-4"), spy, sample=10)
    assert {reply.placed <= reply.misplaced for reply in replies} == {True}


@pytest.mark.parametrize("sample", [None, 200])
def test_the_limit_is_on_the_longest_game(sample):
    worst = fm.evaluate(SMALL, lowest).worst
    assert fm.evaluate(SMALL, lowest, sample, max_guesses=worst).worst == worst
    with pytest.raises(fm.LimitNotMet):
        fm.evaluate(SMALL, lowest, sample, max_guesses=worst - 1)
    with pytest.raises(fm.LimitNotMet, match=r"in 50 guesses: \[\('RRRR', .*\.\.\.\]"):
        fm.evaluate(CLASSIC, lambda history, codes: "RRRR", sample)


@pytest.mark.parametrize("sample", [None, 5])
@pytest.mark.parametrize("guess", ["RRXX", "RR", None])
def test_an_illegal_guess_is_quoted_with_its_history(sample, guess):
    with pytest.raises(fm.InvalidInput, match=rf"gave {guess!r} for the history \[\('RRGG', \(\d, \d\)\)\]"):
        fm.evaluate(CLASSIC, lambda history, codes: guess if history else list("RRGG"), sample)


def test_a_player_s_own_error_passes_through():
    with pytest.raises(ZeroDivisionError):
        fm.evaluate(SMALL, lambda history, codes: 1 / 0)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ({"rules": "classic"}, "Rules"),
        ({"rules": fm.Rules.named("9x9")}, "give a sample"),
        ({"player": 7}, "function"),
        ({"sample": 0}, "sample"),
        ({"seed": 1.5}, "seed"),
        ({"max_guesses": 0}, "max_guesses"),
    ],
)
def test_bad_arguments_are_refused(arguments, cause):
    with pytest.raises(fm.InvalidInput, match=cause):
        fm.evaluate(**{"rules": SMALL, "player": lowest} | arguments)


@pytest.mark.parametrize("rules", GAMES, ids=str)
@pytest.mark.parametrize("strategy", oracle.ONE_STEP)
def test_a_strategy_s_name_and_its_tree_play_as_the_oracle_does(rules, strategy):
    expected = oracle.histogram(oracle.games(rules, oracle.secrets(rules), strategy))
    for player in strategy, fm.build_tree(rules, strategy):
        assert fm.evaluate(rules, player).histogram == expected


def test_a_sample_meets_the_same_secrets_whatever_form_the_player_has():
    def solver(history, _):
        return fm.Solver(CLASSIC, history=history).suggest()

    results = [
        fm.evaluate(CLASSIC, player, 200, seed=3) for player in (solver, "auto", fm.build_tree(CLASSIC))
    ]
    assert results[0] == results[1] == results[2]
    assert results[0].sampled and results[0].games == 200


def test_a_subtree_plays_every_secret_of_the_game():
    """Its history's guesses come first, and `auto` plays wherever a reply leads elsewhere."""
    subtree = fm.build_tree(CLASSIC, "first")[1, 0]
    result = fm.evaluate(CLASSIC, subtree)
    assert result.games == 1296
    assert result.histogram[subtree.worst + 1] == subtree.histogram[subtree.worst]


def test_a_tree_is_held_to_the_limit_and_to_its_game():
    tree = fm.build_tree(CLASSIC, "first")
    with pytest.raises(fm.LimitNotMet, match="has not won in 8 guesses"):
        fm.evaluate(CLASSIC, tree, max_guesses=8)
    with pytest.raises(fm.InvalidInput, match="the tree is for"):
        fm.evaluate(SMALL, tree)
    with pytest.raises(fm.InvalidInput, match="unknown strategy 'knuth'"):
        fm.evaluate(CLASSIC, "knuth")
