"""Pickles: those of released versions open whole, and new ones name nothing that could move."""

import pickle
import pickletools
from pathlib import Path

import pytest
from isolated import run_python

import fastermind as fm

SAMPLES = Path(__file__).with_name("samples")
RULES = fm.Rules(3, "abcde", distinct_secret=True, unordered_reply=True)


def released(version, protocol):
    return pickle.loads((SAMPLES / f"format-{version}-protocol-{protocol}.pickle").read_bytes())


@pytest.mark.parametrize("pickled_again", [False, True])
@pytest.mark.parametrize(("version", "protocol"), [(1, 2), (1, 5), (2, 5)])
def test_released_pickles_open_whole(version, protocol, pickled_again):
    things = released(version, protocol)
    if pickled_again:
        things = pickle.loads(pickle.dumps(things, protocol))
    assert (things["rules"], hash(things["rules"])) == (RULES, hash(RULES))
    assert (type(things["reply"]), things["reply"]) == (fm.Reply, (1, 2))
    assert (things["candidates"].rules, list(things["candidates"])) == (RULES, ["bca", "cab"])
    solver = things["solver"]
    assert solver.history == (("abc", (2, 0)), ("abd", (1, 1)))
    assert (solver.suggest(), solver.rank(2)) == ("adc", things["ranking"])
    assert type(things["ranking"][0]) is fm.RankedGuess
    tree, subtree = things["tree"], things["subtree"]
    assert (tree.total, tree.made["strategy"], tree[1, 1].to_dict()) == (216, "minimax", subtree.to_dict())
    assert (subtree.total, subtree.history) == (30, (("123", (1, 1)),))
    kinds = [fm.FastermindError, fm.InvalidInput, fm.InconsistentHistory, fm.BadTreeFile, fm.LimitNotMet]
    assert [(type(error), str(error)) for error in things["errors"]] == list(zip(kinds, "abcde", strict=True))
    assert things["errors"][2].suspects == [1, 3]
    assert (things["interrupted"].tree.total, things["interrupted"].lower_bound) == (216, 190)
    assert things["functions"] == [fm.score, fm.decodificatore, fm.build_tree, fm.backend]


def test_format_2_holds_every_rule_a_solver_s_tree_and_an_evaluation():
    things = released(2, 5)
    assert things["tree solver"].rules == fm.Rules(
        3, "0123", leading_zero=False, blank="_", scoring="each-peg"
    )
    assert (things["tree solver"].suggest(), things["evaluation"].total) == ("3_3", 8)


def test_format_3_holds_labels_lists_large_games_and_an_assessment():
    things = released(3, 5)
    rows = ((("red", "_"), (0, 1)),)
    assert things["solver"].rules == fm.Rules(2, ["red", "green", 10], blank="_")
    assert (things["solver"].history, list(things["candidates"])) == (rows, [("green", "red"), (10, "red")])
    assert (things["tree"].history, things["tree"].total) == (rows, 3)
    assert (things["assessment"].guess, things["assessment"].contradicts) == (("red", "red"), [1])
    assert (things["words"].rules, list(things["words"])) == (
        fm.Rules.from_list(["ab", "ba"], ["cc"]),
        ["ba"],
    )
    assert things["large"] == fm.Candidates(fm.Rules.named("12x8")).filter("112233445566", (2, 4))


def test_a_stored_assessment_stays_the_quick_kind():
    move = pickle.loads((SAMPLES / "format-4-quick-assessment.pickle").read_bytes())
    usual = fm.Solver(fm.Rules.named("4x6"), history=[("1123", (2, 0))]).assess("1415")
    assert (move.guess, move.exact, usual.exact) == ("1415", False, True)


def test_pickles_of_the_classes_themselves_and_of_the_win_open():
    """A class's pickle names its module. If that module moves, _pickles.py must keep the old name."""
    things = pickle.loads((SAMPLES / "format-3-classes-and-win.pickle").read_bytes())
    assert len(things["classes"]) == 14
    assert all(cls is getattr(fm, cls.__name__) for cls in things["classes"])
    assert things["named"]("classic") == fm.Rules.named("classic")
    assert list(fm.Candidates(RULES).filter("abc", things["win"])) == ["abc"]


@pytest.mark.slow
def test_new_pickles_name_no_private_module():
    """In a new process, since Dask takes over the pickling of every exception."""
    printed = run_python(
        """
        import pickle
        from test_pickles import released
        print(pickle.dumps([released(2, 5), released(3, 5)], protocol=2).hex())
        """
    )
    opcodes = pickletools.genops(bytes.fromhex(printed))
    modules = {argument.split()[0] for opcode, argument, _ in opcodes if opcode.name == "GLOBAL"}
    assert {module for module in modules if module.startswith("fastermind")} == {"fastermind"}


@pytest.mark.slow
@pytest.mark.parametrize("sample", sorted(SAMPLES.glob("*.pickle")), ids=lambda path: path.stem)
def test_a_pickle_opens_before_any_name_of_the_package_is_used(sample):
    source = f"import pickle, pathlib; print(type(pickle.loads(pathlib.Path({str(sample)!r}).read_bytes())))"
    assert run_python(source).strip() == str(type(pickle.loads(sample.read_bytes())))


def test_an_object_s_pickle_names_the_package_though_its_class_was_never_asked_for():
    run_python("""
        import pickle
        from fastermind import Rules, Solver
        solver = Solver(Rules(2, "ab"), history=[("aa", (1, 0))])
        things = solver.candidates, solver.assess("ab"), solver.rank(1), solver.rules.score("ab", "ab")
        assert b"fastermind." not in pickle.dumps(things)
    """)
