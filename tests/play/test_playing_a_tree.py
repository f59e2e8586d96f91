"""A saved tree as the strategy, in `Solver` and at the command line."""

import json
import pickle
from collections import Counter

import oracle
import pytest
from terminal import piped

import fastermind as fm

CLASSIC = fm.Rules.named("classic")
LETTERS = fm.Rules(3, "ABCDE", distinct_secret=True, unordered_reply=True)


@pytest.fixture(scope="module")
def knuth():
    return fm.build_tree(CLASSIC, "minimax")


@pytest.fixture
def saved(tmp_path):
    """The file of a tree in a game that no command would assume, and the tree."""
    tree = fm.build_tree(LETTERS, "first", opening="EED")
    tree.save(tmp_path / "letters.tree")
    return tmp_path / "letters.tree", tree


def solver_after(strategy, *rows):
    solver = fm.Solver(CLASSIC, strategy)
    for row in rows:
        solver.record(*row)
    return solver


@pytest.mark.parametrize("rules", [fm.Rules.named("3x4"), LETTERS], ids=repr)
def test_a_solver_plays_the_tree_s_games(rules):
    tree, lengths = fm.build_tree(rules, "first"), Counter()
    for secret in oracle.secrets(rules):
        solver = fm.Solver(rules, tree)
        while (guess := solver.suggest()) != secret:
            assert guess == solver.candidates[0]
            solver.record(guess, oracle.score(secret, guess))
        lengths[len(solver.history) + 1] += 1
    assert lengths == tree.histogram


def test_off_the_tree_it_plays_as_auto_and_undo_leads_back(knuth):
    rows = [("RRGG", (1, 1)), ("YYMM", (0, 1))]
    solver = solver_after(knuth, *rows)
    assert solver.suggest() == solver_after("auto", *rows).suggest()
    solver.undo()
    assert (
        solver.suggest() == solver.rank(2)[0].guess == pickle.loads(pickle.dumps(solver)).suggest() == "RRBC"
    )


def test_a_subtree_is_reached_by_its_own_rows(knuth):
    assert solver_after(knuth[1, 1]).suggest() == "RRGG"
    assert solver_after(knuth[1, 1], ("RRGG", (1, 1))).suggest() == "RRBC"
    elsewhere = ("RRGG", (0, 1))
    assert solver_after(knuth[1, 1], elsewhere).suggest() == solver_after("auto", elsewhere).suggest()


def test_after_a_win_it_suggests_the_secret(knuth):
    assert solver_after(knuth, ("RRGG", (4, 0))).suggest() == "RRGG"


def test_a_tree_for_another_game_is_refused(knuth):
    with pytest.raises(fm.InvalidInput, match="the tree is for Rules"):
        fm.Solver(fm.Rules.named("4x7"), knuth)


def test_solve_and_hint_take_the_game_from_the_tree(saved):
    path, tree = saved
    guesses = json.loads(piped(["solve", "CAB", "--tree", path, "--json"])[1])["guesses"]
    assert guesses[:2] == ["EED", tree[0, 0].guess]
    assert json.loads(piped(["hint", "--tree", path, "--json"], "EED 1 0\n")[1])["guess"] == tree[0, 1].guess


@pytest.mark.parametrize(("command", "typed"), [("assist", "quit\n"), ("play", "hint\nquit\n")])
def test_assist_and_play_suggest_the_tree_s_guess(saved, command, typed):
    status, out = piped([command, "--tree", saved[0]], typed)
    assert status == 0
    assert "EED" in out


@pytest.mark.parametrize("command", ["solve", "hint", "assist", "play"])
def test_a_tree_that_cannot_be_played_is_refused_at_once(saved, command):
    path, _ = saved
    for options, expected, cause in [
        (["--tree", path, "--game", "classic"], 2, "the tree is for"),
        (["--tree", path, "--strategy", "first"], 2, "not allowed with"),
        (["--tree", path.with_name("missing")], 2, "missing"),
        (["--tree", __file__], 1, "not a usable tree file"),
    ]:
        status, out = piped([command, *options])
        assert (status, cause in out) == (expected, True)
