"""Bots that connect to the WebSocket port, well-behaved or not."""

import json

import pytest
from harness.marks import lengthy
from harness.native import LANGUAGES, register, running_bot
from harness.official_server import join
from harness.robots import robot_jar
from harness.server import Process, Server, body_of, detail_of, eventually, run_tankard

PATIENT = {"turn_timeout_ms": 10000}


def await_online(api, bot, online=True):
    eventually(lambda: api.read(f"bots/{bot['id']}")["online"] == online)


@pytest.fixture
def bot(api, request):
    return register(api, request.node.name[:100])


@pytest.fixture
def client(server, api, bot):
    with join(server.ws_url, "Bot", secret=bot["secret"]) as connected:
        await_online(api, bot)
        yield connected


def enter(api, bot, client, **settings):
    """Returns the match, once the bot has its first tick."""
    match = api.queue(bot["id"], "sample.TrackFire", **{"rounds": 1} | PATIENT | settings)
    client.receive("GameStartedEventForBot")
    client.send("BotReady")
    client.receive("TickEventForBot")
    return match


@pytest.mark.parametrize("name", LANGUAGES)
def test_a_bot_on_the_official_api_plays_match_after_match(server, api, bot, runtimes, name):
    assert (bot["kind"], bot["online"], bot["sha256"]) == ("remote", False, None)
    settings = {"rounds": 2, "turn_timeout_ms": 200}
    matches = [api.queue(bot["id"], "sample.SittingDuck", **settings) for _ in range(2)]
    with running_bot(name, server.ws_url, bot["secret"], runtimes):
        for match in map(api.wait, matches):
            assert (match["attempt"], match["results"][0]["outcome"]) == (1, "ok")
            assert match["results"][0]["bullet_damage"] > 0
        await_online(api, bot)
    await_online(api, bot, online=False)


def test_a_secret_is_shown_once_kept_hashed_and_replaceable(server, api):
    request = {"json": {"kind": "remote", "name": "Once", "version": "1"}}
    request["headers"] = {"Idempotency-Key": "once"}
    bot = body_of(api.post("bots", **request), 201)
    assert "secret" not in body_of(api.post("bots", **request), 201) | api.read(f"bots/{bot['id']}")
    assert bot["secret"] not in server.sql("SELECT convert_from(body, 'UTF8') FROM receipt")
    assert "already has a version" in detail_of(api.post("bots", json=request["json"]), 409)

    renewed = body_of(api.post(f"bots/{bot['id']}/secret"), 200)
    assert join(server.ws_url, "Bot", secret=bot["secret"]).farewell()[0] == 1008
    with join(server.ws_url, "Bot", secret=renewed["secret"]):
        await_online(api, bot)
    assert "only a remote bot" in detail_of(api.post("bots/1/secret"), 409)
    assert "no upload" in detail_of(api.get(f"bots/{bot['id']}/file"), 404)
    assert "only once" in detail_of(api.post("matches", json={"bots": [bot["id"]] * 2}), 422)
    assert "kind must be" in detail_of(api.post("bots", json={"name": "A", "version": "1"}), 422)


def test_intents_merge_within_a_turn_reset_between_turns_and_repeat_when_late(api, bot, client):
    match = enter(api, bot, client, turn_timeout_ms=1500, starts=[{"x": 400, "y": 300}])
    client.send("BotIntent", turnRate=2, bodyColor="#f80", gunColor="red", stdOut="a\0\n")
    state = client.receive("TickEventForBot")["botState"]
    assert (state["turnRate"], state["bodyColor"], state.get("gunColor")) == (2, "#FF8800", None)
    assert client.receive("SkippedTurnEvent")["turnNumber"] == 2
    assert client.receive("TickEventForBot")["botState"]["turnRate"] == 2
    client.send("BotIntent", gunTurnRate=1e300)
    state = client.receive("TickEventForBot")["botState"]
    assert (state["turnRate"], state["gunTurnRate"], state["bodyColor"]) == (0, 20, "#FF8800")
    client.close()
    result = api.wait(match)["results"][0]
    assert (result["outcome"], result["skipped_turns"]) == ("crashed", 1)
    assert api.log(match, seat=0).startswith("a?\n")


def test_a_cancelled_match_is_aborted_and_the_bot_plays_on(server, api, bot, client):
    match = enter(api, bot, client)
    assert "in a match" in join(server.ws_url, "Bot", secret=bot["secret"]).farewell()[1]
    api.post(f"matches/{match['id']}/cancel")
    client.receive("GameAbortedEvent")
    enter(api, bot, client)


def test_a_new_connection_replaces_an_idle_one(server, api, bot, client):
    with join(server.ws_url, "Bot", secret=bot["secret"]) as newer:
        assert "connected again" in client.farewell()[1]
        enter(api, bot, newer)


def test_a_match_fails_if_its_bot_stays_away(database):
    with Server(None, "--database", database, "--workers", 0, "--absence", 1) as lonely:
        bots = [register(lonely.api, name) for name in ("Away", "Gone")]
        match = lonely.api.wait(lonely.api.queue(*(bot["id"] for bot in bots)))
        assert (match["state"], match["attempt"]) == ("failed", 0)
        assert "stayed away for 1 seconds" in match["error"]
        assert "no workers" in join(lonely.ws_url, "Bot", secret=bots[0]["secret"]).farewell()[1]


@pytest.mark.parametrize(
    ("role", "handshake", "reason"),
    [
        ("Bot", {"secret": "guess"}, "wrong secret"),
        ("Bot", {}, "wrong secret"),
        ("Controller", {}, "controlled through the REST API"),
        ("Stranger", {}, "a bot's or an observer's"),
    ],
)
def test_a_bad_handshake_is_refused_with_a_reason(server, role, handshake, reason):
    code, said = join(server.ws_url, role, **handshake).farewell()
    assert code == 1008
    assert reason in said


def test_another_connections_session_id_is_refused(server, bot, client):
    thief = join(server.ws_url, "Bot", secret=bot["secret"], sessionId=client.session_id)
    assert thief.farewell() == (1008, "the sessionId is not this connection's")


OFFENCES = {
    "controlled through the REST API": (1008, '{"type": "StopGame"}'),
    "not JSON": (1007, '{"type": "BotIntent", "turnRate": NaN}'),
    "real number overflow": (1007, '{"type": "BotIntent", "turnRate": 1e999}'),
    "turnRate must be a number": (1007, '{"type": "BotIntent", "turnRate": "NaN"}'),
    "not an object with a type": (1007, "[1]"),
    "nested deeper than the limit of 32": (1009, '{"type": "A", "b": ' + "[" * 32 + "]" * 32 + "}"),
    "too many values": (1009, json.dumps({"type": "BotIntent", "b": [{}] * 40000})),
    "larger than the limit of 1024 KiB": (
        1009,
        json.dumps({"type": "BotIntent", "stdOut": "x" * (1 << 20)}),
    ),
}


@pytest.mark.parametrize("reason", OFFENCES)
def test_an_offence_closes_the_connection_and_forfeits_the_match(api, bot, client, reason):
    match = enter(api, bot, client)
    code, text = OFFENCES[reason]
    client.connection.send(text)
    closed_with, said = client.farewell()
    assert closed_with == code
    assert reason in said
    assert [row["outcome"] for row in api.wait(match)["results"]] == ["violated", "ok"]
    assert reason in api.log(match, seat=0)


def test_only_an_admitted_bot_may_send_much(server, api, bot, client):
    code, said = join(server.ws_url, "Bot", secret=bot["secret"], filler="x" * 65536).farewell()
    assert (code, said) == (1009, "a message is larger than the limit of 64 KiB")
    client.send("Noise", filler='\\"[{,' * 100000)
    client.send("StopGame")
    assert "controlled through the REST API" in client.farewell()[1]


@pytest.mark.parametrize("in_match", [False, True])
def test_a_flood_is_cut_off(api, bot, client, in_match):
    if in_match:
        enter(api, bot, client)
    # As one write of masked frames, since the server may close before the last could be sent.
    text = b'{"type":"Noise"}'
    client.connection.socket.sendall((bytes([0x81, 0x80 | len(text), 0, 0, 0, 0]) + text) * 1100)
    assert "messages came" in client.farewell()[1]


@lengthy
def test_the_pool_survives_an_abort_reconnects_and_plays_faithfully(server, api, bot):
    """Our own port stands in for any Tank Royale server."""
    arguments = ["pool", "--server", server.ws_url, "sample.TrackFire"]
    with Process(arguments, "connected to", {"TANKARD_SECRET": bot["secret"]}) as pool:
        aborted = api.queue(bot["id"], "sample.SittingDuck", rounds=10000, **PATIENT)
        api.until(aborted, lambda match: match["rounds_played"] > 0)
        api.post(f"matches/{aborted['id']}/cancel")
        pool.await_output("the game was aborted")

        with join(server.ws_url, "Bot", secret=bot["secret"]) as usurper:
            pool.await_output("connected again from elsewhere; trying again in 1 s")
            assert "connected again" in usurper.farewell()[1]

        # With no turn late, the robot fights just as it does when it is seated directly.
        settings = {"rules": "tank-royale", "rounds": 3, "seed": 5, "turn_budget_ms": 0} | PATIENT
        pooled, direct = (
            api.play(first, "sample.Walls", **settings) for first in (bot["id"], "sample.TrackFire")
        )
        pool.await_output(f"finished with {pooled['results'][0]['score']} points and 0 skipped")
    assert pooled["turns"] == direct["turns"]
    assert [row["score"] for row in pooled["results"]] == [r["score"] for r in direct["results"]]


def test_a_pooled_robot_has_fresh_statics_in_each_game(server, api, bot, tmp_path):
    (tmp_path / "counter.jar").write_bytes(robot_jar("probe.Counter"))
    arguments = ["pool", "--server", server.ws_url, "--secret", bot["secret"]]
    with Process([*arguments, tmp_path / "counter.jar"], "connected to", {}):
        for _ in range(2):
            match = api.play(bot["id"], "sample.TrackFire", "sample.Fire", rounds=2, **PATIENT)
            assert [line for line in api.log(match, seat=0).splitlines() if "static" in line] == [
                f"static {n + 1}, instance 1, round {n} of 2, 2 others, as probe.Counter 1.0"
                for n in range(2)
            ]


@pytest.mark.parametrize(
    ("arguments", "complaint"),
    [
        ("sample.Fire", "name the server"),
        ("--server=http://localhost:1 sample.Fire", "not a URL such as"),
        ("--server=ws://localhost:1", "name from 1 to"),
        ("--server=ws://localhost:1 no.Such", "no.Such"),
    ],
)
def test_the_pool_names_bad_input(arguments, complaint):
    done = run_tankard("pool", *arguments.split())
    assert done.returncode == 2
    assert complaint in done.stderr
