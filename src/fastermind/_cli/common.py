"""What the commands share: the options that choose a game, and safe ways to print."""

import argparse
import csv
import dataclasses
import json
import re
import sys
from collections.abc import Container, Iterable, Mapping, Sequence
from functools import cache
from typing import Any

from rich import box
from rich.cells import cell_len
from rich.console import Console
from rich.table import Table
from rich.text import Text

from .._base.errors import InvalidInput
from .._game.rules import Rules
from .._game.scoring import SCORINGS
from .._game.terms import SWITCHES
from .._play.strategies import STRATEGIES
from .._text.word_lists import read_words
from .._trees.tree import Tree, checked_tree
from .labels import read_label, read_labels, read_symbols

CLASSIC = Rules.named("classic")
ASCII_HEAD = box.Box(str(box.SIMPLE_HEAD).replace("─", "-"), ascii=True)  # Rich's own would add bars
UNBOUNDED = 10_000  # columns: so that Rich neither folds nor cuts a table
PATH_SEPARATOR = re.compile(r"[/\\]")
FORMULA_STARTS = ("=", "+", "-", "@")
SWITCH_HELP = (
    "no symbol repeats in a secret",
    "no symbol repeats in a guess",
    "a reply's two numbers may come in either order",
)


def add_game_options(parser: argparse.ArgumentParser, default: str | None) -> None:
    """`default` is for the help alone: `rules_from` must see whether --game was given."""
    group = parser.add_argument_group("the game", "--game names the rules, and the other options amend them.")
    group.add_argument(
        "--game",
        help="classic, bulls-and-cows, contest-6, contest-7, contest-8, or pegs x colours such as 5x8"
        + (f" (default: {default})" if default else ""),
    )
    group.add_argument("--length", type=int, metavar="N", help="the number of positions")
    symbols = group.add_mutually_exclusive_group().add_argument
    symbols("--symbols", metavar="TEXT", help="one character for each symbol, such as ABCDEF")
    symbols("--labels", metavar="LIST", help="numbers or words as symbols, such as 1-12 or red,green,blue")
    symbols("--secrets", metavar="FILE", help="play on these words, one to a line")
    group.add_argument("--guesses", metavar="FILE", help="more words to guess, beside those of --secrets")
    for switch, meaning in zip(SWITCHES, SWITCH_HELP, strict=True):
        group.add_argument(
            f"--{switch.replace('_', '-')}", action=argparse.BooleanOptionalAction, help=meaning
        )
    group.add_argument(
        "--leading-zero", action=argparse.BooleanOptionalAction, help="a secret may start with the symbol 0"
    )
    group.add_argument("--blank", metavar="CHAR", help="a guess may have empty holes, written like this")
    group.add_argument("--scoring", choices=SCORINGS, help="what a reply counts (default: standard)")


def rules_from(args: argparse.Namespace, default: Rules | None = None) -> Rules:
    """The rules that the options of `add_game_options` describe.

    Without --game they amend `default`, or else the game of --tree, or else classic.
    """
    tree = tree_from(args)
    default = default or (tree.rules if tree else CLASSIC)
    named = default if args.game is None else Rules.named(args.game)
    rules = listed_rules(args) or named
    return matching_tree(args, dataclasses.replace(rules, **amendments(args, rules)))


def matching_tree(args: argparse.Namespace, rules: Rules) -> Rules:
    """These rules, unless --tree names a tree of another game, which is refused."""
    tree = tree_from(args)
    return checked_tree(tree, rules).rules if tree else rules


def listed_rules(args: argparse.Namespace) -> Rules | None:
    """The game on the words of --secrets and --guesses, if they are given."""
    if args.secrets is None:
        if args.guesses is not None:
            raise InvalidInput("--guesses needs --secrets, the words that may be the secret")
        return None
    if args.game is not None:
        raise InvalidInput("--secrets makes a game of its own, so leave out --game")
    secrets = read_words(args.secrets, args.length)
    return Rules.from_list(
        secrets, None if args.guesses is None else read_words(args.guesses, len(secrets[0]))
    )


def amendments(args: argparse.Namespace, rules: Rules) -> dict[str, Any]:
    """The fields of `rules` that the options set, with their values as `Rules` keeps them."""
    options = {field.name: getattr(args, field.name, None) for field in dataclasses.fields(Rules)}
    given = {name: value for name, value in options.items() if value is not None}
    if args.symbols is not None:
        given["symbols"] = read_symbols(args.symbols)
    if args.labels is not None:
        given["symbols"] = Rules(1, read_labels(args.labels)).symbols
    if "blank" in given and any(isinstance(label, int) for label in given.get("symbols", rules.symbols)):
        given["blank"] = read_label(given["blank"])
    return given


def tree_from(args: argparse.Namespace) -> Tree | None:
    strategy = getattr(args, "strategy", None)
    return strategy if isinstance(strategy, Tree) else None


def add_strategy_option(parser: argparse.ArgumentParser) -> None:
    """Makes `args.strategy` a name, or the Tree that --tree names."""
    option = parser.add_mutually_exclusive_group().add_argument
    option("--strategy", choices=STRATEGIES, default="auto", help="how to guess (default: auto)")
    load = cache(Tree.load)  # a file that is named twice must give one value
    option("--tree", dest="strategy", type=load, metavar="FILE", help="play a saved tree, in its game")


def add_json_option(parser: "argparse._ActionsContainer") -> None:
    parser.add_argument("--json", action="store_true", help="print one JSON value and nothing else")


def print_json(value: object) -> None:
    print(json.dumps(value, allow_nan=False))


def print_csv(rows: Iterable[Iterable[object]]) -> None:
    csv.writer(sys.stdout, lineterminator="\n").writerows(map(_inert, row) for row in rows)


def _inert(cell: object) -> object:
    """A cell that no spreadsheet takes for a formula."""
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


def warn(message: str) -> None:
    print(f"fastermind: warning: {printable(message)}", file=sys.stderr)


def print_table(rows: Sequence[Mapping[str, str]], words: Container[str]) -> None:
    """Rows of {heading: text}. The columns in `words` stand left; the rest are figures.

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
    for column, heading in reversed(list(zip(table.columns, cells, strict=True))):  # a name gives way last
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
    """Even if it passes the screen's edge."""
    screen.size = UNBOUNDED, screen.height
    screen.print(table)


def printable(text: str) -> str:
    """`text` with its control characters spelled out, so that a terminal shows them and obeys none."""
    return "".join(char if char.isprintable() else char.encode("unicode_escape").decode() for char in text)
