"""What the tests of trees share."""

import tempfile
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import fastermind as fm


def played_lengths(tree):
    """The histogram, from scoring one secret at a time."""
    parts = {}
    for secret in tree.candidates:
        if secret != tree.guess:
            reply = fm.score(secret, tree.guess)
            parts.setdefault(tuple(sorted(reply)) if tree.rules.unordered_reply else reply, []).append(secret)
    lengths = Counter({1: int(tree.guess in tree.candidates)})
    for reply, secrets in parts.items():
        assert list(tree[reply].candidates) == secrets
        lengths.update({length + 1: count for length, count in played_lengths(tree[reply]).items()})
    return dict(+lengths)


def saved_bytes(tree):
    with tempfile.TemporaryDirectory() as folder:
        tree.save(path := Path(folder, "saved.tree"))
        return path.read_bytes()


def ctrl_c_at(share):
    """A progress callback."""

    def progress(done):
        if done >= share:
            raise KeyboardInterrupt

    return progress


class CountingExecutor(ThreadPoolExecutor):
    def __init__(self, ctrl_c_after=None):
        super().__init__(1)
        self.tasks, self.ctrl_c_after = 0, ctrl_c_after

    def submit(self, *arguments):
        if self.tasks == self.ctrl_c_after:
            raise KeyboardInterrupt
        self.tasks += 1
        return super().submit(*arguments)


def won_within(tries, histogram):
    return sum(secrets for guesses, secrets in histogram.items() if guesses <= tries)
