"""A game's review: what each guess lost against the best play, and how much of the result was luck."""

from collections.abc import Sequence
from typing import NamedTuple

from .._game.codes import code_text
from .._game.feedback import Reply, Turn
from .._play.assessment import Assessment
from .._play.solver import Solver
from .._text.reader import Reader
from .board import spell_count, spell_reply
from .common import print_table
from .dialogue import say
from .progress import progress_bar

NOISE = 0.05  # guesses: an estimated loss below this may belong to an optimal move
MOST_ROWS_NAMED = 4
NONE_BETTER = "none better"
SHORT_CODE = 16  # characters: two longer ones do not fit in a row of 80 columns


class Move(NamedTuple):
    assessment: Assessment
    reply: Reply
    codes_left: int  # after the reply
    is_counted: bool  # whether `codes_left` is a count, and no estimate


class Summary(NamedTuple):
    """par + play + luck = guesses. In a game that goes on, `guesses` includes those still expected."""

    guesses: float
    par: float
    play: float
    luck: float
    exact: bool


class Review:
    """Of rows that some code fits, as far as the win."""

    def __init__(self, reader: Reader, rows: Sequence[Turn]) -> None:
        self._reader, self._rules = reader, reader.rules
        self.moves: list[Move] = []
        with progress_bar("reviewing") as progress:
            solver, play = Solver(self._rules), 0.0
            for guess, reply in rows:
                assessment = solver.assess(guess)
                play += assessment.loss
                if reply.placed == self._rules.length:
                    self.moves.append(Move(assessment, reply, 1, is_counted=True))
                    break
                solver.record(guess, reply)
                self.moves.append(Move(assessment, reply, solver.candidates.size, solver.candidates.exact))
                progress(len(self.moves) / len(rows))
            self._is_won = bool(self.moves) and self.moves[-1].reply.placed == self._rules.length
            self.summary = self._summarise(play, None if self._is_won else solver.assess(solver.suggest()))

    def _summarise(self, play: float, upcoming: Assessment | None) -> Summary:
        assessments = [move.assessment for move in self.moves] + ([upcoming] if upcoming else [])
        par = _best_expected(assessments[0])
        guesses = len(self.moves) + (_best_expected(upcoming) if upcoming else 0)
        return Summary(guesses, par, play, guesses - par - play, all(one.exact for one in assessments))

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
                "candidates": codes_left,
            }
            for assessment, reply, codes_left, _ in self.moves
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

    def _table_row(self, number: int, move: Move) -> dict[str, str]:
        assessment, loss = move.assessment, move.assessment.loss
        if assessment.exact:
            is_worse, shown = loss > 0, f"{max(loss, 0.001):.3f}" if loss else "0"
        else:
            is_worse, shown = loss >= NOISE, f"~{loss:.2f}" if loss >= NOISE else "~0"
        unbeaten = NONE_BETTER if assessment.exact else ""
        return {
            "#": str(number),
            "guess": code_text(self._rules, assessment.guess),
            "loss": shown,
            "best": code_text(self._rules, assessment.best) if is_worse else unbeaten,
            "reply": spell_reply(self._reader, move.reply),
            "codes left": spell_count(move.codes_left, move.is_counted),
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


def _best_expected(assessment: Assessment) -> float:
    return assessment.expected - assessment.loss


def _name_rows(rows: Sequence[int]) -> str:
    if len(rows) <= 1:
        return f"row {rows[0]}" if rows else ""
    more = len(rows) - MOST_ROWS_NAMED
    return f"rows {', '.join(map(str, rows[:MOST_ROWS_NAMED]))}" + (f" and {more:,} more" if more > 0 else "")
