"""Splitting a position of the packed engine into its parts by a guess."""

cimport cython
from libc.stdint cimport uint8_t, uint64_t
from libc.string cimport memset

from ..simd.backends cimport kernels
from ..simd.kernels cimport MAX_PARTS, bits_in
from .codes cimport code_t
from .game cimport WIN
from .listing cimport is_in
from .meter cimport Meter
from .position cimport Position, left_after, tries_after
from .splitter cimport Split

cdef enum:
    PART_BITS = 8  # enough for a part's index


cdef inline bint ascends(const Position *at) noexcept nogil:
    cdef Py_ssize_t index
    for index in range(1, at.count):
        if at.codes[index - 1] >= at.codes[index]:
            return False
    return True


cdef inline Py_ssize_t codes_in(const Split *split) noexcept nogil:
    cdef Py_ssize_t total = split.wins
    cdef int index
    for index in range(split.count):
        total += split.parts[index].count
    return total


cdef inline int check(PackedGame game, const Position *at, const Split *split) except -1 nogil:
    """Checks a split. Cython cannot assert in `split` itself, which returns a pointer without the GIL."""
    assert ascends(at), "a position's codes must ascend"
    assert codes_in(split) == at.count, "every code must be in one part"
    assert split.count <= game.branching, "every floor relies on the branching"
    return 0


cdef inline int sort_by_size(PackedGame game, const Py_ssize_t *sizes, uint64_t *order) noexcept nogil:
    """Lists the non-empty parts besides the win, smallest first, and returns how many there are.

    Each entry of `order` is size << PART_BITS | part.
    """
    cdef int part, count = 0, index, slot
    cdef uint64_t entry
    for part in range(WIN + 1, game.parts):
        order[count] = <uint64_t>sizes[part] << PART_BITS | part
        count += sizes[part] > 0
    for index in range(1, count):
        entry, slot = order[index], index
        while slot and order[slot - 1] > entry:
            order[slot] = order[slot - 1]
            slot -= 1
        order[slot] = entry
    return count


cdef inline int count_parts(const uint8_t *part_of, const uint64_t *raw, Py_ssize_t count) noexcept nogil:
    cdef uint64_t seen = 0, seen_beyond = 0  # a bit for each part: the first 64, and any others
    cdef Py_ssize_t index
    cdef int part
    for index in range(count):
        part = part_of[raw[index]]
        if part < 64:
            seen |= <uint64_t>1 << part
        else:
            seen_beyond |= <uint64_t>1 << part - 64
    return bits_in(seen) + (bits_in(seen_beyond) if seen_beyond else 0)


cdef int most_splitting(const Shape *shape, const uint8_t *part_of, const code_t *codes, Py_ssize_t count,
                        uint64_t *raw, code_t *guess) noexcept nogil:
    """Does the work of `best_candidate` for these ascending codes. `raw` is room for a reply to each."""
    cdef Py_ssize_t candidate
    cdef int parts, most = 0
    guess[0] = codes[0]
    if count <= 2:
        return <int>count
    for candidate in range(count):
        kernels.replies(shape, codes[candidate], codes, count, raw)
        parts = count_parts(part_of, raw, count)
        if parts > most:
            most, guess[0] = parts, codes[candidate]
        if most == count:
            break
    return most


@cython.final
cdef class PackedSplitter(Splitter):
    def __init__(self, PackedGame game, Meter meter=None):
        super().__init__(meter)
        self.game, self.replies = game, Buffer()

    cdef int allows(self, const Position *at, code_t guess) except -1 nogil:
        return is_in(&self.game.guesses, guess)

    cdef Split *split(self, const Position *at, code_t guess) except NULL nogil:
        cdef Py_ssize_t sizes[MAX_PARTS]
        cdef uint64_t order[MAX_PARTS]
        cdef code_t *next[MAX_PARTS]
        cdef Py_ssize_t index, count = at.count
        cdef int part, slot, left = left_after(at), tries = tries_after(at)
        cdef const uint8_t *part_of = self.game.grouping.part_of
        cdef const code_t *codes = at.codes
        cdef Split *split = self.new_split(at, self.game.parts)
        self.meter.spend(count)
        cdef uint64_t *raw = <uint64_t *>self.replies.reserve(count * sizeof(uint64_t))

        # 1. Count each part.
        kernels.replies(&self.game.shape, guess, codes, count, raw)
        memset(sizes, 0, self.game.parts * sizeof(Py_ssize_t))
        for index in range(count):
            sizes[part_of[raw[index]]] += 1

        # 2. Make room for each part.
        split.count, split.wins = sort_by_size(self.game, sizes, order), sizes[WIN] > 0
        next[WIN] = <code_t *>(split.parts + self.game.parts)
        cdef code_t *free = next[WIN] + sizes[WIN]
        for slot in range(split.count):
            part = order[slot] & (1 << PART_BITS) - 1
            split.parts[slot] = Position(
                free, sizes[part], at, guess, self.game.reply_of[part], at.depth + 1, left, tries)
            next[part] = free
            free += sizes[part]

        # 3. Deal the codes out.
        for index in range(count):
            part = part_of[raw[index]]
            next[part][0] = codes[index]
            next[part] += 1
        check(self.game, at, split)
        return split

    cdef int best_candidate(self, const Position *at, code_t *guess) except -1 nogil:
        cdef uint64_t *raw = <uint64_t *>self.replies.reserve(at.count * sizeof(uint64_t))
        return most_splitting(&self.game.shape, self.game.grouping.part_of, at.codes, at.count, raw, guess)
