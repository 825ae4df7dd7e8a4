"""What Tank Royale's GUI insists on in an observer's messages, and how to compare two of them."""

import gzip
import json

import pytest

LOCKABLE = """ArenaWidth ArenaHeight MinNumberOfParticipants MaxNumberOfParticipants NumberOfRounds
    GunCoolingRate MaxInactivityTurns TurnTimeout ReadyTimeout"""


def fields(integers="", numbers="", **others):
    return dict.fromkeys(integers.split(), int) | dict.fromkeys(numbers.split(), float) | others


SETUP = fields(
    "arenaWidth arenaHeight minNumberOfParticipants numberOfRounds maxInactivityTurns turnTimeout "
    "readyTimeout defaultTurnsPerSecond",
    "gunCoolingRate",
    gameType=str,
    **{f"is{name}Locked": bool for name in LOCKABLE.split()},
)
PARTICIPANT = fields("id", sessionId=str, name=str, version=str, authors=list, countryCodes=list)
TANK = fields(
    "id enemyCount",
    "energy x y direction gunDirection radarDirection radarSweep speed turnRate gunTurnRate "
    "radarTurnRate gunHeat",
    isDroid=bool,
    sessionId=str,
)
BULLET = fields("bulletId ownerId", "power x y direction")
ROW = fields(
    "id rank survival lastSurvivorBonus bulletDamage bulletKillBonus ramDamage ramKillBonus "
    "totalScore firstPlaces secondPlaces thirdPlaces",
    name=str,
    version=str,
)
MESSAGES = {
    "GameStartedEventForObserver": fields(gameSetup=SETUP, participants=[PARTICIPANT]),
    "RoundStartedEvent": fields("roundNumber"),
    "TickEventForObserver": fields(
        "roundNumber turnNumber", botStates=[TANK], bulletStates=[BULLET], events=list
    ),
    "RoundEndedEventForObserver": fields("roundNumber turnNumber", results=[ROW]),
    "GameEndedEventForObserver": fields("numberOfRounds", results=[ROW]),
    "GameAbortedEvent": {},
    "BotDeathEvent": fields("turnNumber victimId"),
    "BotHitWallEvent": fields("turnNumber victimId"),
    "BotHitBotEvent": fields("turnNumber victimId botId", "energy x y", rammed=bool),
    "BulletFiredEvent": fields("turnNumber", bullet=BULLET),
    "BulletHitWallEvent": fields("turnNumber", bullet=BULLET),
    "BulletHitBotEvent": fields("turnNumber victimId", "damage energy", bullet=BULLET),
    "BulletHitBulletEvent": fields("turnNumber", bullet=BULLET, hitBullet=BULLET),
    "ScannedBotEvent": fields(
        "turnNumber scannedByBotId scannedBotId", "energy x y direction speed"
    ),
}

BOT_IDS = {"id", "myId", "ownerId", "victimId", "botId", "scannedByBotId", "scannedBotId"}


def check_shape(value, shape):
    if isinstance(shape, dict):
        for key, inner in shape.items():
            check_shape(value[key], inner)
    elif isinstance(shape, list):
        for item in value:
            check_shape(item, shape[0])
    else:
        assert type(value) is shape


def check_message(message):
    for each in [message, *message.get("events", [])]:
        check_shape(each, MESSAGES[each["type"]])


def export_of(api, match):
    answer = api.get(f"matches/{match['id']}/replay.battle.gz")
    assert answer.status_code == 200, answer.text
    return [json.loads(line) for line in gzip.decompress(answer.content).splitlines()]


def normalized(value, ids, ignored):
    """With bot ids replaced as `ids` says, without the ignored members, and with lists sorted."""
    if isinstance(value, list):
        return sorted((normalized(item, ids, ignored) for item in value), key=sort_key)
    if not isinstance(value, dict):
        return value
    own_ids = BOT_IDS - {"id"} if value.get("isTeam") else BOT_IDS
    return {
        key: ids[item] if key in own_ids else normalized(item, ids, ignored)
        for key, item in value.items()
        if key not in ignored
    }


def sort_key(value):
    """Whatever is exact comes first, so that rounding cannot change the order."""

    def leaves(node):
        if not isinstance(node, dict):
            return [node]
        return [leaf for _, item in sorted(node.items()) for leaf in leaves(item)]

    found = leaves(value)
    return str([x for x in found if type(x) is not float]), [x for x in found if type(x) is float]


def assert_alike(ours, theirs, tolerance, where=""):
    if isinstance(theirs, dict):
        assert ours.keys() == theirs.keys(), where
        for key in theirs:
            assert_alike(ours[key], theirs[key], tolerance, f"{where} {key}")
    elif isinstance(theirs, list):
        assert len(ours) == len(theirs), (where, ours, theirs)
        for index, pair in enumerate(zip(ours, theirs, strict=True)):
            assert_alike(*pair, tolerance, f"{where} {index}")
    elif isinstance(theirs, float):
        gap = (ours - theirs + 180) % 360 - 180 if where.endswith("irection") else ours - theirs
        assert gap == pytest.approx(0, abs=tolerance), (where, ours, theirs)
    else:
        assert ours == theirs, where
