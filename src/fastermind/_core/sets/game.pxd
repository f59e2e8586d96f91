from libc.stdint cimport int64_t, uint8_t

from ..simd.kernels cimport MAX_PARTS, Grouping, Shape
from .listing cimport Space


cdef enum:
    WIN = 0  # the part that holds the guess itself


cdef struct Pattern:
    # The outcomes that one call of the kernel `match` keeps: bit n of a field is set if the number n is
    # wanted.
    unsigned commons, placeds


cdef class PackedGame:
    cdef Shape shape
    cdef int length, symbols           # a blank is the last of the symbols
    cdef Space secrets, guesses
    cdef int64_t guess_count
    cdef unsigned free_positions       # a bit for each position that can be moved without changing the game
    cdef unsigned free_symbols         # a bit for each symbol that can be renamed without changing the game
    cdef Grouping grouping
    cdef int parts                     # how many replies a player can tell apart, the win included
    cdef int branching                 # no guess makes more non-empty parts than this, besides the win
    cdef bint orderless                # whether only the win tells orderings apart; see orderings.pxd
    cdef bint ignores_common           # whether a part depends on nothing but the symbols placed
    cdef uint8_t reply_of[MAX_PARTS]   # by part: its reply, as `reply_byte` packs it
    cdef Pattern patterns[MAX_PARTS]   # grouped by part; no possible outcome matches two patterns
    cdef int first_pattern[MAX_PARTS + 1]  # by part: its first index in `patterns`; then the end
    cdef tuple typical_lengths


cdef inline uint8_t reply_byte(int placed, int misplaced) noexcept nogil:
    return <uint8_t>(placed << 4 | misplaced)
