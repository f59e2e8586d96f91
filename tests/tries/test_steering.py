"""`lookahead` and `auto` play for the tries, in trees and in a solver, in every engine."""

import pickle
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from random import Random

import games
import oracle
import pytest
from lists import SCORINGS, random_list
from tree_tools import saved_bytes, won_within

import fastermind as fm

FOUR_BY_SIX, FOUR_BY_SEVEN = fm.Rules.named("4x6"), fm.Rules.named("4x7")
SAMPLES = Path(__file__).parents[1] / "samples"
WIDE = fm.Rules(3, "0123456789ABCDEFG")  # it has too many symbols to pack, and few enough guesses to rank
MARKED = fm.Rules(5, "01234567", scoring="per-position")  # it has too many secrets for a tree
steering = pytest.mark.parametrize("strategy", ["auto", "lookahead"])


def lengths_by_solver(rules, history=(), **options):
    """Plays every secret that fits, by the oracle's replies. Lengths count from the end of the history."""

    def play(codes, rows):
        guess = fm.Solver(rules, history=rows, **options).suggest()
        for reply, part in oracle.parts(rules, codes, guess).items():
            yield from [len(rows) + 1] if part == [guess] else play(part, [*rows, (guess, reply)])

    return [length - len(history) for length in play(oracle.fitting(rules, history), list(history))]


def most_parts(rules, codes):
    return max(len(oracle.parts(rules, codes, guess)) for guess in oracle.guesses(rules))


@steering
@pytest.mark.parametrize("scoring", [*SCORINGS, "hard"])
def test_a_list_of_twenty_words_is_played_exactly(scoring, strategy):
    is_hard = scoring == "hard"
    rules = random_list(3, 20, 4, "abcde", "per-position" if is_hard else scoring, varied=3, hard=is_hard)
    for tries in 2, 3, 9:
        best = fm.build_tree(rules, "optimal", tries=tries)
        expected = won_within(tries, best.histogram), best.total
        tree = fm.build_tree(rules, strategy, tries=tries)
        assert (won_within(tries, tree.histogram), tree.total) == expected
        assert tree.made["strategy"] == strategy
        lengths = lengths_by_solver(rules, strategy=strategy, tries=tries)
        assert (sum(length <= tries for length in lengths), sum(lengths)) == expected


@pytest.mark.parametrize("seed", range(6))
def test_a_terminal_s_fourteen_words_are_played_as_brute_force_would(seed):
    rules = random_list(seed, 14, 7, "abcdefghij", "placed-only")
    lengths = lengths_by_solver(rules, tries=4)
    assert (sum(length <= 4 for length in lengths), sum(lengths)) == oracle.most_wins(rules, [], 4)


@pytest.mark.slow
@steering
@pytest.mark.parametrize(
    "rules",
    [
        fm.Rules.named("4x5"),
        fm.Rules(4, "012345", True, unordered_reply=True),
        random_list(0, 400, 4, "abcdef", others=100),
        random_list(1, 400, 4, "abcdefg", "per-position"),
    ],
    ids=str,
)
def test_a_tree_is_exact_on_its_last_two_tries(rules, strategy):
    for tries in 2, 3:
        tree = fm.build_tree(rules, strategy, tries=tries, workers=1)
        for subtree in [tree] if tries == 2 else [tree[reply] for reply in tree]:
            assert won_within(2, subtree.histogram) == most_parts(rules, list(subtree.candidates))


@pytest.mark.slow
@pytest.mark.parametrize(
    ("rules", "history"),
    [
        (fm.Rules.named("5x6"), [("11223", (4, 0))]),
        (WIDE, [("012", (1, 1))]),
        (WIDE, [("012", (2, 0))]),
        (MARKED, [("01234", "GGGG.")]),
    ],
    ids=str,
)
def test_a_solver_is_exact_on_its_last_two_tries_in_every_engine(rules, history):
    codes = oracle.fitting(rules, history)
    assert fm.Solver(rules, history=history, tries=2).suggest() in codes
    solver = fm.Solver(rules, history=history, tries=3)
    most = most_parts(rules, codes)
    assert len(oracle.parts(rules, codes, solver.suggest())) == most
    assert solver.assess(codes[0]).best_chance == most / len(codes)


@pytest.mark.parametrize("name", ["5x8", "6x9", "contest-7"])
def test_a_position_too_large_to_search_still_has_exact_last_tries(name):
    rules = fm.Rules.named(name)
    row = games.random_row(rules, games.random_secret(rules, dice := Random(1)), dice)
    last = fm.Solver(rules, history=[row], tries=2)
    assert last.suggest() in last.candidates
    parts = [
        len(last.candidates.parts(solver.suggest()))
        for solver in (
            fm.Solver(rules, history=[row], tries=3),
            fm.Solver(rules, "most-parts", history=[row]),
        )
    ]
    assert parts[0] >= parts[1]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("rules", "history", "tries"),
    [
        (FOUR_BY_SEVEN, [], 4),
        (random_list(0, 600, 5, "abcdef", "placed-only"), [], 6),
        (WIDE, [("012", (0, 2))], 3),
        (fm.Rules(11, "01", scoring="placed-only"), [("0" * 11, (8, 0))], 4),
        (MARKED, [("01234", "GGG..")], 1),
    ],
    ids=str,
)
def test_steering_wins_more_games_than_playing_for_the_mean(rules, history, tries):
    steered, plain = (lengths_by_solver(rules, history, tries=its) for its in (tries + len(history), None))
    assert sum(length <= tries for length in steered) > sum(length <= tries for length in plain)


def test_a_game_without_trees_is_steered_before_its_last_two_tries():
    rules = fm.Rules(4, "0123456789ABCDEFG")
    rows = [("1F83", (1, 0)), ("AD00", (0, 1)), ("2C2B", (0, 0)), ("B93G", (0, 1))]
    steered, plain = (fm.Solver(rules, history=rows, tries=tries) for tries in (8, None))
    assert steered.assess(steered.suggest()).chance > steered.assess(plain.suggest()).chance


@steering
def test_a_steered_tree_comes_close_to_the_optimum(strategy):
    plain, steered, best = (
        won_within(4, fm.build_tree(FOUR_BY_SEVEN, name, tries=tries).histogram)
        for name, tries in ((strategy, None), (strategy, 4), ("optimal", 4))
    )
    assert best - steered < (best - plain) / 3


@steering
@pytest.mark.parametrize("limit", [5, "least"])
def test_a_steered_tree_keeps_to_its_limit(strategy, limit):
    tree = fm.build_tree(FOUR_BY_SIX, strategy, max_guesses=limit, tries=4)
    assert tree.worst == 5
    assert won_within(4, tree.histogram) > 745  # the tree with the least total within five wins 736


def test_a_table_is_kept_where_it_wins_every_game_in_time():
    table = fm.build_tree(rules := fm.Rules.named("bulls-and-cows"))
    assert saved_bytes(fm.build_tree(rules, tries=7)) == saved_bytes(table)
    assert fm.Solver(rules, tries=7, history=[(table.guess, (0, 1))]).suggest() == table[0, 1].guess
    assert won_within(6, fm.build_tree(rules, tries=6).histogram) > won_within(6, table.histogram)


@pytest.mark.parametrize(("name", "tries"), [("4x6", 5), ("bulls-and-cows", 7)])
def test_tries_that_the_shortest_tree_meets_cost_auto_nothing(name, tries):
    plain, steered = (
        fm.build_tree(fm.Rules.named(name), max_guesses="least", tries=its) for its in (None, tries)
    )
    assert (steered.worst, steered.total) <= (plain.worst, plain.total)


def test_a_short_list_s_worst_case_is_proved_with_tries():
    rules = random_list(0, 14, 5, "abcde", "placed-only")
    assert fm.build_tree(rules, max_guesses="least", tries=3).made["worst_proved"]


def test_improving_never_gives_up_a_win_for_a_lower_total():
    best = fm.build_tree(FOUR_BY_SIX, "optimal", tries=3)
    for limit in None, 6:
        improved = fm.build_tree(FOUR_BY_SIX, "lookahead", None, limit, improve=best, tries=3, effort=1)
        assert (won_within(3, improved.histogram), improved.total) == (132, best.total)


@pytest.mark.slow
def test_a_steered_tree_is_the_same_for_any_workers():
    with ProcessPoolExecutor(2) as processes:
        ways = {"workers": 1}, {"workers": 3}, {"executor": processes}
        for strategy in "lookahead", "optimal":
            trees = [fm.build_tree(FOUR_BY_SEVEN, strategy, tries=4, **way) for way in ways]
            assert len(set(map(saved_bytes, trees))) == 1


def test_a_solver_counts_every_recorded_row_as_a_try():
    rows = [("1122", (3, 0)), ("1123", (3, 0)), ("1111", (2, 0))]  # 1124, 1125 and 1126 are left
    solver = fm.Solver(FOUR_BY_SIX, history=rows, tries=5)
    probe = solver.suggest()
    assert len(solver.candidates.parts(probe)) == 3
    solver.record(*rows[-1])  # this row tells nothing, and leaves one try
    assert solver.suggest() in solver.candidates
    assert pickle.loads(pickle.dumps(solver)).assess(probe).best_chance == 1 / 3
    solver.undo()
    assert solver.suggest() == probe


@pytest.mark.parametrize("strategy", ["auto", "lookahead", "optimal"])
def test_a_solver_whose_tries_are_used_up_plays_for_the_least_total(strategy):
    rows = [("1122", (1, 0)), ("1344", (0, 1))]
    late, plain = (fm.Solver(FOUR_BY_SIX, strategy, history=rows, tries=tries) for tries in (2, None))
    assert late.suggest() == plain.suggest()


def test_a_solver_follows_a_given_tree_and_steers_once_it_is_off_it():
    tree = fm.build_tree(FOUR_BY_SIX, "first")
    assert fm.Solver(FOUR_BY_SIX, tree, tries=2).suggest() == tree.guess
    rows = [("1122", (3, 0)), ("1123", (3, 0)), ("1111", (2, 0))]
    for tries, could_win in (4, True), (5, False):
        solver = fm.Solver(FOUR_BY_SIX, tree, history=rows, tries=tries)
        assert (solver.suggest() in solver.candidates) == could_win


@pytest.mark.parametrize("rules", [FOUR_BY_SIX, WIDE, fm.Rules.named("5x8")], ids=str)
def test_steering_keeps_to_candidates_if_it_must(rules):
    row = games.random_row(rules, games.random_secret(rules, dice := Random(2)), dice)
    for tries in 3, 4:
        solver = fm.Solver(rules, history=[row], tries=tries, candidates_only=True)
        assert solver.suggest() in solver.candidates


def test_a_tree_records_its_tries_and_its_subtrees_count_them_down(tmp_path):
    fm.build_tree(FOUR_BY_SIX, "optimal", tries=2).save(tmp_path / "t")
    tree = fm.Tree.load(tmp_path / "t")
    second = tree[1, 1]
    third = second[next(iter(second))]
    assert [one.made.get("tries") for one in (tree, second, third)] == [2, 1, None]
    # An earlier release would take the tree for one with the least total, so it must refuse the file.
    assert (tmp_path / "t").read_bytes()[6] == 4


def test_the_stored_samples_with_tries_open(tmp_path):
    tree = fm.Tree.load(SAMPLES / "format-4-tries.tree")
    assert (tree.made["tries"], tree.histogram) == (2, {1: 1, 2: 8, 3: 28, 4: 27})
    (tmp_path / "c").write_bytes((SAMPLES / "format-4-tries.checkpoint").read_bytes())
    resumed = fm.build_tree(FOUR_BY_SIX, "optimal", tries=4, checkpoint=tmp_path / "c")
    assert (won_within(4, resumed.histogram), resumed.total) == (768, 5630)
    solver, move = pickle.loads((SAMPLES / "format-4-tries.pickle").read_bytes())
    assert solver.assess(move.guess).best_chance == move.best_chance == 14 / 208


@pytest.mark.parametrize("make", [fm.Solver, fm.build_tree])
@pytest.mark.parametrize(
    ("strategy", "tries", "message"),
    [
        ("minimax", 4, "minimax cannot play for a number of tries"),
        (lambda sizes: sizes.max(axis=1), 4, "function cannot play for a number of tries"),
        *(("auto", tries, "the number of tries must be") for tries in (0, -1, 10_001, 2.5, "four", True)),
    ],
)
def test_bad_tries_are_refused(make, strategy, tries, message):
    with pytest.raises(fm.InvalidInput, match=message):
        make(FOUR_BY_SIX, strategy, tries=tries)
