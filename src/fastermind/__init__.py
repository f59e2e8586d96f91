"""A fast, strong solver for Mastermind, Bulls and Cows and their relatives."""

from ._codes import Reply, score
from ._errors import BadTreeFile, FastermindError, InconsistentHistory, InvalidInput, LimitNotMet
from ._rules import Rules

__version__ = "1.0.0"
