from libc.stdint cimport uint8_t

from ..sets.codes cimport code_t


cdef enum:
    MOST_PEGS = 32
    MOST_INDICES = 37  # the symbols, and a blank
    SMALL = 128  # characters and numbers below this are looked up in arrays
    SIDE = MOST_PEGS + 1


cdef class Reader:
    cdef int length, symbols, barred_first
    cdef bint distinct_secret, distinct_guess, answers_repeats
    cdef Py_UCS4 alphabet[MOST_INDICES]
    cdef int alphabet_size
    cdef uint8_t[SMALL] index_of_ascii, index_of_number
    cdef dict index_of_peg, replies
    cdef frozenset listed_secrets
    cdef list reply_by_outcome
    cdef object win

    cdef int index_of(self, Py_UCS4 character) noexcept
    cdef int index_of_item(self, item) except -1
    cdef bint read_pegs(self, code, uint8_t *pegs) except -1
    cdef bint read_guess(self, guess, uint8_t *pegs) except -1
    cdef bint read_secret(self, secret, uint8_t *pegs) except -1
    cdef str spelt(self, code, const uint8_t *pegs)
    cdef code_t pack(self, str code) except? 0
