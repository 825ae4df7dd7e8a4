"""Builds jars again from the source in them, and compares seeded frames with their own classes'."""

import argparse
import random
import tempfile
import zipfile
from pathlib import Path

from harness import BUILD
from harness.classic.battles import Battle
from harness.classic.play import PlayError, play_classic
from harness.robots import make_jar


def source_of(jar):
    """The jar without its classes, if it holds its robot's source."""
    with zipfile.ZipFile(jar) as archive:
        names = [name for name in archive.namelist() if not name.endswith(("/", ".class"))]
        has_source = jar.name.rpartition("_")[0].replace(".", "/") + ".java" in names
        return {name: archive.read(name) for name in names} if has_source else None


def frames_of(bot, rounds):
    battle = Battle((bot, "sample.Walls"), seed=1, rounds=rounds)
    return play_classic(battle, frames=True, program=BUILD / "tankard").frames


def judge(jar, source, rounds):
    own = frames_of(jar, rounds)
    with tempfile.TemporaryDirectory() as folder:
        stripped = Path(folder, "source.zip")
        stripped.write_bytes(make_jar(source))
        try:
            rebuilt = frames_of(f"{stripped}:{jar.name.rpartition('_')[0]}", rounds)
        except PlayError as error:
            return f"not built: {str(error).splitlines()[-1].partition('tankard: ')[2]}"
    if rebuilt == own:
        return "the same"
    return "different" if frames_of(jar, rounds) == own else "its own classes do not repeat"


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("jars", type=Path)
    parser.add_argument("--count", type=int, default=40, help="how many jars to draw")
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    jars = [
        jar
        for jar in sorted(options.jars.glob("*.jar"))
        if zipfile.is_zipfile(jar) and source_of(jar)
    ]
    for jar in random.Random(options.seed).sample(jars, options.count):
        print(f"{jar.name}: {judge(jar, source_of(jar), options.rounds)}", flush=True)


if __name__ == "__main__":
    main()
