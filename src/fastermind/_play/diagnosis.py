"""Why no code fits a history: which reply may be wrong, or which rule is not the one being played.

Here a reply of (length, 0) is always the win, and "all present, none placed" is (0, length).
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from .._engines.interface import position_at
from .._game.feedback import Reply, Turn
from .._game.game import game_of
from .._game.rules import Rules
from .neighbours import neighbours


@dataclass(frozen=True)
class Diagnosis:
    mends: dict[int, list[Reply]]  # each row, from 1, that alone may be at fault: the replies that would fit
    neighbours: list[str]  # each ends the sentence "Every row would fit if ..."


def diagnose(rules: Rules, history: Sequence[Turn], order: str | None = None) -> Diagnosis | None:
    """None unless it is proved that no code fits. `order` is that in which the replies' numbers were read."""
    if position_at(rules, history) if winning_row(rules, history) is None else _fits(rules, history):
        return None
    others = _fitting_neighbours(rules, list(dict.fromkeys(history)), order)
    return Diagnosis(_mends(rules, history), list(others))


def likeliest_wrong(rules: Rules, history: Sequence[Turn]) -> list[int]:
    """For a history that no code was found to fit: the rows, from 1, without any one of which one was."""
    return position_at(rules).suspects(history)


def winning_row(rules: Rules, history: Sequence[Turn]) -> int | None:
    """The index of the first win."""
    return next((at for at, (_, reply) in enumerate(history) if reply.placed == rules.length), None)


def suspects_unless_won(rules: Rules, history: Sequence[Turn]) -> list[int]:
    """The rows, from 1, whose removal alone leaves a code that needs no reply to have been a hidden win."""
    found, before, may_hide_win = [], position_at(rules), game_of(rules).feedback.may_hide_win
    for number, turn in enumerate(history, 1):
        after = before.after(*turn)
        if after is not before:
            others = [*history[: number - 1], *history[number:]]
            hidden_wins = {guess for guess, reply in others if may_hide_win(reply)}
            # A hidden win is a candidate only when nothing else is, so one candidate tells.
            if set(before.after_all(history[number:]).sample(1, 0)) - hidden_wins:
                found.append(number)
        before = after
    return found


def misscored(rules: Rules, history: Sequence[Turn], secret: str) -> dict[int, Reply]:
    """The right reply for each row, from 1, that `secret` answers otherwise."""
    feedback = game_of(rules).feedback
    replies = ((row, given, feedback.score(secret, guess)) for row, (guess, given) in enumerate(history, 1))
    return {row: right for row, given, right in replies if feedback.told(given) != feedback.told(right)}


def _fits(rules: Rules, history: Sequence[Turn]) -> bool:
    """Whether a code was found that fits."""
    win = winning_row(rules, history)
    if win is None:
        position = position_at(rules, history)
        return bool(position and position.sample(1, 0))
    secret = history[win][0]
    return not game_of(rules).secrets.fault(secret, "secret") and not misscored(rules, history, secret)


def _mends(rules: Rules, history: Sequence[Turn]) -> dict[int, list[Reply]]:
    win = winning_row(rules, history)
    if win is None:
        rows = position_at(rules).suspects(history)
    else:  # either the win is wrong, or it names the secret, and the first row that disagrees is
        rows = sorted({win + 1, *list(misscored(rules, history, history[win][0]))[:1]})
    mends = {
        row: _fitting_replies(rules, [*history[: row - 1], *history[row:]], history[row - 1][0])
        for row in rows
    }
    return {row: replies for row, replies in mends.items() if replies}


def _fitting_replies(rules: Rules, others: Sequence[Turn], guess: str) -> list[Reply]:
    win = winning_row(rules, others)
    if win is None:
        return sorted(position_at(rules, others).parts(guess))
    return [game_of(rules).feedback.score(others[win][0], guess)] if _fits(rules, others) else []


def _fitting_neighbours(rules: Rules, history: Sequence[Turn], order: str | None) -> Iterator[str]:
    an_order_fits = False
    for neighbour in neighbours(rules, order):
        # Where one order fits, to say that either does would add nothing.
        is_vaguer = an_order_fits and neighbour.rules.unordered_reply > rules.unordered_reply
        if not is_vaguer and (rows := neighbour.history_for(history)) and _fits(neighbour.rules, rows):
            an_order_fits |= neighbour.rules == rules
            yield f"{neighbour.meaning} ({neighbour.flags})"
