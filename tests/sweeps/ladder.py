"""Plays every pairing among random robots once, and writes each battle's scores and CPU time.

The file is the data of `make bench-estimates`. A sweep that is stopped resumes from it.
"""

import argparse
import csv
import itertools
import json
import os
import random
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from harness import BUILD

COLUMNS = ("bot", "rival", "score", "rival_score", "firsts", "rival_firsts", "seconds")
BUDGET = ("--turn-budget", "6")  # calibrating would add a cost that a server pays only once


def name_of(jar):
    return " ".join(jar.stem.rsplit("_", 1))


def play(program, *bots, rounds=35):
    """The match's results, or None if it was refused, and the CPU seconds of all its processes."""
    command = [program, "play", "--json", "--rounds", str(rounds), *BUDGET, *bots]
    process = subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL)
    with process.stdout:
        output = process.stdout.read()
    _, status, usage = os.wait4(process.pid, 0)
    process.returncode = os.waitstatus_to_exitcode(status)
    results = json.loads(output)["results"] if process.returncode == 0 else None
    return results, usage.ru_utime + usage.ru_stime


def can_play(program, jar):
    results, _ = play(program, jar, "sample.Walls", rounds=1)
    return results is not None and results[0]["outcome"] == "ok"


def draw_robots(options):
    jars = sorted(options.jars.glob("*.jar"))
    random.Random(options.seed).shuffle(jars)
    playable = (jar for jar in jars if can_play(options.program, jar))
    return list(itertools.islice(playable, options.robots))


def battle_row(program, pairing):
    results, seconds = play(program, *pairing)
    if results is None:
        sys.exit(f"{pairing[0].name} against {pairing[1].name} was not played")
    scores, firsts = ([result[field] for result in results] for field in ("score", "firsts"))
    return [*map(name_of, pairing), *scores, *firsts, f"{seconds:.2f}"]


def play_missing(options, pairings):
    if not options.out.exists():
        options.out.write_text("\t".join(COLUMNS) + "\n")
    with options.out.open("r+", newline="") as file, ThreadPoolExecutor(options.jobs) as pool:
        played = {(row["bot"], row["rival"]) for row in csv.DictReader(file, delimiter="\t")}
        missing = [pair for pair in pairings if tuple(map(name_of, pair)) not in played]
        writer = csv.writer(file, delimiter="\t", lineterminator="\n")
        for row in pool.map(lambda pair: battle_row(options.program, pair), missing):
            writer.writerow(row)
            file.flush()


def main():
    parser = argparse.ArgumentParser(prog="python -m sweeps.ladder", description=__doc__)
    parser.add_argument("jars", type=Path, help="a folder of robot jars")
    parser.add_argument("--out", type=Path, required=True)
    parser.add_argument("--program", type=Path, default=BUILD / "tankard")
    parser.add_argument("--robots", type=int, default=60)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--jobs", type=int, default=os.cpu_count())
    parser.add_argument(
        "--visitors",
        type=Path,
        nargs="+",
        help="play these jars against the ladder's robots, in place of the ladder's own pairings",
    )
    options = parser.parse_args()
    robots = draw_robots(options)
    if options.visitors:
        play_missing(options, itertools.product(options.visitors, robots))
    else:
        pairings = list(itertools.combinations(robots, 2))
        random.Random(options.seed).shuffle(pairings)
        play_missing(options, pairings)


if __name__ == "__main__":
    main()
