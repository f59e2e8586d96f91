"""Choosing a guess by playing a shortlist out.

Level 0 takes the guess with the best estimate. Each higher level plays a shortlist out with a lower
level and keeps the cheapest. Small sets go to the exact search.
"""

cimport cython
from libc.math cimport sqrt
from libc.stdint cimport INT64_MAX, int64_t, uint64_t
from libc.string cimport memcpy

from .codes cimport code_t, scrambled
from .costs cimport ESTIMATE, PER_GUESS, Costs
from .exact cimport SOLVED, Exact, Knowledge
from .game cimport Game
from .memo cimport Fact, Memo
from .memory cimport Shelf
from .policy cimport Policy
from .position cimport MAX_DEPTH, SAMPLE, Position, Split
from .ranker cimport Ranker
from .shortlist cimport Move
import os

cdef enum:
    WHOLE = 1 << 16       # the most guesses that are ranked whole
    MEMO_BYTES = 1 << 26
    MAX_LEVELS = 4
    SIZE_CLASSES = 24     # by the bit length of a set's size
cdef int PENALTY = int(os.environ.get("PENALTY", 8))
cdef int MARGIN = int(os.environ.get("MARGIN", 24))


cdef struct Plan:
    int climbs
    int width    # guesses played out; none means to trust the estimate
    int below    # the level that plays them out


cdef struct Contest:
    Move best        # its key is its played-out cost
    int64_t surplus  # how far that cost exceeds its estimate, in the estimate's units


cdef inline int size_class(Py_ssize_t count) noexcept nogil:
    cdef int bits = 0
    while count >> bits > 1 and bits < SIZE_CLASSES - 1:
        bits += 1
    return bits


cdef uint64_t signature(const Split *split) noexcept nogil:
    """Equal for guesses that make the same parts. Large sets go by sizes alone, which catches mirror images."""
    cdef uint64_t total = split.wins, part
    cdef Py_ssize_t index, code
    for index in range(split.count):
        part = split.parts[index].count
        if split.parts[split.count - 1].count < 64:
            for code in range(split.parts[index].count):
                part += scrambled(split.parts[index].codes[code])
        total += scrambled(part)
    return total


@cython.final
cdef class Lookahead(Policy):
    cdef Costs estimates
    cdef Exact exact
    cdef Memo memo
    cdef Shelf moves  # by depth
    cdef int top      # the level that chooses
    cdef int endgame[MAX_LEVELS]
    cdef Plan plans[MAX_LEVELS][SIZE_CLASSES]

    def __init__(self, Game game, bint candidates_only, levels):
        super().__init__(game)
        whole = game.guess_count <= WHOLE
        self.estimates, self.memo, self.moves = Costs(game, ESTIMATE, PENALTY), Memo(MEMO_BYTES), Shelf(MAX_DEPTH)
        self.ranker = Ranker(self.splitter, self.estimates, whole, candidates_only)
        self.exact = Exact(game, candidates_only, PENALTY)
        self.exact.splitter = self.exact.ranker.judge.splitter = self.splitter
        self.exact.ranker.pages = self.ranker.pages
        self.top = len(levels) - 1
        for level, (endgame, plan_for) in enumerate(levels):
            self.endgame[level] = endgame if whole else 0
            for bits in range(SIZE_CLASSES):
                climbs, width, below = plan_for(1 << bits)
                self.plans[level][bits] = Plan(climbs, width, below)

    @property
    def samples(self):
        return self.ranker.climber is not None and self.plans[self.top][size_class(SAMPLE)].width == 0

    cdef bint finishes(self, const Position *at, int level, Move *move) except -1 nogil:
        """Whether the exact search settles the position; if so, with this guess and cost."""
        cdef Knowledge known
        if at.count > max(self.endgame[level], 10):
            return False
        self.exact.glance(at, &known)
        if at.count <= self.endgame[level]:
            self.exact.solve(at, INT64_MAX, &known)
        move[0] = Move(known.fact.cost, known.fact.guess)
        return known.certainty == SOLVED

    cdef int64_t own_cost(self, const Position *at) noexcept nogil:
        return at.count * (1 if at.left > 0 else 1 + PENALTY)

    cdef int64_t cost(self, const Position *at, int level) except -1 nogil:
        cdef Move move
        cdef Fact fact
        cdef int index
        if self.finishes(at, level, &move):
            return move.key
        if self.memo.recall(at, level, &fact):
            return fact.cost
        fact.guess = self.pick(at, level)
        cdef Split *split = self.splitter.split(at, fact.guess)
        fact.cost = self.own_cost(at)
        for index in range(split.count):
            fact.cost += self.cost(&split.parts[index], level)
        self.memo.store(&fact)
        return fact.cost

    cdef int challenge(self, const Position *at, const Split *split, code_t guess, int level,
                       Contest *contest) except -1 nogil:
        """Plays a guess out, largest part first, unless it falls too far behind the best so far."""
        cdef int64_t spent = self.own_cost(at), forecast = 0, least = 0, expected
        cdef Py_ssize_t remaining = 0
        cdef const Position *part
        cdef int index
        for index in range(split.count):
            part = &split.parts[index]
            forecast += PER_GUESS * part.count + self.estimates.of(part.count, part.left)
            least += part.count + self.exact.floors.of(part.count, part.left)
            remaining += part.count
        expected = PER_GUESS * spent + forecast
        for index in range(split.count - 1, -1, -1):
            if contest.best.key < INT64_MAX and (
                spent + least >= contest.best.key
                or PER_GUESS * (spent - contest.best.key) + forecast + contest.surplus * remaining // at.count
                    >= MARGIN * <int64_t>sqrt(<double>remaining)
            ):
                return 0
            part = &split.parts[index]
            spent += self.cost(part, level)
            forecast -= PER_GUESS * part.count + self.estimates.of(part.count, part.left)
            least -= part.count + self.exact.floors.of(part.count, part.left)
            remaining -= part.count
        if spent < contest.best.key:
            contest.best, contest.surplus = Move(spent, guess), PER_GUESS * spent - expected
        return 0

    cdef int64_t pick(self, const Position *at, int level) except -1 nogil:
        cdef Plan plan = self.plans[level][size_class(at.count)]
        if plan.width == 0:
            self.ranker.rank(at, plan.climbs, 1, INT64_MAX)
            return self.ranker.shortlist.moves[0].guess

        # The lower level's own choice goes first, so a higher level never does worse than it.
        cdef code_t guess = self.pick(at, plan.below)
        cdef Contest contest = Contest(Move(INT64_MAX, guess), 0)
        cdef Split *split = self.splitter.split(at, guess)
        cdef uint64_t first = signature(split)
        self.challenge(at, split, guess, plan.below, &contest)
        if contest.best.key <= 2 * at.count:
            return guess

        cdef Py_ssize_t count = self.ranker.rank(at, plan.climbs, 2 * plan.width, INT64_MAX), index, other
        cdef Move *moves = <Move *>self.moves.reserve(at.depth, count * (sizeof(Move) + sizeof(uint64_t)) + 8)
        cdef uint64_t *seen = <uint64_t *>(moves + count)
        cdef Py_ssize_t tried = 1
        memcpy(moves, self.ranker.shortlist.moves, count * sizeof(Move))
        seen[0] = first
        for index in range(count):
            if tried > plan.width:
                break
            split = self.splitter.split(at, moves[index].guess)
            seen[tried] = signature(split)
            other = 0
            while seen[other] != seen[tried]:
                other += 1
            if other == tried and split.count + split.wins > 1:
                tried += 1
                self.challenge(at, split, moves[index].guess, plan.below, &contest)
        return contest.best.guess

    cdef int64_t choose(self, const Position *at) except -1 nogil:
        cdef Move move
        return move.guess if self.finishes(at, self.top, &move) else self.pick(at, self.top)
