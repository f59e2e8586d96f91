"""Memory that grows without the GIL, is freed with its owner, and raises MemoryError."""

cimport cython
from libc.stdlib cimport calloc, free, malloc
from libc.string cimport memcpy

from ..simd.kernels cimport LINE_WORDS


cdef void *grow(Allocation *memory, size_t size) except NULL nogil:
    cdef size_t line = 8 * LINE_WORDS
    if memory.raw != NULL and size <= memory.capacity:
        return memory.data
    size = max(size, 2 * memory.capacity)
    cdef uint8_t *raw = <uint8_t *>malloc(size + 2 * line)
    if raw == NULL:
        with gil:
            raise MemoryError
    cdef uint8_t *data = raw + line - <size_t>raw % line
    if memory.raw != NULL:
        memcpy(data, memory.data, memory.capacity)
        free(memory.raw)
    memory.raw, memory.data, memory.capacity = raw, data, size
    return data


@cython.final
cdef class Buffer:
    """One block of memory. Growing the block keeps its contents but may move them."""

    def __dealloc__(self):
        free(self.memory.raw)

    cdef void *reserve(self, size_t size) except NULL nogil:
        return grow(&self.memory, size)


cdef inline int check_slot(BufferList self, Py_ssize_t slot) except -1 nogil:
    assert 0 <= slot < self.count, "no such slot"
    return 0


@cython.final
cdef class BufferList:
    """Numbered blocks of memory, such as one for each depth of a search."""

    def __cinit__(self, Py_ssize_t count):
        self.slots = <Allocation *>calloc(count, sizeof(Allocation))
        if self.slots == NULL:
            raise MemoryError
        self.count = count

    def __dealloc__(self):
        cdef Py_ssize_t slot
        for slot in range(self.count):
            free(self.slots[slot].raw)
        free(self.slots)

    cdef void *reserve(self, Py_ssize_t slot, size_t size) except NULL nogil:
        check_slot(self, slot)
        return grow(&self.slots[slot], size)
