"""The report of `tree` and `verify`: their figures as a table, JSON or CSV."""

import argparse
import sys
from collections.abc import Mapping
from contextlib import AbstractContextManager, nullcontext, redirect_stdout
from pathlib import Path
from typing import Any

from .._base.replacing import descriptor_of
from .._game.rules import game_of
from .._trees.record import STOPPED_PROOF
from .._trees.tree import Tree
from .claims import (
    BEST_FOUND,
    remarks_on_build,
    remarks_on_replay,
    strategy_in_file,
    unchecked_claims,
    won_within,
)
from .exports import add_export_options
from .printing import add_json_option, print_csv, print_json, print_table, printable

STANDARD_OUTPUT = 1
BAR_WIDTH = 40  # characters, for the bar of the commonest length
BAR_AND_NAME_WIDTH = 74  # characters: long names shorten the bars, so that the table fits 80 columns


def add_report_options(parser: argparse.ArgumentParser) -> None:
    group = parser.add_argument_group("the report")
    formats = group.add_mutually_exclusive_group()
    add_json_option(formats)
    formats.add_argument("--csv", action="store_true", help="print a row of CSV for each tree")
    add_export_options(group)


def clear_of(*paths: Path | None) -> AbstractContextManager[object]:
    """Moves the report to standard error if one of these files is standard output, which it would spoil."""
    taken = any(descriptor_of(path) == STANDARD_OUTPUT for path in paths if path)
    return redirect_stdout(sys.stderr) if taken else nullcontext()


def print_report(
    args: argparse.Namespace,
    trees: Mapping[str, Tree],
    *,
    several: bool = False,
    lower_bound: int | None = None,
    from_file: bool = False,
) -> None:
    """Prints the report. `lower_bound` is the last tree's. `from_file` means the trees were only replayed."""
    # A shipped table that wins every game in time has no tries in its record.
    tries = next(iter(trees.values())).made.get("tries") if from_file else args.tries
    records = [_record(name, tree, tries, from_file) for name, tree in trees.items()]
    if lower_bound is not None:
        records[-1]["lower_bound"] = lower_bound
    lengths = range(1, max(tree.worst for tree in trees.values()) + 1)
    if args.json:
        print_json(records if several else records[0])
    elif args.csv:
        for record, tree in zip(records, trees.values(), strict=True):
            record["opening"] = game_of(tree.rules).text(tree.guess)
            if from_file:
                record["unchecked_claims"] = "; ".join(record["unchecked_claims"])
        fields = [field for field in records[-1] if field not in ("histogram", "made")]
        rows = [[*map(one.get, fields), *(one["histogram"].get(n, 0) for n in lengths)] for one in records]
        print_csv([[*fields, *(f"in_{n}" for n in lengths)], *rows])
    else:
        _print_columns(trees, lengths, tries)
        for name, tree in trees.items():
            for remark in remarks_on_replay(tree) if from_file else remarks_on_build(name, tree):
                print(printable(remark))


def _record(name: str, tree: Tree, tries: int | None, from_file: bool) -> dict[str, Any]:
    proofs = {key: value for key, value in tree.made.items() if key == "worst_proved"}
    return {
        "strategy": strategy_in_file(tree) if from_file else name,
        "opening": tree.guess,
        "secrets": len(tree.candidates),
        "total": tree.total,
        "mean": tree.mean,
        "worst": tree.worst,
        **({"tries": tries, "won": won_within(tries, tree)} if tries else {}),
        **({"unchecked_claims": unchecked_claims(tree)} if from_file else proofs),
        "histogram": tree.histogram,
        "made": tree.made,
    }


def _print_columns(trees: Mapping[str, Tree], lengths: range, tries: int | None) -> None:
    in_time = [f"won within {tries}"] if tries else []
    labels = ["opening", "total", "mean", "worst", *in_time, *(f"won in {n}" for n in lengths)]
    columns = {"strategy": labels}
    for strategy, tree in trees.items():
        name = BEST_FOUND if strategy == STOPPED_PROOF else strategy
        counts = [tree.histogram.get(n, 0) for n in lengths]
        figures = [
            game_of(tree.rules).text(tree.guess),
            f"{tree.total:,}",
            f"{tree.mean:.4f}",
            str(tree.worst),
            *([f"{won_within(tries, tree):,}"] if tries else []),
        ]
        heading = f"{name}, improved" if tree.made.get("improved") and name != BEST_FOUND else name
        columns[printable(heading)] = [*figures, *(f"{count:,}" for count in counts)]
        if len(trees) == 1:
            width = min(BAR_WIDTH, BAR_AND_NAME_WIDTH - len(heading) - max(map(len, labels)))
            columns[""] = [""] * len(figures) + ["#" * round(width * n / max(counts)) for n in counts]
    rows = [dict(zip(columns, row, strict=True)) for row in zip(*columns.values(), strict=True)]
    print_table(rows, words={"strategy", ""})
