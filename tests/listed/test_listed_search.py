"""The listed engine's searches, against the oracle, the plain search and the packed engine."""

import math
from dataclasses import replace
from itertools import permutations, product
from random import Random

import oracle
import plain_search
import pytest
from insides import engine_for, feasibility_for, position_after, root_of
from lists import SCORINGS, random_list
from tree_tools import saved_bytes

import fastermind as fm
from fastermind._engines.interface import NO_LIMIT, SearchOptions
from fastermind._engines.trees import OUT_OF_REACH

FOUR_BY_SIX = ["".join(code) for code in product("123456", repeat=4)]
# Each is (length, letters, the positions that differ). The longer words have replies of 2, 3, 5 and 7 bytes.
SHAPES = [
    (3, "abcd", 3),
    (2, "abcdefgh", 2),
    (5, "abc", 5),
    (7, "abcd", 3),
    (12, "ab", 5),
    (22, "abc", 3),
    (32, "abcde", 2),
]


def optimum(rules, **options):
    """The proved total, checked by playing every secret with the oracle. It is infinite past a limit."""
    try:
        tree = fm.build_tree(rules, "optimal", workers=1, **options)
    except fm.LimitNotMet:
        return math.inf
    games = oracle.games_of(tree, list(oracle.secrets(rules)))
    assert oracle.histogram(games) == tree.histogram
    assert tree.worst <= (options.get("max_guesses") or math.inf)
    for secret, guesses in games.items() if rules.hard else ():
        rows = [(guess, oracle.marks(secret, guess)) for guess in guesses]
        assert all(oracle.is_legal_in_hard_mode(rows[:at], guess) for at, guess in enumerate(guesses))
    if "opening" not in options:  # a build's draft is often optimal, and would hide a search that misses it
        engine = engine_for(rules)
        prover = engine.optimal(SearchOptions(options.get("candidates_only", False)))
        root = root_of(engine.start, options.get("max_guesses") or NO_LIMIT)
        assert prover.bound(root, OUT_OF_REACH) == tree.total
    return tree.total


@pytest.mark.parametrize("scoring", SCORINGS)
@pytest.mark.parametrize("seed", range(2 * len(SHAPES)))
def test_the_optimum_of_a_small_list_is_that_of_brute_force(seed, scoring):
    length, letters, varied = SHAPES[seed % len(SHAPES)]
    rules = random_list(seed, 9 + seed % 5, length, letters, scoring, others=8, varied=varied)
    secrets, opening = oracle.secrets(rules), oracle.guesses(rules)[seed]
    assert optimum(rules, opening=opening) == oracle.least_total(rules, secrets, opening=opening)
    for limit, only in product([None, 2, 3, 4], [False, True]):
        expected = oracle.least_total(rules, secrets, limit or math.inf, only)
        assert optimum(rules, max_guesses=limit, candidates_only=only) == expected


@pytest.mark.parametrize("seed", range(3 * len(SHAPES)))
def test_the_optimum_in_hard_mode_is_that_of_brute_force(seed):
    length, letters, varied = SHAPES[seed % len(SHAPES)]
    rules = random_list(
        seed, 12 + seed % 5, length, letters, "per-position", others=8, varied=varied, hard=True
    )
    for limit, only in [(None, False), (3, False), (4, False), (None, True)]:
        expected = oracle.least_hard_total(rules, limit or math.inf, only)
        assert optimum(rules, max_guesses=limit, candidates_only=only) == expected


@pytest.mark.parametrize("scoring", [*SCORINGS, "hard"])
@pytest.mark.parametrize("seed", range(4))
def test_a_limit_is_called_out_of_reach_only_if_it_is(seed, scoring):
    """A build asks this only when its draft misses the limit, which is rare on a small list."""
    is_hard = scoring == "hard"
    rules = random_list(
        seed, 16, 3, "abcdefg", "per-position" if is_hard else scoring, varied=2, hard=is_hard
    )
    engine = engine_for(rules)
    prover = feasibility_for(rules)
    for limit in range(2, 9):
        root = root_of(engine.start, limit)
        total = (
            oracle.least_hard_total(rules, limit)
            if is_hard
            else oracle.least_total(rules, oracle.secrets(rules), limit)
        )
        assert prover.bound(root, 1) == (0 if total < math.inf else OUT_OF_REACH)
        if total < math.inf:
            assert max(engine.histogram(engine.start, prover.grow(root))) <= limit


def test_hard_mode_forbids_the_probe_that_would_escape_a_trap():
    trap = [first + "ight" for first in "flmnrs"]
    easy = fm.Rules.from_list(trap, ["flmnr"], "per-position")
    assert optimum(easy, opening="fight") == 16
    assert optimum(replace(easy, hard=True), opening="fight") == 1 + 2 + 3 + 4 + 5 + 6


@pytest.mark.parametrize("seed", range(4))
def test_a_list_with_unordered_replies_has_the_optimum_of_brute_force(seed):
    rules = random_list(seed, 13, 3, "abcd", others=5, unordered_reply=True)
    tree = fm.build_tree(rules, "optimal", workers=1)
    assert tree.total == oracle.least_total(rules, oracle.secrets(rules))


@pytest.mark.slow
@pytest.mark.parametrize(
    "rules",
    [
        random_list(0, 90, 4, "abcde", others=40),
        random_list(1, 70, 4, "abcde", "each-peg", others=70),
        random_list(2, 30, 5, "abc", "placed-only", others=40),
        random_list(3, 30, 4, "abcdefg", "shared-only", others=40),
        random_list(4, 150, 3, "abcdefgh", "per-position"),
        random_list(5, 300, 4, "abcdefg", "per-position", others=30),
        random_list(6, 300, 6, "abc", "per-position"),
        random_list(7, 280, 11, "abc", "per-position", varied=6),
    ],
    ids=str,
)
def test_each_way_of_scanning_gives_the_optimum_of_the_plain_search(rules):
    plain = plain_search.Search(rules, oracle.secrets(rules))
    total = optimum(rules)
    assert plain.least(plain.everything, 99, total + 1) == total


@pytest.mark.parametrize(
    ("secrets", "options", "total"),
    [
        (FOUR_BY_SIX, {}, 5625),
        (FOUR_BY_SIX, {"max_guesses": "least"}, 5626),
        ([code for code in FOUR_BY_SIX if len(set(code)) > 1], {}, 5600),  # Wiener's value
    ],
    ids=["Koyama and Lai", "within five", "no code of one colour"],
)
def test_4x6_as_a_list_has_the_published_optima(secrets, options, total):
    assert fm.build_tree(fm.Rules.from_list(secrets, FOUR_BY_SIX), "optimal", **options).total == total


@pytest.mark.parametrize("scoring", SCORINGS[:-1])
def test_a_list_of_every_code_plays_as_the_packed_game_does(scoring):
    packed = fm.Rules(3, "1234", scoring=scoring)
    listed = fm.Rules.from_list(fm.Candidates(packed), scoring=scoring)
    for strategy in oracle.ONE_STEP:
        assert fm.build_tree(listed, strategy).to_dict() == fm.build_tree(packed, strategy).to_dict()
    for limit in None, "least":
        ours, theirs = (fm.build_tree(rules, "optimal", max_guesses=limit) for rules in (listed, packed))
        assert ours.total == theirs.total


def test_4x6_with_marks_needs_no_list():
    assert fm.build_tree(fm.Rules(4, "123456", scoring="per-position"), "optimal").total == 4211


@pytest.mark.parametrize("scoring", ["standard", "per-position"])
@pytest.mark.parametrize("seed", range(4))
def test_symmetric_guesses_are_dropped_only_if_the_secrets_are_symmetric_too(seed, scoring):
    guesses = ["".join(code) for code in product("abcd", repeat=3)]
    some = Random(seed).sample(guesses, 9)
    rules = fm.Rules.from_list([*some, *(code[::-1] for code in some)], guesses, scoring)
    assert optimum(rules) == oracle.least_total(rules, oracle.secrets(rules))
    assert 30 < len(moves_after(rules, [])) <= sum(guess <= guess[::-1] for guess in guesses)


def moves_after(rules, history):
    engine = engine_for(rules)
    moves = engine.optimal(SearchOptions()).moves(root_of(position_after(rules, history)), OUT_OF_REACH)
    return sorted(engine.unpack(guess) for guess, _ in moves)


@pytest.mark.parametrize(
    "history",
    [[("aabz", "YY..")], [("zbza", ".G.Y")], [("azzz", "G..."), ("aczc", "GY.G")], [("dzzz", "Y...")]],
    ids=str,
)
def test_the_search_tries_exactly_the_guesses_that_hard_mode_allows(history):
    rules = fm.Rules.from_list(map("".join, product("abcd", repeat=4)), scoring="per-position", hard=True)
    codes = list(fm.Solver(rules, history=history).candidates)
    assert moves_after(rules, history) == [
        guess
        for guess in oracle.guesses(rules)
        if oracle.is_legal_in_hard_mode(history, guess)
        and (guess in codes or len(oracle.parts(rules, codes, guess)) > 1)
    ]


def test_the_memo_tells_apart_equal_sets_with_other_demands():
    rules = fm.Rules.from_list([first + "ight" for first in "flmnrs"], ["flmnr"], "per-position", hard=True)
    prover = engine_for(rules).optimal(SearchOptions())
    roots = [root_of(position_after(rules, rows)) for rows in ([], [("aight", ".GGGG")], [])]
    assert [prover.bound(root, OUT_OF_REACH) for root in roots] == [12, 21, 12]


@pytest.mark.slow
@pytest.mark.parametrize(("hard", "only"), [(False, False), (True, False), (False, True)])
def test_batches_change_no_cost(hard, only, backend):
    """With little memory, a prover makes no batches."""
    engine = engine_for(random_list(0, 1030, 4, "abcdefghi", "per-position", others=100, hard=hard))
    root, guesses = root_of(engine.start), list(range(0, 1130, 19))
    plain, batching = (engine.optimal(SearchOptions(only, size)) for size in (1 << 20, 1 << 28))
    costs = list(plain.bound_each(root, guesses, OUT_OF_REACH))
    assert list(batching.bound_each(root, guesses, max(costs) + 1)) == costs
    plain.forget()
    batching.forget()
    for prover in plain, batching:
        bounds = prover.bound_each(root, guesses, min(costs))
        assert all(min(costs) <= bound <= cost for bound, cost in zip(bounds, costs, strict=True))
    assert plain.policy.work != batching.policy.work


@pytest.mark.parametrize("strategy", oracle.ONE_STEP)
@pytest.mark.parametrize("scoring", SCORINGS)
@pytest.mark.parametrize(("length", "varied"), [(4, 4), (17, 4)])
def test_the_one_step_strategies_choose_as_the_oracle_does(strategy, scoring, length, varied):
    rules = random_list(3, 70, length, "abcd", scoring, others=30, varied=varied)
    secrets = list(oracle.secrets(rules))
    for only in False, True:
        tree = fm.build_tree(rules, strategy, candidates_only=only)
        assert oracle.games_of(tree, secrets) == oracle.games(rules, secrets, strategy, only)


@pytest.mark.parametrize("scoring", ["standard", "per-position"])
def test_a_function_is_a_strategy_on_a_list(scoring):
    rules = random_list(0, 80, 4, "abcde", scoring, others=20)
    own = fm.build_tree(rules, lambda sizes: (sizes * sizes).sum(axis=1))
    assert own.to_dict() == fm.build_tree(rules, "expected-size").to_dict()


@pytest.mark.parametrize("hard", [False, True])
def test_auto_suggests_the_guesses_of_its_tree_and_effort_never_hurts(hard):
    rules = random_list(1, 400, 4, "abcdefghij", "per-position", others=200, hard=hard)
    trees = [fm.build_tree(rules, "lookahead", effort=effort) for effort in (0, 1, 3, 6)]
    played = fm.evaluate(rules, lambda history, _: fm.Solver(rules, history=history).suggest())
    assert played.histogram == trees[0].histogram == fm.build_tree(rules).histogram
    totals = [fm.build_tree(rules, "entropy").total, *(tree.total for tree in trees), optimum(rules)]
    assert totals == sorted(totals, reverse=True)
    assert totals[0] > totals[1]


def test_the_look_ahead_meets_a_limit_that_costs_guesses():
    rules = fm.Rules.from_list(FOUR_BY_SIX)
    assert (fm.build_tree(rules).worst, fm.build_tree(rules, "lookahead", max_guesses=5).worst) == (6, 5)


@pytest.mark.parametrize(
    "rules",
    [
        random_list(0, 200, 4, "abcde", others=77),
        random_list(0, 500, 5, "abcdefg", "per-position", others=77, hard=True),
        random_list(0, 300, 8, "abc", "per-position"),
    ],
    ids=str,
)
def test_every_back_end_builds_the_same_trees(rules, backend):
    fresh = (
        replace(rules, blank="_")
        if backend == "portable"
        else replace(rules, blank="?" if backend == "avx2" else "*")
    )
    for strategy in "auto", "optimal":
        assert fm.build_tree(fresh, strategy).to_dict() == fm.build_tree(rules, strategy).to_dict()


def test_workers_change_no_byte():
    rules = random_list(5, 1100, 5, "abcdef", "per-position")
    assert len({saved_bytes(fm.build_tree(rules, "optimal", workers=workers)) for workers in (1, 3)}) == 1


@pytest.mark.parametrize("strategy", ["first", "auto", "optimal"])
def test_a_game_too_long_for_a_tree_is_refused_but_can_still_be_played(strategy):
    anagrams = list(map("".join, permutations("abcde")))
    assert fm.build_tree(fm.Rules.from_list(anagrams[:100], scoring="shared-only"), strategy).worst == 100
    for count in 101, 102, 120:
        rules = fm.Rules.from_list(anagrams[:count], ["abcdz"], "shared-only")
        assert fm.Solver(rules, strategy).suggest() == "abcde"
        with pytest.raises(fm.LimitNotMet, match="over 100 guesses"):
            fm.build_tree(rules, strategy)
