from .game cimport PackedGame
from .memory cimport Buffer
from .splitter cimport Splitter


cdef class PackedSplitter(Splitter):
    cdef PackedGame game
    cdef Buffer replies
