"""The Python that runs the entries, and the environment variables that it is given."""

import json
import os
import shutil
import subprocess
import sys
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from ..._base.errors import InvalidInput

PROBE = Path(__file__).with_name("probe.py")
START_SECONDS = 30  # for an interpreter to say what it is

# An entry gets no variable of the teacher's but these.
FOR_ANY_PYTHON = (
    *("PATH", "LD_LIBRARY_PATH", "DYLD_LIBRARY_PATH", "DYLD_FALLBACK_LIBRARY_PATH", "DYLD_FRAMEWORK_PATH"),
    *("LANG", "LC_ALL", "LC_CTYPE", "LOCPATH", "PYTHONUTF8", "PYTHONNOUSERSITE", "FASTERMIND_BACKEND"),
    *("SYSTEMROOT", "SYSTEMDRIVE", "WINDIR", "COMSPEC", "PATHEXT", "PROCESSOR_ARCHITECTURE"),
)
FOR_OWN_PYTHON = ("PYTHONHOME", "PYTHONPLATLIBDIR", "PYTHONPATH")  # they would mislead another interpreter
SEARCH_PATHS = ("PYTHONPATH", "LD_LIBRARY_PATH")


@dataclass(frozen=True)
class Interpreter:
    """A Python, as it describes itself. `program` starts it, and may be a wrapper around `executable`."""

    program: Path
    executable: Path
    is_own: bool  # whether it is the grader's, and was not named by --python
    identity: list[object]
    variables: dict[str, str]
    import_path: list[Path]
    needs: list[Path]  # the files and folders that it reads, besides its import path


def find_python(name: str | None) -> Interpreter:
    """The interpreter of that name or path, or else the grader's own."""
    if (found := sys.executable if name is None else shutil.which(name)) is None:
        raise InvalidInput(f"--python: there is no program named '{name}'")
    program = Path(found).absolute()  # not resolved, for a link may be a virtual environment
    variables = passed_variables(FOR_ANY_PYTHON + (FOR_OWN_PYTHON if name is None else ()))
    # No entry runs here, so a wrapper such as pyenv's may choose its Python by the teacher's variables.
    others = {key: value for key, value in os.environ.items() if key not in FOR_OWN_PYTHON + SEARCH_PATHS}
    probe = subprocess.Popen(
        [program, "-B", PROBE],
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.DEVNULL,
        env=others | variables,
    )
    if (report := report_of(probe)) is None:
        raise InvalidInput(f"--python: '{name or program}' is not Python 3.6 or later")
    return Interpreter(
        program,
        Path(report["executable"]),
        name is None,
        report["identity"],
        variables | {"PYTHONUSERBASE": report["user_base"]},  # since the entry's HOME is another
        [Path(place) for place in report["import_path"]],
        [Path(place) for place in report["needs"]],
    )


def report_of(probe: "subprocess.Popen[bytes]") -> dict[str, Any] | None:
    """What a process that runs the probe has printed, or None if it has failed."""
    with probe:
        try:
            with suppress(subprocess.TimeoutExpired, ValueError, IndexError):
                match json.loads(probe.communicate(timeout=START_SECONDS)[0].splitlines()[-1]):
                    case {"identity": list()} as report:
                        return dict(report)
        finally:
            probe.kill()
    return None


def passed_variables(names: tuple[str, ...]) -> dict[str, str]:
    """Those of the variables that are set. A search path loses its relative folders.

    A relative folder would mean one place to the grader and another to the entry.
    """
    variables = {name: os.environ[name] for name in names if name in os.environ}
    for name in variables.keys() & SEARCH_PATHS:
        folders = variables[name].split(os.pathsep)
        variables[name] = os.pathsep.join(folder for folder in folders if Path(folder).is_absolute())
    return variables
