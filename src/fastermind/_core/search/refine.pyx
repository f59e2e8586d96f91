"""The packed look-ahead's ways of revising a tree. revise.pyx says when a rival replaces a subtree.

A repair's *reach* is its allowance of work for one set: the set's size times the width of the feasibility
search.
"""

cimport cython
from libc.stdint cimport int64_t

from ..ranking.costs cimport EXPECTED_SIZE
from ..ranking.shortlist cimport RatedGuess
from ..sets.codes cimport code_t
from ..sets.position cimport Position
from ..sets.splitter cimport Split
from .feasibility cimport Feasibility
from .lookahead cimport Lookahead
from .packed_policy cimport PackedPolicy
from .packed_source cimport PackedSource
from .revise cimport Reviser
from .walk cimport LATE_SHIFT


@cython.final
cdef class Punctual(PackedPolicy):
    """Plays the first of the look-ahead's best guesses that keeps to the limit, or else any guess that does.

    If no such guess is found, it plays the look-ahead's first choice.
    """

    cdef Lookahead lookahead
    cdef Feasibility feasibility
    cdef int64_t reach

    def __init__(self, Lookahead lookahead, int64_t reach):
        super().__init__(lookahead.context)
        self.lookahead, self.reach = lookahead, reach
        context = self.context.fork()
        self.feasibility = Feasibility(PackedSource(context, EXPECTED_SIZE), context.memo)

    cdef bint fits(self, const Position *at, code_t *guess) except -1 nogil:
        """Whether the set is found to fit its limit. A larger set gets a narrower search, for equal work."""
        cdef int64_t most = self.reach // at.count, width = 1
        while width < most:
            if self.feasibility.fits(at, width, guess):
                return True
            width *= 4
        return self.feasibility.fits(at, max(most, 1), guess)

    cdef int64_t choose(self, const Position *at) except -1 nogil:
        cdef RatedGuess *moves
        cdef Py_ssize_t index
        cdef code_t guess
        for index in range(self.lookahead.favourites(at, &moves)):
            if self.feasibility.allows(at, moves[index].guess, 1 + self.reach // at.count // (index + 1)):
                return moves[index].guess
        return guess if self.fits(at, &guess) else moves[0].guess


@cython.final
cdef class Repairer(Reviser):
    """Regrows the smallest feasible set above each late game, if that set has at most `largest` codes."""

    cdef Punctual punctual

    def __init__(self, Lookahead lookahead, int64_t reach, Py_ssize_t largest):
        super().__init__(lookahead, largest)
        self.punctual = Punctual(lookahead, reach)

    cdef int64_t challenge(self, const Position *at, code_t guess, int64_t cost) except -1 nogil:
        cdef code_t fitting
        if cost >> LATE_SHIFT and self.punctual.fits(at, &fitting):
            return self.grower.grow(self.punctual, at)
        return cost


@cython.final
cdef class Refiner(Reviser):
    """Grows a rival with the look-ahead for every set of up to `largest` codes."""

    cdef Punctual punctual

    def __init__(self, Lookahead lookahead, int64_t reach, Py_ssize_t largest):
        super().__init__(lookahead, largest)
        self.punctual = Punctual(lookahead, reach)

    cdef int64_t challenge(self, const Position *at, code_t guess, int64_t cost) except -1 nogil:
        cdef code_t favourite = self.punctual.lookahead.choose(at)
        if favourite == guess and not cost >> LATE_SHIFT:  # each part of this guess has had its rival already
            return cost
        cdef Py_ssize_t slot = self.grower.count
        cdef Split *split = self.grower.splitter.split(at, favourite)
        cdef int64_t fresh = 0
        cdef int index
        self.grower.count += 1
        for index in range(split.count):
            fresh += self.grower.grow(self.punctual.lookahead, &split.parts[index])
        fresh += self.grower.close(at, favourite, split, slot)
        cdef int64_t late = fresh >> LATE_SHIFT
        # If only its late games stop the rival from winning, grow it again within the limit.
        if late and fresh - (late << LATE_SHIFT) < cost:
            self.grower.count = slot
            return self.grower.grow(self.punctual, at)
        return fresh
