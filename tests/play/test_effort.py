"""`effort`: more time for fewer guesses in every engine, and the quick kind of assessment at effort 0."""

import pickle
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from random import Random
from statistics import mean

import games
import oracle
import pytest
from insides import engine_for, position_after

import fastermind as fm
from fastermind._engines import interface
from fastermind._engines.wide import findings, survey
from fastermind._play.assessment import estimated, keeping
from fastermind._play.strategies import Auto, strategy_for

FIGURES = ("could_win", "contradicts", "bits", "best_bits", "expected", "best", "loss", "exact")
WORDS = fm.Rules.from_list(Random(1).sample(oracle.secrets(fm.Rules(4, "abcdefg")), 600))


def figures(move):
    return [getattr(move, name) for name in FIGURES]


def random_rows(rules, count, seed=0):
    dice = Random(seed)
    secret = dice.choice(rules.words.secrets) if rules.words else games.random_secret(rules, dice)
    return secret, [games.random_row(rules, secret, dice) for _ in range(count)]


def total_at(effort, rules):
    return fm.evaluate(rules, lambda rows, _: fm.Solver(rules, history=rows, effort=effort).suggest()).total


@pytest.mark.slow
@pytest.mark.parametrize(
    ("rules", "efforts"),
    [(fm.Rules.named("4x7"), (0, 1, 2, 4)), (WORDS, (0, 1, 2))],
    ids=["packed", "listed"],
)
def test_more_effort_takes_fewer_guesses_over_every_secret(rules, efforts):
    totals = [total_at(effort, rules) for effort in efforts]
    assert totals == sorted(set(totals), reverse=True)


@pytest.mark.slow
def test_more_effort_finds_guesses_that_tell_more_in_a_large_game():
    rules = fm.Rules.named("8x12")
    solvers = [fm.Solver(rules, history=random_rows(rules, 4, seed)[1]) for seed in range(12)]

    def bits_at(effort):
        guesses = (fm.Solver(rules, history=solver.history, effort=effort).suggest() for solver in solvers)
        return mean(solver.assess(guess).bits for solver, guess in zip(solvers, guesses, strict=True))

    assert bits_at(0) < bits_at(1) < bits_at(2) < bits_at(4)


def test_above_the_default_effort_auto_is_the_look_ahead_two_steps_lower():
    rules, rows = fm.Rules.named("5x9"), [("11234", (1, 1)), ("56673", (0, 2))]
    auto = [fm.Solver(rules, history=rows, effort=effort + 2).suggest() for effort in range(4)]
    assert auto == [
        fm.Solver(rules, "lookahead", history=rows, effort=effort).suggest() for effort in range(4)
    ]
    assert len(set(auto)) > 1


@pytest.mark.parametrize("name", ["5x8", "10x6", "8x12"])
def test_effort_changes_no_table_and_no_one_step_strategy(name):
    rules = fm.Rules.named(name)
    strategy, rows = ("auto", []) if name == "5x8" else ("entropy", random_rows(rules, 4)[1])
    assert (
        len({fm.Solver(rules, strategy, history=rows, effort=effort).suggest() for effort in (0, 2, 5)}) == 1
    )


def test_the_tree_of_auto_is_that_of_the_default_effort():
    rules, rows = fm.Rules.named("10x6"), random_rows(fm.Rules.named("10x6"), 5)[1]
    quick, usual = (fm.build_tree(rules, history=rows, effort=effort, workers=1) for effort in (0, 2))
    assert quick.to_dict() == usual.to_dict()
    assert fm.Solver(rules, usual, history=rows, effort=0).suggest() == usual.guess


@pytest.mark.parametrize("name", ["10x6", "8x12"])
def test_a_solver_s_candidates_do_not_depend_on_its_effort(name):
    rules = fm.Rules.named(name)
    quick, usual = fm.Solver(rules, effort=0), fm.Solver(rules)
    (_, rows), (_, other_rows) = random_rows(rules, 4), random_rows(rules, 1, seed=1)

    def shown(solver):
        return solver.candidates.size, solver.candidates.exact, solver.candidates.sample(2), repr(solver)

    for row in rows:
        quick.record(*row)
        usual.record(*row)
        assert shown(quick) == shown(usual)
    for solver in quick, usual:
        for _ in rows:
            solver.undo()
        solver.record(*other_rows[0])
    assert shown(quick) == shown(usual)


def test_effort_0_refuses_a_wrong_row_wherever_counting_can_prove_it_wrong(monkeypatch):
    for module in (survey, findings):
        monkeypatch.setattr(module, "list_codes", lambda *_: ([], False))
    monkeypatch.setattr(survey, "sample", lambda *_: ([], False, []))
    solver = fm.Solver(fm.Rules.named("20x2"), history=[("1" * 20, (20, 0))], effort=0)
    with pytest.raises(fm.InconsistentHistory):
        solver.record("2" * 20, (1, 0))


@pytest.mark.slow
@pytest.mark.parametrize("name", ["10x6", "16x6", "8x26"])
def test_a_game_at_effort_0_is_won_soon_and_its_guesses_depend_on_the_rows_alone(name):
    rules = fm.Rules.named(name)
    secret, solver = random_rows(rules, 0)[0], fm.Solver(rules, effort=0)
    while (guess := solver.suggest()) != secret:
        assert guess == fm.Solver(rules, history=solver.history, effort=0).suggest()
        solver.record(guess, oracle.score(secret, guess))
        assert len(solver.history) < 16


@pytest.mark.slow
@pytest.mark.parametrize("name", ["5x8", "6x10", "8x12"])
def test_the_quick_kind_of_loss_is_near_the_usual_kind(name):
    rules, dice, errors, proved = fm.Rules.named(name), Random(2), [], [0, 0]
    for seed in range(6):
        rows = random_rows(rules, rules.length, seed)[1]
        for played in range(len(rows)):
            quick, usual = (fm.Solver(rules, history=rows[:played], effort=effort) for effort in (0, 2))
            for guess in games.random_guess(rules, dice), *usual.candidates.sample(1):
                moves = quick.assess(guess), usual.assess(guess)
                errors.append(abs(moves[0].loss - moves[1].loss))
                proved = [count + move.exact for count, move in zip(proved, moves, strict=True)]
                assert not moves[0].exact or (moves[1].exact and errors[-1] == 0)
                assert moves[0].expected == pytest.approx(moves[1].expected, abs=0.6)
            assert quick.assess(quick.suggest()).loss == 0 or quick.assess(quick.suggest()).exact
    assert 0 < mean(errors) < 0.05
    assert 0 < proved[0] <= proved[1]


@pytest.mark.parametrize("rules", [*map(fm.Rules.named, ["5x8", "10x6", "8x12"]), WORDS], ids=str)
def test_a_review_a_solver_and_a_pickle_agree_at_effort_0(rules):
    rows = random_rows(rules, 3)[1]
    moves = fm.review(rules, rows, effort=0)
    for played, move in enumerate(moves):
        solvers = [fm.Solver(rules, name, history=rows[:played], effort=0) for name in ("auto", "first")]
        others = [pickle.loads(pickle.dumps(one)).assess(move.guess) for one in solvers]
        assert [*map(figures, [*others, pickle.loads(pickle.dumps(move))])] == [figures(move)] * 3
    assert [move.loss for move in moves] != [move.loss for move in fm.review(rules, rows)]


def test_any_effort_above_0_gives_the_usual_figures():
    rules = fm.Rules.named("8x12")
    rows = random_rows(rules, 3)[1]
    usual = figures(fm.review(rules, rows)[-1])
    for effort in 1, 3:
        assert figures(fm.review(rules, rows, effort=effort)[-1]) == usual
        assert figures(fm.Solver(rules, history=rows[:2], effort=effort).assess(rows[2][0])) == usual


@pytest.mark.parametrize("effort", [-1, 11, 1.0, None, True])
def test_a_review_refuses_a_bad_effort(effort):
    with pytest.raises(fm.InvalidInput, match="the effort"):
        fm.review(WORDS, [], effort=effort)


@pytest.mark.parametrize("effort", [0, 2])
@pytest.mark.parametrize("name", ["6x10", "8x12"])
def test_a_position_s_best_guess_is_found_once_for_all_its_guesses(monkeypatch, name, effort):
    rules, dice, asked = fm.Rules.named(name), Random(3), []
    rows, suggest = random_rows(rules, 2)[1], Auto.suggest
    monkeypatch.setattr(Auto, "suggest", lambda auto, at: asked.append(len(at.turns)) or suggest(auto, at))
    keeping._results.clear()
    for _ in range(8):
        assert fm.Solver(rules, history=rows, effort=effort).assess(games.random_guess(rules, dice)).loss < 1
    assert asked.count(2) == 1


@pytest.mark.slow
def test_no_estimate_depends_on_earlier_calls_or_on_threads():
    asked = [
        (rules, random_rows(rules, rules.length - 1)[1], effort)
        for rules in [*map(fm.Rules.named, ["5x8", "6x10", "8x12", "9x7"]), WORDS]
        for effort in (0, 2)
    ]

    def answers(question):
        rules, rows, effort = question
        return list(map(figures, fm.review(rules, rows, effort=effort)))

    def alone(rules, rows, effort, played):
        keeping._results.clear()
        keeping.shared_auto.cache_clear()
        return figures(fm.Solver(rules, history=rows[:played], effort=effort).assess(rows[played][0]))

    cold = [[alone(*question, played) for played in range(len(question[1]))] for question in asked]
    assert list(map(answers, asked * 2)) == cold * 2
    keeping._results.clear()
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(answers, asked * 2)) == cold * 2


def test_a_loss_among_very_many_codes_does_not_count_them(monkeypatch):
    rules = fm.Rules.named("10x10")
    rows = random_rows(rules, 3)[1]
    move = fm.Solver(rules, history=rows[:2]).assess(rows[2][0])
    with monkeypatch.context() as patch:
        patch.setattr(findings, "estimated_count", lambda *_: pytest.fail("the codes are counted"))
        assert 0 < move.loss < 1
    assert 6 < move.expected < 8


@pytest.mark.parametrize(
    "rules", [fm.Rules.named("4x7"), replace(fm.Rules.named("contest-3"), blank="_"), WORDS], ids=str
)
def test_a_compiled_play_out_has_the_total_of_playing_every_game(rules):
    rows = random_rows(rules, 2)[1]
    position, opening = position_after(rules, rows[:1]), rows[1][0]
    with strategy_for(rules, "auto").lend() as search:
        compiled = search.played_out(position, opening)

    def length(secret):
        solver, guess = fm.Solver(rules, history=rows[:1]), opening
        while guess != secret:
            solver.record(guess, oracle.reply(rules, secret, guess))
            guess = solver.suggest()
        return len(solver.history)

    assert compiled == sum(map(length, oracle.fitting(rules, rows[:1])))


def test_a_play_out_in_python_gives_up_on_long_games(monkeypatch):
    rules = fm.Rules.named("11x2")
    position = position_after(rules, [("1" * 11, (8, 0))])
    assert estimated._played_out(position, "1" * 11, 2) > 3 * len(position)
    monkeypatch.setattr(interface, "LONGEST_PLAY_OUT", 3 * len(position))
    assert estimated._played_out(position, "1" * 11, 2) is None


@pytest.mark.parametrize("effort", [0, 2])
def test_a_game_with_marks_and_no_trees_is_played_out(effort):
    """Five secrets differ only in their last digit. A guess of four of those digits tells them all apart."""
    rules = fm.Rules(5, "0123456789", scoring="per-position")
    solver = fm.Solver(
        rules, history=[("01234", "GGGG."), ("00112", "G.Y.Y"), ("33333", "...G.")], effort=effort
    )
    assert list(solver.candidates) == [f"0123{last}" for last in "56789"]
    move = solver.assess("01235")
    assert (move.expected, move.loss) == pytest.approx((1 + 4 / 5 * 2, 3 / 5))


def test_a_code_that_only_a_long_search_found_spares_the_next_row_that_search(monkeypatch):
    rules = fm.Rules(8, "abcdefghijkl")  # no other test has left codes with this game's first position
    secret, rows = random_rows(rules, 2)
    found = [engine_for(rules).game.secrets.indices(secret)]
    monkeypatch.setattr(findings, "survey", lambda *_: survey.Survey([]))
    monkeypatch.setattr(
        findings, "find_one", lambda _, budget: survey.Survey(found * (budget == findings.PROOF_BUDGET))
    )
    solver = fm.Solver(rules, history=rows[:1])
    monkeypatch.setattr(findings, "find_one", lambda *_: pytest.fail("the search is repeated"))
    solver.record(*rows[1])
    assert len(solver.history) == 2
