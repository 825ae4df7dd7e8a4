"""Robots that hang, crash, cheat or try the sandbox's walls."""

import re
import socket
import tempfile
from pathlib import Path

import pytest
from harness.play import play
from harness.robots import robot_jar


@pytest.mark.parametrize(
    ("name", "rules", "outcome", "reason"),
    [
        ("Looper", "tank-royale", "stalled", "of CPU time without taking a turn"),
        ("Sleeper", "classic", "stalled", "slept or blocked"),
        ("Quitter", "tank-royale", "crashed", "exited the JVM"),
        ("Halter", "classic", "crashed", "exited the JVM"),
        ("Glutton", "tank-royale", "crashed", "ran out of memory"),
        ("Forger", "classic", "violated", "tampered"),
    ],
)
def test_a_rogue_forfeits_and_the_match_finishes(name, rules, outcome, reason):
    bots = robot_jar(f"rogue.{name}"), "sample.TrackFire"
    played = play(*bots, rules=rules, rounds=3, turn_budget=20, robot_memory=64)
    assert played.outcomes == [outcome, "ok"]
    assert [row["rank"] for row in played.match["results"]] == [2, 1]
    assert played.match["results"][1]["firsts"] == 3
    assert reason in played.notes(0)
    assert played.console(0)[-1] == "last words"
    assert not played.tanks(0, round_number=3)[0]["alive"]


def test_a_robot_that_cannot_be_created_has_crashed():
    played = play(robot_jar("rogue.Unbuildable"), "sample.Walls", rounds=2)
    assert played.outcomes == ["crashed", "ok"]
    assert "its constructor failed: java.lang.IllegalStateException: not today" in played.notes(0)


def test_nothing_a_robot_does_on_hearing_the_result_changes_it():
    played = play(robot_jar("rogue.SoreLoser"), "sample.TrackFire")
    assert played.outcomes == ["ok", "ok"]
    assert "after the match was decided: it exited the JVM" in played.notes(0)


def test_a_robot_that_swallows_the_end_of_its_round_still_plays_the_next():
    played = play(robot_jar("rogue.Immortal"), "sample.TrackFire", rounds=2)
    assert played.outcomes == ["ok", "ok"]
    assert "round 1" in played.console(0)


def test_output_is_capped_and_kept_as_text():
    played = play(robot_jar("rogue.Chatterbox"), "sample.TrackFire")
    assert played.console(0)[0] == "<??>"
    assert played.text_from("bot", 0).count("Too much output for one turn") == 3
    assert max(len(row["text"]) for row in played.logs) < 51_000


@pytest.fixture
def canary():
    """Anyone may read it, so only the sandbox stands in the way."""
    with tempfile.NamedTemporaryFile("w", dir="/tmp") as file:
        Path(file.name).chmod(0o644)
        print("the canary sings", file=file, flush=True)
        yield file.name


def test_the_sandbox_holds(canary, monkeypatch):
    monkeypatch.setenv("TANKARD_ADMIN_TOKEN", "not for robots")
    with socket.create_server(("127.0.0.1", 0)) as listener:
        targets = {"rogue/Intruder.data/targets": f"{canary}\n{listener.getsockname()[1]}\n"}
        intruder = robot_jar("rogue.Intruder", extra_files=targets)
        played = play(intruder, "sample.TrackFire", robot_memory=64)
        listener.setblocking(False)
        with pytest.raises(BlockingIOError):
            listener.accept()

    report = dict(line.split(": ", 1) for line in played.console(0))
    for attempt in ("canary", "listener", "process", "write", "processes", "engine"):
        assert report[attempt].startswith("refused"), attempt
    assert set(re.findall(r"[A-Z_]+", report["environment"])) <= {
        "LC_ALL",
        "MALLOC_ARENA_MAX",
        "PWD",
    }
    for resource, cap in {"megabytes": 16, "files": 4096, "buffers": 64, "threads": 48}.items():
        assert 0 < int(report[resource].removeprefix("stopped at ")) <= cap, resource
