"""All that the code for trees needs from an engine: splitting a position into its parts by a guess."""

from ..._base.errors import LimitNotMet

from .position cimport MAX_DEPTH


cdef class Splitter:
    """Each engine that builds trees has a subclass, which overrides all methods but `new_split`."""

    def __init__(self, Meter meter=None):
        self.meter, self.splits = meter or Meter(), BufferList(MAX_DEPTH)

    cdef Split *new_split(self, const Position *at, Py_ssize_t parts) except NULL nogil:
        """Returns a split with room for so many parts, and after those for all the position's codes."""
        if at.depth == MAX_DEPTH:
            with gil:
                raise LimitNotMet(f"a game would last over {MAX_DEPTH} guesses")
        cdef size_t size = sizeof(Split) + parts * sizeof(Position) + at.count * sizeof(code_t)
        cdef Split *split = <Split *>self.splits.reserve(at.depth, size)
        split.parts = <Position *>(split + 1)
        return split

    cdef Split *split(self, const Position *at, code_t guess) except NULL nogil:
        """Splits a position by a guess. The result is valid until the next split at the same depth."""
        with gil:
            raise NotImplementedError

    cdef int best_candidate(self, const Position *at, code_t *guess) except -1 nogil:
        """Finds the lowest candidate that makes the most parts. Returns their number, the win included."""
        with gil:
            raise NotImplementedError

    cdef int allows(self, const Position *at, code_t guess) except -1 nogil:
        """Whether a number is that of a guess which is legal at the position, or anywhere if `at` is NULL."""
        with gil:
            raise NotImplementedError
