"""Plays the same matches on Tankard and on both originals, in turn, and prints Markdown tables.

Figures are totals over the repeats, with the lowest and highest repeat in brackets. ORACLE_JARS
names the `libs` folder of the classic release to use. The official server plays if
TANK_ROYALE_SERVER_JAR, TANK_ROYALE_API_JAR and TANK_ROYALE_SAMPLES (the folder of its Java sample
bots) are set.
"""

import argparse
import contextlib
import json
import shlex
import time
from pathlib import Path

from harness import BUILD, TANKARD

from speed import classic, official, report
from speed.processes import CORES
from speed.rows import ROWS, ladder_pairings
from speed.sides import Match, SideError
from speed.tankard import Tankard

PEERS = [
    classic.Classic("classic-pinned", pinned=True),
    classic.Classic("classic-unpinned", pinned=False),
    classic.Classic("classic-parallel", pinned=False, java_options=["-DPARALLEL=true"]),
    official.Official("official-pinned", pinned=True),
    official.Official("official-unpinned", pinned=False),
]
SIDES = ["tankard", *(side.name for side in PEERS)]


def names_among(choices):
    """Parses a list such as walls,nano. `classic` stands for each way of running it."""

    def names(text):
        found = []
        for word in text.split(","):
            ways = [name for name in SIDES if name.startswith(f"{word}-") and name in choices]
            if not ways and word not in choices:
                raise argparse.ArgumentTypeError(f"{word} is not one of {', '.join(choices)}")
            found += ways or [word]
        return found

    return names


def positive(text):
    if int(text) < 1:
        raise argparse.ArgumentTypeError("must be at least 1")
    return int(text)


def parse_options():
    parser = argparse.ArgumentParser(prog="speed", description=__doc__)
    add = parser.add_argument
    add("--jars", type=Path, help="a folder of RoboRumble jars; without it only samples play")
    add("--rows", type=names_among(ROWS), default=list(ROWS), help=f"of {', '.join(ROWS)}")
    add("--sides", type=names_among(SIDES), default=SIDES, help=f"of {', '.join(SIDES)}")
    add("--repeats", type=positive, help="of every row; for ladder play, the number of blocks")
    add("--matches", type=positive, help="for each core in each repeat")
    add("--rounds", type=positive, default=35)
    add("--pairings", type=positive, default=40, help="of ladder play")
    add("--seed", type=int, default=1, help="chooses those pairings")
    add("--serve", default="", metavar="FLAGS", help="for every Tankard, as --serve='--workers 3'")
    add("--tankard", action="append", metavar="'NAME PROGRAM [FLAGS]'", help="one for each side")
    add("--json", type=Path, default=BUILD / time.strftime("speed-%Y%m%d-%H%M%S.json"))
    options = parser.parse_args()
    if options.jars and len(list(options.jars.glob("*.jar"))) < 2:
        parser.error(f"{options.jars} is not a folder with at least two jars")
    options.tankard = [shlex.split(each) for each in options.tankard or []]
    if any(len(words) < 2 or not Path(words[1]).is_file() for words in options.tankard):
        parser.error("--tankard takes a name and then the path of a program")
    return options


class Run:
    def __init__(self, options):
        self.options = options
        programs = options.tankard or [["tankard", TANKARD]]
        self.tankards = [
            Tankard(name, Path(program).resolve(), [*shlex.split(options.serve), *flags])
            for name, program, *flags in (programs if "tankard" in options.sides else [])
        ]
        self.peers = [side for side in PEERS if side.name in options.sides]
        if missing := official.missing_variables():
            if any(side.engine == "official" for side in self.peers):
                print(f"The official server is skipped: set {', '.join(missing)}.\n")
            self.peers = [side for side in self.peers if side.engine != "official"]
        self.raw = {"options": vars(options), "cores": len(CORES), "rows": {}}
        self.verdicts = []

    def play_all(self):
        with contextlib.ExitStack() as stack:
            for side in self.tankards + self.peers:
                stack.callback(side.stop)
            for name in self.options.rows:
                self.play_row(name, ROWS[name])
        print("### Targets\n")
        report.print_verdicts(self.verdicts)
        print(f"{len(CORES)} cores; {self.options.rounds} rounds. Raw figures: {self.options.json}")

    def play_row(self, name, row):
        sides = self.tankards + [side for side in self.peers if suits(side, row)]
        print(f"### {row.title}\n", flush=True)
        if lack := self.lack_of(row):
            print(f"Skipped: it needs {lack}.\n")
            return
        began, judged = time.monotonic(), len(self.verdicts)
        raw = self.raw["rows"][name] = {}
        try:
            if name == "length":
                raw["runs"] = self.compare_lengths(row)
            else:
                raw["batches"] = self.batches_of(row, sides)
                raw["runs"] = self.compare(row, sides, raw["batches"])
        except SideError as error:
            print(f"Given up: {error}\n")
        report.print_verdicts(self.verdicts[judged:])
        print(f"{self.conditions(sides)}This took {time.monotonic() - began:.0f} s.\n", flush=True)
        self.options.json.write_text(json.dumps(self.raw, indent=1, default=plain))
        for side in sides:
            if side.engine == "official":
                side.stop()

    def lack_of(self, row):
        folder = self.options.jars
        if folder is None:
            return "JARS=DIR" if row.jars or not row.bots else None
        return " and ".join(jar for jar in row.jars if not (folder / jar).exists())

    def conditions(self, sides):
        said = {}
        for side in (side for side in sides if side.running):
            if side.engine == "tankard":
                said[side.name] = f"{side.turn_budget_ms:.1f} ms a turn"
            elif side.engine == "classic":
                version, constant = classic.calibration()
                said["classic"] = f"{version}, {constant / 1e6:.1f} ms a turn"
            else:
                said["official"] = side.version
        self.raw.setdefault("conditions", {}).update(said)
        return "".join(f"{name}: {text}. " for name, text in said.items())

    def batches_of(self, row, sides):
        """The matches of each repeat."""
        options = self.options
        repeats = options.repeats or row.repeats
        if row.bots:
            size = row.matches_per_core and (options.matches or row.matches_per_core) * len(CORES)
            return [[row.match(options.jars, options.rounds)] * (size or 1)] * repeats
        for side in sides:  # or they would warm up for the screening's one round
            side.prepare([ROWS["walls"].match(None, options.rounds)])
        pairings = ladder_pairings(options.jars, options.pairings, options.seed, sides)
        matches = [Match(pairing, options.rounds) for pairing in pairings]
        blocks = max(1, min(repeats, len(matches) // len(CORES)))
        return [matches[block::blocks] for block in range(blocks)]

    def compare(self, row, sides, batches):
        runs = {side.name: [] for side in sides}
        playing = sides
        for matches in batches:
            measured = measure_in_turn(playing, matches)
            for name, batch in measured.items():
                runs[name].append(batch)
            if row.slow and measured and len(runs[playing[0].name]) == 1:
                playing = self.best_among(playing, row, measured)
            playing = playing[::-1]
        if not (runs and all(runs.values())):
            raise SideError("nothing was measured")
        report.print_sides(runs)
        peers = [runs[side.name] for side in sides if side not in self.tankards]
        for side in self.tankards:
            self.judge(row, side, report.verdicts_of(row, runs[side.name], peers))
        return runs

    def best_among(self, sides, row, measured):
        """The official server is so slow that its worse way sits out the later rows too."""
        firsts = {side.name: measured[side.name] for side in sides if side in self.peers}
        beaten = set(firsts) - report.best_ways(row, firsts)
        if row.peer == "official":
            self.peers = [side for side in self.peers if side.name not in beaten]
        return [side for side in sides if side.name not in beaten]

    def compare_lengths(self, row):
        lengths = (self.options.rounds, 10 * self.options.rounds)
        runs = {(side, rounds): [] for side in self.tankards for rounds in lengths}
        for _ in range(self.options.repeats or row.repeats):
            for side in self.tankards:
                side.stop()  # memory that earlier matches have freed would hide any growth
                for rounds in lengths:
                    runs[side, rounds].append(side.measure_memory(row.match(None, rounds)))
        for side in self.tankards:
            self.judge(row, side, report.length_verdicts(*(runs[side, each] for each in lengths)))
        named = {f"{side.name}, {rounds} rounds": each for (side, rounds), each in runs.items()}
        report.print_lengths(named)
        return named

    def judge(self, row, side, verdicts):
        self.verdicts += [[row.title, side.name, *line] for line in verdicts]


def suits(peer, row):
    """Classic's robots gain by thinking in parallel only beside an idle core, and then unpinned."""
    useless = "classic-parallel" if row.matches_per_core else "classic-pinned"
    return peer.engine == row.peer and peer.name != useless


def measure_twice_if_need_be(side, matches):
    """An original now and then drops a battle by chance. Tankard gets no second try."""
    try:
        return side.measure(matches)
    except SideError as error:
        if side.engine == "tankard":
            raise
        print(f"{side.name} starts afresh and plays a repeat again: {error}\n", flush=True)
        side.stop()
        return side.measure(matches)


def measure_in_turn(sides, matches):
    """A batch counts for every side or for none, so that all have played the same matches."""
    measured = {}
    for side in sides:
        try:
            measured[side.name] = measure_twice_if_need_be(side, matches)
        except (SideError, OSError) as error:
            print(f"A repeat is left out, since {side.name} failed: {error}\n", flush=True)
            side.stop()
            return {}
    return measured


def plain(value):
    return vars(value) if isinstance(value, Match) else str(value)


if __name__ == "__main__":
    Run(parse_options()).play_all()
