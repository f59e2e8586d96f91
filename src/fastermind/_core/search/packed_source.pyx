"""The packed engine's guesses for the feasibility search."""

cimport cython
from libc.stdint cimport INT64_MAX, int64_t

from ..ranking.costs cimport EXPECTED_SIZE, MINIMAX, MOST_PARTS, Costs, Heuristic
from ..ranking.crowds cimport CrowdRater
from ..ranking.shortlist cimport RatedGuess
from ..sets.orderings cimport has_one_multiset
from ..sets.position cimport FEW_GUESSES, Position
from ..simd.kernels cimport BY_UNORDERED_REPLY
from .caps cimport Cap, cap_of_any_set, tighter
from .context cimport Context
from .memo cimport FEWEST_FORFEITS, Fact, Memo

cdef enum:
    CLIMB_ABOVE = 4096  # in a game with more guesses, a repair finds a good one sooner by climbing
    MOST_CLIMBS = 256
    LAST_CLIMBS = 24    # the most climbs when two guesses are left
    PARTS_CLIMBS = 4    # the climbs that look for the guess with the most parts


@cython.final
cdef class PackedSource(GuessSource):
    """`order` ranks the guesses. It is MINIMAX for a proof, EXPECTED_SIZE for a repair, or else ENTROPY."""

    def __init__(self, Context context, Heuristic order):
        self.game, self.splitter, self.cap = context.game, context.splitter, cap_of_any_set(context.game)
        self.is_complete = order == MINIMAX
        most_ranked = CLIMB_ABOVE if order == EXPECTED_SIZE else FEW_GUESSES
        self.sees_all = self.is_complete or self.game.guess_count <= most_ranked
        costs = Costs(self.game, order)
        self.ranker = context.new_ranker(costs, self.sees_all)
        self.by_parts = context.new_ranker(Costs(self.game, MOST_PARTS), self.sees_all)
        if self.is_complete:
            self.normal_form, self.caps = NormalForm(self.game), Caps(self.game, context.candidates_only)
        if order == EXPECTED_SIZE and not self.sees_all and self.game.grouping.counting == BY_UNORDERED_REPLY:
            self.ranker.rater = CrowdRater(costs, context.meter)

    cdef Py_ssize_t list_guesses(self, const Position *at, Cap cap, int64_t width, Py_ssize_t largest,
                                 const RatedGuess **moves) except -1 nogil:
        cdef int64_t below = 2 if at.left == 2 else INT64_MAX
        if self.is_complete:  # a key is twice the largest part, and one more for a guess that cannot win
            below = 2 * largest + 2
        cdef int climbs = <int>min(2 + width, LAST_CLIMBS if at.left == 2 else MOST_CLIMBS)
        cdef Py_ssize_t count = self.ranker.rank(at, climbs, 1 if at.left == 2 else width, below)
        moves[0] = self.ranker.shortlist.moves
        return count

    cdef int most_parts(self, const Position *at, int beat, Cap *cap) except -1 nogil:
        # A key is twice the codes less twice the parts, and one more for a guess that cannot win.
        if not self.by_parts.rank(at, PARTS_CLIMBS, 1, 2 * (at.count - beat)):
            cap[0] = tighter(cap[0], Cap(beat, beat + 1))
            return 0
        cdef int64_t key = self.by_parts.shortlist.moves[0].key
        cdef int parts = <int>(at.count - key // 2)
        cap[0] = tighter(cap[0], Cap(parts, parts + (key % 2 == 0)))
        return parts

    cdef Cap cap_of(self, const Position *at, Cap whole) noexcept nogil:
        if self.game.orderless and has_one_multiset(at, self.game.length):
            return Cap(1, 3)  # orderings of one multiset can only be guessed one by one
        if self.caps is None or at.depth == 0:
            return whole
        return tighter(whole, self.caps.by_part[self.caps.part_of[at.reply]])

    cdef bint recall(self, Memo memo, const Position *at, Fact *fact) except -1 nogil:
        return memo.recall(at if self.normal_form is None else self.normal_form.of(at), FEWEST_FORFEITS, fact)
