"""What a part costs, by its size, under each heuristic. A guess's key is the sum over its parts (for
minimax, the largest), plus `miss` if it cannot win. The least key is best.

A new heuristic's cost must be zero for an empty part, never negative, and convex in the part's size, because
the ranker takes an even split to be the cheapest and stops once a guess is that good. (ESTIMATE is not
convex, so `convex` gives a lower bound in its place.) Add a new heuristic to `Heuristic` in both costs.pxd
and costs.pyi, and to `compute`. A cost that depends only on the size belongs in `one_step_cost`, which
`compute` calls and which wide/choice.pyx calls directly.

All of the arithmetic is on integers, so ranks are the same on every platform.
"""

cimport cython
from libc.stdint cimport uint64_t

from ..sets.position cimport NO_LIMIT

cdef enum:
    LOG_BITS = 30  # fractional bits of a logarithm


cdef int64_t log2_fixed(uint64_t number) noexcept nogil:
    """Returns log2 in fixed point. Each squaring of a mantissa from 1 to 2 yields the next bit."""
    cdef int64_t log = 0
    cdef int _bit
    while number >> log > 1:
        log += 1
    cdef uint64_t mantissa = number << 31 >> log
    for _bit in range(LOG_BITS):
        mantissa = mantissa * mantissa >> 31
        log = 2 * log + <int64_t>(mantissa >> 32)
        mantissa >>= mantissa >> 32
    return log


cdef int64_t additive_log2(unsigned number) noexcept nogil:
    """Returns log2 as a sum over prime factors, so that mathematically equal sums of n log n tie exactly."""
    cdef int64_t log = 0
    cdef unsigned factor = 2
    while factor * factor <= number:
        if number % factor:
            factor += 1
        else:
            log += log2_fixed(factor)
            number //= factor
    return log + log2_fixed(number)


cdef int64_t floor(int64_t size, int branching, int left, int64_t penalty) noexcept nogil:
    """Returns a lower bound on the cost of finding `size` codes, including the penalty for late guesses.

    In a tree, each guess wins at most one game and has at most `branching` children.
    """
    cdef int64_t total = 0, nodes = 1
    cdef int depth = 0
    while size > 0:
        total += size * (1 + (penalty if depth >= left else 0))
        size -= nodes
        nodes *= max(branching, 1)
        depth += 1
    return total


cdef int64_t estimate(int64_t size, const int *means) noexcept nogil:
    """Estimates the total guesses to find `size` codes, in units of 1 / PER_GUESS of a guess.

    `means[k]` is the mean for 2 ** k codes, in thousandths of a guess. The curve is linear in log2(size)
    between those points, and keeps its last slope beyond them.
    """
    cdef int64_t log = log2_fixed(size)
    cdef int knot = <int>min(log >> LOG_BITS, KNOTS - 2)
    cdef int64_t along = log - (<int64_t>knot << LOG_BITS)
    cdef int64_t rise = PER_GUESS * (means[knot + 1] - means[knot]) * along >> LOG_BITS
    return size * (PER_GUESS * means[knot] + rise) // 1000


cdef int64_t one_step_cost(Heuristic heuristic, int64_t size) noexcept nogil:
    """Returns a part's cost, doubled so that the lowest bit of a key is free for `miss` to break ties."""
    if size == 0:
        return 0
    if heuristic == MINIMAX:
        return 2 * size
    if heuristic == MOST_PARTS:
        return 2 * (size - 1)
    if heuristic == EXPECTED_SIZE:
        return 2 * size * (size - 1)
    assert heuristic == ENTROPY, "not a one-step heuristic"
    return 2 * size * additive_log2(<unsigned>size)


cdef int64_t compute(Costs costs, int64_t size, int left) noexcept nogil:
    if size == 0:
        return 0
    if costs.heuristic != FLOOR and costs.heuristic != ESTIMATE:
        return one_step_cost(costs.heuristic, size)

    # FLOOR and ESTIMATE leave out the one guess that every code of a part needs, which keeps keys small.
    cdef int64_t least = floor(size, costs.game.branching, left, costs.penalty)
    if costs.heuristic == FLOOR:
        return least - size
    cdef int64_t unlimited = floor(size, costs.game.branching, NO_LIMIT, 0)
    cdef int64_t expected = max(estimate(size, costs.means), PER_GUESS * unlimited)
    return expected + PER_GUESS * (least - unlimited - size)


cdef inline int horizon(int left) noexcept nogil:
    """Returns the index of the cost table to use when `left` guesses are left."""
    return max(0, min(left, HORIZONS - 1))


cdef inline int as_limit(int left) noexcept nogil:
    """Returns the limit that the tables assume. A far limit counts as none, which can only lower a floor."""
    return horizon(left) if left < HORIZONS - 1 else NO_LIMIT


cdef int64_t convex(Costs costs, int64_t size, int left) noexcept nogil:
    """Returns a convex lower bound on a part's cost. Every cost but ESTIMATE is convex already."""
    if costs.heuristic != ESTIMATE:
        return costs.of(size, left)
    return PER_GUESS * (floor(size, costs.game.branching, as_limit(left), costs.penalty) - size)


@cython.final
cdef class Costs:
    def __init__(self, PackedGame game, Heuristic heuristic, int64_t penalty=0):
        self.game, self.heuristic, self.penalty = game, heuristic, penalty
        self.means = game.typical_lengths
        self.miss = PER_GUESS if heuristic == ESTIMATE else 1

    cdef const int64_t *table(self, Py_ssize_t largest, int left) noexcept nogil:
        """Returns the table of costs by part size, filled up to `largest` or to TABULATED - 1."""
        cdef int row = horizon(left)
        while self.filled[row] <= min(largest, TABULATED - 1):
            self.tables[row][self.filled[row]] = compute(self, self.filled[row], as_limit(left))
            self.filled[row] += 1
        return self.tables[row]

    cdef int64_t of(self, Py_ssize_t size, int left) noexcept nogil:
        if size < TABULATED:
            return self.table(size, left)[size]
        return compute(self, size, as_limit(left))

    cdef int64_t ideal_miss(self, Py_ssize_t count, int left) noexcept nogil:
        """Returns a lower bound on the key of any guess that cannot win: the key of an even split."""
        cdef int parts = max(self.game.branching, 1)
        cdef Py_ssize_t size = count // parts, larger = count % parts
        if self.heuristic == MINIMAX:
            return self.of(size + (larger > 0), left) + self.miss
        return larger * convex(self, size + 1, left) + (parts - larger) * convex(self, size, left) + self.miss
