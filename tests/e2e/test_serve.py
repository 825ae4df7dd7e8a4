"""`tankard serve` as its operator meets it: starting, stopping, tokens and the embedded cluster."""

import json
import os
import pwd
import re
import signal
import subprocess
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from harness.server import (
    Client,
    Server,
    detail_of,
    environment,
    eventually,
    is_alive,
    run_tankard,
)

ANY_PORT = ["--listen", "127.0.0.1:0"]


def paste_commands(server, **variables):
    """Runs the curl lines of the greeting as a user would."""
    lines = re.findall(r"^  (curl .*)$", server.await_output(r"(?s).*35}'\n")[0], re.MULTILINE)
    shell = environment(no_proxy="*", **variables)
    outputs = [subprocess.run(x, shell=True, env=shell, capture_output=True).stdout for x in lines]
    return [json.loads(output) for output in outputs]


def read_recording(api, match):
    rounds = api.items(f"matches/{match['id']}/rounds")
    return [api.get(f"matches/{match['id']}/rounds/{each['round']}/frames") for each in rounds]


def test_first_start_then_a_restart_serves_the_same_bytes(tmp_path):
    # Too deep for a socket's address, and closed to any other account.
    data = tmp_path / ("a folder, 'quoted' " + "x" * 100) / "data"
    tmp_path.chmod(0o700)
    with Server(data, "--samples", TANKARD_ADMIN_TOKEN=None) as first:
        played, queued = paste_commands(first)
        token = re.search(r"Admin token: (\S+)", first.output)[1]
        api = Client(first.url, token)
        assert api.post(f"matches/{queued['id']}/cancel").ok
        played = api.wait(played)
        assert (played["state"], queued["rounds"]) == ("finished", 35)

        before = read_recording(api, played)
        rounds = api.items(f"matches/{played['id']}/rounds")
        assert len(rounds) == played["rounds"]
        for each, response in zip(rounds, before, strict=True):
            served = [(frame["round"], frame["turn"]) for frame in response.json()["items"]]
            assert served == [(each["round"], turn) for turn in range(1, each["turns"] + 1)]
        bots = api.items("bots")
        postgres = first.postgres_pid()
        first.stop(signal.SIGINT)
    assert not is_alive(postgres)

    with Server(data, "--samples", "--workers", 0, TANKARD_ADMIN_TOKEN=None) as second:
        api = Client(second.url, token)
        assert [r.content for r in read_recording(api, played)] == [r.content for r in before]
        assert (api.items("bots"), len(api.items("matches"))) == (bots, 2)
        latest, another = paste_commands(second, TANKARD_TOKEN=token)
        assert (latest["id"], another["state"]) == (queued["id"], "queued")
        assert token not in second.output
        assert "TANKARD_NEW_TOKEN" in second.output


def test_the_cluster_survives_kills(tmp_path):
    with Server(tmp_path, "--samples", "--workers", 1) as server:
        api = server.api
        api.post("matches/1/cancel")
        match = api.queue("sample.Walls", "sample.SpinBot", rounds=10000)
        played = api.until(match, lambda m: m["rounds_played"] > 0)["rounds_played"]

        os.kill(server.postgres_pid(), signal.SIGKILL)
        eventually(lambda: "database is back" in server.output)
        later = api.until(match, lambda m: m["rounds_played"] > played + 5)
        assert later["attempt"] == 1
        assert len(api.items(f"matches/{match['id']}/rounds")) >= later["rounds_played"]

        postgres = server.postgres_pid()
        server.stop(signal.SIGKILL)
    with Server(tmp_path, "--workers", 0) as server:
        assert not is_alive(postgres)
        assert server.api.read(f"matches/{match['id']}")["rounds_played"] > played

        # As in a power cut, after which some other process has PostgreSQL's old id.
        postgres = server.postgres_pid()
        server.freeze()
        os.kill(postgres, signal.SIGKILL)
        server.stop(signal.SIGKILL)
    pid_file = tmp_path / "postgres/data/postmaster.pid"
    pid_file.write_text(pid_file.read_text().replace(str(postgres), str(os.getpid()), 1))
    with Server(tmp_path, "--workers", 0) as server:
        assert len(server.api.items("matches")) == 2


@pytest.mark.parametrize(
    ("given", "origin"),
    [
        ("HTTPS://Example.org:443/", "https://example.org"),
        ("http://[::1]:8080", "http://[::1]:8080"),
    ],
)
def test_the_public_url_is_spelled_as_a_browser_would(database, given, origin):
    flags = ["--database", database, "--workers", 0, "--sign-in-link", "--public-url", given]
    with Server(None, *flags) as running:
        running.await_output(re.escape(f"{origin}/"))


def test_the_cluster_is_private(server):
    assert server.sql("SHOW listen_addresses") == ""
    assert (server.data / "postgres").stat().st_mode & 0o777 == 0o700
    owner = Path(f"/proc/{server.postgres_pid()}").stat().st_uid
    assert owner == (os.geteuid() or pwd.getpwnam("postgres").pw_uid)


def test_a_folder_or_port_in_use_is_refused(server, database):
    second = run_tankard("serve", *ANY_PORT, "--data", server.data)
    assert second.returncode == 1
    assert f"another Tankard (process {server.process.pid})" in second.stderr

    address = server.url.removeprefix("http://")
    clash = run_tankard("serve", "--database", database, "--workers", 0, TANKARD_LISTEN=address)
    assert clash.returncode == 1
    assert f"cannot listen on {address}" in clash.stderr
    with Server(None, "--database", database, "--workers", 0, TANKARD_ADMIN_TOKEN=None) as retry:
        retry.await_output("Admin token: ")


def test_a_lost_token_is_replaced_and_none_is_stored(server, database, database_name):
    def accepts(running, token):
        return Client(running.url, token).get("bots").ok

    flags = [None, "--database", database, "--workers", 0]
    with Server(*flags, TANKARD_ADMIN_TOKEN="the-first-of-two-tokens") as first:
        assert accepts(first, "the-first-of-two-tokens")
    with Server(*flags, TANKARD_ADMIN_TOKEN=None, TANKARD_NEW_TOKEN=1) as second:
        made = second.await_output(r"Admin token: (\S+)\n")[1]
        assert accepts(second, made)
        assert not accepts(second, "the-first-of-two-tokens")
    stored = server.sql("SELECT encode(sha256, 'escape'), * FROM token", database_name)
    assert made not in stored


def test_servers_starting_together_migrate_once(server, database, database_name):
    def start_and_stop(_):
        with Server(None, "--database", database, "--workers", 0) as running:
            return running.api.items("bots")

    with ThreadPoolExecutor(3) as threads:
        assert list(threads.map(start_and_stop, range(3))) == [[], [], []]

    server.sql("INSERT INTO migration VALUES (999)", database_name)
    for command in (["serve", *ANY_PORT], ["worker"]):
        older = run_tankard(*command, TANKARD_DATABASE=database)
        assert older.returncode == 1
        assert "schema version 999" in older.stderr


def test_while_the_database_is_away_the_answer_is_503(server, idle_server, database_name):
    api = idle_server.api
    sessions = f"pg_stat_activity WHERE datname = '{database_name}'"
    cut_off = f"SELECT pg_terminate_backend(pid, 9000) FROM {sessions}"
    server.sql(cut_off)
    assert api.items("bots") == []

    server.sql(f"ALTER DATABASE {database_name} ALLOW_CONNECTIONS false")
    server.sql(cut_off)
    for path in ("/readyz", "matches"):
        assert database_name not in detail_of(api.get(path), 503)
    assert api.read("/healthz") == {"status": "ok"}
    server.sql(f"ALTER DATABASE {database_name} ALLOW_CONNECTIONS true")
    assert api.items("matches") == []


@pytest.mark.parametrize(
    ("arguments", "variables", "status", "cause"),
    [
        (["serve", "--listen", "7650"], {}, 2, "HOST:PORT"),
        (["serve", "--listen", "127.0.0.1:99999"], {}, 2, "HOST:PORT"),
        (["serve", "--public-url", "example.org"], {}, 2, "such as https://example.org"),
        (["serve", "--public-url", "https://example.org/a"], {}, 2, "no path"),
        (["serve"], {"TANKARD_WORKERS": "many"}, 2, "TANKARD_WORKERS"),
        (["serve"], {"TANKARD_ADMIN_TOKEN": "two words"}, 2, "without spaces"),
        (["serve", "--database", "postgresql://me:hunter2@[/x"], {}, 2, "malformed"),
        (["serve", "--data", __file__], {}, 1, "Not a directory"),
        (["worker"], {}, 2, "--database"),
        (["worker", "--database", "host=/nonexistent"], {}, 1, "cannot reach the database"),
    ],
)
def test_bad_settings_are_named(tmp_path, arguments, variables, status, cause):
    safe = {"TANKARD_DATA": tmp_path / "unused", "TANKARD_LISTEN": ANY_PORT[1]}
    outcome = run_tankard(*arguments, **safe, **variables)
    assert (outcome.returncode, outcome.stdout) == (status, "")
    assert cause in outcome.stderr
    assert "hunter2" not in outcome.stderr
    assert not (tmp_path / "unused").exists()
