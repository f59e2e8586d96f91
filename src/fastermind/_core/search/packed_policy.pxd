from ..ranking.ranker cimport Ranker
from .context cimport Context
from .policy cimport Policy


cdef class PackedPolicy(Policy):
    cdef Context context
    cdef Ranker ranker
