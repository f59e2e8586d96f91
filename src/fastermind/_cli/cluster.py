"""Reaching a Dask cluster, through the `cluster` extra."""

import logging
from collections.abc import Iterator
from concurrent.futures import Executor
from contextlib import contextmanager, suppress
from typing import Any

from .._base.errors import FastermindError, InvalidInput
from .printing import remark

CONNECT_SECONDS = 10


@contextmanager
def cluster(address: str) -> Iterator[Executor]:
    """An executor on the scheduler's workers. A failure of the cluster becomes a ConnectionError."""
    logging.disable()  # Dask would log a traceback for each task that a failure or Ctrl-C cuts off
    try:
        with _connect(address) as client:
            try:
                if not client.nthreads():
                    remark("The scheduler has no workers yet: waiting for one.")
                yield client.get_executor(pure=False)
            except (FastermindError, MemoryError):
                raise
            except Exception as error:  # a task's error on a worker is raised again here
                if isinstance(error, OSError) and error.filename:  # a local file failed: the checkpoint
                    raise
                raise ConnectionError(f"the cluster at {address} failed: {error!r}") from None
    finally:
        logging.disable(logging.NOTSET)


def _connect(address: str) -> Any:
    if not address.strip():  # Dask would take an empty address for this machine
        raise InvalidInput("--scheduler needs an address, such as tcp://127.0.0.1:8786")
    try:
        import distributed
    except ImportError:
        raise InvalidInput("--scheduler needs Dask: pip install 'fastermind[cluster]'") from None
    kind: Any = distributed.Client  # Client has no type annotations
    # The client is created before it connects, since a failed one must be closed or Python hangs on exit.
    client = kind.__new__(kind)
    try:
        client.__init__(address, timeout=CONNECT_SECONDS, set_as_default=False)
    except BaseException as error:
        with suppress(Exception):
            client.close()
        if isinstance(error, Exception):
            raise ConnectionError(f"cannot reach a Dask scheduler at {address}: {error}") from None
        raise
    return client
