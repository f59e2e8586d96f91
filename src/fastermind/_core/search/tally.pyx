"""One pass of every guess over a set, kept: how many parts each makes, and the floor that they put under it.

It bounds the set by one step, lists the guesses that a budget leaves, and orders the set's reply table.
"""

cimport cython
from libc.stdint cimport UINT16_MAX

from ..ranking.guesses cimport Page, fill_block
from ..ranking.rater cimport fill_octets
from ..sets.codes cimport rounded_up
from ..sets.position cimport MAX_DEPTH
from ..simd.backends cimport kernels
from ..simd.kernels cimport CAN_WIN, LANES, MAX_PARTS, MAX_ROWS, Lanes, Octet, Room
from .caps cimport found_in_three, tighter


cdef Tally *make_room(Tallies self, const Position *at) except NULL nogil:
    """Each part of a guess has a place of its own, so their tallies last until the next guess is tried."""
    cdef size_t guesses = rounded_up(self.game.guess_count, LANES), header = rounded_up(sizeof(Tally), LANES)
    cdef size_t size = header + 3 * guesses + rounded_up(2 * guesses // LANES, LANES)
    cdef uint8_t *places = <uint8_t *>self.tallies.reserve(at.depth, self.game.parts * size)
    cdef Tally *tally = <Tally *>(places + self.caps.part_of[at.reply] * size)
    tally.at, tally.ranks = at, <uint8_t *>tally + header
    tally.floors = <uint16_t *>(tally.ranks + guesses)
    tally.lowest = tally.floors + guesses
    return tally


cdef Lanes *choose_guesses(Tallies self, Tally *tally) except NULL nogil:
    """Returns their blocks."""
    cdef const Position *at = tally.at
    cdef const Page *page
    cdef Lanes *blocks
    cdef int rows = 2 * self.game.length, block, block_count = <int>rounded_up(at.count, LANES) // LANES
    if self.context.candidates_only:
        tally.count = <int>at.count
        blocks = <Lanes *>self.blocks.reserve(block_count * rows * sizeof(Lanes))
        for block in range(block_count):
            fill_block(self.game, at.codes + block * LANES, min(LANES, tally.count - block * LANES),
                       blocks + block * rows)
        return blocks
    # A symbol that no candidate has stays dead in every subset, but a fresh one does not stay fresh.
    self.symmetry.study(at, False)
    tally.space = self.symmetry.space
    tally.space.fresh = 0
    page = self.context.pages.page(&tally.space, 0)
    tally.count = <int>page.count
    return page.blocks


cdef Cap cap_of(const uint8_t *ranks, int count) noexcept nogil:
    cdef uint8_t parts = 0, highest = 0
    cdef int index
    for index in range(count):
        parts, highest = max(parts, <uint8_t>(ranks[index] % CAN_WIN)), max(highest, ranks[index])
    return Cap(parts, max(parts, highest - CAN_WIN + 2))


@cython.final
cdef class Tallies:
    def __init__(self, Context context, Caps caps):
        assert context.game.guess_count <= MOST_GUESSES, "one page holds every guess"
        self.context, self.game, self.caps = context, context.game, caps
        self.symmetry = Symmetry(self.game)
        self.tallies, self.octets, self.blocks = BufferList(MAX_DEPTH + 1), Buffer(), Buffer()

    cdef const Tally *make(self, const Position *at, Cap cap) except NULL nogil:
        """For a set of up to MAX_ROWS codes, under a cap that is known for it."""
        cdef Tally *tally = make_room(self, at)
        cdef Octet *octets = <Octet *>self.octets.reserve(MAX_ROWS // 8 * sizeof(Octet))
        cdef Lanes *blocks = choose_guesses(self, tally)
        cdef Room rooms[MAX_PARTS]
        cdef Cap of_part
        cdef int part, block
        for part in range(self.game.parts):
            of_part = tighter(cap, self.caps.by_part[part])
            rooms[part] = Room(max(1, of_part.most - 1), <uint16_t>found_in_three(of_part))
        fill_octets(self.game, at.codes, at.count, octets)
        tally.least = UINT16_MAX
        for block in range(rounded_up(tally.count, LANES) // LANES):
            tally.lowest[block] = <uint16_t>kernels.tally(
                &self.game.shape, &self.game.grouping, octets, <int>at.count, rooms,
                blocks + block * 2 * self.game.length,
                tally.ranks + block * LANES, tally.floors + block * LANES)
            tally.least = min(tally.least, tally.lowest[block])
        tally.cap = cap_of(tally.ranks, tally.count)
        self.context.meter.spend(tally.count * at.count // 16)
        return tally

    cdef const code_t *guesses_of(self, const Tally *tally) except NULL nogil:
        """Valid until the next page is asked for."""
        if self.context.candidates_only:
            return tally.at.codes
        return self.context.pages.page(&tally.space, 0).codes

    cdef code_t favourite(self, const Tally *tally) except? 0 nogil:
        """The first guess with the least floor."""
        cdef int index = 0
        while tally.lowest[index // LANES] != tally.least:
            index += LANES
        while tally.floors[index] != tally.least:
            index += 1
        return self.guesses_of(tally)[index]

    cdef Py_ssize_t list_moves(self, const Tally *tally, int64_t budget, RatedGuess **moves) except -1 nogil:
        """The guesses whose floors are below the budget, less most twins. There is room to sort them."""
        cdef const code_t *guesses = self.guesses_of(tally)
        cdef Py_ssize_t count = 0
        cdef int block, index
        moves[0] = <RatedGuess *>self.context.moves.reserve(tally.at.depth, 2 * tally.count * sizeof(RatedGuess))
        self.symmetry.study(tally.at, True)
        for block in range(rounded_up(tally.count, LANES) // LANES):
            if tally.lowest[block] < budget:
                for index in range(block * LANES, min(tally.count, (block + 1) * LANES)):
                    if tally.floors[index] < budget and self.symmetry.is_worth_trying(guesses[index]):
                        moves[0][count] = RatedGuess(tally.floors[index], guesses[index])
                        count += 1
        return count
