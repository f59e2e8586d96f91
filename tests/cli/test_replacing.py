"""Which files `tree` and `verify` replace, and what is kept of a build that misses its limit."""

import json
import re
import sys
from pathlib import Path

import pytest
from terminal import piped
from tree_tools import CountingExecutor, ctrl_c_at

import fastermind as fm

RULES = fm.Rules.named("3x4")
TREE = "tree --game 3x4 --workers 1"


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def files():
    return {path.name: path.read_bytes() for path in Path().iterdir()}


def run(line, progress=None):
    """The exit status and the output of a command, whose builds report to `progress`."""

    def build(*given, **named):
        return fm.build_tree(*given, **named | {"progress": progress})

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("fastermind._cli.tree.build_tree", build)
        return piped(line.split())


def assert_needs_force(line, name):
    before = files()
    status, output = run(line, progress=lambda _: pytest.fail("the work has begun"))
    assert (status, "--force" in output, files()) == (2, True, before)
    assert run(f"{line} --force")[0] == 0
    assert files()[name] != before[name]


@pytest.mark.parametrize("content", [b"my notes\n", b"FMTREE and then damage"])
def test_a_file_that_is_no_tree_needs_force(content):
    Path("a.tree").write_bytes(content)
    assert_needs_force(f"{TREE} -o a.tree", "a.tree")


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ("--strategy optimal", "--strategy first"),
        ("--strategy first", "--strategy optimal"),
        ("--strategy first", "--strategy first --distinct-secret"),
        ("--strategy first", "--strategy first --opening 123"),
        ("--strategy entropy", "--strategy entropy --candidates-only"),
        ("--strategy optimal --max-guesses 4", "--strategy optimal"),
        ("--strategy optimal --max-guesses least", "--strategy optimal --max-guesses 4"),
        ("--strategy lookahead --effort 3", "--strategy lookahead"),
        ("--strategy lookahead --effort 1", "--strategy lookahead"),
        ("--strategy first --improve old.tree", "--strategy first"),
    ],
)
def test_a_tree_of_other_rules_or_settings_needs_force_but_the_same_command_does_not(first, second):
    fm.build_tree(RULES, "entropy").save("old.tree")
    assert [run(f"{TREE} {first} -o a.tree")[0] for _ in range(2)] == [0, 0]
    assert_needs_force(f"{TREE} {second} -o a.tree", "a.tree")


def test_an_empty_file_is_replaced_and_a_table_only_by_itself():
    Path("a.tree").touch()
    assert [run("tree -o a.tree")[0] for _ in range(2)] == [0, 0]
    assert_needs_force("tree --opening RRRR -o a.tree", "a.tree")


def test_an_opening_is_the_same_setting_however_it_is_typed():
    line = "tree --labels 10-12 --length 2 --strategy first -o a.tree --opening"
    assert [piped([*line.split(), opening])[0] for opening in ("10,11", "10 11")] == [0, 0]


@pytest.mark.parametrize(
    "options", ["optimal", "optimal --max-guesses least", "lookahead --max-guesses least"]
)
def test_a_stopped_build_resumes_onto_its_best_tree_so_far(options):
    line = f"tree --game 4x4 --workers 1 --time-limit 99 --strategy {options} -o a.tree"
    assert run(line, ctrl_c_at(0.5 if "lookahead" in options else 0))[0] == 130
    assert sorted(files()) == ["a.tree", "a.tree.checkpoint"]
    assert (run(line)[0], list(files())) == (0, ["a.tree"])


def test_a_proof_resumes_with_its_own_best_tree_to_improve():
    line = "tree --game 4x4 --workers 1 --strategy optimal -o a.tree"
    fm.build_tree(fm.Rules.named("4x4"), "first").save("old.tree")
    assert run(f"{line} --improve old.tree", ctrl_c_at(0))[0] == 130
    assert run(line)[0] == 0


def test_a_better_tree_of_the_same_settings_is_not_replaced():
    for strategy in ("optimal", "first"):
        fm.build_tree(RULES, strategy).save(strategy)
    run(f"{TREE} --strategy first --improve optimal -o a.tree")
    before = files()["a.tree"]
    status, output = run(f"{TREE} --strategy first --improve first -o a.tree")
    assert (status, "a.new.tree" in output, files()["a.tree"]) == (2, True, before)


@pytest.mark.parametrize("force", ["", "--force"])
@pytest.mark.parametrize(("option", "name"), [("-o", "a.tree"), ("--export", "a.json")])
def test_a_file_that_appears_during_the_build_is_kept_and_so_is_the_work(option, name, force):
    line = f"{TREE} --strategy first {force} {option}"
    status, output = run(f"{line} {name} --json", lambda _: Path(name).write_text("my notes"))
    spare = name.replace(".", ".new.")
    assert (status, spare in json.loads(output)["error"], sorted(files())) == (2, True, sorted([name, spare]))
    run(f"{line} expected-{name}")
    assert (files()[name], files()[spare]) == (b"my notes", files()[f"expected-{name}"])


def test_so_is_a_tree_to_improve_that_changes_before_a_stop():
    def change_and_stop(_):
        Path("a.tree").write_text("my notes")
        raise KeyboardInterrupt

    fm.build_tree(RULES, "first").save("a.tree")
    status, output = run("tree --improve a.tree --strategy optimal -o a.tree", change_and_stop)
    assert (status, "a.new.tree" in output, files()["a.tree"]) == (130, True, b"my notes")
    assert fm.Tree.load("a.new.tree").rules == RULES


@pytest.mark.parametrize("command", [f"{TREE} --strategy first", "verify a.tree"], ids=["tree", "verify"])
@pytest.mark.parametrize(
    "name",
    [
        "a.json",
        "a.dot",
        *(pytest.param(f"a.{kind}", marks=pytest.mark.slow) for kind in ("svg", "png", "pdf")),
    ],
)
def test_an_export_or_plot_is_replaced_only_while_nobody_has_changed_it(command, name):
    is_plot = name not in ("a.json", "a.dot")
    if is_plot:
        pytest.importorskip("matplotlib")
    fm.build_tree(RULES, "first").save("a.tree")
    line = f"{command} {'--plot' if is_plot else '--export'} {name}"
    assert [run(line)[0] for _ in range(2)] == [0, 0]
    old, new = {"a.json": (b"{", b'{"note": 1, '), "a.dot": (b"}", b"// a note\n}")}.get(name, (b"0", b"1"))
    for content in (b"{}\n", files()[name].replace(old, new, 1)):
        Path(name).write_bytes(content)
        assert_needs_force(line, name)


@pytest.mark.parametrize("name", ["a.json", "a.dot"])
def test_an_export_is_replaced_only_by_its_own_tree_or_an_improvement(name):
    assert run(f"{TREE} --strategy first -o a.tree --export {name}")[0] == 0
    best = f"{TREE} --strategy optimal --improve a.tree --export {name}"
    assert [run(line)[0] for line in (best, f"{best} --depth 2", best)] == [0, 0, 0]
    before, spare = files()[name], name.replace(".", ".new.")
    status, output = run(f"{TREE} --strategy first --export {name}")
    assert (status, spare in output, files()[name]) == (2, True, before)
    assert run(f"{TREE} --strategy first --export {name} --force")[0] == 0
    assert files()[name] == files()[spare] != before


def test_a_note_in_the_label_of_a_graph_is_kept():
    run(line := f"{TREE} --strategy first --export a.dot")
    Path("a.dot").write_bytes(noted := files()["a.dot"].replace(b'label="1', b'label="my note 1', 1))
    assert (run(line)[0], files()["a.dot"]) == (2, noted)


@pytest.mark.parametrize("strategy", ["first", "lookahead", "optimal"])
def test_an_improvement_that_gains_nothing_keeps_the_record_of_a_proof(strategy):
    run(f"{TREE} --strategy optimal --max-guesses least -o a.tree")
    before = files()
    assert (run(f"{TREE} --strategy {strategy} --improve a.tree -o a.tree")[0], files()) == (0, before)


@pytest.mark.parametrize("game", ['--symbols a"\\&é', "--labels 9-11", "--game 3x4 --depth 1"])
def test_any_export_can_be_repeated(game):
    line = f"tree {game} --length 2 --strategy first --export a.dot --export a.json --export a.dot"
    assert [run(line)[0] for _ in range(2)] == [0, 0]


@pytest.mark.slow
def test_a_plot_with_its_checksum_still_opens():
    image = pytest.importorskip("PIL.Image")
    pytest.importorskip("matplotlib")
    run(f"{TREE} --plot a.png")
    with image.open("a.png") as picture:
        picture.verify()


@pytest.mark.parametrize("place", ["-o a.tree", "--checkpoint work", "--checkpoint work -o a.tree"])
def test_each_missed_limit_keeps_its_work_and_blocks_no_build(place):
    kept = {}
    for limit in (2, 3):
        status, output = run(f"{TREE} --strategy lookahead --max-guesses {limit} {place}")
        names = re.findall(r"--(?:improve|checkpoint) ([^\s,]+)", output)
        assert (status, len(names), set(names) & set(kept)) == (1, 2, set())
        kept |= {name: files()[name] for name in names}
    assert run(f"{TREE} --strategy lookahead --max-guesses 4 {place}")[0] == 0
    assert files().items() >= kept.items()


def test_the_work_of_a_missed_limit_can_be_used_as_the_message_says(monkeypatch):
    line = f"{TREE} --strategy first --max-guesses 4 -o a.tree"
    output = run(line)[1]
    assert "--improve a.missed.tree" in output
    assert "--checkpoint a.tree.missed.checkpoint" in output
    with CountingExecutor() as pool, monkeypatch.context() as patch:
        patch.setattr("fastermind._building.ThreadPoolExecutor", lambda workers: pool)
        assert run(f"{line} --checkpoint a.tree.missed.checkpoint")[0] == 1
    assert (pool.tasks, "a.tree.missed.checkpoint" in files()) == (0, True)
    assert run("verify a.missed.tree")[0] == 0
    assert run("tree --improve a.missed.tree --max-guesses 4 -o a.tree")[0] == 0


def test_a_build_that_fails_before_any_work_leaves_nothing():
    assert (run("tree --game 5x8 --scoring shared-only -o a.tree")[0], files()) == (1, {})


@pytest.mark.skipif(sys.platform == "win32", reason="needs links")
def test_a_link_to_the_checkpoint_outlasts_a_missed_limit():
    Path("link").symlink_to("elsewhere")
    assert run(f"{TREE} --strategy first --max-guesses 2 --checkpoint link")[0] == 1
    assert (Path("link").is_symlink(), Path("link").exists()) == (True, False)
    assert Path("elsewhere.missed").exists()


def test_a_missed_limit_spares_the_strategies_that_had_finished():
    status, output = run(f"{TREE} --strategy optimal,first --max-guesses 4")
    assert (status, str(fm.build_tree(RULES, "optimal").total) in output) == (1, True)
