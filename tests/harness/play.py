"""Runs `tankard play`, and reads back all that it wrote."""

import json
import subprocess
import tempfile
from dataclasses import dataclass
from pathlib import Path

from harness import TANKARD


@dataclass
class Played:
    match: dict
    frames: list[dict]
    logs: list[dict]

    @property
    def outcomes(self):
        return [row["outcome"] for row in self.match["results"]]

    def console(self, seat):
        """The lines that a seat's robot printed."""
        return self.text_from("bot", seat).splitlines()

    def notes(self, seat):
        """What the server had to say about a seat."""
        return self.text_from("server", seat)

    def text_from(self, source, seat):
        wanted = (source, seat)
        return "".join(row["text"] for row in self.logs if (row["source"], row["seat"]) == wanted)

    def tanks(self, seat, round_number=1):
        """A seat's tank, turn by turn."""
        return [frame["tanks"][seat] for frame in self.frames if frame["round"] == round_number]


def tankard(*arguments, **options):
    return subprocess.run(
        [TANKARD, *map(str, arguments)], capture_output=True, text=True, check=False, **options
    )


def read_lines(path):
    return [json.loads(line) for line in path.read_bytes().splitlines()]


def play(*bots, starts=(), **flags):
    """A bot is a sample's name, a path, or a jar's bytes. Flags are spelled as in `rounds=3`.

    None leaves a flag out. The usual rules are tank-royale, so that the bridge is tested too.
    """
    flags = {"rules": "tank-royale", "rounds": 1, "turn_budget": "off"} | flags
    flags = {flag: value for flag, value in flags.items() if value is not None}
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        arguments = ["--json", "--trace", folder / "trace", "--logs", folder / "logs"]
        arguments += [f"--start={x},{y},{direction}" for x, y, direction in starts]
        for flag, value in flags.items():
            arguments += ["--" + flag.replace("_", "-")] + ([] if value is True else [value])
        for number, bot in enumerate(bots):
            if isinstance(bot, bytes):
                (folder / f"{number}.jar").write_bytes(bot)
            arguments.append(folder / f"{number}.jar" if isinstance(bot, bytes) else bot)
        done = tankard("play", *arguments)
        assert done.returncode == 0, done.stderr
        return Played(
            json.loads(done.stdout), read_lines(folder / "trace"), read_lines(folder / "logs")
        )
