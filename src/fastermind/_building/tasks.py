"""The tasks of a build, their results, and the stages under which a checkpoint keeps the results."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from enum import StrEnum, auto
from threading import Event
from typing import NamedTuple
from zlib import crc32

from .._engines.trees import Branch, Nodes
from .spec import BuildSpec


class Step(StrEnum):
    """The kinds of work in a build. Checkpoint files store these names."""

    GROW = auto()
    REPAIR = auto()
    RUNG = auto()  # the finished tree of a lower effort, which takes the place of that effort's tasks
    POLISH = auto()
    FIT = auto()
    PROVE = auto()
    BOUND = auto()  # a search beside the proof, which raises the lower bound


class Stage(NamedTuple):
    """One run of a step. It has the fields that tell it from the step's other runs in the same build."""

    step: Step
    effort: int | None = None
    limit: int | None = None  # the limit on guesses
    reach: int | None = None  # a repair's work on each position (see repair.py), or the most codes polished
    tree: int | None = None  # the checksum of the tree that it changes


class Result(NamedTuple):
    """What is known about a position."""

    guess: str | None = None
    nodes: bytes | None = None
    bound: int = 0  # proved: no subtree costs less

    @property
    def subtree(self) -> Nodes:
        assert self.nodes is not None
        return Nodes(self.nodes)


@dataclass(frozen=True, eq=False)
class Task(ABC):
    """Work on one position, which any thread or process can do."""

    spec: BuildSpec
    branch: Branch

    @abstractmethod
    def run(self, stop: Event | None) -> Result:
        """Does the work, and may raise any error once `stop` is set. In another process, `stop` is None."""

    def is_answered_by(self, kept: Result) -> bool:
        """Whether a result from the checkpoint makes the work needless."""
        return kept.nodes is not None


def checksum(nodes: Nodes) -> int:
    return crc32(bytes(nodes))
