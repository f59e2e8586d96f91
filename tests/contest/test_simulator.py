"""A one-line entry, under a harness that behaves as the course's simulator does."""

import copy
import random
import subprocess
import sys

import pytest

GUESSES = 150
# The simulator's names live beside whatever the star import brings.
SIMULATOR = "from random import choice, sample\nfrom time import time\nfrom program01 import *\n"


@pytest.fixture
def load(tmp_path, monkeypatch):
    """Star-imports a program01.py of the given source, and returns the simulator's globals."""

    def load(source):
        (tmp_path / "program01.py").write_text(source, encoding="ascii")
        monkeypatch.syspath_prepend(tmp_path)
        names = {}
        exec(SIMULATOR, names)
        return names

    state = random.getstate()
    yield load
    random.setstate(state)
    sys.modules.pop("program01", None)


def contest(decoder, seed):
    """The number of codes cracked. Fails if the decoder touches `random` or its argument."""
    random.seed(seed)
    codes, secret, history, returned = 0, None, [], []
    for _ in range(GUESSES):
        if secret is None:
            secret = random.sample(range(10), random.choice((6, 7, 8)))
            history = [len(secret)]
        before = copy.deepcopy(history), random.getstate()
        guess = decoder(history)
        assert (history, random.getstate()) == before
        assert type(guess) is list
        assert [type(digit) for digit in guess] == [int] * len(secret)
        assert not any(guess is earlier for earlier in returned)
        returned.append(guess)
        placed = sum(a == b for a, b in zip(secret, guess, strict=True))
        misplaced = len(set(secret) & set(guess)) - placed
        history.append((guess, random.choice([(placed, misplaced), (misplaced, placed)])))
        if guess == secret:
            codes, secret = codes + 1, None
    return codes


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("names", ["decodificatore", "*"])
def test_a_one_line_entry_plays_the_contest(load, names, seed):
    assert contest(load(f"from fastermind import {names}\n")["decodificatore"], seed) >= 17


@pytest.mark.parametrize("names", ["decodificatore", "*"])
def test_the_star_import_spares_the_simulator_s_names(load, names):
    simulator = load(f"from fastermind import {names}\n")
    assert (simulator["choice"], simulator["sample"]) == (random.choice, random.sample)
    assert simulator["time"] is sys.modules["time"].time
    assert "random" not in simulator


def test_the_import_leaves_random_alone(tmp_path):
    (tmp_path / "program01.py").write_text("from fastermind import decodificatore\n")
    script = f"import random\nstate = random.getstate()\n{SIMULATOR}print(random.getstate() == state)"
    assert subprocess.check_output([sys.executable, "-c", script], cwd=tmp_path, text=True).strip() == "True"
