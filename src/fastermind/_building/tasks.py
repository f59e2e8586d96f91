"""The pieces that a build falls into, their results, and the stages that those are kept under."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from enum import StrEnum, auto
from threading import Event
from typing import NamedTuple
from zlib import crc32

from .._engines.trees import Branch, Nodes
from .spec import BuildSpec


class Step(StrEnum):
    """Checkpoints hold these names."""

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
    limit: int | None = None  # on guesses
    reach: int | None = None  # how far it searches: a repair's work on a set, or the largest set polished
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
        """It may raise anything once `stop` is set. Only a thread gets one."""

    def is_answered_by(self, kept: Result) -> bool:
        """Whether a result from the checkpoint makes the work needless."""
        return kept.nodes is not None


def checksum(nodes: Nodes) -> int:
    return crc32(bytes(nodes))
