"""What `grade` reports: the standings in three formats, and a log of each run."""

import dataclasses
from collections.abc import Iterator, Sequence

from .._contest.grader.referee import Log, Terms
from .._contest.grader.standings import Entry, characters_note, ranked
from .printing import print_csv, print_json, print_table, printable


def print_as_json(entries: Sequence[Entry], terms: Terms) -> None:
    print_json(
        [
            {**_summary(rank, entry, terms), "runs": [dataclasses.asdict(run) for run in entry.runs]}
            for rank, entry in ranked(entries)
        ]
    )


def print_as_csv(entries: Sequence[Entry], terms: Terms) -> None:
    rows = [_summary(rank, entry, terms) for rank, entry in ranked(entries)]
    print_csv([rows[0].keys(), *(row.values() for row in rows)])


def print_as_table(entries: Sequence[Entry], terms: Terms) -> None:
    standings, limits = ranked(entries), terms.limits
    print_table([_table_row(rank, entry) for rank, entry in standings], words={"entry", "end"})
    print(
        f"\nRuns: {terms.runs:,}. Limits: {limits.guesses:,} guesses, {limits.seconds:g} s. "
        f"Seed: {terms.seed}."
    )
    for _, entry in standings:
        for note in entry.notes(terms.strict):
            print(printable(f"{entry.name}: {note}"))


def _summary(rank: int, entry: Entry, terms: Terms) -> dict[str, object]:
    return {
        "rank": rank,
        "entry": entry.name,
        "mean_codes": entry.mean_codes,
        "stdev_codes": entry.stdev_codes,
        "min_codes": min(entry.codes),
        "max_codes": max(entry.codes),
        "mean_guesses": entry.mean_guesses,
        "mean_seconds": entry.mean_seconds,
        "ends": entry.ends,
        "notes": "; ".join(entry.notes(terms.strict)),
        "seed": terms.seed,
        "standard_error": entry.standard_error,
        "mean_length": entry.mean_length,
        "worst_length": entry.worst_length,
    }


def _table_row(rank: int, entry: Entry) -> dict[str, str]:
    row = {"#": str(rank), "entry": entry.name, "codes": f"{entry.mean_codes:.2f}"}
    if entry.standard_error is not None:
        row |= {"se": f"{entry.standard_error:.2f}", "range": f"{min(entry.codes)}-{max(entry.codes)}"}
    return row | {
        "mean": "-" if entry.mean_length is None else f"{entry.mean_length:.2f}",
        "longest": str(entry.worst_length or "-"),
        "guesses": f"{entry.mean_guesses:.0f}",
        "seconds": f"{entry.mean_seconds:.2f}",
        "end": entry.ends,
    }


def log_text(entry: Entry, log: Log, terms: Terms) -> str:
    """The log of the entry's latest run. A later grading recognises a log by its first two lines."""
    return "".join(f"{printable(line.expandtabs())}\n" for line in _log_lines(entry, log, terms))


def _log_lines(entry: Entry, log: Log, terms: Terms) -> Iterator[str]:
    run = entry.runs[-1]
    yield f"{entry.name}, run {len(entry.runs)} of seed {terms.seed}"
    yield f"Codes: {run.codes:,}. Guesses: {run.guesses:,}. Seconds: {run.seconds:.2f}."
    yield f"End: {run.end.value}{run.detail and ': '}{run.detail}"
    if run.characters:
        yield f"It {characters_note(terms.strict)}."
    for number, (secret, rows) in enumerate(log.games, 1):
        yield from ("", f"Game {number}: the secret is {secret}")
        yield from (f"  {guess}  {'won' if guess == secret else tuple(reply)}" for guess, reply in rows)
    yield from ("", "It printed:" if log.printed else "It printed nothing.")
    yield from log.printed.splitlines()
