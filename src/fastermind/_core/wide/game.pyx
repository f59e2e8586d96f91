"""A game and its rows in the form that the wide engine reads. It knows a scoring by its table of parts."""

cimport cython

from ..simd.backends import backend


cdef Space space_of(codes):
    barred_first = codes.alphabet.index(codes.barred_first) if codes.barred_first else -1
    return Space(len(codes.alphabet), codes.distinct, barred_first)


cdef inline bint fits(WideGame game, const WideCode *secret, const Clue *row) noexcept nogil:
    return game.part_of[outcome_of(&game.shape, secret, &row.guess)] == row.part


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
    """From pairs of a guess, a byte for each symbol, and the index of the part that the secret is in."""

    def __init__(self, WideGame game, rows):
        cdef Py_ssize_t index
        cdef bytes guess
        self.game, self.memory, self.count = game, Buffer(), len(rows)
        self.rows = <Clue *>self.memory.reserve(self.count * sizeof(Clue))
        for index, (guess, part) in enumerate(rows):
            spell_guess(game, guess, &self.rows[index].guess)
            self.rows[index].part = part

    cdef Py_ssize_t broken_by(self, const uint8_t *pegs) noexcept nogil:
        """How many rows a secret does not fit."""
        cdef WideCode secret
        cdef Py_ssize_t row, broken = 0
        spell_secret(&self.game.shape, pegs, &secret)
        for row in range(self.count):
            broken += not fits(self.game, &secret, &self.rows[row])
        return broken

    def broken(self, const uint8_t *pegs):
        """Their indices."""
        cdef WideCode secret
        cdef Py_ssize_t row
        spell_secret(&self.game.shape, pegs, &secret)
        return [row for row in range(self.count) if not fits(self.game, &secret, &self.rows[row])]
