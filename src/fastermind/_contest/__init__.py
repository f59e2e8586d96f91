"""The contest: its entry point, the one-file entry, and the grader."""

from .player import decodificatore

__all__ = ["decodificatore"]
