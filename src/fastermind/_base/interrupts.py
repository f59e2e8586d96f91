"""Ctrl-C for work that has something to save when it is stopped."""

import _thread
import signal
import sys
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, nullcontext

GRACE_SECONDS = 10.0  # after one Ctrl-C, others are ignored this long so that the work can be saved
_RETRY_SECONDS = 0.05  # the wait before a dropped interrupt is sent again, so that the finalizer can end


@contextmanager
def one_interrupt() -> Iterator[None]:
    """Ignores a Ctrl-C that closely follows another, as from `timeout -s INT` or an impatient hand.

    Nothing changes if the program already handles or ignores the signal.
    """
    deaf_until = 0.0

    def is_due() -> bool:
        nonlocal deaf_until
        if (now := time.monotonic()) < deaf_until:
            return False
        deaf_until = now + GRACE_SECONDS
        return True

    on_main_thread = threading.current_thread() is threading.main_thread()
    is_unhandled = on_main_thread and signal.getsignal(signal.SIGINT) is signal.default_int_handler
    with _handling(is_due) if is_unhandled else nullcontext():
        yield


@contextmanager
def time_limit(seconds: float) -> Iterator[None]:
    """Interrupts the main thread once the time is up, even in a background job, which ignores Ctrl-C."""
    over = threading.Event()

    def is_due() -> bool:
        due = over.is_set()
        over.clear()
        return due

    is_ignored = not callable(signal.getsignal(signal.SIGINT))
    with _handling(is_due) if is_ignored else nullcontext(), _alarm(seconds, over):
        yield


@contextmanager
def _handling(is_due: Callable[[], bool]) -> Iterator[None]:
    """Handles SIGINT by raising KeyboardInterrupt, but only when `is_due` returns true.

    Python drops an exception that is raised in a finalizer, so such an interrupt is sent again.
    """
    resent, report = threading.Event(), sys.unraisablehook

    def interrupt(*_: object) -> None:
        if resent.is_set() or is_due():
            resent.clear()
            raise KeyboardInterrupt

    def resend(dropped: "sys.UnraisableHookArgs") -> None:
        if dropped.exc_type is KeyboardInterrupt:
            undo.enter_context(_alarm(_RETRY_SECONDS, resent))
        else:
            report(dropped)

    with ExitStack() as undo:
        undo.callback(signal.signal, signal.SIGINT, signal.signal(signal.SIGINT, interrupt))
        undo.callback(setattr, sys, "unraisablehook", report)
        sys.unraisablehook = resend
        yield


@contextmanager
def _alarm(seconds: float, rung: threading.Event) -> Iterator[None]:
    """After `seconds`, sets `rung` and signals the main thread, unless the block ends first."""

    def ring() -> None:
        rung.set()
        _thread.interrupt_main()

    timer = threading.Timer(min(seconds, threading.TIMEOUT_MAX), ring)
    timer.start()
    try:
        yield
    finally:
        timer.cancel()
        timer.join()
