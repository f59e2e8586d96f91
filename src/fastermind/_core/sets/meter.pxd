from libc.stdint cimport int64_t


cdef class Meter:
    # The work so far. One unit is about the cost of scoring one guess against one code without SIMD.
    cdef int64_t work
    cdef int64_t next_look
    cdef object stop   # anything with the `is_set` of a threading.Event, or None

    cdef int spend(self, int64_t work) except -1 nogil
