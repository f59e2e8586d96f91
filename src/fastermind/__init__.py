"""A fast, strong solver for Mastermind, Bulls and Cows and their relatives."""

from typing import Any as _Any

from . import _pickles
from ._base.errors import BadTreeFile, FastermindError, InconsistentHistory, InvalidInput, LimitNotMet
from ._building import Interrupted, build_tree
from ._contest.player import decodificatore
from ._core.simd.backends import backend
from ._engines.candidates import Candidates
from ._game.items import score
from ._game.rules import Rules
from ._game.scoring import Reply
from ._game.scoring import Win as _Win
from ._play.assessment import Assessment
from ._play.evaluation import Evaluation, evaluate
from ._play.puzzles import puzzle
from ._play.ranking import RankedGuess
from ._play.review import review
from ._play.solver import Solver
from ._trees.tree import Tree

__version__ = "2.0.0"
__all__ = [
    "Assessment",
    "BadTreeFile",
    "Candidates",
    "Evaluation",
    "FastermindError",
    "InconsistentHistory",
    "Interrupted",
    "InvalidInput",
    "LimitNotMet",
    "RankedGuess",
    "Reply",
    "Rules",
    "Solver",
    "Tree",
    "backend",
    "build_tree",
    "decodificatore",
    "evaluate",
    "puzzle",
    "review",
    "score",
]


def _unpickle(name: str, method: str, *arguments: _Any) -> _Any:
    """Stored pickles call this by name."""
    return _pickles.restored(globals()[name], method, *arguments)


_pickles.register({name: globals()[name] for name in __all__} | {"_Win": _Win}, _unpickle)
