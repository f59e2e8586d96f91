"""What an entry can reach. Each limit has a control, in which the same entry succeeds under --no-confine."""

import os
import shutil
import socket
import subprocess
import sys
import tempfile
import time
import venv
from pathlib import Path

import pytest
from grading import CAN_CONFINE, SOLVER, ZEROS, graded, telling, told, write

import fastermind as fm
from fastermind._contest.grader import belongings, confinement, workplace

linux_only = pytest.mark.skipif(sys.platform != "linux", reason="only Linux confines")
needs_landlock = pytest.mark.skipif(not CAN_CONFINE, reason="this system cannot confine an entry")
either_way = pytest.mark.parametrize(
    "options",
    [pytest.param([], marks=needs_landlock, id="confined"), pytest.param(["--no-confine"], id="free")],
)

ADA = "class/ada/program01.py"
MPTCP = 262  # the protocol's number, which older Pythons do not name


@pytest.fixture(autouse=True)
def in_own_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def temporary(tmp_path, monkeypatch):
    """The folder in which the grader makes its scratch folders."""
    (folder := tmp_path / "temporary").mkdir()
    monkeypatch.setattr(tempfile, "tempdir", str(folder))
    return folder


def result(source, *options, entry=ADA):
    entries = graded(write(entry, source), *options)
    return told(next(each for each in entries if each["entry"] == entry))


def assert_denied(source, *options, entry=ADA):
    """The source fails when it is confined, and runs to its end when it is not."""
    source = telling("'done'", source)
    denials = ("PermissionError", "FileNotFoundError", "ModuleNotFoundError")
    assert result(source, *options, entry=entry).startswith(denials)
    assert result(source, *options, "--no-confine", entry=entry) == "'done'"


def assert_hidden(name, *options, entry=ADA):
    """The entry can read the file neither by its absolute path nor by a relative one."""
    for path in (os.path.abspath(name), os.path.relpath(name, Path(entry).parent)):  # noqa: PTH100
        assert_denied(f"open({path!r}).read()", *options, entry=entry)


@either_way
def test_an_entry_gets_only_the_variables_that_python_needs(monkeypatch, options):
    for name in ("API_TOKEN", "PYTHONSTARTUP", "LC_TOKEN", "FASTERMIND_TOKEN"):
        monkeypatch.setenv(name, "hunter2")
    needed = {"LANG": "C.UTF-8", "LD_LIBRARY_PATH": os.environ.get("LD_LIBRARY_PATH") or str(Path.cwd())}
    for name, value in {**needed, "FASTERMIND_BACKEND": "portable"}.items():
        monkeypatch.setenv(name, value)
    facts = (
        "'hunter2' in os.environ.values(), os.environ['LANG'], 'LD_LIBRARY_PATH' in os.environ, fm.backend()"
    )
    assert (
        result(telling(facts, "import fastermind as fm"), *options) == "(False, 'C.UTF-8', True, 'portable')"
    )


@either_way
def test_home_and_temporary_files_are_in_a_scratch_folder_that_is_removed(temporary, options):
    before = "import tempfile\ntempfile.mkstemp()\nopen(os.path.expanduser('~/cache'), 'w')"
    source = telling("os.path.expanduser('~') == tempfile.gettempdir(), os.getenv('HOME')", before)
    assert result(source, *options).startswith(f"(True, {str(temporary)!r}"[:-1])
    assert list(temporary.iterdir()) == []


@needs_landlock
class TestFiles:
    def test_its_own_files_and_modules_are_readable(self):
        write("class/ada/data/words.txt", "words"), write("class/ada/helper.py", "name = 'helper'")
        Path("class/ada/alias").symlink_to(Path("class/ada/data").absolute())
        paths = ["data/words.txt", "alias/words.txt", str(Path("class/ada/data/words.txt").absolute())]
        source = telling(f"helper.name, {{open(path).read() for path in {paths}}}", "import helper")
        assert result(source) == "('helper', {'words'})"

    def test_a_cache_lasts_for_the_entry_s_runs_and_never_reaches_its_folder(self):
        write("class/ada/cache", "old")
        source = telling("open('cache').read()", "with open('cache', 'a') as file: file.write('+')")
        (entry,) = graded(write(ADA, "import shutil; shutil.copy('cache', 'copy')\n" + source), "--runs", 2)
        assert (told(entry, 0), told(entry, 1)) == ("'old+'", "'old++'")
        assert (Path("class/ada/cache").read_text(), Path("class/ada/copy").exists()) == ("old", False)

    @pytest.mark.slow
    def test_files_too_large_to_copy_are_readable_but_not_writable(self, monkeypatch):
        monkeypatch.setattr(workplace, "MAX_COPIED_BYTES", 500)
        write("class/ada/table", "x" * 1000)
        assert result(telling("len(open('table').read())")) == "1000"
        assert_denied("open('table', 'a')")

    @pytest.mark.slow
    @pytest.mark.parametrize("name", ["notes.txt", "class/bob/program01.py", "class/ada/.git/config"])
    def test_other_files_are_not_readable(self, name):
        assert_hidden(write(name, ""))

    @pytest.mark.parametrize(
        "action",
        [
            "os.listdir(os.path.dirname(path))",
            "open(path + '.new', 'w')",
            "open(path, 'a').write('!')",
            "os.truncate(path, 0)",
            "os.remove(path)",
            "os.utime(path, (0, 0))",
            "os.chown(path, os.getuid(), -1)",
        ],
    )
    def test_another_student_s_folder_is_out_of_reach(self, action):
        assert_denied(f"path = {str(Path(write('class/bob/notes', 'notes')).absolute())!r}\n{action}")

    def test_another_file_s_mode_stays(self):
        path = Path(write("class/bob/notes", "")).absolute()
        path.chmod(0o644)
        for options, mode in (([], 0o644), (["--no-confine"], 0o600)):
            result(f"import os\nos.chmod({str(path)!r}, 0o600)", *options)
            assert path.stat().st_mode & 0o777 == mode

    def test_its_python_is_not_writable(self, monkeypatch):
        module = str(Path(write("library/tool.py", "")).absolute())
        monkeypatch.setenv("PYTHONPATH", str(Path("library").absolute()))
        assert_denied(f"import tool\nopen({module!r}, 'a')")

    @pytest.mark.parametrize(("target", "path"), [("../bob/notes", "link"), ("../bob", "link/notes")])
    def test_a_link_leads_to_no_other_file(self, target, path):
        write("class/bob/notes", ""), write(ADA, "")
        Path("class/ada/link").symlink_to(target)
        assert_denied(f"open({path!r}).read()")

    @pytest.mark.slow
    def test_an_entry_that_is_a_link_brings_only_a_python_file(self):
        write("elsewhere/solver.py", ZEROS), write("elsewhere/password", "hunter2")
        for name, target in (("ada", "solver.py"), ("eve", "password")):
            Path("class", name).mkdir(parents=True)
            Path("class", name, "program01.py").symlink_to(f"../../elsewhere/{target}")
        ada, eve = graded("class")
        assert (ada["mean_guesses"], "is a link to" in ada["notes"]) == (150, True)
        assert "hunter2" not in eve["notes"]
        assert "hunter2" in graded("class", "--no-confine")[1]["notes"]

    @pytest.mark.slow
    def test_entries_side_by_side_see_only_themselves(self):
        write("class/bob.py", ZEROS), write("class/cyd.txt", ""), write("class/marks.csv", "")
        assert_hidden("class/bob.py", entry="class/ada.py")
        assert_hidden("class/marks.csv", entry="class/ada.py")
        assert_hidden("class/cyd.txt", "class/cyd.txt", entry="class/program01.py")
        notes = graded(write("class/ada.py", "import helper"))[0]["notes"]
        assert "was given no file but its own, because its folder also holds the entry bob.py" in notes

    @pytest.mark.slow
    def test_nested_entries_see_nothing_of_each_other(self):
        write("class/ada/bob/homework/program01.py", ""), write("class/ada/cyd/cyd.py", "")
        assert_hidden(write("class/ada/bob/notes", ""))
        assert_hidden("class/ada/cyd/cyd.py", "class/ada/cyd/cyd.py")
        assert_hidden(write("class/ada/notes", ""), entry="class/ada/bob/homework/program01.py")

    @pytest.mark.parametrize(
        "folder", [".", "home", "home/Downloads", "home/Scaricati", "temporary", "public"]
    )
    def test_a_folder_for_files_of_every_kind_is_not_the_entry_s_own(self, monkeypatch, temporary, folder):
        monkeypatch.setenv("HOME", str(Path("home").absolute()))
        write("home/.config/user-dirs.dirs", 'XDG_DOWNLOAD_DIR="$HOME/Scaricati"\n')
        Path("public").mkdir(mode=0o1777)
        write(f"{folder}/letter", "")
        assert_denied("open('letter')", entry=f"{folder}/program01.py")

    def test_a_folder_of_very_many_files_is_not_the_entry_s_own(self, monkeypatch):
        monkeypatch.setattr(belongings, "MAX_FILES", 2)
        write("class/ada/a", ""), write("class/ada/b/c", "")
        assert_denied("open('a')")

    @pytest.mark.slow
    def test_logs_in_an_entry_s_folder_are_not_its_own(self):
        graded(write(ADA, ZEROS), "--logs", "class/ada/earlier")
        assert_hidden("class/ada/earlier/class-ada-program01.1.log")
        assert_hidden(write("class/ada/logs/summary.txt", ""), "--logs", "class/ada/logs")

    @pytest.mark.slow
    def test_folders_nested_without_end_are_removed(self, temporary):
        source = "for _ in range(3000):\n    os.mkdir('a')\n    os.chdir('a')"
        assert result(telling("'done'", source)) == "'done'"
        assert list(temporary.iterdir()) == []


@needs_landlock
class TestPython:
    @pytest.mark.slow
    def test_the_standard_library_and_installed_packages_work(self):
        assert result(telling("int(numpy.ones(3).sum())", "import hashlib, numpy, zlib")) == "3"

    @pytest.mark.slow
    def test_a_pool_of_processes_works(self):
        before = "import multiprocessing\npool = multiprocessing.get_context('fork').Pool(2)"
        assert result(telling("pool.map(abs, [-1, -2])", before), "--import-limit", 20) == "[1, 2]"

    @pytest.mark.slow
    def test_a_folder_on_the_import_path_shows_only_its_modules(self, monkeypatch):
        write("library/tool.py", ""), write("library/kit/__init__.py", "")
        monkeypatch.setenv("PYTHONPATH", str(Path("library").absolute()))
        assert result(telling("'done'", "import kit, tool")) == "'done'"
        assert_hidden(write("library/marks.csv", ""))

    @pytest.mark.slow
    @pytest.mark.parametrize("way", ["PYTHONPATH", "pth"])
    def test_an_import_path_that_holds_the_class_is_left_out(self, monkeypatch, way):
        write("class/solution.py", ""), write("class/bob/__init__.py", "")
        options = []
        if way == "pth":
            venv.create("python", symlinks=True)
            (packages,) = Path("python/lib").glob("*/site-packages")
            write(packages / "class.pth", str(Path("class").absolute()))
            options = ["--python", "python/bin/python"]
        else:
            monkeypatch.setenv("PYTHONPATH", str(Path("class").absolute()))
        assert_denied("import solution", *options)
        assert_hidden("class/bob/__init__.py", *options)

    @pytest.mark.slow
    def test_the_one_line_entry_works_when_the_package_lies_beside_the_class(self):
        shutil.copytree(Path(fm.__file__).parent, "fastermind")
        source = f"{SOLVER}import fastermind, os\nassert os.path.samefile(fastermind.__path__[0], {{!r}})"
        write(ADA, source.format(str(Path("fastermind").absolute())))
        venv.create("python", symlinks=True)
        Path("dependencies").mkdir()  # an installed fastermind would be found before the copy
        for place in (Path(place) for place in sys.path if place.endswith("-packages")):
            for path in place.glob("*"):
                if "fastermind" not in path.name and not (link := Path("dependencies", path.name)).exists():
                    link.symlink_to(path)
        places = [str(Path.cwd()), str(Path("dependencies").absolute())]
        command = ["python/bin/python", "-m", "fastermind", "grade", "class", "--csv"]
        out = subprocess.check_output(command, env={**os.environ, "PYTHONPATH": os.pathsep.join(places)})
        assert b"out of guesses" in out

    @pytest.mark.slow
    def test_the_course_s_python_is_confined_too(self, old_python):
        assert_hidden(write("notes.txt", ""), "--python", old_python)
        before = "import multiprocessing\npool = multiprocessing.Pool(2)"
        assert result(telling("pool.map(abs, [-1])", before), "--python", old_python) == "[1]"

    def test_a_wrapper_that_needs_the_teacher_s_variables_gives_way_to_its_python(self, monkeypatch):
        monkeypatch.setenv("CHOSEN", sys.executable)
        Path(write("shim", '#!/bin/sh\nexec "$CHOSEN" "$@"\n')).chmod(0o755)
        assert result(telling("os.getenv('CHOSEN')"), "--python", "./shim") == "None"

    def test_a_python_that_cannot_start_is_refused_and_no_entry_is_blamed(self, monkeypatch):
        monkeypatch.setattr(workplace, "paths_for_python", lambda *_: ([], []))
        assert "--no-confine" in graded(write(ADA, ZEROS), status=2)["error"]
        assert graded("--guess-limit", 1)[0]["mean_guesses"] == 1


@needs_landlock
class TestProcesses:
    @pytest.mark.parametrize("name", ["cmdline", "environ", "mem"])
    def test_the_grader_s_process_is_not_readable(self, name):
        scope = Path("/proc/sys/kernel/yama/ptrace_scope")
        if name == "mem" and os.geteuid() and scope.exists() and int(scope.read_text()):
            pytest.skip("this system denies it to a process that is not confined too")
        assert_denied(f"open(f'/proc/{{os.getppid()}}/{name}', 'rb')")

    def test_the_grader_takes_no_signal(self):
        if pytest.importorskip("landlockpy").abi_version() < 6:
            pytest.skip("Landlock covers signals from Linux 6.12 on")
        assert_denied("os.kill(os.getppid(), 0)")

    def test_the_grader_s_limits_are_out_of_reach(self):
        assert_denied("import resource\nresource.prlimit(os.getppid(), resource.RLIMIT_CPU)")

    def test_root_keeps_no_power_but_its_access_to_files(self):
        before = """
            import ctypes
            held = (ctypes.c_uint32 * 6)()
            ctypes.CDLL(None).capget((ctypes.c_uint32 * 2)(0x20080522), held)
        """
        source = telling("any(half & ~2 for half in held)", before)
        if result(source, "--no-confine") == "False":
            pytest.skip("this user has no such powers")
        assert result(source) == "False"

    def test_the_ruleset_is_not_handed_to_the_entry(self):
        links = (
            "[os.readlink(f'/proc/self/fd/{n}') for n in range(99) if os.path.lexists(f'/proc/self/fd/{n}')]"
        )
        assert result(telling(f"any('landlock' in link for link in {links})")) == "False"

    @pytest.mark.parametrize("leave", ["start_new_session=True", "process_group=0"])
    def test_no_process_leaves_the_group_that_is_killed(self, leave):
        assert_denied(f"import subprocess\nsubprocess.run([sys.executable, '-c', ''], {leave})")

    @pytest.mark.slow
    def test_processes_that_are_stuck_in_native_code_end_with_a_killed_grader(self, temporary):
        def eventually(condition):
            deadline = time.monotonic() + 20
            while not (value := condition()):
                assert time.monotonic() < deadline
                time.sleep(0.02)
            return value

        import fcntl

        def is_free(lock):
            try:
                return fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB) is None
            except BlockingIOError:
                return False

        hold = "lock = open('lock', 'w'); fcntl.flock(lock, fcntl.LOCK_EX); os.fork(); open('held', 'w')"
        write(ADA, f"import ctypes, fcntl, os\n{hold}\nctypes.PyDLL(None).sleep(40)")
        command = [sys.executable, "-m", "fastermind", "grade", ADA]
        with subprocess.Popen(command, env={**os.environ, "TMPDIR": str(temporary)}) as grader:
            (held,) = eventually(
                lambda: [Path(top, "held") for top, _, names in os.walk(temporary) if "held" in names]
            )
            grader.kill()
        with held.with_name("lock").open() as lock:
            eventually(lambda: is_free(lock))


@needs_landlock
@pytest.mark.parametrize(
    ("family", "kind", "protocol"),
    [
        (socket.AF_INET, socket.SOCK_STREAM, 0),
        (socket.AF_INET, socket.SOCK_STREAM, MPTCP),
        (socket.AF_INET, socket.SOCK_DGRAM, 0),
        (getattr(socket, "AF_UNIX", None), socket.SOCK_STREAM, 0),
    ],
    ids=["tcp", "mptcp", "udp", "unix"],
)
def test_an_entry_reaches_no_listener(family, kind, protocol):
    try:
        socket.socket(family, kind, protocol).close()
    except OSError:
        pytest.skip("this system lacks the protocol")
    with socket.socket(family, kind) as listener:
        listener.bind(("127.0.0.1", 0) if family == socket.AF_INET else f"\0fastermind-test-{os.getpid()}")
        if kind == socket.SOCK_STREAM:
            listener.listen()
        opened = f"socket.socket({family:d}, {kind:d}, {protocol})"
        assert_denied(
            f"import socket\nown = {opened}\nown.connect({listener.getsockname()!r})\nown.send(b'!')"
        )


@linux_only
@pytest.mark.parametrize("version", [0, 3])
@pytest.mark.slow
def test_where_linux_cannot_confine_only_the_built_in_solver_is_graded_unasked(monkeypatch, version):
    monkeypatch.setattr("landlockpy.abi_version", lambda: version)
    monkeypatch.delattr(confinement.Confinement, "start")
    write(ADA, f"open('ran', 'w')\n{ZEROS}")
    assert "--no-confine" in graded(ADA, status=2)["error"]
    assert not Path("class/ada/ran").exists()
    assert graded(ADA, "--no-confine")[0]["mean_guesses"] == 150
    assert graded("--guess-limit", 1)[0]["mean_guesses"] == 1
