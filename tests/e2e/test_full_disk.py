"""A full disk loses nothing committed, and the server carries on once there is room."""

import os
import random
import signal
import subprocess
from pathlib import Path

import pytest
from harness.backups import answer_of, assert_same_answers
from harness.marks import lengthy
from harness.robots import robot_jar
from harness.server import Server, detail_of, eventually, run_tankard

BOTS = ("probe.Marksman", "service.Talker")


@pytest.fixture
def disk():
    """A small tmpfs in a mount namespace of its own, which we reach through its one process."""
    as_owner = [] if os.geteuid() == 0 else ["--map-root-user"]
    script = "mount -t tmpfs -o size=128m none /mnt && echo mounted && exec cat"
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with subprocess.Popen(["unshare", "--mount", *as_owner, "sh", "-c", script], **pipes) as holder:
        assert holder.stdout.readline() == "mounted\n"
        yield Path(f"/proc/{holder.pid}/root/mnt")


def fill(disk):
    with (disk / "filler").open("ab") as filler:
        done = subprocess.run(["cat", "/dev/zero"], stdout=filler, stderr=subprocess.DEVNULL)
    assert done.returncode == 1


def paths_of(match):
    at = f"matches/{match['id']}"
    return [at, f"{at}/logs", *(f"{at}/rounds/{n + 1}/frames" for n in range(match["rounds"]))]


def assert_played_whole(api, match):
    assert api.wait(match)["state"] == "finished"
    rounds = api.items(f"matches/{match['id']}/rounds")
    assert len(rounds) == match["rounds"]
    for each in rounds:
        path = f"matches/{match['id']}/rounds/{each['round']}/frames"
        assert len(api.items(path, **{"from": each["turns"]})) == 1


@lengthy
def test_a_full_disk_loses_nothing(disk):
    with Server(disk / "data", "--workers", 1) as server:
        api = server.api
        for name in BOTS:
            api.upload(robot_jar(name))
        done = api.play(*BOTS, rounds=2, inactivity_turns=10)
        answers = {path: answer_of(api, path) for path in paths_of(done)}
        waiting = [api.queue(*BOTS, rounds=rounds, inactivity_turns=10) for rounds in (60, 1)]
        api.until(waiting[0], lambda match: match["rounds_played"] > 0)

        # First the tables cannot grow. The match must not get to its end meanwhile.
        server.freeze()
        fill(disk)
        server.process.send_signal(signal.SIGCONT)
        bulky = robot_jar("service.Painter", extra_files={"a": random.Random(1).randbytes(200000)})
        refusal = api.post("bots", data=bulky, params={"trial": False})
        assert "try again" in detail_of(refusal, 503)
        assert "Retry-After" in refusal.headers
        server.await_output(r"match \d+: waiting for room: .* No space left on device")
        assert_same_answers(api, answers)

        # Then the journal cannot either, which stops PostgreSQL.
        def outgrow_the_journal():
            fill(disk)
            statement = "SELECT pg_switch_wal(); SELECT pg_logical_emit_message(true, 'a', 'b')"
            command = ["psql", "-Xqc", statement, server.database()]
            return subprocess.run(command, capture_output=True).returncode != 0

        eventually(outgrow_the_journal)
        server.await_output("the disk that holds .* is full; waiting for room")
        assert api.get(paths_of(done)[0]).status_code == 503

        (disk / "filler").unlink()
        eventually(lambda: api.get(paths_of(done)[0]).ok)
        assert_same_answers(api, answers)
        for match in waiting:
            assert_played_whole(api, match)
        assert api.post("bots", data=bulky, params={"trial": False}).status_code == 201

    fill(disk)
    refused = run_tankard("serve", "--data", disk / "data", "--listen", "127.0.0.1:0")
    assert refused.returncode == 1
    assert f"the disk that holds {disk}/data is full" in refused.stderr
