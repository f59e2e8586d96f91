"""The names by which new pickles find the public functions and classes.

A pickle of a function or an object names only the package, since a private module may move. _pickles.py keeps
the names that older pickles hold.
"""

from __future__ import annotations

import copyreg
import sys

TYPE_CHECKING = False  # a contest starts sooner without the module `typing`
if TYPE_CHECKING:
    from typing import Any, TypeVar

    T = TypeVar("T")

PACKAGE = "fastermind"


def pickled_by_name(thing: T) -> T:
    """Decorates a function or a class that the package offers under the same name."""
    if isinstance(thing, type):
        register_class(thing, thing.__name__)
    else:  # a class must keep its own module, or `inspect` could not find its source
        thing.__module__ = PACKAGE
    return thing


def register_class(cls: type, name: str) -> None:
    """Makes the pickles of a class's objects find the class under this name in the package."""
    copyreg.pickle(cls, lambda thing: _reduced(name, thing))


@pickled_by_name
def _unpickle(name: str, method: str, *arguments: Any) -> Any:
    """Makes an object by calling its class, or the method of its class that `_reduced` named."""
    cls = getattr(sys.modules[PACKAGE], name)
    if method == "__new__":
        return cls.__new__(cls, *arguments)
    return (getattr(cls, method) if method else cls)(*arguments)


def _reduced(name: str, thing: Any) -> tuple[Any, ...]:
    cls, (make, arguments, *state) = type(thing), thing.__reduce_ex__(2)
    if make is cls:
        method = ""
    elif make.__name__ == "__newobj__":  # Python's own way, for a class with no __reduce__
        method, arguments = "__new__", arguments[1:]
    elif getattr(make, "__self__", None) is cls:
        method = make.__name__
    else:
        return make, arguments, *state
    return _unpickle, (name, method, *arguments), *state
