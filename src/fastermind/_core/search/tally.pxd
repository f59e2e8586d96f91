from libc.stdint cimport int64_t, uint8_t, uint16_t

from ..ranking.shortlist cimport RatedGuess
from ..ranking.symmetry cimport Symmetry
from ..sets.codes cimport code_t
from ..sets.game cimport PackedGame
from ..sets.listing cimport Space
from ..sets.memory cimport Buffer, BufferList
from ..sets.position cimport Position
from ..simd.kernels cimport LINE_CODES
from .caps cimport Cap, Caps
from .context cimport Context


cdef enum:
    # A game with more than MOST_GUESSES guesses gets no tallies. Its reply tables would be too large, and the
    # ranker skips most of its guesses as twins (see ranking/symmetry.pyx).
    MOST_LINES = 128
    MOST_GUESSES = MOST_LINES * LINE_CODES


cdef struct Tally:
    const Position *at
    Space space        # the guesses that were tallied; unset when only candidates may be guessed
    int count          # the number of guesses
    Cap cap            # the set's exact cap: some guess reaches each of the two limits
    int least          # the least floor of any guess
    uint8_t *ranks     # by guess: its number of parts besides the win, plus CAN_WIN if it is a candidate
    uint16_t *floors   # by guess: a lower bound on the set's cost if play opens with that guess
    uint16_t *lowest   # by block of guesses: the least of their floors


cdef class Tallies:
    cdef Context context
    cdef PackedGame game
    cdef Caps caps
    cdef Symmetry symmetry
    cdef BufferList tallies  # by depth
    cdef Buffer octets, blocks

    cdef const Tally *make(self, const Position *at, Cap cap) except NULL nogil
    cdef const code_t *guesses_of(self, const Tally *tally) except NULL nogil
    cdef code_t favourite(self, const Tally *tally) except? 0 nogil
    cdef Py_ssize_t list_moves(self, const Tally *tally, int64_t budget, RatedGuess **moves) except -1 nogil
