cimport cython
from libc.stdint cimport uint8_t

from ..sets.codes cimport code_t


cdef enum:
    MOST_PEGS = 32
    MOST_INDICES = 65  # the letters of a list, and a blank
    SMALL = 128  # characters and numbers below this are looked up in arrays
    SIDE = MOST_PEGS + 1  # the side of a square table that has a cell for each outcome


cdef class UsualForms:
    cdef readonly int length
    cdef int symbols, barred_first
    cdef bint distinct_secret, distinct_guess, answers_repeats, either_order, marks_positions, is_ascii
    cdef Py_UCS4 alphabet[MOST_INDICES]
    cdef int alphabet_size
    cdef uint8_t[SMALL] index_of_ascii, index_of_number
    cdef dict index_of_peg, replies, parts
    cdef frozenset listed_secrets
    cdef list reply_by_outcome
    cdef object win

    @cython.final
    cdef inner_guess(self, guess)

    @cython.final
    cdef inner_reply(self, reply)

    @cython.final
    cdef part_of(self, reply)

    @cython.final
    cdef code_t pack(self, str code) except? 0

    @cython.final
    cdef bint is_usual_secret(self, secret, uint8_t *pegs) except -1

    @cython.final
    cdef bint is_usual_guess(self, guess, uint8_t *pegs) except -1

    @cython.final
    cdef bint read_pegs(self, code, uint8_t *pegs) except -1

    @cython.final
    cdef bint read_ascii_pegs(self, code, uint8_t *pegs) noexcept

    @cython.final
    cdef int index_of_item(self, item) except -1

    @cython.final
    cdef int index_of(self, Py_UCS4 character) noexcept

    @cython.final
    cdef str inner_code(self, code, const uint8_t *pegs)
