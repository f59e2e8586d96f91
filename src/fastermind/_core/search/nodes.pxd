from libc.stdint cimport uint32_t, uint64_t

from ..sets.codes cimport code_t


cdef enum:
    GUESS_BITS = 40
    UNSTORED_UP_TO = 32  # the most codes in a set that has no node; see walk.pyx


cdef struct Node:
    # A node holds a guess, and the number of the reply that leads to the node, which may have 56 bits.
    uint64_t head  # the guess, and above its GUESS_BITS bits, all of the reply that `tail` has no room for
    uint32_t size  # nodes in its subtree, itself included
    uint32_t tail  # the lowest 32 bits of the reply


cdef class Nodes:
    cdef bytes owner
    cdef const Node *root  # NULL for a tree with no nodes


cdef inline Node node_for(code_t guess, Py_ssize_t size, uint64_t reply) noexcept nogil:
    return Node(guess | reply >> 32 << GUESS_BITS, <uint32_t>size, <uint32_t>reply)


cdef inline code_t guess_of(const Node *node) noexcept nogil:
    return node.head & (<uint64_t>1 << GUESS_BITS) - 1


cdef inline uint64_t reply_of(const Node *node) noexcept nogil:
    return node.head >> GUESS_BITS << 32 | node.tail


cdef inline const Node *child_for(const Node *node, uint64_t reply) noexcept nogil:
    cdef const Node *child = node + 1
    while child < node + node.size:
        if reply_of(child) == reply:
            return child
        child += child.size
    return NULL
