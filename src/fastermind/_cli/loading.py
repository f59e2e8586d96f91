"""Opening a transcript, under the rules that it or the command line names."""

import argparse
import sys
from pathlib import Path

from .._apps.notation.reader import Reader
from .._apps.notation.saved import declared_rules
from .._apps.notation.text import read_lines
from .._base.errors import InvalidInput
from .._game.feedback import Turn
from .common import rules_from, warn
from .reading import reader_from
from .streams import END_OF_INPUT

STANDARD_INPUT = "-"
MOST_WARNINGS = 10


def load_game(
    args: argparse.Namespace, source: str | None, *, more_to_come: bool = False
) -> tuple[Reader, list[Turn], list[str]]:
    """The game's reader, the rows, and the warnings, which also go to standard error.

    The options outrank what the transcript says of its rules. Where neither says, the game is classic.
    """
    lines = [] if source is None else _lines(source)
    declared = None if args.game or args.secrets else declared_rules(lines)
    reader = reader_from(args, rules_from(args, declared))
    rows, warnings = reader.transcript(lines)
    reader.check_options(more_to_come=more_to_come)
    if (more := len(warnings) - MOST_WARNINGS) > 1:
        warnings[MOST_WARNINGS:] = [f"{more:,} more lines are left out"]
    for warning in warnings:
        warn(warning)
    return reader, rows, warnings


def _lines(source: str) -> list[str]:
    if source != STANDARD_INPUT:
        with Path(source).open("rb") as file:
            return read_lines(file)
    if sys.stdin is None:
        raise InvalidInput("standard input is closed: name a file")
    if sys.stdin.isatty():
        print(f"Type one row a line, then {END_OF_INPUT}.", file=sys.stderr)
    return read_lines(sys.stdin.buffer)
