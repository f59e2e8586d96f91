# cython: binding=False
"""The part of a packed position that runs at every move. _game/position.py has the rest."""

cimport cython

from ..sets.codes cimport code_t
from ..sets.game cimport WIN
from ..sets.secret_set cimport SecretSet
from .usual_forms cimport Reader

cdef enum:
    CHECKED_FOR_REPEATS = 64  # turns: comparing a new turn with more of them takes longer than filtering does


@cython.final
cdef class Meaning:
    """What a reply says."""

    cdef object part
    cdef int index  # of the part
    cdef bint hides_win

    def __init__(self, feedback, reply):
        self.part, self.hides_win = feedback.part_of(reply), feedback.may_hide_win(reply)
        self.index = feedback.part_index[self.part]


cdef class Narrowing:
    """Never changed. A reply may hide a win: such a guess is a candidate only when nothing else is left."""

    cdef readonly object rules
    cdef readonly tuple turns          # those that ruled something out, each with its part as its reply
    cdef readonly SecretSet fitting
    cdef readonly SecretSet unguessed  # the same, without guesses that may have won
    cdef readonly SecretSet secrets    # whichever of the two is the candidates
    cdef Reader reader
    cdef dict meanings                 # by a reply's numbers
    cdef Meaning win                   # the meaning of a reply that is known to be the win

    def __init__(self, rules, Reader reader, feedback, SecretSet everything):
        self.rules, self.reader, self.turns = rules, reader, ()
        self.fitting = self.unguessed = self.secrets = everything
        self.meanings = {reply: Meaning(feedback, reply) for reply in feedback.replies.values()}
        self.win = Meaning(feedback, feedback.win)

    def __len__(self):
        return self.secrets.count

    def __bool__(self):
        return self.secrets.count > 0

    def pack(self, str code, /):
        return self.reader.pack(code)

    def after(self, str guess, reply, /):
        cdef code_t packed = self.reader.pack(guess)
        cdef SecretSet fitting, unguessed
        cdef Meaning meaning = self.win if type(reply) is type(self.win.part) else self.meanings.get(reply)
        turn = guess, reply if meaning is None else meaning.part
        if len(self.turns) <= CHECKED_FOR_REPEATS and turn in self.turns:
            return self
        if meaning is None:  # only other rules give this reply; and no code is in two parts
            fitting = unguessed = self.fitting.in_part(packed, WIN).in_part(packed, WIN + 1)
        else:
            fitting = unguessed = self.fitting.in_part(packed, meaning.index, meaning.hides_win)
            if meaning.hides_win or self.unguessed is not self.fitting:
                unguessed = self.unguessed.in_part(packed, meaning.index)
        if fitting.count == self.fitting.count and unguessed.count == self.unguessed.count:
            return self
        cdef Narrowing narrower = Narrowing.__new__(type(self))
        narrower.rules, narrower.reader = self.rules, self.reader
        narrower.meanings, narrower.win = self.meanings, self.win
        narrower.turns, narrower.fitting, narrower.unguessed = self.turns + (turn,), fitting, unguessed
        narrower.secrets = unguessed if unguessed.count else fitting
        return narrower
