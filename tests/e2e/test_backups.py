"""`tankard backup` and `tankard restore`."""

import os
import signal
import subprocess

import pytest
from harness import TANKARD
from harness.backups import FIXTURES, SCHEMA_VERSION, succeed
from harness.ladders import active_on, remote_bot
from harness.server import (
    Server,
    Worker,
    detail_of,
    environment,
    eventually,
    holding,
    run_tankard,
)
from test_locales import LOCALES, STORED, store_schema_8

# The Tankard of schema 8 kept these names in a data folder, whose locale is C.
ACCENTED_NAMES = FIXTURES / "accented-names-8.dump"
OWNERS = {"Østen": "alice", "Émile": "alice", "émile": "bob"}


def refusal_of(*arguments, status=2, **variables):
    done = run_tankard(*arguments, **variables)
    assert (done.returncode, done.stdout) == (status, ""), done.stderr
    return done.stderr


def owners(api):
    return {bot["name"]: bot["owner"] for bot in api.items("bots")}


def contents_of(database):
    text = subprocess.check_output(["pg_dump", database], text=True)
    return [line for line in text.splitlines() if "restrict " not in line]


@pytest.fixture
def filled(database):
    succeed("restore", ACCENTED_NAMES, "--database", database)
    return database


@pytest.fixture
def dump(tmp_path):
    return tmp_path / "tankard.dump"


def make_database(server, name, locale):
    server.sql(f"CREATE DATABASE {name} TEMPLATE template0 {LOCALES[locale]}")
    return name


def test_a_backup_of_the_release_restores_under_another_locale(server, database_name):
    name = make_database(server, f"{database_name}_new", "C.UTF-8")
    succeed("restore", ACCENTED_NAMES, "--database", server.database(name))
    with Server(None, "--database", server.database(name), "--workers", 0) as own:
        assert owners(own.api) == OWNERS
        assert active_on(own.api, "main") == sorted(f"{bot} 1" for bot in OWNERS)
        assert len(own.api.items("tournaments/cup/entries")) == 3
        theft = {"kind": "remote", "name": "østen", "version": "2"}
        refusal = own.api.author("eve").post("bots", json=theft, params={"private": False})
        assert "another account" in detail_of(refusal, 403)


@pytest.mark.parametrize(
    ("old", "new", "bots"),
    [
        ("C", "C.UTF-8", [("Émile", "alice"), ("émile", "bob")]),  # no foreign key would object
        ("C", "Turkish", STORED),
        ("C.UTF-8", "C", STORED),
        ("ICU", "C.UTF-8", STORED),
        ("Turkish", "C", STORED),
    ],
)
def test_each_bot_of_schema_8_keeps_its_owner(server, database_name, dump, old, new, bots):
    source = make_database(server, f"{database_name}_old", old)
    target = make_database(server, f"{database_name}_new", new)
    store_schema_8(server, source, bots)
    succeed("backup", dump, "--database", server.database(source))
    succeed("restore", dump, "--database", server.database(target))
    listing = "SELECT name, owner_id FROM bot JOIN bot_name USING (name_key) ORDER BY id"
    owners = server.sql("SELECT name, owner_id FROM bot ORDER BY id", target)
    assert owners == server.sql(listing, source)


def test_a_restored_database_equals_its_original(server, filled, database_name, dump):
    server.sql(r"UPDATE bot SET description = E'\\.\nCOPY a\t\\restrict b\n'", database_name)
    server.sql(f"CREATE DATABASE {database_name}_copy")
    copy = server.database(f"{database_name}_copy")
    assert str(dump) in succeed("backup", dump, TANKARD_DATABASE=filled).stdout
    assert dump.stat().st_mode & 0o777 == 0o600
    succeed("restore", dump, "--database", copy)
    assert contents_of(copy) == contents_of(filled)


def test_a_folder_is_backed_up_and_restored_with_no_server_running(tmp_path, dump):
    succeed("restore", ACCENTED_NAMES, "--data", tmp_path / "first")
    succeed("backup", dump, TANKARD_DATA=tmp_path / "first")
    assert not (tmp_path / "first/postgres/data/postmaster.pid").exists()
    assert "--overwrite" in refusal_of("restore", dump, "--data", tmp_path / "first")
    succeed("restore", dump, "--data", tmp_path / "first", "--overwrite")
    with Server(tmp_path / "first", "--workers", 0) as own:
        assert owners(own.api) == OWNERS


@pytest.mark.skipif(os.geteuid() != 0, reason="needs root")
def test_root_leaves_a_service_s_folder_to_its_owner(tmp_path, dump):
    data = tmp_path / "data"
    data.mkdir(mode=0o700)
    os.chown(data, 65534, 65534)
    succeed("restore", ACCENTED_NAMES, "--data", data)
    succeed("backup", dump, "--data", data)
    assert {path.lstat().st_uid for path in data.rglob("*")} == {65534}


def test_nothing_is_overwritten_unasked(filled, dump):
    dump.write_text("precious")
    assert "--overwrite" in refusal_of("backup", dump, "--database", filled)
    assert dump.read_text() == "precious"
    succeed("backup", dump, "--database", filled, "--overwrite")
    assert list(dump.parent.iterdir()) == [dump]

    before = contents_of(filled)
    assert "bots: 3" in refusal_of("restore", FIXTURES / "database-8.dump", "--database", filled)
    assert contents_of(filled) == before


def test_running_processes_start_again_on_what_was_restored(server, database_name, database, dump):
    role = f"{database_name}_worker"
    server.sql(f"CREATE ROLE {role} LOGIN")
    with Server(None, "--database", database, "--workers", 0, "--samples") as own:
        own.api.post("matches/1/cancel")
        succeed("backup", dump, "--database", database)
        succeed("grant", "--database", database, role)
        remote_bot(own.api, "Latecomer")
        with Worker(server.database(database_name, role), "--workers", 1) as worker:
            endless = own.api.queue("sample.Walls", "sample.SpinBot", rounds=10000)
            own.api.until(endless, lambda match: match["rounds_played"] > 0)

            succeed("restore", dump, "--database", database, "--overwrite")
            api = own.await_restart()
            worker.await_output("(?s)starting again.*playing up to")
            assert "Latecomer" not in owners(api)
            match = api.play("sample.Fire", "sample.Crazy", rounds=1)
            assert (match["id"], match["attempt"]) == (endless["id"], 1)
            assert len(api.items(f"matches/{match['id']}/rounds")) == 1


def test_a_file_that_cannot_be_restored_changes_nothing(server, filled, database_name, tmp_path):
    whole = (FIXTURES / "database-8.dump").read_bytes()
    late = len(whole) * 3 // 4
    (tmp_path / "empty").touch()
    (tmp_path / "text").write_text("SELECT 1;\n")
    (tmp_path / "cut").write_bytes(whole[:late])
    (tmp_path / "damaged").write_bytes(whole[:late] + bytes(64) + whole[late + 64 :])
    subprocess.run(
        ["pg_dump", "-Fc", "-f", tmp_path / "other", server.database("postgres")], check=True
    )
    server.sql(f"INSERT INTO migration VALUES ({SCHEMA_VERSION + 1})", database_name)
    succeed("backup", tmp_path / "newer", "--database", filled)

    before = contents_of(filled)
    causes = dict.fromkeys(["empty", "text", "cut", "damaged"], "is damaged") | {
        "other": "not of Tankard's database",
        "newer": f"schema version {SCHEMA_VERSION + 1}",
        "absent": "No such file",
        ".": "not a plain file",
    }
    for name, cause in causes.items():
        done = run_tankard("restore", tmp_path / name, "--database", filled, "--overwrite")
        assert (done.returncode != 0, done.stdout) == (True, ""), name
        assert cause in done.stderr, name
    assert contents_of(filled) == before


def start(*arguments):
    command = [TANKARD, *map(str, arguments)]
    return subprocess.Popen(command, env=environment(), stderr=subprocess.PIPE, text=True)


def test_a_restore_that_is_killed_changes_nothing(server, filled, database_name):
    before = contents_of(filled)
    waiting = """SELECT FROM pg_stat_activity
                  WHERE wait_event = 'advisory' AND datname = current_database()"""
    server.sql(f"CREATE ROLE {database_name} LOGIN")
    bystander = server.database(database_name, database_name)
    # The lock of migrations holds it up with the file's tables loaded.
    with holding(
        bystander, "DO $$ BEGIN PERFORM pg_advisory_xact_lock(x'74616e6b617264'::bigint); END $$"
    ):
        dump = FIXTURES / "database-8.dump"
        with start("restore", dump, "--database", filled, "--overwrite") as restore:
            eventually(lambda: server.sql(f"SELECT EXISTS ({waiting})", database_name) == "t")
            restore.kill()
    assert contents_of(filled) == before


def test_a_slow_backup_shows_progress_and_if_stopped_leaves_no_file(filled, dump):
    with holding(filled, "LOCK TABLE round"), start("backup", dump, "--database", filled) as backup:
        assert any("written" in line for line in backup.stderr)
        assert not dump.exists()
        backup.send_signal(signal.SIGTERM)
        assert backup.wait() == -signal.SIGTERM
    assert list(dump.parent.iterdir()) == []


def test_a_password_reaches_pg_dump_but_not_its_command_line(filled, dump, tmp_path):
    real = subprocess.check_output(["pg_config", "--bindir"], text=True).strip()
    spy = tmp_path / "pg_dump"
    spy.write_text(f'#!/bin/sh\necho "$PGPASSWORD: $*" >{tmp_path}/seen\nexec {real}/pg_dump "$@"')
    spy.chmod(0o755)
    succeed("backup", dump, "--database", f"{filled} password='hunter 2'", "--postgres", tmp_path)
    secret, arguments = (tmp_path / "seen").read_text().split(": ", 1)
    assert (secret, "hunter" in arguments) == ("hunter 2", False)


def test_mistakes_are_named_and_leave_nothing_behind(database, dump, tmp_path):
    nowhere = tmp_path / "nowhere"
    for arguments, cause in [
        (["--data", nowhere], "one file"),
        ([dump, "--data", nowhere], "there is no database in"),
        ([dump, "--database", database], "none of Tankard's tables"),
        ([dump, "--database", database, "--data", nowhere], "--data names one database"),
        ([dump, "--database", "postgresql://me:hunter2@[/x"], "malformed"),
        ([nowhere / "x", "--database", database], "cannot write"),
        ([tmp_path, "--database", database, "--overwrite"], "not a plain file"),
    ]:
        refusal = refusal_of("backup", *arguments)
        assert cause in refusal
        assert "hunter2" not in refusal
    assert list(tmp_path.iterdir()) == []
