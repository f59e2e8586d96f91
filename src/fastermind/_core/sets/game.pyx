"""A game in the form that the packed engine reads, built from _game/spaces.py and _game/feedback.py.

The engine knows a scoring only by the part that each outcome falls into. From that table, this module picks
the quickest kernels that can count the parts.
"""

cimport cython
from libc.string cimport memset

from ..simd.backends import backend

from ..simd.kernels cimport (BY_COMMON, BY_OUTCOME, BY_PLACED, BY_TABLE, BY_UNORDERED_REPLY, COMMON_STEP,
                             Counting, bits_in)


cdef Space space_of(codes):
    cdef Space space
    memset(&space, 0, sizeof(Space))
    space.length, space.symbols, space.distinct = codes.length, len(codes.alphabet), codes.distinct
    space.barred_first, space.blank = codes.bits(codes.barred_first), codes.bits(codes.blank)
    return space


cdef Counting counting_for(feedback) except *:
    if feedback.groups_by(lambda placed, common: (placed, common)):
        return BY_OUTCOME
    if feedback.groups_by(lambda placed, common: (min(placed, common - placed), common)):
        return BY_UNORDERED_REPLY
    if feedback.groups_by(lambda placed, common: placed):
        return BY_PLACED
    if feedback.groups_by(lambda placed, common: common):
        return BY_COMMON
    return BY_TABLE


cdef bint can_match(unsigned numbers, int length) noexcept:
    """Whether the kernel `match` accepts this set: it must hold at most two numbers, or lack at most two."""
    cdef int count = bits_in(numbers & (2u << length) - 1)
    return count <= 2 or length + 1 - count <= 2


cdef int count_kept(Pattern pattern, list outcomes) except -1:
    cdef int placed, common, kept = 0
    for placed, common in outcomes:
        kept += pattern.commons >> common & pattern.placeds >> placed & 1
    return kept


cdef list patterns_for(PackedGame game, list outcomes, list possible):
    """Returns one pattern that matches just these outcomes if there is one, or else one for each outcome."""
    cdef unsigned commons = 0, placeds = 0, any_common = ~0u, any_miss = ~(1u << game.length)
    cdef int placed, common
    cdef Pattern pattern
    for placed, common in outcomes:
        commons |= 1u << common
        placeds |= 1u << placed
    # The kernel need not add up the symbols in common if any number will do, so that is tried first.
    for pattern in [Pattern(any_common, placeds), Pattern(commons, placeds), Pattern(commons, any_miss)]:
        if can_match(pattern.commons, game.length) and can_match(pattern.placeds, game.length):
            if count_kept(pattern, possible) == count_kept(pattern, outcomes) == len(outcomes):
                return [pattern]
    return [Pattern(1u << common, 1u << placed) for placed, common in outcomes]


cdef int load_parts(PackedGame self, feedback) except -1:
    cdef list possible = [outcome for part in feedback.parts for outcome in feedback.outcomes_in(part)]
    cdef int patterns = 0
    self.parts = self.grouping.parts = len(feedback.parts)
    self.grouping.counting = counting_for(feedback)
    for placed, common in feedback.table:  # an impossible outcome may get the index `self.parts`
        index = feedback.part_index.get(feedback.part_for(placed, common), self.parts)
        self.grouping.part_of[COMMON_STEP * common + placed] = index
    for index, part in enumerate(feedback.parts):
        self.reply_of[index] = reply_byte(part.placed, part.misplaced)
        for pattern in patterns_for(self, feedback.outcomes_in(part), possible):
            self.patterns[patterns] = pattern
            patterns += 1
        self.first_pattern[index + 1] = patterns
    return 0


@cython.final
cdef class PackedGame:
    def __init__(self, secrets, guesses, feedback):
        backend()
        self.secrets, self.guesses, self.guess_count = space_of(secrets), space_of(guesses), guesses.count
        self.length, self.symbols = self.guesses.length, self.guesses.symbols
        cdef bint answers_repeats = feedback.scoring.answers_repeats
        copies = 1 if answers_repeats else secrets.most_copies
        self.shape = Shape(self.length, self.symbols, copies, answers_repeats)
        self.free_positions = secrets.free_positions & guesses.free_positions
        self.free_symbols = secrets.free_symbols & guesses.free_symbols

        load_parts(self, feedback)
        self.orderless, self.ignores_common = feedback.orderless, feedback.ignores_common
        self.branching, self.typical_lengths = feedback.branching(secrets), feedback.typical_lengths
