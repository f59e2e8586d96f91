from libc.stdint cimport uint64_t

from ..sets.codes cimport code_t, scrambled
from ..sets.memory cimport Buffer
from ..sets.position cimport Position
from ..sets.splitter cimport Splitter
from ..simd.kernels cimport LANES, Lanes
from .game cimport ListedGame, pegs_of
from .kernels cimport Scan


cdef struct Numbering:
    # Numbers the replies to one guess from 0, in the order in which they first come. It is a hash table whose
    # entries are `base` plus a number, so the entries of earlier guesses, which are lower, need no clearing.
    uint64_t *entries
    uint64_t *replies  # by number
    uint64_t base
    uint64_t mask      # 0 where a reply's number is its own place in the table
    uint64_t count


cdef class ListedSplitter(Splitter):
    cdef ListedGame game
    cdef Lanes **rows  # by a secret's number: its row, or NULL until `scan_of` has been given the secret
    cdef Buffer row_pointers, scanned_rows, entries, replies, scratch
    cdef uint64_t next_base, slots

    cdef int start_numbering(self, Py_ssize_t codes, Numbering *numbering) except -1 nogil
    cdef int scan_of(self, const Position *at, const uint64_t *guesses, Scan *scan) except -1 nogil
    cdef int parts_of(self, const Position *at, code_t guess, int least) except -1 nogil


cdef inline uint64_t part_number(Numbering *numbering, uint64_t reply) noexcept nogil:
    cdef uint64_t slot = reply, entry
    if numbering.mask:
        slot = scrambled(reply) & numbering.mask
        while (numbering.entries[slot] >= numbering.base and
               numbering.replies[numbering.entries[slot] - numbering.base] != reply):
            slot = slot + 1 & numbering.mask
    entry = numbering.entries[slot]
    cdef uint64_t is_new = entry < numbering.base
    entry += (numbering.base + numbering.count - entry) & -is_new  # a branch here would be hard to predict
    numbering.entries[slot], numbering.replies[numbering.count] = entry, reply
    numbering.count += is_new
    return entry - numbering.base


cdef inline uint64_t reply_in(Lanes *block, size_t lane, int reply_bytes) noexcept nogil:
    """Reads a reply's number from one block of a row."""
    cdef uint64_t reply = block[0][lane]
    cdef int byte
    for byte in range(1, reply_bytes):
        reply |= <uint64_t>block[byte][lane] << 8 * byte
    return reply


cdef inline uint64_t reply_between(ListedSplitter self, code_t secret, code_t guess) noexcept nogil:
    cdef int reply_bytes = self.game.shape.reply_bytes
    if self.rows == NULL or self.rows[secret] == NULL:
        return self.game.score(secret, pegs_of(self.game, guess))
    return reply_in(self.rows[secret] + guess // LANES * reply_bytes, guess % LANES, reply_bytes)
