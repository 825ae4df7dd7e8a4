"""What was stored opens whole: in a later Tankard, and after a backup and a restore."""

import shutil
import subprocess

import pytest
from harness.backups import (
    FIXTURES,
    PASSWORD,
    SCHEMA_VERSION,
    answer_of,
    assert_same_answers,
    differences,
    follow_manual,
    load_fixture,
)
from harness.official_server import join
from harness.server import Client, Server, Worker, run_tankard

VERSIONS = sorted(int(path.stem.split("-")[1]) for path in FIXTURES.glob("database-*.dump"))
STORED_TOKEN = {"TANKARD_ADMIN_TOKEN": None}


def test_the_newest_migration_has_a_fixture():
    assert SCHEMA_VERSION in VERSIONS, "run `make fixture-database`, and commit what it writes"


def test_answers_may_gain_fields_and_nothing_else():
    assert differences({"a": [{"b": 1}]}, {"a": [{"b": 1, "c": 2}]}) == []
    for changed in ({"a": [{"b": 2}]}, {"a": [{}]}, {"a": []}, {}):
        assert len(differences({"a": [{"b": 1}]}, changed)) == 1


def assert_secrets_work(server, secrets):
    assert "no workers" in join(server.ws_url, "Bot", secret=secrets["bot"]).farewell()[1]
    if "alice" in secrets:
        stranger = Client(server.url, None)
        assert len(Client(server.url, secrets["alice"]).items("bots", name="packed.Plain")) == 1
        assert stranger.items("bots", name="packed.Plain") == []
        assert stranger.get(f"/rumble/{secrets['rumble']}/Participants").ok
        assert stranger.post("session", json={"account": "alice", "password": PASSWORD}).ok


@pytest.mark.parametrize("version", VERSIONS)
def test_a_database_of_each_version_opens_whole(database, version):
    """It is loaded by pg_restore, so that the server is the one to migrate it."""
    kept = load_fixture(version)
    load = ["pg_restore", "--no-owner", "--no-privileges", "--single-transaction", "-d", database]
    subprocess.run([*load, FIXTURES / f"database-{version}.dump"], check=True)
    with Server(None, "--database", database, "--workers", 0, **STORED_TOKEN) as server:
        assert ("upgrading the database" in server.output) == (version < SCHEMA_VERSION)
        assert_same_answers(server.api, kept["answers"])
        assert_secrets_work(server, kept["secrets"])
        with Worker(database, "--workers", 1):
            assert server.api.wait({"id": kept["queued"]})["state"] == "finished"


def test_a_backup_of_a_playing_server_is_restored_whole(server, database_name, tmp_path):
    """The server that is backed up has itself been restored, from the release before."""
    kept = load_fixture(7)
    shutil.copyfile(FIXTURES / "database-7.dump", tmp_path / "tankard.dump")
    follow_manual("Restoring into a data folder", tmp_path, DATA=tmp_path / "first")
    with Server(tmp_path / "first", "--workers", 1, "--lease", 5, **STORED_TOKEN) as first:
        first.sql("CREATE ROLE only_here LOGIN")
        assert run_tankard("grant", "--database", first.database(), "only_here").returncode == 0
        first.api.wait({"id": kept["queued"]})
        endless = first.api.queue("probe.Marksman", "service.Talker", rounds=10000)
        first.api.until(endless, lambda match: match["rounds_played"] > 0)
        answers = {
            path: answer_of(first.api, path) for path in kept["answers"] if path != "matches"
        }
        (tmp_path / "tankard.dump").unlink()
        follow_manual("Backing up", tmp_path, DATA=first.data)

    server.sql(f"CREATE ROLE {database_name} LOGIN")
    server.sql(f"ALTER DATABASE {database_name} OWNER TO {database_name}")
    outside = server.database(database_name, role=database_name)
    follow_manual("Restoring into an outside database", tmp_path, URL=outside)
    with Server(None, "--database", outside, "--workers", 0, **STORED_TOKEN) as moved:
        assert_same_answers(moved.api, answers)
        assert_secrets_work(moved, kept["secrets"])

    follow_manual("Restoring into a data folder", tmp_path, DATA=tmp_path / "second")
    with Server(tmp_path / "second", "--workers", 1, "--lease", 5, **STORED_TOKEN) as second:
        assert_same_answers(second.api, answers)
        second.api.until(endless, lambda match: match["attempt"] > 1)
        assert second.api.queue("probe.Marksman", "service.Talker")["id"] > endless["id"]
