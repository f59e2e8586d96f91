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
START_SECONDS = 30  # how long an interpreter may take to run the probe

# An entry inherits only these environment variables from the teacher.
FOR_ANY_PYTHON = (
    *("PATH", "LD_LIBRARY_PATH", "DYLD_LIBRARY_PATH", "DYLD_FALLBACK_LIBRARY_PATH", "DYLD_FRAMEWORK_PATH"),
    *("LANG", "LC_ALL", "LC_CTYPE", "LOCPATH", "PYTHONUTF8", "PYTHONNOUSERSITE", "FASTERMIND_BACKEND"),
    *("SYSTEMROOT", "SYSTEMDRIVE", "WINDIR", "COMSPEC", "PATHEXT", "PROCESSOR_ARCHITECTURE"),
)
FOR_OWN_PYTHON = ("PYTHONHOME", "PYTHONPLATLIBDIR", "PYTHONPATH")  # these would mislead another Python
SEARCH_PATHS = ("PYTHONPATH", "LD_LIBRARY_PATH")


@dataclass(frozen=True)
class Interpreter:
    """A Python, as the probe reports it. `program` starts it, and may be a wrapper around `executable`."""

    program: Path
    executable: Path
    is_own: bool  # whether this is the grader's own Python, rather than one named by --python
    identity: list[object]
    variables: dict[str, str]
    import_path: list[Path]
    needs: list[Path]  # the files and folders that this Python reads, besides its import path


def find_python(name: str | None) -> Interpreter:
    """Find and inspect the Python with this name or path, or the grader's own Python if `name` is None."""
    if (found := sys.executable if name is None else shutil.which(name)) is None:
        raise InvalidInput(f"--python: there is no program named '{name}'")
    program = Path(found).absolute()  # resolving a link could lead out of a virtual environment
    variables = passed_variables(FOR_ANY_PYTHON + (FOR_OWN_PYTHON if name is None else ()))
    # The probe runs no entry, so it gets the teacher's variables. A wrapper such as pyenv's may need them.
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
        # The user base is derived from HOME by default, and an entry gets a different HOME.
        variables | {"PYTHONUSERBASE": report["user_base"]},
        [Path(place) for place in report["import_path"]],
        [Path(place) for place in report["needs"]],
    )


def report_of(probe: "subprocess.Popen[bytes]") -> dict[str, Any] | None:
    """Wait for a process that runs the probe, and return its report, or None if the process failed."""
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
    """Return the named environment variables that are set, with relative folders removed from search paths.

    A relative folder would mean one place to the grader and another to the entry.
    """
    variables = {name: os.environ[name] for name in names if name in os.environ}
    for name in variables.keys() & SEARCH_PATHS:
        folders = variables[name].split(os.pathsep)
        variables[name] = os.pathsep.join(folder for folder in folders if Path(folder).is_absolute())
    return variables
