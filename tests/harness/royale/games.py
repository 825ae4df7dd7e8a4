"""Plays a scenario on the official server, plays the same intents on our engine, and keeps games.

A game is a dict:
    server   the official server's version
    setup    width, height, gun_cooling, inactivity_turns, rounds, and tanks (side, droid, start)
    order    the seats in the order the server processed them
    intents  by round, turn and seat: a BotIntent's fields, or None for silence
    facts    by round: what the server answered
"""

import json
import lzma
import subprocess

from harness import BUILD, PROJECT
from harness.official_server import SteppedGame, game_setup
from harness.royale import facts, ticks

RECORDING = PROJECT / "tests" / "data" / "tank-royale-games.json.xz"
ENGINE = BUILD / "checked" / "tests" / "tools" / "royale_script"


def play_officially(server, scenario):
    setup = scenario.setup
    controller = server.controller()
    bots = [_join(server, setup["tanks"], seat) for seat in range(len(setup["tanks"]))]
    rules = game_setup(
        arenaWidth=setup["width"],
        arenaHeight=setup["height"],
        gunCoolingRate=setup["gun_cooling"],
        maxInactivityTurns=setup["inactivity_turns"],
        numberOfRounds=setup["rounds"],
    )
    stepped = SteppedGame(controller, bots, rules)
    game = {
        "server": controller.server_handshake["version"],
        "setup": setup,
        "order": [stepped.ids.index(state["id"]) for state in stepped.tick["botStates"]],
        "intents": [],
        "facts": [],
    }
    for number in range(setup["rounds"]):
        if number > 0:
            stepped.step()
        intents, frames = _play_round(stepped, scenario.pilots(number))
        scores = _read_round_end(stepped, setup["tanks"], frames[-1])
        game["intents"].append(intents)
        game["facts"].append(facts.facts_of(frames, scores))
    for client in [*bots, controller]:
        client.close()
    return game


def _join(server, tanks, seat):
    tank = tanks[seat]
    start = {key: tank[key] for key in ("x", "y", "direction")}
    side = tank["side"]
    team = {"teamId": side + 1, "teamName": f"side {side}", "teamVersion": "1"}
    in_team = sum(other["side"] == side for other in tanks) > 1
    extras = team if in_team else {}
    return server.bot(f"side {side}", initialPosition=start, isDroid=tank["droid"], **extras)


def _play_round(stepped, pilots):
    seats = {bot_id: seat for seat, bot_id in enumerate(stepped.ids)}
    intents = [[None] * len(pilots)]
    frames = [ticks.frame_of(stepped.tick, seats)]
    while stepped.round_results is None:
        living = {tank["seat"] for tank in frames[-1]["tanks"] if tank["alive"]}
        intents.append(
            [pilot(frames[-1]) if seat in living else None for seat, pilot in enumerate(pilots)]
        )
        stepped.step(intents[-1])
        frames.append(ticks.frame_of(stepped.tick, seats))
    return intents, frames


def _read_round_end(stepped, tanks, last_frame):
    """Only bots are told who won, and what each member of a team scored."""
    seats = []
    for seat, bot in enumerate(stepped.bots):
        kinds = ("TickEventForBot", "RoundEndedEventForBot")
        while "results" not in (message := bot.receive(*kinds)):
            if any(event["type"] == "WonRoundEvent" for event in message["events"]):
                assert message["turnNumber"] == last_frame["turn"]
                last_frame["events"].append({"type": "round_won", "seat": seat})
        seats.append(_card(message["results"]))
    rows = {row["name"]: _card(row) for row in stepped.round_results}
    sides = [rows[f"side {side}"] for side in range(tanks[-1]["side"] + 1)]
    return {"seats": seats, "sides": sides}


def _card(results):
    others = ("id", "name", "version", "isTeam", "rank")
    return {field: value for field, value in results.items() if field not in others}


def play_on_engine(game):
    """Our facts for each round of the game."""
    script = json.dumps({key: game[key] for key in ("setup", "order", "intents")})
    output = subprocess.run([ENGINE], input=script, stdout=subprocess.PIPE, text=True, check=True)
    rounds, frames = [], []
    for line in map(json.loads, output.stdout.splitlines()):
        if "turn" in line:
            frames.append(line)
        else:
            rounds.append(facts.facts_of(frames, line))
            frames = []
    return [*rounds, facts.facts_of(frames, None)] if frames else rounds


def save(games):
    packed = {
        name: game | {"facts": [facts.pack(each) for each in game["facts"]]}
        for name, game in games.items()
    }
    text = json.dumps(packed, separators=(",", ":"))
    RECORDING.write_bytes(lzma.compress(text.encode(), preset=9 | lzma.PRESET_EXTREME))


def load():
    return {
        name: game | {"facts": [facts.unpack(each) for each in game["facts"]]}
        for name, game in json.loads(lzma.decompress(RECORDING.read_bytes())).items()
    }
