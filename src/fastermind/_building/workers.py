"""What a build can find out about its workers. `Executor` has no interface for that, so each kind is asked
in its own way.
"""

import os
import sys
from collections.abc import Callable
from concurrent.futures import Executor
from contextlib import suppress
from typing import Any, NamedTuple

MAX_WORKERS = 1024
# The share of a Dask worker's memory limit that may be used. At this share the worker starts to spill to
# disk, and at 0.8 it pauses.
_DASK_SHARE = 0.6


class Allowance(NamedTuple):
    """What the tasks in one process may use between them."""

    memory: int  # bytes
    threads: int


def core_count() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def worker_count(executor: Executor) -> int:
    """Returns how many tasks the executor can run at once now, or this machine's cores if it does not say."""
    if (client := _dask_client(executor)) is not None:
        count = sum(client.nthreads().values())
    else:
        count = getattr(executor, "_max_workers", None) or core_count()
    return min(max(count, 1), MAX_WORKERS)


def worker_allowance(memory: int) -> Allowance:
    """Returns the allowance of the worker process that calls this. `memory` is the build's cap, in bytes."""
    if (dask := sys.modules.get("distributed")) is not None:
        with suppress(ValueError):  # this process is no Dask worker
            worker = dask.get_worker()
            if limit := worker.memory_manager.memory_limit:
                memory = min(memory, int(limit * _DASK_SHARE) - worker.monitor.get_process_memory())
            return Allowance(max(memory, 0), worker.state.nthreads)
    return Allowance(memory, 1)


def tell_every_worker(executor: Executor, function: Callable[[], None]) -> None:
    """Calls the function in each worker process of a Dask executor. For other executors it does nothing."""
    if (client := _dask_client(executor)) is not None and client.status == "running":
        with suppress(Exception):  # a cluster that has failed must not cost the tree that is in hand
            client.run(function)


def _dask_client(executor: Executor) -> Any:
    client = getattr(executor, "_client", None)
    return client if hasattr(client, "nthreads") else None
