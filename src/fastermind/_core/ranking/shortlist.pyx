"""Keeping the best of the guesses that a rater has seen."""

cimport cython
from libc.stdint cimport uint64_t

from ..sets.game cimport WIN
from ..simd.kernels cimport lowest_bit

cdef enum:
    INSERTED_UP_TO = 12  # up to this many items, insertion sort is faster


cdef void merge_sort(Keyed *items, Py_ssize_t count, Keyed *spare) noexcept nogil:
    """Sorts by `before`. This is several times quicker than qsort, which cannot inline the comparison."""
    cdef Py_ssize_t half = count // 2, left = 0, right = half, index
    cdef Keyed item
    if count <= INSERTED_UP_TO:
        for right in range(1, count):
            item, index = items[right], right
            while index and before(item, items[index - 1]):
                items[index] = items[index - 1]
                index -= 1
            items[index] = item
        return
    merge_sort(items, half, spare)
    merge_sort(items + half, count - half, spare)
    for index in range(half):
        spare[index] = items[index]
    while left < half:
        if right < count and before(items[right], spare[left]):
            items[left + right - half] = items[right]
            right += 1
        else:
            items[left + right - half] = spare[left]
            left += 1


cdef class Collector:
    cdef int collect(self, Rater rater) except -1 nogil:
        """Receives each block that the rater has just rated. A subclass keeps the guesses that it wants."""
        return 0


@cython.final
cdef class Shortlist(Collector):
    def __init__(self, Symmetry symmetry):
        self.symmetry, self.buffer = symmetry, Buffer()
        self.moves = <RatedGuess *>self.buffer.reserve(0)  # never NULL: even an empty list may be copied

    cdef void open(self, Py_ssize_t width, int64_t threshold) noexcept nogil:
        assert width > 0, "a shortlist needs room for a guess"
        self.count, self.width, self.threshold = 0, width, threshold
        self.out_of_order, self.tie_below = False, 0

    cdef int collect(self, Rater rater) except -1 nogil:
        cdef uint64_t lanes = rater.lanes_below(self.threshold + (self.tie_below > 0))
        cdef int64_t key
        cdef RatedGuess move
        cdef int lane
        if lanes:
            self.moves = <RatedGuess *>self.buffer.reserve(
                2 * (self.count + rater.lanes) * sizeof(RatedGuess))
        while lanes:
            lane = lowest_bit(lanes)
            lanes &= lanes - 1
            key = rater.key(lane)
            assert key >= rater.ideal_miss or rater.size(WIN, lane), "a probe beats the ideal split"
            if key > self.threshold:
                continue
            move = RatedGuess(key, rater.guess(lane))
            if (before(move, RatedGuess(self.threshold, self.tie_below))
                    and self.symmetry.is_lowest(move.guess)):
                self.moves[self.count] = move
                self.count += 1
                if self.width == 1 or self.count // 2 >= self.width:
                    self.close()
        return 0

    cdef void close(self) noexcept nogil:
        """Sorts the list, keeps its best `width` distinct guesses, and tightens the threshold.

        More guesses may still be collected afterwards.
        """
        cdef Py_ssize_t index, kept = 0
        if self.count > 1:
            merge_sort(self.moves, self.count, self.moves + self.count)
        for index in range(self.count):
            if kept < self.width and (kept == 0 or self.moves[index].guess != self.moves[kept - 1].guess):
                self.moves[kept] = self.moves[index]
                kept += 1
        self.count = kept
        if kept == self.width:
            self.threshold = self.moves[kept - 1].key
            self.tie_below = self.moves[kept - 1].guess if self.out_of_order else 0
