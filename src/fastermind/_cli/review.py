"""Printing a game's review."""

from collections.abc import Sequence

from .._game.forms import Row
from .._play.review import Review, ReviewedMove
from .._text.reader import Reader
from .board import spell_count, spell_reply
from .dialogue import say
from .printing import print_table
from .progress import progress_bar

NOISE = 0.05  # in guesses. An estimated loss below this may belong to an optimal move
MOST_ROWS_NAMED = 4
NONE_BETTER = "none better"
SHORT_CODE = 16  # characters: with longer codes, the "best" column does not fit in 80 columns


class ReviewReport:
    def __init__(self, reader: Reader, rows: Sequence[Row]) -> None:
        with progress_bar("reviewing") as progress:
            review = Review(reader.game, rows)
            self.moves, self.summary = review.work_out(progress)
        self._reader, self._is_won = reader, review.is_won

    def as_json(self) -> dict[str, object]:
        with progress_bar("ranking"):
            return {"review": self._json_rows(), "summary": self.summary._asdict()}

    def _json_rows(self) -> list[dict[str, object]]:
        return [
            {
                "guess": assessment.guess,
                "reply": reply,
                "loss": assessment.loss,
                "exact": assessment.exact,
                "best_play": assessment.best,
                "contradicts": assessment.contradicts,
                "could_win": assessment.could_win,
                "candidates": left.codes,
            }
            for assessment, reply, left in self.moves
        ]

    def print_moves(self) -> None:
        if not self.moves:
            return
        with progress_bar("reviewing"):
            rows = [self._table_row(number, move) for number, move in enumerate(self.moves, 1)]
        is_crowded = any(len(row["guess"]) > SHORT_CODE for row in rows)
        better = {row["#"]: row.pop("best") for row in rows} if is_crowded else {}
        print_table(rows, words={"guess", "best", "contradicts"})
        for number, best in better.items():
            if best not in ("", NONE_BETTER):
                say(f"Best in row {number}: {best}")
        say("Loss: the guesses that a move costs on average, against the best play.")
        if not all(move.assessment.exact for move in self.moves):
            say(f"A ~ marks an estimate. An estimated loss under {NOISE} is shown as ~0.")
        if any(move.assessment.contradicts for move in self.moves):
            say("A guess that contradicts a row cannot win, but it may still be the best.")

    def _table_row(self, number: int, move: ReviewedMove) -> dict[str, str]:
        assessment, loss = move.assessment, move.assessment.loss
        if assessment.exact:
            is_worse, shown = loss > 0, f"{max(loss, 0.001):.3f}" if loss else "0"
        else:
            is_worse, shown = loss >= NOISE, f"~{loss:.2f}" if loss >= NOISE else "~0"
        unbeaten = NONE_BETTER if assessment.exact else ""
        return {
            "#": str(number),
            "guess": self._reader.game.text(assessment.guess),
            "loss": shown,
            "best": self._reader.game.text(assessment.best) if is_worse else unbeaten,
            "reply": spell_reply(self._reader, move.reply),
            "codes left": spell_count(move.codes_left),
            "contradicts": _name_rows(assessment.contradicts),
        }

    def print_summary(self) -> None:
        about = "" if self.summary.exact else "~"
        guesses, par, play = (round(figure, 2) for figure in self.summary[:3])
        luck = round(guesses - par - play, 2)  # so that the figures add up as they are shown
        if self._is_won:
            result = "1 guess" if guesses == 1 else f"{guesses:,} guesses"
        else:
            result = f"{about}{guesses:.2f} guesses expected in all"
        say(
            f"{result}: par {about}{par:.2f}, {about}{play:.2f} lost by play, "
            f"{about}{abs(luck):.2f} {'lost' if luck > 0 else 'saved'} by luck.",
            style="bold",
        )


def _name_rows(rows: Sequence[int]) -> str:
    if len(rows) <= 1:
        return f"row {rows[0]}" if rows else ""
    more = len(rows) - MOST_ROWS_NAMED
    return f"rows {', '.join(map(str, rows[:MOST_ROWS_NAMED]))}" + (f" and {more:,} more" if more > 0 else "")
