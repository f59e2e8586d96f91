"""Running a test's code in a new interpreter."""

import os
import subprocess
import sys
import textwrap
from pathlib import Path

import fastermind


def run_python(source, **variables):
    """What the code prints. It must succeed, and it imports the same fastermind as the tests do."""
    folders = [str(Path(fastermind.__file__).parent.parent), str(Path(__file__).parent)]
    done = subprocess.run(
        [sys.executable, "-c", textwrap.dedent(source)],
        env=os.environ | {"PYTHONPATH": os.pathsep.join(folders)} | variables,
        capture_output=True,
        text=True,
        timeout=300,
    )
    assert (done.returncode, done.stderr) == (0, ""), done.stderr
    return done.stdout
