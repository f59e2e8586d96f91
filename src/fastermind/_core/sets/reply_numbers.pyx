"""The number by which a tree's nodes, and the listed engine's rows, know a reply. Files store it.

For two counts, the lowest byte is 16 * (placed % 16) + misplaced % 16, and the next byte is
16 * (placed // 16) + misplaced // 16. For marks, each byte holds five of them as a number in base 3, in which
".", "Y" and "G" are the digits 0, 1 and 2. The first mark is the lowest digit of the lowest byte.
"""

from .game cimport reply_byte

MARKS = ".YG"


def number_of(reply):
    cdef uint64_t number = 0, digit
    cdef int position, placed, misplaced
    if type(reply) is not str:
        placed, misplaced = reply
        return reply_byte(placed % 16, misplaced % 16) | reply_byte(placed // 16, misplaced // 16) << 8
    for position, mark in enumerate(reply):
        digit = MARKS.index(mark)
        number += digit * mark_weight(position)
    return number


def counts_of(int number):
    """Returns (placed, misplaced)."""
    return (number >> 4 & 15) + 16 * (number >> 12), (number & 15) + 16 * (number >> 8 & 15)


def marks_of(uint64_t number, int length):
    return "".join([MARKS[mark_at(number, position)] for position in range(length)])
