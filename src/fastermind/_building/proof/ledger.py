"""What a proof keeps in the checkpoint."""

from ..._engines.trees import Branch
from ..._game.scoring import AnyReply
from ..checkpoint import Checkpoint
from ..tasks import Result, Stage


class Ledger:
    """Keeps what one stage has proved of positions and of their guesses."""

    def __init__(self, checkpoint: Checkpoint, stage: Stage, win: AnyReply) -> None:
        self._checkpoint, self._stage, self._win = checkpoint, stage, win

    def recall(self, branch: Branch) -> Result:
        return self._checkpoint.get(self._stage, branch) or Result()

    def keep(self, branch: Branch, result: Result) -> None:
        self._checkpoint.put(self._stage, branch, Result(nodes=result.nodes, bound=result.bound))

    def recall_guesses(self, branch: Branch) -> dict[str, Result]:
        results = self._checkpoint.results(self._stage)
        last_guesses = ((key, key[-1][0]) for key in results if len(key) == len(branch) + 1)
        return {guess: results[key] for key, guess in last_guesses if key == self._guess_key(branch, guess)}

    def keep_guess(self, branch: Branch, guess: str, result: Result) -> None:
        self.keep(self._guess_key(branch, guess), result)

    def forget_below(self, branch: Branch) -> None:
        keys, depth = self._checkpoint.results(self._stage), len(branch)
        for below in [key for key in keys if len(key) > depth and key[:depth] == branch]:
            self._checkpoint.drop(self._stage, below)

    def _guess_key(self, branch: Branch, guess: str) -> Branch:
        """Returns the key of a guess's result: the branch on which it wins, which names no position."""
        return (*branch, (guess, self._win))
