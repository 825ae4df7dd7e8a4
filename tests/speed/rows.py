"""What is played, how often, and what Tankard aims for."""

import random
from dataclasses import dataclass
from pathlib import Path

from speed.sides import LostSideError, Match, SideError


@dataclass(frozen=True)
class Row:
    title: str
    bots: tuple[str, ...]  # samples' names, or jars' in the folder
    repeats: int
    matches_per_core: int = 1  # in each repeat; 0 is one match, alone on the machine
    slow: bool = False  # only the peer's best ways play on after the first repeat
    rules: str = "classic"
    field: tuple[int, int] = (800, 600)
    # Targets: ratios to the peer, and then bytes a turn.
    least_rate: float | None = None
    most_cpu: float | None = None
    least_turns_per_cpu: float | None = None
    most_bytes: int | None = None

    @property
    def peer(self):
        return "classic" if self.rules == "classic" else "official"

    @property
    def jars(self):
        return [bot for bot in self.bots if bot.endswith(".jar")]

    def match(self, folder, rounds):
        bots = tuple(folder / bot if bot in self.jars else bot for bot in self.bots)
        return Match(bots, rounds, self.rules, *self.field)


WALLS = ("sample.Walls", "sample.SpinBot")
NANOS = ("mld.Moebius_2.9.3.jar", "mld.DustBunny_3.8.jar")
MINIS = ("voidious.mini.Komarious_1.88.jar", "jam.micro.RaikoMicro_1.44.jar")
HEAVY = ("jk.mega.DrussGT_3.1.12.jar", "voidious.Diamond_1.8.22.jar")
# The ten that Tank Royale's samples also have.
TEN = (
    *WALLS,
    *("sample.Corners", "sample.Crazy", "sample.Fire", "sample.MyFirstRobot"),
    *("sample.RamFire", "sample.Target", "sample.TrackFire", "sample.VelociRobot"),
)

LIGHT = {"least_rate": 2, "most_cpu": 1.5}
ROYALE = {"rules": "tank-royale", "slow": True, "least_turns_per_cpu": 10}
MELEE_FIELD = (1000, 1000)

# Ladder play comes last, since strangers' robots may leave threads behind in the classic engine.
ROWS = {
    "walls": Row("Walls v SpinBot", WALLS, 3, 2, **LIGHT, most_bytes=10),
    "nano": Row("Moebius v DustBunny", NANOS, 3, 2, **LIGHT),
    "mini": Row("Komarious v RaikoMicro", MINIS, 3, 2, **LIGHT),
    "melee": Row("Ten samples, melee", TEN, 2, field=MELEE_FIELD, **LIGHT),
    "heavy": Row(
        "DrussGT v Diamond", HEAVY, 2, slow=True, least_rate=1.1, most_cpu=1, most_bytes=30
    ),
    "lone": Row("DrussGT v Diamond, alone", HEAVY, 2, 0, slow=True, least_rate=1.25),
    "royale-walls": Row("Walls v SpinBot, `tank-royale` rules", WALLS, 2, **ROYALE),
    "royale-melee": Row("Ten samples, `tank-royale` rules", TEN, 2, field=MELEE_FIELD, **ROYALE),
    "length": Row("Walls v SpinBot, ten times the rounds", WALLS, 2, 0),
    "ladder": Row("Ladder play", (), 4, least_rate=1.5, most_cpu=1),
}


def ladder_pairings(folder, count, seed, sides):
    """The first pairings of a seeded sequence of which every engine can play a round."""
    jars, chance = sorted(Path(folder).glob("*.jar")), random.Random(seed)
    judges = {side.engine: side for side in sides}.values()
    pairings = []
    for _ in range(4 * count + 10):
        pairing = tuple(chance.sample(jars, 2))
        try:
            for side in judges:
                screen(side, Match(pairing, rounds=1))
        except SideError as error:
            print(f"Skipped {pairing[0].stem} v {pairing[1].stem}: {error}\n", flush=True)
            continue
        pairings.append(pairing)
        if len(pairings) == count:
            return pairings
    raise SideError(f"too few of the jars in {folder} can be played")


def screen(side, match):
    try:
        side.prepare([match])
        [played] = side.play([match])
    except LostSideError:
        side.stop()
        raise
    if played.forfeits:
        raise SideError(f"a robot forfeits on {side.name}")
