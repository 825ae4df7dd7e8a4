"""The CPU time and memory of trees of processes, from /proc."""

import os
import re
import time
from pathlib import Path

from harness.server import descendants_of

TICK_S = 1 / os.sysconf("SC_CLK_TCK")
CORES = sorted(os.sched_getaffinity(0))

QUIET_S = 0.25
SETTLING_LIMIT_S = 20


def ticks_of(pid):
    """Its own, and those of the children that it has reaped. A zombie still has both."""
    fields = Path(f"/proc/{pid}/stat").read_text().rpartition(") ")[2].split()
    user, system, children_user, children_system = map(int, fields[11:15])
    return user + system, children_user + children_system


def own_cpu_s(pid):
    return ticks_of(pid)[0] * TICK_S


def tree_cpu_s(*roots):
    """Of these processes and all their descendants, living or dead.

    Reaping moves a child's time to its parent. A reading that overlaps one could count that time
    twice or not at all, so it stands only if the same processes are there before and after.
    """

    def members():
        return {pid for root in roots for pid in (root, *descendants_of(root))}

    while True:
        pids = members()
        try:
            ticks = sum(sum(ticks_of(pid)) for pid in pids)
        except (FileNotFoundError, ProcessLookupError):
            for root in roots:
                ticks_of(root)  # raises if a root is what has gone
            continue
        if pids == members():
            return ticks * TICK_S


def settle(*roots):
    """Waits for what follows a match, such as compiling or starting spare hosts, to end."""
    deadline = time.monotonic() + SETTLING_LIMIT_S
    while time.monotonic() < deadline:
        before = tree_cpu_s(*roots)
        time.sleep(QUIET_S)
        if tree_cpu_s(*roots) - before < 1.5 * TICK_S:
            return
    print(f"A side was still busy {SETTLING_LIMIT_S} s after its last match.\n")


def machine_cpu_s():
    """What our cores have spent on anything but this driver, or lost to the hypervisor."""
    rows = dict(line.split(maxsplit=1) for line in Path("/proc/stat").read_text().splitlines())
    ticks = 0
    for core in CORES:
        user, nice, system, _, _, irq, softirq, stolen = map(int, rows[f"cpu{core}"].split()[:8])
        ticks += user + nice + system + irq + softirq + stolen
    return ticks * TICK_S - time.process_time()


def peak_resident_mb(pid):
    """0 for a process that has ended."""
    try:
        found = re.search(r"VmHWM:\s*(\d+)", Path(f"/proc/{pid}/status").read_text())
    except OSError:
        return 0
    return int(found[1]) * 1024 / 1e6 if found else 0


def forget_peak(pid):
    Path(f"/proc/{pid}/clear_refs").write_text("5")


def pinned_to(core):
    """The start of a command. None leaves it free."""
    return [] if core is None else ["taskset", "--cpu-list", str(core)]
