"""`tankard grant`, and workers under the database role that it prepares."""

import subprocess

import pytest
from harness.ladders import enter
from harness.robots import robot_jar
from harness.server import PATIENCE_S, Server, Worker, eventually, run_tankard

DUEL = ["sample.Walls", "sample.Fire"]


@pytest.fixture
def sql(server, database_name):
    return lambda statement: server.sql(statement, database_name)


@pytest.fixture
def role(server, database_name):
    name = f"{database_name}_worker"
    server.sql(f"CREATE ROLE {name} LOGIN")
    return name


@pytest.fixture
def as_role(server, database_name, role):
    return server.database(database_name, role)


def grant(database, role):
    done = run_tankard("grant", "--database", database, role)
    assert done.returncode == 0, done.stderr


def is_denied(database, statement):
    done = subprocess.run(["psql", "-Xc", statement, database], capture_output=True, text=True)
    return "permission denied" in done.stderr


def test_the_role_plays_every_kind_of_match_but_an_arenas(database, sql, role, as_role):
    grant(database, role)
    with Server(None, "--database", database, "--workers", 0, "--samples") as server:
        api = server.api
        api.post("matches/1/cancel")
        api.make("arenas", name="unused", url=server.ws_url, bot_secret="sesame")
        outside = api.queue(*DUEL, arena="unused")
        api.make("ladders", slug="pair", rules="classic", rounds=1, target_battles=2)
        enter(api, "pair", *DUEL)
        api.make("tournaments", slug="cup", rules="classic", rounds=1)
        for bot in DUEL:
            api.make("tournaments/cup/entries", bot=bot)
        sql("UPDATE tournament SET deadline = now()")
        newcomer = api.upload(robot_jar("probe.Gambler"), trial=True)

        with Worker(as_role, "--workers", 2) as worker:
            assert api.read(f"bots/{newcomer['id']}", wait=PATIENCE_S)["trial"]["outcome"] == "ok"
            eventually(lambda: api.read("tournaments/cup")["state"] == "finished")
            eventually(lambda: api.read("ladders/pair")["state"] == "idle")
            assert [row["battles"] for row in api.items("ladders/pair/standings")] == [2, 2]
            assert "error" not in worker.output

            # Jars that it has met now come from its cache, and any other is out of reach.
            sql(f"REVOKE SELECT ON upload FROM {role}")
            api.play(*DUEL, rounds=1)
            assert "permission denied" in api.wait(api.queue("sample.Crazy", DUEL[0]))["error"]
            long = api.queue(*DUEL, rounds=10000)
            api.until(long, lambda match: match["rounds_played"] > 0)
        assert api.read(f"matches/{long['id']}")["state"] == "queued"
        assert api.read(f"matches/{outside['id']}")["attempt"] == 0
        assert sql("SELECT count(*) FROM worker") == "0"


def test_the_role_can_neither_read_nor_write_credentials(database, sql, role, as_role):
    grant(database, role)
    sql(f"GRANT ALL ON ALL TABLES IN SCHEMA public TO {role}")
    assert not is_denied(as_role, "TABLE token")
    grant(database, role)
    for statement in [
        "SELECT password_hash FROM account",
        "SELECT secret_sha256 FROM bot",
        "SELECT bot_secret FROM arena",
        "SELECT controller_secret FROM arena",
        *(
            f"SELECT 1 FROM {table}"
            for table in ("token", "invitation", "rumble_key", "receipt", "audit")
        ),
        "UPDATE account SET role = 'admin'",
        "UPDATE bot SET secret_sha256 = ''",
        "UPDATE bot_name SET holder_id = 1",
        "UPDATE bot SET owner_id = 1",
        "UPDATE build SET owner_id = 1",
        "UPDATE arena SET url = ''",
        "UPDATE match SET arena_id = 1",
        "INSERT INTO account (name, role) VALUES ('me', 'admin')",
        "INSERT INTO token (name, sha256) VALUES ('mine', '')",
        "INSERT INTO invitation (sha256) VALUES ('')",
        "INSERT INTO rumble_key (sha256) VALUES ('')",
        "INSERT INTO worker_role VALUES ('me')",
        "CREATE TABLE mine ()",
    ]:
        assert is_denied(as_role, statement), statement


def test_a_role_with_another_way_in_is_refused(database, database_name, sql, role, as_role):
    def refusal(name=role, url=database):
        done = run_tankard("grant", "--database", url, name)
        assert (done.returncode, done.stdout) == (2, ""), done.stderr
        return done.stderr

    assert "is a superuser" in refusal("tankard")
    assert "there is no role" in refusal('nobody"; --')
    for give, cause in [
        (f"ALTER ROLE {role} CREATEROLE", "it has CREATEROLE"),
        (
            f"ALTER ROLE {role} NOCREATEROLE NOINHERIT; GRANT pg_read_all_data TO {role}",
            "it belongs to pg_read_all_data",
        ),
        (f"REVOKE pg_read_all_data FROM {role}; GRANT SELECT ON token TO PUBLIC", "table token"),
        (
            "REVOKE SELECT ON token FROM PUBLIC; GRANT CREATE ON SCHEMA public TO PUBLIC",
            "REVOKE CREATE",
        ),
    ]:
        sql(give)
        assert cause in refusal()
    assert is_denied(as_role, "TABLE match")

    sql("REVOKE CREATE ON SCHEMA public FROM PUBLIC")
    sql(f'CREATE ROLE "{role} ""Odd""; name"')
    grant(database, f'{role} "Odd"; name')
    grant(database, role)
    assert "only the tables' owner" in refusal(url=as_role)


def test_each_start_of_a_server_renews_the_grants(database, sql, role, as_role):
    """As after a migration whose tables the role has yet to be given."""
    grant(database, role)
    for taken, comes_back in [("worker", True), ("ALL TABLES IN SCHEMA public", False)]:
        sql(f"REVOKE ALL ON {taken} FROM {role}")
        with Server(None, "--database", database, "--workers", 0):
            assert is_denied(as_role, "TABLE worker") != comes_back


def test_the_role_refuses_a_schema_that_is_not_its_own(database, sql, role, as_role):
    def refusal():
        done = run_tankard("worker", "--database", as_role)
        assert done.returncode == 1
        return done.stderr

    assert "tankard grant" in refusal()
    grant(database, role)
    with Worker(as_role, "--workers", 1) as overtaken:
        sql("INSERT INTO migration VALUES (999)")
        overtaken.await_exit(1)
        assert "schema version 999" in overtaken.output
    assert "schema version 999" in refusal()
    sql("DELETE FROM migration WHERE version > 7")
    assert "schema version 7" in refusal()
    assert "upgrade the server first" in refusal()
