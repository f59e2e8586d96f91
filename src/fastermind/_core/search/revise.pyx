"""Making a better tree out of an old one.

A subtree is replaced only by a *rival* with fewer late games, or with as many and a lower total. A cost here
holds both numbers, as LATE_SHIFT in walk.pxd describes. A repair's *reach* is its allowance of work for one
set: the set's size times the width of the feasibility search.
"""

cimport cython
from libc.stdint cimport int64_t
from libc.string cimport memcpy

from .exact import OUT_OF_REACH

from ..ranking.shortlist cimport RatedGuess
from ..sets.codes cimport code_t
from ..sets.game cimport PackedGame
from ..sets.meter cimport Meter
from ..sets.position cimport Position, Root
from ..sets.splitter cimport Split, Splitter
from .exact cimport Exact
from .feasibility cimport Feasibility
from .lookahead cimport Lookahead
from .nodes cimport Node, Nodes, child_for
from .policy cimport Policy
from .walk cimport LATE_SHIFT, Grower, cost_in_order, guess_at


cdef inline const Node *below(const Node *node, const Position *part) noexcept nogil:
    return child_for(node, part.reply) if node else NULL


cdef int64_t cost_of(Splitter splitter, const Position *at, const Node *node) except -1 nogil:
    if at.count <= 2 and node == NULL:
        return cost_in_order(at)
    cdef Split *split = splitter.split(at, guess_at(splitter, at, node))
    cdef int64_t cost = at.count + (<int64_t>(split.wins and at.left <= 0) << LATE_SHIFT)
    cdef int index
    for index in range(split.count):
        cost += cost_of(splitter, &split.parts[index], below(node, &split.parts[index]))
    return cost


cdef int copy(Grower grower, const Position *at, const Node *node) except -1 nogil:
    cdef Py_ssize_t slot = grower.count
    if node:
        grower.count += node.size
        memcpy(grower.nodes() + slot, node, node.size * sizeof(Node))
        grower.nodes()[slot].reply = at.reply
    return 0


cdef int merge_from(Grower grower, const Position *at, const Node *old, const Node *new) except -1 nogil:
    if old == new:
        return copy(grower, at, old)
    cdef code_t guess = guess_at(grower.splitter, at, old)
    if guess_at(grower.splitter, at, new) != guess:
        if cost_of(grower.splitter, at, new) < cost_of(grower.splitter, at, old):
            return copy(grower, at, new)
        return copy(grower, at, old)
    cdef Split *split = grower.splitter.split(at, guess)
    cdef Py_ssize_t slot = grower.count
    cdef Position *part
    cdef int index
    grower.count += 1
    for index in range(split.count):
        part = &split.parts[index]
        merge_from(grower, part, below(old, part), below(new, part))
    grower.close(at, guess, split, slot)
    return 0


def merge(PackedGame game, Root root, Nodes old, Nodes new):
    """Follows both trees while their guesses agree, and takes the cheaper subtree wherever they differ."""
    cdef Grower grower = Grower(Splitter(game, Meter()))
    with nogil:
        merge_from(grower, root.position, old.root, new.root)
    return grower.result()


cdef list rows_to(const Position *at):
    return [*rows_to(at.parent), (at.guess, divmod(at.reply, 16))] if at.depth else []


cdef int find_pieces(Splitter splitter, const Position *at, const Node *node, Py_ssize_t size,
                     list found) except -1:
    cdef Split *split
    cdef int index
    if at.count > size:
        split = splitter.split(at, guess_at(splitter, at, node))
        for index in range(split.count):
            find_pieces(splitter, &split.parts[index], below(node, &split.parts[index]), size, found)
    else:
        found.append((rows_to(at), at.count, cost_of(splitter, at, node) >> LATE_SHIFT))
    return 0


def pieces(PackedGame game, Root root, Nodes nodes, Py_ssize_t size):
    """Lists (history, number of codes, late games) for each topmost set that has at most `size` codes."""
    found = []
    find_pieces(Splitter(game, Meter()), root.position, nodes.root, size, found)
    return found


@cython.final
cdef class Punctual(Policy):
    """Plays the first of the look-ahead's best guesses that keeps to the limit, or else any guess that does.

    If no such guess is found, it plays the look-ahead's first choice.
    """

    cdef Lookahead lookahead
    cdef Feasibility feasibility
    cdef int64_t reach

    def __init__(self, Lookahead lookahead, int64_t reach):
        super().__init__(lookahead.context)
        self.lookahead, self.reach = lookahead, reach
        self.feasibility = Feasibility(self.context.fork(), False)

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


cdef class Reviser:
    """Copies a tree from the bottom up, and gives each subtree a chance to be replaced."""

    cdef Grower grower
    cdef Py_ssize_t largest  # the size of the largest set that gets a rival

    def __init__(self, Policy policy, Py_ssize_t largest):
        self.grower, self.largest = Grower(policy.context.splitter), largest

    def revised(self, Root root, Nodes nodes):
        with nogil:
            self.revise(root.position, nodes.root)
        return self.grower.result()

    cdef int64_t revise(self, const Position *at, const Node *node) except -1 nogil:
        if at.count <= 2:
            return cost_in_order(at)
        cdef code_t guess = guess_at(self.grower.splitter, at, node)
        cdef Split *split = self.grower.splitter.split(at, guess)
        cdef Py_ssize_t slot = self.grower.count, rival
        cdef int64_t cost = 0
        cdef int index
        self.grower.count += 1
        for index in range(split.count):
            cost += self.revise(&split.parts[index], below(node, &split.parts[index]))
        cost += self.grower.close(at, guess, split, slot)
        if at.count > self.largest or cost < 2 * at.count:  # no tree costs less than 2n - 1
            return cost
        rival = self.grower.count
        return self.grower.keep_cheaper(slot, cost, rival, self.challenge(at, guess, cost))

    cdef int64_t challenge(self, const Position *at, code_t guess, int64_t cost) except -1 nogil:
        """May append a rival to the subtree with this guess and cost. Returns the rival's cost, or `cost`."""
        return cost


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


@cython.final
cdef class Optimiser(Reviser):
    """Solves exactly every set that has more than `smallest` codes and at most `largest`."""

    cdef Exact exact
    cdef Py_ssize_t smallest

    def __init__(self, Exact exact, Py_ssize_t smallest, Py_ssize_t largest):
        super().__init__(exact, largest)
        self.exact, self.smallest = exact, smallest

    cdef bint beats(self, const Position *at, int64_t cost) except -1:
        cdef Root root = Root.__new__(Root)
        root.position = <Position *>at
        budget = OUT_OF_REACH if cost >> LATE_SHIFT else cost
        return self.exact.bound(root, budget) < budget

    cdef int64_t challenge(self, const Position *at, code_t guess, int64_t cost) except -1 nogil:
        if at.count <= self.smallest:
            return cost
        with gil:
            if not self.beats(at, cost):
                return cost
        return self.grower.grow(self.exact, at)
