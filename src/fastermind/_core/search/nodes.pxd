from libc.stdint cimport uint32_t

from ..sets.codes cimport code_t


cdef struct Node:
    code_t guess
    uint32_t size   # nodes in its subtree, itself included
    uint32_t reply  # the reply that leads to this node, as PackedGame.reply_of has it


cdef class Nodes:
    cdef bytes owner
    cdef const Node *root  # NULL for a tree with no nodes


cdef inline const Node *child_for(const Node *node, int reply) noexcept nogil:
    cdef const Node *child = node + 1
    while child < node + node.size:
        if child.reply == <uint32_t>reply:
            return child
        child += child.size
    return NULL
