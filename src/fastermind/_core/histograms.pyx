"""Reply counts for many guesses over many codes."""

from cpython.exc cimport PyErr_CheckSignals
from libc.stdint cimport int64_t, uint8_t
from libc.string cimport memset

from .codes cimport code_t
from .game cimport Game
from .kernels cimport COMMON_STEP, RAW_REPLIES, TILE_WORDS
from .planes cimport Planes

cdef enum:
    BATCH = 1 << 12  # guesses between looks at Ctrl-C


def add_histograms(Game game, bytes codes, bytes guesses, bytearray counts):
    """Adds to 64-bit counts[guess][placed][misplaced]. Each tile of codes meets every guess while cached."""
    cdef Planes planes = Planes(game.length, game.symbols, game.shape.copies)
    cdef const code_t *code = <const code_t *><const char *>codes
    cdef const code_t *guess = <const code_t *><const char *>guesses
    cdef int64_t *out = <int64_t *><char *>counts
    cdef Py_ssize_t code_count = len(codes) // sizeof(code_t), guess_count = len(guesses) // sizeof(code_t)
    cdef Py_ssize_t tile, batch, index, side = game.length + 1
    cdef uint8_t cell_of[RAW_REPLIES]
    memset(cell_of, 0, sizeof(cell_of))
    for common in range(side):
        for placed in range(common + 1):
            cell_of[COMMON_STEP * common + placed] = placed * side + common - placed

    for tile in range(0, code_count, 64 * TILE_WORDS):
        with nogil:
            planes.load(code + tile, min(64 * TILE_WORDS, code_count - tile))
        for batch in range(0, guess_count, BATCH):
            with nogil:
                for index in range(batch, min(batch + BATCH, guess_count)):
                    planes.histogram(guess[index], cell_of, out + index * side * side)
            PyErr_CheckSignals()
