"""Counting a search's work, and ending the search on Ctrl-C or when another thread asks."""

cimport cython
from cpython.exc cimport PyErr_CheckSignals

cdef enum:
    WORK_BETWEEN_LOOKS = 1 << 22  # units of work between checks for a stop: some milliseconds


class Stopped(Exception):
    """Raised in a search when another thread has set its stop flag."""


@cython.final
cdef class Meter:
    cdef int spend(self, int64_t work) except -1 nogil:
        self.work += work
        if self.work >= self.next_look:
            self.next_look = self.work + WORK_BETWEEN_LOOKS
            with gil:
                PyErr_CheckSignals()  # works only on the main thread, so other threads need the flag
                if self.stop is not None and self.stop.is_set():
                    raise Stopped
        return 0
