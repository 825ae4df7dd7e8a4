"""A database that cannot write for a while, or that another takes over from."""

import shutil
import subprocess

import pytest
from harness.marks import lengthy
from harness.server import Server, Worker, detail_of, eventually, holding

DUEL = ["sample.Walls", "sample.Fire"]


def make_account(api, name):
    return api.post("accounts", json={"name": name})


def test_writes_work_as_soon_as_the_database_takes_them_again(server, idle_server, database_name):
    api = idle_server.api
    server.sql(f"ALTER DATABASE {database_name} SET default_transaction_read_only = on")
    server.sql(
        "SELECT pg_terminate_backend(pid, 9000) FROM pg_stat_activity"
        f" WHERE datname = '{database_name}'"
    )
    assert api.items("bots") == []
    assert make_account(api, "early").status_code == 503
    assert "database" in detail_of(api.get("/readyz"), 503)

    server.sql(f"ALTER DATABASE {database_name} RESET default_transaction_read_only")
    assert [make_account(api, f"late{n}").status_code for n in range(12)] == [201] * 12
    assert api.read("/readyz") == {"status": "ok"}


def copy_cluster(source, data):
    """File for file, as a standby is at the moment when it is promoted."""
    cluster = data / "postgres/data"
    command = ["pg_basebackup", "--checkpoint=fast", "--no-sync", "-d", source.database()]
    subprocess.run([*command, "-D", cluster], check=True)
    owner = (source.data / "postgres").stat()
    for path in (cluster, *cluster.rglob("*")):
        shutil.chown(path, owner.st_uid, owner.st_gid)


@lengthy
def test_a_second_host_takes_over_from_a_primary_that_stays_up(tmp_path):
    """Other Tankards only run the two PostgreSQLs, whose database `postgres` is the one in use."""
    old, new = tmp_path / "old", tmp_path / "new"
    both = f"host={old}/postgres,{new}/postgres port=5432 user=tankard dbname=postgres"
    with (
        Server(old, "--workers", 0) as primary,
        Server(None, "--database", both, "--workers", 0) as own,
    ):
        assert make_account(own.api, "before").status_code == 201
        copy_cluster(primary, new)
        with Server(new, "--workers", 0) as promoted:
            primary.sql("ALTER SYSTEM SET default_transaction_read_only = on")
            primary.sql("SELECT pg_reload_conf()")
            own.await_output("(?s)the database is read-only.*the database is back")
            eventually(lambda: own.api.get("/readyz").ok)
            assert make_account(own.api, "after").status_code == 201
            names = promoted.sql("SELECT name FROM account ORDER BY id", "postgres")
            assert names.split() == ["admin", "before", "after"]
            assert "restored" not in own.output


def test_a_lock_that_is_not_to_be_had_is_no_internal_error(server, database, database_name):
    server.sql(f"ALTER DATABASE {database_name} SET lock_timeout = '500ms'")
    with Server(None, "--database", database, "--workers", 0) as own:
        with holding(database, "LOCK TABLE account IN EXCLUSIVE MODE"):
            refusal = make_account(own.api, "alice")
            assert (refusal.status_code, "Retry-After" in refusal.headers) == (503, True)
        eventually(lambda: make_account(own.api, "alice").ok)


@pytest.mark.parametrize("sqlstate", ["55P03", "25P04"])
def test_a_timeout_costs_a_match_no_attempt(server, database, database_name, sqlstate):
    with Server(None, "--database", database, "--workers", 0, "--samples") as own:
        own.api.post("matches/1/cancel")
        server.sql(
            f"""CREATE SEQUENCE tries;
            CREATE FUNCTION time_out() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN
                IF nextval('tries') <= 2 THEN RAISE SQLSTATE '{sqlstate}'; END IF;
                RETURN NEW;
            END $$;
            CREATE TRIGGER time_out BEFORE INSERT ON round
                FOR EACH ROW EXECUTE FUNCTION time_out()""",
            database_name,
        )
        with Worker(database, "--workers", 1):
            assert own.api.play(*DUEL, rounds=1)["attempt"] == 1
        assert server.sql("SELECT last_value FROM tries", database_name) == "3"
