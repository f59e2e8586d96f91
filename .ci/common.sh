# What the scripts beside this one share. They run on x86-64 Debian or Ubuntu.
# Sourcing it moves to a temporary folder, removed at exit, where source/ is a copy of the checkout's files.
# shellcheck shell=bash disable=SC2034
set -euo pipefail
unset PYTHONPATH PYTHONDONTWRITEBYTECODE

checkout="$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)"
cache="${XDG_CACHE_HOME:-$HOME/.cache}/fastermind"
scratch="$(mktemp -d)"
trap 'rm -rf "$scratch"' EXIT
mkdir -p "$cache" "$scratch/source"
git -C "$checkout" ls-files -z --cached --others --exclude-standard |
    tar -C "$checkout" --null --ignore-failed-read -T - -cf - | tar -C "$scratch/source" -xf -
cd "$scratch"

export CCACHE_DIR="$cache/ccache" CCACHE_BASEDIR="$scratch" CCACHE_NOHASHDIR=1
export PATH="$PATH:$cache/tools/bin"

# Cython's own C raises the last two.
STRICT="-Wall -Wextra -Werror -Wno-missing-field-initializers -Wno-unused-parameter"

step() { printf '\n== %s (at %d s)\n' "$*" $SECONDS; }

# Shows a command's output only if it fails: the end of it, and then the compiler's errors.
quietly() {
    "$@" >"$scratch/log" 2>&1 && return
    tail -20 "$scratch/log"
    grep -E -m 10 -A 3 ':[0-9]+: (fatal )?error' "$scratch/log"
    return 1
}

# Usage: need_debian PACKAGE...
need_debian() {
    dpkg -s "$@" &>/dev/null && return
    local as_root=(env DEBIAN_FRONTEND=noninteractive)
    ((EUID == 0)) || as_root=(sudo "${as_root[@]}")
    "${as_root[@]}" apt-get update -qq
    "${as_root[@]}" apt-get install -qq --no-install-recommends "$@" >/dev/null
}

# Usage: need_conda FOLDER PLATFORM PACKAGE...
need_conda() {
    [[ -e $1/complete ]] && return
    quietly micromamba create -y -r "$cache/mamba" --override-channels -c conda-forge -p "$1" --platform "${@:2}"
    touch "$1/complete"
}

# Builds the wheel with the compiler that the environment names, and installs it with its test extra for a
# Python that cannot run natively. Usage: cross_install VERSION WHEEL_PLATFORM TARGET_TRIPLE SITE_PACKAGES
cross_install() {
    _PYTHON_HOST_PLATFORM="$2" quietly python_tool build --wheel --no-isolation --outdir dist source
    rm -rf "$4/fastermind"
    uv pip install -q --python "$cache/tools" --python-version "$1" --python-platform "$3" --target "$4" \
        --only-binary :all: --reinstall-package fastermind "$(echo dist/*.whl)[test]"
}

# Installs into a new environment, and plays the contest there. Usage: try_install PYTHON FOLDER PIP_ARGUMENT...
try_install() {
    "$1" -m venv "$2"
    TMPDIR="$scratch" quietly "$2/bin/pip" install "${@:3}" # a build inside the scratch folder can be cached
    "$2/bin/python" -c "import sys, numpy; print('Python', sys.version.split()[0], 'NumPy', numpy.__version__)"
    "$2/bin/fastermind" grade --runs 1 --json | python3 -c "
import json, sys
codes = json.load(sys.stdin)[0]['mean_codes']
print(codes, 'codes cracked')
assert codes >= 15"
}

# The library's quick tests, or those that the arguments choose. Usage: test_library FOLDER PYTEST_ARGUMENT...
test_library() {
    local pytest="$scratch/$1/bin/pytest"
    quietly "$1/bin/pip" install hypothesis pytest
    shift
    (($#)) || set -- -q -m "not slow" tests/game tests/contest/test_contest.py tests/play/test_strategies.py
    (cd source && "$pytest" "$@")
}

python_tool() { "$cache/tools/bin/python" -m "$@"; }

need_debian ccache gcc
[[ -e $cache/tools ]] || python3 -m venv "$cache/tools"
quietly python_tool pip install -q abi3audit auditwheel build Cython patchelf "setuptools>=70.1" uv
