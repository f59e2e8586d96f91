"""Printing safely: JSON, CSV, tables and remarks, in which users' text stays text."""

import argparse
import csv
import json
import re
import sys
from collections.abc import Container, Iterable, Mapping, Sequence

from rich import box
from rich.cells import cell_len
from rich.console import Console
from rich.table import Table
from rich.text import Text

ASCII_HEAD = box.Box(str(box.SIMPLE_HEAD).replace("─", "-"), ascii=True)  # Rich's ASCII box would add bars
UNBOUNDED = 10_000  # columns: so that Rich neither folds nor cuts a table
PATH_SEPARATOR = re.compile(r"[/\\]")
FORMULA_STARTS = ("=", "+", "-", "@")


def add_json_option(parser: "argparse._ActionsContainer") -> None:
    parser.add_argument("--json", action="store_true", help="print one JSON value and nothing else")


def print_json(value: object) -> None:
    print(json.dumps(value, allow_nan=False))


def print_csv(rows: Iterable[Iterable[object]]) -> None:
    csv.writer(sys.stdout, lineterminator="\n").writerows(map(_inert, row) for row in rows)


def _inert(cell: object) -> object:
    """Escapes a cell so that no spreadsheet takes it for a formula."""
    if not isinstance(cell, str):
        return cell
    text = printable(cell)
    return f"'{text}" if text.lstrip().startswith(FORMULA_STARTS) else text


class _Console(Console):
    @property
    def encoding(self) -> str:
        """Keeps lines and pegs to ASCII in a Windows pipe, whose reader may assume any code page."""
        return "ascii" if sys.platform == "win32" and not self.is_terminal else super().encoding

    def on_broken_pipe(self) -> None:
        raise BrokenPipeError  # Rich would exit with 1, which here means that the input does not hold


def console(stderr: bool = False) -> Console:
    """A console that prints strings as they are, reading no markup into them."""
    return _Console(stderr=stderr, markup=False, emoji=False, highlight=False)


def remark(message: str) -> None:
    """Prints a line on standard error, where it cannot spoil a report."""
    print(printable(message), file=sys.stderr)


def warn(message: str) -> None:
    remark(f"fastermind: warning: {message}")


def print_table(rows: Sequence[Mapping[str, str]], words: Container[str]) -> None:
    """Prints rows of {heading: text}. The columns in `words` are aligned left, and the others right.

    On a screen that is too narrow, words wrap at spaces and after a path's separators, and nowhere else.
    """
    screen = console()
    rule = ASCII_HEAD if screen.options.ascii_only else box.SIMPLE_HEAD
    table = Table(box=rule, show_edge=False, pad_edge=False, collapse_padding=True)
    cells = {heading: [Text(printable(row[heading])) for row in rows] for heading in rows[0]}
    for heading in cells:
        table.add_column(heading, justify="left" if heading in words else "right")
    for row in zip(*cells.values(), strict=True):
        table.add_row(*row)
    # The columns wrap from right to left, so that a name at the left stays whole longest.
    for column, heading in reversed(list(zip(table.columns, cells, strict=True))):
        if heading in words and screen.is_terminal and (too_wide := overhang(screen, table)):
            widest = max(cell.cell_len for cell in cells[heading])
            for cell in cells[heading]:
                cell.plain = PATH_SEPARATOR.sub("\\g<0>\n", cell.plain)
            unbroken = " ".join([heading, *map(str, cells[heading])]).split()
            column.max_width = max(widest - too_wide, 1, *map(cell_len, unbroken))
    print_whole(screen, table)


def overhang(screen: Console, table: Table) -> int:
    """The columns by which a table would pass the screen's edge."""
    width = screen.measure(table, options=screen.options.update_width(UNBOUNDED)).maximum
    return max(width - screen.width, 0)


def print_whole(screen: Console, table: Table) -> None:
    """Prints a table at its full width, even if it passes the screen's edge."""
    screen.size = UNBOUNDED, screen.height
    screen.print(table)


def printable(text: str) -> str:
    """`text` with its control characters spelled out, so that a terminal shows them and obeys none."""
    return "".join(char if char.isprintable() else char.encode("unicode_escape").decode() for char in text)
