"""What the grader's tests share: writing entries, and grading them through the command line."""

import io
import json
import sys
from contextlib import redirect_stdout
from pathlib import Path
from textwrap import dedent

import pytest

from fastermind._cli import main
from fastermind._contest.grader import confinement

posix_only = pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX processes or file names")

SOLVER = "from fastermind import decodificatore\n"
ZEROS = "def decodificatore(history):\n    return [0] * history[0]\n"
CAN_CONFINE = confinement.obstacle() is None
AS_CONFINED_AS_CAN_BE = [] if CAN_CONFINE else ["--no-confine"]


def write(name, source):
    path = Path(name)
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(source if isinstance(source, bytes) else dedent(source).encode())
    return name


def graded(*arguments, seed=1, status=0):
    """The JSON that `grade` prints."""
    with redirect_stdout(io.StringIO()) as out:
        assert main(["grade", "--json", "--seed", str(seed), *map(str, arguments)]) == status, out.getvalue()
    return json.loads(out.getvalue())


def telling(expression, before=""):
    """The source of an entry that ends at once, and whose note shows the value of the expression."""
    return f"import glob, os, sys\n{dedent(before)}\nraise SystemExit(repr(({expression})))\n"


def told(entry, run=0):
    """The value that a `telling` entry showed, as text, or else the error that stopped it."""
    return entry["runs"][run]["detail"].removeprefix("SystemExit: ").rpartition(" (")[0]
