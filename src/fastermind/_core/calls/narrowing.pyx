# cython: binding=False
"""The part of a packed position that runs at every move. _engines/packed/position.py has the rest."""

from ..sets.secret_set cimport SecretSet
from .usual_forms cimport UsualForms

cdef enum:
    # A repeated turn needs no filtering. But filtering is quicker than looking through the earlier turns
    # if there are more turns than this, or no more secrets than this.
    CHECKED_FOR_REPEATS = 64


cdef class Narrowing:
    """An immutable set of secrets, with the turns that each ruled some secrets out on the way to it."""

    cdef readonly object engine
    cdef readonly UsualForms game
    cdef readonly SecretSet secrets
    cdef readonly tuple turns
    cdef dict part_index

    def __init__(self, engine, SecretSet secrets, tuple turns):
        self.engine, self.game, self.secrets, self.turns = engine, engine.game, secrets, turns
        self.part_index = engine.game.feedback.part_index

    def __len__(self):
        return self.secrets.count

    def __bool__(self):
        return self.secrets.count > 0

    def pack(self, str code, /):
        return self.game.pack(code)

    def after(self, tuple turn, /):
        if len(self.turns) <= CHECKED_FOR_REPEATS < self.secrets.count and turn in self.turns:
            return self
        guess, part = turn
        cdef SecretSet kept = self.secrets.in_part(self.game.pack(guess), self.part_index[part])
        if kept.count == self.secrets.count:
            return self
        cdef Narrowing narrower = Narrowing.__new__(type(self))
        narrower.engine, narrower.game, narrower.part_index = self.engine, self.game, self.part_index
        narrower.secrets, narrower.turns = kept, self.turns + (turn,)
        return narrower
