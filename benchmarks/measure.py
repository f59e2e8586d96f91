"""Timing a baseline, and running a job in a process of its own."""

import json
import subprocess
import sys
import time
from pathlib import Path
from typing import Any, NamedTuple

import pytest

from .jobs import STATUS

needs_memory_figures = pytest.mark.skipif(not Path(STATUS).exists(), reason=f"memory is read from {STATUS}")


class Timed(NamedTuple):
    seconds: float
    result: Any


def best_of(rounds, work):
    """The shortest time of several calls, and the last one's result."""
    seconds = []
    for _ in range(rounds):
        start = time.perf_counter()
        result = work()
        seconds.append(time.perf_counter() - start)
    return Timed(min(seconds), result)


def output_of(*command, folder=None):
    return subprocess.run(command, cwd=folder, stdout=subprocess.PIPE, text=True, check=True).stdout


def in_new_process(job, *arguments):
    """What a function of `jobs` returns there."""
    command = sys.executable, "-m", job.__module__, job.__name__, json.dumps(arguments)
    return json.loads(output_of(*command, folder=Path(__file__).parents[1]).splitlines()[-1])
