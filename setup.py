"""Builds the Cython modules.

FASTERMIND_ASSERTIONS=1 keeps their assertions. FASTERMIND_CHECKED=1 adds bounds checks and debug symbols.
"""

import os
import sys
import sysconfig
from pathlib import Path

from Cython.Build import cythonize
from setuptools import Extension, setup

CORE = Path("src/fastermind/_core")
CHECKED = os.environ.get("FASTERMIND_CHECKED") == "1"
ASSERTIONS = CHECKED or os.environ.get("FASTERMIND_ASSERTIONS") == "1"
OPTIMISE = [] if sys.platform == "win32" or CHECKED else ["-O3", "-g0"]
# An assertion that is compiled out leaves its variables and helpers behind.
QUIETEN = [] if sys.platform == "win32" else ["-Wno-unused-variable", "-Wno-unused-function"]
# The stable ABI lets one wheel load on Python 3.11 and later. Free-threaded Python has no such ABI.
STABLE_ABI = not sysconfig.get_config_var("Py_GIL_DISABLED")


def files(*patterns: str) -> list[str]:
    return sorted(path.as_posix() for pattern in patterns for path in CORE.glob(pattern))


def extension(source: Path) -> Extension:
    folder, holds_kernels = source.parent.name, source.stem == "backends"
    macros = [("Py_LIMITED_API", "0x030B0000")] if STABLE_ABI else []
    if not ASSERTIONS:
        macros.append(("CYTHON_WITHOUT_ASSERTIONS", "1"))
    return Extension(
        f"fastermind._core.{folder}.{source.stem}",
        sources=[source.as_posix(), *(files("simd/*.c") if holds_kernels else [])],
        depends=files("simd/kernels.h", "simd/bits.h", "simd/wide.h", f"simd/{folder}.h", f"{folder}/*.h"),
        include_dirs=[CORE.as_posix()],
        extra_compile_args=OPTIMISE if holds_kernels else OPTIMISE + QUIETEN,
        define_macros=macros,
        py_limited_api=STABLE_ABI,
    )


if STABLE_ABI:  # a module that was built in place for one Python would hide the new one
    for stale in files(f"*/*{sysconfig.get_config_var('EXT_SUFFIX')}"):
        Path(stale).unlink()

setup(
    ext_modules=cythonize(
        [extension(Path(source)) for source in files("*/*.pyx")],
        build_dir="build/checked" if CHECKED else "build/cython",
        include_path=["src"],
        compiler_directives={
            "language_level": 3,
            "auto_pickle": False,
            "boundscheck": CHECKED,
            "cdivision": not CHECKED,
            "freethreading_compatible": True,
            "wraparound": False,
        },
    ),
    options={
        "build": {"build_base": "build/assertions" if ASSERTIONS else "build"},
        "build_ext": {"parallel": os.cpu_count()},
        "bdist_wheel": {"py_limited_api": STABLE_ABI and "cp311"},
    },
)
