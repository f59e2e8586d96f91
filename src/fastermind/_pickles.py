"""The private names that older pickles hold. _base/pickling.py has the names of new pickles.

Pickles of release 1.0, and pickles of the classes themselves, name private modules that have since moved.
"""

from __future__ import annotations

import sys
from types import ModuleType

TYPE_CHECKING = False  # a contest starts sooner without the module `typing`
if TYPE_CHECKING:
    from typing import Any

# Pickles of release 1.0 also name _building and _contest, but those modules still have the stored names.
_OLD_MODULES: dict[str, tuple[str, ...]] = {
    "_apps": (),
    "_apps.evaluation": ("Evaluation",),
    "_candidates": ("Candidates", "fitting"),
    "_codes": ("Reply", "score"),
    "_core.backends": ("backend",),
    "_errors": ("BadTreeFile", "FastermindError", "InconsistentHistory", "InvalidInput", "LimitNotMet"),
    "_game.candidates": ("Candidates",),
    "_ranking": ("RankedGuess",),
    "_rules": ("Rules",),
    "_solver": ("Solver",),
    "_solving": (),
    "_solving.assessment": ("Assessment",),
    "_solving.building": ("Interrupted",),
    "_solving.ranking": ("RankedGuess",),
    "_solving.solver": ("Solver",),
    "_strategies": ("Strategy",),
    "_tree": ("Tree",),
}


class _OldModule(ModuleType):
    """Stands in for a module that has moved. It imports nothing until a pickle asks it for a name."""

    def __getattr__(self, name: str) -> Any:
        package, _, old_name = self.__name__.partition(".")
        if name not in _OLD_MODULES[old_name]:
            raise AttributeError(f"module {self.__name__!r} has no attribute {name!r}")
        return _OLD_FUNCTIONS.get(name) or getattr(sys.modules[package], name)


def keep_old_modules() -> None:
    """Makes the old modules' names importable."""
    for old_name in _OLD_MODULES:
        sys.modules[f"fastermind.{old_name}"] = _OldModule(f"fastermind.{old_name}")


def _fitting(rules: Any, rows: Any) -> Any:
    from ._engines.candidates import candidates_at
    from ._engines.state import state_after
    from ._game.rules import game_of

    return candidates_at(state_after(rules, game_of(rules).turns_of(rows)))


_OLD_FUNCTIONS: dict[str, Any] = {"fitting": _fitting, "Strategy": lambda *settings: settings}
