"""The record of the build that made a tree, which is `Tree.made` and is stored in the tree's file."""

from collections.abc import Mapping
from typing import Any

from .._base.checks import quote, whole_number
from .._engines.interface import NO_LIMIT

Record = Mapping[str, Any]

# A record names its strategy. These two names also say what is known of the tree.
PROVED = "optimal"
STOPPED_PROOF = "unproved"  # the best tree that a proof had found when it was stopped


def claims_least_total(record: Record) -> bool:
    return bool(record["strategy"] == PROVED)


def is_of_stopped_proof(record: Record) -> bool:
    return bool(record["strategy"] == STOPPED_PROOF)


def one_guess_down(record: Record) -> Record:
    """Returns the record of a subtree that starts one guess later.

    Its limit on guesses and its tries are each one less. It has no forced opening and no proved worst case.
    """
    limit, tries = record["max_guesses"], record.get("tries", 0) - 1
    kept = {key: value for key, value in record.items() if key not in ("worst_proved", "tries")}
    kept |= {"tries": tries} if tries > 0 else {}
    return kept | {"opening": None, "max_guesses": None if limit is None else limit - 1}


def read_record(stored: Any) -> Record:
    """Checks the record in a file's header. A bad one raises ValueError or KeyError."""
    plain = isinstance(stored, dict) and all(
        isinstance(value, str | int | None) for key, value in stored.items() if key != "opening"
    )
    if not plain or not isinstance(stored["strategy"], str) or isinstance(stored["max_guesses"], str | bool):
        raise ValueError(f"{quote(stored)} are not the settings of a build")
    if "tries" in stored:
        whole_number(stored["tries"], "its number of tries", 1, NO_LIMIT - 1)
    if isinstance(stored.get("opening"), list):  # JSON has made a list of a tuple of labels
        stored["opening"] = tuple(stored["opening"])
    return dict(stored)
