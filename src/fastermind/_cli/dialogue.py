"""Prompts and messages, which work alike at a keyboard and through a pipe."""

import getpass
import sys
from collections.abc import Callable, Mapping
from contextlib import suppress
from functools import cache
from typing import NoReturn, TypeVar

from rich.text import Text

from .._base.checks import quote
from .._base.errors import InvalidInput
from .._text.reader import Reader
from .._text.text import MAX_LINE, plain
from .piped import piped_lines
from .printing import console, printable

T = TypeVar("T")
Command = Callable[[str], bool]  # takes the rest of the line; says whether it changed the game

SHORT_FORMS = {"u": "undo", "e": "edit"}
WHOLE_LINES = {"?": "help", "q": "quit", "exit": "quit"}  # these count only alone, as `Q 1 2 3` may be a code
ANSWERS = {"y": True, "yes": True, "n": False, "no": False}


def say(*parts: str | Text, style: str = "") -> None:
    safe = (printable(part) if isinstance(part, str) else part for part in parts)
    screen = console()
    screen.print(Text.assemble(*safe, style=style), soft_wrap=not screen.is_terminal)


def is_typed() -> bool:
    """Whether answers come from a keyboard."""
    return bool(sys.stdin and sys.stdin.isatty())


def ask(prompt: str, *, unseen: bool = False) -> str:
    """Prompts for one line. Raises EOFError at the end of input."""
    prompt = printable(prompt)
    try:
        if is_typed():
            print(end="", flush=True)
            _load_line_editor()
            # getpass reads the terminal by itself, so what is typed unseen can never be recalled.
            return (getpass.getpass(prompt) if unseen else input(prompt)).strip()
        print(prompt, end="", flush=True)
        line = next(piped_lines(sys.stdin.buffer), None) if sys.stdin else None
        if line is None:
            raise EOFError
    except (EOFError, KeyboardInterrupt):
        print()  # leave the shell a fresh line
        raise
    if len(line) > MAX_LINE:
        raise InvalidInput(f"a line may have at most {MAX_LINE:,} characters")
    print("" if unseen else printable(line.strip()))  # echo the answer, as a terminal would
    return line.strip()


@cache
def _load_line_editor() -> None:
    """Lets `input` edit and recall lines, if Python has readline. Windows's console does that by itself."""
    if sys.platform != "win32":
        with suppress(ImportError):
            import readline

            for setting in "input-meta on", "output-meta on", "convert-meta off":
                readline.parse_and_bind(f"set {setting}")  # or else the C locale drops all but ASCII


def ask_for(
    reader: Reader,
    prompt: str,
    parse: Callable[[str], T],
    commands: Mapping[str, Command],
    *,
    unseen: bool = False,
) -> T | None:
    """Ask until `parse` accepts the answer, or (giving None) until a command changes the game."""
    commands = {"quit": leave, **commands}
    while True:
        typed = ask(prompt, unseen=unseen)
        text = plain(reader.game, typed)
        command = None if reader.starts_with_code(text) else commands.get(_command_name(text))
        try:
            if not command:
                return parse(text)
            if command(typed.partition(" ")[2].strip()):  # as typed, since it may be a file's name
                return None
        except InvalidInput as error:
            complain(error)


def ask_for_name(prompt: str, usage: Mapping[str, str]) -> str:
    """Asks for a line that is taken as it is typed, unless all of it is "help" or "quit"."""
    commands: dict[str, Command] = {"quit": leave, **help_of(usage)}
    while " " not in (typed := ask(prompt)) and (command := commands.get(_command_name(typed))):
        command("")
    return typed


def _command_name(text: str) -> str:
    word = text.lower().partition(" ")[0]
    return WHOLE_LINES.get(text.lower()) or SHORT_FORMS.get(word, word)


def complain(error: Exception | str) -> None:
    message = str(error)
    say(f"{message[:1].upper()}{message[1:]}.", style="yellow")


def confirm(
    question: str,
    *,
    default: bool | None = None,
    commands: Mapping[str, Command] | None = None,
    usage: Mapping[str, str] | None = None,
) -> bool | None:
    """Asks for a yes or a no. Returns None if one of the `commands` changed the game instead.

    `usage` is what "help" says of those commands.
    """
    choices = {None: "y/n", True: "Y/n", False: "y/N"}[default]
    enter = {} if default is None else {"Enter": f"answer {'yes' if default else 'no'}"}
    answers = {"y": "answer yes", "n": "answer no", **enter}
    commands = {"quit": leave, **help_of({**answers, **(usage or {})}), **(commands or {})}
    while True:
        text = ask(f"{question} [{choices}] ").lower()
        command = commands.get(_command_name(text))
        try:
            if command and command(text.partition(" ")[2].strip()):
                return None
        except InvalidInput as error:
            complain(error)
        if (answer := ANSWERS.get(text) if text else default) is not None:
            return answer


def leave(_: str) -> NoReturn:
    """Quitting is the same as the end of input."""
    raise EOFError


def help_of(usage: Mapping[str, str]) -> dict[str, Command]:
    """The command "help" of a prompt. `usage` has each thing that may be typed there, and what it does."""
    lines = {**usage, "quit": "leave"}

    def command(_: str) -> bool:
        for typed, meaning in lines.items():
            say(f"  {typed:<{max(map(len, lines))}}  {meaning}")
        return False

    return {"help": command}


def row_number(text: str, rows: int) -> int:
    """The row, from 1, that a command names: the last, if it names none."""
    if not rows:
        raise InvalidInput("there are no rows yet")
    text = text.rstrip(".:")
    if text and not (text.isdecimal() and 1 <= int(text) <= rows):
        raise InvalidInput(f"name a row from 1 to {rows}, not {quote(text)}")
    return int(text or rows)
