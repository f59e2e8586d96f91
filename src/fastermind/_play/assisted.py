"""A game that is played elsewhere, whose rows a person writes down, changes, and sometimes gets wrong."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from .._engines.state import start_of, winning_turn
from .._game.forms import Row, Turn
from .._game.game import Game
from .._game.reply_orders import ReplyOrder
from .._trees.tree import Tree, check_game
from .assessment import chances
from .counts import Count, count_of
from .diagnosis import Diagnosis, diagnose
from .strategies import Auto, checked_tries, strategy_for
from .whole_game import whole_game


class Verdict(NamedTuple):
    """What the rows say, taken together. At most one of the first four fields is set."""

    problem: Diagnosis | None = None  # no code fits
    secret: str | None = None  # a row has won
    assumed_win: int | None = None  # this row, from 1, fits only if its numbers meant the win
    is_lost: bool = False  # no code that fits was found, yet there is no proof that none does
    suspects: Sequence[int] = ()  # with `assumed_win` or `is_lost`, the rows, from 1, that may be wrong


class AssistedGame:
    """Change `rows` freely, and then call `check`. Everything else describes the rows as they were checked.

    While the verdict has a problem, there are no codes and there is no guess to suggest.
    """

    def __init__(
        self,
        game: Game,
        strategy: str | Tree,
        rows: Iterable[Row] = (),
        order: ReplyOrder | None = None,
        tries: int | None = None,
    ) -> None:
        """`order` is the one in which the replies were read, if the user gave one."""
        self.game, self.rows, self.verdict, self._order = game, list(rows), Verdict(), order
        tree = None
        if isinstance(strategy, Tree):
            check_game(strategy, game)
            tree, strategy = strategy, Auto.name
        searcher = strategy_for(game.rules, strategy)
        self.tries = checked_tries(searcher, tries)
        self._from_the_start = whole_game(searcher, tree, self.tries)
        self._restart()

    def _restart(self) -> None:
        self._state, self._strategy = start_of(self.game), self._from_the_start
        self._fitting: list[Turn] = []  # the turns before the win, or before the first turn that no code fits
        self._counts: list[Count | None] = []  # the codes after each of those turns, if they were counted

    def check(self) -> Verdict:
        """Brings the game up to date with `rows`. Rows that were only added are not played again."""
        game, turns = self.game, self.game.turns_of(self.rows)
        win = winning_turn(game, turns)
        self._play(turns[:win])
        position = self._state.position
        if len(self._fitting) < len(turns) and (problem := diagnose(game, self.rows, self._order)):
            self.verdict = Verdict(problem=problem)
        elif win is not None:
            self.verdict = Verdict(secret=turns[win][0])
        elif self._state.assumed_wins or position.lost:
            at = winning_turn(game, turns, self._state.assumed_wins)
            row = None if at is None else at + 1
            suspects = start_of(game).position.suspects(turns)
            self.verdict = Verdict(assumed_win=row, is_lost=position.lost, suspects=suspects)
        else:
            self.verdict = Verdict()
        return self.verdict

    def _play(self, turns: Sequence[Turn]) -> None:
        """Plays as many of the turns as some code may fit."""
        if self._fitting != list(turns[: len(self._fitting)]):
            self._restart()
        counts_are_quick = start_of(self.game).position.exact
        if not counts_are_quick:  # each position on the way would take a search, so first try to skip them
            self._advance(turns[len(self._fitting) :])
        for turn in turns[len(self._fitting) :]:
            if not self._advance([turn]):
                break
            if counts_are_quick:
                self._counts[-1] = count_of(self._state.position)
        if self._counts:
            self._counts[-1] = count_of(self._state.position)

    def _advance(self, turns: Sequence[Turn]) -> bool:
        """Plays all of these turns, or none of them if no code would be left."""
        state, strategy = self._strategy.after_all(self._state, turns)
        if not state.position:
            return False
        self._state, self._strategy = state, strategy
        self._fitting += turns
        self._counts += [None] * len(turns)
        return True

    @property
    def first_clash(self) -> int:
        """The first row, from 1, that no code fits together with those above it."""
        return len(self._fitting) + 1

    @property
    def counts(self) -> list[Count | None]:
        """The number of codes that are left after each row. It is None where counting would take long."""
        last = Count(int(self.verdict.secret is not None), exact=True)
        return self._counts + [last] * (len(self.rows) - len(self._counts))

    @property
    def count(self) -> Count:
        return Count(1, exact=True) if self.verdict.secret else count_of(self._state.position)

    def can_list(self, most: int) -> bool:
        return self.count.exact and self.count.codes <= most

    def codes(self) -> Iterator[str]:
        """Yields every code that is left. The count must be exact."""
        return iter([self.verdict.secret] if self.verdict.secret else self._state.position)

    def suggest(self) -> str:
        return self.verdict.secret or self._strategy.suggest(self._state.position)

    @property
    def tries_left(self) -> int:
        """The tries that the rows have not used. The game must have tries."""
        assert self.tries is not None
        return max(self.tries - self._rows_played, 0)

    def chance(self, guess: str) -> chances.Chance:
        """Returns the chance of winning within the tries after this guess, which must be the suggestion.

        While the game follows a user's tree, the chance is that tree's. Otherwise it is the best play's.
        """
        if self.verdict.secret:
            return chances.Chance(float(self._rows_played <= (self.tries or 0)), exact=True)
        position = self._state.position
        if (wins := chances.wins_of_tree(self._strategy, position, self.tries_left)) is not None:
            return chances.Chance(wins / len(position), exact=True)
        return chances.of_guess(position, self.tries_left, guess)

    @property
    def _rows_played(self) -> int:
        return len(self._fitting) + bool(self.verdict.secret)

    def could_win(self, guess: str) -> bool:
        return guess == self.verdict.secret if self.verdict.secret else guess in self._state.position

    def rows_read_as_no_win(self) -> list[int]:
        """Returns the rows, from 1, that might have meant the win, if no row is taken for it."""
        if self.verdict.secret or self.verdict.assumed_win:
            return []
        return [
            row for row, (_, reply) in enumerate(self.rows, 1) if self.game.feedback.looks_like_win(reply)
        ]
