"""Translates what the official server tells observers into frames (schema/frame.schema.json)."""

from harness.royale.facts import PARTS

TANK_FIELDS = {
    "x": "x",
    "y": "y",
    "direction": "direction",
    "gun_direction": "gunDirection",
    "radar_direction": "radarDirection",
    "speed": "speed",
    "energy": "energy",
    "gun_heat": "gunHeat",
    "turn_rate": "turnRate",
    "gun_turn_rate": "gunTurnRate",
    "radar_turn_rate": "radarTurnRate",
    "radar_sweep": "radarSweep",
}

# Our type, and the fields that name the event's own tank and its target.
EVENTS = {
    "BulletFiredEvent": ("bullet_fired", None, None),
    "BulletHitWallEvent": ("bullet_hit_wall", None, None),
    "BulletHitBulletEvent": ("bullet_hit_bullet", None, None),
    "BulletHitBotEvent": ("bullet_hit_tank", None, "victimId"),
    "BotHitWallEvent": ("tank_hit_wall", "victimId", None),
    "BotHitBotEvent": ("tank_hit_tank", "botId", "victimId"),
    "ScannedBotEvent": ("tank_scanned", "scannedByBotId", "scannedBotId"),
    "BotDeathEvent": ("tank_died", "victimId", None),
}


def frame_of(tick, seats):
    """`seats` maps bot ids to seats. Tanks that died in an earlier turn are left out."""
    events = [_event(event, seats) for event in tick["events"]]
    dying = {event["seat"] for event in events if event["type"] == "tank_died"}
    tanks = [_tank(state, seats[state["id"]], dying) for state in tick["botStates"]]
    return {
        "round": tick["roundNumber"],
        "turn": tick["turnNumber"],
        "tanks": sorted(tanks, key=lambda tank: tank["seat"]),
        "bullets": [_bullet(state, seats) for state in tick["bulletStates"]],
        "events": events,
    }


def _tank(state, seat, dying):
    colors = {part: state[f"{part}Color"].lower() for part in PARTS if f"{part}Color" in state}
    numbers = {ours: state[theirs] for ours, theirs in TANK_FIELDS.items()}
    return {"seat": seat, "alive": seat not in dying, **numbers, "colors": colors}


def _bullet(state, seats):
    color = {"color": state["color"].lower()} if "color" in state else {}
    numbers = _only(state, "power", "x", "y", "direction")
    return {"id": state["bulletId"], "owner": seats[state["ownerId"]], **numbers, **color}


def _event(source, seats):
    kind, own_id, target_id = EVENTS[source["type"]]
    seat = seats[source[own_id] if own_id else source["bullet"]["ownerId"]]
    event = {"type": kind, "seat": seat, **_only(source, "damage", "rammed")}
    if target_id:
        numbers = _only(source, "energy", "x", "y", "direction", "speed")
        event["target"] = {"seat": seats[source[target_id]], **numbers}
    for ours, theirs in (("bullet", "bullet"), ("other_bullet", "hitBullet")):
        if theirs in source:
            event[ours] = _bullet(source[theirs], seats)
    return event


def _only(fields, *keys):
    return {key: fields[key] for key in keys if key in fields}
