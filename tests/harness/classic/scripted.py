"""Seeded battles between the robots of tests/robots/script."""

import functools
import itertools
import random

from harness import BUILD
from harness.classic.battles import Battle
from harness.robots import make_jar, package_files, robot_jar

TEAMS = {
    "Patrol": ["Captain", "Drone", "Drone"],
    "Raiders": ["Captain", "Rammer", "Captain", "Juggler"],
    "Loner": ["Drone"],
}


@functools.cache
def jar(name):
    """The jar of a scripted robot, or of one of the teams above."""
    if name in TEAMS:
        members = [f"script.{member}" for member in TEAMS[name]]
        files = {f"script/{name}.team": f"team.members={','.join(members)}\nteam.version=1.0\n"}
        for member in members:
            files[member.replace(".", "/") + ".properties"] = (
                f"robot.classname={member}\nrobot.version=1.0\n"
            )
        content = make_jar(package_files("script") | files)
    else:
        content = robot_jar(f"script.{name}")
    path = BUILD / "scripted" / f"script.{name}_1.0.jar"
    path.parent.mkdir(exist_ok=True)
    path.write_bytes(content)
    return path


SMALL = {"width": 400, "height": 400}

# Each line-up is there for something that no other shows.
LINE_UPS = {
    "orders": ("Driver Plain", {"rounds": 2}),
    "handlers": ("Juggler Junior Cruiser", {"rounds": 2, **SMALL}),
    "interfaces": ("Bare BareAdvanced", {"hide_names": True, "gun_cooling": 0.37, **SMALL}),
    "ramming": ("Rammer Rammer Idler", {"rounds": 3, **SMALL}),
    "crossfire": ("Painter Scribe", {"rounds": 2, "starts": ((100, 300, 0), (None, 200, None))}),
    "inactivity": ("Idler Idler", {"inactivity": 20, "starts": ((50, 50, 45), (60, 60, 90))}),
    "teams": ("Patrol Raiders", {"gun_cooling": 0.25, "width": 600, "height": 500}),
    "sentries": ("Sentry Plain Gunner", {"rounds": 2, "sentry_border": 130, "gun_cooling": 0.2}),
    "mistakes": ("Clumsy Gunner", {"rounds": 7, "gun_cooling": 0.7, **SMALL}),
    "call limits": ("Spinner Spinner", {"rounds": 2, "inactivity": 1}),
    "melee": ("Driver Driver Plain Plain Juggler Rammer Junior Captain", {"width": 1000}),
    "mixed": ("Loner Patrol Sentry Sentry Cruiser", {"rounds": 2, "gun_cooling": 0.3}),
    "far apart": ("Driver Gunner Plain", {"width": 2500, "height": 1500, "inactivity": 100}),
}


def battle(line_up, seed):
    names, settings = LINE_UPS[line_up]
    return Battle(tuple(map(jar, names.split())), seed=seed, **settings)


def battles(count):
    """Goes round the line-ups, each time with another seed; yields (label, battle)."""
    seeds = random.Random(1)
    for line_up in itertools.islice(itertools.cycle(LINE_UPS), count):
        seed = seeds.getrandbits(53)
        yield f"{line_up}, seed {seed}", battle(line_up, seed)
