"""A swarm of 64 random walks (Metropolis) towards the codes that fit the clues.

A *walker* is a code that moves by changing one peg or swapping two. Each walker has one *lane*, which is one
byte of every vector. An *aim* is a number placed or in common that a clue asks for, and a walker's *error* is
the sum of its distances from all the aims. The *chill* is the inverse of a temperature: a move that raises
the error by `rise` is made with a chance of (15/16) ** (chill * rise). So at any chill, the codes that fit
are all equally likely in the long run.
"""

cimport cython
from libc.stdlib cimport abs
from libc.string cimport memset

from ..simd.kernels cimport bits_in, lowest_bit
from .dice cimport below, roll
from .game cimport Clue, WideGame, highest_bit, outcome_of, spell_secret
from .kernels cimport MAX_AIMS, WIDE_LENGTH, WIDE_STEP, WIDE_SYMBOLS, Aim, WideCode, wide_kernels


cdef bint aim_at(const Clue *clue, uint64_t numbers, Aim *aim) noexcept nogil:
    """Fills in an aim from `numbers`, which has a bit for each number that the clue allows.

    Returns False if the clue allows more than two numbers. Walkers cannot steer by such an aim, so it is
    dropped, and sampling.pyx checks the codes that they find against every clue.
    """
    aim.guess, aim.low, aim.gap = clue.guess, lowest_bit(numbers), highest_bit(numbers) - lowest_bit(numbers)
    return bits_in(numbers) <= 2


cdef inline int distance(int number, const Aim *aim) noexcept nogil:
    return min(abs(number - aim.low), abs(number - aim.low - aim.gap))


@cython.final
cdef class Swarm:
    """The walkers, which start as codes drawn uniformly from all the secrets."""

    def __init__(self, Clues clues, uint64_t seed):
        cdef WideGame game = clues.game
        cdef int lane
        assert game.shape.symbols <= WIDE_SYMBOLS, "the words of a list are never searched for"
        self.clues, self.meter, self.memory, self.dice = clues, Meter(), Buffer(), seed
        self.walkers = <Walkers *>self.memory.reserve(sizeof(Walkers))
        memset(self.walkers, 0, sizeof(Walkers))
        self.walkers.shape = game.shape
        self.walkers.distinct, self.walkers.barred_first = game.secrets.distinct, game.secrets.barred_first
        self.take_aim()
        self.shuffle()
        for lane in range(LANES):
            self.start(lane)
        self.move_work = 40 + game.shape.symbols + 4 * (self.walkers.placed_count + self.walkers.common_count)
        if game.shape.length == 1:
            self.swaps = 0
        elif game.secrets.distinct and game.shape.length == game.shape.symbols:
            self.swaps = 16
        else:  # a swap leaves the numbers in common alone, so it helps most where both kinds of aim apply
            self.swaps = 8 if self.walkers.placed_count and self.walkers.common_count else 2

    cdef void take_aim(self) noexcept nogil:
        cdef Walkers *walkers = self.walkers
        cdef const Clue *clue
        cdef Py_ssize_t index
        for index in range(max(0, self.clues.count - MAX_AIMS), self.clues.count):
            clue = &self.clues.items[index]
            walkers.placed_count += aim_at(
                clue, self.clues.game.placeds[clue.part], &walkers.placed_aims[walkers.placed_count])
            if not self.clues.game.ignores_common:
                walkers.common_count += aim_at(
                    clue, self.clues.game.commons[clue.part], &walkers.common_aims[walkers.common_count])

    cdef void shuffle(self) noexcept nogil:
        """Shuffles `pack`, from which each change reads a symbol for every lane, and fills `resting`.

        About one lane in 16 rests during each move, so that two walkers that meet do not stay in step.
        """
        cdef int size = DEALS * self.walkers.shape.symbols, index, other
        for index in range(size):
            other = below(&self.dice, index + 1)
            self.pack[index] = self.pack[other]
            self.pack[other] = index // DEALS
        for index in range(size + LANES):
            self.pack[index], self.resting[index] = self.pack[index % size], below(&self.dice, 16) == 0

    cdef void start(self, int lane) noexcept nogil:
        cdef Walkers *walkers = self.walkers
        cdef uint8_t pegs[WIDE_LENGTH]
        cdef WideCode code
        cdef int position = 0, symbol, index, number
        while position < walkers.shape.length:
            symbol = below(&self.dice, walkers.shape.symbols)
            if not (walkers.distinct and walkers.counts[symbol][lane]
                    or position == 0 and symbol == walkers.barred_first):
                pegs[position] = walkers.pegs[position][lane] = symbol
                walkers.counts[symbol][lane] += 1
                position += 1
        spell_secret(&walkers.shape, pegs, &code)
        for index in range(walkers.placed_count):
            number = outcome_of(&walkers.shape, &code, &walkers.placed_aims[index].guess) % WIDE_STEP
            walkers.placed[index][lane] = number - walkers.placed_aims[index].low
            walkers.error[lane] += distance(number, &walkers.placed_aims[index])
        for index in range(walkers.common_count):
            number = outcome_of(&walkers.shape, &code, &walkers.common_aims[index].guess) // WIDE_STEP
            walkers.common[index][lane] = number - walkers.common_aims[index].low
            walkers.error[lane] += distance(number, &walkers.common_aims[index])

    cdef void set_chill(self, int chill) noexcept nogil:
        cdef uint64_t chance = 0xFFFFFFFF, odds = 0xFFFFFFFF
        cdef int rise, _step
        for _step in range(chill):
            chance -= chance >> 4
        for rise in range(MOST_TOLERATED):
            odds = odds * chance >> 32
            self.odds[rise] = <uint32_t>odds

    cdef int walk(self, int64_t moves) except -1 nogil:
        """Makes `moves` moves. Lanes share each move's positions and tolerance, but not its symbols."""
        cdef int length = self.walkers.shape.length, size = DEALS * self.walkers.shape.symbols
        cdef int tolerance, first, second
        cdef const uint8_t *resting
        cdef const uint8_t *symbols
        cdef uint64_t luck
        cdef int64_t _move
        for _move in range(moves):
            luck, tolerance = roll(&self.dice), 0
            while <uint32_t>luck < self.odds[tolerance]:
                tolerance += 1
            first, resting = below(&self.dice, length), self.resting + below(&self.dice, size)
            if <int>(luck >> 60) < self.swaps:
                second = below(&self.dice, length - 1)
                second += second >= first
                wide_kernels().swap(self.walkers, min(first, second), max(first, second), tolerance, resting)
            else:
                symbols = self.pack + below(&self.dice, size)
                wide_kernels().change(self.walkers, first, symbols, tolerance, resting)
        return self.meter.spend(moves * self.move_work)

    cdef void read(self, int lane, uint8_t *code) noexcept nogil:
        cdef int position
        for position in range(self.walkers.shape.length):
            code[position] = self.walkers.pegs[position][lane]
