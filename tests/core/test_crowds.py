"""Under either-order replies, the search for a tree within a limit ranks guesses by the crowds they leave."""

from collections import Counter

import oracle
import pytest
from insides import context_for, engine_for, position_after, root_of

import fastermind as fm
from fastermind._core.ranking.costs import Heuristic
from fastermind._core.search.feasibility import Feasibility
from fastermind._core.search.memo import Memo
from fastermind._core.search.packed_source import PackedSource


def crowding(rules, codes, guess):
    parts = oracle.parts(rules, codes, guess).values()
    return max(
        sum(size**4 for size in Counter("".join(sorted(code)) for code in part).values()) for part in parts
    )


@pytest.mark.parametrize(
    ("rules", "history"),
    [
        (fm.Rules(6, "0123456", distinct_secret=True, unordered_reply=True), [("012345", (0, 5))]),
        (fm.Rules(5, "012345", unordered_reply=True), [("00123", (0, 3))]),
        (fm.Rules(5, "0123456", distinct_secret=True, unordered_reply=True, blank="_"), [("01234", (1, 3))]),
    ],
)
def test_guesses_come_in_the_order_of_the_oracle_s_crowding(rules, history):
    codes = oracle.fitting(rules, history)
    root = root_of(position_after(rules, history), 5)
    moves = Feasibility(PackedSource(context_for(rules), Heuristic.EXPECTED_SIZE), Memo(1 << 20)).moves(
        root, 1
    )
    keys = [crowding(rules, codes, engine_for(rules).unpack(guess)) for guess, _ in moves[::4]]
    assert len(codes) > 255
    assert len(set(keys)) > 3
    assert keys == sorted(keys)
