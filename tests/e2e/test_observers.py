"""Matches in the official protocol: as a .battle.gz file, and streamed to observers."""

import contextlib
import json
import socket

import pytest
import requests
from harness.marks import lengthy
from harness.native import register
from harness.observed import MESSAGES, check_message, export_of
from harness.official_server import join
from harness.server import TOKEN, Server, detail_of, eventually
from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect

MELEE = ["sampleteam.MyFirstTeam", "sample.RamFire", "sample.Crazy", "sample.TrackFire"]


@pytest.fixture(scope="module", params=["classic", "tank-royale"])
def melee(server, request):
    settings = {"rules": request.param, "rounds": 2, "seed": 1, "turn_budget_ms": 0}
    return server.api.play(*MELEE, width=600, height=600, **settings)


def watch(server, match, query="?tps=-1"):
    return join(f"{server.ws_url}/matches/{match['id']}{query}", "Observer")


def test_an_export_has_every_field_that_the_gui_requires(api, melee):
    messages = export_of(api, melee)
    for message in messages:
        check_message(message)
    kinds = {each["type"] for message in messages for each in [message, *message.get("events", [])]}
    assert MESSAGES.keys() - kinds <= {"GameAbortedEvent", "BulletHitBulletEvent"}

    ticks = [message for message in messages if "botStates" in message]
    assert len(ticks) == melee["turns"]
    assert len(ticks[0]["botStates"]) == 8 > len(ticks[-1]["botStates"])
    [frame] = api.items(f"matches/{melee['id']}/rounds/1/frames", **{"from": 40, "to": 40})
    assert [state["x"] for state in ticks[39]["botStates"]] == [t["x"] for t in frame["tanks"]]
    ranked = sorted(melee["results"], key=lambda row: row["rank"])
    assert [(row["name"], row["totalScore"]) for row in messages[-1]["results"]] == [
        (row["name"], row["score"]) for row in ranked
    ]


def test_an_observer_hears_what_the_export_holds(server, api, melee):
    observer = watch(server, melee)
    assert observer.farewell() == (1000, "the match is over")
    assert observer.heard[1]["type"] == "BotListUpdate"
    assert json.loads(json.dumps(observer.heard[2:])) == export_of(api, melee)


def test_an_observer_follows_a_running_match_until_it_is_cancelled(server, api):
    match = api.queue("sample.Fire", "sample.TrackFire", rounds=10000)
    assert "wait for it" in detail_of(api.get(f"matches/{match['id']}/replay.battle.gz"), 409)
    observer = watch(server, match)
    observer.receive("RoundEndedEventForObserver")
    api.post(f"matches/{match['id']}/cancel")
    assert observer.farewell()[0] == 1000
    assert observer.heard[-1] == export_of(api, match)[-1] == {"type": "GameAbortedEvent"}


def test_an_observer_may_only_listen(server, melee):
    observer = watch(server, melee, "?tps=1")
    observer.receive("TickEventForObserver")
    observer.send("ChangeTps", tps=-1)
    assert "controlled through the REST API" in observer.farewell()[1]
    assert len(observer.heard) < 200


@pytest.mark.parametrize(
    ("path", "reason"),
    [("", "/matches/ID"), ("/matches/999999", "no match 999999"), ("/matches/1?tps=0", "tps must")],
)
def test_a_bad_request_is_closed_with_a_reason(server, path, reason):
    code, said = join(server.ws_url + path, "Observer").farewell()
    assert code == 1008
    assert reason in said


def test_plain_http_is_told_what_the_port_is_for(server):
    with requests.Session() as plain:
        plain.trust_env = False
        assert "speaks WebSocket" in plain.get(server.ws_url.replace("ws:", "http:")).text


@lengthy
def test_a_client_that_never_reads_is_dropped_while_others_are_served(server, api):
    match = api.play(*MELEE, rounds=8)
    address = ("127.0.0.1", int(server.ws_url.rpartition(":")[2]))
    with (
        socket.create_connection(address) as mute,
        connect(f"{server.ws_url}/matches/{match['id']}?tps=-1", max_queue=1, proxy=None) as deaf,
    ):
        greeting = json.loads(deaf.recv())
        deaf.send(json.dumps({"type": "ObserverHandshake", "sessionId": greeting["sessionId"]}))
        assert watch(server, match).farewell()[0] == 1000
        server.await_output(f"an observer of match {match['id']} .* left unread")
        assert mute.recv(100) == b""
        deaf.close_socket()


def is_admitted(observer):
    try:
        return bool(observer.receive("BotListUpdate"))
    except ConnectionClosed:
        return False


def test_observers_and_silent_clients_leave_room_for_bots(database):
    with (
        Server(None, "--database", database, "--workers", 1) as server,
        contextlib.ExitStack() as held,
    ):
        bots = [register(server.api, name) for name in ("Here", "Away")]
        url = f"{server.ws_url}/matches/{server.api.queue(*(bot['id'] for bot in bots))['id']}"
        observers = []
        for count, secret, refusal in [
            (96, {}, "limit of 96 observers without an API token"),
            (32, {"secret": TOKEN}, "limit of 128 observers;"),
        ]:
            for _ in range(count):
                observers.append(held.enter_context(join(url, "Observer", **secret)))
                assert is_admitted(observers[-1])
            code, said = join(url, "Observer", **secret).farewell()
            assert code == 1013
            assert refusal in said

        # Half-way through its handshake, a bot outlasts a flood from another address.
        slow = held.enter_context(connect(server.ws_url, proxy=None))
        session_id = json.loads(slow.recv())["sessionId"]
        address = ("127.0.0.1", int(server.ws_url.rpartition(":")[2]))
        flood = [
            held.enter_context(socket.create_connection(address, 60, ("127.0.0.2", 0)))
            for _ in range(100)
        ]
        assert [silent.recv(1) for silent in flood[:37]] == [b""] * 37
        answer = {"type": "BotHandshake", "sessionId": session_id, "secret": bots[0]["secret"]}
        slow.send(json.dumps(answer))
        eventually(lambda: server.api.read(f"bots/{bots[0]['id']}")["online"])

        observers[0].close()
        eventually(lambda: is_admitted(held.enter_context(join(url, "Observer"))))
