"""Running the commands as people do: through a pipe, or at a pseudo-terminal of 80 columns."""

import io
import os
import sys
from contextlib import contextmanager, redirect_stderr, redirect_stdout
from unittest import mock

import pytest

from fastermind._cli import main

COLUMNS, LINES = 80, 100


def piped(arguments, typed=""):
    """The exit status and all the output."""
    stdin = io.TextIOWrapper(io.BytesIO(typed.encode()), encoding="utf-8")
    with mock.patch("sys.stdin", stdin), redirect_stdout(io.StringIO()) as out, redirect_stderr(out):
        return main([str(argument) for argument in arguments]), out.getvalue()


class Terminal:
    def __init__(self, child):
        pyte = pytest.importorskip("pyte")
        self.child = child
        self.screen = pyte.Screen(COLUMNS, LINES)
        self.write = pyte.Stream(self.screen).feed
        child.logfile_read = self

    def flush(self):
        """With `write`, this makes a log file for pexpect."""

    def answer(self, prompt, text):
        self.child.expect_exact(prompt)
        self.child.sendline(text)

    def exit_status(self):
        self.child.read()
        return self.child.wait()

    @property
    def text(self):
        return "\n".join(line.rstrip() for line in self.screen.display).rstrip()

    @property
    def backgrounds(self):
        return {cell.bg for line in self.screen.buffer.values() for cell in line.values()} - {"default"}


@contextmanager
def terminal(*arguments, **variables):
    if sys.platform == "win32":
        pytest.skip("Windows has no pseudo-terminals of this kind")
    pexpect = pytest.importorskip("pexpect")
    inherited = {name: value for name, value in os.environ.items() if name not in ("NO_COLOR", "COLUMNS")}
    with pexpect.spawn(
        sys.executable,
        ["-m", "fastermind", *map(str, arguments)],
        env={**inherited, "TERM": "xterm-256color", "PYTHONUTF8": "1", **variables},
        dimensions=(LINES, COLUMNS),
        encoding="utf-8",
    ) as child:
        yield Terminal(child)
