"""A seccomp filter that blocks the system calls that Landlock does not restrict.

Landlock lets a process connect to a TCP port over Multipath TCP, and change the mode, owner or times of any
file that its user owns. Landlock also lets a process leave its process group, and so outlive its run.
"""

import errno
import struct

# Each pair below holds a number for each of these machines, or None where a machine lacks the system call.
MACHINES = ("x86_64", "aarch64")
ARCHITECTURES = (0xC000003E, 0xC00000B7)  # AUDIT_ARCH_* in linux/audit.h
REFUSED = {
    "socket": (41, 198),
    "io_uring_setup": (425, 425),  # io_uring can open sockets too
    "setpgid": (109, 154),
    "setsid": (112, 157),
    "keyctl": (250, 219),
    "chown": (92, None),
    "fchown": (93, 55),
    "lchown": (94, None),
    "fchownat": (260, 54),
    "utime": (132, None),
    "utimes": (235, None),
    "futimesat": (261, None),
    "utimensat": (280, 88),
    "setxattr": (188, 5),
    "lsetxattr": (189, 6),
    "fsetxattr": (190, 7),
    "setxattrat": (463, 463),
    "removexattr": (197, 14),
    "lremovexattr": (198, 15),
    "fremovexattr": (199, 16),
    "removexattrat": (466, 466),
    "file_setattr": (469, 469),
}
# These calls succeed and do nothing, because shutil.copy and dbm make them on the entry's own files.
IGNORED = {"chmod": (90, None), "fchmod": (91, 52), "fchmodat": (268, 53), "fchmodat2": (452, 452)}
PRLIMIT = (302, 261)  # prlimit is allowed only with pid 0, which means the calling process
FIRST_X32_CALL = 0x40000000  # the x32 ABI of x86-64 numbers its calls from here; all of them are refused

# From linux/bpf_common.h and linux/seccomp.h.
LOAD, IF_EQUAL, IF_AT_LEAST, RETURN = 0x20, 0x15, 0x35, 0x06
NUMBER, ARCHITECTURE, FIRST_ARGUMENT = 0, 4, 16  # offsets in struct seccomp_data
ALLOW, ERRNO = 0x7FFF0000, 0x00050000


def filter_for(machine: str) -> bytes:
    """The filter, as an array of `struct sock_filter`."""
    column = MACHINES.index(machine)
    refuse = _step(RETURN, ERRNO | errno.EPERM)
    steps = [_step(LOAD, ARCHITECTURE), _step(IF_EQUAL, ARCHITECTURES[column], skip_if_so=1), refuse]
    steps += [_step(LOAD, NUMBER), _step(IF_AT_LEAST, FIRST_X32_CALL, skip_if_not=1), refuse]
    for calls, outcome in ((REFUSED, refuse), (IGNORED, _step(RETURN, ERRNO | 0))):
        for numbers in calls.values():
            if (number := numbers[column]) is not None:
                steps += [_step(IF_EQUAL, number, skip_if_not=1), outcome]
    steps += [_step(IF_EQUAL, PRLIMIT[column], skip_if_not=3), _step(LOAD, FIRST_ARGUMENT)]
    steps += [_step(IF_EQUAL, 0, skip_if_so=1), refuse, _step(RETURN, ALLOW)]
    return b"".join(steps)


def _step(operation: int, operand: int, skip_if_so: int = 0, skip_if_not: int = 0) -> bytes:
    return struct.pack("HBBI", operation, skip_if_so, skip_if_not, operand)
