"""`grade --logs`: no entry can learn the secrets from a log, and no log harms another file."""

import os
import signal
import subprocess
import sys
import time
import tracemalloc
import zlib
from contextlib import closing
from pathlib import Path

import pytest
from grading import ZEROS, graded, posix_only, telling, told, write

from fastermind._contest.grader.vault import Vault

LOGS_IN_SIGHT = telling("glob.glob('**/*.log', recursive=True)")


@pytest.fixture(autouse=True)
def in_own_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def with_logs(*arguments, **options):
    """Entries are not confined here, as on a system without Landlock."""
    return graded(*arguments, "--logs", "logs", "--no-confine", **options)


def logs():
    return {path.name: path.read_bytes() for path in Path("logs").iterdir()}


@pytest.mark.parametrize("workers", [1, 2])
def test_no_log_exists_until_the_last_entry_has_ended(workers):
    files = [write(f"{name}.py", telling("os.listdir('logs')")) for name in "abc"]
    entries = with_logs(*files, "--runs", 2, "--workers", workers)
    assert {told(entry, run) for entry in entries for run in (0, 1)} == {"[]"}
    assert set(logs()) == {f"{name}.{run}.log" for name in "abc" for run in (1, 2)}


def test_an_earlier_log_of_the_same_seed_is_out_of_sight_and_then_replaced():
    with_logs(write("a.py", ZEROS))
    Path("logs/a.1.log").chmod(0o600)
    mode = Path("logs/a.1.log").stat().st_mode
    assert told(with_logs(write("a.py", LOGS_IN_SIGHT))[0]) == "[]"
    assert b"SystemExit" in logs()["a.1.log"]
    assert Path("logs/a.1.log").stat().st_mode == mode


@pytest.mark.slow
def test_another_entry_s_log_of_the_same_seed_is_refused_and_kept():
    with_logs(write("a.py", ZEROS), write("b.py", ZEROS))
    before = logs()
    assert "holds the secrets of seed 1" in with_logs("b.py", status=2)["error"]
    assert logs() == before
    with_logs("b.py", seed=2)
    assert b"of seed 2" in logs()["b.1.log"]


@posix_only
@pytest.mark.slow
@pytest.mark.parametrize(("number", "status"), [(signal.SIGINT, 130), (signal.SIGTERM, 143)])
def test_a_stopped_grading_writes_its_logs_and_puts_back_the_earlier_ones(number, status):
    files = [write("a.py", ZEROS), write("b.py", ZEROS)]
    with_logs(*files)
    earlier = logs()
    write("a.py", "print('second version')")
    write("b.py", "import time\nopen('started', 'w')\ntime.sleep(60)")
    command = [sys.executable, "-m", "fastermind", "grade", *files, "--seed", "1", "--logs", "logs"]
    with subprocess.Popen([*command, "--no-confine"], stdout=subprocess.DEVNULL) as grader:
        while not Path("started").exists() and grader.poll() is None:
            time.sleep(0.02)
        during = logs()
        grader.send_signal(number)
        assert grader.wait(timeout=20) == status
    assert during == {}
    assert b"second version" in logs()["a.1.log"]
    assert logs()["b.1.log"] == earlier["b.1.log"]


@pytest.mark.parametrize("kind", ["notes", "folder", pytest.param("link", marks=posix_only)])
@pytest.mark.slow
def test_a_file_in_a_log_s_place_is_refused_before_the_work(kind):
    with_logs(write("other.py", ZEROS), seed=2)
    if kind == "link":
        Path("logs/a.2.log").symlink_to("other.1.log")
    else:
        write("logs/a.2.log" if kind == "notes" else "logs/a.2.log/notes", "my notes")
    error = with_logs(write("a.py", "open('ran', 'w')"), "--runs", 2, status=2)["error"]
    assert "a.2.log', which is not an earlier log" in error
    assert not Path("ran").exists()
    with_logs("a.py")


@pytest.mark.parametrize("line", [2, 10**6], ids=["inside", "at the end"])
def test_a_log_with_a_teacher_s_note_is_not_replaced(line):
    with_logs(write("a.py", ZEROS))
    lines = logs()["a.1.log"].splitlines(keepends=True)
    lines.insert(line, b"See me after class.\n")
    Path("logs/a.1.log").write_bytes(noted := b"".join(lines))
    assert "or has changed" in with_logs("a.py", seed=2, status=2)["error"]
    assert logs() == {"a.1.log": noted}


def test_a_write_protected_log_is_refused_before_the_work():
    with_logs(write("a.py", ZEROS), seed=2)
    Path("logs/a.1.log").chmod(0o444)
    assert "write-protected" in with_logs(write("a.py", "open('ran', 'w')"), status=2)["error"]
    assert not Path("ran").exists()


@posix_only
@pytest.mark.parametrize(
    "plant",
    [
        "os.symlink('../notes.txt', 'logs/a.1.log')",
        "os.symlink('../new.txt', 'logs/a.1.log')",
        "os.link('notes.txt', 'logs/a.1.log')",
        "os.mkfifo('logs/a.1.log')",
    ],
)
def test_a_log_steps_aside_for_what_an_entry_has_put_in_its_place(plant):
    write("notes.txt", "my notes")
    with_logs(write("a.py", f"import os\n{plant}\n{ZEROS}"))
    assert (Path("notes.txt").read_text(), Path("new.txt").exists()) == ("my notes", False)
    assert "the secret is" in Path("logs/a.1-2.log").read_text()


@posix_only
def test_no_log_goes_through_a_link_that_has_replaced_the_folder(capsys):
    Path("elsewhere").mkdir()
    source = f"import os\nos.rmdir('logs')\nos.symlink('elsewhere', 'logs')\n{ZEROS}"
    assert with_logs(write("a.py", source), status=2)[0]["mean_guesses"] == 150
    assert "no log was written" in capsys.readouterr().err
    assert logs() == {}


def test_the_marks_are_reported_even_if_the_logs_cannot_be_written(capsys):
    assert (
        with_logs(write("a.py", f"import os\nos.rmdir('logs')\n{ZEROS}"), status=2)[0]["mean_guesses"] == 150
    )
    assert "a.1.log' was not written" in capsys.readouterr().err


def test_the_vault_s_file_shows_nothing_of_a_log():
    text = b"Game 1: the secret is 123456"
    with closing(Vault()) as vault:
        first, second = vault.deposit(text), vault.deposit(text)
        vault._file.seek(0)
        stored = vault._file.read()
        assert (vault.withdraw(second), vault.withdraw(first)) == (text, text)
    assert b"123456" not in stored
    assert stored[: first.size] != stored[first.size :]
    with pytest.raises(zlib.error):
        zlib.decompress(stored)


def test_waiting_logs_take_no_memory():
    with closing(Vault()) as vault:
        tracemalloc.start()
        receipts = [vault.deposit(os.urandom(100_000)) for _ in range(20)]
        held, _ = tracemalloc.get_traced_memory()
        tracemalloc.stop()
        assert held < 100_000 == len(vault.withdraw(receipts[0]))
