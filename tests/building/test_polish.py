"""`optimal` with a tree to improve: subtrees are solved from the smallest up, and every gain is kept."""

import math

import games
import oracle
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from tree_tools import CountingExecutor, ctrl_c_at, saved_bytes

import fastermind as fm
from fastermind._building import polish, steps

RULES = fm.Rules.named("4x6")
FIRST_ROUND = 0.999 * steps._POLISH_SHARE / (len(polish.SIZES) - 1)  # of the progress
CONTEST = {
    "rules": fm.Rules.named("contest-7"),
    "history": [("0123456", (1, 4)), ("1702834", (2, 3)), ("9801723", (1, 4))],
}


@pytest.fixture(autouse=True)
def _polishing_alone(monkeypatch):
    """A draft or a proof would hide what polishing failed to do."""
    monkeypatch.setattr(steps, "_draft", lambda runner, spec, older: older)
    monkeypatch.setattr(steps, "prove", lambda *_: None)


def stopped(share, **build):
    with pytest.raises(fm.Interrupted) as caught:
        fm.build_tree(strategy="optimal", progress=ctrl_c_at(share), **{"rules": RULES, "workers": 1} | build)
    return caught.value.tree


def subtrees(tree):
    for reply in tree:
        if len((subtree := tree[reply]).candidates) > 2:
            yield subtree
            yield from subtrees(subtree)


def excess(tree):
    return tree.total - fm.build_tree(tree.rules, "lookahead", history=tree.history, workers=1).total


@pytest.mark.slow
@settings(max_examples=25)
@given(games.rules(64, 6), games.dice, st.booleans())
def test_each_part_ends_at_the_oracle_s_total(rules, dice, candidates_only):
    build = {"history": games.history_leaving(14, rules, dice), "candidates_only": candidates_only}
    older = fm.build_tree(rules, "first", **build)
    tree = fm.build_tree(rules, "optimal", None, older.worst, 1, improve=older, **build)
    assert tree.guess == older.guess
    for reply in tree:
        codes = oracle.fitting(rules, tree[reply].history)
        least = oracle.least_total(rules, codes, older.worst - 1, candidates_only=candidates_only)
        assert tree[reply].total == least < math.inf


def test_the_smallest_sets_come_first():
    older = fm.build_tree(fm.Rules.named("3x6"), "first")
    tree = stopped(FIRST_ROUND, rules=older.rules, improve=older)
    wasteful = [len(one.candidates) for one in subtrees(tree) if excess(one) > 0]
    assert tree.total < older.total
    assert min(wasteful) > polish.SIZES[1]


def test_a_round_that_is_stopped_keeps_its_gains():
    older = fm.build_tree(RULES, "first")
    early, later = (stopped(share * FIRST_ROUND, improve=older) for share in (0.3, 1))
    assert later.total < early.total < older.total
    assert (early.made["strategy"], early.made["improved"]) == ("unproved", True)


@pytest.mark.parametrize(("limit", "total", "worst"), [(None, 5625, 6), (5, 5626, 5)])
def test_a_limit_is_kept_or_reached(limit, total, worst):
    tree = fm.build_tree(RULES, "optimal", None, limit, improve=fm.build_tree(RULES, "first", "1123"))
    assert (tree.total, tree.worst) == (total, worst)


def test_a_search_for_the_least_keeps_the_worst_case_that_it_has():
    older = fm.build_tree(RULES, "optimal", max_guesses=5, improve=fm.build_tree(RULES, "first", "1123"))
    tree = stopped(
        0.99 * steps._POLISH_SHARE * 9 / (len(polish.SIZES) - 1), improve=older, max_guesses="least"
    )
    assert (tree.total, tree.worst) == (5626, 5)


@pytest.mark.parametrize("from_the_stopped_tree", [False, True])
def test_workers_and_resuming_do_not_change_the_tree(tmp_path, from_the_stopped_tree):
    older, checkpoint = fm.build_tree(RULES, "first", "1123"), tmp_path / "checkpoint"
    with CountingExecutor() as fresh, CountingExecutor() as resumed:
        expected = fm.build_tree(RULES, "optimal", improve=older, executor=fresh)
        for share in (0.5, 3.5):
            best = stopped(share * FIRST_ROUND, improve=older, checkpoint=checkpoint, workers=3)
            older = best if from_the_stopped_tree else older
        tree = fm.build_tree(RULES, "optimal", improve=older, executor=resumed, checkpoint=checkpoint)
    assert saved_bytes(tree) == saved_bytes(expected)
    assert resumed.tasks < 0.6 * fresh.tasks


def test_a_checkpoint_never_makes_a_better_tree_worse(tmp_path):
    checkpoint, best = tmp_path / "checkpoint", fm.build_tree(RULES)
    stopped(FIRST_ROUND, improve=fm.build_tree(RULES, "first", best.guess), checkpoint=checkpoint)
    assert stopped(FIRST_ROUND / 2, improve=best, checkpoint=checkpoint).total == best.total


@pytest.mark.slow
@pytest.mark.parametrize(("limit", "total"), [(None, 5625), (5, 5626)])
def test_a_set_too_large_to_solve_takes_the_best_of_its_rivals(monkeypatch, limit, total):
    monkeypatch.setattr(polish, "SIZES", (2, 100))
    older = fm.build_tree(RULES, "first", "1123")
    tree = fm.build_tree(RULES, "optimal", None, limit, improve=older)
    monkeypatch.setattr(polish, "RIVALS", 0)
    assert total == tree.total < fm.build_tree(RULES, "optimal", improve=older).total


@pytest.mark.slow
def test_shortlists_polish_where_guesses_are_too_many():
    older = fm.build_tree(**CONTEST, strategy="entropy")
    round_share = steps._POLISH_SHARE / (len(polish.EFFORTS) + len(polish.SIZES) - 1)
    trees = [
        stopped(n * round_share, **CONTEST, improve=older, max_guesses=older.worst) for n in (0.99, 2.99)
    ]
    assert trees[1].total < trees[0].total < older.total
    assert trees[1].worst <= older.worst


@pytest.mark.slow
def test_late_games_are_repaired_first_where_guesses_are_too_many():
    crowded = CONTEST | {"history": [("0123456", (0, 5)), ("6817230", (0, 4)), ("8251349", (0, 4))]}
    older = fm.build_tree(**crowded, strategy="entropy")
    tree = stopped(1e-9, **crowded, improve=older, max_guesses=6, workers=2)
    assert (older.worst, tree.worst) == (7, 6)
