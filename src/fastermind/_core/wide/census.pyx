"""Finding the codes of a set that fit the clues, by trying every one.

Each code is a *head* (its first pegs) joined to a *tail* (the rest). Only the heads and the tails are stored,
so hundreds of millions of codes take little memory. A plain list is stored as the tails of one empty head.

The symbols that a head matches are taken off a clue's guess, and the rest of the guess is scored against the
tails. Many heads leave the same rest, so the tails that fit each rest are cached.
"""

cimport cython
from cpython.bytes cimport PyBytes_FromStringAndSize
from libc.stdint cimport int64_t, uint8_t, uint16_t, uint64_t
from libc.string cimport memcmp, memcpy, memset

from ..sets.codes cimport rounded_up, scrambled
from ..sets.memory cimport Buffer
from ..sets.meter cimport Meter
from ..simd.kernels cimport bits_in, lowest_bit
from .blocks cimport STRETCH, Blocks
from .game cimport Clue, Clues, WideGame, outcome_of, spell_guess, spell_secret
from .kernels cimport WIDE_LETTERS, WIDE_OUTCOMES, WIDE_STEP, WideCode, WideShape

cdef enum:
    MOST_CACHED = 4096  # the most demands in the cache; each takes one bit for every tail


cdef struct Demand:
    # What one clue asks of the tails, once a head is chosen.
    WideCode rest            # what the head leaves of the clue's guess
    const uint16_t *part_of  # the part, by a tail's outcome against `rest`; NULL in an unused slot
    Py_ssize_t part          # the part that the code must be in


cdef inline uint64_t hash_of(const Demand *demand) noexcept nogil:
    cdef uint64_t mixed = 0, word
    cdef size_t index
    for index in range(sizeof(Demand) // sizeof(word)):
        memcpy(&word, <const uint64_t *>demand + index, sizeof(word))
        mixed = 1000003 * mixed + word
    return scrambled(mixed)


@cython.final
cdef class Scan:
    """Finds the tails that fit the clues when they follow a given head."""

    cdef WideGame game
    cdef Blocks tails
    cdef Clues clues
    cdef Meter meter
    cdef Buffer memory
    cdef Py_ssize_t words  # the 64-bit words in a set of tails, which has a bit for each tail
    cdef uint64_t *fits    # the tails that fit every clue
    cdef Py_ssize_t slots  # how many demands the cache holds
    cdef Demand *demands   # the cached demand in each slot
    cdef uint64_t *meeting  # by slot: the tails that meet its demand
    cdef WideShape head_shape
    cdef WideCode head
    cdef uint8_t palette[WIDE_LETTERS]   # by a tail's symbol: the game's symbol that it stands for
    cdef uint8_t names[WIDE_LETTERS + 1]  # the inverse of `palette`, and else the blank's index

    def __init__(self, Blocks tails, Clues clues, Py_ssize_t heads):
        self.game, self.tails, self.clues = clues.game, tails, clues
        self.meter, self.memory = Meter(), Buffer()
        self.words, self.slots = rounded_up(tails.count, 64) // 64, max(1, min(heads - 1, MOST_CACHED))
        self.demands = <Demand *>self.memory.reserve(
            self.slots * sizeof(Demand) + (1 + self.slots) * self.words * sizeof(uint64_t))
        memset(self.demands, 0, self.slots * sizeof(Demand))
        self.fits = <uint64_t *>(self.demands + self.slots)
        self.meeting = self.fits + self.words
        self.head_shape = self.game.shape
        self.head_shape.length -= tails.shape.length

    cdef void set_head(self, const uint8_t *pegs) noexcept nogil:
        """Sets the head. If secrets repeat no symbol, a tail's symbol n is the n-th that the head lacks."""
        cdef int symbol, free = 0
        spell_secret(&self.head_shape, pegs, &self.head)
        memset(self.names, self.game.shape.symbols, sizeof(self.names))
        for symbol in range(self.game.shape.symbols):
            if not (self.game.secrets.distinct and self.head.copies[symbol]):
                self.palette[free], self.names[symbol] = symbol, free
                free += 1

    cdef const uint16_t *shorten(self, const WideCode *guess, WideCode *rest) noexcept nogil:
        """Writes what the head leaves of a guess. Returns the table from a tail's outcome to its part."""
        cdef int index
        memset(rest, 0, sizeof(WideCode))
        for index in range(self.tails.shape.length):
            rest.pegs[index] = self.names[guess.pegs[self.head_shape.length + index]]
        for index in range(self.game.shape.symbols):
            rest.copies[self.names[index]] = max(guess.copies[index] - self.head.copies[index], 0)
        return self.game.part_of + outcome_of(&self.head_shape, &self.head, guess)

    cdef bint may_fit(self, const Clue *clue) noexcept nogil:
        """Whether some outcome of a tail would put the code in the clue's part."""
        cdef int outcome = outcome_of(&self.head_shape, &self.head, &clue.guess)
        cdef int most = self.tails.shape.length
        cdef int most_common = WIDE_STEP if self.game.shape.answers_repeats else most
        return (self.game.placeds[clue.part] >> outcome % WIDE_STEP & (2ULL << most) - 1 != 0
                and self.game.commons[clue.part] >> outcome // WIDE_STEP & (2ULL << most_common) - 1 != 0)

    cdef const uint64_t *tails_that_fit(self, const Clue *clue) except NULL nogil:
        """Returns the set of tails that fit one clue after the head. It is valid until the next call."""
        cdef uint16_t outcomes[STRETCH]
        cdef Demand demand
        cdef Py_ssize_t stretch, tail = 0
        cdef int index
        demand.part_of = self.shorten(&clue.guess, &demand.rest)
        demand.part = clue.part
        cdef Py_ssize_t slot = hash_of(&demand) % self.slots
        cdef uint64_t *tails = self.meeting + slot * self.words
        if memcmp(&demand, self.demands + slot, sizeof(Demand)) != 0:
            self.demands[slot] = demand
            memset(tails, 0, self.words * sizeof(uint64_t))
            for stretch in range((self.tails.count + STRETCH - 1) // STRETCH):
                for index in range(self.tails.score(&demand.rest, stretch * STRETCH, outcomes)):
                    tails[tail >> 6] |= (
                        <uint64_t>(demand.part_of[outcomes[index]] == clue.part) << (tail & 63))
                    tail += 1
            self.meter.spend(self.tails.count)
        return tails

    cdef Py_ssize_t sift(self, const uint8_t *head) except -1 nogil:
        """Returns how many tails fit after this head. If any does, `fits` says which."""
        cdef const uint64_t *tails
        cdef uint64_t *fits = self.fits
        cdef uint64_t any_left
        cdef Py_ssize_t index, word, words = self.words, kept = 0
        self.meter.spend(self.clues.count * words)
        self.set_head(head)
        for index in range(self.clues.count):
            if not self.may_fit(&self.clues.items[index]):
                return 0
        for word in range(words):
            fits[word] = ~<uint64_t>0 >> 64 - min(64, self.tails.count - 64 * word)
        for index in reversed(range(self.clues.count)):
            tails, any_left = self.tails_that_fit(&self.clues.items[index]), 0
            for word in range(words):
                fits[word] &= tails[word]
                any_left |= fits[word]
            if not any_left:
                return 0
        for word in range(words):
            kept += bits_in(fits[word])
        return kept

    cdef int tally(self, const WideCode *guess, int64_t *sizes) except -1 nogil:
        """Counts each code that `sift` has found into `sizes`, by the part that the guess puts it in."""
        cdef uint16_t outcomes[STRETCH]
        cdef WideCode rest
        cdef const uint16_t *part_of = self.shorten(guess, &rest)
        cdef Py_ssize_t word
        cdef uint64_t bits
        for word in range(self.words):
            if 64 * word % STRETCH == 0:
                self.tails.score(&rest, 64 * word, outcomes)
            bits = self.fits[word]
            while bits:
                sizes[part_of[outcomes[64 * word % STRETCH + lowest_bit(bits)]]] += 1
                bits &= bits - 1
        return self.meter.spend(self.tails.count)

    cdef void write(self, uint8_t *codes) noexcept nogil:
        cdef int length = self.tails.shape.length, position
        cdef Py_ssize_t word, tail
        cdef uint64_t bits
        for word in range(self.words):
            bits = self.fits[word]
            while bits:
                tail, bits = 64 * word + lowest_bit(bits), bits & bits - 1
                memcpy(codes, self.head.pegs, self.head_shape.length)
                codes += self.head_shape.length
                for position in range(length):
                    codes[position] = self.palette[self.tails.pegs[tail * length + position]]
                codes += length

    cdef bytes codes_after(self, const uint8_t *head):
        cdef Py_ssize_t count
        with nogil:
            count = self.sift(head)
        cdef bytes found = PyBytes_FromStringAndSize(NULL, count * self.game.shape.length)
        cdef uint8_t *pegs = found
        if count:
            with nogil:
                self.write(pegs)
        return found


def counts(Clues clues, heads, Blocks tails):
    """Returns, for each head, how many of the codes that start with it fit the clues."""
    cdef Scan scan = Scan(tails, clues, len(heads))
    cdef const uint8_t *pegs
    cdef Py_ssize_t count
    found = []
    for head in heads:
        pegs = head
        with nogil:
            count = scan.sift(pegs)
        found.append(count)
    return found


def codes(Clues clues, heads, Blocks tails):
    """Yields, for each head, the codes that start with it and fit the clues, joined into one `bytes`."""
    cdef Scan scan = Scan(tails, clues, len(heads))
    for head in heads:
        yield scan.codes_after(head)


def part_sizes(Clues clues, heads, Blocks tails, const uint8_t *guess):
    """Returns the size of each part into which the guess splits the codes that fit the clues."""
    cdef Scan scan = Scan(tails, clues, len(heads))
    cdef int64_t sizes[WIDE_OUTCOMES]
    cdef const uint8_t *pegs
    cdef WideCode wide_guess
    memset(sizes, 0, sizeof(sizes))
    spell_guess(clues.game, guess, &wide_guess)
    for head in heads:
        pegs = head
        with nogil:
            if scan.sift(pegs):
                scan.tally(&wide_guess, sizes)
    return [sizes[part] for part in range(clues.game.parts)]
