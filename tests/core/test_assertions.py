"""The engine's assertions run in a build that asks for them."""

import os
from array import array

import pytest

import fastermind as fm
from fastermind._engines.interface import NO_LIMIT
from fastermind._engines.trees import Root
from fastermind._play.strategies import strategy_for

ASKED = "1" in (os.environ.get("FASTERMIND_ASSERTIONS"), os.environ.get("FASTERMIND_CHECKED"))


@pytest.mark.skipif(not ASKED, reason="FASTERMIND_ASSERTIONS is not set")
def test_a_broken_invariant_is_caught():
    descending = Root(array("Q", [0x21, 0x12, 0x11, 0x10]).tobytes(), [], NO_LIMIT)
    strategy = strategy_for(fm.Rules.named("2x3"), "first")
    with strategy.lend() as search, pytest.raises(AssertionError, match="must ascend"):
        search.grow(descending)
