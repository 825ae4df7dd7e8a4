"""The classic engine at its best: warm, with its robots already listed, and recording nothing."""

import functools
import os
import re
import select
import shutil
import subprocess
import tempfile
import time
from pathlib import Path

from harness.classic.battles import SAMPLES
from harness.classic.oracle import JAVA_OPTIONS, NO_NETWORK, engine_jars

from speed.processes import pinned_to
from speed.sides import LostSideError, Match, Peer, Played, SideError

DRIVER = Path(__file__).with_name("Lane.java")
PATIENCE_S = 400

# Between them they use a robot's blocking calls, an advanced robot's, and every kind of collision.
WARM_UP = [("sample.Walls", "sample.SpinBot"), ("sample.Crazy", "sample.RamFire", "sample.Fire")]


class Lane:
    """One engine, in a JVM and a home folder of its own."""

    def __init__(self, core=None, cpu_constant_ns=None, java_options=()):
        self.folder = tempfile.TemporaryDirectory(prefix="tankard-classic-")
        self.home = Path(self.folder.name).resolve()
        self.settings = self.home / "config/robocode.properties"
        shutil.copytree(SAMPLES, self.home / "robots")
        self.settings.parent.mkdir()
        if cpu_constant_ns is not None:
            self.settings.write_text(f"robocode.cpu.constant={cpu_constant_ns}\n")
        class_path = os.pathsep.join(map(str, [*engine_jars(), driver_folder().name]))
        java = [os.environ.get("ORACLE_JAVA", "java"), *JAVA_OPTIONS, *java_options]
        with open(self.home / "engine.log", "w") as log:
            self.process = subprocess.Popen(
                [*pinned_to(core), *NO_NETWORK, *java, "-cp", class_path, "Lane", self.home],
                cwd=self.home,
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=log,
                encoding="utf-8",
            )
        self.processes = [self.process]

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.kill()
        self.process.communicate()
        self.folder.cleanup()

    def install(self, bots):
        jars = [bot for bot in bots if isinstance(bot, Path)]
        if new := [jar for jar in jars if not (self.home / "robots" / jar.name).exists()]:
            for jar in new:
                shutil.copy(jar, self.home / "robots")
            self.ask("list")

    def play(self, match):
        names = [bot.name if isinstance(bot, Path) else bot for bot in match.bots]
        answer = self.ask("play", match.rounds, match.width, match.height, *names)
        turns, skipped, forfeits = map(int, answer)
        return Played(time.time(), turns, skipped, forfeits)

    def ask(self, *words):
        print(*words, sep="\t", file=self.process.stdin, flush=True)
        answered, _, _ = select.select([self.process.stdout], [], [], PATIENCE_S)
        if not answered:
            self.process.kill()
        if not (line := self.process.stdout.readline()):
            log = (self.home / "engine.log").read_text(errors="replace")
            raise LostSideError(f"the classic engine hung or died on {words}: {log[-300:]!r}")
        verdict, *rest = line.rstrip("\n").split("\t")
        if verdict != "done":
            raise SideError(f"the classic engine cannot load {rest[0]}")
        return rest


@functools.cache
def driver_folder():
    folder = tempfile.TemporaryDirectory(prefix="tankard-lane-")
    class_path = os.pathsep.join(map(str, engine_jars()))
    options = ["-Xlint:all,-path", "-Werror", "--release", "17", "-cp", class_path]
    subprocess.run(["javac", *options, "-d", folder.name, DRIVER], check=True)
    return folder


@functools.cache
def calibration():
    """The engine's version, and the CPU constant that it works out for itself in a first battle."""
    with Lane() as lane:
        lane.play(Match(WARM_UP[0], rounds=1))
        constant = re.search(r"cpu\.constant=(\d+)", lane.settings.read_text())[1]
        return lane.ask("list")[0], int(constant)


class Classic(Peer):
    engine = "classic"

    def __init__(self, name, pinned, java_options=()):
        super().__init__(name, pinned)
        self.java_options = java_options
        self.warm_up_rounds = 0  # the most so far, since a short match may be what restarts it

    def start(self, match):
        _, constant = calibration()
        self.lanes = [
            self.running.enter_context(Lane(core, constant, self.java_options))
            for core in self.cores
        ]
        self.warm_up_rounds = max(self.warm_up_rounds, min(match.rounds, 35))
        for bots in 2 * WARM_UP:
            self.play([Match(bots, self.warm_up_rounds)] * len(self.lanes))

    def install(self, match):
        for lane in self.lanes:
            lane.install(match.bots)
