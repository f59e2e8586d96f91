"""The parser of every command. It refuses an option that is given twice with two values.

After parsing, `args.given` holds the `dest` of each option that was typed with a value, or as one of a pair
such as --distinct-secret and --no-distinct-secret. An option with the action "append" or "extend" may repeat.
"""

import argparse
from typing import Any, NoReturn

from .._base.errors import InvalidInput


class Parser(argparse.ArgumentParser):
    def __init__(self, **settings: Any) -> None:
        super().__init__(allow_abbrev=False, **settings)
        self.register("action", None, _OneValue)
        self.register("action", "store", _OneValue)
        self.register("action", argparse.BooleanOptionalAction, _OneOfAPair)
        self.set_defaults(given=frozenset())

    def error(self, message: str) -> NoReturn:
        """Treats bad usage as any other bad input, so that --json covers it too."""
        raise InvalidInput(f"{message} (see '{self.prog} --help')")


class _OneValue(argparse.Action):
    def __call__(self, _: object, args: argparse.Namespace, value: object, flag: str | None = None) -> None:
        _store_once(args, self.dest, value, f"{flag} is given twice, with two values: keep one of them")


class _OneOfAPair(argparse.BooleanOptionalAction):
    def __call__(self, _: object, args: argparse.Namespace, __: object, flag: str | None = None) -> None:
        on, off = self.option_strings
        _store_once(args, self.dest, flag == on, f"{on} and {off} contradict each other: keep one of them")


def _store_once(args: argparse.Namespace, dest: str, value: object, complaint: str) -> None:
    if dest in args.given and getattr(args, dest) != value:
        raise argparse.ArgumentError(None, complaint)
    args.given |= {dest}
    setattr(args, dest, value)
