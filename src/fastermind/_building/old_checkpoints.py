"""Checkpoints of formats 1 and 2, which named their stages in text and left out the tree to improve."""

from typing import Any

from .spec import BuildSpec
from .tasks import Stage, Step

LAST_OLD_VERSION = 2


def upgraded(header: Any, spec: BuildSpec, improve: dict[str, Any] | None) -> dict[str, Any]:
    """Returns an old checkpoint's header in the current format.

    The old formats record the checksum of the tree to improve only in the names of "rung" stages (see
    `steps.build`). If no such name has another tree's checksum, the checkpoint is taken to be for `improve`.
    """
    rows: list[object] = []
    stages = []
    its_improve: object = improve
    for branch, guess, size, bound, *name in header["tasks"]:
        word, *digits = "".join(name).split(" ")
        numbers = [int(number) for number in digits]
        if word == "rung" and numbers[1:] != [improve["checksum"] if improve else 0]:
            its_improve = "another tree"
        result = [list(range(len(rows), len(rows) + len(branch))), guess, size, bound]
        stages.append({**_stage(word, numbers, spec)._asdict(), "results": [result]})
        rows += branch
    return {"job": {**header["job"], "improve": its_improve}, "rows": rows, "stages": stages}


def _stage(word: str, numbers: list[int], spec: BuildSpec) -> Stage:
    match word, numbers:
        case "", []:
            return Stage(Step.PROVE) if spec.strategy.proves else Stage(Step.GROW, spec.effort)
        case "grow", [effort]:
            return Stage(Step.GROW, effort)
        case "rung", [effort, _]:
            return Stage(Step.RUNG, effort)
        case "repair", [effort, limit, reach, tree]:
            return Stage(Step.REPAIR, effort, limit, reach, tree)
        case "settle", [limit]:
            return Stage(Step.FIT, limit=limit)
    raise ValueError("it names an unknown stage")
