"""Choosing the back end, which is the set of kernels compiled for one instruction set."""

import os

from ..._base.errors import InvalidInput
from ..._base.pickling import pickled_by_name

from .kernels cimport usable_kernels


def usable():
    """Returns the names of the back ends that this CPU can run, best first."""
    names = []
    while usable_kernels(len(names)):
        names.append(usable_kernels(len(names)).name.decode())
    return names


def use(name):
    global kernels
    if name not in usable():
        raise InvalidInput(f"FASTERMIND_BACKEND is {name!r}, but this CPU runs only {', '.join(usable())}")
    kernels = usable_kernels(usable().index(name))


@pickled_by_name
def backend():
    """Returns the name of the instruction set in use: "avx512", "avx2", "neon" or "portable".

    The choice is made on first use. It is the one that the environment variable FASTERMIND_BACKEND names, or
    else the best that this CPU can run. Raises `InvalidInput` if that variable names one that is unknown or
    that this CPU cannot run.
    """
    if kernels == NULL:
        use(os.environ.get("FASTERMIND_BACKEND") or usable()[0])
    return kernels.name.decode()
