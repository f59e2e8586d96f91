from libc.stdint cimport uint16_t

from ..simd.kernels cimport MAX_LENGTH
from .codes cimport code_t, symbol_at


cdef struct Space:
    int length, symbols
    bint distinct
    unsigned barred_first, blank  # masks of one symbol, or 0. A blank may repeat even if `distinct`
    bint one_ordering             # whether only the lowest ordering of each multiset is wanted
    unsigned fresh  # the symbols that no guess has used; a listed code introduces them lowest first
    # The symbols that no candidate has. Where a listed code has one, it is the lowest that is legal there.
    unsigned dead
    uint16_t dead_at[MAX_LENGTH]  # by position: the dead symbols there, if replies count only `placed`


cdef Py_ssize_t list_codes(const Space *space, code_t start, Py_ssize_t most, code_t *out) noexcept nogil
cdef bint is_in(const Space *space, code_t code) noexcept nogil


cdef inline unsigned all_but_lowest(unsigned symbols) noexcept nogil:
    return symbols & (symbols - 1)


cdef inline unsigned may_follow(const Space *space, code_t head, int length) noexcept nogil:
    """Returns the symbols that can follow `head` in the lowest legal ordering of a multiset.

    Such an ordering starts with the lowest of its symbols that may come first, and the rest of it ascends.
    """
    cdef unsigned allowed = 0xFFFFu << symbol_at(head, length, 0) | space.barred_first
    if length > 1:
        allowed &= 0xFFFFu << symbol_at(head, length, length - 1)
    return allowed
