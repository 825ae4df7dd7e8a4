"""CPU time for Walls against SpinBot from a cold start: Tankard beside Debian's classic engine.

Each side is timed from launch to exit, over all of its processes. For Tankard those are the server,
PostgreSQL and the sandboxed hosts, and the match is queued over REST and recorded. Both sides have
been run once before, so the database exists and classic has its robot list and its CPU constant.
"""

import ctypes
import os
import re
import resource
import shutil
import statistics
import subprocess
import tempfile
import time
from pathlib import Path

from harness.classic.battles import SAMPLES
from harness.server import Server

BOTS = ("sample.Walls", "sample.SpinBot")
ROUNDS = 35
REPEATS = int(os.environ.get("BENCH_REPEATS", "5"))
PR_SET_CHILD_SUBREAPER = 36


class Classic:
    name = "classic engine"

    def __init__(self, home):
        self.home = home
        shutil.copytree(SAMPLES, home / "robots")
        self.play(rounds=1)
        settings = (home / "config/robocode.properties").read_text()
        self.budget_ms = int(re.search(r"cpu.constant=(\d+)", settings)[1]) / 1e6

    def play(self, rounds=ROUNDS):
        battle, results = self.home / "bench.battle", self.home / "results.txt"
        results.unlink(missing_ok=True)
        battle.write_text(
            f"robocode.battle.numRounds={rounds}\nrobocode.battle.selectedRobots={','.join(BOTS)}\n"
            "robocode.battleField.width=800\nrobocode.battleField.height=600\n"
            "robocode.battle.gunCoolingRate=0.1\nrobocode.battle.rules.inactivityTime=450\n"
        )
        command = [
            "java",
            "-Xmx512M",
            "-Djava.awt.headless=true",
            f"-DWORKINGDIRECTORY={self.home}",
        ]
        command += ["--add-opens=java.base/sun.net.www.protocol.jar=ALL-UNNAMED"]
        command += ["-cp", "/usr/share/java/robocode.jar", "robocode.Robocode", "-nodisplay"]
        command += ["-battle", battle, "-results", results]
        subprocess.run(command, cwd=self.home, check=True, capture_output=True)
        assert all(bot in results.read_text() for bot in BOTS)


class Tankard:
    def __init__(self, data, rules):
        self.name = f"Tankard, {rules} rules"
        self.data, self.rules = data, rules
        with Server(data, "--samples") as server:
            self.budget_ms = server.api.wait({"id": 1})["turn_budget_ms"]

    def play(self):
        with Server(self.data) as server:
            match = server.api.play(*BOTS, rounds=ROUNDS, rules=self.rules)
        assert [row["outcome"] for row in match["results"]] == ["ok", "ok"]


def children_cpu_s():
    """Waits for orphans first, so that no process's time goes uncounted."""
    try:
        while True:
            os.wait()
    except ChildProcessError:
        usage = resource.getrusage(resource.RUSAGE_CHILDREN)
        return usage.ru_utime + usage.ru_stime


def measure(side):
    cpu_before, wall_before = children_cpu_s(), time.monotonic()
    side.play()
    return children_cpu_s() - cpu_before, time.monotonic() - wall_before


def report(runs):
    print(f"{' against '.join(BOTS)}, {ROUNDS} rounds; medians of {REPEATS} alternated runs\n")
    print(f"{'':28}{'CPU s':>7}{'range':>14}{'of classic':>12}{'wall s':>8}{'budget ms':>11}")
    baseline = None
    for side, timings in runs.items():
        cpu, wall = zip(*timings, strict=True)
        median = statistics.median(cpu)
        baseline = baseline or median
        print(
            f"{side.name:28}{median:7.2f}{f'{min(cpu):.2f}-{max(cpu):.2f}':>14}"
            f"{median / baseline:12.0%}{statistics.median(wall):8.2f}{side.budget_ms:11.1f}"
        )


def main():
    ctypes.CDLL(None).prctl(PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0)
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        sides = [Classic(folder / "home")]
        sides += [Tankard(folder / rules, rules) for rules in ("tank-royale", "classic")]
        runs = {side: [] for side in sides}
        for _ in range(REPEATS):
            for side in sides:
                runs[side].append(measure(side))
    report(runs)


if __name__ == "__main__":
    main()
