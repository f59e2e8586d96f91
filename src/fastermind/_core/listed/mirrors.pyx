"""Dropping the guesses that a symmetry of the lists turns into lower ones.

Lists of real words have no symmetries, but lists that a rule has made often do. A *mirror* here exchanges two
positions, or two symbols, or both, and turns the list of guesses into itself. If it also turns a set into
itself, then a guess and its image cost the same there.
"""

cimport cython

from array import array
from itertools import combinations

from ..sets.codes cimport code_t
from .legal cimport hash_of_demands

cdef enum:
    MOST_IMAGES = 1 << 19  # of each kind; the search does without the mirrors that would take more
    MIRRORED_FROM = 12     # the guesses of a smaller set are soon tried anyway


def _swapping_positions(int first, int second):
    def swapped(bytes code):
        image = bytearray(code)
        image[first], image[second] = code[second], code[first]
        return bytes(image)

    return swapped


def _swapping_symbols(int first, int second):
    table = bytes.maketrans(bytes([first, second]), bytes([second, first]))
    return lambda code: code.translate(table)


def _images(dict numbers, swaps):
    """Returns the numbers of the guesses' images: first under no change, and then under each valid swap."""
    images = array("I", numbers.values())
    for swap in swaps:
        if len(images) < MOST_IMAGES and all(swap(code) in numbers for code in numbers):
            images.extend([numbers[swap(code)] for code in numbers])
    return images


cdef inline bint holds(const Position *at, code_t code) noexcept nogil:
    cdef Py_ssize_t low = 0, high = at.count - 1, middle
    while low < high:
        middle = (low + high) // 2
        if at.codes[middle] < code:
            low = middle + 1
        else:
            high = middle
    return at.codes[low] == code


cdef inline bint keeps(const Position *at, const uint32_t *first, const uint32_t *second) noexcept nogil:
    cdef Py_ssize_t index
    for index in range(at.count):
        if not holds(at, second[first[at.codes[index]]]):
            return False
    return True


@cython.final
cdef class Mirrors:
    """Threads may share the mirrors of a game."""

    def __init__(self, ListedGame game):
        self.game = game
        length, symbols, self.guesses = game.shape.length, game.shape.symbols, game.guesses
        numbers = {game.owner[guess * length:(guess + 1) * length]: guess for guess in range(game.guesses)}
        moved = _images(numbers, [_swapping_positions(*pair) for pair in combinations(range(length), 2)])
        renamed = _images(numbers, [_swapping_symbols(*pair) for pair in combinations(range(symbols), 2)])
        self.of_positions, self.of_symbols = len(moved) // self.guesses, len(renamed) // self.guesses
        self.owner = (moved + renamed).tobytes()
        self.images = <const uint32_t *><const char *>self.owner

    cdef Py_ssize_t drop_twins(self, const Position *at, RatedGuess *moves, Py_ssize_t count) noexcept nogil:
        """Keeps the order of the guesses that are left, and returns their count."""
        cdef const uint32_t *moved
        cdef const uint32_t *renamed
        cdef Py_ssize_t mirror, index, kept
        if at.count < MIRRORED_FROM or hash_of_demands(self.game, at):  # a mirror need not keep a demand
            return count
        for mirror in range(1, self.of_positions * self.of_symbols):
            moved = self.images + mirror % self.of_positions * self.guesses
            renamed = self.images + (self.of_positions + mirror // self.of_positions) * self.guesses
            if count > 1 and keeps(at, moved, renamed):
                kept = 0
                for index in range(count):
                    moves[kept] = moves[index]
                    kept += renamed[moved[moves[index].guess]] >= moves[index].guess
                count = kept
        return count
