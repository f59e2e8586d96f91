"""What `grade` writes for an entry's author: the log of each run, and the review of all the runs."""

from collections.abc import Iterable, Iterator
from textwrap import wrap

from .._contest.grader.failure import LoggedRow
from .._contest.grader.referee import Log, Terms
from .._contest.grader.reviews import EntryReview
from .._contest.grader.standings import Entry, characters_note, failure_notes
from .printing import printable

PAGE_WIDTH = 79
MOVES_IN_A_LINE = 10
HOW_TO_READ = (
    "A move's loss is how many more guesses the game needs after it, on average, than after the best guess "
    "that fastermind finds. It is from 0 to 1, it ignores the reply that came, and it is usually an "
    "estimate.",
    "A row is a guess and its reply. The reply's two numbers count the digits in the right place and the "
    "digits in a wrong place, but they come in either order. A _ stands for any item that is no digit.",
)


def log_text(entry: Entry, log: Log, terms: Terms) -> str:
    """The log of the entry's latest run. A later grading recognises a log by its first two lines."""
    return _as_text(_log_lines(entry, log, terms))


def page_text(entry: Entry, terms: Terms) -> str:
    """The page of a reviewed entry, which says nothing of any other. It is recognised as a log is."""
    return _as_text(_page_lines(entry, terms))


def review_lines(review: EntryReview) -> Iterator[str]:
    if review.loss_per_game is None:
        yield "It won no game, so it has no loss per game."
    else:
        yield f"It needs {review.loss_per_game:.2f} more guesses a game than the best play."
        yield "The mean loss at each move of the games won:"
    for start in range(0, len(review.loss_by_move), MOVES_IN_A_LINE):
        losses = review.loss_by_move[start : start + MOVES_IN_A_LINE]
        yield f"  from move {start + 1:<3} {' '.join(f'{loss:.2f}' for loss in losses)}"
    for move in review.worst_moves:
        yield ""
        yield (
            f"At move {len(move.history) + 1:,} it played {move.guess}, which lost {move.loss:.2f}. "
            f"A better guess was {move.best}."
        )
        if move.history:
            yield "The rows before it:"
            yield from map(_row_line, move.history)


def _as_text(lines: Iterable[str]) -> str:
    return "".join(f"{printable(line.expandtabs())}\n" for line in lines)


def _row_line(row: LoggedRow, secret: str = "") -> str:
    guess, reply = row
    return f"  {guess}  {'won' if guess == secret else tuple(reply)}"


def _log_lines(entry: Entry, log: Log, terms: Terms) -> Iterator[str]:
    run = entry.runs[-1]
    yield f"{entry.name}, run {len(entry.runs)} of seed {terms.seed}"
    yield f"Codes: {run.codes:,}. Guesses: {run.guesses:,}. Seconds: {run.seconds:.2f}."
    yield f"End: {run.end.value}{run.detail and ': '}{run.detail}"
    yield from failure_notes(run)
    if run.characters:
        yield f"It {characters_note(terms.strict)}."
    for number, (secret, rows) in enumerate(log.games, 1):
        yield from ("", f"Game {number}: the secret is {secret}")  # _text/saved.py reads this heading
        yield from (_row_line(row, secret) for row in rows)
    yield from ("", "It printed:" if log.printed else "It printed nothing.")
    yield from log.printed.splitlines()


def _page_lines(entry: Entry, terms: Terms) -> Iterator[str]:
    assert entry.review
    yield f"{entry.name}, review of seed {terms.seed}"
    yield f"Runs: {len(entry.runs):,}. Codes in a run: {entry.mean_codes:.2f}."
    yield f"Limits of a run: {terms.limits.guesses:,} guesses, {terms.limits.seconds:g} s. End: {entry.ends}."
    if entry.lengths:
        yield (
            f"Games won: {len(entry.lengths):,}. Their mean length: {entry.mean_length:.2f} guesses. "
            f"The longest: {entry.worst_length:,}."
        )
    if notes := entry.notes(terms.strict, for_author=True):
        yield from ("", "Notes on this entry:", *notes)
    yield from ("", *review_lines(entry.review))
    for paragraph in HOW_TO_READ:
        yield from ("", *wrap(paragraph, PAGE_WIDTH))
