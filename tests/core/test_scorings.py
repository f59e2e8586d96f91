"""The seam for scoring: a class gives its replies, and everything else follows from them."""

import math
import random
from collections import Counter
from dataclasses import replace
from itertools import product
from unittest.mock import patch

import games
import oracle
import pytest
from caps import assert_caps_hold
from tree_tools import won_within

import fastermind as fm
from fastermind._game.rules import game_of
from fastermind._game.scoring import SCORINGS, Reply, Scoring


def grouped(groups):
    class Grouped(Scoring):
        name, meaning = groups, "the replies are grouped"
        answers_repeats = groups == "present-only"

        def reply(self, placed, common):
            return Reply(*oracle.GROUPS[groups](placed, common - placed))

    return Grouped


with patch.dict(SCORINGS):  # a scoring lists itself, and these must not reach the other files' tests

    class MisplacedOnly(Scoring):
        name, meaning = "misplaced-only", "only the misplaced symbols are counted"

        def reply(self, placed, common):
            return Reply(0, common - placed)

    INVENTED = {scoring.name: scoring for scoring in [MisplacedOnly, *map(grouped, oracle.GROUPS)]}

COARSE = ("silent", "present-only", "placed-parity", "shared-parity")  # the oracle meets almost every subset
invented = pytest.mark.parametrize("scoring", INVENTED)
every_scoring = pytest.mark.parametrize("scoring", [*SCORINGS, *INVENTED])


@pytest.fixture(autouse=True)
def with_invented_scorings(monkeypatch):
    for name, scoring in INVENTED.items():
        monkeypatch.setitem(SCORINGS, name, scoring)


def small_games(scoring):
    return [
        fm.Rules(3, "012", scoring=scoring),
        fm.Rules(3, "1023", True, True, leading_zero=False, scoring=scoring),
        fm.Rules(3, "012", True, False, True, blank="_", scoring=scoring),
        fm.Rules(4, "01", unordered_reply=True, scoring=scoring),
    ]


# The contract of a Scoring


@pytest.mark.parametrize(
    "fields",
    [
        {},
        {"meaning": "x"},
        {"name": "new"},
        {"name": "standard", "meaning": "x"},
        {"name": "a b", "meaning": "x"},
    ],
)
def test_a_scoring_without_a_name_of_its_own_replaces_none(fields):
    before = dict(SCORINGS)
    with pytest.raises(TypeError, match=r"needs a name|is taken"):
        type("Careless", (SCORINGS["standard"],), fields)
    assert before == SCORINGS


@pytest.mark.parametrize("reply", [Reply(3, 0), Reply(2, 2), Reply(0, -1)])
def test_a_scoring_whose_reply_cannot_be_on_the_board_is_refused(reply):
    with patch.dict(SCORINGS):
        type("Wrong", (Scoring,), {"name": "wrong", "meaning": "x", "reply": lambda *_: reply})
        with pytest.raises(TypeError, match="wrong scoring gives"):
            fm.Candidates(fm.Rules(3, "12", scoring="wrong"))


@every_scoring
def test_a_scoring_overrides_nothing_that_the_kernels_work_out_for_themselves(scoring):
    for method in ("score", "common", "can_happen"):
        assert getattr(SCORINGS[scoring], method) is getattr(Scoring, method)


@every_scoring
def test_a_reply_fits_the_board_and_only_the_win_looks_like_one(scoring):
    for length in (3, 4, 10, 32) if scoring in INVENTED else range(1, 33):
        for placed, common in product(range(length), range(length + 1)):
            if placed <= common:
                reply = SCORINGS[scoring](length).reply(placed, common)
                assert min(reply) >= 0
                assert sum(reply) <= length
                assert reply != (length, 0)


@every_scoring
def test_the_outcomes_and_replies_that_can_happen_are_those_that_do(scoring):
    for length in (3,) if scoring in INVENTED else (1, 2, 3):
        rules = fm.Rules(length, "1234", scoring=scoring)
        feedback, outcomes = game_of(rules).feedback, set()
        for secret, guess in product(oracle.secrets(rules), repeat=2):
            outcomes.add(outcome := (oracle.score(secret, guess)[0], feedback.scoring.common(secret, guess)))
            assert (
                feedback.table[outcome] == rules.score(secret, guess) == oracle.scored(rules, secret, guess)
            )
        assert outcomes == {outcome for part in feedback.parts for outcome in feedback.outcomes_in(part)}
        assert set(feedback.replies) == {feedback.table[outcome] for outcome in outcomes}


@every_scoring
def test_no_guess_makes_more_parts_than_the_branching(scoring):
    for rules in small_games(scoring):
        secrets, feedback = game_of(rules).secrets, game_of(rules).feedback
        for guess in oracle.guesses(rules):
            parts = oracle.parts(rules, oracle.secrets(rules), guess)
            assert len(parts.keys() - {(rules.length, 0)}) <= feedback.branching(secrets)


@every_scoring
def test_no_guess_makes_more_parts_than_a_reply_s_cap(scoring):
    for rules in small_games(scoring):
        for guess in oracle.guesses(rules)[::5]:
            assert_caps_hold(rules, guess, candidates_only=False)


def test_shortcuts_are_found_wherever_they_hold():
    feedbacks = {name: game_of(fm.Rules(4, "123", scoring=name)).feedback for name in SCORINGS}
    orderless = {name for name, feedback in feedbacks.items() if feedback.orderless}
    assert orderless == {"shared-only", "shared-or-few"}
    by_placed = {name for name, feedback in feedbacks.items() if feedback.ignores_common}
    assert by_placed == {"placed-only", "placed-parity", "silent"}


@pytest.mark.parametrize(("name", "branching"), [("4x6", 13), ("contest-8", 13), ("bulls-and-cows", 13)])
def test_the_branching_is_no_looser_than_it_need_be(name, branching):
    game = game_of(fm.Rules.named(name))
    assert game.feedback.branching(game.secrets) == branching


# Scorings that the package has never heard of


def test_the_misplaced_count_alone_keeps_the_codes_that_fit():
    rules = fm.Rules(4, "123456", scoring="misplaced-only")
    for misplaced in range(5):
        assert list(fm.Candidates(rules).filter("1122", (0, misplaced))) == oracle.fitting(
            rules, [("1122", (0, misplaced))]
        )
    with pytest.raises(fm.InvalidInput, match="no such reply"):
        fm.Candidates(rules).filter("1122", (1, 1))


@invented
def test_filtering(backend, scoring):
    dice = random.Random(scoring)
    for rules in small_games(scoring):
        secret, history, codes = games.random_secret(rules, dice), [], fm.Candidates(rules)
        for _ in range(4):
            history.append(games.random_row(rules, secret, dice))
            assert codes.parts(history[-1][0]) == oracle.sizes(rules, list(codes), history[-1][0])
            codes = codes.filter(*history[-1])
            assert list(codes) == oracle.fitting(rules, history)


@pytest.mark.slow
@pytest.mark.parametrize("scoring", ["misplaced-only", "scattered"])
def test_filtering_a_game_that_is_stored_as_heads_and_tails(scoring):
    rules, guess = fm.Rules(6, "123456", scoring=scoring), "121345"
    for reply, part in oracle.parts(rules, oracle.secrets(rules), guess).items():
        assert list(fm.Candidates(rules).filter(guess, reply)) == part


@invented
def test_histograms(scoring):
    rules = fm.Rules(4, "012", scoring=scoring)
    counts = fm.Candidates(rules).histograms([[0, 0, 1, 2]])[0]
    found = {reply: counts[reply] for reply in product(range(5), repeat=2) if counts[reply]}
    assert found == Counter(oracle.scored(rules, secret, "0012") for secret in oracle.secrets(rules))


@invented
def test_every_guess_of_the_one_step_strategies(backend, scoring):
    for rules, strategy in zip(small_games(scoring) * 2, oracle.ONE_STEP, strict=False):
        codes = oracle.secrets(rules)
        assert oracle.games_of(fm.build_tree(rules, strategy), codes) == oracle.games(rules, codes, strategy)


@invented
def test_a_function_as_the_strategy(scoring):
    rules = fm.Rules(3, "012", scoring=scoring)
    tree, codes = fm.build_tree(rules, lambda sizes: sizes.max(axis=1)), oracle.secrets(rules)
    assert oracle.games_of(tree, codes) == oracle.games(rules, codes, "minimax")


@pytest.mark.slow
@pytest.mark.parametrize("scoring", ["misplaced-only", "scattered", "paired-in-class"])
def test_choices_in_a_game_that_is_large_enough_for_the_sieve(scoring):
    rules, dice = fm.Rules(5, "1234567", scoring=scoring), random.Random(2)
    solver, secret = fm.Solver(rules, "expected-size"), games.random_secret(rules, dice)
    every_guess = [[int(peg) - 1 for peg in guess] for guess in oracle.guesses(rules)]
    while len(solver.candidates) > 2:  # each size of set is rated in a way of its own
        counts = solver.candidates.histograms(every_guess)
        keys = 2 * (counts**2).sum(axis=(1, 2)) - counts[:, rules.length, 0]
        assert solver.suggest() == oracle.guesses(rules)[keys.argmin()]
        solver.record(*games.random_row(rules, secret, dice))


@pytest.mark.slow
@invented
def test_the_searching_strategies(scoring):
    dice = random.Random(scoring)
    for rules in small_games(scoring):
        history = games.history_leaving(6 if scoring in COARSE else 12, rules, dice)
        codes = tuple(oracle.fitting(rules, history))

        def played(strategy, rules=rules, history=history, codes=codes, **options):
            """The total and the worst case, by the oracle's walk of the tree."""
            tree = fm.build_tree(rules, strategy, history=history, **options)
            lengths = list(map(len, oracle.games_of(tree, codes).values()))
            assert (sum(lengths), max(lengths)) == (tree.total, tree.worst)
            return tree.total, tree.worst

        best = oracle.least_total(rules, codes)
        assert {played(strategy)[0] for strategy in ("optimal", "lookahead", "auto")} == {best}
        assert played("optimal", candidates_only=True)[0] == oracle.least_total(rules, codes, math.inf, True)
        total, worst = played("optimal", max_guesses="least")
        assert total == oracle.least_total(rules, codes, worst)
        assert oracle.least_total(rules, codes, worst - 1) == math.inf


@pytest.mark.slow
@pytest.mark.parametrize("scoring", ["misplaced-only", "scattered"])
def test_whole_games(scoring):
    rules = fm.Rules(3, "012", leading_zero=False, scoring=scoring)
    codes = oracle.secrets(rules)
    assert fm.build_tree(rules, "optimal").total == oracle.least_total(rules, codes)
    least = fm.build_tree(rules, "optimal", max_guesses="least")
    assert least.total == oracle.least_total(rules, codes, least.worst)
    assert oracle.least_total(rules, codes, least.worst - 1) == math.inf
    larger = replace(rules, length=4, symbols="01234")
    for strategy in ("auto", "lookahead"):
        tree = fm.build_tree(larger, strategy, effort=0)
        assert oracle.histogram(oracle.games_of(tree, oracle.secrets(larger))) == tree.histogram


@every_scoring
def test_the_most_wins_are_the_oracle_s(scoring):
    for rules in small_games(scoring):
        history = [(guess := oracle.guesses(rules)[5], oracle.scored(rules, oracle.secrets(rules)[0], guess))]
        if len(oracle.fitting(rules, history)) > 9 and scoring in COARSE:
            continue
        for tries in 2, 3:
            tree = fm.build_tree(rules, "optimal", workers=1, history=history, tries=tries)
            assert (won_within(tries, tree.histogram), tree.total) == oracle.most_wins(rules, history, tries)
