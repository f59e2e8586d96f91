# Keeping the best few of many guesses.
from libc.stdint cimport int64_t

from ..ranking.shortlist cimport RatedGuess, merge_sort
from ..sets.codes cimport code_t


cdef struct Best:
    RatedGuess *moves  # sorting needs room here for twice as many moves as the game has guesses
    Py_ssize_t count, width
    int64_t below      # only a lower key can still be among the best `width`


cdef inline Py_ssize_t sort_best(Best *best) noexcept nogil:
    """Sorts the guesses by key and then by number, cuts them down to the width, and returns their count."""
    merge_sort(best.moves, best.count, best.moves + best.count)
    if best.count >= best.width:
        best.count, best.below = best.width, best.moves[best.width - 1].key
    return best.count


cdef inline void offer(Best *best, int64_t key, code_t guess) noexcept nogil:
    """Of guesses with equal keys, the lower must be offered first."""
    if key < best.below:
        best.moves[best.count] = RatedGuess(key, guess)
        best.count += 1
        if best.count // 2 >= best.width:
            sort_best(best)
