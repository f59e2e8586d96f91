"""The complete search, which lists every code that fits the clues if there are few and the budget lasts.

The number of symbols that a secret has in common with a guess depends only on the secret's multiset. So the
search first chooses how many copies of each symbol there are. It then arranges each multiset that fits, so
that the numbers placed fit too.

In arranging, a *cell* is a symbol at a position, and a *line* is a set of cells of which a code must take an
allowed number. The cells of a clue's guess are a line, and so are all the cells of one symbol. When a line
has enough cells taken, its other cells are struck out. When it needs all its open cells, they are taken.
"""

cimport cython
from libc.stdint cimport int64_t, uint8_t, uint32_t, uint64_t
from libc.string cimport memset

from ..sets.memory cimport Buffer
from ..sets.meter cimport Meter
from ..simd.kernels cimport lowest_bit
from .game cimport Clue, Clues, WideGame, answered, highest_bit
from .kernels cimport WIDE_LENGTH, WIDE_STEP, WIDE_SYMBOLS

cdef enum:
    MOST_CLUES = 64  # only this many of the latest clues prune; the others just check the codes found
    LINES = MOST_CLUES + WIDE_SYMBOLS  # the clues' lines come first, then the symbols'
    MULTISET_WORK = 25  # units of work for each number of copies that is tried
    GRID_WORK = 400     # units of work for each cell that is tried


cdef struct Grid:
    uint64_t symbols[WIDE_LENGTH]  # by position: a bit for each symbol that may still be there
    uint8_t choices[WIDE_LENGTH]   # by position: how many symbols may still be there
    uint32_t unfilled              # a bit for each position that has no symbol yet
    uint32_t open[LINES]           # by line: the positions of its cells that are neither taken nor struck
    uint8_t taken[LINES]
    uint8_t most[LINES]            # by line: how many of its cells are taken or open


@cython.final
cdef class Search:
    cdef WideGame game
    cdef Clues clues
    cdef const Clue *pruning
    cdef int clue_count, length, symbols
    cdef Meter meter
    cdef int64_t budget
    cdef Buffer found
    cdef Py_ssize_t count, limit
    cdef bint given_up

    cdef uint8_t order[WIDE_SYMBOLS]                     # the order in which symbols get their copies
    cdef uint8_t copies[WIDE_SYMBOLS][MOST_CLUES]        # [place in `order`][clue]: the copies in its guess
    cdef uint8_t later_copies[WIDE_SYMBOLS + 1][MOST_CLUES]  # `copies`, summed from that place on
    cdef uint8_t least_common[MOST_CLUES]
    cdef uint8_t most_common[MOST_CLUES]

    cdef uint64_t clues_at[WIDE_LENGTH][WIDE_SYMBOLS + 1]  # by cell: a bit for each clue whose guess has it
    cdef uint64_t allowed[LINES]                           # by line: bit n is set if it may take n cells
    cdef uint64_t changed_clues, changed_symbols           # a bit for each line that `settle` must revisit

    def __init__(self, Clues clues, Py_ssize_t limit, int64_t budget):
        cdef int clue, position, place, symbol
        self.game, self.clues, self.limit, self.budget = clues.game, clues, limit, budget
        self.meter, self.found = Meter(), Buffer()
        self.length, self.symbols = self.game.shape.length, self.game.shape.symbols
        assert self.symbols <= WIDE_SYMBOLS, "the words of a list are never searched for"
        self.clue_count = min(clues.count, MOST_CLUES)
        self.pruning = clues.items + clues.count - self.clue_count
        uses = [0] * self.symbols
        for clue in range(self.clue_count):
            self.least_common[clue] = lowest_bit(self.game.commons[self.pruning[clue].part])
            self.most_common[clue] = highest_bit(self.game.commons[self.pruning[clue].part])
            for position in range(self.length):
                self.clues_at[position][self.pruning[clue].guess.pegs[position]] |= 1ULL << clue
            for symbol in range(self.symbols):
                uses[symbol] += self.pruning[clue].guess.copies[symbol]
        # The symbols that were guessed most tell most, so they go first.
        order = sorted(range(self.symbols), key=uses.__getitem__, reverse=True)
        for place in reversed(range(self.symbols)):
            symbol = self.order[place] = order[place]
            for clue in range(self.clue_count):
                self.copies[place][clue] = self.pruning[clue].guess.copies[symbol]
                self.later_copies[place][clue] = self.later_copies[place + 1][clue] + self.copies[place][clue]

    cdef int spend(self, int64_t work) except -1 nogil:
        self.given_up |= self.meter.work > self.budget
        return self.meter.spend(work)

    cdef int run(self) except -1 nogil:
        cdef uint8_t common[MOST_CLUES]
        cdef int symbol
        memset(common, 0, sizeof(common))
        if not self.game.ignores_common:
            return self.choose_count(0, self.length, common)
        for symbol in range(self.symbols):
            self.allowed[MOST_CLUES + symbol] = (2ULL << self.most_copies()) - 1
        return self.arrange(common)

    cdef inline int most_copies(self) noexcept nogil:
        return 1 if self.game.secrets.distinct else self.length

    cdef int choose_count(self, int place, int left, const uint8_t *before) except -1 nogil:
        """Tries each number of copies of the symbol `order[place]`, with `left` pegs still to fill.

        `before` holds, for each clue, how many symbols the earlier choices have in common with its guess.
        """
        cdef uint8_t common[MOST_CLUES]
        cdef uint8_t answers, reach, too_many, too_few
        cdef int count, clue
        if place == self.symbols:
            return self.arrange(before)
        cdef int fewest = max(0, left - (self.symbols - 1 - place) * self.most_copies())
        for count in range(fewest, min(left, self.most_copies()) + 1):
            answers, reach = answered(&self.game.shape, count), answered(&self.game.shape, left - count)
            too_many = too_few = 0
            for clue in range(MOST_CLUES):
                common[clue] = before[clue] + min(answers, self.copies[place][clue])
                too_many |= common[clue] > self.most_common[clue]
                too_few |= (<uint8_t>(common[clue] + min(reach, self.later_copies[place + 1][clue]))
                            < self.least_common[clue])
            self.spend(MULTISET_WORK)
            if too_many or self.given_up:
                break
            if not too_few:
                self.allowed[MOST_CLUES + self.order[place]] = 1ULL << count
                self.choose_count(place + 1, left - count, common)
        return 0

    cdef int arrange(self, const uint8_t *common) except -1 nogil:
        """Finds the codes of the chosen multiset, which has `common[clue]` in common with each guess."""
        cdef Grid grid
        cdef uint64_t present = 0
        cdef uint32_t everywhere = <uint32_t>((1ULL << self.length) - 1)
        cdef int clue, symbol, position, placed, kinds = 0
        memset(&grid, 0, sizeof(Grid))
        for symbol in range(self.symbols):
            if self.allowed[MOST_CLUES + symbol] > 1:
                present, kinds = present | 1ULL << symbol, kinds + 1
                grid.open[MOST_CLUES + symbol], grid.most[MOST_CLUES + symbol] = everywhere, self.length
        for clue in range(self.clue_count):
            self.allowed[clue] = 0
            for placed in range(self.length + 1):
                if self.game.part_of[placed + WIDE_STEP * common[clue]] == self.pruning[clue].part:
                    self.allowed[clue] |= 1ULL << placed
            for position in range(self.length):
                if present >> self.pruning[clue].guess.pegs[position] & 1:
                    grid.open[clue] |= 1u << position
                    grid.most[clue] += 1
        for position in range(self.length):
            grid.symbols[position], grid.choices[position] = present, kinds
        grid.unfilled = everywhere
        self.changed_symbols = present
        self.changed_clues = ~0ULL >> MOST_CLUES - self.clue_count if self.clue_count else 0
        self.spend(GRID_WORK)
        symbol = self.game.secrets.barred_first
        if (symbol < 0 or not present >> symbol & 1 or self.strike(&grid, 0, symbol)) and self.settle(&grid):
            self.fill(&grid)
        return 0

    cdef int fill(self, Grid *grid) except -1 nogil:
        """Finds every way to complete the grid: first with some cell taken, then with it struck out."""
        cdef Grid trial
        cdef int position, symbol
        while grid.unfilled:
            self.spend(GRID_WORK)
            if self.given_up:
                return 0
            self.pick_cell(grid, &position, &symbol)
            trial = grid[0]
            self.take(&trial, position, symbol)
            if self.settle(&trial):
                self.fill(&trial)
            self.changed_clues = self.changed_symbols = 0
            if not (self.strike(grid, position, symbol) and self.settle(grid)):
                return 0
        return self.keep(grid)

    cdef int keep(self, const Grid *grid) except -1 nogil:
        cdef uint8_t *code = <uint8_t *>self.found.reserve((self.count + 1) * self.length)
        cdef int position
        code += self.count * self.length
        for position in range(self.length):
            code[position] = lowest_bit(grid.symbols[position])
        if self.clues.count > self.clue_count:
            self.spend(self.clues.count * MULTISET_WORK)
            if self.clues.broken_by(code):
                return 0
        self.count += 1
        self.given_up |= self.count > self.limit
        return 0

    cdef void pick_cell(self, const Grid *grid, int *position, int *symbol) noexcept nogil:
        """Picks a cell to branch on, from the position or the clue that has the fewest cells to spare."""
        cdef int least = WIDE_SYMBOLS + 1, tightest = -1, index, needed, spare
        for index in range(self.clue_count):
            if grid.open[index] and not self.allowed[index] >> grid.taken[index] & 1:
                needed = lowest_bit(self.allowed[index] >> grid.taken[index])
                spare = grid.most[index] - grid.taken[index] - needed
                if spare < least:
                    least, tightest = spare, index
        position[0] = self.narrowest(grid, grid.unfilled)
        if tightest < 0 or grid.choices[position[0]] - 1 <= least:
            symbol[0] = lowest_bit(grid.symbols[position[0]])
        else:
            position[0] = self.narrowest(grid, grid.open[tightest])
            symbol[0] = self.pruning[tightest].guess.pegs[position[0]]

    cdef inline int narrowest(self, const Grid *grid, uint32_t positions) noexcept nogil:
        cdef int best = lowest_bit(positions), position
        while positions:
            position, positions = lowest_bit(positions), positions & positions - 1
            if grid.choices[position] < grid.choices[best]:
                best = position
        return best

    cdef inline void close(self, Grid *grid, int position, int symbol, bint taken) noexcept nogil:
        """Records in each line through a cell that the cell is taken, or that it is struck out."""
        cdef uint64_t clues = self.clues_at[position][symbol]
        cdef int line = MOST_CLUES + symbol
        self.changed_clues |= clues
        self.changed_symbols |= 1ULL << symbol
        while True:
            grid.open[line] &= ~(1u << position)
            grid.taken[line] += taken
            grid.most[line] -= not taken
            if not clues:
                return
            line, clues = lowest_bit(clues), clues & clues - 1

    cdef void take(self, Grid *grid, int position, int symbol) noexcept nogil:
        cdef uint64_t others = grid.symbols[position] & ~(1ULL << symbol)
        while others:
            self.close(grid, position, lowest_bit(others), False)
            others &= others - 1
        self.close(grid, position, symbol, True)
        grid.symbols[position], grid.choices[position] = 1ULL << symbol, 1
        grid.unfilled &= ~(1u << position)

    cdef bint strike(self, Grid *grid, int position, int symbol) noexcept nogil:
        """Strikes a cell out, and returns whether its position still has a possible symbol."""
        self.close(grid, position, symbol, False)
        grid.symbols[position] &= ~(1ULL << symbol)
        grid.choices[position] -= 1
        if grid.choices[position] == 1:
            self.take(grid, position, lowest_bit(grid.symbols[position]))
        return grid.choices[position] > 0

    cdef bint settle(self, Grid *grid) noexcept nogil:
        """Takes or strikes every cell that the changed lines force. Returns False on a contradiction."""
        cdef uint64_t numbers
        cdef int line, position, symbol
        while self.changed_clues or self.changed_symbols:
            if self.changed_clues:
                line = lowest_bit(self.changed_clues)
                self.changed_clues &= self.changed_clues - 1
            else:
                line = MOST_CLUES + lowest_bit(self.changed_symbols)
                self.changed_symbols &= self.changed_symbols - 1
            numbers = self.allowed[line] & (2ULL << grid.most[line]) - (1ULL << grid.taken[line])
            if not numbers:
                return False
            if numbers != 1ULL << grid.taken[line] and numbers != 1ULL << grid.most[line]:
                continue
            while grid.open[line]:
                position = lowest_bit(grid.open[line])
                symbol = line - MOST_CLUES if line >= MOST_CLUES else self.pruning[line].guess.pegs[position]
                if numbers >> grid.taken[line] > 1:
                    self.take(grid, position, symbol)
                elif not self.strike(grid, position, symbol):
                    return False
        return True


def list_codes(Clues clues, Py_ssize_t limit, int64_t budget):
    """Returns codes that fit the clues, in ascending order, and whether the list is complete.

    The search gives up once it has found `limit` + 1 codes or spent `budget` units of work.
    """
    cdef Search search = Search(clues, limit, budget)
    cdef Py_ssize_t index
    cdef int length = search.length
    with nogil:
        search.run()
    codes = [search.found.memory.data[index * length:(index + 1) * length] for index in range(search.count)]
    return sorted(codes), not search.given_up
