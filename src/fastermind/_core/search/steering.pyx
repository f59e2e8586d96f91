"""Steering by the tries: a policy's guess stands unless a narrow search finds one with fewer forfeits."""

cimport cython
from libc.stdint cimport int64_t

from ..sets.codes cimport code_t
from ..sets.position cimport Position, Root
from .feasibility cimport Feasibility
from .policy cimport HARD, Policy


@cython.final
cdef class Steered(Policy):
    """A set is searched with a width of at most `width`, and its size times that is at most `reach`.

    `last` must choose a candidate, and `last_but_one` a guess that makes the most parts. Those are the best
    that one try and two tries can do. `plain` must be set before the policy grows a tree.
    """

    cdef public Policy plain
    cdef Policy last, last_but_one
    cdef Feasibility feasibility
    cdef int64_t width, reach

    def __init__(self, Feasibility feasibility, Policy last, Policy last_but_one, int64_t width,
                 int64_t reach):
        super().__init__(feasibility.splitter)
        self.feasibility, self.last, self.last_but_one = feasibility, last, last_but_one
        self.width, self.reach = width, reach

    def width_for(self, Py_ssize_t count):
        """The width for a set of this size. It is 0 if the set is too large to search."""
        return width_of(self, count)

    cdef int64_t choose(self, const Position *at) except -1 nogil:
        cdef Position without_tries = at[0]
        without_tries.tries = 0
        return steer(self, at, self.plain.choose(&without_tries), HARD)

    def improve_on(self, Root root, code_t guess, int64_t forfeits):
        """Returns this guess or a better one. `forfeits` are those of a tree that opens with it, or HARD."""
        with nogil:
            guess = steer(self, root.position, guess, forfeits)
        return guess

    def forfeits(self, Root root, int64_t width):
        """The fewest forfeits that a search of this width finds."""
        cdef code_t ignored
        cdef int64_t forfeits
        with nogil:
            self.feasibility.memo.clear()
            forfeits = self.feasibility.fewest(root.position, width, HARD, &ignored)
        return forfeits


cdef inline int64_t width_of(Steered self, Py_ssize_t count) noexcept nogil:
    return min(self.width, self.reach // count)


cdef int64_t steer(Steered self, const Position *at, code_t guess, int64_t forfeits) except -1 nogil:
    cdef int64_t width = width_of(self, at.count)
    cdef code_t rival
    if not at.tries or at.count <= at.tries or width == 0 and at.tries > 2:
        return guess
    self.feasibility.memo.clear()
    forfeits = min(forfeits, self.feasibility.fewest_after(at, guess, max(width, 1), forfeits))
    if forfeits == (at.count - 1 if at.tries == 1 else 0):
        return guess
    if width:
        forfeits = min(forfeits, self.feasibility.first_best(at, width, forfeits, &guess))
    if forfeits and at.tries <= 2:
        rival = self.last.choose(at) if at.tries == 1 else self.last_but_one.choose(at)
        if self.feasibility.fewest_after(at, rival, max(width, 1), forfeits) < forfeits:
            return rival
    return guess
