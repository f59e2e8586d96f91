"""The one object that answers every question about a game, and converts codes to and from inner form."""

from collections.abc import Iterable, Iterator, Sequence
from typing import TYPE_CHECKING, Any

from .._base.checks import quote, read_items, whole_number
from .._base.errors import InvalidInput
from .._core.calls.usual_forms import UsualForms
from . import hard, marks
from .feedback import Counts, EitherOrder, Feedback, Marks
from .forms import PublicRow, Row, Turn
from .limits import MAX_HISTORY, MAX_LENGTH
from .notation import LabelNotation, ListNotation, Notation
from .scoring import PER_POSITION, SCORINGS, AnyReply, Reply, Win
from .spaces import CodeSpace, WordList

if TYPE_CHECKING:
    from .rules import Rules

_NUMERALS = {str(number): number for number in range(MAX_LENGTH + 1)}


class Game(UsualForms):
    """The game that a `Rules` describes. Other code asks it, not the rules' fields. `game_of` makes it.

    The methods that start with `read_` take whatever a user gives, and return the inner form or raise
    InvalidInput. The compiled base class has those that are called most: `score`, `read_guess`, `read_row`,
    `read_turn` and `read_indices`. It handles the usual forms itself, and calls this class for the rest.
    """

    __slots__ = ("feedback", "guesses", "hard", "notation", "public", "rules", "secrets", "text")

    def __init__(self, rules: "Rules") -> None:
        notation = _notation_for(rules)
        zero = "".join(symbol for symbol in notation.symbols if notation.names[symbol] == "0")
        barred_first = "" if rules.leading_zero else zero
        secrets = CodeSpace(rules.length, notation.symbols, rules.distinct_secret, barred_first)
        guesses = CodeSpace(
            rules.length, notation.symbols, rules.distinct_guess, barred_first, notation.blank
        )
        if rules.words is not None:
            secrets = WordList.within(secrets, rules.words.secrets)
            guesses = WordList.within(guesses, rules.words.guesses)

        self.rules, self.notation = rules, notation
        self.public, self.text = notation.public, notation.text
        self.secrets = secrets
        self.guesses = guesses  # the guesses that may be suggested; any in `guesses.playable` may be recorded
        self.feedback, self.hard = _feedback_for(rules), rules.hard
        super().__init__(secrets, guesses, self.feedback, notation.usual_pegs())

    @property
    def shape(self) -> object:
        """A value that is equal for games that differ only in what their symbols are called."""
        return self.secrets.shape, self.guesses.shape, self.feedback, self.hard

    @property
    def hides_order(self) -> bool:
        """Whether only the win tells a secret from its other orderings, so that each costs a guess.

        A list of words has too few orderings of a word for that to matter.
        """
        return self.feedback.orderless and not self.secrets.is_list

    def read_secret(self, secret: object) -> str:
        return self._read_code(secret, self.secrets, "secret")

    def read_opening(self, opening: object) -> str:
        """Reads a tree's first guess. The tree will suggest it, so it must be one that may be suggested."""
        return self._read_code(opening, self.guesses, "guess")

    def read_unusual_guess(self, guess: object) -> str:
        """Reads a guess that the compiled `read_guess` could not."""
        return self._read_code(guess, self.guesses.playable, "guess")

    def read_reply(self, reply: object) -> AnyReply:
        """Reads a reply that some game gives. Its numbers keep their order, and a `Win` stays one."""
        if isinstance(reply, Iterator):  # it can be read only once, and a message may need a second look
            reply = read_items(reply, MAX_LENGTH + 1, "")
        if not isinstance(self.feedback, Counts):
            return marks.read_marks(reply, self.length)
        if type(reply) is Win and reply == self.feedback.win:
            return self.feedback.win
        try:
            first, second = _read_pair(reply, "a reply must be two numbers")
        except InvalidInput as error:
            if len(marks.as_marks(reply) or "") != self.length:
                raise
            raise InvalidInput(
                f'{error}. A mark for each position needs rules with scoring="{PER_POSITION}"'
            ) from None
        placed = read_number(first, "a reply's number", 0, self.length)
        misplaced = read_number(second, "a reply's number", 0, self.length)
        return self.feedback.checked(Reply(placed, misplaced))

    def read_stated_reply(self, reply: object) -> AnyReply:
        """Reads a reply from a source in which (length, 0) is the win, even if replies are unordered."""
        read, win = self.read_reply(reply), self.feedback.win
        return win if win in (read, self.feedback.part_of(read)) else read

    def read_history(self, history: object) -> tuple[Row, ...]:
        """Reads rows of (guess, reply). An error names the row, from 1."""
        given = read_items(history, MAX_HISTORY + 1, "a history must be a list of (guess, reply) rows")
        rows: list[Row] = []
        for row in given[:MAX_HISTORY]:
            try:
                is_pair = type(row) is tuple and len(row) == 2
                guess, reply = row if is_pair else _read_pair(row, "a row must be (guess, reply)")
                rows.append(self.read_row(guess, reply))
            except InvalidInput as error:
                raise InvalidInput(f"row {len(rows) + 1}: {error}") from None
        if len(given) > MAX_HISTORY:
            raise too_many_rows()
        return tuple(rows)

    def check_guess(self, turns: Sequence[Turn], guess: str) -> None:
        """In hard mode, refuses an inner guess that breaks a demand of the turns."""
        if self.hard and (fault := hard.breach(turns, guess, self.text)):
            raise InvalidInput(fault)

    def check_history(self, turns: Sequence[Turn]) -> None:
        """In hard mode, refuses turns that could not be played in this order. The error names the row."""
        if self.hard and (found := hard.first_breach(turns, self.text)):
            raise InvalidInput(f"row {found[0]}: {found[1]}")

    def turns_of(self, rows: Iterable[Row]) -> tuple[Turn, ...]:
        return tuple(map(self.turn_of, rows))

    def public_history(self, rows: Iterable[Row]) -> tuple[PublicRow, ...]:
        if not self.notation.separator:  # the inner codes are the public ones
            return tuple(rows)
        return tuple([(self.public(guess), reply) for guess, reply in rows])

    def refuse_indices(self, code: object, role: str) -> None:
        """Refuses a row of `encode` or `to_numpy`, unless its indices are also the digits of its code."""
        if str(getattr(code, "dtype", "")).endswith("uint8") and self.notation.may_be_indices(code):
            raise InvalidInput(
                f"the {role} {quote(code)} is a uint8 array, which holds symbol indices, and in this game "
                "they differ from the symbols. For a row of encode() or to_numpy(), use "
                "rules.decode([row])[0]. If the numbers are the symbols themselves, use row.tolist()"
            )

    def _read_code(self, code: object, space: CodeSpace, role: str) -> str:
        self.refuse_indices(code, role)
        try:
            inner = self.notation.read(code, role)
            fault = space.fault(inner, role, self.text)
        except InvalidInput as error:
            fault = str(error)
        if not fault:
            return inner
        if self.notation.may_be_indices(code):
            fault += (
                ". Ints in a code are not symbol indices: for a row of to_numpy(), use rules.decode([row])[0]"
            )
        raise InvalidInput(fault)


def too_many_rows() -> InvalidInput:
    return InvalidInput(f"a history may have at most {MAX_HISTORY:,} rows")


def read_number(value: object, name: str, low: int, high: int) -> int:
    """Reads a length or a count of pegs, which may be a number or its digits."""
    number = _NUMERALS.get(value, value) if isinstance(value, str) else value
    return number if type(number) is int and low <= number <= high else whole_number(number, name, low, high)


def _read_pair(pair: object, demand: str) -> Sequence[Any]:
    items = [] if isinstance(pair, str) else read_items(pair, 3, demand)
    if len(items) != 2:
        raise InvalidInput(f"{demand}, not {quote(pair)}")
    return items


def _feedback_for(rules: "Rules") -> Feedback:
    if rules.scoring == PER_POSITION:
        return Marks(rules.length)
    return (EitherOrder if rules.unordered_reply else Counts)(SCORINGS[rules.scoring](rules.length))


def _notation_for(rules: "Rules") -> Notation:
    if isinstance(rules.symbols, tuple):
        return LabelNotation(rules.length, rules.symbols, rules.blank)
    if rules.words is not None:
        return ListNotation(rules.words, rules.blank or "")
    return Notation(rules.length, rules.symbols, rules.blank or "")
