"""Where `tree` keeps its checkpoint, and what becomes of the work when a build misses its limit."""

import re
from contextlib import suppress
from pathlib import Path

from .._base.errors import LimitNotMet
from .._base.files import free_name, remove, set_aside
from .._base.replacing import is_stream
from .._building import TreePastLimit
from .._trees import storage

_TAG = "missed"
_SET_ASIDE = re.compile(rf"\.{_TAG}(-[0-9]+)?(\.[^.]*)?$")


def checkpoint_beside(output: Path | None) -> Path | None:
    if output is None or is_stream(output) or output.is_dir():
        return None
    return output.with_name(f"{output.name}.checkpoint")


def keep_missed_work(error: LimitNotMet, checkpoint: Path, output: Path | None) -> LimitNotMet:
    """Moves a failed build's work out of the next build's way. Returns an error that says where it is."""
    sentences = [str(error)]
    if isinstance(error, TreePastLimit):
        beside = output if output and not is_stream(output) else checkpoint.with_suffix(".tree")
        with suppress(OSError):  # if this fails, the checkpoint can give the tree again
            error.tree.save(kept := free_name(beside, _TAG))
            sentences.append(
                f"Its tree, whose worst case is {error.tree.worst}, is kept in {kept}: "
                f"to go on from it, use --improve {kept} and give --max-guesses again"
            )
    if _holds_work(checkpoint):
        if not _SET_ASIDE.search(checkpoint.name):
            checkpoint = set_aside(checkpoint, _TAG)
        sentences.append(
            f"The checkpoint is kept as {checkpoint}: "
            f"with --checkpoint {checkpoint}, the same build reuses its work"
        )
    else:
        remove(checkpoint)
    return LimitNotMet(". ".join(sentences))


def _holds_work(checkpoint: Path) -> bool:
    if not checkpoint.exists():
        return False
    with storage.reading(checkpoint, storage.CHECKPOINT) as (_, header, _):
        return bool(header.get("stages") != [])  # the earlier formats have no such key
