"""Scripted drivers. A style maps a View to the fields of a BotIntent."""

import math
from dataclasses import dataclass

from harness.royale.facts import PARTS

FLAGS = (
    "adjustGunForBodyTurn",
    "adjustRadarForGunTurn",
    "adjustRadarForBodyTurn",
    "rescan",
    "fireAssist",
)


@dataclass
class View:
    turn: int
    me: dict
    enemy: dict  # the nearest

    def bearing(self, part="direction"):
        """In whole degrees, which keeps the recording small."""
        towards = math.atan2(self.enemy["y"] - self.me["y"], self.enemy["x"] - self.me["x"])
        return round((math.degrees(towards) - self.me[part] + 180) % 360 - 180)


class Pilot:
    """Drives one seat for one round. It is silent while its intent stays the same."""

    def __init__(self, seat, sides, style, random):
        self.seat, self.sides, self.style, self.random = seat, sides, style, random
        self.intent = None

    def __call__(self, frame):
        me = next(tank for tank in frame["tanks"] if tank["seat"] == self.seat)
        enemy = min(
            (t for t in frame["tanks"] if self.sides[t["seat"]] != self.sides[self.seat]),
            key=lambda tank: math.dist((tank["x"], tank["y"]), (me["x"], me["y"])),
        )
        intent = self.style(View(frame["turn"], me, enemy), self.random, self.intent)
        scans = sum(e["type"] == "tank_scanned" and e["seat"] == self.seat for e in frame["events"])
        if scans > 1:
            # Among several, the official server would pick the target by hash order.
            intent = intent | {"fireAssist": False}
        changed, self.intent = intent != self.intent, intent
        return intent if changed else None


def steady(**intent):
    return lambda *_: intent


def phases(*steps):
    """Takes (first turn, style) pairs, in order."""

    def style(view, *rest):
        return [each for first, each in steps if first <= view.turn][-1](view, *rest)

    return style


def rammer(speed=8, firepower=0):
    def style(view, *_):
        bearing = view.bearing() if speed > 0 else view.bearing() % 360 - 180
        return {"targetSpeed": speed, "turnRate": bearing, "firepower": firepower}

    return style


def gunner(firepower, speed=0, turn_rate=0):
    """Keeps gun and radar in line on the enemy, so that fire assist applies."""

    def style(view, *_):
        return {
            "targetSpeed": speed,
            "turnRate": turn_rate,
            "gunTurnRate": view.bearing("gun_direction"),
            "firepower": firepower,
            "adjustGunForBodyTurn": True,
            "rescan": True,
        }

    return style


def erratic(_, random, previous):
    """Every field, absent or at random, within its limit and past it."""
    if previous is not None and random.random() > 0.12:
        return previous

    def rate(most):
        return random.choice([0, most, -most, round(random.uniform(-1.3, 1.3) * most, 1)])

    intent = {
        "targetSpeed": rate(9),
        "turnRate": rate(10),
        "gunTurnRate": rate(21),
        "radarTurnRate": rate(46),
        "firepower": random.choice([-1, 0.09, 0.1, 3, 4.5, round(random.uniform(0.1, 3), 2)]),
        **{flag: random.random() < 0.5 for flag in FLAGS},
    }
    if random.random() < 0.3:
        intent[f"{random.choice(PARTS)}Color"] = f"#{random.randrange(1 << 24):06x}"
    return {field: value for field, value in intent.items() if random.random() < 0.85}
