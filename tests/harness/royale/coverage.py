"""Counts the situations that a game really held, from the official server's answers alone."""

import math
from collections import Counter

from harness.royale.facts import NO_COLOR, TOLERANCE, rows


def situations(game):
    found = Counter()
    for facts in game["facts"]:
        played = Round(game["setup"], facts)
        for finder in (_tanks, _collisions, _scans, _bullets, _ending):
            found.update(name for name, held in finder(played) if held)
    return found


class Round:
    def __init__(self, setup, facts):
        self.setup, self.facts = setup, facts
        self.sides = [tank["side"] for tank in setup["tanks"]]
        self.tanks = {(int(seat), row["turn"]): row for (seat,), row in rows(facts, "tank")}
        self.last_turn = max(turn for _, turn in self.tanks)

    def events(self, kind):
        """Each as (seat, the rest of its name, its numbers)."""
        return [(int(seat), rest, row) for (seat, *rest), row in rows(self.facts, kind)]

    def loss(self, seat, turn):
        return self.tanks[seat, turn - 1]["energy"] - self.tanks[seat, turn]["energy"]


def _near(a, b):
    return abs(a - b) <= TOLERANCE


def _tanks(played):
    for (seat, turn), now in played.tanks.items():
        if before := played.tanks.get((seat, turn - 1)):
            fired = now["gun_heat"] > before["gun_heat"]
            yield "inactivity", _near(played.loss(seat, turn), 0.1) and not fired
            yield "disabled", _near(now["energy"], 0) and now["alive"]
            yield "revived", _near(before["energy"], 0) and now["energy"] > 0.1
        else:
            yield "droid", now["energy"] == 120


def _collisions(played):
    width, height = played.setup["width"], played.setup["height"]
    for seat, _, row in played.events("tank_hit_wall"):
        at = played.tanks[seat, row["turn"]]
        yield "wall", True
        yield "wall damage", played.loss(seat, row["turn"]) > 1
        yield "corner", min(at["x"], width - at["x"]) < 24 and min(at["y"], height - at["y"]) < 24
    bumps = played.events("tank_hit_tank")
    for seat, _, row in bumps:
        yield "ram", row["rammed"]
        yield "reverse ram", row["rammed"] and played.tanks[seat, row["turn"] - 1]["speed"] < 0
    for count in Counter((seat, row["turn"]) for seat, _, row in bumps).values():
        yield "pile-up", count > 1


def _scans(played):
    for seat, _, row in played.events("tank_scanned"):
        scanner = played.tanks[seat, row["turn"]]
        distance = math.dist((scanner["x"], scanner["y"]), (row["target_x"], row["target_y"]))
        yield "scan", True
        yield "scan without a sweep", scanner["radar_sweep"] == 0
        yield "clockwise scan", scanner["radar_sweep"] < 0
        yield "direction of 360", row["target_direction"] == 360
        yield "scan at the limit", distance > 1200


def _bullets(played):
    for seat, _, row in played.events("bullet_fired"):
        gun = played.tanks[seat, row["turn"] - 1]["gun_direction"]
        yield "fire assist", not _near(row["bullet_direction"], gun)
        yield "overpaid shot", played.loss(seat, row["turn"]) > 20
        yield "coloured bullet", row["bullet_color"] != NO_COLOR
    for _, _, row in played.events("bullet_hit_bullet"):
        angle = abs(row["bullet_direction"] - row["other_bullet_direction"])
        yield "bullet collision", True
        yield "bullets head on", _near(angle, 180)
        yield "own bullets collide", row["bullet_owner"] == row["other_bullet_owner"]
    for seat, (victim, _), row in played.events("bullet_hit_tank"):
        yield "bullet hit", True
        yield "friendly fire", played.sides[seat] == played.sides[int(victim)]
        yield "hit by a dead tank", (seat, row["turn"]) not in played.tanks
    yield "bullet on a wall", bool(played.events("bullet_hit_wall"))


def _ending(played):
    cards = {int(i): row for (kind, i), row in rows(played.facts, "score") if kind == "seat"}
    living = {s for (s, t), row in played.tanks.items() if t == played.last_turn and row["alive"]}
    yield "team", len(set(played.sides)) < len(played.sides)
    yield "stalemate", len({played.sides[seat] for seat in living}) > 1
    yield "no survivor", not living
    yield "shared win", len(played.events("round_won")) > 1
    for seat, card in cards.items():
        yield "bullet kill", card["bulletKillBonus"] > 0
        yield "ram kill", card["ramKillBonus"] > 0
        if played.setup["rounds"] == 1:
            yield "dead winner", card["firstPlaces"] and living and seat not in living
