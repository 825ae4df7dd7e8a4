"""A data folder moves to a newer PostgreSQL, and backups pass between versions.

Debian offers one major version, so micromamba installs a newer one.
"""

import contextlib
import os
import shutil
import signal
import subprocess
import tempfile
from pathlib import Path

import pytest
from harness import TANKARD
from harness.backups import FIXTURES, assert_same_answers, load_fixture, succeed
from harness.marks import lengthy
from harness.server import Server, Worker, environment, eventually, run_tankard

pytestmark = lengthy

PROGRAMS = ["postgres", "initdb", "psql", "pg_dump", "pg_dumpall", "pg_restore"]
KEPT = load_fixture(8)
SOME_ANSWERS = dict(list(KEPT["answers"].items())[::10])
IDLE = ["--workers", 0]


class Programs:
    """A bin folder of scripts, which pass their work on to the real programs."""

    def __init__(self, folder, real):
        self.folder, self.real = folder, real
        for name in PROGRAMS:
            self.write(name)

    def write(self, name, first=""):
        script = self.folder / name
        script.write_text(f'#!/bin/sh\nreal={self.real}/{name}\n{first}\nexec $real "$@"\n')
        script.chmod(0o755)


@contextlib.contextmanager
def public_folder():
    """PostgreSQL's account can reach it, as it may not the build folder or pytest's."""
    with tempfile.TemporaryDirectory(dir="/tmp") as name:
        Path(name).chmod(0o755)
        yield Path(name)


@pytest.fixture(scope="module")
def newer_bin():
    if not shutil.which("micromamba"):
        pytest.skip("needs micromamba")
    with public_folder() as folder:
        install = ["micromamba", "create", "--quiet", "--yes", "--channel", "conda-forge"]
        subprocess.run([*install, "--prefix", folder / "pg", "postgresql=18"], check=True)
        yield folder / "pg/bin"


@pytest.fixture
def newer(newer_bin):
    with public_folder() as folder:
        yield Programs(folder, newer_bin)


@pytest.fixture(scope="module")
def original(tmp_path_factory):
    data = tmp_path_factory.mktemp("original")
    succeed("restore", FIXTURES / "database-8.dump", "--data", data)
    return data


@pytest.fixture
def data(original, tmp_path):
    subprocess.run(["cp", "--archive", original, tmp_path / "data"], check=True)
    yield tmp_path / "data"
    shutil.rmtree(tmp_path / "data")


def serve(data, *flags):
    return Server(data, *flags, TANKARD_ADMIN_TOKEN=None)


def clusters_in(data):
    return {path.name for path in (data / "postgres").iterdir() if path.is_dir()}


def identity_of(server):
    return server.sql("SELECT system_identifier FROM pg_control_system()")


def test_a_move_keeps_everything(data, newer):
    with serve(data, *IDLE) as before:
        old_identity, old_version = identity_of(before), before.sql("SHOW server_version_num")
        before.sql("CREATE ROLE worker LOGIN PASSWORD 'sesame'")
        succeed("grant", "--database", before.database(), "worker")
        before.sql("CREATE DATABASE replaced")
        before.sql("CREATE TABLE notes AS SELECT 'mine' AS note", "replaced")
        before.sql("ALTER DATABASE replaced ALLOW_CONNECTIONS false")
        before.sql("ALTER SYSTEM SET work_mem = '7MB'")

    with serve(data, *IDLE, "--postgres", newer.folder) as after:
        assert "has moved to PostgreSQL" in after.output
        assert identity_of(after) != old_identity
        assert after.sql("SHOW server_version_num") > old_version
        assert clusters_in(data) == {"data"}
        assert_same_answers(after.api, KEPT["answers"])
        assert after.sql("TABLE notes", "replaced") == "mine"
        [settings] = (data / "postgres/data").glob("postgresql.auto.conf.*")
        assert "7MB" in settings.read_text()
        with Worker(after.database(role="worker"), "--workers", 1):
            assert after.api.wait({"id": KEPT["queued"]})["state"] == "finished"


@pytest.mark.parametrize(
    ("fault", "cause"),
    [
        ('$real "$@" | head -n 300; exit 1', "failed"),
        ('$real "$@" | sed s/Marksman/Marksmen/; exit', "the copy differs"),
    ],
    ids=["cut short", "silently changed"],
)
def test_after_a_move_that_fails_the_old_version_serves_on(data, newer, fault, cause):
    newer.write("pg_dumpall", fault)
    with serve(data, *IDLE, "--postgres", newer.folder) as server:
        assert "staying with PostgreSQL" in server.output
        assert cause in server.output
        assert clusters_in(data) == {"data"}
        assert_same_answers(server.api, SOME_ANSWERS)


def test_a_move_that_is_killed_is_made_again(data, newer):
    newer.write(
        "pg_dumpall", '$real "$@" | head -n 300; touch /proc/self/fd/3/stuck; exec sleep 600'
    )
    command = [TANKARD, "serve", "--listen=127.0.0.1:0", "--data", data, "--postgres", newer.folder]
    with subprocess.Popen(command, env=environment()) as mover:
        eventually(lambda: (data / "postgres/stuck").exists() or mover.poll() is not None)
        mover.kill()
    assert mover.returncode == -signal.SIGKILL
    assert clusters_in(data) == {"data", "draft"}

    newer.write("pg_dumpall")
    with serve(data, *IDLE, "--postgres", newer.folder) as server:
        assert "has moved to PostgreSQL" in server.output
        assert_same_answers(server.api, SOME_ANSWERS)


def test_a_power_cut_between_the_two_renames_loses_nothing(data):
    (data / "postgres/data").rename(data / "postgres/previous")
    with serve(data, *IDLE) as server:
        assert clusters_in(data) == {"data"}
        assert_same_answers(server.api, SOME_ANSWERS)


def test_the_old_cluster_stays_until_the_new_one_has_started(data, newer):
    newer.write("postgres", '[ "$1" != -D/proc/self/fd/3/data ] || exit 1')
    failed = run_tankard(
        "serve", "--listen=127.0.0.1:0", "--data", data, "--postgres", newer.folder
    )
    assert failed.returncode == 1
    assert clusters_in(data) == {"data", "previous"}


def test_a_version_that_is_not_installed_is_named(data):
    (data / "postgres/data/PG_VERSION").write_text("11\n")
    refusal = run_tankard("serve", "--listen=127.0.0.1:0", "--data", data)
    assert refusal.returncode == 1
    assert "apt install postgresql-11" in refusal.stderr


def test_backups_pass_between_versions(data, database, newer_bin, tmp_path):
    """With the newer programs first on PATH, where a plain pg_restore fails on the older server."""
    path = {"PATH": f"{newer_bin}:{os.environ['PATH']}"}
    succeed("backup", tmp_path / "old.dump", "--data", data, **path)
    subprocess.run(["pg_restore", "--list", tmp_path / "old.dump"], check=True, capture_output=True)
    succeed("restore", tmp_path / "old.dump", "--data", tmp_path / "new", "--postgres", newer_bin)
    succeed("backup", tmp_path / "new.dump", "--data", tmp_path / "new", **path)

    refusal = run_tankard("restore", tmp_path / "new.dump", "--database", database)
    assert "made by a newer PostgreSQL" in refusal.stderr
    succeed("restore", tmp_path / "new.dump", "--database", database, **path)
    with serve(None, *IDLE, "--database", database) as server:
        assert_same_answers(server.api, KEPT["answers"])
