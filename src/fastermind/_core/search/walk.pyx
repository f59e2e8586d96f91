"""Growing a tree from a policy, and replaying one against every secret.

A small set may be *unstored*, with no node at all. Its guess is then the lowest of the candidates that make
the most parts, and its parts are played by the same rule. That rule is part of the file format.
"""

cimport cython
from libc.string cimport memmove, memset

from ..._base.errors import BadTreeFile, LimitNotMet

from ..sets.position cimport MAX_DEPTH, Root
from .nodes cimport UNSTORED_UP_TO, Nodes, child_for, guess_of, node_for


@cython.final
cdef class Grower:
    """Builds a tree in preorder. To append a subtree, add 1 to `count`, append its parts, then `close` it."""

    def __init__(self, Splitter splitter):
        self.splitter, self.buffer = splitter, Buffer()

    cdef Node *nodes(self) except NULL nogil:
        return <Node *>self.buffer.reserve(self.count * sizeof(Node))

    cdef bytes result(self):
        return (<char *>self.nodes())[:self.count * sizeof(Node)]

    cdef int64_t close(self, const Position *at, code_t guess, const Split *split,
                       Py_ssize_t slot) except -1 nogil:
        """Fills in the node at `slot`, or drops it if it need not be stored. Returns its guess's own cost."""
        self.nodes()[slot] = node_for(guess, self.count - slot, at.reply)
        if self.count == slot + 1 and at.count <= UNSTORED_UP_TO:
            if guess == guess_at(self.splitter, at, NULL):
                self.count -= 1
        cdef bint wins_late = split.wins and at.left <= 0
        return at.count + (<int64_t>wins_late << LATE_SHIFT)

    cdef int64_t grow(self, Policy policy, const Position *at) except -1 nogil:
        """Appends a subtree, and returns its cost."""
        if at.count <= 2:
            return cost_in_order(at)
        cdef Py_ssize_t slot = self.count
        cdef code_t guess = policy.choose(at)
        cdef Split *split = self.splitter.split(at, guess)
        cdef int64_t cost = 0
        cdef int index
        assert self.splitter.allows(at, guess), "a policy chose an illegal guess"
        self.count += 1
        for index in range(split.count):
            cost += self.grow(policy, &split.parts[index])
        return cost + self.close(at, guess, split, slot)

    cdef int drop(self, Py_ssize_t first, Py_ssize_t end) except -1 nogil:
        """Removes the subtree that takes the slots from `first` up to `end`, and closes the gap."""
        assert first <= end <= self.count, "the subtree must have been appended"
        cdef Node *nodes = self.nodes()
        memmove(nodes + first, nodes + end, (self.count - end) * sizeof(Node))
        self.count -= end - first
        return 0


def grow(Policy policy, Root root):
    """The nodes of the policy's tree; none if the whole of it follows the rule for unstored sets."""
    cdef Grower grower = Grower(policy.splitter)
    with nogil:
        grower.grow(policy, root.position)
    return grower.result()


cdef int64_t play_out(Policy policy, const Position *at, code_t guess) except -1 nogil:
    cdef Split *split = policy.splitter.split(at, guess)
    cdef int64_t total = at.count
    cdef const Position *part
    cdef int index
    for index in range(split.count):
        part = &split.parts[index]
        total += 2 * part.count - 1 if part.count <= 2 else play_out(policy, part, policy.choose(part))
    return total


def played_out(Policy policy, Root root, guess=None):
    """The total of the policy's tree, or of the tree that it grows after this guess. No node is made."""
    cdef bint is_given = guess is not None
    cdef code_t opening = guess if is_given else 0
    cdef int64_t total
    with nogil:
        total = play_out(policy, root.position, opening if is_given else <code_t>policy.choose(root.position))
    return total


cdef code_t guess_at(Splitter splitter, const Position *at, const Node *node) except? 0 nogil:
    cdef code_t guess
    if node:
        return guess_of(node)
    if at.count > UNSTORED_UP_TO:
        with gil:
            raise BadTreeFile(f"the tree has no guess for a position with {at.count:,} codes")
    splitter.best_candidate(at, &guess)
    return guess


def unstored_guess(Splitter splitter, Root root):
    return guess_at(splitter, root.position, NULL)


cdef Py_ssize_t replay_from(Splitter splitter, const Position *at, const Node *node,
                            int64_t *wins) except -1 nogil:
    """Adds the subtree's games to `wins`, by depth. Returns how many stored nodes those games reach."""
    cdef Split *split = splitter.split(at, guess_at(splitter, at, node))
    cdef Py_ssize_t reached = node != NULL
    cdef Position *part
    cdef const Node *child
    cdef int index
    if node and not splitter.allows(at, guess_of(node)):
        with gil:
            raise BadTreeFile("the tree has a guess that breaks hard mode")
    wins[at.depth] += split.wins
    for index in range(split.count):
        part = &split.parts[index]
        child = child_for(node, part.reply) if node else NULL
        if part.depth == MAX_DEPTH:
            with gil:
                raise LimitNotMet(f"a game would last over {MAX_DEPTH} guesses")
        if part.count == 1 and child == NULL:
            wins[part.depth] += 1
        else:
            reached += replay_from(splitter, part, child, wins)
    return reached


def replay(Splitter splitter, Root root, Nodes nodes):
    """Plays every candidate through well-formed nodes, and returns {game length: number of secrets}."""
    cdef int64_t wins[MAX_DEPTH]
    cdef Py_ssize_t reached
    memset(wins, 0, sizeof(wins))
    with nogil:
        reached = replay_from(splitter, root.position, nodes.root, wins)
    if reached != (nodes.root.size if nodes.root else 0):
        raise BadTreeFile("the tree has nodes that no game reaches")
    return {depth + 1: wins[depth] for depth in range(MAX_DEPTH) if wins[depth]}
