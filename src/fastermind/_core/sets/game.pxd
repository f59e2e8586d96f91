from libc.stdint cimport int64_t, uint8_t

from ..simd.kernels cimport MAX_PARTS, Grouping, Shape
from .listing cimport Space


cdef enum:
    WIN = 0  # the part that holds the guess itself


cdef struct Pattern:
    # The outcomes that one call of the kernel `match` keeps. Each field has a bit for each number wanted.
    unsigned commons, placeds


cdef class PackedGame:
    cdef Shape shape
    cdef int length, symbols           # a blank is the last of the symbols
    cdef Space secrets, guesses
    cdef int64_t guess_count
    cdef unsigned free_positions       # reordering these maps secrets to secrets and guesses to guesses
    cdef unsigned free_symbols         # and so does renaming these
    cdef Grouping grouping
    cdef int parts                     # the replies that a player can tell apart, the win included
    cdef int branching                 # no guess makes more non-empty parts than this, besides the win
    cdef bint orderless                # whether what sets/orderings.pxd says holds
    cdef bint ignores_common           # whether a part depends on nothing but the symbols placed
    cdef uint8_t reply_of[MAX_PARTS]   # by part
    cdef Pattern patterns[MAX_PARTS]   # part by part. No outcome that can happen is in two
    cdef int first_pattern[MAX_PARTS + 1]  # by part, and then the end
    cdef tuple typical_lengths


cdef inline uint8_t reply_byte(int placed, int misplaced) noexcept nogil:
    return <uint8_t>(placed << 4 | misplaced)
