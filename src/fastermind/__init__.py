"""A fast, strong solver for Mastermind, Bulls and Cows and their relatives."""

from importlib import import_module as _import_module

from . import _pickles

# A name is imported when it is first used, since importing them all takes longer than a whole contest does.
TYPE_CHECKING = False
if TYPE_CHECKING:
    from ._base.errors import BadTreeFile, FastermindError, InconsistentHistory, InvalidInput, LimitNotMet
    from ._building import Interrupted, build_tree
    from ._contest.player import decodificatore
    from ._core.simd.backends import backend
    from ._engines.candidates import Candidates
    from ._game.items import score
    from ._game.rules import Rules
    from ._game.scoring import Reply
    from ._play.assessment import Assessment
    from ._play.evaluation import Evaluation, evaluate
    from ._play.puzzles import puzzle
    from ._play.ranking import RankedGuess
    from ._play.review import review
    from ._play.solver import Solver
    from ._trees.tree import Tree
else:

    def __getattr__(name: str) -> object:
        if name not in _HOMES:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        module, _, its_name = _HOMES[name].partition(":")
        thing = globals()[name] = getattr(_import_module(f".{module}", __name__), its_name or name)
        return thing

    def __dir__() -> list[str]:
        return sorted({*globals(), *__all__})


del TYPE_CHECKING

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
# Each value is the module that defines the name. If that module uses another name, it follows a colon.
_HOMES = {
    "Assessment": "_play.assessment",
    "BadTreeFile": "_base.errors",
    "Candidates": "_engines.candidates",
    "Evaluation": "_play.evaluation",
    "FastermindError": "_base.errors",
    "InconsistentHistory": "_base.errors",
    "Interrupted": "_building",
    "InvalidInput": "_base.errors",
    "LimitNotMet": "_base.errors",
    "RankedGuess": "_play.ranking",
    "Reply": "_game.scoring",
    "Rules": "_game.rules",
    "Solver": "_play.solver",
    "Tree": "_trees.tree",
    "backend": "_core.simd.backends",
    "build_tree": "_building",
    "decodificatore": "_contest.player",
    "evaluate": "_play.evaluation",
    "puzzle": "_play.puzzles",
    "review": "_play.review",
    "score": "_game.items",
    # Stored pickles look these two up.
    "_Win": "_game.scoring:Win",
    "_unpickle": "_base.pickling",
}

_pickles.keep_old_modules()
