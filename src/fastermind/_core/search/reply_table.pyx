"""A set's *reply table* holds the part that every guess puts each code in, for bounding the set's subsets.

The guesses come in *lines* of 512, sorted by the number of parts that they make of the whole set, which the
set's *tally* records. A guess makes no more parts of a subset, so most questions about a subset end in the
first lines. A line's guesses are chosen, and its rows are written, only when they are needed.
"""

cimport cython
from libc.stdint cimport uint8_t
from libc.string cimport memchr, memcpy, memset

from ..ranking.guesses cimport fill_block
from ..ranking.rater cimport fill_octets
from ..sets.codes cimport rounded_up
from ..sets.game cimport WIN
from ..sets.position cimport MAX_DEPTH, Position
from ..simd.backends cimport kernels
from ..simd.kernels cimport CAN_WIN, COMMON_STEP, LANES, LINE_CODES, LINE_WORDS, MAX_ROWS, Lanes, row_planes

cdef enum:
    LEAST_USEFUL = 2  # a guess whose rank in the tally is lower neither wins nor splits the set


cdef void load_codes(PackedGame game, const Position *at, Table *table) noexcept nogil:
    cdef code_t codes[MAX_ROWS]
    cdef int index, line
    table.codes, table.words = <int>rounded_up(at.count, 8), <int>rounded_up(at.count, 64) // 64
    memcpy(codes, at.codes, at.count * sizeof(code_t))
    for index in range(at.count, rounded_up(at.count, LINE_CODES)):
        codes[index] = at.codes[at.count - 1]
    memset(table.everyone, 0, sizeof(Members))
    for index in range(table.words):
        table.everyone[index] = ~<uint64_t>0 >> 64 - min(64, at.count - 64 * index)
    for line in range(table.candidate_lines):
        kernels.slice(&game.shape, codes + line * LINE_CODES, table.everyone + line * LINE_WORDS,
                      table.planes[0] + line * LINE_WORDS, ROW_WORDS)
    fill_octets(game, codes, table.codes, table.octets)


cdef inline bint find_next(Table *table) noexcept nogil:
    """Moves `next_rank` and `next_index` to the best guess not in a line. Returns whether one exists."""
    cdef const Tally *tally = table.tally
    cdef const void *found
    while table.next_rank >= LEAST_USEFUL:
        found = memchr(tally.ranks + table.next_index, table.next_rank, tally.count - table.next_index)
        if found:
            table.next_index = <int>(<const uint8_t *>found - tally.ranks)
            return True
        table.next_index = 0
        table.next_rank = tally.cap.parts if table.next_rank == CAN_WIN else table.next_rank - 1
    return False


cdef int most_parts_left(Table *table) noexcept nogil:
    if not find_next(table):
        return 0
    if table.next_rank < CAN_WIN:
        return table.next_rank
    return max(table.next_rank - CAN_WIN + 2, table.tally.cap.parts)


cdef inline size_t line_words(const Table *table, int labels) noexcept nogil:
    return table.codes * row_planes(labels) * LINE_WORDS


@cython.final
cdef class ReplyTables:
    """A table for each depth of a search."""

    def __init__(self, Context context, Tallies tallies):
        self.context, self.game, self.tallies = context, context.game, tallies
        self.tables, self.rows, self.blocks = BufferList(MAX_DEPTH + 1), BufferList(MAX_DEPTH + 1), Buffer()
        cdef int part, common, placed
        for part in range(WIN + 1, self.game.parts):
            for common in range(self.game.length + 1):
                for placed in range(common + 1):
                    if self.game.grouping.part_of[COMMON_STEP * common + placed] == part:
                        self.outcomes.raw[self.outcomes.count] = COMMON_STEP * common + placed
                        self.outcomes.count += 1
            self.outcomes.ends_part[self.outcomes.count - 1] = True

    cdef int make(self, const Tally *tally, Subset *whole) except -1 nogil:
        """Makes the set's table and points `whole` at it. The next table at this depth replaces it."""
        cdef const Position *at = tally.at
        cdef Table *table = <Table *>self.tables.reserve(at.depth, sizeof(Table))
        table.tally, table.candidate_lines = tally, <int>rounded_up(at.count, LINE_CODES) // LINE_CODES
        load_codes(self.game, at, table)
        cdef size_t lines = rounded_up(tally.count, LINE_CODES) // LINE_CODES
        cdef size_t words = lines * line_words(table, 1 + tally.cap.parts)
        table.free_rows = <uint64_t *>self.rows.reserve(at.depth, words * sizeof(uint64_t))
        table.next_rank, table.next_index = CAN_WIN + tally.cap.most - 2, 0
        table.lines_chosen, table.lines_written, table.most_parts[0] = 0, 0, tally.cap.most
        whole[0] = Subset(tally.cap, table, &table.everyone[0], <int>at.count)
        return 0

    cdef int choose_line(self, Table *table) except -1 nogil:
        """Chooses the next line's guesses. A short last line is padded with copies of its first guess."""
        cdef const code_t *tallied = self.tallies.guesses_of(table.tally)
        cdef code_t *guesses = table.guesses + table.lines_chosen * LINE_CODES
        cdef int index, parts = 0
        for index in range(LINE_CODES):
            if find_next(table):
                guesses[index], parts = tallied[table.next_index], max(parts, table.next_rank % CAN_WIN)
                table.next_index += 1
            else:
                guesses[index] = guesses[0]
        assert 0 < table.most_parts[table.lines_chosen] >= parts, "a line holds what was promised of it"
        table.lines[table.lines_chosen] = Line(table.free_rows, 1 + parts, self.context.candidates_only)
        table.free_rows += line_words(table, 1 + parts)
        table.lines_chosen += 1
        table.most_parts[table.lines_chosen] = most_parts_left(table)
        return 0

    cdef int write_line(self, Table *table) except -1 nogil:
        """Writes the rows of the first unwritten line, whose guesses must already be chosen."""
        cdef int block_rows = 2 * self.game.length, block
        cdef Lanes *blocks = <Lanes *>self.blocks.reserve(LINE_CODES // LANES * block_rows * sizeof(Lanes))
        cdef const code_t *guesses = table.guesses + table.lines_written * LINE_CODES
        for block in range(LINE_CODES // LANES):
            fill_block(self.game, guesses + block * LANES, LANES, blocks + block * block_rows)
        kernels.write_rows(&self.game.shape, &self.outcomes, table.octets, table.codes // 8, blocks,
                           table.lines + table.lines_written)
        table.lines_written += 1
        return self.context.meter.spend(table.codes * LANES)
