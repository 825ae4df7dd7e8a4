"""A busy machine, and a robot that overspends its budget on known turns."""

import contextlib
import os
import subprocess
import sys

from harness.play import play
from harness.robots import robot_jar

BUDGET_MS = 40

# By turn, in budgets. Measured by the clock on a busy machine, the halves would be late too.
SPENDING = {10: 2.5, 20: 0.5, 21: 0.5, 22: 0.5, 30: 1.5, 40: 0.5, 41: 0.5, 50: 4.5}
DUE_SKIPS = [11, 12, 31, 51, 52, 53, 54]

SPIN_WHILE_WANTED = "import os, sys\nwhile os.getppid() == int(sys.argv[1]): pass"


@contextlib.contextmanager
def one_core():
    """For this process, and all that it starts meanwhile."""
    cores = os.sched_getaffinity(0)
    os.sched_setaffinity(0, {max(cores)})
    try:
        yield
    finally:
        os.sched_setaffinity(0, cores)


@contextlib.contextmanager
def oversubscribed():
    """Two busy processes for each of our cores. Like a host, each has its own session's share."""
    command = [sys.executable, "-c", SPIN_WHILE_WANTED, str(os.getpid())]
    count = 2 * len(os.sched_getaffinity(0))
    hogs = [subprocess.Popen(command, start_new_session=True) for _ in range(count)]
    try:
        yield
    finally:
        for hog in hogs:
            hog.kill()
            hog.wait()


def spender_jar(name="Spender"):
    plan = "".join(f"{turn} {round(share * BUDGET_MS)}\n" for turn, share in SPENDING.items())
    return robot_jar(f"probe.{name}", extra_files={f"probe/{name}.data/plan": plan})


def skips_of_spender(jar, **flags):
    """The turns that it was told it had skipped, in one round."""
    played = play(jar, "sample.TrackFire", turn_budget=BUDGET_MS, seed=1, **flags)
    skips = [int(line) for line in played.console(0) if line.isdigit()]
    assert played.outcomes == ["ok", "ok"]
    assert played.match["results"][0]["skipped_turns"] == len(skips)
    return skips
