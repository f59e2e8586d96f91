from ..ranking.costs cimport Costs
from ..ranking.guesses cimport Pages
from ..ranking.ranker cimport Ranker
from ..ranking.shortlist cimport RatedGuess
from ..sets.game cimport PackedGame
from ..sets.memory cimport BufferList
from ..sets.meter cimport Meter
from ..sets.position cimport Position
from ..sets.splitter cimport Splitter
from .memo cimport Memo


cdef class Context:
    cdef PackedGame game
    cdef bint candidates_only
    cdef Meter meter
    cdef Splitter splitter
    cdef Pages pages
    cdef Memo memo
    cdef BufferList moves  # by depth: the guesses that are being tried there

    cdef Context fork(self)
    cdef Ranker new_ranker(self, Costs costs, bint whole)
    cdef RatedGuess *keep_moves(self, Ranker ranker, const Position *at) except NULL nogil
