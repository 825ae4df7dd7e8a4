"""Plays a classic battle on our engine, and returns the same kind of record as the oracle."""

import json
import subprocess
import tempfile
from pathlib import Path

from harness import TANKARD
from harness.classic.battles import SCORE_COLUMNS, Record


class PlayError(Exception):
    """The match was refused, or failed."""


def flags_of(battle):
    flags = ["--rules", "classic", "--rounds", battle.rounds]
    flags += ["--size", f"{battle.width}x{battle.height}", "--gun-cooling", battle.gun_cooling]
    flags += ["--inactivity-turns", battle.inactivity, "--sentry-border", battle.sentry_border]
    if battle.seed is not None:
        flags += ["--seed", battle.seed]
    if battle.hide_names:
        flags += ["--hide-names"]
    for start in battle.starts:
        flags += ["--start", ",".join("?" if value is None else str(value) for value in start)]
    return flags


def read_lines(path):
    return [json.loads(line) for line in path.read_bytes().splitlines()]


def play_classic(battle, frames=False, turn_budget="off", program=TANKARD, flags=()):
    """The flags come last, and so override the battle's."""
    with tempfile.TemporaryDirectory() as folder:
        trace, logs = Path(folder, "trace"), Path(folder, "logs")
        command = [program, "play", *battle.bots, *flags_of(battle), "--json", "--logs", logs]
        command += ["--turn-budget", turn_budget] if turn_budget else []
        command += ["--trace", trace] if frames else []
        command += flags
        run = subprocess.run(list(map(str, command)), capture_output=True, text=True)
        if run.returncode != 0:
            raise PlayError(f"tankard play ended with status {run.returncode}:\n{run.stderr}")

        results = json.loads(run.stdout)["results"]
        record = Record(
            scores=[{column: row[column] for column in SCORE_COLUMNS} for row in results],
            frames=read_lines(trace) if frames else [],
        )
        for entry in read_lines(logs):
            if entry["source"] == "bot":
                record.add_console_text(entry["seat"], entry["round"], entry["text"])
            else:
                record.errors.append(entry["text"])
        return record
