"""Tankard with the official Tank Royale server: as its bots, its controller, and its stand-in."""

import itertools
import os
import re
import time
from concurrent.futures import ThreadPoolExecutor

import pytest
from harness import official_server
from harness.native import bot_files, needs_java_api, register, running_bot
from harness.observed import assert_alike, export_of, normalized
from harness.official_server import addresses_of, game_setup, join
from harness.robots import make_jar, robot_jar
from harness.royale import games
from harness.server import Process, body_of

pytestmark = pytest.mark.skipif(not official_server.JAR, reason="TANK_ROYALE_SERVER_JAR is not set")

ALTERNATIONS = int(os.environ.get("WIRE_ALTERNATIONS", "6"))


@pytest.fixture(scope="module")
def official():
    with official_server.OfficialServer() as running:
        yield running


@pytest.fixture(scope="module")
def arena(server, official):
    secrets = {"bot_secret": official.bot_secret, "controller_secret": official.controller_secret}
    body_of(
        server.api.post("arenas", json={"name": "official", "url": official.url} | secrets), 201
    )
    return "official"


def pooled(official, *bots):
    arguments = ["pool", "--server", official.url, "--secret", official.bot_secret, *bots]
    return Process(arguments, "connected to", {})


def start_game(controller, bots, **setup):
    addresses = [{"host": bot["host"], "port": bot["port"]} for bot in bots]
    controller.send("ChangeTps", tps=-1)
    controller.send("StartGame", gameSetup=game_setup(**setup), botAddresses=addresses)


def await_bots(controller, count):
    while len(bots := controller.receive("BotListUpdate")["bots"]) != count:
        pass
    return bots


@needs_java_api
def test_a_pooled_robot_beats_a_bot_on_the_java_api(official, runtimes, capsys):
    robot = os.environ.get("DRUSSGT_JAR", "sample.Walls")
    rounds = 35 if "DRUSSGT_JAR" in os.environ else 5
    with (
        official.controller() as controller,
        pooled(official, robot) as pool,
        running_bot("Hunter", official.url, official.bot_secret, runtimes),
    ):
        start_game(controller, await_bots(controller, 2), numberOfRounds=rounds)
        winner, loser = controller.receive("GameEndedEventForObserver")["results"]
        report = pool.await_output(f"finished with {winner['totalScore']} points.*")[0]
    with capsys.disabled():
        print(f"\n{winner['name']} {report}, against {loser['totalScore']} in {rounds} rounds")
    assert loser["name"] == "Hunter"


def test_a_pooled_team_resets_after_an_abort_and_finishes_a_melee(official):
    bots = ["sampleteam.MyFirstTeam", "sample.SittingDuck", "sample.Fire"]
    with official.controller() as controller, pooled(official, *bots) as pool:
        listed = await_bots(controller, 7)
        start_game(controller, listed, numberOfRounds=100)
        controller.receive("RoundEndedEventForObserver")
        controller.send("StopGame")
        controller.receive("GameAbortedEvent")
        start_game(controller, listed, numberOfRounds=2)
        best, *others = controller.receive("GameEndedEventForObserver")["results"]
        pool.await_output("(?s)(finished with.*){3}")
        assert pool.output.count("the game was aborted") == 3
    assert (best["name"], best["isTeam"], len(others)) == ("sampleteam.MyFirstTeam", True, 2)
    assert best["bulletDamage"] > 0


def test_the_export_of_an_arenas_match_is_what_its_observer_heard(api, official, arena):
    hosted = api.upload(make_jar(bot_files("Gunner", version="arena")))["id"]
    with official.observer() as observer:
        match = api.play("sample.RamFire", "sampleteam.MyFirstTeam", hosted, arena=arena, rounds=2)
        observer.receive("GameEndedEventForObserver")
    assert match["rules_version"] == observer.server_handshake["version"]
    assert [row["outcome"] for row in match["results"]] == ["ok"] * 3
    ours = export_of(api, match)
    theirs = [message for message in observer.heard if message["type"] in {m["type"] for m in ours}]

    def seats_by_id(messages):
        """Starts are drawn at random, so they tell the tanks apart."""
        states = sorted(messages[2]["botStates"], key=lambda state: (state["x"], state["y"]))
        return {state["id"]: place for place, state in enumerate(states)}

    # The official server counts a dying bot's teammates among its enemies.
    ignored = {"sessionId", "gameType", "enemyCount", "stdOut", "stdErr"}
    assert len(ours) == len(theirs)
    for index, (own, other) in enumerate(zip(ours, theirs, strict=True)):
        own = normalized(own, seats_by_id(ours), ignored)
        assert_alike(own, normalized(other, seats_by_id(theirs), ignored), 0.001, f"line {index}")


def test_each_result_names_the_version_that_played(api, arena):
    for version in ("red", "blue"):
        api.upload(robot_jar("probe.Signer", version, {"probe/Signer.data/me": version}))
    versions = ["red", "blue"] * (ALTERNATIONS // 2)
    settings = {"arena": arena, "rounds": 1, "width": 400, "height": 400, "inactivity_turns": 0}
    settings["turn_timeout_ms"] = 5
    queued = [api.queue(f"probe.Signer {each}", "sample.Fire", **settings) for each in versions]
    for version, match in zip(versions, map(api.wait, queued), strict=True):
        assert (match["attempt"], match["results"][0]["version"]) == (1, version)
        assert re.findall(r"I am (\w+)", api.log(match, seat=0)) == [version]
        [frame] = api.items(f"matches/{match['id']}/rounds/1/frames", **{"from": 99, "to": 99})
        assert (frame["tanks"][0]["colors"].get("body") == "#ff0000") == (version == "red")


def follow_script(client, seat, script):
    client.receive("GameStartedEventForBot")
    client.send("BotReady")
    while "results" not in (tick := client.receive("TickEventForBot", "GameEndedEventForBot")):
        turn = tick["turnNumber"]
        time.sleep(0.002)  # Release 1.1.0 sits out its timeout if the last intent comes too soon.
        if tick["botState"]["energy"] >= 0:
            client.send("BotIntent", **(script[turn][seat] or {} if turn < len(script) else {}))
    client.close()
    return client.heard


def heard_by(clients, script):
    with ThreadPoolExecutor(len(clients)) as threads:
        return list(
            threads.map(follow_script, clients, itertools.count(), itertools.repeat(script))
        )


def start_of(tank):
    return {key: tank[key] for key in ("x", "y", "direction")}


def seat_on_tankard(server, name, setup):
    bots = [register(server.api, f"{name} {seat}") for seat in range(len(setup["tanks"]))]
    settings = {key: value for key, value in setup.items() if key != "tanks"}
    settings |= {
        "rounds": 1,
        "starts": list(map(start_of, setup["tanks"])),
        "turn_timeout_ms": 3000,
    }
    server.api.queue(*(bot["id"] for bot in bots), **settings)
    return [
        join(server.ws_url, "Bot", secret=bot["secret"], isDroid=tank["droid"])
        for bot, tank in zip(bots, setup["tanks"], strict=True)
    ]


def seat_officially(official, controller, setup):
    clients = [
        official.bot("scripted", initialPosition=start_of(tank), isDroid=tank["droid"])
        for tank in setup["tanks"]
    ]
    start_game(
        controller,
        addresses_of(controller, [client.session_id for client in clients]),
        arenaWidth=setup["width"],
        arenaHeight=setup["height"],
        gunCoolingRate=setup["gun_cooling"],
        maxInactivityTurns=setup["inactivity_turns"],
        turnTimeout=3_000_000,
    )
    return clients


CHOSEN_BY_THE_CONTROLLER = {"readyTimeout", "defaultTurnsPerSecond"}
CHOSEN_BY_THE_CONTROLLER |= {"minNumberOfParticipants", "maxNumberOfParticipants"}


def comparable(messages, ids):
    """Without what docs/native-bots.md lists as different on purpose."""
    kept = []
    for message in messages[1:]:
        if "events" in message:
            message["events"] = [e for e in message["events"] if e["type"] != "BotDeathEvent"]
            if message["botState"]["energy"] < 0 and not message["events"]:
                continue
        kept.append(normalized(message, ids, {"bulletId", "rank", *CHOSEN_BY_THE_CONTROLLER}))
    return kept


WITHOUT_TEAMS = """idle idle-droid walls head-on-ram reverse-ram bullets-head-on bullets-crossing
    radar-range fire-assist disabled-and-revived mutual-kill dead-winner"""


@pytest.mark.parametrize("name", WITHOUT_TEAMS.split())
def test_scripted_bots_hear_the_same_from_both_servers(server, official, name):
    game = games.load()[name]
    setup, script = game["setup"], game["intents"][0]
    with official.controller() as controller:
        there = heard_by(seat_officially(official, controller, setup), script)
    here = heard_by(seat_on_tankard(server, name, setup), script)
    ids = [{heard[1]["myId"]: seat for seat, heard in enumerate(each)} for each in (here, there)]
    for seat, (ours, theirs) in enumerate(zip(here, there, strict=True)):
        ours, theirs = comparable(ours, ids[0]), comparable(theirs, ids[1])
        assert [each["type"] for each in ours] == [each["type"] for each in theirs]
        assert_alike(ours, theirs, 1e-6, f"seat {seat}")
