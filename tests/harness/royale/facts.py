"""A round as tables of numbers, which is the form that is compared and stored.

Facts map each thing ("tank 0", "bullet 1@31", "tank_scanned 0 1", "score seat 0") to its columns.
The column "turn" says when the thing was there. A bullet is named by its owner and the turn it was
fired in, so neither bullet ids nor the order of events matter.
"""

import itertools
from typing import NamedTuple

TOLERANCE = 1e-6
PARTS = ("body", "turret", "radar", "bullet", "scan", "tracks", "gun")
NO_COLOR = -1
STORED_UNITS = 10**7


def facts_of(frames, scores):
    """`frames` are as in schema/frame.schema.json; `scores` is None if the round did not end."""
    facts = {}
    bullet_names = {}
    dead = set()
    for frame in frames:
        for event in frame["events"]:
            if event["type"] == "bullet_fired":
                bullet_names[event["bullet"]["id"]] = f"{event['seat']}@{frame['turn']}"
        for thing, numbers in _things(frame, bullet_names, dead):
            _add(facts, thing, frame["turn"], numbers)
        dead |= {tank["seat"] for tank in frame["tanks"] if not tank["alive"]}
    for kind in ("seat", "side") if scores else ():
        for index, card in enumerate(scores[f"{kind}s"]):
            _add(facts, f"score {kind} {index}", frames[-1]["turn"], card)
    return facts


def _add(facts, thing, turn, numbers):
    columns = facts.setdefault(thing, {})
    for field, number in ({"turn": turn} | numbers).items():
        columns.setdefault(field, []).append(number)


def _things(frame, bullet_names, dead):
    """The official server shows nothing of a tank after the turn it dies in, not even its win."""
    for tank in frame["tanks"]:
        if tank["seat"] not in dead:
            colors = {f"{part}_color": _color(tank["colors"].get(part)) for part in PARTS}
            yield f"tank {tank['seat']}", _without(tank, "seat", "colors") | colors
    for bullet in frame["bullets"]:
        yield f"bullet {bullet_names[bullet['id']]}", _bullet(bullet)
    for event in frame["events"]:
        if not (event["type"] == "round_won" and event["seat"] in dead):
            yield _event(event, bullet_names)


def _event(event, bullet_names):
    name = [event["type"], event["seat"]]
    numbers = _without(event, "type", "seat", "target", "bullet", "other_bullet")
    if "target" in event:
        name.append(event["target"]["seat"])
        numbers |= {f"target_{key}": n for key, n in _without(event["target"], "seat").items()}
    for role in ("bullet", "other_bullet"):
        if role in event:
            name.append(bullet_names[event[role]["id"]])
            numbers |= {f"{role}_{key}": n for key, n in _bullet(event[role]).items()}
    return " ".join(map(str, name)), numbers


def _bullet(bullet):
    return _without(bullet, "id") | {"color": _color(bullet.get("color"))}


def _color(text):
    return NO_COLOR if text is None else int(text[1:], 16)


def _without(fields, *keys):
    return {key: value for key, value in fields.items() if key not in keys}


def rows(facts, kind):
    """Each appearance of each thing of one kind, as (the other words of its name, its numbers)."""
    for thing, columns in facts.items():
        first, *words = thing.split()
        if first == kind:
            for values in zip(*columns.values(), strict=True):
                yield words, dict(zip(columns, values, strict=True))


class Difference(NamedTuple):
    turn: int
    thing: str
    detail: str


def compare(official, ours):
    """What differs in the first turn that differs at all, and the largest gap between numbers."""
    found, largest_gap = [], 0
    for thing in official.keys() | ours.keys():
        theirs, mine = official.get(thing, {"turn": []}), ours.get(thing, {"turn": []})
        if theirs["turn"] != mine["turn"] or theirs.keys() != mine.keys():
            turn = min(set(theirs["turn"]) ^ set(mine["turn"]) or theirs["turn"])
            counts = theirs["turn"].count(turn), mine["turn"].count(turn)
            found.append(
                Difference(turn, thing, "seen {} times officially, {} here".format(*counts))
            )
        for field in theirs.keys() & mine.keys() - {"turn"}:
            columns = theirs["turn"], mine["turn"], theirs[field], mine[field]
            for turn, my_turn, a, b in zip(*columns, strict=False):
                if turn != my_turn:
                    break
                if not abs(a - b) <= TOLERANCE:
                    found.append(Difference(turn, thing, f"{field} is {a} officially, {b} here"))
                    break
                largest_gap = max(largest_gap, abs(a - b))
    first_turn = min((each.turn for each in found), default=None)
    return sorted(each for each in found if each.turn == first_turn), largest_gap


def pack(facts):
    """Second differences of whole STORED_UNITS: steady motion becomes zeros, which compress."""
    return {
        thing: {
            field: _steps(_steps([round(number * STORED_UNITS) for number in column]))
            for field, column in columns.items()
        }
        for thing, columns in facts.items()
    }


def unpack(packed):
    def numbers(field, column):
        units = itertools.accumulate(itertools.accumulate(column))
        return [n // STORED_UNITS if field == "turn" else n / STORED_UNITS for n in units]

    return {
        thing: {field: numbers(field, column) for field, column in columns.items()}
        for thing, columns in packed.items()
    }


def _steps(column):
    return [after - before for before, after in itertools.pairwise([0, *column])]
