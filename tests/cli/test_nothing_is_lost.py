"""`tree` deletes or replaces only what it made, and finished work survives whatever comes after it."""

import errno
import json
import os
import signal
import subprocess
import sys
from pathlib import Path

import pytest
from terminal import piped
from tree_tools import ctrl_c_at, saved_bytes

import fastermind as fm
from fastermind._building.runner import Runner
from fastermind._cli import main
from fastermind._contest.entry import writer

RULES = fm.Rules.named("4x6")
SMALL = ["tree", "--game", "2x3", "--strategy", "first"]
LONG = ["tree", "--game", "5x7", "--strategy", "optimal", "--workers", "1"]

posix_only = pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX's descriptors, modes or links")


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def files():
    return sorted(path.name for path in Path().iterdir())


def disk_full(*_, **__):
    raise OSError(errno.ENOSPC, "No space left", "somewhere")


@pytest.mark.parametrize("build", ["--game 5x8 --scoring shared-only", "--game 3x3 --max-guesses 1"])
@pytest.mark.parametrize("options", ["--checkpoint a.checkpoint", "-o a"])
@pytest.mark.parametrize("is_checkpoint", [False, True])
def test_a_failed_build_deletes_no_file_of_another(build, options, is_checkpoint):
    if is_checkpoint:
        fm.build_tree(RULES, "first", checkpoint="a.checkpoint")
    else:
        Path("a.checkpoint").write_text("notes")
    before = Path("a.checkpoint").read_bytes()
    assert piped(f"tree {build} {options}".split())[0] != 0
    assert Path("a.checkpoint").read_bytes() == before


@posix_only
def test_a_link_to_a_checkpoint_outlasts_it():
    Path("link").symlink_to("elsewhere")
    assert piped([*SMALL, "--checkpoint", "link", "-o", "a.tree"])[0] == 0
    assert files() == ["a.tree", "link"]


@posix_only
@pytest.mark.parametrize("name", ["/dev/fd/{}", "link"])
def test_a_descriptor_is_appended_to_and_has_no_checkpoint(name):
    Path("log").write_bytes(b"keep\n")
    with Path("log").open("ab") as log:
        Path("link").symlink_to(f"/dev/fd/{log.fileno()}")
        assert piped([*SMALL, "-o", name.format(log.fileno())])[0] == 0
        assert "must be a file" in piped([*SMALL, "--checkpoint", name.format(log.fileno())])[1]
    assert Path("log").read_bytes() == b"keep\n" + saved_bytes(fm.build_tree(fm.Rules.named("2x3"), "first"))


@posix_only
def test_a_descriptor_for_reading_is_refused_before_the_work(monkeypatch):
    monkeypatch.setattr("fastermind._cli.tree.build_tree", None)
    Path("input").write_text("keep")
    with Path("input").open() as file:
        assert piped([*SMALL, "-o", f"/dev/fd/{file.fileno()}"])[0] == 2


@posix_only
@pytest.mark.slow
def test_a_tree_on_standard_output_follows_the_log_and_has_it_to_itself():
    Path("log").write_bytes(b"keep\n")
    with Path("log").open("ab") as log:
        command = [sys.executable, "-m", "fastermind", *SMALL, "-o", "/dev/stdout"]
        done = subprocess.run(command, stdout=log, stderr=subprocess.PIPE, check=True)
    assert Path("log").read_bytes() == b"keep\n" + saved_bytes(fm.build_tree(fm.Rules.named("2x3"), "first"))
    assert b"total" in done.stderr


@posix_only
@pytest.mark.parametrize("sticky", [False, True])
def test_another_s_file_in_a_sticky_folder_is_refused_before_the_work(monkeypatch, sticky):
    Path("theirs").write_text("keep")
    Path().chmod(0o1777 if sticky else 0o777)
    monkeypatch.setattr(os, "geteuid", lambda: Path("theirs").stat().st_uid + 1)
    if sticky:
        monkeypatch.setattr("fastermind._cli.tree.build_tree", None)
    status, output = piped([*SMALL, "-o", "theirs", "--force"])
    assert (status, "only the file's owner" in output) == ((2, True) if sticky else (0, False))


def test_a_save_that_fails_leaves_the_work_and_says_how_to_use_it():
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(fm.Tree, "save", disk_full)
        status, output = piped([*SMALL, "-o", "a.tree"])
    assert (status, "total" in output, "--checkpoint a.tree.checkpoint" in output) == (2, True, True)
    assert piped([*SMALL, "-o", "b.tree", "--checkpoint", "a.tree.checkpoint"])[0] == 0
    assert files() == ["b.tree"]


def test_a_checkpoint_that_fails_at_the_end_does_not_cost_the_tree(monkeypatch):
    def fill_the_disk(done):
        if done == 1:
            monkeypatch.setattr(os, "fsync", disk_full)

    assert fm.build_tree(RULES, "minimax", checkpoint="work", progress=fill_the_disk).total == 5801


def test_an_export_that_fails_leaves_the_tree_and_no_checkpoint(monkeypatch):
    monkeypatch.setattr("fastermind._cli.exports.write_atomically", disk_full)
    status, output = piped([*SMALL, "-o", "a.tree", "--export", "a.dot"])
    assert (status, files(), "total" in output) == (2, ["a.tree"], True)


def test_the_entry_s_script_is_as_careful_as_the_command(monkeypatch):
    monkeypatch.setattr(sys, "argv", ["writer.py", "--force"])
    monkeypatch.setattr(writer, "assemble", lambda characters: b"new")
    entry = Path("program01.py")
    entry.write_text("keep")
    entry.chmod(0o444)
    with pytest.raises(SystemExit, match="2"):
        writer.main()
    entry.chmod(0o644)
    monkeypatch.setattr(os, "fsync", disk_full)
    with pytest.raises(SystemExit, match="2"):
        writer.main()
    assert (files(), entry.read_text()) == ([entry.name], "keep")


def ctrl_c_before(monkeypatch, owner, method):
    real = getattr(owner, method)

    def interrupted(*arguments):
        signal.raise_signal(signal.SIGINT)
        return real(*arguments)

    monkeypatch.setattr(owner, method, interrupted)


@pytest.fixture
def first_ctrl_c(monkeypatch):
    """It comes as the proof begins, and the runner's `close` meets a second."""

    def prove(*_):
        ctrl_c_before(monkeypatch, Runner, "close")
        signal.raise_signal(signal.SIGINT)

    monkeypatch.setattr("fastermind._building.steps.prove", prove)
    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    yield
    assert signal.signal(signal.SIGINT, before) is signal.default_int_handler


def test_a_second_ctrl_c_spares_the_library_s_best_tree(first_ctrl_c, monkeypatch):
    ctrl_c_before(monkeypatch, fm.Interrupted, "__init__")
    with pytest.raises(KeyboardInterrupt) as caught:
        fm.build_tree(RULES, "optimal")
    assert caught.value.tree.total >= 5625


def test_a_second_ctrl_c_spares_the_command_s_best_tree(first_ctrl_c, monkeypatch):
    ctrl_c_before(monkeypatch, fm.Tree, "save")
    assert main(["tree", "--strategy", "optimal", "-o", "a.tree"]) == 130
    assert files() == ["a.tree", "a.tree.checkpoint"]


def test_ctrl_c_spares_the_strategies_that_had_finished(monkeypatch, capsys):
    def build(rules, strategy, *given, **named):
        progress = ctrl_c_at(0) if strategy == "entropy" else None
        return fm.build_tree(rules, strategy, *given, **named | {"progress": progress})

    monkeypatch.setattr("fastermind._cli.tree.build_tree", build)
    assert main(["tree", "--strategy", "minimax,entropy", "--json"]) == 130
    assert [one["total"] for one in json.loads(capsys.readouterr().out)] == [5801]


@pytest.mark.slow
@pytest.mark.parametrize("handler", [signal.default_int_handler, signal.SIG_IGN], ids=["", "background"])
def test_a_time_limit_stops_as_ctrl_c_does(handler, capsys):
    fm.build_tree(fm.Rules.named("5x7"), "first", "11223").save("a.tree")
    before = signal.signal(signal.SIGINT, handler)
    status = main([*LONG, "--improve", "a.tree", "-o", "b.tree", "--time-limit", "0.5", "--json"])
    assert (status, signal.signal(signal.SIGINT, before)) == (130, handler)
    found = json.loads(capsys.readouterr().out)
    assert 16807 < found["lower_bound"] < found["total"] == fm.Tree.load("b.tree").total
    assert "b.tree.checkpoint" in files()


def test_a_time_limit_before_any_tree_is_still_one_value_of_json(capsys):
    assert main([*LONG, "--time-limit", "0.001", "--json"]) == 130
    assert json.loads(capsys.readouterr().out)["lower_bound"] is None


def test_a_time_limit_that_is_not_reached_changes_nothing():
    assert piped([*SMALL, "--time-limit", "1e300"]) == piped(SMALL)


@pytest.mark.parametrize("seconds", ["0", "-1", "nan", "inf", "soon"])
def test_a_time_limit_is_a_positive_number(seconds):
    assert piped([*SMALL, "--time-limit", seconds])[0] == 2


@pytest.mark.parametrize(
    ("options", "saved"),
    [("", False), ("--time-limit 99", True), ("--time-limit 99 --improve a.tree", False)],
)
def test_a_stopped_look_ahead_is_saved_on_a_time_limit_and_still_resumes(monkeypatch, options, saved):
    def build(*given, **named):
        return fm.build_tree(*given, **named | {"progress": ctrl_c_at(0.5)})

    fm.build_tree(RULES, "first").save("a.tree")
    line = f"tree --game 4x6 --strategy lookahead -o a.tree {options}".split()
    with monkeypatch.context() as patch:
        patch.setattr("fastermind._cli.tree.build_tree", build)
        assert main([*line, "--force"]) == 130
    assert fm.Tree.load("a.tree").made["effort"] == (1 if saved else None)
    assert (main(line if options else [*line, "--force"]), files()) == (0, ["a.tree"])
