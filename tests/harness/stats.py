"""A count of each seat's statistics over frames, to hold the product's against."""

import math

import pytest


def nearest(frame, seat, sides, alive):
    own = frame["tanks"][seat]
    enemies = [t for t in frame["tanks"] if sides[t["seat"]] != sides[seat] and t["alive"] == alive]
    return min((math.dist((own["x"], own["y"]), (t["x"], t["y"])) for t in enemies), default=None)


def events_of(frames, kind):
    return [
        (frame, event) for frame in frames for event in frame["events"] if event["type"] == kind
    ]


def mean(values):
    return sum(values) / len(values) if values else None


def count_seat(match, frames, seat):
    sides = [index for index, entrant in enumerate(match["entrants"]) for _ in entrant["seats"]]

    def own(kind):
        return [(frame, event) for frame, event in events_of(frames, kind) if event["seat"] == seat]

    def range_of(frame):
        distance = nearest(frame, seat, sides, True) or nearest(frame, seat, sides, False)
        return min(9, int(distance // 100))

    shots = {(f["round"], e["bullet"]["id"]): range_of(f) for f, e in own("bullet_fired")}
    hits = [(f["round"], e["bullet"]["id"]) for f, e in own("bullet_hit_tank")]
    fought = [f for f in frames if f["tanks"][seat]["alive"] and nearest(f, seat, sides, True)]
    cells = [[0] * 20 for _ in range(15)]
    for tank in (frame["tanks"][seat] for frame in fought):
        cells[int(tank["y"] * 15 // match["height"])][int(tank["x"] * 20 // match["width"])] += 1
    received = [e for _, e in events_of(frames, "bullet_hit_tank") if e["target"]["seat"] == seat]
    sums = {
        "seat": seat,
        "entrant": sides[seat],
        "shots": len(shots),
        "hits": len(hits),
        "friendly_hits": sum(
            sides[e["target"]["seat"]] == sides[seat] for _, e in own("bullet_hit_tank")
        ),
        "wall_hits": len(own("tank_hit_wall")),
        "rams": sum(event["rammed"] for _, event in own("tank_hit_tank")),
        "damage_dealt": sum(event["damage"] for _, event in own("bullet_hit_tank")),
        "damage_taken": sum(event["damage"] for event in received),
        "mean_firepower": mean([event["bullet"]["power"] for _, event in own("bullet_fired")]),
        "mean_distance": mean([nearest(frame, seat, sides, True) for frame in fought]),
        "turns": len(fought),
    }
    by_distance = [
        (list(shots.values()).count(band), [shots[hit] for hit in hits].count(band))
        for band in range(10)
    ]
    by_round = [
        tuple(sum(key[0] == number for key in keys) for keys in (shots, hits))
        for number in range(1, match["rounds"] + 1)
    ]
    return sums, {"by_distance": by_distance, "by_round": by_round}, cells


def check_against_frames(match, frames, seats):
    assert len(seats) == len(frames[0]["tanks"])
    for seat, found in enumerate(seats):
        sums, splits, cells = count_seat(match, frames, seat)
        assert {field: found[field] for field in sums} == pytest.approx(sums, abs=1e-3)
        for field, expected in splits.items():
            assert [(row["shots"], row["hits"]) for row in found[field]] == expected, field
        assert found["map"] == cells
