"""The contest's shipped tables, read for the quick path of `decodificatore` with hardly any imports."""
# ruff: noqa: PTH118, PTH120, PTH123 (importing pathlib takes longer than a contest's moves do)

import os
import zlib

from .._engines.nodes import ContestTable
from .encoding import TREE, decoded

FOLDER = os.path.join(os.path.dirname(os.path.dirname(__file__)), "tables")

# How the header of a contest's table starts and ends. Comparing the text saves importing json and `Rules`.
_NO_HISTORY = b'{"history":[],'
_CONTEST_RULES = (
    b',"rules":{"blank":null,"distinct_guess":false,"distinct_secret":true,"leading_zero":true,"length":%d,'
    b'"scoring":"standard","symbols":"0123456789","unordered_reply":true}}'
)


def contest_table(length: int) -> ContestTable | None:
    """Returns the table for so many digits, or None if it has no file or anything about the file is unusual.

    The caller then goes through tables.py, which reads any header and explains any damage.
    """
    try:
        with open(os.path.join(FOLDER, f"contest-{length}.tree"), "rb") as file:
            _, header, nodes = decoded(file.read(), TREE)
        is_usual = header.startswith(_NO_HISTORY) and header.endswith(_CONTEST_RULES % length)
        return ContestTable(length, nodes) if is_usual else None
    except (OSError, ValueError, zlib.error):
        return None
