"""A proof's caps, and the true numbers of parts that they must not fall below."""

import oracle
from insides import context_for, engine_for

from fastermind._core.ranking.costs import Costs, Heuristic
from fastermind._core.search.screen import Screen


def screen_for(rules, candidates_only=False):
    return Screen(context_for(rules, candidates_only), Costs(engine_for(rules).compiled, Heuristic.FLOOR))


def parts_left(rules, codes, guess):
    return {reply: part for reply, part in oracle.parts(rules, codes, guess).items() if part != [guess]}


def true_cap(rules, codes, guesses):
    made = [(len(parts_left(rules, codes, guess)), guess in codes) for guess in guesses]
    return {"parts": max(parts for parts, _ in made), "most": max(parts + 2 * wins for parts, wins in made)}


def assert_caps_hold(rules, guess, candidates_only):
    screen = screen_for(rules, candidates_only)
    for reply, part in parts_left(rules, oracle.secrets(rules), guess).items():
        found = true_cap(rules, part, part if candidates_only else oracle.guesses(rules))
        assert all(found[name] <= cap for name, cap in screen.cap_after(*reply).items())
