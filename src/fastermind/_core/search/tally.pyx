"""A set's *tally* records, for every guess, its number of parts and its *floor*: a lower bound on its cost.

The exact search uses a tally to bound the set, to list the guesses that may cost less than a budget, and to
order the set's reply table. A part's floor comes from its size and its *cap* (see caps.pyx).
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
    """Reserves a tally. Each part of a guess has its own slot, so tallying one part overwrites no other."""
    cdef size_t guesses = rounded_up(self.game.guess_count, LANES), header = rounded_up(sizeof(Tally), LANES)
    cdef size_t size = header + 3 * guesses + rounded_up(2 * guesses // LANES, LANES)
    cdef uint8_t *places = <uint8_t *>self.tallies.reserve(at.depth, self.game.parts * size)
    cdef Tally *tally = <Tally *>(places + self.caps.part_of[at.reply] * size)
    tally.at, tally.ranks = at, <uint8_t *>tally + header
    tally.floors = <uint16_t *>(tally.ranks + guesses)
    tally.lowest = tally.floors + guesses
    return tally


cdef Lanes *choose_guesses(Tallies self, Tally *tally) except NULL nogil:
    """Decides which guesses the tally covers, and returns them in blocks for the kernel."""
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
    # Leave out a guess whose twin differs in dead symbols, but not one whose twin differs in fresh symbols
    # (ranking/symmetry.pyx has these terms). The guesses must serve every subset too, where a dead symbol is
    # still dead but a fresh one may have been used.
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
        """Tallies a set of up to MAX_ROWS codes. `cap` must hold for the set, and tightens the floors."""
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
        """The tallied guesses, in the tally's order. The array is valid until another page is asked for."""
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
        """Lists and counts the guesses whose floors are below the budget, leaving out most twins.

        The list has room for as many entries again, which `merge_sort` needs.
        """
        cdef const code_t *guesses = self.guesses_of(tally)
        cdef Py_ssize_t count = 0
        cdef int block, index
        moves[0] = <RatedGuess *>self.context.moves.reserve(
            tally.at.depth, 2 * tally.count * sizeof(RatedGuess))
        self.symmetry.study(tally.at, True)
        for block in range(rounded_up(tally.count, LANES) // LANES):
            if tally.lowest[block] < budget:
                for index in range(block * LANES, min(tally.count, (block + 1) * LANES)):
                    if tally.floors[index] < budget and self.symmetry.is_worth_trying(guesses[index]):
                        moves[0][count] = RatedGuess(tally.floors[index], guesses[index])
                        count += 1
        return count
