"""Finds the first difference between two records of one classic battle."""

import itertools
import re

from harness.classic.oracle import DEFAULT_COLORS

TOLERANCE = 1e-6

TANK_FIELDS = ("x", "y", "direction", "gun_direction", "radar_direction")
TANK_FIELDS += ("speed", "energy", "gun_heat")
BULLET_FIELDS = ("owner", "power", "x", "y", "direction")

# What the engines print on a robot's console in their own words, and stack traces.
ENGINE_TALK = re.compile(
    r"SYSTEM: |={25}$|Round \d+ of \d+$|You cannot set|Not adding to |$"
    r"|\t(at|\.\.\.) |(Caused by: )?[\w.$]+(Exception|Error)(: |$)"
)
DEATH_NOTICE = re.compile(r"^SYSTEM: .* has died$", re.MULTILINE)
NUMBER = re.compile(r"(-?\d+\.\d+(?:E-?\d+)?)")


def first_difference(ours, genuine):
    """In words, or None if frames, scores and consoles all agree."""
    differences = itertools.chain(
        frame_differences(ours.frames, genuine.frames),
        value_differences("scores", ours.scores, genuine.scores),
        console_differences(ours.consoles, genuine.consoles),
    )
    return next(differences, None)


def value_differences(what, ours, genuine):
    if ours != genuine:
        yield f"{what}: ours {ours}, genuine {genuine}"


def field_differences(what, fields, ours, genuine):
    for field in fields:
        gap = abs(ours[field] - genuine[field])
        if field.endswith("direction"):
            gap = min(gap, abs(360 - gap))
        if not gap <= TOLERANCE:
            yield f"{what} {field}: ours {ours[field]}, genuine {genuine[field]}"


def tank_differences(what, ours, genuine):
    yield from value_differences(f"{what} alive", ours["alive"], genuine["alive"])
    if ours["alive"]:
        yield from field_differences(what, TANK_FIELDS, ours, genuine)
        colors = {part: (DEFAULT_COLORS | ours["colors"])[part] for part in genuine["colors"]}
        yield from value_differences(f"{what} colors", colors, genuine["colors"])


def bullet_differences(what, ours, genuine):
    yield from field_differences(what, BULLET_FIELDS, ours, genuine)
    color = ours.get("color", DEFAULT_COLORS["bullet"])
    yield from value_differences(f"{what} color", color, genuine["color"])


def frame_differences(our_frames, genuine_frames):
    for ours, genuine in zip(our_frames, genuine_frames, strict=False):
        when = f"round {genuine['round']}, turn {genuine['turn']}:"
        yield from field_differences(when, ("round", "turn"), ours, genuine)
        for seat, tanks in enumerate(zip(ours["tanks"], genuine["tanks"], strict=True)):
            yield from tank_differences(f"{when} seat {seat}", *tanks)
        yield from value_differences(
            f"{when} bullets", len(ours["bullets"]), len(genuine["bullets"])
        )
        for bullets in zip(ours["bullets"], genuine["bullets"], strict=False):
            yield from bullet_differences(f"{when} bullet {bullets[0]['id']}", *bullets)
    yield from value_differences("turns", len(our_frames), len(genuine_frames))


def robot_lines(console):
    return [line for line in console.splitlines() if not ENGINE_TALK.match(line)]


def lines_agree(ours, genuine):
    if ours == genuine:
        return True
    our_parts, genuine_parts = NUMBER.split(ours), NUMBER.split(genuine)
    numbers = zip(our_parts[1::2], genuine_parts[1::2], strict=False)
    return our_parts[::2] == genuine_parts[::2] and all(
        abs(float(a) - float(b)) <= TOLERANCE for a, b in numbers
    )


def comparable_lines(ours, genuine):
    """If a handler tries to take a turn once its robot has died, the genuine engine loses that
    robot's last words, the notice of its death among them. Only those before can be compared.
    """
    death = DEATH_NOTICE.search(ours)
    if death is None or DEATH_NOTICE.search(genuine):
        return robot_lines(ours), robot_lines(genuine)
    before = robot_lines(ours[: death.start()])
    return before, robot_lines(genuine)[: len(before)]


def console_differences(our_consoles, genuine_consoles):
    for key in sorted(our_consoles.keys() | genuine_consoles.keys()):
        lines = comparable_lines(our_consoles.get(key, ""), genuine_consoles.get(key, ""))
        for ours, genuine in itertools.zip_longest(*lines, fillvalue="(nothing)"):
            if not lines_agree(ours, genuine):
                yield "console of seat {}, round {}:\n  ours    {}\n  genuine {}".format(
                    *key, ours, genuine
                )
