"""What the policies of one search share: buffers, the memo, the count of work and the stop flag."""

cimport cython
from libc.string cimport memcpy

from ..sets.packed_splitter cimport PackedSplitter
from ..sets.position cimport MAX_DEPTH

cdef enum:
    MEMO_BYTES = 160 << 20
    PAGE_BYTES = 64 << 20


@cython.final
cdef class Context:
    """A context serves one thread at a time.

    Unless a shared `memo` is given, it makes one of at most `memory` bytes. Its cached pages of guesses take
    about `page_memory` bytes.
    """

    def __init__(self, PackedGame game, bint candidates_only=False, size_t memory=MEMO_BYTES, Memo memo=None,
                 size_t page_memory=PAGE_BYTES):
        self.game, self.candidates_only, self.meter = game, candidates_only, Meter()
        self.splitter, self.pages = PackedSplitter(game, self.meter), Pages(game, page_memory)
        self.memo, self.moves = memo or Memo(memory), BufferList(MAX_DEPTH + 1)

    cdef Context fork(self):
        """A context for a nested search. It has its own memo and lists of moves, and shares the rest."""
        cdef Context fork = Context(self.game, self.candidates_only)
        fork.meter, fork.splitter, fork.pages = self.meter, self.splitter, self.pages
        return fork

    cdef Ranker new_ranker(self, Costs costs, bint whole):
        return Ranker(costs, self.pages, self.meter, whole, self.candidates_only)

    cdef RatedGuess *keep_moves(self, Ranker ranker, const Position *at) except NULL nogil:
        """A copy of the ranker's shortlist, which lasts while deeper positions are ranked."""
        cdef size_t size = ranker.shortlist.count * sizeof(RatedGuess)
        return <RatedGuess *>memcpy(self.moves.reserve(at.depth, size), ranker.shortlist.moves, size)
