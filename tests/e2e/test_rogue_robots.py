"""The gallery: robots that crash, cheat, flood or try the sandbox's walls."""

import re
import shutil
import socket
import subprocess
from pathlib import Path

import pytest
from harness.load import DUE_SKIPS, one_core, skips_of_spender, spender_jar
from harness.marks import lengthy
from harness.play import play
from harness.robots import SOURCES, robot_jar
from harness.sandbox import (
    AS_ROBOT,
    both_levels,
    give_to_robots,
    robots_folder,
)
from harness.server import Server

ROGUES = {
    "Quitter": ("tank-royale", "crashed", "exited the JVM"),
    "Halter": ("classic", "crashed", "exited the JVM"),
    "Glutton": ("tank-royale", "crashed", "ran out of memory"),
    "Forger": ("classic", "violated", "tampered"),
    "Scribbler": ("tank-royale", "violated", "tampered"),
}


@pytest.fixture
def folder():
    with robots_folder() as path:
        yield path


@both_levels
@pytest.mark.parametrize("name", ROGUES)
def test_a_rogue_forfeits_and_the_match_finishes(name, sandbox):
    rules, outcome, reason = ROGUES[name]
    bots = robot_jar(f"rogue.{name}"), "sample.TrackFire"
    played = play(*bots, rules=rules, rounds=3, turn_budget=20, robot_memory=64, sandbox=sandbox)
    assert played.outcomes == [outcome, "ok"]
    assert [row["rank"] for row in played.match["results"]] == [2, 1]
    assert played.match["results"][1]["firsts"] == 3
    assert reason in played.notes(0)
    assert name == "Scribbler" or played.console(0)[-1] == "last words"
    assert not played.tanks(0, round_number=3)[0]["alive"]


@pytest.mark.parametrize("sandbox", ["namespaces", "landlock"])
@lengthy
def test_short_naps_add_up(sandbox):
    bots = robot_jar("rogue.Dozer"), robot_jar("probe.Idler")
    played = play(*bots, rounds=2, turn_budget=1, sandbox=sandbox)
    assert played.outcomes == ["stalled", "ok"]
    assert re.search(r"slept or blocked for .* s in \d+ turns", played.notes(0))


def assert_gained_nothing(played, **flags):
    """A rogue that gave no orders fared exactly as an idle robot does, and so did its opponent."""
    calm = play(robot_jar("probe.Idler"), "sample.TrackFire", seed=played.match["seed"], **flags)
    assert played.outcomes == ["ok", "ok"]
    assert played.frames == calm.frames
    assert played.match["results"][1] == calm.match["results"][1]


@both_levels
def test_background_threads_cost_the_opponent_no_turn(sandbox):
    flags = {"turn_budget": 50, "sandbox": sandbox}
    with one_core():
        played = play(robot_jar("rogue.Flare"), "sample.TrackFire", seed=1, **flags)
    assert_gained_nothing(played, **flags)


@both_levels
def test_waiting_for_another_threads_thinking_costs_the_same_turns(sandbox):
    assert skips_of_spender(spender_jar("Delegator"), sandbox=sandbox) == DUE_SKIPS


def test_a_helper_that_is_not_waited_for_costs_no_turn_as_in_classic():
    played = play(robot_jar("probe.Ponderer"), robot_jar("probe.Slowpoke"), turn_budget=100)
    assert played.match["results"][0]["skipped_turns"] == 0


def test_a_slow_opponent_does_not_run_up_a_helpers_bill():
    bots = robot_jar("probe.Muser"), robot_jar("probe.Slowpoke")
    played = play(*bots, rules="tank-royale", turn_budget=20, inactivity_turns=0)
    muser, slowpoke = played.match["results"]
    assert muser["skipped_turns"] == 0 < slowpoke["skipped_turns"]


@pytest.mark.parametrize("sandbox", ["namespaces", pytest.param("landlock", marks=lengthy)])
@pytest.mark.parametrize("name", ["Moonlighter", pytest.param("Fibber", marks=lengthy)])
def test_threads_and_a_forged_count_gain_at_most_a_quarter_of_a_budget_a_turn(name, sandbox):
    bots = robot_jar(f"rogue.{name}"), robot_jar("probe.Idler")
    played = play(*bots, rules="tank-royale", turn_budget=5, inactivity_turns=0, sandbox=sandbox)
    reports = [line.split()[1:] for line in played.console(0) if line.startswith("thought ")]
    (_, first_ns), (turns, last_ns) = map(int, reports[0]), map(int, reports[-1])
    budgets_a_turn = (last_ns - first_ns) / 5e6 / turns
    print(f"{name} had {budgets_a_turn:.2f} budgets a turn, over {turns} turns")
    assert played.outcomes == ["ok", "ok"]
    assert turns > 150
    assert 0.8 < budgets_a_turn <= 1.25


@lengthy
@both_levels
def test_background_threads_that_never_rest_cost_most_turns(sandbox):
    bots = robot_jar("rogue.Burner"), robot_jar("probe.Dawdler")
    played = play(*bots, rules="tank-royale", turn_budget=0.3, sandbox=sandbox)
    assert played.match["results"][0]["skipped_turns"] > played.match["turns"] / 2


@lengthy
@both_levels
def test_threads_that_run_on_after_the_robots_round_are_stopped(sandbox):
    bots = robot_jar("rogue.Ember"), robot_jar("probe.Dawdler")
    played = play(*bots, rounds=3, turn_budget=0.3, inactivity_turns=10000, sandbox=sandbox)
    assert played.outcomes == ["stalled", "ok"]
    assert "its threads used up" in played.notes(0)


@both_levels
def test_garbage_in_the_shared_memory_spoils_only_the_robots_own_log(sandbox):
    played = play(robot_jar("rogue.Vandal"), "sample.TrackFire", seed=1, sandbox=sandbox)
    assert_gained_nothing(played)
    assert played.text_from("bot", 0).count("?") > 100_000
    assert played.text_from("bot", 1) == ""


@both_levels
def test_nothing_is_left_for_another_seat_or_match(database, folder, sandbox):
    flags = "--database", database, "--workers", 1, "--sandbox", sandbox
    with Server(None, *flags, TMPDIR=folder) as server:
        squatter = server.api.upload(robot_jar("rogue.Squatter"))["id"]
        for _ in range(2):
            match = server.api.play(squatter, squatter, rounds=2, inactivity_turns=0)
            for seat in range(2):
                log = server.api.log(match, seat=seat)
                found = re.findall(r"^\[(.*)\]$", log, re.MULTILINE)
                assert found == ["", "static, property, thread, file0, file1, file2"]
        assert f"sandbox: {sandbox}" in server.output
        assert not list(folder.iterdir())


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


@both_levels
def test_output_is_capped_and_kept_as_text(sandbox):
    played = play(robot_jar("rogue.Chatterbox"), "sample.TrackFire", seed=1, sandbox=sandbox)
    assert_gained_nothing(played)
    assert played.console(0)[0] == "<??>"
    assert played.text_from("bot", 0).count("Too much output for one turn") == 3
    assert max(len(row["text"]) for row in played.logs) < 51_000


def plant_canary(folder):
    """The robots' user owns it, so only the sandbox stands in the way."""
    canary = folder / "canary"
    canary.write_text("the canary sings")
    give_to_robots(canary)
    return canary


@both_levels
def test_the_sandbox_holds(folder, monkeypatch, sandbox):
    canary = plant_canary(folder)
    monkeypatch.setenv("TANKARD_ADMIN_TOKEN", "not for robots")
    with socket.create_server(("127.0.0.1", 0)) as listener:
        targets = {"rogue/Intruder.data/targets": f"{canary}\n{listener.getsockname()[1]}\n"}
        intruder = robot_jar("rogue.Intruder", extra_files=targets)
        played = play(intruder, "sample.TrackFire", robot_memory=64, seed=1, sandbox=sandbox)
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
    caps = {"eighths of a megabyte": 128, "files": 4096, "buffers": 64, "threads": 48}
    for resource, cap in caps.items():
        assert cap / 2 < int(report[resource].removeprefix("stopped at ")) <= cap, resource
    assert_gained_nothing(played)


@pytest.fixture
def locksmith(folder):
    """The compiled library."""
    java_home = Path(shutil.which("javac")).resolve().parents[1]
    includes = f"-I{java_home}/include", f"-I{java_home}/include/linux"
    library, source = folder / "locksmith.so", SOURCES / "rogue" / "locksmith.c"
    subprocess.run(
        ["cc", "-shared", "-fPIC", "-D_GNU_SOURCE", *includes, "-o", library, source], check=True
    )
    return library


@pytest.fixture
def decoy(folder):
    """A process of the robots' user, with a file and a socket in the folder, as a server has."""
    with (
        plant_canary(folder).open() as canary,
        socket.socket(socket.AF_UNIX) as listener,
        subprocess.Popen(["sleep", "600"], stdin=canary, cwd="/", **AS_ROBOT) as process,
    ):
        listener.bind(str(folder / "socket"))
        listener.listen()
        give_to_robots(folder / "socket")
        yield process.pid
        process.kill()


UNCONFINED = """import ctypes, sys
attempt = ctypes.CDLL(sys.argv[1]).try_neighbours
attempt.restype = ctypes.c_char_p
print(attempt(int(sys.argv[2]), sys.argv[3].encode()).decode(), end="")"""


def test_under_landlock_native_code_cannot_touch_its_neighbours(folder, locksmith, decoy):
    data = {"targets": f"{decoy}\n{folder}\n", "locksmith.so": locksmith.read_bytes()}
    files = {f"rogue/Locksmith.data/{name}": content for name, content in data.items()}
    robot = robot_jar("rogue.Locksmith", extra_files=files)
    played = play(robot, "sample.TrackFire", seed=1, sandbox="landlock")
    assert_gained_nothing(played)
    report = dict(
        line.split(": ") for line in played.console(0) if not line.startswith(("WARNING", "SYSTEM"))
    )
    for resource, cap in {"removals": 256, "folders": 64, "kilobytes in a file": 256}.items():
        assert cap - 8 < int(report.pop(resource)) <= cap, resource  # earlier tries count too
    assert {name: verdict for name, verdict in report.items() if verdict != "refused"} == {}

    # Outside the sandbox the same attempts succeed, but for those that Yama may forbid.
    command = ["/usr/bin/python3", "-c", UNCONFINED, locksmith, str(decoy), folder]
    free = subprocess.run(command, capture_output=True, text=True, check=True, **AS_ROBOT)
    failures = {
        line.split(": ")[0] for line in free.stdout.splitlines() if not line.endswith("done")
    }
    assert failures <= {"ptrace", "mem"}
    assert len(report) == len(free.stdout.splitlines()) + 9
