"""The inputs that each fuzz target starts from, and words that its mutations may put in."""

import ctypes
import json
import math
import struct

from harness import PROJECT, forged, sources
from harness.native import description
from harness.robots import make_jar, package_files

FIXTURES = PROJECT / "tests" / "fixtures"


def as_bytes(content):
    return content.encode() if isinstance(content, str) else content


def bundle(files, wanted=""):
    """As fuzz_package() takes files."""
    parts = (f"{path}\n".encode() + as_bytes(content) + b"\n==" for path, content in files.items())
    return f"{wanted}\n".encode() + b"".join(parts)


def robot(name="a/B", **options):
    text = f"robot.classname={name.replace('/', '.')}\nrobot.version=1\nrobot.author.name=\\u00e9\n"
    return {f"{name}.class": forged.class_file(name, **options), f"{name}.properties": text}


def packages():
    team = {"a/T.team": "team.members=a.B 1,a.C*,a.B [2]\nteam.version=1"}
    native = description("P", homepage="", base="Q") | {"P/Q.py": ""}
    return [
        bundle(robot(mentions=["a/H"]) | {"a/H.class": forged.class_file("a/H", "b/Absent")}),
        bundle(robot() | robot("a/C", superclass="robocode/TeamRobot") | team),
        bundle(
            robot("a/D") | robot("a/C") | {"META-INF/MANIFEST.MF": "robots: a.C\r\n\r\nName: a"}
        ),
        bundle(robot() | robot("a/C", superclass="a/B"), "a.C"),
        bundle(team | {"in.jar": make_jar(robot() | robot("a/C"))}),
        bundle(
            {"a/B.java": "", "a/B.data/c.jar": "", "a/C.class": forged.class_file("a/C", "a/D")}
        ),
        bundle(robot("a.b/C")),
        bundle(native),
        bundle(native | description("T", teamMembers=["P", "P"])),
    ]


def projects():
    pacer = sources.robot(body="lib.Aim.greet(); /* a */ char b = '\"';", imports="import a.*;")
    maven = {
        "src/main/java/school/Pacer.java": pacer,
        "src/main/resources/school/Pacer.properties": "robot.version=${version}",
        "src/main/resources/school/Pacer.data/table": "1",
        "src/main/java/lib/Aim.java": sources.greeter("lib.Aim", "\\u00e9"),
        "lib/a.jar": make_jar({"a/H.class": forged.class_file("a/H")}),
    }
    hosted = {"P/src/p.py": sources.python_bot(head="import a.b"), "a/b.py": "", "P/P.sh": "p.py"}
    heirs = {"A.java": sources.robot("A", parent="B<int[]>"), "B.java": sources.robot("B")}
    return [
        *packages(),
        bundle(maven),
        bundle(
            maven | {"T.team": "team.members=school.Pacer,a.B 1", "a.B_1.jar": make_jar(robot())}
        ),
        bundle(heirs),
        bundle(description("T", teamMembers=["P 1"]) | description("P") | hosted),
        bundle(hosted | {"J/src/main/java/J.java": sources.java_bot("J")}, "J"),
        bundle(heirs | {"bin/A (1).class": forged.class_file("A")}, "A"),
        bundle({"a.zip": make_jar(maven), "B.kt": "class B : robocode.Robot()"}),
    ]


def unpacked(chunk):
    zstd = ctypes.CDLL("libzstd.so.1")
    room = ctypes.create_string_buffer(1 << 20)
    sizes = ctypes.c_size_t(len(room)), ctypes.c_size_t(len(chunk) - 4)
    size = zstd.ZSTD_decompress(room, sizes[0], chunk[4:], sizes[1])
    return room.raw[:size]


def recordings():
    chunks = [path.read_bytes() for path in sorted(FIXTURES.glob("*.tkr"))]
    one_still_tank = b"\5\1" + bytes(124)
    return [min(chunks, key=len), *map(unpacked, chunks), one_still_tank]


def reply(*numbers):
    """As give_reply() takes it."""
    codes = (bytes([n]) if n in range(128) else b"\xff" + struct.pack("d", n) for n in numbers)
    return bytes([len(numbers)]) + b"".join(codes)


def replies():
    def orders(distance, power):
        return [distance, 0, 0, 1, 8, 0.1, 0, 0, 0, 1, power, 7, 0, 0, 1, 2, 3, 4, 5]

    talking = reply(2, *orders(100, 3), 1, 0, 7, 2)
    sketching = reply(3, *orders(0, 1), 0, 3, 2)
    extremes = (reply(2, *[far] * 4, *orders(0, 3)[4:], 0) for far in (math.nan, math.inf, -1e300))
    return [
        *(each * 12 for each in extremes),
        reply(0) + reply(1, 5) + reply(5, 2) + reply(4, 1, *orders(0, 0), 0),
        (talking + sketching) * 25,
    ]


def lines(*messages):
    return "\n".join(json.dumps(message, separators=(",", ":")) for message in messages)


def intents():
    full = {"type": "BotIntent", "targetSpeed": 8, "turnRate": -1.5, "gunTurnRate": 20}
    full |= {"radarTurnRate": 45, "firepower": 3, "rescan": True, "fireAssist": False}
    full |= {"adjustGunForBodyTurn": True, "bodyColor": "#F00", "bulletColor": "#00ff7f"}
    return [lines(full), lines(*[{"type": "A", "firepower": 1, "targetSpeed": 8}] * 60, full)]


def ticks():
    bullet = {"bulletId": 1, "ownerId": 1, "power": 1, "x": 5, "y": 6, "direction": 90}
    tank = {"id": 1, "energy": 50, "x": 30, "y": 30, "speed": 8, "gunHeat": 0, "enemyCount": 1}
    other = {"victimId": 3, "energy": 9, "x": 1, "y": 2}
    events = [
        {"type": "BulletFiredEvent", "bullet": bullet},
        {"type": "BulletHitBotEvent", "bullet": bullet, "damage": 4} | other,
        {"type": "BulletHitBulletEvent", "bullet": bullet, "hitBullet": bullet | {"ownerId": 3}},
        {"type": "BulletHitWallEvent", "bullet": bullet},
        {"type": "BotHitWallEvent", "victimId": 1},
        {"type": "BotHitBotEvent", "botId": 1, "rammed": True} | other,
        {"type": "ScannedBotEvent", "scannedByBotId": 1, "scannedBotId": 3, "speed": 1},
        {"type": "BotDeathEvent", "victimId": 3},
    ]
    tick = {"roundNumber": 1, "turnNumber": 1, "bulletStates": [bullet]}
    seen = tick | {"type": "TickEventForObserver", "botStates": [tank, tank | {"id": 3}]}
    own = tick | {"type": "TickEventForBot", "botState": tank, "events": events}
    setup = {"arenaWidth": 800, "arenaHeight": 600, "numberOfRounds": 1, "turnTimeout": 30000}
    return [
        *(lines(seen, seen | {"turnNumber": 2, "events": [events[0], event]}) for event in events),
        lines({"type": "A", "gameSetup": setup, "results": {"totalScore": 3}}, own),
    ]


PROPERTIES = "# A note\r\na.b = c\\\n  d\\u00e9\\ud83d\\ude00\\t\n!\nkey\\ :\u00a0x\n"
BATTLE = """robocode.battleField.width=800
robocode.battleField.height=600
robocode.battle.numRounds=10
robocode.battle.gunCoolingRate=0.1
robocode.battle.rules.inactivityTime=450
robocode.battle.hideEnemyNames=true
robocode.battle.selectedRobots=a.B 1.0,a.C*,a.D [2]
robocode.battle.initialPositions=(50,-50.5,90),(?,?),?
"""
PARTICIPANTS = 'x <pre class="a">a.B 1,http://a/b c&amp;d\r\n# no\n"a.C 2";123\n<nowiki>a.D\u00a03,https://a</pre>'
DRAWING = (
    "<svg><g transform='translate(1,2) rotate(3 4 5) scale(2) matrix(1 0 0 1 0 0)' opacity='.5' "
    "style='fill: red; stroke:#F008; stroke-width:2'><circle cx='1' r='3' fill='rgba(1,2,3,.5)'/>"
    "<path d='m1 1 2 0v2H1zC1 2 3 4 5 6q1 2 3 4A1 1 0 0 0 2 2'/><rect width='1' height='2'/>"
    "<ellipse rx='1'/><polygon points='1,2 3,4 5,6'/><line x2='1'/></g><defs><g/></defs>"
    "<text font-size='9' text-anchor='end'>a&lt;<tspan>\u00e9</tspan></text></svg>\0a=b\nc=d"
)
TRACK = "1 0 p replay.pause=500 Look\n2 63 d []\n3 0 p replay.delay=5\n4 0 p replay.recording=off\n"
PART = '--edge\r\nContent-Disposition: form-data; name="f"; filename="a.jar"\r\n\r\nPK\r\n'
RUMBLE = (
    "game=a&version=1&teams=NOT&melee=NOT&rounds=35&field=800x600&user=A & B&time=1&"
    "fname=a.B+1.0&fscore=10&fsurvival=3&sname=a.C%202&sscore=0&ssurvival=32\r\n"
)

SEEDS = {
    "class": lambda: [code for path, code in package_files("packed").items() if ".class" in path],
    "zip": lambda: [
        make_jar({"a/b": "c" * 40, "./d\\e": "", "f/": ""}),
        forged.empty_file_zip([b"a", b"a"]),
    ],
    "package": packages,
    "project": projects,
    "challenge": lambda: [
        "A test\r\nPERCENT_SCORE\n35 rounds\n800\n600\n# b\nA {\na.B 1, a.C\n}\n"
    ],
    "roster": lambda: [
        'sep=;\r\nA class\r\nFirst name;Name;E-mail;ID\r\nA;"B; ""C""";a@b;7\r\n',
        "A B,a@b,7\nC,c@d,8".encode("utf-16"),
    ],
    "properties": lambda: [PROPERTIES.encode(name) for name in ("utf-8-sig", "utf-16", "cp1252")],
    "battle": lambda: [BATTLE],
    "participants": lambda: [PARTICIPANTS, "a.B 1,http://a\n".encode("utf-16")],
    "recording": recordings,
    "track": lambda: [TRACK, (FIXTURES / "debug-track-1.tkd").read_bytes()],
    "drawing": lambda: [
        DRAWING,
        "<!DOCTYPE a [<!ENTITY b 'c'>]><svg/>",
        "<!DOCTYPE a [<!ATTLIST g b CDATA 'c'>]><g/>",
    ],
    "reply": replies,
    "intent": intents,
    "tick": ticks,
    "multipart": lambda: [PART + "--edge--\r\n", PART * 2 + "--edge--", "PK\r\n--"],
    "rumble": lambda: [RUMBLE],
}

WORDS = [
    "1e308",
    "-1e308",
    "1e-320",
    "2147483647",
    "-2147483648",
    "nan",
    "\\u0000",
    "\u00e9",
    "../",
]
