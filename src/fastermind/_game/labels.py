"""Which numbers and words may name a game's symbols."""

import re

from .._base.checks import exact_str, quote, whole_number
from .._base.errors import InvalidInput

Label = int | str

MAX_NUMBER = 10**18
MAX_CHARACTERS = 32
HOLES = ("_", "-", ".", "*", "?")  # a blank may be one of these, though no other label may

_SEPARATOR = r"[\s!-&(-,./:-@\[-^`{-~]|(?<![^\W\d_])['_-]|['_-](?![^\W\d_])"  # not the dash of sky-blue
_REPLY = r"(?i)win|won|none|nothing|placed|misplaced|[0-9]+[a-z][0-9]+[a-z]|[a-z][0-9]+[a-z][0-9]+"


def checked_label(label: object) -> Label:
    """A label must stand out in a row of text, such as `red blue blue 2 1`."""
    if not isinstance(label, str):
        if not hasattr(label, "__index__"):
            raise InvalidInput(f"a label must be a whole number or a word, not {quote(label)}")
        return whole_number(label, "a label that is a number", 0, MAX_NUMBER)
    label = exact_str(label)
    if not 1 <= len(label) <= MAX_CHARACTERS or not label.isprintable():
        raise InvalidInput(
            f"a label must have 1 to {MAX_CHARACTERS} visible characters, unlike {quote(label)}"
        )
    if mark := re.search(_SEPARATOR, label):
        raise InvalidInput(f"{label!r} cannot be a label: its {mark[0]!r} could be taken for a separator")
    if re.fullmatch(_REPLY, label):
        raise InvalidInput(f"{label!r} cannot be a label: it could be taken for a reply")
    return label


def check_distinct(labels: tuple[Label, ...]) -> None:
    """Labels are read in any letter case, and a number from its digits."""
    seen: dict[str, Label] = {}
    for label in labels:
        if (text := str(label).casefold()) in seen:
            raise InvalidInput(f"labels must all differ as text, unlike {seen[text]!r} and {label!r}")
        seen[text] = label
