"""Finding the caps of up to 512 subsets of one set in a single pass over the guesses.

Scanning a subset of k codes takes about k * k / 2 steps for each block of guesses. A batch gives each subset
one bit of a vector, and takes one step for each guess and each code of the whole set, however many and large
the subsets are. So it pays for the large parts of many guesses, which are most of a proof's work.
"""

cimport cython
from libc.stdint cimport uint32_t, uint64_t
from libc.string cimport memset

from ..simd.kernels cimport LANES, Lanes, lowest_bit
from .kernels cimport Scan, Sets, listed_kernels

cdef enum:
    # A batch takes about as long for one guess as if the whole set had so many more codes.
    CODES_OF_OVERHEAD = 300


cdef inline int64_t work_of_batch(const Position *whole) noexcept nogil:
    """Returns the work for one block of guesses, in the units of the meter."""
    return (whole.count + CODES_OF_OVERHEAD) * LANES // 2


cdef inline int64_t work_of_scan(int64_t codes) noexcept nogil:
    return codes * (codes + 8) // 8


cdef inline void set_bit(uint64_t *sets, int subset) noexcept nogil:
    sets[subset // 64] |= <uint64_t>1 << subset % 64


@cython.final
cdef class CapBatch:
    def __init__(self, Scanner scanner):
        self.scanner = scanner
        self.places, self.members, self.allowed, self.scratch = Buffer(), Buffer(), Buffer(), Buffer()

    cdef Py_ssize_t smallest_subset(self, const Position *whole) noexcept nogil:
        """Returns the least size at which a subset costs less in a full batch than in a scan of its own."""
        cdef Py_ssize_t codes = 1
        if self.scanner.game.shape.reply_bytes > 1 or self.scanner.game.reply_count:
            return whole.count  # the kernel reads one byte, and with few replies a cap alone says little
        while work_of_scan(codes) * BATCH_SETS < work_of_batch(whole):
            codes += 1
        return codes

    cdef int open(self, const Position *whole) except -1 nogil:
        cdef uint32_t *places = <uint32_t *>self.places.reserve(self.scanner.game.guesses * sizeof(uint32_t))
        cdef size_t size = whole.count * sizeof(Sets)
        cdef Py_ssize_t index
        self.whole, self.count, self.work_saved = whole, 0, 0
        memset(self.slots, 0, sizeof(self.slots))
        for index in range(whole.count):
            places[whole.codes[index]] = <uint32_t>index
        self.batch.codes, self.batch.allowed = whole.codes, NULL
        self.batch.members = <Sets *>memset(self.members.reserve(size), 0, size)
        self.batch.scratch = <Lanes *>self.scratch.reserve(whole.count * LANES)
        if self.scanner.game.hard or self.scanner.legal.candidates_only:
            size = self.scanner.game.blocks * LANES * sizeof(Sets)
            self.batch.allowed = <Sets *>memset(self.allowed.reserve(size), 0, size)
        return 0

    cdef int add(self, const Position *part, const Fact *fact) noexcept nogil:
        """Adds a subset, unless the batch holds it, and returns its number. The fact must have its hash."""
        cdef size_t slot = fact.key % (SLOTS_FOR_A_SET * BATCH_SETS)
        cdef const Fact *held
        while self.slots[slot]:
            held = self.facts + self.slots[slot] - 1
            if held.key == fact.key and held.check == fact.check:
                return self.slots[slot] - 1
            slot = (slot + 1) % (SLOTS_FOR_A_SET * BATCH_SETS)
        cdef int subset = self.count
        cdef const uint32_t *places = <uint32_t *>self.places.memory.data
        cdef const uint64_t *legal
        cdef uint64_t lanes
        cdef Py_ssize_t index, block
        self.count += 1
        self.slots[slot], self.facts[subset] = <int16_t>self.count, fact[0]
        self.work_saved += work_of_scan(part.count)
        for index in range(part.count):
            set_bit(self.batch.members[places[part.codes[index]]], subset)
        if self.batch.allowed:
            legal = self.scanner.legal.at(part)
            for block in range(self.scanner.game.blocks):
                lanes = legal[block]
                while lanes:
                    set_bit(self.batch.allowed[block * LANES + lowest_bit(lanes)], subset)
                    lanes &= lanes - 1
        return subset

    cdef bint run(self) except -1 nogil:
        """Finds the caps, and returns True, unless scanning the subsets one at a time would be quicker."""
        if self.work_saved < work_of_batch(self.whole):
            return False
        cdef Scan scan
        self.scanner.splitter.meter.spend(work_of_batch(self.whole) * self.scanner.game.blocks)
        self.scanner.splitter.scan_of(self.whole, self.scanner.legal.at(self.whole), &scan)
        listed_kernels().count_batch(&scan, &self.batch)
        return True

    cdef int most_parts(self, int subset) noexcept nogil:
        """Returns the most parts that a legal guess makes of a subset, with the win counted twice."""
        cdef int bit, parts = 0
        for bit in range(8):
            parts |= <int>(self.batch.most[bit][subset // 64] >> subset % 64 & 1) << bit
        return parts
