"""Finding the caps of up to 512 sets in a single pass over the guesses.

A scan takes at least one step for each of a set's codes and each block of 64 guesses, and many more where the
codes are compared in pairs. A batch gives each set one bit of a vector, and takes one step for each guess and
each secret of the game, however large the sets are. So it pays for the large parts of many first guesses,
which are most of a whole proof's work.
"""

cimport cython
from libc.stdint cimport uint64_t
from libc.string cimport memset

from ..simd.kernels cimport LANES, lowest_bit
from .groups cimport Grouped
from .kernels cimport listed_kernels
from .scanner cimport work_of_scan


cdef inline void set_bit(uint64_t *sets, int number) noexcept nogil:
    sets[number // 64] |= <uint64_t>1 << number % 64


@cython.final
cdef class CapBatch:
    def __init__(self, Scanner scanner, Groups groups):
        self.scanner, self.groups, self.members, self.allowed_buffer = scanner, groups, Buffer(), Buffer()

    cdef Py_ssize_t smallest_set(self) noexcept nogil:
        """Returns the least size at which a set costs less in a full batch than in a scan of its own."""
        cdef Py_ssize_t codes = 1
        while work_of_scan(codes) * self.scanner.game.blocks * BATCH_SETS < self.groups.work:
            codes += 1
        return codes

    cdef int open(self) except -1 nogil:
        cdef size_t size = (self.groups.secrets.position.count + 1) * sizeof(Sets)
        self.count, self.work_saved = 0, 0
        memset(self.slots, 0, sizeof(self.slots))
        memset(self.batch.most, 0, sizeof(self.batch.most))
        self.batch.members = <Sets *>memset(self.members.reserve(size), 0, size)
        if self.scanner.game.hard or self.scanner.legal.candidates_only:
            size = self.scanner.game.guesses * sizeof(Sets)
            self.allowed = <Sets *>memset(self.allowed_buffer.reserve(size), 0, size)
        return 0

    cdef int add(self, const Position *part, const Fact *fact) noexcept nogil:
        """Adds a set, unless the batch holds it, and returns its number. The fact must have its hash."""
        cdef size_t slot = fact.key % (SLOTS_FOR_A_SET * BATCH_SETS)
        cdef const Fact *held
        while self.slots[slot]:
            held = self.facts + self.slots[slot] - 1
            if held.key == fact.key and held.check == fact.check:
                return self.slots[slot] - 1
            slot = (slot + 1) % (SLOTS_FOR_A_SET * BATCH_SETS)
        cdef int number = self.count
        cdef const uint64_t *legal
        cdef uint64_t lanes
        cdef Py_ssize_t index, block
        self.count += 1
        self.slots[slot], self.facts[number] = <int16_t>self.count, fact[0]
        self.work_saved += work_of_scan(part.count) * self.scanner.game.blocks
        for index in range(part.count):
            set_bit(self.batch.members[self.groups.ranks[part.codes[index]]], number)
        if self.allowed:
            legal = self.scanner.legal.at(part)
            for block in range(self.scanner.game.blocks):
                lanes = legal[block]
                while lanes:
                    set_bit(self.allowed[block * LANES + lowest_bit(lanes)], number)
                    lanes &= lanes - 1
        return number

    cdef bint run(self) except -1 nogil:
        """Finds the caps, and returns True, unless scanning the sets one at a time would be quicker."""
        if self.work_saved < self.groups.work:
            return False
        self.scanner.splitter.meter.spend(self.groups.work)
        cdef const Grouped *grouped = self.groups.of_every_guess()
        cdef Py_ssize_t guess
        for guess in range(self.scanner.game.guesses):
            listed_kernels().count_batch(
                &self.batch, grouped[guess].quads, grouped[guess].count, grouped[guess].large,
                <const uint64_t *>self.allowed[guess] if self.allowed else NULL)
        return True

    cdef int most_parts(self, int number) noexcept nogil:
        """Returns a number of parts that no legal guess exceeds on a set, with the win counted twice."""
        cdef int bit, parts = 0
        for bit in range(8):
            parts |= <int>(self.batch.most[bit][number // 64] >> number % 64 & 1) << bit
        return parts
