from .kernels cimport Kernels

cdef const Kernels *kernels  # the back end in use; set before any PackedGame exists
