from libc.stdint cimport int64_t, uint8_t, uint32_t, uint64_t

from ..sets.memory cimport Buffer
from ..sets.meter cimport Meter
from ..simd.kernels cimport LANES
from .game cimport Clues
from .kernels cimport WIDE_SYMBOLS, Walkers


cdef enum:
    MOST_TOLERATED = 127
    DEALS = 32  # how many copies of each symbol are in `pack`


cdef class Swarm:
    cdef Clues clues
    cdef Meter meter
    cdef Buffer memory
    cdef Walkers *walkers
    cdef uint64_t dice
    cdef int swaps      # how many of every 16 moves are swaps, on average
    cdef int move_work
    cdef uint32_t odds[MOST_TOLERATED + 1]  # [n]: the chance of tolerating a rise above n, times 2^32
    cdef uint8_t pack[DEALS * WIDE_SYMBOLS + LANES]
    cdef uint8_t resting[DEALS * WIDE_SYMBOLS + LANES]

    cdef void take_aim(self) noexcept nogil
    cdef void shuffle(self) noexcept nogil
    cdef void start(self, int lane) noexcept nogil
    cdef void set_chill(self, int chill) noexcept nogil
    cdef int walk(self, int64_t moves) except -1 nogil
    cdef void read(self, int lane, uint8_t *code) noexcept nogil
