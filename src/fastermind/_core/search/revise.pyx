"""Making a better tree out of an old one.

A subtree is replaced only by a better *rival*. Fewer late games count first, then fewer forfeits, and then a
lower total. A cost here holds the late games and the total, as LATE_SHIFT in walk.pxd describes.
"""

cimport cython
from libc.string cimport memcpy

from ..sets.position cimport Root
from ..sets.splitter cimport Split, Splitter
from .nodes cimport Nodes, child_for, guess_of, node_for
from .policy cimport HARD, Policy
from .walk cimport LATE_SHIFT, cost_in_order, guess_at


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


cdef int64_t forfeits_of(Splitter splitter, const Position *at, const Node *node) except -1 nogil:
    """Counts the subtree's games that are not won within the tries. The position must have tries."""
    cdef Split *split = splitter.split(at, guess_at(splitter, at, node))
    cdef int64_t forfeits = 0
    cdef int index
    if at.tries == 1:
        return at.count - split.wins
    for index in range(split.count):
        forfeits += forfeits_of(splitter, &split.parts[index], below(node, &split.parts[index]))
    return forfeits


cdef bint is_better(Splitter splitter, const Position *at, const Node *new, int64_t new_cost, const Node *old,
                    int64_t old_cost) except -1 nogil:
    cdef int64_t saved = 0
    if at.tries and new_cost >> LATE_SHIFT == old_cost >> LATE_SHIFT:
        saved = forfeits_of(splitter, at, old) - forfeits_of(splitter, at, new)
    return saved > 0 if saved else new_cost < old_cost


cdef int copy(Grower grower, const Position *at, const Node *node) except -1 nogil:
    cdef Py_ssize_t slot = grower.count
    if node:
        grower.count += node.size
        memcpy(grower.nodes() + slot, node, node.size * sizeof(Node))
        grower.nodes()[slot] = node_for(guess_of(node), node.size, at.reply)
    return 0


cdef int merge_from(Grower grower, const Position *at, const Node *old, const Node *new) except -1 nogil:
    if old == new:
        return copy(grower, at, old)
    cdef code_t guess = guess_at(grower.splitter, at, old)
    cdef int64_t old_cost, new_cost
    if guess_at(grower.splitter, at, new) != guess:
        old_cost, new_cost = cost_of(grower.splitter, at, old), cost_of(grower.splitter, at, new)
        if is_better(grower.splitter, at, new, new_cost, old, old_cost):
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


def merge(Splitter splitter, Root root, Nodes old, Nodes new):
    """Follows both trees while their guesses agree, and takes the better subtree wherever they differ."""
    cdef Grower grower = Grower(splitter)
    with nogil:
        merge_from(grower, root.position, old.root, new.root)
    return grower.result()


cdef list rows_to(const Position *at):
    return [*rows_to(at.parent), (at.guess, at.reply)] if at.depth else []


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


def pieces(Splitter splitter, Root root, Nodes nodes, Py_ssize_t size):
    """Lists (history, number of codes, late games) for each topmost set that has at most `size` codes.

    A history has the numbers of its guesses and of their replies.
    """
    found = []
    find_pieces(splitter, root.position, nodes.root, size, found)
    return found


cdef class Reviser:
    """Copies a tree from the bottom up, and gives each subtree a chance to be replaced."""

    def __init__(self, Policy policy, Py_ssize_t largest):
        self.grower, self.largest = Grower(policy.splitter), largest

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
        cdef int64_t rival_cost = self.challenge(at, guess, cost)
        if rival_cost == cost and self.grower.count == rival:
            return cost
        cdef const Node *new = self.grower.nodes() + rival if self.grower.count > rival else NULL
        cdef const Node *old = self.grower.nodes() + slot if rival > slot else NULL
        if is_better(self.grower.splitter, at, new, rival_cost, old, cost):
            self.grower.drop(slot, rival)
            return rival_cost
        self.grower.count = rival
        return cost

    cdef int64_t challenge(self, const Position *at, code_t guess, int64_t cost) except -1 nogil:
        """May append a rival to the subtree with this guess and cost. Returns the rival's cost, or `cost`."""
        return cost


@cython.final
cdef class Optimiser(Reviser):
    """Gives a rival to every set that has more than `smallest` codes and at most `largest`.

    The policy grows the rival, and must have a method `bound`, as an exact search has. With `late_only`, only
    the subtrees that have late games get a rival.
    """

    cdef Policy policy
    cdef Py_ssize_t smallest
    cdef bint late_only

    def __init__(self, Policy policy, Py_ssize_t smallest, Py_ssize_t largest, bint late_only=False):
        super().__init__(policy, largest)
        self.policy, self.smallest, self.late_only = policy, smallest, late_only

    cdef bint beats(self, const Position *at, int64_t cost) except -1:
        cdef Root root = Root.__new__(Root)
        root.position = <Position *>at
        budget = HARD if cost >> LATE_SHIFT or at.tries else cost  # a rival may then win with a higher total
        return self.policy.bound(root, budget) < budget

    cdef int64_t challenge(self, const Position *at, code_t guess, int64_t cost) except -1 nogil:
        if at.count <= self.smallest or self.late_only and not cost >> LATE_SHIFT:
            return cost
        with gil:
            if not self.beats(at, cost):
                return cost
        return self.grower.grow(self.policy, at)
