"""A game and its clues, in the form that the wide engine reads.

A *clue* is a guess with the index of the part that the secret is in. The engine knows a scoring only as a
table from each outcome to its part.
"""

cimport cython

from ..simd.backends import backend


cdef Space space_of(codes):
    barred_first = codes.alphabet.index(codes.barred_first) if codes.barred_first else -1
    return Space(len(codes.alphabet), codes.distinct, barred_first)


cdef inline bint fits(WideGame game, const WideCode *secret, const Clue *clue) noexcept nogil:
    return game.part_of[outcome_of(&game.shape, secret, &clue.guess)] == clue.part


@cython.final
cdef class WideGame:
    def __init__(self, secrets, guesses, feedback):
        cdef int placed, common, counted, outcome, part
        backend()
        self.length = secrets.length
        self.shape = WideShape(secrets.length, len(secrets.symbols), feedback.scoring.answers_repeats)
        self.secrets, self.guesses = space_of(secrets), space_of(guesses)
        self.ignores_common, self.parts = feedback.ignores_common, len(feedback.parts)
        for outcome in range(WIDE_OUTCOMES):
            self.part_of[outcome] = self.parts
        for part, reply in enumerate(feedback.parts):
            for placed, common in feedback.outcomes_in(reply):
                counted = 0 if self.ignores_common else common
                self.part_of[placed + WIDE_STEP * counted] = part
                self.placeds[part] |= 1ULL << placed
                self.commons[part] |= 1ULL << counted


@cython.final
cdef class Clues:
    """A list of clues, made from (guess, part index) pairs. A guess has one byte for each peg."""

    def __init__(self, WideGame game, clues):
        cdef Py_ssize_t index
        cdef bytes guess
        self.game, self.memory, self.count = game, Buffer(), len(clues)
        self.items = <Clue *>self.memory.reserve(self.count * sizeof(Clue))
        for index, (guess, part) in enumerate(clues):
            spell_guess(game, guess, &self.items[index].guess)
            self.items[index].part = part

    cdef Py_ssize_t broken_by(self, const uint8_t *pegs) noexcept nogil:
        """Returns how many clues a secret does not fit."""
        cdef WideCode secret
        cdef Py_ssize_t index, broken = 0
        spell_secret(&self.game.shape, pegs, &secret)
        for index in range(self.count):
            broken += not fits(self.game, &secret, &self.items[index])
        return broken

    def broken(self, const uint8_t *pegs):
        """Returns the indices of the clues that a secret does not fit."""
        cdef WideCode secret
        cdef Py_ssize_t index
        spell_secret(&self.game.shape, pegs, &secret)
        return [index for index in range(self.count) if not fits(self.game, &secret, &self.items[index])]
