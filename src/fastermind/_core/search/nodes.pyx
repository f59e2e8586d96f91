"""A tree as the engine holds it: fixed-size nodes in preorder. A small set may have no node; see walk.pyx."""

cimport cython
from cpython.bytes cimport PyBytes_FromStringAndSize
from libc.string cimport memset

from ..sets.reply_numbers import number_of

from ..sets.position cimport MAX_DEPTH
from ..sets.splitter cimport Splitter

cdef Node sample
NODE_BYTES = sizeof(Node)
_SIZE, _TAIL = <char *>&sample.size - <char *>&sample, <char *>&sample.tail - <char *>&sample
# Where a node keeps the bytes of its guess, of its size and of its reply, each with the lowest byte first.
FIELD_PLACES = (
    tuple(range(GUESS_BITS // 8)),
    tuple(range(_SIZE, _TAIL)),
    (*range(_TAIL, NODE_BYTES), *range(GUESS_BITS // 8, _SIZE)),
)


def from_columns(bytes columns, places):
    """Returns the nodes that a file stores as columns.

    Each column has one byte for every node, and `places` gives that byte's offset in a node.
    """
    cdef Py_ssize_t index, count = len(columns) // len(places)
    cdef bytes nodes = PyBytes_FromStringAndSize(NULL, count * sizeof(Node))
    cdef const char *column = columns
    cdef char *start = nodes
    cdef int place
    memset(start, 0, count * sizeof(Node))
    for place in places:
        for index in range(count):
            start[index * sizeof(Node) + place] = column[index]
        column += count
    return nodes


cdef bytes node_bytes(code_t guess, Py_ssize_t size, uint64_t reply):
    cdef Node node = node_for(guess, size, reply)
    return (<char *>&node)[:sizeof(Node)]


cdef bytes subtree_bytes(const Node *root, uint64_t reply):
    """A copy of the subtree, with `reply` as the reply that leads to its root."""
    if root == NULL:
        return b""
    return (node_bytes(guess_of(root), root.size, reply) +
            (<const char *>(root + 1))[:(root.size - 1) * sizeof(Node)])


@cython.final
cdef class Nodes:
    """An immutable tree. Check bytes from outside with `well_formed` before wrapping them."""

    def __init__(self, bytes data=b""):
        self.owner, self.root = data, <const Node *><const char *>data if data else NULL

    @staticmethod
    def joined(code_t guess, children, Nodes older=None):
        """The tree that opens with `guess`, and has the subtrees in `children`, a {reply: Nodes}.

        After any other reply, it has the subtree that `older` has.
        """
        subtrees = {}
        cdef Nodes kept = Nodes() if older is None else older
        cdef const Node *root = kept.root
        cdef Py_ssize_t offset = 1
        while root and offset < root.size:
            subtrees[reply_of(root + offset)] = subtree_bytes(root + offset, reply_of(root + offset))
            offset += root[offset].size
        for reply, child in children.items():
            subtrees[number_of(reply)] = subtree_bytes((<Nodes?>child).root, number_of(reply))
        below = b"".join([subtrees[number] for number in sorted(subtrees)])
        return Nodes(node_bytes(guess, 1 + len(below) // sizeof(Node), 0) + below)

    @property
    def guess(self):
        return guess_of(self.root) if self.root else None

    def child(self, reply):
        cdef Nodes child = Nodes()
        if self.root:
            child.owner, child.root = self.owner, child_for(self.root, number_of(reply))
        return child

    def __bytes__(self):
        return subtree_bytes(self.root, 0)


cdef bint nests(Splitter splitter, const Node *node, Py_ssize_t room, int depth) except -1 nogil:
    """Whether a subtree has only legal guesses, fits in `room` nodes, and holds each of its own subtrees."""
    cdef Py_ssize_t offset = 1
    if not splitter.allows(NULL, guess_of(node)) or not 0 < node.size <= room or depth == MAX_DEPTH:
        return False
    while offset < node.size:
        if not nests(splitter, node + offset, node.size - offset, depth + 1):
            return False
        offset += node[offset].size
    return True


def well_formed(Splitter splitter, bytes nodes):
    """Whether the nodes are one tree, or none, of legal guesses. Only then are they safe to walk."""
    cdef const Node *root = <const Node *><const char *>nodes
    cdef Py_ssize_t count = len(nodes) // sizeof(Node)
    if len(nodes) % sizeof(Node):
        return False
    return count == 0 or (root.size == count and nests(splitter, root, count, 0))
