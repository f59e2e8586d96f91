"""A script that confines its own process, and then becomes the entry's Python.

    launcher.py LIFELINE RULESET FILTER FOLDER NAME=VALUE... -- PROGRAM ARGUMENT...

LIFELINE is the descriptor of a pipe that stays open for as long as the grader lives. RULESET is the
descriptor of a Landlock ruleset. FILTER is a seccomp filter in hexadecimal, and FOLDER becomes the working
directory. The script runs under the grader's Python, so the entry's Python needs nothing installed. If any
step fails, PROGRAM is never started.
"""

import ctypes
import fcntl
import os
import sys

# From linux/prctl.h, linux/seccomp.h and linux/capability.h.
SET_SECCOMP, SET_NO_NEW_PRIVS = 22, 38
SECCOMP_MODE_FILTER = 2
CAPABILITY_VERSION, CAP_DAC_OVERRIDE = 0x20080522, 1
SIGKILL = 9
LANDLOCK_RESTRICT_SELF = 446  # the system call has this number on every architecture
STEP_BYTES = 8  # the size of struct sock_filter


class _Filter(ctypes.Structure):
    """struct sock_fprog"""

    _fields_ = (("length", ctypes.c_ushort), ("steps", ctypes.c_char_p))


def end_with_the_grader(lifeline: int) -> None:
    """Have the kernel kill this process group when the grader's end of the lifeline pipe closes."""
    fcntl.fcntl(lifeline, fcntl.F_SETOWN, -os.getpid())
    fcntl.fcntl(lifeline, fcntl.F_SETSIG, SIGKILL)
    fcntl.fcntl(lifeline, fcntl.F_SETFL, os.O_ASYNC)


def confine(ruleset: int, steps: bytes) -> None:
    libc = ctypes.CDLL(None, use_errno=True)

    def call(function: str, *arguments: int) -> None:
        padded = (*arguments, 0, 0, 0, 0)[:5]
        if getattr(libc, function)(*map(ctypes.c_ulong, padded)):
            raise OSError(ctypes.get_errno(), f"{function}{arguments} failed")

    # Drop every capability except root's access to files, which Landlock then limits.
    header = (ctypes.c_uint32 * 2)(CAPABILITY_VERSION)
    held = (ctypes.c_uint32 * 6)()  # the effective, permitted and inheritable sets: low halves, then high
    call("capget", ctypes.addressof(header), ctypes.addressof(held))
    kept = (ctypes.c_uint32 * 6)(*[held[1] & 1 << CAP_DAC_OVERRIDE] * 2)
    call("capset", ctypes.addressof(header), ctypes.addressof(kept))
    call("prctl", SET_NO_NEW_PRIVS, 1)
    call("syscall", LANDLOCK_RESTRICT_SELF, ruleset)
    os.close(ruleset)  # if this stayed open, the entry could add rules for its next run
    program = _Filter(len(steps) // STEP_BYTES, steps)
    call("prctl", SET_SECCOMP, SECCOMP_MODE_FILTER, ctypes.addressof(program))


def main() -> None:
    lifeline, ruleset, steps, folder, *rest = sys.argv[1:]
    settings, command = rest[: rest.index("--")], rest[rest.index("--") + 1 :]
    end_with_the_grader(int(lifeline))
    confine(int(ruleset), bytes.fromhex(steps))
    os.chdir(folder)
    os.execve(command[0], command, dict(setting.split("=", 1) for setting in settings))


if __name__ == "__main__":
    main()
