"""A position in a game: the candidates, and the guesses that led to them."""

cimport cython
from libc.string cimport memcpy, memset


@cython.final
cdef class Root:
    """Where a search begins: packed candidates, the guesses that led to them, and the guesses and tries left.

    Tries that are not fewer than `left` are dropped, since every game within the limit is then won in time.
    """

    def __init__(self, bytes codes, guesses, int left, int tries=0):
        cdef Py_ssize_t row
        self.codes, self.line = Buffer(), Buffer()
        memcpy(self.codes.reserve(len(codes)), <const char *>codes, len(codes))
        cdef Position *line = <Position *>self.line.reserve((len(guesses) + 1) * sizeof(Position))
        memset(line, 0, (len(guesses) + 1) * sizeof(Position))
        for row, guess in enumerate(guesses, 1):
            line[row].parent, line[row].guess = &line[row - 1], guess
        self.position = &line[len(guesses)]
        self.position.codes = <code_t *>self.codes.memory.data
        self.position.count, self.position.left = len(codes) // sizeof(code_t), left
        self.position.tries = tries if tries < left else 0

    @property
    def tries(self):
        return self.position.tries
