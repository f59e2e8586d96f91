"""Listing the codes of a space in ascending order.

A *space* describes the legal codes. It may also ask to leave out a code that has a lower *twin*, which is a
code that is equally good as a guess (see ranking/symmetry.pyx).
"""

from ..simd.kernels cimport lowest_bit
from .codes cimport extended, joined, symbol_at


cdef struct Listing:
    const Space *space
    code_t start
    code_t *next
    code_t *end


cdef Py_ssize_t list_codes(const Space *space, code_t start, Py_ssize_t most, code_t *out) noexcept nogil:
    """Writes up to `most` codes, from `start` on, and returns how many."""
    cdef Listing listing = Listing(space, start, out, out + most)
    if space.length == 0:
        out[0] = 0
        return 1
    descend(&listing, 0, space.length, 0)
    return listing.next - out


cdef bint is_in(const Space *space, code_t code) noexcept nogil:
    """Whether a code is legal, even if a listing would leave it out for having a lower twin."""
    cdef unsigned barred = space.barred_first, spent = 0
    cdef int position, symbol
    for position in range(space.length):
        symbol = symbol_at(code, space.length, position)
        if symbol >= space.symbols or barred >> symbol & 1:
            return False
        spent |= 1u << symbol & ~space.blank
        barred = spent if space.distinct else 0
    return code >> 4 * space.length == 0


cdef void descend(Listing *listing, code_t head, int missing, unsigned used) noexcept nogil:
    """Lists the codes that add `missing` symbols to a head, which has the symbols in `used`."""
    cdef const Space *space = listing.space
    cdef unsigned spent = used & ~space.blank if space.distinct else 0
    cdef unsigned barred = spent | all_but_lowest(space.fresh & ~used) | all_but_lowest(space.dead & ~spent)
    cdef unsigned allowed = (1u << space.symbols) - 1 & ~barred
    cdef code_t code
    cdef int symbol
    allowed &= ~all_but_lowest(space.dead_at[space.length - missing])
    if missing == space.length:
        allowed &= ~space.barred_first
    elif space.one_ordering:
        allowed &= may_follow(space, head, space.length - missing)
    while allowed and listing.next < listing.end:
        symbol = lowest_bit(allowed)
        allowed = all_but_lowest(allowed)
        code = extended(head, symbol)
        if joined(code + 1, 0, missing - 1) <= listing.start:  # every code with this head is too low
            continue
        if missing > 1:
            descend(listing, code, missing - 1, used | 1u << symbol)
        else:
            listing.next[0] = code
            listing.next += 1
