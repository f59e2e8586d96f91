"""For each guess, all of a game's secrets grouped by their replies. A batch (see batch.pyx) reads these."""

cimport cython
from cpython.pythread cimport (WAIT_LOCK, PyThread_acquire_lock, PyThread_allocate_lock, PyThread_free_lock,
                               PyThread_release_lock)
from libc.stdint cimport uint8_t
from libc.string cimport memset

from ..sets.position cimport Position
from ..simd.kernels cimport LANES, Lanes
from .kernels cimport STARTS_GROUP

cdef enum:
    REPLIES = 256
    QUAD = 4
    # A group that holds over one secret in so many is left out, and counted as a part of every set. In Wordle
    # that halves the work of a batch, and adds about one part to a cap.
    LARGE_SHARE = 16


cdef Py_ssize_t plan_groups(Groups self, const uint8_t *replies, int *starts,
                            Grouped *grouped) noexcept nogil:
    """Finds where each reply's group starts among one guess's ranks, or -1 if the group is left out."""
    cdef Py_ssize_t rank, count = self.secrets.position.count
    # In hard mode, a set's legal guesses share its known symbols, so the set often misses a large group.
    cdef Py_ssize_t largest = count if self.game.hard else max(count // LARGE_SHARE, QUAD)
    cdef int reply, size
    memset(starts, 0, REPLIES * sizeof(int))
    for rank in range(count):
        starts[replies[rank]] += 1
    grouped.count, grouped.large = starts[self.game.win], 0  # the first quad counts the win a second time
    for reply in range(REPLIES):
        size, starts[reply] = starts[reply], -1
        if size > largest:
            grouped.large += 1
        elif size:
            starts[reply] = QUAD * grouped.count
            grouped.count += (size + QUAD - 1) // QUAD
    return grouped.count


cdef void write_groups(Groups self, const uint8_t *replies, const int *starts,
                       Grouped *grouped) noexcept nogil:
    cdef uint16_t *ranks = <uint16_t *>grouped.quads
    cdef Py_ssize_t rank, count = self.secrets.position.count
    cdef int ends[REPLIES]
    cdef int reply
    for rank in range(QUAD * grouped.count):
        ranks[rank] = <uint16_t>count  # the padding, which no set holds
    for reply in range(REPLIES):
        ends[reply] = starts[reply]
    for rank in range(count):
        reply = replies[rank]
        if starts[reply] >= 0:
            ranks[ends[reply]] = <uint16_t>rank
            ends[reply] += 1
    for reply in range(REPLIES):
        if starts[reply] >= 0:
            ranks[starts[reply]] += STARTS_GROUP
    if starts[self.game.win] >= 0:
        ranks[0] = ranks[starts[self.game.win]]


cdef int group_block(Groups self, Py_ssize_t block, uint8_t *replies) except -1 nogil:
    """`replies` is room for every secret's reply to each guess of the block."""
    cdef const Position *secrets = self.secrets.position
    cdef Grouped *grouped = <Grouped *>self.by_guess.memory.data + block * LANES
    cdef int lane, lanes = <int>min(LANES, self.game.guesses - block * LANES)
    cdef int starts[LANES][REPLIES]
    cdef Py_ssize_t rank, quads = 0
    cdef Lanes *row
    for rank in range(secrets.count):
        row = self.game.row_of(secrets.codes[rank]) + block
        for lane in range(LANES):
            replies[lane * secrets.count + rank] = row[0][lane]
    for lane in range(lanes):
        quads += plan_groups(self, replies + lane * secrets.count, starts[lane], grouped + lane)
    cdef Quad *free = <Quad *>self.quads.reserve(block, quads * sizeof(Quad))
    for lane in range(lanes):
        grouped[lane].quads = free
        free += grouped[lane].count
        write_groups(self, replies + lane * secrets.count, starts[lane], grouped + lane)
    return 0


@cython.final
cdef class Groups:
    """The groups are made when they are first needed, unless they could take over `most_bytes`.

    Threads may share them.
    """

    def __init__(self, ListedGame game, Root secrets, size_t most_bytes):
        cdef Py_ssize_t rank, count = secrets.position.count
        cdef size_t ranks = game.guesses * (count + (QUAD - 1) * min(count, REPLIES) + QUAD)
        self.game, self.secrets, self.work = game, secrets, ranks // 2
        # Where replies are few, a cap says little about a large set.
        self.are_usable = (
            game.shape.reply_bytes == 1 and not game.reply_count and ranks * sizeof(uint16_t) <= most_bytes)
        self.by_guess, self.rank_buffer, self.quads = Buffer(), Buffer(), BufferList(game.blocks + 1)
        self.ranks = <uint16_t *>self.rank_buffer.reserve(game.guesses * sizeof(uint16_t))
        for rank in range(count):
            self.ranks[secrets.position.codes[rank]] = <uint16_t>rank
        self.lock = PyThread_allocate_lock()
        if self.lock == NULL:
            raise MemoryError

    def __dealloc__(self):
        if self.lock:
            PyThread_free_lock(self.lock)

    cdef const Grouped *of_every_guess(self) except NULL nogil:
        cdef uint8_t *scratch
        PyThread_acquire_lock(self.lock, WAIT_LOCK)
        try:
            self.by_guess.reserve(self.game.guesses * sizeof(Grouped))
            scratch = <uint8_t *>self.quads.reserve(self.game.blocks, self.secrets.position.count * LANES)
            while self.blocks_done < self.game.blocks:
                group_block(self, self.blocks_done, scratch)
                self.blocks_done += 1
        finally:
            PyThread_release_lock(self.lock)
        return <const Grouped *>self.by_guess.memory.data
