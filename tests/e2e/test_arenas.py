"""Matches on arenas that behave as the test wants. test_official_server.py has a real one."""

import ssl
import subprocess
from concurrent.futures import ThreadPoolExecutor

import pytest
from harness.fake_arena import LAST_TURN, FakeArena
from harness.marks import lengthy
from harness.robots import robot_jar
from harness.server import Client, Process, Worker, body_of, detail_of

DUEL = ["sample.Walls", "sample.Fire"]
SECRETS = {"bot_secret": "sesame", "controller_secret": "sesame"}


def add_arena(api, arena, **secrets):
    name = f"port-{arena.url.rpartition(':')[2]}"
    body_of(api.post("arenas", json={"name": name, "url": arena.url} | SECRETS | secrets), 201)
    return name


def test_an_arena_plays_one_game_at_a_time_across_workers(server, api):
    with FakeArena() as arena, Worker(server.database()):
        name = add_arena(api, arena)
        matches = [api.queue(*DUEL, arena=name, rounds=1) for _ in range(4)]
        for match in map(api.wait, matches):
            expected = {"arena": name, "rules_version": "9.9", "seed": None, "turns": LAST_TURN}
            assert match | expected | {"attempt": 1} == match
            assert [(row["score"], row["firsts"]) for row in match["results"]] == [(61, 1), (0, 0)]
        assert arena.games == ["started", "ended"] * 4
    last = api.items(f"matches/{match['id']}/rounds/1/frames")[-1]
    assert [(tank["x"], tank["alive"]) for tank in last["tanks"]] == [(200, True), (100, False)]


def test_a_slow_robot_skips_turns_and_holds_up_nobody(api):
    """This arena waits for every intent, so a skipped turn means that we went on without it."""
    slow = api.upload(robot_jar("probe.Slowpoke", "arena"))["id"]
    with FakeArena() as arena:
        settings = {"arena": add_arena(api, arena), "rounds": 1, "turn_timeout_ms": 200}
        match = api.play(slow, "sample.Fire", **settings)
    assert match["results"][0]["skipped_turns"] > 0
    assert [row["outcome"] for row in match["results"]] == ["ok", "ok"]


@pytest.mark.parametrize(
    ("fault", "secrets", "cause"),
    [
        ("dies", {}, "lost the arena as controller"),
        pytest.param("silent", {}, "did not start the game", marks=lengthy),
        (None, {"bot_secret": "stale"}, "as a bot: it closed the connection: Wrong secret"),
    ],
)
def test_an_arenas_fault_is_retried_and_then_reported(api, fault, secrets, cause):
    with FakeArena(fault) as arena:
        match = api.wait(api.queue(*DUEL, arena=add_arena(api, arena, **secrets), rounds=1))
    assert (match["state"], match["attempt"], match["results"]) == ("failed", 3, None)
    assert cause in match["error"]


def test_arenas_keep_their_secrets_and_refuse_what_they_cannot_do(api):
    arena = {"name": "spare", "url": "ws://localhost:9"}
    created = body_of(api.post("arenas", json=arena | SECRETS), 201)
    moved = body_of(api.post("arenas", json=arena | {"url": "ws://localhost:10"}), 200)
    assert moved == created | {"url": "ws://localhost:10"}
    assert moved in api.items("arenas", limit=1)
    twin = api.post("arenas", json={"name": "twin", "url": moved["url"]})
    assert "another arena" in detail_of(twin, 409)
    for change, cause in [({"url": "ftp://a"}, "not a URL"), ({"name": "A b"}, "name must be")]:
        assert cause in detail_of(api.post("arenas", json=arena | change), 422)
    for settings, cause in [
        ({"arena": "nowhere"}, 'no arena "nowhere"'),
        ({"arena": 1}, "arena must be"),
        ({"seed": 1}, "seed cannot be set"),
        ({"rules": "classic"}, "only tank-royale rules"),
    ]:
        request = {"bots": DUEL, "arena": "spare"} | settings
        assert cause in detail_of(api.post("matches", json=request), 422)


def test_registering_one_arena_many_times_at_once_is_no_conflict(server):
    with ThreadPoolExecutor(8) as threads:
        for port in range(20, 40):
            arena = {"name": f"racing-{port}", "url": f"ws://localhost:{port}"}
            calls = [
                threads.submit(Client(server.url).post, "arenas", json=arena) for _ in range(8)
            ]
            assert sorted(call.result().status_code for call in calls) == [200] * 7 + [201]


def test_wss_needs_a_trusted_certificate(tmp_path):
    certificate, key = tmp_path / "certificate.pem", tmp_path / "key.pem"
    request = ["openssl", "req", "-x509", "-newkey", "rsa:2048", "-nodes", "-subj", "/CN=localhost"]
    subprocess.run([*request, "-keyout", key, "-out", certificate], check=True, capture_output=True)
    tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    tls.load_cert_chain(certificate, key)
    with FakeArena(tls=tls) as arena:
        arguments = ["pool", "--server", arena.url, "--secret", "sesame", "sample.Fire"]
        with Process(arguments, "cannot reach .* trying again in 2 s", {}):
            assert not arena.bots
        with Process(arguments, "connected to", {"SSL_CERT_FILE": certificate}):
            pass
