"""The genuine classic engine, driven through its Control API.

    with Oracle() as oracle:
        record = oracle.play(Battle((Path("abc.Shadow_3.83c.jar"), "sample.Walls"), rounds=35))

Robots run under the engine's own security manager, so it needs a JDK older than 24: ORACLE_JAVA
names its `java`. ORACLE_JARS names a folder with another release's jars, such as an installation's
`libs`. An oracle is for one thread; start several to play several battles at once.
"""

import functools
import json
import math
import os
import secrets
import select
import shutil
import subprocess
import tempfile
from pathlib import Path
from urllib.parse import unquote_plus

from harness import BUILD
from harness.classic.battles import SAMPLES, SCORE_COLUMNS, Record

DRIVER = Path(__file__).with_name("driver")

JAVA_OPTIONS = [
    "-Djava.awt.headless=true",
    "-Djava.security.manager=allow",
    "-DEXPERIMENTAL=true",  # lets robots implement the interfaces directly
    "--add-opens=java.base/sun.net.www.protocol.jar=ALL-UNNAMED",
    "--add-opens=java.base/java.lang.reflect=ALL-UNNAMED",
    "-XX:+UseSerialGC",
    "-XX:+DisableExplicitGC",  # the engine collects five times after each battle
    "-Xmx1g",
]

# The sweeps give the engine strangers' robots.
NO_NETWORK = ["bwrap", "--dev-bind", "/", "/", "--unshare-net", "--die-with-parent"]

# Untimed battles still use this for the wait at a round's start, which the engine may sit out.
UNTIMED_CPU_CONSTANT_MS = 0.5

DEFAULT_COLORS = {
    "body": "#29298c",
    "turret": "#29298c",
    "radar": "#29298c",
    "scan": "#0000ff",
    "bullet": "#ffffff",
}


class OracleError(Exception):
    """The engine hung or died. The next battle starts a new one."""


@functools.cache
def engine_jars():
    if "ORACLE_JARS" in os.environ:
        return sorted(Path(os.environ["ORACLE_JARS"]).resolve().glob("*.jar"))
    folder, pom = BUILD / "classic-oracle", DRIVER / "pom.xml"
    fetched = folder / "pom.xml"
    if not fetched.exists() or fetched.read_bytes() != pom.read_bytes():
        shutil.rmtree(folder, ignore_errors=True)
        goal = ["dependency:copy-dependencies", f"-DoutputDirectory={folder}"]
        subprocess.run(["mvn", "--batch-mode", "--quiet", "--file", pom, *goal], check=True)
        shutil.copy(pom, fetched)
    return sorted(folder.glob("*.jar"))


class Oracle:
    def __init__(self, turn_budget_ms=None):
        """Without a budget no robot skips a turn, and a seeded battle always goes the same way."""
        self.turn_budget_ms = turn_budget_ms
        self.folder = tempfile.TemporaryDirectory(prefix="tankard-oracle-")
        self.home = Path(self.folder.name).resolve()
        self.process = None
        self.jars_seen = 0
        self.class_path = os.pathsep.join(map(str, [*engine_jars(), self.home / "driver"]))

        shutil.copytree(SAMPLES, self.home / "robots")
        (self.home / "config").mkdir()
        nanoseconds = round((turn_budget_ms or UNTIMED_CPU_CONSTANT_MS) * 1e6)
        (self.home / "config/robocode.properties").write_text(
            f"robocode.cpu.constant={nanoseconds}\n"
        )
        options = ["-Xlint:all,-path", "-Werror", "--release", "17", "-cp", self.class_path]
        sources = sorted(DRIVER.glob("*.java"))
        subprocess.run(["javac", *options, "-d", self.home / "driver", *sources], check=True)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.stop()
        self.folder.cleanup()

    def play(self, battle, frames=False, timeout_seconds=300):
        """A battle that the engine refuses has no scores, and its errors say why."""
        self.clear_robots()
        bots = {bot: self.install(bot) for bot in set(battle.bots)}
        request = {f"bot{i}": bots[bot] for i, bot in enumerate(battle.bots)} | {
            # Without a seed the engine would go on with the last battle's stream.
            "seed": secrets.randbits(48) if battle.seed is None else battle.seed,
            "rounds": battle.rounds,
            "width": battle.width,
            "height": battle.height,
            "gun_cooling": battle.gun_cooling,
            "inactivity": battle.inactivity,
            "sentry_border": battle.sentry_border,
            "hide_names": battle.hide_names,
            "starts": ",".join(map(classic_start, battle.starts)),
            "untimed": self.turn_budget_ms is None,
            "frames": frames,
            "record": self.home / "record.jsonl",
        }
        self.ask("\t".join(f"{key}={value}" for key, value in request.items()), timeout_seconds)
        record = read_record(request["record"])
        if len(record.scores) != len(battle.bots):  # it plays on without a robot it cannot load
            return Record(errors=record.errors)
        return record

    def clear_robots(self):
        robots = self.home / "robots"
        for data in [robots / ".data", *robots.glob("sample*/*.data")]:
            shutil.rmtree(data, ignore_errors=True)
        for jar in robots.glob("guest*"):
            jar.unlink()

    def install(self, bot):
        """A new name each time, so that the engine remembers nothing of a jar, such as a ban."""
        if not isinstance(bot, Path):
            return bot
        self.jars_seen += 1
        name = f"guest{self.jars_seen}-{bot.name}"
        shutil.copy(bot, self.home / "robots" / name)
        return name

    def ask(self, line, timeout_seconds):
        if self.process is None:
            self.start()
        print(line, file=self.process.stdin, flush=True)
        answered, _, _ = select.select([self.process.stdout], [], [], timeout_seconds)
        if not answered or self.process.stdout.readline() != "done\n":
            self.stop()
            fate = "died" if answered else f"took over {timeout_seconds} seconds"
            log = (self.home / "engine.log").read_text(errors="replace")
            raise OracleError(f"the genuine engine {fate}; its log ends:\n{log[-2000:]}")

    def start(self):
        java = os.environ.get("ORACLE_JAVA", "java")
        with open(self.home / "engine.log", "w") as log:
            self.process = subprocess.Popen(
                [*NO_NETWORK, java, *JAVA_OPTIONS, "-cp", self.class_path, "Oracle", self.home],
                cwd=self.home,
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=log,
                encoding="utf-8",
            )

    def stop(self):
        if self.process is not None:
            self.process.kill()
            self.process.communicate()
            self.process = None


def classic_start(start):
    x, y, direction = start
    heading = None if direction is None else (90 - direction) % 360
    return "(" + ",".join("?" if value is None else str(value) for value in (x, y, heading)) + ")"


def direction_of(heading):
    return (90 - math.degrees(heading)) % 360


def color_of(argb):
    return f"#{argb & 0xFFFFFF:06x}"


def tank_of(alive, x, y, heading, gun_heading, radar_heading, speed, energy, gun_heat, *colors):
    return {
        "alive": alive,
        "x": x,
        "y": y,
        "direction": direction_of(heading),
        "gun_direction": direction_of(gun_heading),
        "radar_direction": direction_of(radar_heading),
        "speed": speed,
        "energy": energy,
        "gun_heat": gun_heat,
        "colors": dict(zip(DEFAULT_COLORS, map(color_of, colors), strict=False)),
    }


def bullet_of(owner, power, x, y, heading, color):
    return {
        "owner": owner,
        "power": power,
        "x": x,
        "y": y,
        "direction": direction_of(heading),
        "color": color_of(color),
    }


def read_record(path):
    record = Record()
    for line in path.read_text().splitlines():
        match json.loads(line):
            case ["frame", round_number, turn]:
                frame = {"round": round_number, "turn": turn, "tanks": [], "bullets": []}
                record.frames.append(frame)
            case ["tank", *values]:
                frame["tanks"].append(tank_of(*values))
            case ["bullet", *values]:
                frame["bullets"].append(bullet_of(*values))
            case ["console", seat, round_number, text]:
                record.add_console_text(seat, round_number, unquote_plus(text))
            case ["score", *values]:
                record.scores.append(dict(zip(SCORE_COLUMNS, values, strict=True)))
            case ["results", text]:
                record.results_text = unquote_plus(text)
            case ["error", text]:
                record.errors.append(unquote_plus(text))
    return record
