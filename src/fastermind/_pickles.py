"""The names under which pickles find things: the public ones, and the private ones of release 1.0."""

import copyreg
import sys
from collections.abc import Callable
from functools import partial
from types import ModuleType
from typing import Any

from ._engines.candidates import candidates_at
from ._engines.packed.position import position_after

_OLD_MODULES = {
    "_apps.evaluation": ("Evaluation",),
    "_candidates": ("Candidates", "fitting"),
    "_codes": ("Reply", "score"),
    "_core.backends": ("backend",),
    "_errors": ("BadTreeFile", "FastermindError", "InconsistentHistory", "InvalidInput", "LimitNotMet"),
    "_game.candidates": ("Candidates",),
    "_ranking": ("RankedGuess",),
    "_rules": ("Rules",),
    "_solver": ("Solver",),
    "_solving.assessment": ("Assessment",),
    "_solving.building": ("Interrupted",),
    "_solving.ranking": ("RankedGuess",),
    "_solving.solver": ("Solver",),
    "_strategies": ("Strategy",),
    "_tree": ("Tree",),
}
_OLD_FUNCTIONS: dict[str, Any] = {
    "fitting": lambda rules, turns: candidates_at(position_after(rules, turns)),
    "Strategy": lambda *settings: settings,
}


def register(public: dict[str, Any], unpickle: Callable[..., Any]) -> None:
    """Makes pickles of public functions and objects name only the package, as a private module may move."""
    for name, thing in public.items():
        if isinstance(thing, type):
            copyreg.pickle(thing, partial(_reduced, unpickle, name))
        else:  # unlike a class, a function finds its source without this name
            thing.__module__ = unpickle.__module__
    for old_name, names in _OLD_MODULES.items():
        module = sys.modules[f"fastermind.{old_name}"] = ModuleType(f"fastermind.{old_name}")
        vars(module).update({name: (public | _OLD_FUNCTIONS)[name] for name in names})


def restored(cls: Any, method: str, *arguments: Any) -> Any:
    """An object from its class, and from the method that `_reduced` named, if any."""
    if method == "__new__":
        return cls.__new__(cls, *arguments)
    return (getattr(cls, method) if method else cls)(*arguments)


def _reduced(unpickle: Callable[..., Any], name: str, thing: Any) -> tuple[Any, ...]:
    cls, (make, arguments, *state) = type(thing), thing.__reduce_ex__(2)
    if make is cls:
        method = ""
    elif make.__name__ == "__newobj__":  # Python's own way, for a class with no __reduce__
        method, arguments = "__new__", arguments[1:]
    elif getattr(make, "__self__", None) is cls:
        method = make.__name__
    else:
        return make, arguments, *state
    return unpickle, (name, method, *arguments), *state
