"""The engine's assertions run in a build that asks for them."""

import os
from array import array

import pytest

import fastermind as fm
from fastermind._core.search.walk import grow
from fastermind._core.sets.position import NO_LIMIT, Root
from fastermind._play.strategies import Strategy

ASKED = "1" in (os.environ.get("FASTERMIND_ASSERTIONS"), os.environ.get("FASTERMIND_CHECKED"))


@pytest.mark.skipif(not ASKED, reason="FASTERMIND_ASSERTIONS is not set")
def test_a_broken_invariant_is_caught():
    descending = Root(array("Q", [0x21, 0x12, 0x11, 0x10]).tobytes(), [], NO_LIMIT)
    strategy = Strategy(fm.Rules.named("2x3"), "first")
    with strategy.policy() as policy, pytest.raises(AssertionError, match="must ascend"):
        grow(policy, descending)
