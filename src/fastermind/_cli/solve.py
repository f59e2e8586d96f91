"""Crack one secret, move by move.

Where no option names the game, a secret of digits is played as the contest of
its length, any other as classic, and a drawn one as contest-8.

examples:
  fastermind solve 34670915
  fastermind solve RGBY --strategy minimax
  fastermind solve --game 5x8 --seed 1
  fastermind solve "12 1 7 7 10 3" --labels 1-12
"""

import argparse
import time
from collections.abc import Iterator
from random import Random
from typing import NamedTuple

from .._base.errors import InvalidInput
from .._game.codes import MAX_HISTORY, Code, code_text, public_code, read_guess, read_secret
from .._game.feedback import Reply
from .._game.game import game_of
from .._game.orderings import count_orderings
from .._game.rules import Rules
from .._play.solver import Solver
from .board import spell_count
from .common import (
    add_game_options,
    add_json_option,
    add_strategy_option,
    print_json,
    print_table,
    rules_from,
    tree_from,
)
from .progress import progress_bar


class Move(NamedTuple):
    guess: Code
    reply: Reply
    candidates: int  # the codes left after the reply
    seconds: float
    exact: bool  # whether `candidates` is a count, and no estimate


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "secret", nargs="?", metavar="SECRET", help="the code to crack (default: a random one)"
    )
    add_strategy_option(parser)
    parser.add_argument("--seed", type=int, metavar="S", help="fixes the random secret")
    add_json_option(parser)
    add_game_options(parser, default=None)


def run(args: argparse.Namespace) -> int:
    if args.secret is not None and args.seed is not None:
        raise InvalidInput("--seed fixes a random secret, but a secret is given: leave out one of them")
    rules = rules_from(args, _likely_game(args))
    if args.secret is None:
        secret = game_of(rules).secrets.random(Random(args.seed))
    else:
        has_capitals = game_of(rules).secrets.symbols.isupper()
        secret = read_secret(rules, args.secret.upper() if has_capitals else args.secret)
    _check_orderings(rules, secret)
    moves = list(_crack(Solver(rules, args.strategy), secret))
    if args.json:
        print_json(
            {
                "secret": public_code(rules, secret),
                "guesses": [move.guess for move in moves],
                "moves": [move._asdict() for move in moves],
            }
        )
    else:
        rows = [_table_row(rules, number, move) for number, move in enumerate(moves, 1)]
        print_table(rows, words={"guess"})
        print(f"\nCracked {code_text(rules, secret)} in {len(moves)} guess{'es' if len(moves) > 1 else ''}.")
    return 0


def _likely_game(args: argparse.Namespace) -> Rules | None:
    """None if the options say enough."""
    if args.game or args.secrets or tree_from(args):
        return None
    if args.labels:
        pegs = len((args.secret or "").replace(",", " ").split())
        return Rules.named(f"{pegs}x6") if pegs > 1 else None
    if args.secret is None:
        return Rules.named("contest-8")
    return Rules.named(f"contest-{len(args.secret)}") if args.secret.isdecimal() else None


def _check_orderings(rules: Rules, secret: str) -> None:
    """Refuses at once a game that could run for hours, only to stop at the limit on rows."""
    secrets, _, feedback = game_of(rules)
    if feedback.orderless and secrets.words is None and (orderings := count_orderings(secret)) > MAX_HISTORY:
        raise InvalidInput(
            f"under {rules.scoring} scoring, the secret's {orderings:,} orderings can only be tried one by "
            f"one, and a game may have at most {MAX_HISTORY:,} rows: use a secret with fewer orderings"
        )


def _crack(solver: Solver, secret: str) -> Iterator[Move]:
    rules, guess = solver.rules, None
    while guess != secret:
        start = time.perf_counter()
        with progress_bar("searching"):
            guess = read_guess(rules, solver.suggest())
            reply = game_of(rules).feedback.score(secret, guess)
            left, exact = 1, True
            if guess != secret:  # in the contest a recorded (N, 0) would mean that none is placed
                solver.record(guess, reply)
                left, exact = solver.candidates.size, solver.candidates.exact
        yield Move(public_code(rules, guess), reply, left, time.perf_counter() - start, exact)


def _table_row(rules: Rules, number: int, move: Move) -> dict[str, str]:
    return {
        "#": str(number),
        "guess": code_text(rules, move.guess),
        "placed": str(move.reply.placed),
        "misplaced": str(move.reply.misplaced),
        "codes left": spell_count(move.candidates, move.exact),
        "ms": f"{move.seconds * 1000:,.2f}",
    }
