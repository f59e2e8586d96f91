# cython: binding=False
"""The part of a game's state that runs at every move. _engines/state.py has the rest."""


cdef class Stepping:
    cdef readonly object game, position, hidden
    cdef object ambiguous_part

    def __init__(self, position, hidden=None):
        self.game, self.position, self.hidden = position.game, position, hidden
        self.ambiguous_part = position.game.feedback.ambiguous_part

    def after(self, tuple turn, /):
        """Returns the state after one more turn. Only a possible hidden win runs any Python."""
        position = self.position.after(turn)
        if self.hidden is not None or (self.ambiguous_part is not None and turn[1] == self.ambiguous_part):
            return self._with_hidden_wins(position, turn)
        cdef Stepping state = Stepping.__new__(type(self))
        state.game, state.position, state.ambiguous_part = self.game, position, self.ambiguous_part
        return state
