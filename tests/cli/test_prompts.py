"""What the prompts of assist, play and puzzle share: editing, help and the first screen."""

import shlex
import sys

import pytest
from terminal import piped, terminal

UP, LEFT, BACKSPACE = "\x1b[A", "\x1b[D", "\x7f"
TWO_PEOPLE = ["play", "--maker", "Left", "--breaker", "Right"]


@pytest.mark.slow
def test_arrow_keys_edit_and_recall_and_leave_the_prompt():
    pytest.importorskip("readline")
    with terminal("assist") as screen:
        screen.answer("Guess 1", f"xy{BACKSPACE * 9}RGG 1 1{LEFT * 7}R")
        screen.answer("Guess 2", f"{UP}{LEFT * 4}{BACKSPACE}B")
        screen.answer("Guess 3", "quit")
        assert screen.exit_status() == 0
    typed = [line for line in screen.text.splitlines() if line.startswith("Guess")]
    assert [line.partition("]: ")[2] for line in typed] == ["RRGG 1 1", "RRGB 1 1", "quit"]


@pytest.mark.slow
def test_an_unseen_secret_cannot_be_recalled():
    pytest.importorskip("readline")
    with terminal(*TWO_PEOPLE) as screen:
        screen.answer("unseen", "MYMC")
        screen.answer("try 1 of 12", "MYMC")
        screen.answer("Another game?", "y")
        screen.answer("unseen", "CCYB")
        screen.answer("try 1 of 12", UP * 2)
        screen.answer("try 2 of 12", "quit")
        assert screen.exit_status() == 0
    assert "Left, try 1 of 12: MYMC" in screen.text
    assert "CCYB" not in screen.text


@pytest.mark.slow
@pytest.mark.skipif(sys.platform == "win32", reason="needs a pseudo-terminal")
def test_editing_writes_nothing_into_redirected_output(tmp_path):
    pexpect = pytest.importorskip("pexpect")
    line = f"TERM=xterm {shlex.quote(sys.executable)} -m fastermind assist > said"
    with pexpect.spawn("sh", ["-c", line], cwd=tmp_path) as child:
        child.send("RRGG 1 1\nquit\n")
        child.read()
    said = (tmp_path / "said").read_bytes()
    assert b"Guess 2" in said
    assert b"\x1b" not in said
