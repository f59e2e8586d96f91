from libc.stdint cimport uint8_t


cdef struct Allocation:
    void *raw        # the pointer that malloc returned
    uint8_t *data    # aligned for the widest vector, and safe to read a little past `capacity`
    size_t capacity


cdef class Buffer:
    cdef Allocation memory

    cdef void *reserve(self, size_t size) except NULL nogil


cdef class BufferList:
    cdef Allocation *slots
    cdef Py_ssize_t count

    cdef void *reserve(self, Py_ssize_t slot, size_t size) except NULL nogil
