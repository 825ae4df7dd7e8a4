"""`tankard play` as its users meet it."""

import os
import pty
import subprocess

import pytest
from harness import TANKARD
from harness.play import play, tankard
from harness.robots import make_jar, package_files, robot_jar

DUEL = ["sample.Walls", "sample.SpinBot"]


def test_the_table_lists_the_winner_first():
    done = tankard("play", "sample.SittingDuck", "sample.TrackFire", "--rounds=2", "--seed=1")
    header, first, second, _, footer = done.stdout.splitlines()
    assert header.split()[:4] == ["Rank", "Bot", "Score", "Share"]
    assert first.split()[:4] == ["1", "sample.TrackFire", "360", "100.0%"]
    assert second.split()[:4] == ["2", "sample.SittingDuck", "0", "0.0%"]
    assert footer.startswith("2 rounds, ")
    assert footer.endswith("classic rules, seed 1")
    notice = (
        "sample.SittingDuck saved 4 bytes of data, which are discarded; --memory DIR keeps them."
    )
    assert (done.returncode, done.stderr) == (0, f"{notice}\n")


def test_a_terminal_gets_a_progress_bar():
    ours, theirs = pty.openpty()
    command = [TANKARD, "play", *DUEL, "--rounds=1"]
    subprocess.run(command, stdout=subprocess.DEVNULL, stderr=theirs, check=True)
    shown = os.read(ours, 65536)
    os.close(ours)
    os.close(theirs)
    assert b"] round 1 of 1, turn " in shown


def test_the_trace_has_every_turn_and_the_settings_hold():
    played = play(*DUEL, rounds=2, size="500x400", starts=[(100, 120, 45), ("?", 300, "?")])
    assert len(played.frames) == played.match["turns"]
    assert (played.match["width"], played.match["height"]) == (500, 400)
    for number in (1, 2):
        turns = [frame["turn"] for frame in played.frames if frame["round"] == number]
        assert turns == list(range(1, len(turns) + 1))
        start = played.tanks(0, number)[0]
        assert (start["x"], start["y"], start["direction"]) == (100, 120, 45)
        assert played.tanks(1, number)[0]["y"] == 300


@pytest.mark.parametrize(
    ("arguments", "complaint"),
    [
        ([], "name at least one bot"),
        (["sample.Walls", "--rules", "tank-royale"], "at least 2 bots"),
        (["sample.Walls", "sample.Nobody"], "sample.Nobody"),
        (["sample.Walls", "missing.jar"], "cannot read missing.jar"),
        (["sample.Walls", __file__], "test_command_line.py"),
        (["sample.Walls"] * 65, "room for 64"),
        ([*DUEL, "--rounds=0"], "--rounds"),
        ([*DUEL, "--rules=chess"], "tank-royale or classic"),
        ([*DUEL, "--size=800"], "such as 800x600"),
        ([*DUEL, "--size=80x60"], "width must be from 400"),
        ([*DUEL, "--seed=-1"], "seed must be"),
        ([*DUEL, "--turn-budget=-1"], "--turn-budget"),
        ([*DUEL, "--start=1,2"], "such as 200,150,90"),
        ([*DUEL, "--start=5000,100,0"], "starts[0]: x must be"),
        ([*DUEL, "--trace=/no/such/folder/trace"], "cannot write /no/such/folder/trace"),
        ([*DUEL, "--robot-libraries=/no/such/folder"], "robot libraries"),
        ([*DUEL, "--sandbox=none"], "auto, namespaces or landlock"),
        ([*DUEL, "--colour"], "unknown option --colour"),
    ],
)
def test_bad_input_exits_with_2_and_names_the_cause(arguments, complaint):
    done = tankard("play", *arguments)
    assert (done.returncode, done.stdout) == (2, "")
    assert complaint in done.stderr


def test_a_full_disk_is_a_failure():
    done = tankard("play", *DUEL, "--rounds=1", "--trace=/dev/full")
    assert done.returncode == 1
    assert "cannot write /dev/full" in done.stderr


def test_robots_can_use_shared_libraries(tmp_path):
    (tmp_path / "library.jar").write_bytes(make_jar(package_files("library")))
    borrower = robot_jar("probe.Borrower")
    assert play(borrower, "sample.TrackFire").console(0)[0] == "ClassNotFoundException"
    assert play(borrower, "sample.TrackFire", robot_libraries=tmp_path).console(0)[0] == "helped"


def test_a_match_past_its_time_limit_is_given_up():
    done = tankard("play", *DUEL, "--rounds=10000", "--turn-budget=off", "--match-time-limit=1")
    assert (done.returncode, done.stdout) == (2, "")
    assert "passed its time limit of 1 s" in done.stderr
