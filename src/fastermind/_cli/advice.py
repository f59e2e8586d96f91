"""Following a game whose rows may change or clash, and putting what the solver knows into words."""

from collections.abc import Iterator, Sequence
from contextlib import suppress

from .._base.errors import InconsistentHistory
from .._engines.candidates import position_of
from .._engines.interface import AnyPosition
from .._game.codes import code_text, read_guess
from .._game.feedback import Reply, Turn
from .._game.game import game_of
from .._game.notation import spelling_of
from .._play.diagnosis import Diagnosis, diagnose, likeliest_wrong, suspects_unless_won, winning_row
from .._play.solver import Solver
from .._text.reader import Reader
from .._trees.tree import Tree
from .board import draw_code, print_board, spell_count, spell_reply, spell_row, win_needs_a_word
from .dialogue import confirm, say
from .progress import progress_bar

FEW = 12  # so many codes are listed unasked
NO_CODE_FITS = "No code fits these replies."


class Adviser:
    """A solver kept in step with a list of rows. It has advice only while there is no `problem`.

    Its codes are spelt.
    """

    def __init__(self, reader: Reader, strategy: str | Tree) -> None:
        self.reader, self.rules = reader, reader.rules
        self.rows: list[Turn] = []
        self.problem: Diagnosis | None = None
        self.secret: str | None = None  # once a row has won
        self.assumed_win: int | None = None  # the row, from 1, that fits only if its numbers meant the win
        self.is_lost = False  # no code that fits was found, yet there is no proof that none does
        self.suspects: list[int] = []  # the rows, from 1, that may be at fault in either of those two cases
        self._strategy = strategy
        self._solver = Solver(self.rules, strategy)
        self._counts_are_quick = self.position.exact
        self._left: list[str] = []  # the codes after each row that the solver holds, if they were counted

    @property
    def position(self) -> AnyPosition:
        """Before the win, if there is one."""
        return position_of(self._solver.candidates)

    def follow(self, rows: Sequence[Turn]) -> None:
        win = winning_row(self.rules, rows)
        with progress_bar("checking"):
            self._record(rows[:win])  # to a solver of unordered replies, a win would mean "none placed"
            self.rows = list(rows)
            is_all_recorded = len(self._left) == len(rows)
            self.problem = None if is_all_recorded else diagnose(self.rules, rows, self.reader.order)
            self.secret = None if win is None or self.problem else rows[win][0]
            self.assumed_win, self.is_lost, self.suspects = None, False, []
            if not (self.secret or self.problem):
                self._look_for_doubts()

    def _record(self, wanted: Sequence[Turn]) -> None:
        """As many of the rows as some code may fit."""
        if self.rows[: len(self._left)] != list(wanted[: len(self._left)]):
            self._solver, self._left = Solver(self.rules, self._strategy), []
        if not self._counts_are_quick and len(wanted) > len(self._left) + 1:
            with suppress(InconsistentHistory):  # all at once, since each `record` searches for a code
                self._solver = Solver(self.rules, self._strategy, history=wanted)
                self._left += [""] * (len(wanted) - len(self._left))
        with suppress(InconsistentHistory):
            for row in wanted[len(self._left) :]:
                self._solver.record(*row)
                self._left.append(self._spell_left() if self._counts_are_quick else "")
        if self._left:
            self._left[-1] = self._spell_left()

    def _spell_left(self) -> str:
        return spell_count(self.position.size, self.position.exact)

    def _look_for_doubts(self) -> None:
        wins = (row for row in self._unclear_rows() if self.could_win(self.rows[row - 1][0]))
        self.assumed_win, self.is_lost = next(wins, None), self.position.lost
        if self.assumed_win:
            self.suspects = suspects_unless_won(self.rules, self.rows)
        elif self.is_lost:
            self.suspects = likeliest_wrong(self.rules, self.rows)

    def _is_unclear(self, reply: Reply) -> bool:
        return reply == (0, self.rules.length) and win_needs_a_word(self.rules)

    def _unclear_rows(self) -> list[int]:
        return [row for row, (_, reply) in enumerate(self.rows, 1) if self._is_unclear(reply)]

    def doubt(self) -> str | None:
        """Why the rows may hold a slip, though none is proved."""
        rows = " or ".join(map(str, self.suspects))
        if self.assumed_win:
            guess = code_text(self.rules, self.rows[self.assumed_win - 1][0])
            fault = f"a reply is wrong: check row {rows}" if rows else "more than one reply is wrong"
            return (
                f"row {self.assumed_win} is read as the win, only because no other code fits. "
                f"If {guess} was not the secret, {fault}"
            )
        if self.is_lost:
            advice = f"If a reply is wrong, it is likeliest in row {rows}" if rows else "A reply may be wrong"
            return (
                f"no code that fits was found, though the search has not proved that there is none. {advice}"
            )
        return None

    def reading(self) -> str | None:
        """How the numbers were read that may or may not mean the win, if there are any."""
        if self.secret or self.assumed_win or not (unclear := self._unclear_rows()):
            return None
        which = f"row {unclear[-1]}" + ", like any other such row," * (len(unclear) > 1)
        return f'{which} is read as every symbol present, but not as the win. If it won, write "win"'

    @property
    def count(self) -> int:
        """An estimate, unless `exact`. It is 0 if no code was found."""
        return 1 if self.secret else self.position.size

    @property
    def exact(self) -> bool:
        return self.secret is not None or self.position.exact

    def can_list(self, most: int) -> bool:
        return self.exact and self.count <= most

    def codes(self) -> Iterator[str]:
        """Only while `exact`."""
        return iter([self.secret] if self.secret else self.position)

    def suggest(self) -> str:
        with progress_bar("searching"):
            return self.secret or read_guess(self.rules, self._solver.suggest())

    def could_win(self, guess: str) -> bool:
        return guess == self.secret if self.secret else guess in self._solver.candidates

    def settle(self, guess: str, reply: Reply) -> Reply:
        """Ask whether a reply that names every symbol was the win, where its order cannot tell."""
        if self._is_unclear(reply) and confirm(f"Was {code_text(self.rules, guess)} the secret?"):
            return game_of(self.rules).feedback.win
        return reply

    def print_board(self) -> None:
        """The rows, and under them what is wrong, if anything."""
        left = self._left + ["1" if self.secret else "0"] * (len(self.rows) - len(self._left))
        marked = self.problem.mends if self.problem else self.suspects
        print_board(self.reader, self.rows, figures={"codes left": left}, marked=marked)
        if self.problem:
            say(NO_CODE_FITS, style="bold red")
            for sentence in self.explanation():
                say(sentence)

    def explanation(self) -> Iterator[str]:
        if not self.problem:
            return
        for row, replies in self.problem.mends.items():
            choices = ", ".join(spell_reply(self.reader, reply) for reply in replies)
            suspect = f"Row {row} ({spell_row(self.reader, self.rows[row - 1])})"
            yield f"{suspect} may be at fault. Replies that would fit there: {choices}."
        if not self.problem.mends:
            yield f"No one row explains it. The rows first clash at row {len(self._left) + 1}."
        for neighbour in self.problem.neighbours:
            yield f"Every row would fit if {self.reader.workable(neighbour)}."

    def print_codes(self, most: int = FEW) -> None:
        if self.is_lost:
            return
        count = spell_count(self.count, self.exact).replace("~", "About ")
        sentence = f"{count} code is left" if self.count == 1 else f"{count} codes are left"
        if not self.can_list(most):
            say(f"{sentence}.")
        elif spelling_of(self.rules).labelled:
            say(f"{sentence}:")
            for code in self.codes():
                say("  ", code_text(self.rules, code))
        else:
            say(f"{sentence}: {' '.join(self.codes())}")

    def print_suggestion(self, guess: str) -> None:
        if self.is_lost and not self.could_win(guess):
            remark = "it cannot win, but its reply may help the search"
        elif not self.could_win(guess):
            remark = "a probe: it cannot win, but it narrows the codes down well"
        elif self.assumed_win:
            remark = f"it is the secret only if row {self.assumed_win} was the win"
        else:
            remark = "it must be the secret" if self.can_list(1) else "it could win"
        say("Try ", draw_code(self.rules, guess), f" ({remark}).")
