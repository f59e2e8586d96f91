"""Making a set of clues that has exactly one solution, and no clue to spare."""

from random import Random

from .._base.checks import checked_seed
from .._base.errors import InvalidInput
from .._engines.interface import AnyPosition, position_at
from .._game.codes import Code, public_code, public_history
from .._game.feedback import Reply, Turn
from .._game.game import checked_rules, game_of
from .._game.orderings import count_orderings
from .._game.rules import Rules

MAX_SECRETS = 10**12  # with more, the proof that no other code fits may be out of reach
# Where replies ignore order, each other ordering of the secret takes a clue of its own.
FEW_ORDERINGS, MAX_ORDERINGS = 12, 120
DRAWS = 32  # random guesses that may all rule nothing out, before a rival is guessed


def puzzle(rules: Rules, seed: int = 0) -> tuple[Code, list[tuple[Code, Reply]]]:
    """A secret, and rows that it alone fits. No row is the win, and none can be dropped.

    The same seed gives the same puzzle.
    """
    count = game_of(checked_rules(rules)).secrets.count
    source = Random(checked_seed(seed))
    if count == 1:
        raise InvalidInput("these rules have no puzzle: there is only one secret, so every clue is spare")
    if count > MAX_SECRETS:
        raise InvalidInput(f"this game has {count:,} secrets; the limit for a puzzle is {MAX_SECRETS:,}")
    secret = _draw_secret(rules, source)
    rows = _without_spares(rules, _enough_rows(rules, secret, source))
    return public_code(rules, secret), list(public_history(rules, rows))


def _draw_secret(rules: Rules, source: Random) -> str:
    secrets, _, feedback = game_of(rules)
    secret = secrets.random(source)
    if not feedback.orderless or secrets.words is not None:
        return secret
    if secrets.distinct and count_orderings(secret) > MAX_ORDERINGS:
        raise InvalidInput(
            f"these rules have no puzzle of a sensible size: replies ignore order, so each of a secret's "
            f"{count_orderings(secret):,} orderings would take a clue, and the limit is {MAX_ORDERINGS}"
        )
    while not secrets.distinct and count_orderings(secret) > FEW_ORDERINGS:
        at = source.randrange(rules.length)
        secret = secret[:at] + secret[0] + secret[at + 1 :]  # more copies make fewer orderings
    return secret


def _enough_rows(rules: Rules, secret: str, source: Random) -> list[Turn]:
    position, rows = position_at(rules), []
    while not _has_one_code(position):
        row, position = _next_row(position, secret, source)
        rows.append(row)
    return rows


def _next_row(position: AnyPosition, secret: str, source: Random) -> tuple[Turn, AnyPosition]:
    """One that rules something out, and the position after it."""
    _, guesses, feedback = game_of(position.rules)
    for _ in range(DRAWS):
        guess = guesses.random(source)
        reply = feedback.told(feedback.score(secret, guess))
        if reply != feedback.win and not feedback.may_hide_win(reply):
            after = position.after(guess, reply)
            if position.is_plentiful or not position.exact or after.size < position.size:
                return (guess, reply), after
    # A guess that does not win always rules itself out.
    rival = next(code for code in position.sample(2, 0) if code != secret)
    reply = feedback.told(feedback.score(secret, rival))
    return (rival, reply), position.after(rival, reply)


def _without_spares(rules: Rules, rows: list[Turn]) -> list[Turn]:
    """One pass is enough: a row that is needed is needed all the more once others have gone."""
    position, needed = position_at(rules), []
    for number, row in enumerate(rows, 1):
        if _has_rivals(position.after_all(rows[number:])):
            needed.append(row)
            position = position.after(*row)
    return needed


def _has_one_code(position: AnyPosition) -> bool:
    return not position.is_plentiful and position.exact and position.size == 1


def _has_rivals(position: AnyPosition) -> bool:
    if position.is_plentiful:
        return True
    if not position.exact and len(position.sample(2, 0)) < 2:
        raise InvalidInput("this game is too large to prove that a clue is needed: try another seed")
    return not _has_one_code(position)
