"""Accounts, their credentials and their quotas. test_access.py tries each route as each role."""

import itertools
import json

import pytest
from harness import PROJECT
from harness.ladders import events_of, remote_bot
from harness.robots import robot_jar
from harness.server import Client, Server, body_of, detail_of
from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect

PASSWORD = "correct horse battery"


def test_lists_streams_and_observers_hide_what_is_private(idle_server):
    api = idle_server.api
    alice, bob = api.author("alice"), api.author("bob")
    streams = [events_of(client, types="match,batch") for client in (alice, bob)]
    shown = alice.upload(robot_jar("service.Talker"))["id"]
    hidden = alice.upload(robot_jar("service.Talker", "2"), private=True)["id"]
    private = alice.queue(hidden, shown)
    other = alice.upload(robot_jar("service.Talker", "3"), private=True)["id"]
    alice.make("comparisons", candidate=hidden, baseline=other, opponents=[shown])
    alice.make("tokens", name="spare")
    public = bob.queue(shown, shown)
    for stream, is_owner in zip(streams, (True, False), strict=True):
        heard = list(itertools.takewhile(lambda e: e.get("match_id") != public["id"], stream))
        assert {event["type"] for event in heard} == ({"match", "batch"} if is_owner else set())
    assert [match["id"] for match in bob.items("matches")] == [public["id"]]
    assert bob.items("matches", bot=hidden) == bob.items("batches") == []
    assert [bot["version"] for bot in bob.items("bots", owner="alice")] == ["1.0"]
    assert bob.queue("service.Talker", "service.Talker")["entrants"][0]["version"] == "1.0"
    refusal = detail_of(bob.post("matches", json={"bots": ["service.Talker 2"] * 2}), 422)
    assert refusal.endswith('did you mean "service.Talker 1.0"?')
    assert [token["account"] for token in bob.items("tokens")] == ["bob"]
    assert alice.post(f"matches/{public['id']}/cancel").status_code == 403

    def observe(client):
        with connect(f"{idle_server.ws_url}/matches/{private['id']}", proxy=None) as link:
            session = json.loads(link.recv())["sessionId"]
            secret = client.session.headers["Authorization"].split()[1]
            link.send(
                json.dumps({"type": "ObserverHandshake", "sessionId": session, "secret": secret})
            )
            return json.loads(link.recv())["type"]

    assert observe(alice) == "BotListUpdate"
    with pytest.raises(ConnectionClosed, match="there is no match"):
        observe(bob)


def test_names_files_and_logs_are_their_owners_until_published(database):
    with Server(None, "--database", database, "--workers", 1) as server:
        api, anonymous = server.api, Client(server.url, None)
        alice, bob = api.author("alice"), api.author("bob")
        hers, his = (
            alice.upload(robot_jar("service.Talker")),
            bob.upload(robot_jar("probe.Counter")),
        )
        assert "another account" in detail_of(
            bob.post("bots?private=false", data=robot_jar("service.Talker", "9")), 403
        )
        posing = {"kind": "remote", "name": "SERVICE.talker", "version": "1"}
        assert bob.post("bots?private=false", json=posing).status_code == 403
        match = bob.play(hers["id"], his["id"], rounds=1)
        logs, file = f"matches/{match['id']}/logs", f"bots/{hers['id']}/file"

        def seats(client):
            return {entry["seat"] for entry in client.items(logs)}

        assert (seats(alice), seats(bob), seats(api)) == ({0}, {1}, {0, 1})
        assert (bob.get(logs, seat=0).status_code, anonymous.get(logs).status_code) == (403, 401)
        assert (bob.get(file).status_code, anonymous.get(file).status_code) == (403, 401)
        assert bob.patch(f"bots/{hers['id']}", public_file=True).status_code == 403
        refusal = alice.patch(f"bots/{hers['id']}", private=True)
        assert f"it is in match {match['id']}" in detail_of(refusal, 409)
        assert alice.patch(f"bots/{hers['id']}", public_file=True, public_logs=True).ok
        assert (seats(anonymous), seats(bob), anonymous.get(file).status_code) == ({0}, {0, 1}, 200)

        assert alice.patch(f"bots/{hers['id']}", owner="bob").status_code == 403
        assert body_of(api.patch(f"bots/{hers['id']}", owner="bob"), 200)["name_holder"] == "bob"
        assert bob.upload(robot_jar("service.Talker", "9"), private=False)["owner"] == "bob"


def test_quotas(idle_server):
    api = idle_server.api
    alice = api.author("alice", quota_bots=2, quota_matches=3)
    bot, spare = (alice.upload(robot_jar("service.Talker", v))["id"] for v in "12")
    assert "3 bots, past your quota of 2" in detail_of(
        alice.post("bots", data=robot_jar("probe.Counter")), 403
    )
    assert alice.upload(robot_jar("service.Talker", "1"))["id"] == bot
    assert alice.delete(f"bots/{spare}").status_code == 204
    remote_bot(alice, "Far")

    batch = {"bots": [bot], "opponents": [bot], "repeats": 3}
    first = alice.queue(bot, bot)
    assert "4 waiting matches" in detail_of(alice.post("batches", json=batch), 403)
    alice.make(f"matches/{first['id']}/cancel")
    alice.make("batches", **batch)
    assert alice.post("matches", json={"bots": [bot, bot]}).status_code == 403
    assert alice.delete(f"bots/{bot}").status_code == 409

    assert alice.patch("accounts/alice", quota_bots=9).status_code == 403
    changed = body_of(api.patch("accounts/alice", quota_bots=None, quota_storage_mb=0), 200)
    assert (changed["quota_bots"], changed["used_bots"], changed["used_matches"]) == (1000, 2, 3)
    assert "MiB of uploads" in detail_of(alice.post("bots", data=robot_jar("probe.Counter")), 403)


def test_passwords_sessions_tokens_and_the_audit_trail(server, idle_server, database_name):
    api, browser, other = (
        idle_server.api,
        Client(idle_server.url, None),
        Client(idle_server.url, None),
    )
    assert "closed" in detail_of(
        browser.post("accounts", json={"name": "a", "password": PASSWORD}), 403
    )
    assert "8 to" in detail_of(
        api.post("accounts", json={"name": "alice", "password": "short"}), 422
    )
    api.make("accounts", name="alice", password=PASSWORD)
    assert server.sql("SELECT password_hash FROM account WHERE id > 1", database_name).startswith(
        "$argon2id$"
    )

    wrong = [{"account": "alice", "password": "wrong"}, {"account": "nobody", "password": PASSWORD}]
    assert len({detail_of(browser.post("session", json=each), 401) for each in wrong}) == 1
    for client in (browser, other):
        signed_in = client.post("session", json={"account": "Alice", "password": PASSWORD})
    assert "HttpOnly; SameSite=Lax" in signed_in.headers["Set-Cookie"]
    assert browser.read("session")["account"]["name"] == "alice"
    for headers in (
        {"Sec-Fetch-Site": "same-site"},
        {"Origin": "http://localhost:1"},
        {"Origin": "null"},
    ):
        assert "another site" in detail_of(
            browser.post("tokens", json={"name": "x"}, headers=headers), 403
        )
    token = body_of(browser.post("tokens", json={"name": "ci"}, headers={"Origin": api.url}), 201)
    by_password = Client(api.url, None).make(
        "tokens", name="cli", account="alice", password=PASSWORD
    )
    assert Client(api.url, token["token"]).get("tokens").ok
    browser.delete(f"tokens/{token['id']}")
    server.sql(f"UPDATE token SET expires_at = now() WHERE id = {by_password['id']}", database_name)
    for each in (token, by_password):
        assert Client(api.url, each["token"]).get("tokens").status_code == 401

    assert browser.patch("accounts/alice", password="another password").status_code == 403
    assert browser.patch(
        "accounts/alice", password="another password", current_password=PASSWORD
    ).ok
    assert other.read("session")["account"] is None
    cookie = browser.session.cookies["tankard_session"]
    browser.delete("session")
    assert browser.request("GET", "tokens", cookies={"tankard_session": cookie}).status_code == 401

    assert api.patch("accounts/admin", disabled=True).status_code == 409
    api.patch("accounts/alice", role="admin")
    Client(api.url, None).make("tokens", name="new", account="alice", password="another password")
    trail = [(entry["method"], entry["path"], entry["request"]) for entry in api.items("audit")]
    assert trail == [
        ("POST", "/api/v1/tokens", {"name": "new", "account": "alice", "password": "(hidden)"}),
        ("PATCH", "/api/v1/accounts/alice", {"role": "admin"}),
        ("POST", "/api/v1/accounts", {"name": "alice", "password": "(hidden)"}),
    ]


def test_registration_by_invitation_and_open(database):
    flags = ["--database", database, "--workers", 0, "--registration"]
    with Server(None, *flags, "invitation", "--members-only") as server:
        guest = Client(server.url, None)

        def register(name, **fields):
            return guest.post("accounts", json={"name": name, "password": PASSWORD, **fields})

        code = server.api.make("invitations", note="a friend")["invitation"]
        assert register("alice").status_code == register("alice", invitation="x").status_code == 403
        assert register("alice", invitation=code, role="admin").status_code == 403
        assert body_of(register("alice", invitation=code), 201)["role"] == "author"
        assert "used" in detail_of(register("bob", invitation=code), 403)
        assert server.api.items("invitations")[0]["used_by"] == "alice"
        for path in ("bots", "matches", "ladders", "tournaments", "events"):
            assert guest.get(path).status_code == 401
    with Server(None, *flags, "open", "--public-url", "https://example.org/") as server:
        guest = Client(server.url, None)
        assert (register("bob").status_code, register("bob").status_code) == (201, 409)
        signed_in = guest.post("session", json={"account": "bob", "password": PASSWORD})
        assert signed_in.headers["Set-Cookie"].endswith("; Secure")


def test_a_database_from_before_accounts_becomes_the_admins(server, database, database_name):
    scripts = sorted((PROJECT / "schema/migrations").glob("00[123]_*.sql"))
    server.sql("".join(script.read_text() for script in scripts), database_name)
    server.sql(
        """CREATE TABLE migration AS SELECT generate_series(1, 3) AS version;
           INSERT INTO token (name, sha256) VALUES ('admin', sha256('the-old-token'));
           INSERT INTO bot (name, version, kind, team, members, author, description, webpage,
                            secret_sha256)
           SELECT name, '1', 'remote', false, '[{"name": "x", "version": "1", "advanced": false,
                  "droid": false, "sentry": false}]', '', '', '', name::bytea
             FROM unnest('{Twin,TWIN}'::text[]) name;
           INSERT INTO match (settings, rules_version) VALUES ('{}', '1');
           INSERT INTO entrant (match_id, ordinal, bot_id) VALUES (1, 0, 1), (1, 1, 2)""",
        database_name,
    )
    with Server(None, "--database", database, "--workers", 0, TANKARD_ADMIN_TOKEN=None) as upgraded:
        api = Client(upgraded.url, "the-old-token")
        assert api.read("session")["account"]["role"] == "admin"
        assert [each["owner"] for each in api.items("bots") + api.items("matches")] == ["admin"] * 3
        assert api.queue(1, 2)["id"] == 2
