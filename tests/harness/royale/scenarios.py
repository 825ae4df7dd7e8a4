"""The games that are played on both engines: some staged for one rule, the rest from seeds."""

import math
from random import Random

from harness.royale.pilots import Pilot, erratic, gunner, phases, rammer, steady

IDLE = steady()


def tank(x, y, direction, style, *, team=None, droid=False):
    return {"x": x, "y": y, "direction": direction, "droid": droid, "team": team, "style": style}


class Scenario:
    def __init__(self, *tanks, size=(400, 400), rounds=1, cooling=0.1, inactivity=450, seed=0):
        entrants = [each["team"] or seat for seat, each in enumerate(tanks)]
        self.sides = [list(dict.fromkeys(entrants)).index(entrant) for entrant in entrants]
        self.styles = [each["style"] for each in tanks]
        self.seed = seed
        self.setup = {
            "width": size[0],
            "height": size[1],
            "gun_cooling": cooling,
            "inactivity_turns": inactivity,
            "rounds": rounds,
            "tanks": [
                {"side": side} | {key: each[key] for key in ("droid", "x", "y", "direction")}
                for side, each in zip(self.sides, tanks, strict=True)
            ],
        }

    def pilots(self, round_index):
        return [
            Pilot(seat, self.sides, style, Random(f"{self.seed} {round_index} {seat}"))
            for seat, style in enumerate(self.styles)
        ]


def spend(energy):
    """A tank pays for all the power it asks for, so one shot can cost nearly everything."""
    return steady(firepower=energy, fireAssist=False)


def seeded(seed):
    """Two to six tanks of any style, alone or in teams, in an arena of any shape."""
    random = Random(seed)
    size = (random.randint(400, 700), random.randint(400, 600))
    count = random.randint(2, 6)
    team_size = random.choice([1, 1, 2, 3]) if count > 3 else 1
    tanks = []
    while len(tanks) < count:
        x, y = (round(random.uniform(18, side - 18), 1) for side in size)
        # Tanks that start in contact are moved at random.
        if all(math.dist((x, y), (other["x"], other["y"])) > 37 for other in tanks):
            power = round(random.uniform(0.5, 3), 2)
            style = random.choice(
                [
                    erratic,
                    erratic,
                    rammer(random.choice([8, 5, -8]), random.choice([0, power])),
                    gunner(power, random.choice([0, 4, -8]), random.choice([0, 3, -6])),
                ]
            )
            direction = round(random.uniform(0, 359), 1)
            team = f"team {len(tanks) // team_size}"
            tanks.append(tank(x, y, direction, style, team=team, droid=random.random() < 0.2))
    cooling, inactivity = random.choice([0.1, 0.1, 0.25, 0.7]), random.choice([0, 30, 450])
    return Scenario(*tanks, size=size, cooling=cooling, inactivity=inactivity, seed=seed)


STAGED = {
    "idle": Scenario(tank(100, 100, 0, IDLE), tank(700, 500, 0, IDLE), size=(800, 600)),
    "idle-droid": Scenario(
        tank(100, 100, 45, steady(rescan=True), droid=True),
        tank(300, 300, 225, steady(rescan=True)),
        inactivity=0,
    ),
    "walls": Scenario(
        tank(100, 300, 20, steady(targetSpeed=8, turnRate=1.5)),
        tank(300, 100, 200, steady(targetSpeed=-8, turnRate=-2)),
        inactivity=0,
    ),
    "corners": Scenario(
        tank(60, 61, 225, steady(targetSpeed=8)),
        tank(340, 339.5, 45, steady(targetSpeed=8)),
        tank(60, 339, 315, steady(targetSpeed=-8)),
        tank(900, -5, 315, steady(targetSpeed=8)),
        inactivity=0,
    ),
    "just-below-zero": Scenario(
        tank(50, 200, 0, steady(turnRate=-1e-15, firepower=3, fireAssist=False)),
        tank(150, 200, 180, steady(rescan=True)),
    ),
    "head-on-ram": Scenario(tank(100, 200, 0, rammer()), tank(300, 200, 180, rammer()), rounds=2),
    "reverse-ram": Scenario(tank(100, 100, 0, rammer(-8)), tank(300, 250, 90, spend(30))),
    "pile-up": Scenario(
        tank(200, 200, 0, IDLE),
        tank(100, 200, 0, rammer()),
        tank(300, 200, 180, rammer()),
        tank(200, 100, 90, rammer(5)),
        tank(200, 300, 90, rammer(-8)),
    ),
    "bullets-head-on": Scenario(
        tank(50, 200, 0, spend(3)), tank(350, 200, 180, spend(2)), cooling=0.3, inactivity=0
    ),
    "bullets-crossing": Scenario(
        tank(50, 200, 0, spend(2.5)), tank(200, 50, 90, spend(2.5)), cooling=0.5, inactivity=0
    ),
    "bullets-overtaking": Scenario(
        tank(50, 200, 0, phases((0, spend(3)), (5, spend(0.1)), (60, spend(45)))),
        tank(50, 50, 180, spend(49)),
        size=(1000, 400),
        cooling=1,
        inactivity=0,
    ),
    "radar-range": Scenario(
        tank(50, 200, 0, steady(radarTurnRate=45)),
        tank(1200, 200, 0, steady(targetSpeed=1, radarTurnRate=-45, gunTurnRate=-20)),
        tank(50, 300, 0, phases((0, steady(radarTurnRate=7)), (200, spend(70)))),
        size=(1400, 400),
        inactivity=0,
    ),
    "fire-assist": Scenario(
        tank(100, 100, 10, gunner(3)),
        tank(400, 300, 77.7, gunner(1.7, speed=3, turn_rate=2)),
        size=(800, 600),
        rounds=2,
    ),
    "disabled-and-revived": Scenario(
        tank(50, 200, 0, steady(targetSpeed=0.5, firepower=100 - 1e-7, radarTurnRate=3)),
        tank(350, 200, 90, IDLE),
        inactivity=80,
    ),
    "mutual-kill": Scenario(
        tank(100, 195, 0, spend(95)), tank(300, 205, 180, spend(95)), tank(200, 50, 0, spend(95))
    ),
    "dead-winner": Scenario(
        tank(100, 200, 0, phases((0, spend(3)), (160, spend(99)))),
        tank(200, 200, 0, IDLE),
        tank(100, 50, 0, IDLE),
        tank(300, 50, 0, spend(20)),
        inactivity=0,
    ),
    "friendly-fire": Scenario(
        tank(50, 200, 0, steady(firepower=3, bulletColor="#FF8000"), team="red"),
        tank(150, 200, 0, IDLE, team="red", droid=True),
        tank(350, 200, 90, IDLE),
    ),
    "twin-duel": Scenario(
        tank(100, 100, 30, gunner(2.2, speed=4, turn_rate=5), team="red"),
        tank(100, 300, 0, rammer(firepower=3), team="red", droid=True),
        tank(400, 100, 120, gunner(3), team="blue"),
        tank(400, 300, 200, erratic, team="blue", droid=True),
        size=(500, 400),
        rounds=2,
    ),
}

SCENARIOS = STAGED | {f"seed-{seed}": seeded(seed) for seed in range(1, 16)}
