from ..ranking.ranker cimport Ranker
from ..sets.game cimport PackedGame
from .caps cimport Caps
from .normal_form cimport NormalForm
from .source cimport GuessSource


cdef class PackedSource(GuessSource):
    cdef PackedGame game
    cdef Ranker ranker, by_parts
    # These two are None unless the source is complete. Only a proof meets enough sets for them to pay.
    cdef NormalForm normal_form
    cdef Caps caps
