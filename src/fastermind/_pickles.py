"""The names by which pickles find this package's functions and classes.

A new pickle of a function or an object names only the package, since a private module may move. Pickles of
release 1.0, and pickles of the classes themselves, name private modules, so those names keep working.
"""

import copyreg
import sys
from collections.abc import Callable
from functools import partial
from types import ModuleType
from typing import Any

from ._engines.candidates import candidates_at
from ._engines.state import state_after
from ._game.rules import game_of

# Pickles of release 1.0 also name _building and _contest, but those modules still have the stored names.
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
    "fitting": lambda rules, rows: candidates_at(state_after(rules, game_of(rules).turns_of(rows))),
    "Strategy": lambda *settings: settings,
}


def register(public: dict[str, Any], unpickle: Callable[..., Any]) -> None:
    """Makes new pickles call `unpickle` with a public name, and makes the old modules' names importable."""
    for name, thing in public.items():
        if isinstance(thing, type):
            copyreg.pickle(thing, partial(_reduced, unpickle, name))
        else:  # a class must keep its own module, or `inspect` could not find its source
            thing.__module__ = unpickle.__module__
    for old_name, names in _OLD_MODULES.items():
        module = sys.modules[f"fastermind.{old_name}"] = ModuleType(f"fastermind.{old_name}")
        vars(module).update({name: (public | _OLD_FUNCTIONS)[name] for name in names})


def restored(cls: Any, method: str, *arguments: Any) -> Any:
    """Makes an object by calling its class, or the method of its class that `_reduced` named."""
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
