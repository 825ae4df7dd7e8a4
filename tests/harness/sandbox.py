"""The two levels of the sandbox, and machines that lack one."""

import contextlib
import ctypes
import errno
import os
import tempfile
from pathlib import Path

import pytest

LEVELS = ["namespaces", "landlock"]
both_levels = pytest.mark.parametrize("sandbox", LEVELS)

NOBODY = 65534

# For subprocess: the user that hosts run as.
AS_ROBOT = {"user": NOBODY, "group": NOBODY, "extra_groups": []} if os.geteuid() == 0 else {}


def give_to_robots(path):
    if AS_ROBOT:
        os.chown(path, NOBODY, NOBODY)


@contextlib.contextmanager
def robots_folder():
    """One that the robots' user owns and can reach, as pytest's own folders are not."""
    with tempfile.TemporaryDirectory(dir="/tmp") as name:
        give_to_robots(name)
        yield Path(name)


class Comparison(ctypes.Structure):
    _fields_ = (
        ("argument", ctypes.c_uint),
        ("operator", ctypes.c_int),
        ("mask", ctypes.c_uint64),
        ("value", ctypes.c_uint64),
    )


ALLOW, REFUSE, MASKED_EQUAL, CLONE_NEWUSER = 0x7FFF0000, 0x50000, 7, 0x10000000

# What Docker's default profile does about namespaces.
NO_NAMESPACES = [
    ("clone", errno.EPERM, Comparison(0, MASKED_EQUAL, CLONE_NEWUSER, CLONE_NEWUSER)),
    ("clone3", errno.ENOSYS),
    *((call, errno.EPERM) for call in ("unshare", "setns", "mount", "pivot_root")),
]
NO_LANDLOCK = [("landlock_create_ruleset", errno.ENOSYS)]


def denying(rules):
    """A preexec_fn under which those system calls fail, for the new process alone."""
    library = ctypes.CDLL("libseccomp.so.2")
    library.seccomp_init.restype = ctypes.c_void_p

    def install():
        context = ctypes.c_void_p(library.seccomp_init(ALLOW))
        for name, error, *conditions in rules:
            call = library.seccomp_syscall_resolve_name(name.encode())
            array = (Comparison * len(conditions))(*conditions)
            action = REFUSE | error
            assert library.seccomp_rule_add_array(context, action, call, len(array), array) == 0
        assert library.seccomp_load(context) == 0

    return install
