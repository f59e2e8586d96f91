"""The complete search: every code that fits the rows, if there are few and the budget lasts.

What a secret has in common with a guess depends on its multiset alone. So the search chooses how many copies
of each symbol there are, and then arranges each multiset that fits under the numbers placed.

To arrange, a *cell* is a symbol at a position, and a *line* is a set of cells of which a code takes an
allowed number. A row's guess is a line, and so is a symbol at every position. A line that has enough strikes
its other cells out, and one that needs them all takes them.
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
    MOST_ROWS = 64  # the last so many prune, a bit or a byte each; the others only check the codes found
    LINES = MOST_ROWS + WIDE_SYMBOLS  # a symbol's line comes after those of the rows
    MULTISET_WORK = 25  # for each count that is tried
    GRID_WORK = 400     # for each cell that is tried


cdef struct Grid:
    uint64_t symbols[WIDE_LENGTH]  # by position: a bit for each that may still be there
    uint8_t choices[WIDE_LENGTH]   # how many those are
    uint32_t unfilled              # a bit for each position
    uint32_t open[LINES]           # by line: the positions of its cells that are neither taken nor struck out
    uint8_t taken[LINES]
    uint8_t most[LINES]            # taken or open


@cython.final
cdef class Search:
    cdef WideGame game
    cdef Clues rows
    cdef const Clue *pruning
    cdef int row_count, length, symbols
    cdef Meter meter
    cdef int64_t budget
    cdef Buffer found
    cdef Py_ssize_t count, limit
    cdef bint given_up

    cdef uint8_t order[WIDE_SYMBOLS]                    # in which symbols get their counts
    cdef uint8_t copies[WIDE_SYMBOLS][MOST_ROWS]        # in each guess, by place in that order
    cdef uint8_t later_copies[WIDE_SYMBOLS + 1][MOST_ROWS]  # from that place on
    cdef uint8_t least_common[MOST_ROWS]
    cdef uint8_t most_common[MOST_ROWS]

    cdef uint64_t rows_at[WIDE_LENGTH][WIDE_SYMBOLS + 1]  # by cell
    cdef uint64_t allowed[LINES]                          # a bit for each number of cells
    cdef uint64_t changed_rows, changed_symbols           # lines to look at again

    def __init__(self, Clues rows, Py_ssize_t limit, int64_t budget):
        cdef int row, position, place, symbol
        self.game, self.rows, self.limit, self.budget = rows.game, rows, limit, budget
        self.meter, self.found = Meter(), Buffer()
        self.length, self.symbols = self.game.shape.length, self.game.shape.symbols
        self.row_count = min(rows.count, MOST_ROWS)
        self.pruning = rows.rows + rows.count - self.row_count
        uses = [0] * self.symbols
        for row in range(self.row_count):
            self.least_common[row] = lowest_bit(self.game.commons[self.pruning[row].part])
            self.most_common[row] = highest_bit(self.game.commons[self.pruning[row].part])
            for position in range(self.length):
                self.rows_at[position][self.pruning[row].guess.pegs[position]] |= 1ULL << row
            for symbol in range(self.symbols):
                uses[symbol] += self.pruning[row].guess.copies[symbol]
        # The symbols that were guessed most tell most, so they go first.
        order = sorted(range(self.symbols), key=uses.__getitem__, reverse=True)
        for place in reversed(range(self.symbols)):
            symbol = self.order[place] = order[place]
            for row in range(self.row_count):
                self.copies[place][row] = self.pruning[row].guess.copies[symbol]
                self.later_copies[place][row] = self.later_copies[place + 1][row] + self.copies[place][row]

    cdef int spend(self, int64_t work) except -1 nogil:
        self.given_up |= self.meter.work > self.budget
        return self.meter.spend(work)

    cdef int run(self) except -1 nogil:
        cdef uint8_t common[MOST_ROWS]
        cdef int symbol
        memset(common, 0, sizeof(common))
        if not self.game.ignores_common:
            return self.choose_count(0, self.length, common)
        for symbol in range(self.symbols):
            self.allowed[MOST_ROWS + symbol] = (2ULL << self.most_copies()) - 1
        return self.arrange(common)

    cdef inline int most_copies(self) noexcept nogil:
        return 1 if self.game.secrets.distinct else self.length

    cdef int choose_count(self, int place, int left, const uint8_t *before) except -1 nogil:
        """Tries each number of copies of a symbol, with `left` pegs to fill and `before` in common so far."""
        cdef uint8_t common[MOST_ROWS]
        cdef uint8_t answers, reach, too_many, too_few
        cdef int count, row
        if place == self.symbols:
            return self.arrange(before)
        cdef int fewest = max(0, left - (self.symbols - 1 - place) * self.most_copies())
        for count in range(fewest, min(left, self.most_copies()) + 1):
            answers, reach = answered(&self.game.shape, count), answered(&self.game.shape, left - count)
            too_many = too_few = 0
            for row in range(MOST_ROWS):
                common[row] = before[row] + min(answers, self.copies[place][row])
                too_many |= common[row] > self.most_common[row]
                too_few |= (<uint8_t>(common[row] + min(reach, self.later_copies[place + 1][row]))
                            < self.least_common[row])
            self.spend(MULTISET_WORK)
            if too_many or self.given_up:
                break
            if not too_few:
                self.allowed[MOST_ROWS + self.order[place]] = 1ULL << count
                self.choose_count(place + 1, left - count, common)
        return 0

    cdef int arrange(self, const uint8_t *common) except -1 nogil:
        """Finds the codes of one multiset, which has so many in common with each guess."""
        cdef Grid grid
        cdef uint64_t present = 0
        cdef uint32_t everywhere = <uint32_t>((1ULL << self.length) - 1)
        cdef int row, symbol, position, placed, kinds = 0
        memset(&grid, 0, sizeof(Grid))
        for symbol in range(self.symbols):
            if self.allowed[MOST_ROWS + symbol] > 1:
                present, kinds = present | 1ULL << symbol, kinds + 1
                grid.open[MOST_ROWS + symbol], grid.most[MOST_ROWS + symbol] = everywhere, self.length
        for row in range(self.row_count):
            self.allowed[row] = 0
            for placed in range(self.length + 1):
                if self.game.part_of[placed + WIDE_STEP * common[row]] == self.pruning[row].part:
                    self.allowed[row] |= 1ULL << placed
            for position in range(self.length):
                if present >> self.pruning[row].guess.pegs[position] & 1:
                    grid.open[row] |= 1u << position
                    grid.most[row] += 1
        for position in range(self.length):
            grid.symbols[position], grid.choices[position] = present, kinds
        grid.unfilled = everywhere
        self.changed_symbols = present
        self.changed_rows = ~0ULL >> MOST_ROWS - self.row_count if self.row_count else 0
        self.spend(GRID_WORK)
        symbol = self.game.secrets.barred_first
        if (symbol < 0 or not present >> symbol & 1 or self.strike(&grid, 0, symbol)) and self.settle(&grid):
            self.fill(&grid)
        return 0

    cdef int fill(self, Grid *grid) except -1 nogil:
        """Tries a cell, then goes on without it."""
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
            self.changed_rows = self.changed_symbols = 0
            if not (self.strike(grid, position, symbol) and self.settle(grid)):
                return 0
        return self.keep(grid)

    cdef int keep(self, const Grid *grid) except -1 nogil:
        cdef uint8_t *code = <uint8_t *>self.found.reserve((self.count + 1) * self.length)
        cdef int position
        code += self.count * self.length
        for position in range(self.length):
            code[position] = lowest_bit(grid.symbols[position])
        if self.rows.count > self.row_count:
            self.spend(self.rows.count * MULTISET_WORK)
            if self.rows.broken_by(code):
                return 0
        self.count += 1
        self.given_up |= self.count > self.limit
        return 0

    cdef void pick_cell(self, const Grid *grid, int *position, int *symbol) noexcept nogil:
        """One of the position or the row that can spare the fewest."""
        cdef int least = WIDE_SYMBOLS + 1, tightest = -1, index, needed, spare
        for index in range(self.row_count):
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
        """Tells a cell's lines that it is taken, or struck out."""
        cdef uint64_t rows = self.rows_at[position][symbol]
        cdef int line = MOST_ROWS + symbol
        self.changed_rows |= rows
        self.changed_symbols |= 1ULL << symbol
        while True:
            grid.open[line] &= ~(1u << position)
            grid.taken[line] += taken
            grid.most[line] -= not taken
            if not rows:
                return
            line, rows = lowest_bit(rows), rows & rows - 1

    cdef void take(self, Grid *grid, int position, int symbol) noexcept nogil:
        cdef uint64_t others = grid.symbols[position] & ~(1ULL << symbol)
        while others:
            self.close(grid, position, lowest_bit(others), False)
            others &= others - 1
        self.close(grid, position, symbol, True)
        grid.symbols[position], grid.choices[position] = 1ULL << symbol, 1
        grid.unfilled &= ~(1u << position)

    cdef bint strike(self, Grid *grid, int position, int symbol) noexcept nogil:
        """Whether the position has a symbol left."""
        self.close(grid, position, symbol, False)
        grid.symbols[position] &= ~(1ULL << symbol)
        grid.choices[position] -= 1
        if grid.choices[position] == 1:
            self.take(grid, position, lowest_bit(grid.symbols[position]))
        return grid.choices[position] > 0

    cdef bint settle(self, Grid *grid) noexcept nogil:
        """Draws what follows from the lines that have changed. Returns whether they can all still hold."""
        cdef uint64_t numbers
        cdef int line, position, symbol
        while self.changed_rows or self.changed_symbols:
            if self.changed_rows:
                line = lowest_bit(self.changed_rows)
                self.changed_rows &= self.changed_rows - 1
            else:
                line = MOST_ROWS + lowest_bit(self.changed_symbols)
                self.changed_symbols &= self.changed_symbols - 1
            numbers = self.allowed[line] & (2ULL << grid.most[line]) - (1ULL << grid.taken[line])
            if not numbers:
                return False
            if numbers != 1ULL << grid.taken[line] and numbers != 1ULL << grid.most[line]:
                continue
            while grid.open[line]:
                position = lowest_bit(grid.open[line])
                symbol = line - MOST_ROWS if line >= MOST_ROWS else self.pruning[line].guess.pegs[position]
                if numbers >> grid.taken[line] > 1:
                    self.take(grid, position, symbol)
                elif not self.strike(grid, position, symbol):
                    return False
        return True


def list_codes(Clues rows, Py_ssize_t limit, int64_t budget):
    """Codes that fit, ascending, and whether they are all. It gives up after one more than `limit`."""
    cdef Search search = Search(rows, limit, budget)
    cdef Py_ssize_t index
    cdef int length = search.length
    with nogil:
        search.run()
    codes = [search.found.memory.data[index * length:(index + 1) * length] for index in range(search.count)]
    return sorted(codes), not search.given_up
