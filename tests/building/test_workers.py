"""How many tasks a proof gives an executor, and the memory that its workers take."""

import pickle
from concurrent.futures import Executor, ProcessPoolExecutor, ThreadPoolExecutor
from unittest import mock

import pytest
from insides import engine_for

import fastermind as fm
from fastermind._building import workers
from fastermind._building.proof import dispatcher, provers
from fastermind._engines.goals import Goal

GIGABYTE = 10**9
RECIPE = provers._ProverRecipe(Goal.LEAST_TOTAL, fm.Rules.named("4x6"), False, 4 * GIGABYTE)


class Silent(Executor):
    """It does not say how many workers it has."""

    def __init__(self, pool):
        self.submit = pool.submit


@pytest.mark.slow
@pytest.mark.parametrize(
    ("pool", "wrap", "given", "width"),
    [
        (ThreadPoolExecutor, None, None, 3),
        (ProcessPoolExecutor, None, None, 3),
        (ThreadPoolExecutor, Silent, None, 5),
        (ThreadPoolExecutor, Silent, 2, 2),
    ],
)
def test_a_proof_starts_no_more_tasks_than_the_executor_has_workers(monkeypatch, pool, wrap, given, width):
    monkeypatch.setattr(workers, "core_count", lambda: 5)
    pending, start = [], dispatcher.Dispatcher.start

    def counted_start(self, *arguments):
        start(self, *arguments)
        pending.append(self.runner.pending)

    monkeypatch.setattr(dispatcher.Dispatcher, "start", counted_start)
    with pool(3) as executor:
        executor = wrap(executor) if wrap else executor
        assert fm.build_tree(RECIPE.rules, "optimal", workers=given, executor=executor).total == 5625
    assert max(pending) == width


@pytest.mark.parametrize("threads", [1, 2, 30, 256])
def test_the_memo_keeps_a_third_of_the_memory_however_many_threads_share_it(threads):
    engine = engine_for(RECIPE.rules)
    with mock.patch.object(engine, "provers", wraps=engine.provers) as asked:
        provers.Provers(RECIPE, workers.Allowance(4 * GIGABYTE, threads))
    options, thread_bytes = asked.call_args.args
    assert options.memo_bytes >= 4 * GIGABYTE // 3
    assert options.memo_bytes * 3 // 2 + threads * thread_bytes <= 4 * GIGABYTE


def test_a_worker_sizes_its_own_memo_and_frees_it_once_no_task_comes(monkeypatch):
    sent = pickle.loads(pickle.dumps(provers.Provers(RECIPE, workers.Allowance(4 * GIGABYTE, 64))))
    with sent.lend() as first:
        assert provers._worker_memo._kept.memo_bytes > 2.5 * GIGABYTE
    with sent.lend() as second:
        assert second is first
        monkeypatch.setattr(provers, "_MOST_IDLE_SECONDS", 0.01)
    provers._worker_memo._timer.join(30)
    assert provers._worker_memo._kept is None
