from libc.stdint cimport uint8_t, uint16_t, uint64_t
from libc.string cimport memcpy, memset

from ..sets.memory cimport Buffer
from .kernels cimport WIDE_OUTCOMES, WIDE_STEP, WideCode, WideShape


cdef enum:
    WIN = 0  # the part that holds the guess itself


cdef struct Space:
    int symbols       # how many symbols there are, counting the blank
    bint distinct
    int barred_first  # the symbol that no code starts with, or -1


cdef class WideGame:
    cdef readonly int length
    cdef WideShape shape
    cdef Space secrets, guesses
    # Whether a part depends only on the number placed. If so, every guess's `copies` are left at zero, so
    # that the number in common always comes out as 0.
    cdef bint ignores_common
    cdef int parts
    cdef uint16_t part_of[WIDE_OUTCOMES]  # by outcome; an impossible outcome maps to `parts`
    cdef uint64_t placeds[WIDE_OUTCOMES]  # by part: a bit for each number placed that its outcomes have
    cdef uint64_t commons[WIDE_OUTCOMES]  # by part: a bit for each number in common that its outcomes have


cdef struct Clue:
    WideCode guess
    int part


cdef class Clues:
    cdef WideGame game
    cdef Buffer memory
    cdef Clue *items
    cdef Py_ssize_t count

    cdef Py_ssize_t broken_by(self, const uint8_t *secret) noexcept nogil


cdef inline void spell_guess(WideGame game, const uint8_t *pegs, WideCode *guess) noexcept nogil:
    cdef int position, counted = 0 if game.ignores_common else game.shape.symbols
    memset(guess, 0, sizeof(WideCode))
    memcpy(guess.pegs, pegs, game.shape.length)
    for position in range(game.shape.length):
        if pegs[position] < counted:  # a blank's index may be past the end of `copies`
            guess.copies[pegs[position]] += 1


cdef inline int answered(const WideShape *shape, int count) noexcept nogil:
    """Returns how many copies of a symbol in a guess can be matched by a secret with `count` copies."""
    return WIDE_STEP if shape.answers_repeats and count else count


cdef inline void spell_secret(const WideShape *shape, const uint8_t *pegs, WideCode *secret) noexcept nogil:
    cdef int position
    memset(secret, 0, sizeof(WideCode))
    memcpy(secret.pegs, pegs, shape.length)
    for position in range(shape.length):
        secret.copies[pegs[position]] = answered(shape, secret.copies[pegs[position]] + 1)


cdef inline int outcome_of(
    const WideShape *shape, const WideCode *secret, const WideCode *guess
) noexcept nogil:
    cdef uint8_t placed = 0, common = 0
    cdef int index
    for index in range(shape.length):
        placed += secret.pegs[index] == guess.pegs[index]
    for index in range(shape.symbols):
        common += min(secret.copies[index], guess.copies[index])
    return placed + WIDE_STEP * common


cdef inline int highest_bit(uint64_t word) noexcept nogil:
    cdef int bit = 0
    while word >> bit > 1:
        bit += 1
    return bit
