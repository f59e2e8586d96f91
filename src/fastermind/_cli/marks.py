"""What `grade` reports: the standings in three formats, with the reviews if there are any."""

import dataclasses
from collections.abc import Sequence

from .._contest.grader.referee import Terms
from .._contest.grader.reviews import EntryReview
from .._contest.grader.standings import Entry, ranked
from .feedback import review_lines
from .printing import print_csv, print_json, print_table, printable

CSV_DECIMALS = 2  # as in the table


def print_as_json(entries: Sequence[Entry], terms: Terms, with_reviews: bool) -> None:
    print_json(
        [
            _summary(rank, entry, terms)
            | {"runs": [dataclasses.asdict(run) for run in entry.runs]}
            | ({"review": entry.review and _review_as_json(entry.review)} if with_reviews else {})
            for rank, entry in ranked(entries)
        ]
    )


def print_as_csv(entries: Sequence[Entry], terms: Terms, with_reviews: bool) -> None:
    rows = [
        _summary(rank, entry, terms) | ({"loss_per_game": _loss_per_game(entry)} if with_reviews else {})
        for rank, entry in ranked(entries)
    ]
    print_csv([rows[0].keys(), *(map(_rounded, row.values()) for row in rows)])


def print_as_table(entries: Sequence[Entry], terms: Terms, with_reviews: bool) -> None:
    standings, limits = ranked(entries), terms.limits
    print_table([_table_row(rank, entry, with_reviews) for rank, entry in standings], words={"entry", "end"})
    print(
        f"\nRuns: {terms.runs:,}. Limits: {limits.guesses:,} guesses, {limits.seconds:g} s. "
        f"Seed: {terms.seed}."
    )
    for _, entry in standings:
        for note in entry.notes(terms.strict):
            print(printable(f"{entry.name}: {note}"))
    for _, entry in standings:
        if entry.review and not entry.is_yardstick:
            print(f"\nReview of {printable(entry.name)}", *review_lines(entry.review), sep="\n")


def _review_as_json(review: EntryReview) -> dict[str, object]:
    return review._asdict() | {"worst_moves": [move._asdict() for move in review.worst_moves]}


def _loss_per_game(entry: Entry) -> float | None:
    return entry.review.loss_per_game if entry.review else None


def _rounded(value: object) -> object:
    return round(value, CSV_DECIMALS) if isinstance(value, float) else value


def _summary(rank: int | None, entry: Entry, terms: Terms) -> dict[str, object]:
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


def _table_row(rank: int | None, entry: Entry, with_reviews: bool) -> dict[str, str]:
    row = {"#": str(rank or "-"), "entry": entry.name, "codes": f"{entry.mean_codes:.2f}"}
    if entry.standard_error is not None:
        row |= {"se": f"{entry.standard_error:.2f}", "range": f"{min(entry.codes)}-{max(entry.codes)}"}
    row["mean"] = _figure(entry.mean_length)
    if with_reviews:
        row["loss"] = _figure(_loss_per_game(entry))
    return row | {
        "longest": str(entry.worst_length or "-"),
        "guesses": f"{entry.mean_guesses:.0f}",
        "seconds": f"{entry.mean_seconds:.2f}",
        "end": entry.ends,
    }


def _figure(value: float | None) -> str:
    return "-" if value is None else f"{value:.2f}"
