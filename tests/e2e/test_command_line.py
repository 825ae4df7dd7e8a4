"""`tankard play` and `tankard doctor` as their users meet them."""

import os
import pty
import shutil
import signal
import subprocess
import time
from pathlib import Path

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
    assert footer.endswith("tank-royale rules, seed 1")
    assert (done.returncode, done.stderr) == (0, "")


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
        (["sample.Walls"], "at least 2 bots"),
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


def children_of(pid):
    lists = Path(f"/proc/{pid}/task").glob("*/children")
    return [int(child) for path in lists for child in path.read_text().split()]


def is_running(pid):
    try:
        return "zombie" not in Path(f"/proc/{pid}/status").read_text()
    except (FileNotFoundError, ProcessLookupError):
        return False


@pytest.fixture
def endless_match(tmp_path):
    """A running `play`, and the process ids of its two hosts."""
    (tmp_path / "idler.jar").write_bytes(robot_jar("probe.Idler"))
    trace = tmp_path / "trace"
    command = [TANKARD, "play", *[tmp_path / "idler.jar"] * 2, "--rounds=10000", "--trace", trace]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as process:
        while process.poll() is None and not (trace.exists() and trace.stat().st_size):
            time.sleep(0.05)
        hosts = [host for monitor in children_of(process.pid) for host in children_of(monitor)]
        assert len(hosts) == 2
        yield process, hosts
        process.kill()


def test_hosts_have_no_privileges_and_die_with_their_server(endless_match):
    process, hosts = endless_match
    for thread in Path(f"/proc/{hosts[0]}/task").iterdir():
        status = dict(line.split(":", 1) for line in (thread / "status").read_text().splitlines())
        assert "0" not in status["Uid"].split()
        assert int(status["CapPrm"], 16) == 0
        assert (status["Seccomp"].strip(), status["NoNewPrivs"].strip()) == ("2", "1")
    process.kill()
    while any(map(is_running, hosts)):
        time.sleep(0.05)


def test_a_host_killed_from_outside_is_not_the_robots_fault(endless_match):
    process, hosts = endless_match
    os.kill(hosts[0], signal.SIGKILL)
    assert "killed from outside" in process.stderr.read()
    assert process.wait() == 1


def test_the_doctor_passes_this_machine():
    done = tankard("doctor")
    assert done.returncode == 0, done.stdout
    assert "a confined JVM answers" in done.stdout


def test_without_a_sandbox_nothing_is_played_and_the_doctor_has_a_cure(tmp_path):
    (tmp_path / "java").symlink_to(shutil.which("java"))
    environment = os.environ | {"PATH": str(tmp_path)}
    refused = tankard("play", *DUEL, env=environment)
    assert refused.returncode == 1
    assert "only in a sandbox" in refused.stderr
    checked = tankard("doctor", env=environment)
    assert checked.returncode == 1
    assert "install bubblewrap" in checked.stdout


def test_the_doctor_explains_a_machine_without_user_namespaces():
    confined = [
        "bwrap",
        "--unshare-user",
        "--disable-userns",
        "--uid",
        "1000",
        "--dev-bind",
        "/",
        "/",
    ]
    done = subprocess.run([*confined, TANKARD, "doctor"], capture_output=True, text=True)
    assert done.returncode == 1
    assert "To mend it:" in done.stdout
    assert "user namespaces" in done.stdout
