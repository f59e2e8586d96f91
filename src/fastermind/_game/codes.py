"""Reading codes, replies and histories in the forms in which callers give them, and giving them back."""

# ruff: noqa: SLF001 (the rules carry a compiled reader, which is tried first)

from collections.abc import Iterable, Sequence
from typing import Any

from .._base.checks import quote, read_items, whole_number
from .._base.errors import InvalidInput
from .feedback import Reply, Turn, Win
from .game import game_of
from .notation import Code as Code
from .notation import spelling_of
from .spaces import CodeSpace
from .terms import MAX_LENGTH, Terms

MAX_HISTORY = 10_000
_NUMERALS = {str(number): number for number in range(MAX_LENGTH + 1)}

CodeLike = Iterable[Any]
ReplyLike = Iterable[Any]
Row = tuple[Code, Reply]  # a turn as users get it


def public_code(rules: Terms, code: str) -> Code:
    return spelling_of(rules).public(code)


def public_history(rules: Terms, turns: Iterable[Turn]) -> tuple[Row, ...]:
    spelling = spelling_of(rules)
    return tuple([(spelling.public(guess), reply) for guess, reply in turns] if spelling.labelled else turns)


def code_text(rules: Terms, code: Code) -> str:
    """A code, spelt or public, as a person reads it."""
    return spelling_of(rules).text(code)


def read_guess(rules: Terms, guess: object) -> str:
    """A guess that may be played, spelt."""
    return rules._reader.guess(guess) or _read_code(rules, game_of(rules).guesses.playable, guess, "guess")


def read_opening(rules: Terms, opening: object) -> str:
    """A guess for a tree, which will suggest it."""
    return _read_code(rules, game_of(rules).guesses, opening, "guess")


def read_secret(rules: Terms, secret: object) -> str:
    """A legal secret, spelt."""
    return _read_code(rules, game_of(rules).secrets, secret, "secret")


def read_indices(rules: Terms, code: object, is_secret: bool) -> bytes:
    """A secret or a guess, with a byte for each peg."""
    if indices := rules._reader.indices(code, is_secret):
        return indices
    return game_of(rules).guesses.indices((read_secret if is_secret else read_guess)(rules, code))


def read_reply(rules: Terms, reply: object) -> Reply:
    """A reply that some game gives, with its numbers in the order given. A `Win` stays one."""
    feedback = game_of(rules).feedback
    if type(reply) is Win and reply == feedback.win:
        return feedback.win
    first, second = _read_pair(reply, "a reply must be two numbers")
    placed = read_number(first, "a reply's number", 0, rules.length)
    misplaced = read_number(second, "a reply's number", 0, rules.length)
    return feedback.checked(Reply(placed, misplaced))


def read_move(rules: Terms, guess: object, reply: object) -> Turn:
    return rules._reader.turn(guess, reply) or (read_guess(rules, guess), read_reply(rules, reply))


def read_history(rules: Terms, history: object) -> tuple[Turn, ...]:
    """Rows of (guess, reply). An error names the row, from 1."""
    rows = read_items(history, MAX_HISTORY + 1, "a history must be a list of (guess, reply) rows")
    return tuple([read_turn(rules, row, number) for number, row in enumerate(rows, 1)])


def read_turn(rules: Terms, row: object, number: int) -> Turn:
    if number > MAX_HISTORY:
        raise InvalidInput(f"a history may have at most {MAX_HISTORY:,} rows")
    if type(row) is tuple and len(row) == 2 and (turn := rules._reader.turn(*row)):
        return turn
    try:
        guess, reply = _read_pair(row, "a row must be (guess, reply)")
        return read_move(rules, guess, reply)
    except InvalidInput as error:
        raise InvalidInput(f"row {number}: {error}") from None


def read_number(value: object, name: str, low: int, high: int) -> int:
    """A length or a count of pegs, as a number or as text."""
    number = _NUMERALS.get(value, value) if isinstance(value, str) else value
    return number if type(number) is int and low <= number <= high else whole_number(number, name, low, high)


def refuse_indices(rules: Terms, code: object, role: str) -> None:
    """Refuses a row of `encode` or `to_numpy`, unless its indices are also the digits of the same code."""
    if str(getattr(code, "dtype", "")).endswith("uint8") and _may_be_indices(rules, code):
        raise InvalidInput(
            f"the {role} {quote(code)} is a uint8 array, which holds symbol indices, and in this game they "
            "differ from the symbols. For a row of encode() or to_numpy(), use rules.decode([row])[0]. "
            "If the numbers are the symbols themselves, use row.tolist()"
        )


def _read_pair(pair: object, demand: str) -> Sequence[Any]:
    if isinstance(pair, tuple) and len(pair) == 2:
        return pair
    items = [] if isinstance(pair, str) else read_items(pair, 3, demand)
    if len(items) != 2:
        raise InvalidInput(f"{demand}, not {quote(pair)}")
    return items


def _read_code(rules: Terms, space: CodeSpace, code: object, role: str) -> str:
    refuse_indices(rules, code, role)
    spelling = spelling_of(rules)
    try:
        spelt = spelling.spelt(code, role)
        fault = space.fault(spelt, role, spelling.text)
    except InvalidInput as error:
        fault = str(error)
    if not fault:
        return spelt
    if _may_be_indices(rules, code):
        fault += (
            ". Ints in a code are not symbol indices: for a row of to_numpy(), use rules.decode([row])[0]"
        )
    raise InvalidInput(fault)


def _may_be_indices(rules: Terms, code: object) -> bool:
    """Whether it could be a row of an array, and as such would be another code."""
    names = list(spelling_of(rules).names.values())
    try:
        pegs = read_items(code, MAX_LENGTH + 1, "")
        indices = [whole_number(peg, "", 0, len(names) - 1) for peg in pegs]
    except InvalidInput:
        return False
    return len(indices) == rules.length and any(names[index] != str(index) for index in indices)
