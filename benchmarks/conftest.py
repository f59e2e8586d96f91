"""The suite's options, its shared fixtures and its closing table."""

import os
import shutil
from functools import cache
from pathlib import Path

import pytest
from every_backend import backend

import fastermind as fm

from . import jobs
from .games import CONTEST_8
from .measure import Timed, best_of, in_new_process
from .peers import CPP_PEERS
from .report import MISSED, Report

__all__ = ["backend"]
HERE = Path(__file__).parent
REPORT = pytest.StashKey[Report]()


def pytest_addoption(parser):
    add = parser.getgroup("fastermind").addoption
    add("--mmstrat", type=existing, metavar="FILE", help="the binary of widmaN/mastermind-strategy")
    add(
        "--mikemag",
        type=existing,
        metavar="FOLDER",
        help="mikemag/Mastermind's two JSON files, and its binaries named like 5x8-most-parts",
    )
    add("--selby", type=existing, metavar="FILE", help="the binary of alex1770/wordle")
    add(
        "--wordle",
        type=existing,
        metavar="FOLDER",
        help="Wordle's secrets.txt, and guesses.txt with all words",
    )
    add("--games", type=int, default=5, help="games of each size against mastermind-ai (default: 5)")
    add("--baseline", type=program, metavar="PYTHON", help="an interpreter with another fastermind installed")
    add("--long", action="store_true", help="run every row, not just the headline ones")
    add("--fail-on-miss", action="store_true", help="exit with status 1 if a target is missed")


def existing(path):
    if not Path(path).exists():
        raise pytest.UsageError(f"{path} does not exist")
    return Path(path).resolve()


def program(name):
    """Links are not followed, since one would lead out of a virtual environment."""
    if not (path := shutil.which(name)):
        raise pytest.UsageError(f"{name} is not a program")
    return Path(path).absolute()


def pytest_configure(config):
    def echo(line):
        with config.pluginmanager.getplugin("capturemanager").global_and_fixture_disabled():
            print(f"\n{line}", end=" ", flush=True)

    config.stash[REPORT] = Report(echo)
    config.addinivalue_line("markers", "headline: runs without --long. Together they take about a minute")


@pytest.hookimpl(trylast=True)
def pytest_collection_modifyitems(config, items):
    if config.getoption("long"):
        return
    long = [item for item in items if HERE in item.path.parents and not item.get_closest_marker("headline")]
    if long:
        config.stash[REPORT].skip(f"{len(long)} benchmarks", "no --long was given")
        config.hook.pytest_deselected(items=long)
        items[:] = [item for item in items if item not in long]


def pytest_sessionfinish(session):
    if session.config.getoption("fail_on_miss") and session.config.stash[REPORT].count(MISSED):
        session.exitstatus = session.exitstatus or pytest.ExitCode.TESTS_FAILED


@pytest.hookimpl(trylast=True)
def pytest_terminal_summary(terminalreporter, config):
    if (report := config.stash[REPORT]).rows or report.skipped:
        terminalreporter.section(f"on {fm.backend()}, unless a row says otherwise")
        terminalreporter.line(f"Ours: {jobs.install()}")
        if python := config.getoption("baseline"):
            terminalreporter.line(f"Baseline: {in_new_process(jobs.install, python=python)}")
        terminalreporter.line("\n".join(report.lines()))


@pytest.fixture(scope="session")
def report(pytestconfig):
    return pytestconfig.stash[REPORT]


@pytest.fixture(scope="session")
def baseline(pytestconfig, report):
    """The interpreter of the other install, or None."""
    if not (python := pytestconfig.getoption("baseline")):
        report.skip("another install", "no --baseline was given")
    return python


@pytest.fixture
def timed(benchmark):
    """`measure.best_of`, through pytest-benchmark. A test may call it once."""
    if benchmark.disabled:
        pytest.skip("timing is disabled")

    def best_of(rounds, work):
        result = benchmark.pedantic(work, rounds=rounds)
        return Timed(benchmark.stats["min"], result)

    return best_of


@pytest.fixture(scope="module")
def one_core(report):
    """Confines this thread, and the threads and processes that it starts."""
    if not hasattr(os, "sched_setaffinity"):
        report.skip("pinning to one core", "this system cannot")
        yield
        return
    cores = os.sched_getaffinity(0)
    os.sched_setaffinity(0, {max(cores)})
    yield
    os.sched_setaffinity(0, cores)


@pytest.fixture(scope="session")
def codes():
    """Every secret of contest-8, a row each."""
    return fm.Candidates(CONTEST_8).to_numpy()


@pytest.fixture(scope="session")
def numpy_pass(codes):
    """The seconds that NumPy takes to compare a guess with every secret of contest-8."""
    guess = codes[len(codes) // 3]
    return best_of(10, lambda: (codes == guess).sum(1)).seconds


@pytest.fixture(scope="session")
def fastest_peer(pytestconfig, report):
    """The quickest build of a tree among the named peers, or None if the options give none of them."""

    @cache
    def fastest(names, game, strategy):
        trees = []
        for name in names:
            if not (path := pytestconfig.getoption(name)):
                report.skip(name, f"no --{name} was given")
            elif tree := CPP_PEERS[name](path, game, strategy):
                trees.append(tree)
            else:
                report.skip(f"some trees of {name}", f"their binaries are not in {path}")
        return min(trees, default=None)

    return fastest
