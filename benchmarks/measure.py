"""Timing work: here, in a process of its own, or in two installs side by side."""

import json
import os
import subprocess
import sys
import time
from pathlib import Path
from typing import Any, NamedTuple

import pytest

from .jobs import STATUS

ROOT = Path(__file__).parents[1]
ROUNDS, PATIENCE = 5, 2.0  # a side of a race is run again until it has had these rounds, or these seconds
NO_SLOWER = 0.9  # the least speed-up over another install that is within the noise

needs_memory_figures = pytest.mark.skipif(not Path(STATUS).exists(), reason=f"memory is read from {STATUS}")


class Timed(NamedTuple):
    seconds: float | None
    result: Any


NOT_RUN = Timed(None, None)


def best_of(rounds, work):
    """The shortest time of several calls, and the last one's result."""
    seconds = []
    for _ in range(rounds):
        start = time.perf_counter()
        result = work()
        seconds.append(time.perf_counter() - start)
    return Timed(min(seconds), result)


def output_of(*command, folder=None, **variables):
    options = {"cwd": folder, "env": os.environ | variables, "stdout": subprocess.PIPE}
    return subprocess.run(command, **options, text=True, check=True).stdout


def in_new_process(job, *arguments, python=None, names="*", **variables):
    """What a function returns there, through JSON. Another `python` ignores our PYTHONPATH.

    The package's `names` are imported first, so that no job times their import.
    """
    call = f"{job.__name__}(*json.loads(sys.argv[1]))"
    imports = f"import json, sys; from fastermind import {names}; from {job.__module__} import {job.__name__}"
    source = f"{imports}; print(json.dumps({call}))"
    interpreter = [sys.executable] if python is None else [python, "-E"]
    printed = output_of(*interpreter, "-c", source, json.dumps(arguments), folder=ROOT, **variables)
    return json.loads(printed.splitlines()[-1])


def race(baseline, job, *arguments, **variables):
    """Our best run and the baseline's, of a job that returns its seconds and a result.

    The two take turns, so that a slow spell of the machine falls on both. Each run has a new process, so that
    none gains from a cache.
    """
    pythons = [None] if baseline is None else [None, baseline]
    runs, spent = {python: [] for python in pythons}, dict.fromkeys(pythons, 0.0)
    for python in pythons * ROUNDS:
        if spent[python] < PATIENCE:
            start = time.perf_counter()
            runs[python].append(Timed(*in_new_process(job, *arguments, python=python, **variables)))
            spent[python] += time.perf_counter() - start
    ours, *theirs = (min(runs[python], key=lambda run: run.seconds) for python in pythons)
    return ours, theirs[0] if theirs else NOT_RUN
