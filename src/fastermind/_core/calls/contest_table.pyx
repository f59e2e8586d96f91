# cython: binding=False
"""The quick path of `decodificatore`: the next guess for a history that has kept to the shipped table.

It needs no `Rules` and no `Game`, so a contest never waits for them to be imported. Any other history goes to
the Python code in _contest/, which knows every form and has the messages. So this module may pass over a
legal history, but it must never answer one differently from that code.

A table stores no guess for a small set of codes (see search/walk.pyx), so such a set is listed from the rows.
What a secret has in common with a guess depends only on which digits the secret has. So each choice of digits
is tested first, and the orderings of the few choices that fit are then sifted as bit planes.
"""

cimport cython
from cpython.long cimport PyLong_AsLongAndOverflow
from cpython.sequence cimport PySequence_GetItem as item_at
from libc.stdint cimport uint8_t, uint16_t, uint64_t
from libc.string cimport memset

import math

from ..search.nodes import well_formed
from ..simd.backends import backend

from ..search.nodes cimport UNSTORED_UP_TO, Node, Nodes, child_for, guess_of
from ..sets.codes cimport code_t, extended, symbol_at, symbols_in
from ..sets.game cimport reply_byte
from ..sets.listing cimport Space, list_codes
from ..sets.memory cimport Buffer
from ..sets.packed_splitter cimport most_splitting
from ..sets.planes cimport NO_SYMBOL, Planes
from ..sets.position cimport Position
from ..sets.splitter cimport Splitter
from ..simd.backends cimport kernels
from ..simd.kernels cimport (COMMON_STEP, LINE_WORDS, MAX_LENGTH, MAX_SYMBOLS, RAW_REPLIES, Selection, Shape,
                             bits_in, lowest_bit)

cdef enum:
    DIGITS = 10
    MOST_CHOICES = 252  # the most ways to choose some of the ten digits
    LONGEST = 8         # the most digits in a secret
    MOST_WORDS = 632    # the words in a plane of the 40,320 orderings of LONGEST digits
    MOST_ROWS = 16      # no game of a table is as long
    ROOM = UNSTORED_UP_TO + LINE_WORDS  # the kernels read and write whole vectors
    UNUSUAL = -1        # this stands for a number that is not a plain int in the range that it must have


cdef struct Row:
    code_t guess
    int low, high  # the reply's two numbers, the smaller first


cdef struct Codes:
    Py_ssize_t count
    code_t items[ROOM]  # ascending


cdef inline Py_ssize_t items_in(items) except -1:
    """Returns the length of a plain list or tuple, and 0 for anything else."""
    return len(items) if type(items) is list or type(items) is tuple else 0


cdef inline int small_number(item, int most) noexcept:
    cdef int overflow
    cdef long number = PyLong_AsLongAndOverflow(item, &overflow) if type(item) is int else UNUSUAL
    return <int>number if 0 <= number <= most else UNUSUAL


cdef bint read_guess(guess, int length, code_t *code) except -1:
    """Whether this is a list or a tuple of digits, or a string of them. If so, `code` has them packed."""
    cdef int position, digit
    if (len(guess) if type(guess) is str else items_in(guess)) != length:
        return False
    code[0] = 0
    for position in range(length):
        item = item_at(guess, position)
        digit = ord(item) - c'0' if type(item) is str and len(item) == 1 else small_number(item, DIGITS)
        if not 0 <= digit < DIGITS:
            return False
        code[0] = extended(code[0], digit)
    return True


cdef bint read_row(given, int length, Row *row) except -1:
    """Whether this is a guess and two numbers, in a usual form. If so, `row` has them."""
    if items_in(given) != 2 or not read_guess(item_at(given, 0), length, &row.guess):
        return False
    reply = item_at(given, 1)
    # `score` returns a named tuple, and only its class tells the win from "all present, none placed".
    cdef bint is_named = type(reply) is not tuple and isinstance(reply, tuple)
    if is_named:
        reply = tuple(reply)
    if items_in(reply) != 2:
        return False
    cdef int first = small_number(item_at(reply, 0), length), second = small_number(item_at(reply, 1), length)
    row.low, row.high = min(first, second), max(first, second)
    may_be_the_win = is_named and first == length
    return row.low != UNUSUAL and first + second <= length and not may_be_the_win


cdef inline int part_number(int low, int high) noexcept nogil:
    """Numbers the parts from 1, so that 0 is left for the win."""
    return 1 + low + (LONGEST // 2 + 1) * (low + high)


@cython.final
cdef class DigitGuesses(Splitter):
    """Knows only which guesses are legal, which is all that the check of a table's nodes asks."""

    cdef int length

    cdef int allows(self, const Position *at, code_t guess) except -1 nogil:
        """A symbol is above 9 if it has its highest bit, and either of the next two."""
        return guess >> 4 * self.length == 0 and guess & (guess << 1 | guess << 2) & 0x88888888ULL == 0


@cython.final
cdef class ContestTable:
    """The table for secrets of `length` digits. It never changes, so threads may share it."""

    cdef Shape shape
    cdef Nodes nodes
    cdef Buffer memory
    cdef code_t *orderings  # every ordering of the ranks from 0 to `length` - 1, ascending
    cdef Planes planes      # the same orderings
    cdef uint64_t every_ordering[MOST_WORDS]
    cdef uint16_t choices[MOST_CHOICES]  # each way to choose a secret's digits, with a bit for each digit
    cdef int choice_count
    cdef uint8_t part_of[RAW_REPLIES]

    def __init__(self, int length, bytes nodes):
        """Raises ValueError unless the nodes are a tree of legal guesses."""
        cdef DigitGuesses guesses = DigitGuesses()
        cdef int placed, common, digits
        backend()
        guesses.length = length
        if not (0 < length <= LONGEST and nodes and well_formed(guesses, nodes)):
            raise ValueError("the nodes are not a table of the contest")
        self.shape, self.nodes = Shape(length, DIGITS, 1, False), Nodes(nodes)
        for digits in range(1 << DIGITS):
            if bits_in(digits) == length:
                self.choices[self.choice_count] = digits
                self.choice_count += 1
        for common in range(length + 1):
            for placed in range(min(common + 1, length)):
                self.part_of[COMMON_STEP * common + placed] = part_number(
                    min(placed, common - placed), max(placed, common - placed))
        self.load_orderings(length)

    cdef int load_orderings(self, int length) except -1:
        cdef Space ranks
        cdef Py_ssize_t index, count = math.factorial(length)
        memset(&ranks, 0, sizeof(Space))
        ranks.length, ranks.symbols, ranks.distinct = length, length, True
        self.memory, self.planes = Buffer(), Planes(Shape(length, length, 1, False))
        self.orderings = <code_t *>self.memory.reserve(count * sizeof(code_t))
        self.planes.load(self.orderings, list_codes(&ranks, 0, count, self.orderings))
        for index in range(count):
            self.every_ordering[index // 64] |= <uint64_t>1 << index % 64
        return 0

    cdef bint find_guess(self, const Row *rows, int count, code_t *guess) noexcept nogil:
        """Whether each row has the table's guess, and a code fits them all. If so, writes the next guess."""
        cdef const Node *node = self.nodes.root
        cdef uint64_t raw[ROOM]
        cdef Codes codes
        cdef int played = 0
        while node and played < count:
            if rows[played].guess != guess_of(node):
                return False
            node = child_for(node, reply_byte(rows[played].low, rows[played].high))
            played += 1
        if node:
            guess[0] = guess_of(node)
            return True
        if not self.list_fitting(rows, played, &codes):
            return False
        while codes.count:
            most_splitting(&self.shape, self.part_of, codes.items, codes.count, raw, guess)
            if played == count:
                return True
            if rows[played].guess != guess[0]:
                break
            self.keep_fitting(&rows[played], &codes)
            played += 1
        return False

    cdef void keep_fitting(self, const Row *row, Codes *codes) noexcept nogil:
        cdef uint64_t raw[ROOM]
        cdef Py_ssize_t index, kept = 0
        kernels.replies(&self.shape, row.guess, codes.items, codes.count, raw)
        for index in range(codes.count):
            codes.items[kept] = codes.items[index]
            kept += self.part_of[raw[index]] == part_number(row.low, row.high)
        codes.count = kept

    cdef bint list_fitting(self, const Row *rows, int count, Codes *codes) noexcept nogil:
        """Lists the codes that fit the rows. Returns False if they are too many for an unstored set."""
        cdef uint16_t choices[MOST_CHOICES]
        cdef uint64_t fitting[MOST_WORDS]
        cdef int index, row, kept, left = self.choice_count
        cdef unsigned guessed
        choices = self.choices
        for row in reversed(range(count)):
            guessed, kept = symbols_in(rows[row].guess, self.shape.length), 0
            for index in range(left):
                choices[kept] = choices[index]
                kept += bits_in(choices[index] & guessed) == rows[row].low + rows[row].high
            left = kept
        memset(codes, 0, sizeof(Codes))
        for index in range(left):
            kept = self.sift_orderings(choices[index], rows, count, fitting)
            if codes.count + kept > UNSTORED_UP_TO:
                return False
            self.add_codes(choices[index], fitting, kept, codes)
        return True

    cdef int sift_orderings(self, unsigned digits, const Row *rows, int count,
                            uint64_t *fitting) noexcept nogil:
        """Marks and counts the orderings of these digits in which each guess places as its reply says."""
        cdef uint8_t ranks[MAX_LENGTH]
        cdef uint8_t no_copies[MAX_SYMBOLS]
        cdef Selection selection
        cdef const uint64_t *among = self.every_ordering
        cdef int row, position, digit, kept = 0, length = self.shape.length
        cdef unsigned placeds
        memset(no_copies, 0, sizeof(no_copies))
        for row in reversed(range(count)):  # the last row usually rules out the most orderings
            for position in range(length):
                digit = symbol_at(rows[row].guess, length, position)
                ranks[position] = bits_in(digits & (1u << digit) - 1) if digits >> digit & 1 else NO_SYMBOL
            self.planes.select(ranks, no_copies, 0, &selection)
            placeds = (1u << rows[row].low | 1u << rows[row].high) & ~(1u << length)
            kept = <int>kernels.match(&selection, 1, placeds, among, fitting, self.planes.words)
            among = fitting
            if not kept:
                break
        return kept

    cdef void add_codes(self, unsigned digits, const uint64_t *fitting, int count,
                        Codes *codes) noexcept nogil:
        """Adds the `count` marked orderings of these digits to the codes, which stay in ascending order."""
        cdef uint8_t digit_of[LONGEST]
        cdef int position, length = self.shape.length
        cdef Py_ssize_t word = 0, slot
        cdef uint64_t bits
        cdef code_t ordering, code
        for position in range(length):
            digit_of[position], digits = lowest_bit(digits), digits & digits - 1
        while count:
            bits = fitting[word]
            while bits:
                ordering, bits, code = self.orderings[64 * word + lowest_bit(bits)], bits & bits - 1, 0
                for position in range(length):
                    code = extended(code, digit_of[symbol_at(ordering, length, position)])
                slot = codes.count
                while slot and codes.items[slot - 1] > code:
                    codes.items[slot] = codes.items[slot - 1]
                    slot -= 1
                codes.items[slot] = code
                codes.count, count = codes.count + 1, count - 1
            word += 1


def table_guess(tables, configurazione, /):
    """Returns the next guess as a list of ints, or None for a history that the Python code must answer.

    `tables[length]` is the ContestTable for so many digits, or None if there is none.
    """
    cdef Row rows[MOST_ROWS]
    cdef code_t guess
    cdef Py_ssize_t row, count = items_in(configurazione) - 1
    if not 0 <= count <= MOST_ROWS:
        return None
    cdef int position, length = small_number(item_at(configurazione, 0), LONGEST)
    if length == UNUSUAL:
        return None
    for row in range(count):
        if not read_row(item_at(configurazione, row + 1), length, &rows[row]):
            return None
    cdef ContestTable table = tables[length]
    if table is None or not table.find_guess(rows, <int>count, &guess):
        return None
    return [symbol_at(guess, length, position) for position in range(length)]
