"""The runner of a build's tasks, and the checkpoint that keeps their results."""

import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from dataclasses import dataclass

import pytest
from insides import position_after, root_of

import fastermind as fm
from fastermind._building.checkpoint import Checkpoint, CheckpointFile
from fastermind._building.runner import Runner
from fastermind._building.spec import BuildSpec
from fastermind._building.tasks import Result, Stage, Step, Task
from fastermind._engines.state import state_after
from fastermind._play.strategies import Lookahead, strategy_for

RULES = fm.Rules.named("4x6")
SPEC = BuildSpec(strategy_for(RULES, "optimal"), state_after(RULES, ()), None, None)
STAGE = Stage(Step.PROVE)


class Quick(Task):
    def run(self, stop):
        return Result(nodes=b"", bound=7)


@dataclass(frozen=True, eq=False)
class Endless(Task):
    begun: threading.Event

    def run(self, stop):
        self.begun.set()
        assert stop.wait(30)
        raise RuntimeError


@pytest.fixture
def runner():
    with ThreadPoolExecutor(1) as pool, closing(Runner(pool, 1, Checkpoint())) as runner:
        yield runner


@pytest.mark.parametrize("stage", [STAGE, None])
def test_waiting_hands_over_one_result(runner, stage):
    results = []
    for _ in range(2):
        runner.start(stage, Quick(SPEC, ()), results.append)
    runner.wait()
    assert (results, runner.pending) == ([Result(None, b"", 7)], 1)
    assert runner.checkpoint.stages() == ([stage] if stage else [])


def test_a_cancelled_task_frees_its_worker_and_is_never_heard_of(runner):
    endless, results = Endless(SPEC, (), threading.Event()), []
    runner.start(STAGE, endless, results.append)
    runner.start(None, Quick(SPEC, ()), results.append)
    assert endless.begun.wait(30)
    runner.cancel(endless)
    runner.finish()
    assert (len(results), runner.checkpoint.stages()) == (1, [])


def test_a_file_gives_back_what_was_put_replaced_and_dropped(tmp_path):
    rows = [(code, fm.Reply(1, 1)) for code in fm.Candidates(RULES)][:40]
    results = {
        (one, other): Result(other[0], None, index) for index, one in enumerate(rows) for other in rows
    }
    other_stage = Stage(Step.REPAIR, 1, 2, 3, 4)
    written = CheckpointFile(tmp_path / "file", SPEC, None)
    for branch, result in results.items():
        written.put(STAGE, branch, result)
    written.put(other_stage, (), Result(bound=1))
    written.save()
    for change in (
        lambda: written.put(other_stage, (), Result(bound=2)),
        lambda: written.drop(STAGE, (rows[0], rows[1])),
        lambda: written.drop_stage(other_stage),
    ):
        change()
        written.save()
        read = CheckpointFile(tmp_path / "file", SPEC, None)
        assert read._stages == written._stages
    assert len(read.results(STAGE)) == len(results) - 1
    assert (tmp_path / "file").stat().st_size < 30 * len(results)


@pytest.mark.parametrize("game", ["4x6", "contest-6"])
def test_efforts_share_a_search_and_each_plays_as_it_does_alone(game):
    rules = fm.Rules.named(game)
    rows = [("1123", (0, 1))] if game == "4x6" else [("012345", (1, 2)), ("678901", (0, 5))]
    root, top = root_of(position_after(rules, rows)), strategy_for(rules, "lookahead", effort=3)
    with top.lend() as first:
        pass
    for effort in (3, 0, 2, 1, 0):
        with (
            Lookahead.like(top, effort).lend() as shared,
            strategy_for(rules, "lookahead", effort=effort).lend() as own,
        ):
            assert bytes(shared.grow(root)) == bytes(own.grow(root))
            assert shared is first


def test_the_next_effort_s_opening_is_chosen_beside_this_one_s_growth_and_only_once():
    class Noting(ThreadPoolExecutor):
        def submit(self, run, stop):
            tasks.append((run.__self__.spec.effort, run.__self__.branch))
            return super().submit(run, stop)

    tasks = []
    with Noting(1) as executor:
        fm.build_tree(RULES, "lookahead", executor=executor)
    assert tasks.index((2, ())) < min(index for index, (effort, at) in enumerate(tasks) if effort == 1 and at)
    assert len(set(tasks)) == len(tasks)


def test_a_runner_counts_its_executor_s_workers_again_as_it_goes(monkeypatch):
    monkeypatch.setattr("fastermind._building.runner._RECOUNT_SECONDS", -1)
    with ThreadPoolExecutor(1) as pool, closing(Runner(pool, None, Checkpoint())) as growing:
        growing.start(None, Quick(SPEC, ()), lambda _: None)
        before, pool._max_workers = growing.width, 3
        growing.finish()
        assert (before, growing.width) == (1, 3)
