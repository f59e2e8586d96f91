"""A fast, strong solver for Mastermind, Bulls and Cows and their relatives."""

from ._building import Interrupted, build_tree
from ._candidates import Candidates
from ._codes import Reply, score
from ._contest import decodificatore
from ._core.backends import backend
from ._errors import BadTreeFile, FastermindError, InconsistentHistory, InvalidInput, LimitNotMet
from ._ranking import RankedGuess
from ._rules import Rules
from ._solver import Solver
from ._tree import Tree

__version__ = "1.0.0"
__all__ = [
    "BadTreeFile",
    "Candidates",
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
    "score",
]
