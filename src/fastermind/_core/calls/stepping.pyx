# cython: binding=False
"""The part of a game's state that runs at every move. _engines/state.py has the rest."""


cdef class Stepping:
    cdef readonly object game, position, hidden_wins
    cdef object ambiguous_part

    def __init__(self, position, hidden_wins=None):
        self.game, self.position, self.hidden_wins = position.game, position, hidden_wins
        self.ambiguous_part = position.game.feedback.ambiguous_part

    def after(self, tuple turn, /):
        """Returns the state after one more turn. Only a possible hidden win runs any Python."""
        position = self.position.after(turn)
        cdef bint is_ambiguous = self.ambiguous_part is not None and turn[1] == self.ambiguous_part
        if is_ambiguous or self.hidden_wins is not None:
            return self._with_hidden_wins(position, turn)
        cdef Stepping state = Stepping.__new__(type(self))
        state.game, state.position, state.ambiguous_part = self.game, position, self.ambiguous_part
        return state
