import itertools
import os
import signal

import pytest
from every_backend import backend
from hypothesis import HealthCheck, settings

from fastermind._engines.interface import LONGEST_PLAY_OUT
from fastermind._engines.wide.search import WideSearch
from fastermind._play.assessment import estimated

__all__ = ["backend"]

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=[HealthCheck.function_scoped_fixture, HealthCheck.too_slow],
)
settings.load_profile("seeded")

# A shell's background job ignores Ctrl-C, and so would every process that the tests start.
signal.signal(signal.SIGINT, signal.default_int_handler)


@pytest.fixture
def old_python():
    """The course's interpreter, in which nothing is installed."""
    return os.environ.get("FASTERMIND_OLD_PYTHON") or pytest.skip("FASTERMIND_OLD_PYTHON names no Python 3.6")


@pytest.fixture
def limited_moves(monkeypatch):
    """Fails a test, rather than letting it hang, if an assessment's play-outs choose too many guesses."""
    moves = itertools.count()
    totals = estimated.totals

    def totals_with_a_new_count(*arguments):
        nonlocal moves
        moves = itertools.count()
        return totals(*arguments)

    def counted(suggest):
        def wrapper(*arguments, **options):
            assert next(moves) < LONGEST_PLAY_OUT, "the estimate does not end"
            return suggest(*arguments, **options)

        return wrapper

    monkeypatch.setattr(estimated, "totals", totals_with_a_new_count)
    monkeypatch.setattr(WideSearch, "best", counted(WideSearch.best))
