"""An author's workbench with real robots: reruns, the cost of statistics, and time to a verdict."""

import argparse
import collections
import json
import random
import statistics
import subprocess
import tempfile
import time
from pathlib import Path

from harness import BUILD, ROBOCODE_JAR, TANKARD
from harness.classic.battles import Battle
from harness.classic.oracle import Oracle
from harness.ladders import enter
from harness.robots import make_jar
from harness.server import Server
from speed.classic import Classic
from speed.processes import tree_cpu_s
from speed.sides import Match

ROUNDS = 35
ORBITER = """package school;
import robocode.*;
import robocode.util.Utils;

public class Orbiter extends AdvancedRobot {
    int way = 1;

    public void run() {
        setAdjustGunForRobotTurn(true);
        setAdjustRadarForGunTurn(true);
        while (true) turnRadarRight(360);
    }

    public void onHitWall(HitWallEvent wall) { way = -way; }

    public void onScannedRobot(ScannedRobotEvent seen) {
        double bearing = getHeadingRadians() + seen.getBearingRadians(), power = POWER;
        double across = seen.getVelocity() * Math.sin(seen.getHeadingRadians() - bearing);
        double aim = bearing + Math.random() * across / Rules.getBulletSpeed(power);
        if (Math.random() < 0.05) way = -way;
        setTurnRight(seen.getBearing() + 90 - way * (seen.getDistance() - 350) / 10);
        setAhead(100 * way);
        setTurnGunRightRadians(Utils.normalRelativeAngle(aim - getGunHeadingRadians()));
        setTurnRadarRightRadians(2 * Utils.normalRelativeAngle(bearing - getRadarHeadingRadians()));
        setFire(power);
    }
}
"""
POWERS = {"old": 2.0, "first": 1.0, "second": 1.5}


def draw_jars(folder, count):
    jars = sorted(folder.glob("*.jar"))
    random.Random(1).shuffle(jars)
    return jars[:count]


def repeats_on_the_genuine_engine(oracle, jars):
    battle = Battle(tuple(jars), seed=1, rounds=ROUNDS)
    return oracle.play(battle).scores == oracle.play(battle).scores


def play_rated_matches(api, bots, count):
    api.make("ladders", slug="main", preset="roborumble")
    enter(api, "main", *bots)
    while len(played := api.items("matches", ladder="main", state="finished")) < count:
        time.sleep(3)
    api.patch("ladders/main", paused=True)
    return played[-count:]


def measure_reruns(folder, options):
    with Server(folder / "data") as site:
        jars = {site.api.upload(jar.read_bytes())["id"]: jar for jar in draw_jars(options.jars, 60)}
        played = play_rated_matches(site.api, jars, options.matches)
        queued = [site.api.make(f"matches/{match['id']}/rerun") for match in played]
        reruns = [
            site.api.until(match, lambda m: time.sleep(1) or m["ended_at"]) for match in queued
        ]
    late = [any(row["skipped_turns"] for row in match["results"]) for match in played]
    same = [match["reproduced"] for match in reruns]
    print(f"{sum(same)} of {len(same)} were reproduced, among {len(jars)} robots")
    print(f"{sum(late)} had skipped turns, of which {sum(map(min, late, same))} were reproduced")
    counts = collections.Counter()
    with Oracle() as oracle:
        for match in (match for match in reruns if not match["reproduced"]):
            pair = [jars[entrant["bot_id"]] for entrant in match["entrants"]]
            repeats = repeats_on_the_genuine_engine(oracle, pair)
            counts[repeats] += 1
            print(*(jar.name for jar in pair), match["first_difference"], f"{repeats=}", flush=True)
    print(f"Of the others, {counts[True]} repeat on the genuine engine, and {counts[False]} do not")


def measure_stats(folder, _):
    with Server(folder / "data", "--samples") as site:
        site.api.play("sample.Walls", "sample.SpinBot")
        before = tree_cpu_s(site.process.pid)
        matches = [
            site.api.play("sample.Walls", "sample.SpinBot", rounds=ROUNDS) for _ in range(20)
        ]
        playing = (tree_cpu_s(site.process.pid) - before) / len(matches)
        paths = [folder / str(number + 1) for number in range(ROUNDS)]
        for path in paths:
            answer = site.api.get(f"matches/{matches[0]['id']}/rounds/{path.name}/recording")
            path.write_bytes(answer.content)
    counting = float(subprocess.check_output([BUILD / "release/tests/bench/count_stats", *paths]))
    print(
        f"A match takes {playing:.3f} CPU s, and its statistics {counting:.4f}: "
        f"{counting / playing:.1%}"
    )


def write_version(folder, name):
    """Its source, and a jar for classic."""
    source = folder / name / "Orbiter.java"
    source.parent.mkdir()
    source.write_text(ORBITER.replace("POWER", str(POWERS[name])))
    subprocess.run(["javac", "-cp", ROBOCODE_JAR, "-d", folder, source], check=True)
    files = {
        "school/Orbiter.class": (folder / "school/Orbiter.class").read_bytes(),
        "school/Orbiter.properties": f"robot.classname=school.Orbiter\nrobot.version={name}\n",
    }
    (folder / f"school.Orbiter_{name}.jar").write_bytes(make_jar(files))


def deviation_of_a_pair(run, repeats):
    """Within each opponent, which is the kindest to a test of fixed size."""
    new, old = (run("testbed", name, "--repeats", repeats)["battles"] for name in ("second", "old"))
    differences = [a["score"] - b["score"] for a, b in zip(new, old, strict=True)]
    groups = [differences[i : i + repeats] for i in range(0, len(differences), repeats)]
    return statistics.mean(map(statistics.variance, groups)) ** 0.5


def classic_seconds_for_a_pair(folder, opponents):
    versions = [folder / f"school.Orbiter_{name}.jar" for name in ("second", "old")]
    matches = [Match((version, other), ROUNDS) for other in opponents for version in versions]
    classic = Classic("classic", pinned=True)
    try:
        return classic.measure(matches)["wall_s"] / len(opponents)
    finally:
        classic.stop()


def measure_verdict(folder, options):
    opponents = draw_jars(options.jars, 10)
    flags = [
        "--against",
        ",".join(map(str, opponents)),
        "--rounds",
        ROUNDS,
        "--cache",
        ".",
        "--json",
    ]

    def run(*arguments):
        command = list(map(str, [TANKARD, *arguments, *flags]))
        return json.loads(subprocess.run(command, cwd=folder, capture_output=True).stdout)

    for name in POWERS:
        write_version(folder, name)
    for edit in ("first", "second"):
        began = time.monotonic()
        found = run("compare", edit, "old")
        seconds = time.monotonic() - began
        print(
            f"The {edit} edit: {found['verdict']} by {found['difference']:.2f}, "
            f"after {found['pairs']} pairs and {seconds:.0f} s; {found['batch']['matches']}",
            flush=True,
        )
    deviation = deviation_of_a_pair(run, max(2, found["pairs"] // 10))
    each = classic_seconds_for_a_pair(folder, opponents)
    print(f"A pair's deviation is {deviation:.2f}, and classic plays one in {each:.2f} s")
    for what, size in (("the margin", 1), ("this very difference", abs(found["difference"]))):
        pairs = ((1.96 + 2.33) * deviation / size) ** 2
        print(
            f"To find {what} 99 times in 100: {pairs:.0f} pairs, {pairs * each:.0f} s, "
            f"ratio {seconds / (pairs * each):.2f}"
        )


def main():
    parts = {"stats": measure_stats, "reruns": measure_reruns, "verdict": measure_verdict}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("jars", type=lambda path: Path(path).resolve(), help="RoboRumble's jars")
    parser.add_argument("--only", choices=parts)
    parser.add_argument("--matches", type=int, default=200, help="to play again")
    options = parser.parse_args()
    for name in [options.only] if options.only else parts:
        with tempfile.TemporaryDirectory() as folder:
            Path(folder).chmod(0o755)
            parts[name](Path(folder), options)


if __name__ == "__main__":
    main()
