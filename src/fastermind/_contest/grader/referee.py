"""One run of the contest for one entry. The secrets stay on this side of the pipe."""

import time
from contextlib import closing
from dataclasses import dataclass, field, replace
from random import Random
from threading import Event
from typing import NamedTuple

from ..._base.errors import InvalidInput
from ..._game.items import score
from ..._game.rules import Rules, game_of
from ..._game.scoring import Reply
from .failure import LoggedRow, configurazione, is_stuck_without_the_swap
from .host import BLANK, MAX_SHOWN_ROWS, End, Message, RunEnded
from .process import EntryProcess, garbled
from .workplace import Workplace

GAMES = tuple(map(Rules.named, ("contest-6", "contest-7", "contest-8")))
FAILED_MOVES = End.CRASHED, End.EXITED, End.ILLEGAL_GUESS  # the ends that show their `configurazione`


@dataclass(frozen=True)
class Limits:
    """What one run may use. The first two defaults are the course's."""

    guesses: int = 150
    seconds: float = 30.0
    import_seconds: float = 60.0
    megabytes: int = 2048


@dataclass(frozen=True)
class Terms:
    """What is the same for every entry."""

    seed: int
    runs: int
    limits: Limits
    strict: bool


@dataclass
class Run:
    """What an entry achieved in one run.

    `codes` counts the secrets that it cracked, and `lengths` has the number of guesses that each one took.
    `characters` says whether it gave any guess as digit characters instead of ints. If a move failed,
    `configurazione` is what the entry was given for it, as Python. `stuck_without_swap` says whether the run
    ended just as the replies, read as (placed, misplaced), came to fit no code.
    """

    codes: int = 0
    guesses: int = 0
    seconds: float = 0.0
    end: End = End.OUT_OF_GUESSES
    detail: str = ""
    characters: bool = False
    lengths: list[int] = field(default_factory=list)
    configurazione: str = ""
    stuck_without_swap: bool = False


class LoggedGame(NamedTuple):
    secret: str
    rows: list[LoggedRow]

    @property
    def is_won(self) -> bool:
        return bool(self.rows) and self.rows[-1][0] == self.secret

    def history(self) -> list[tuple[str, Reply]]:
        """The rows as the library takes them, with a win that differs from "all present, none placed"."""
        return [(guess, score(self.secret, guess)) for guess, _ in self.rows]


@dataclass
class Log:
    """The games of one run, and the entry's output, which is read only if `keeps_output` is set."""

    keeps_output: bool
    games: list[LoggedGame] = field(default_factory=list)
    printed: str = ""


def referee(workplace: Workplace, number: int, terms: Terms, log: Log | None, stop: Event) -> Run:
    """Plays run `number`. However the entry fails, it keeps the codes that it cracked until then."""
    run = Run()
    with closing(EntryProcess(workplace, number, log is not None and log.keeps_output, stop)) as entry:
        try:
            _import(entry, workplace, number, terms.limits)
        except RunEnded as ending:
            run.end, run.detail = ending.end, ending.detail
        else:
            _play(entry, number, terms, run, log)
    if log and entry.printed:
        log.printed = entry.printed.text()
    return run


def _import(entry: EntryProcess, workplace: Workplace, number: int, limits: Limits) -> None:
    setup = {
        "run": number,
        "megabytes": limits.megabytes,
        "libraries": workplace.libraries,
        "confined": workplace.confinement is not None,
    }
    try:
        entry.ask(setup, time.perf_counter() + limits.import_seconds)
    except TimeoutError:
        name = workplace.path.name
        detail = f"{name} took more than {limits.import_seconds:g} s to import: raise --import-limit"
        raise RunEnded(End.IMPORT_TIMED_OUT, detail) from None


def _play(entry: EntryProcess, number: int, terms: Terms, run: Run, log: Log | None) -> None:
    """Plays game after game, keeping the tally and the end in `run`."""
    # `coins` shuffles each reply's two numbers. It is a separate generator, so that the next secret does not
    # depend on how many guesses the last one took.
    secrets, coins = Random(f"secrets {terms.seed} {number}"), Random(f"coins {terms.seed} {number}")
    limits, start = terms.limits, time.perf_counter()
    rules, rows = GAMES[0], list[LoggedRow]()  # the rules and rows of the game in progress
    ending = None
    try:
        while (before := run.guesses) < limits.guesses:
            rules = secrets.choice(GAMES)
            secret, rows = game_of(rules).secrets.random(secrets), []
            if log:
                log.games.append(LoggedGame(secret, rows))
            request: Message = {"length": rules.length}
            while run.guesses < limits.guesses:
                guess, characters = _read_answer(rules, entry.ask(request, start + limits.seconds))
                if characters and terms.strict:
                    guess = BLANK * rules.length
                run.guesses += 1
                run.characters |= characters
                reply = [rules.length, 0] if guess == secret else coins.sample(score(secret, guess), 2)
                if log or len(rows) <= MAX_SHOWN_ROWS:
                    rows.append((guess, reply))
                if guess == secret:
                    run.codes += 1
                    run.lengths.append(run.guesses - before)
                    break
                request = {"reply": reply}
    except TimeoutError:
        ending = RunEnded(End.OUT_OF_TIME)
    except RunEnded as error:
        ending = error
    run.seconds = min(time.perf_counter() - start, limits.seconds)
    if ending:
        run.end, run.detail = ending.end, ending.detail
        run.stuck_without_swap = is_stuck_without_the_swap(rules, rows)
        if run.end in FAILED_MOVES:
            run.configurazione = configurazione(ending.given, rules.length, rows)


def _read_answer(rules: Rules, answer: Message) -> tuple[str, bool]:
    """Returns the guess, in digits and blanks, and whether the entry gave it as characters."""
    if "guess" not in answer:
        raise garbled()
    try:
        guess = game_of(replace(rules, blank=BLANK)).read_guess(answer["guess"])
    except InvalidInput as error:
        raise RunEnded(End.ILLEGAL_GUESS, str(error), str(answer.get("given", ""))) from None
    return guess, answer.get("characters") is True
