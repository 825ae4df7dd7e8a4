"""The benchmark counts the CPU time of every process, whether it still runs or has ended."""

import subprocess
import sys

from harness import TANKARD
from harness.marks import lengthy
from harness.server import descendants_of, eventually
from speed.processes import TICK_S, own_cpu_s, tree_cpu_s
from speed.sides import Match
from speed.tankard import Tankard

WALLS = ("sample.Walls", "sample.SpinBot")
ROUNDING_S = 4 * TICK_S  # a process has four counters, each cut to whole ticks

PARENT_OF_A_BUSY_CHILD = """
import os, time
if os.fork() == 0:
    while time.process_time() < 0.2:
        pass
    os._exit(0)
os.waitid(os.P_ALL, 0, os.WEXITED | os.WNOWAIT)
print("ended", flush=True)
input()
os.wait()
print("reaped", flush=True)
input()
"""


def test_a_child_counts_once_before_and_after_it_is_reaped():
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with subprocess.Popen([sys.executable, "-c", PARENT_OF_A_BUSY_CHILD], **pipes) as parent:
        for state in ("ended\n", "reaped\n"):
            assert parent.stdout.readline() == state
            child_s = tree_cpu_s(parent.pid) - own_cpu_s(parent.pid)
            assert abs(child_s - 0.2) <= ROUNDING_S
            print(file=parent.stdin, flush=True)


@lengthy
def test_hosts_count_after_they_have_ended_and_so_does_postgresql():
    side = Tankard("tankard", TANKARD, ["--workers", 1])
    try:
        batch = side.measure([Match(WALLS, rounds=3)])
        assert all(seconds > 0 for seconds in batch["cpu_s"].values()), batch
        assert batch["matches"][0]["recording_bytes"] > 0

        server = side.server
        match = side.queue(Match(WALLS, rounds=1000))
        server.api.until(match, lambda latest: latest["rounds_played"] >= 5)
        wardens = set(server.children()) - {server.postgres_pid()}
        busiest = max((pid for each in wardens for pid in descendants_of(each)), key=own_cpu_s)
        while_alive = side.cpu_s()["hosts"]
        assert while_alive >= own_cpu_s(busiest) > ROUNDING_S

        server.api.post(f"matches/{match['id']}/cancel").raise_for_status()
        eventually(lambda: busiest not in descendants_of(server.process.pid))
        assert side.cpu_s()["hosts"] >= while_alive - ROUNDING_S
    finally:
        side.stop()
