"""Which guesses are legal at a position of a search. Only hard mode, or `candidates_only`, rules any out.

_game/hard.py states the *demands* of hard mode, and works them out for the position where a search starts.
This module adds the demands of the turns that the search itself plays.
"""

cimport cython
from libc.stdint cimport uint8_t
from libc.string cimport memcpy, memset

from ..sets.codes cimport scrambled
from ..sets.position cimport Root
from ..sets.reply_numbers cimport ABSENT, GREEN, mark_at
from ..simd.kernels cimport LANES
from ..wide.kernels cimport WIDE_LENGTH, WIDE_LETTERS
from .game cimport pegs_of


cdef struct Demands:
    uint8_t greens[WIDE_LENGTH]       # by position: 1 + the symbol that a guess must have there, or else 0
    uint8_t copies[WIDE_LETTERS + 1]  # by symbol: the least number of copies that a guess must have


cdef struct Origin:
    # The parent of the position where a search starts.
    Position position
    Demands demands


def new_root(bytes codes, int left, int tries, greens, copies):
    """Returns where a search starts. The demands are pairs (position, symbol) and (symbol, least copies)."""
    cdef Root root = Root(codes, (), left, tries)
    cdef Position start = root.position[0]
    cdef size_t size = sizeof(Origin) + sizeof(Position)
    cdef Origin *origin = <Origin *>memset(root.line.reserve(size), 0, size)
    for position, symbol in greens:
        origin.demands.greens[position] = 1 + symbol
    for symbol, count in copies:
        origin.demands.copies[symbol] = count
    start.parent, root.position = &origin.position, <Position *>(origin + 1)
    root.position[0] = start
    return root


cdef void find_demands(ListedGame game, const Position *at, Demands *demands) noexcept nogil:
    if at.depth == 0:
        demands[0] = (<const Origin *>at.parent).demands
        return
    find_demands(game, at.parent, demands)
    cdef const uint8_t *pegs = pegs_of(game, at.guess)
    cdef uint8_t marked[WIDE_LETTERS + 1]
    cdef int position, mark, symbol
    memset(marked, 0, sizeof(marked))
    for position in range(game.shape.length):
        mark, symbol = mark_at(at.reply, position), pegs[position]
        marked[symbol] += mark != ABSENT
        demands.copies[symbol] = max(demands.copies[symbol], marked[symbol])
        if mark == GREEN:
            demands.greens[position] = 1 + symbol


cdef bint keeps_demands(ListedGame game, const Position *at, code_t guess) noexcept nogil:
    cdef Demands demands
    cdef const uint8_t *pegs = pegs_of(game, guess)
    cdef int position, symbol
    find_demands(game, at, &demands)
    for position in range(game.shape.length):
        if demands.greens[position] and demands.greens[position] != 1 + pegs[position]:
            return False
        demands.copies[pegs[position]] -= demands.copies[pegs[position]] > 0
    for symbol in range(game.shape.symbols):
        if demands.copies[symbol]:
            return False
    return True


cdef uint64_t hash_of_demands(ListedGame game, const Position *at) noexcept nogil:
    """The hash is 0 where nothing is demanded."""
    if not game.hard:
        return 0
    cdef Demands demands
    cdef uint64_t hashed = 0, word
    cdef size_t index
    find_demands(game, at, &demands)
    for index in range(sizeof(Demands) // sizeof(word)):  # this leaves out a blank, which is never demanded
        memcpy(&word, <uint8_t *>&demands + index * sizeof(word), sizeof(word))
        hashed = scrambled(hashed + word)
    return hashed


cdef inline uint64_t *bitmap(LegalGuesses self, int kind, int symbol) noexcept nogil:
    """Returns a bit for each guess that has the symbol at the position `kind`.

    From `kind = length` on, the bits are those of the guesses with over `kind - length` copies of the symbol.
    """
    return <uint64_t *>self.bitmaps.memory.data + (kind * self.game.shape.symbols + symbol) * self.game.blocks


cdef int draw_bitmaps(LegalGuesses self) except -1:
    cdef int length = self.game.shape.length, position, symbol
    cdef size_t size = 2 * length * self.game.shape.symbols * self.game.blocks * sizeof(uint64_t)
    cdef uint8_t copies[WIDE_LETTERS]
    cdef Py_ssize_t guess
    memset(self.bitmaps.reserve(size), 0, size)
    for guess in range(self.game.guesses):
        memset(copies, 0, sizeof(copies))
        for position in range(length):
            symbol = pegs_of(self.game, guess)[position]
            if symbol < self.game.shape.symbols:
                bitmap(self, position, symbol)[guess // LANES] |= <uint64_t>1 << guess % LANES
                bitmap(self, length + copies[symbol], symbol)[guess // LANES] |= <uint64_t>1 << guess % LANES
                copies[symbol] += 1
    return 0


cdef inline void intersect(uint64_t *chosen, const uint64_t *others, Py_ssize_t blocks) noexcept nogil:
    cdef Py_ssize_t block
    for block in range(blocks):
        chosen[block] &= others[block]


@cython.final
cdef class LegalGuesses:
    def __init__(self, ListedGame game, bint candidates_only):
        self.game, self.candidates_only, self.bitmaps, self.chosen = game, candidates_only, Buffer(), Buffer()
        self.chosen.reserve(game.blocks * sizeof(uint64_t))
        if game.hard:
            draw_bitmaps(self)

    cdef uint64_t *at(self, const Position *at) noexcept nogil:
        """Returns a bit for each legal guess. The bits last until the next call, and may be changed."""
        cdef uint64_t *chosen = <uint64_t *>self.chosen.memory.data
        cdef Py_ssize_t index, blocks = self.game.blocks
        cdef int length = self.game.shape.length, position, symbol
        cdef Demands demands
        if self.candidates_only:  # a candidate keeps every demand
            memset(chosen, 0, blocks * sizeof(uint64_t))
            for index in range(at.count):
                chosen[at.codes[index] // LANES] |= <uint64_t>1 << at.codes[index] % LANES
            return chosen
        memset(chosen, 0xFF, blocks * sizeof(uint64_t))
        chosen[blocks - 1] >>= blocks * LANES - self.game.guesses
        if self.game.hard:
            find_demands(self.game, at, &demands)
            for position in range(length):
                if demands.greens[position]:
                    intersect(chosen, bitmap(self, position, demands.greens[position] - 1), blocks)
            for symbol in range(self.game.shape.symbols):
                if demands.copies[symbol]:
                    intersect(chosen, bitmap(self, length + demands.copies[symbol] - 1, symbol), blocks)
        return chosen
