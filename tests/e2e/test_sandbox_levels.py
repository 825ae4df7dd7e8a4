"""Which sandbox is chosen, and that at neither level does a host outlive its server."""

import contextlib
import ctypes
import errno
import multiprocessing
import os
import shutil
import signal
import subprocess
import time
from pathlib import Path

import pytest
from harness import TANKARD
from harness.archives import write_folder
from harness.native import bot_files
from harness.play import play, tankard
from harness.robots import robot_jar
from harness.sandbox import (
    NO_LANDLOCK,
    NO_NAMESPACES,
    both_levels,
    denying,
    give_to_robots,
    robots_folder,
)
from harness.server import PATIENCE_S, children_of, descendants_of, eventually, freeze, is_alive

DUEL = ["sample.Walls", "sample.SpinBot"]
BRIEF_DUEL = [*DUEL, "--rounds=1", "--turn-budget=off"]
PR_SET_CHILD_SUBREAPER = 36


@pytest.fixture
def scratch(monkeypatch):
    """Where hosts keep their files under Landlock."""
    with robots_folder() as folder:
        monkeypatch.setenv("TMPDIR", str(folder))
        yield folder


def test_both_levels_play_the_same_match():
    bots = robot_jar("probe.Scribe"), "sample.Crazy"
    strong, weak = (play(*bots, rounds=2, seed=3, sandbox=each) for each in ("auto", "landlock"))
    assert (strong.frames, strong.logs) == (weak.frames, weak.logs)


def test_the_doctor_names_the_level():
    done = tankard("doctor")
    assert done.returncode == 0, done.stdout
    assert "namespaces: a confined JVM answers" in done.stdout


def test_an_ordinary_user_without_user_namespaces_falls_back():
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
    assert done.returncode == 0, done.stdout
    assert "landlock: a confined JVM answers" in done.stdout
    assert "cannot host Tank Royale bots" in done.stdout
    assert "user namespaces" in done.stdout.partition("To mend it:")[2]


def test_under_dockers_rules_robots_play_unless_namespaces_are_demanded():
    docker = {"preexec_fn": denying(NO_NAMESPACES)}
    done = tankard("play", *BRIEF_DUEL, **docker)
    assert (done.returncode, done.stderr) == (0, "")
    refused = tankard("play", *BRIEF_DUEL, "--sandbox=namespaces", **docker)
    assert refused.returncode == 1
    assert "only in a sandbox" in refused.stderr


def test_landlock_refuses_a_hosted_bot(tmp_path, runtimes):
    write_folder(tmp_path, bot_files("Gunner"))
    bots = tmp_path / "Gunner", "sample.Fire", "--turn-budget=off", "--bot-runtimes", runtimes
    done = tankard("play", *bots, preexec_fn=denying(NO_NAMESPACES))
    assert done.returncode == 1
    assert "cannot host Gunner: a Tank Royale bot needs a network of its own" in done.stderr


def test_with_neither_level_nothing_is_played():
    bare = {"preexec_fn": denying(NO_NAMESPACES + NO_LANDLOCK)}
    refused = tankard("play", *BRIEF_DUEL, **bare)
    assert refused.returncode == 1
    assert "with namespaces, bwrap: " in refused.stderr
    assert "with Landlock, cannot use Landlock" in refused.stderr
    checked = tankard("doctor", "--sandbox=landlock", **bare)
    assert checked.returncode == 1
    assert "Linux 5.13" in checked.stdout


def test_the_doctor_has_a_cure_for_what_a_level_lacks(tmp_path):
    (tmp_path / "java").symlink_to(shutil.which("java"))
    lacking = os.environ | {"PATH": str(tmp_path), "TMPDIR": str(tmp_path / "missing")}
    for level, cure in {"namespaces": "install bubblewrap", "landlock": "point TMPDIR"}.items():
        checked = tankard("doctor", env=lacking | {"TANKARD_SANDBOX": level})
        assert checked.returncode == 1
        assert f"To mend it: {cure}" in checked.stdout


@pytest.mark.parametrize(
    ("version", "cure"), [("0.6.1", "upgrade bubblewrap"), ("0.11.0", "bwrap must be able")]
)
def test_the_doctor_knows_an_old_bubblewrap_by_its_version(version, cure):
    with robots_folder() as folder:
        folder.chmod(0o755)
        (folder / "bwrap").write_text(f"#!/bin/sh\necho bubblewrap {version}\nexit 1\n")
        (folder / "bwrap").chmod(0o755)
        path = {"PATH": f"{folder}:{os.environ['PATH']}"}
        checked = tankard("doctor", "--sandbox=namespaces", env=os.environ | path)
    assert checked.returncode == 1
    assert f"To mend it: {cure}" in checked.stdout
    assert "tankard doctor" not in checked.stdout


def test_the_doctor_knows_a_machine_that_runs_no_program_from_memory():
    checked = tankard("doctor", preexec_fn=denying([("execveat", errno.EACCES)]))
    assert checked.returncode == 1
    assert "To mend it: allow programs in memory files" in checked.stdout


@pytest.mark.skipif(os.geteuid() != 0, reason="only root becomes another user")
def test_the_doctor_knows_a_root_that_cannot_become_nobody():
    checked = tankard("doctor", preexec_fn=denying([("setuid", errno.EPERM)]))
    assert checked.returncode == 1
    assert "To mend it: run Tankard as an ordinary user" in checked.stdout


@pytest.mark.skipif(os.geteuid() != 0, reason="only root becomes another user")
def test_the_doctor_knows_a_bubblewrap_that_nobody_cannot_reach(tmp_path):
    tmp_path.chmod(0o700)
    shutil.copy(shutil.which("bwrap"), tmp_path)
    path = {"PATH": f"{tmp_path}:{os.environ['PATH']}"}
    checked = tankard("doctor", "--sandbox=namespaces", env=os.environ | path)
    assert checked.returncode == 1
    assert "To mend it: robots run as the user nobody" in checked.stdout


def lineage_of(pid):
    """A warden, and all below it; the host comes last."""
    return [pid, *descendants_of(pid)]


@contextlib.contextmanager
def endless_match(folder, *arguments):
    """A running `play`, and the lineage of each of its two hosts."""
    trace = folder / "trace"
    command = [TANKARD, "play", *arguments, "--rounds=10000", "--turn-budget=off", "--trace", trace]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as process:
        try:
            eventually(lambda: process.poll() or (trace.exists() and trace.stat().st_size))
            lineages = [lineage_of(warden) for warden in children_of(process.pid)]
            assert len(lineages) == 2
            yield process, lineages
        finally:
            process.kill()


def await_end(lineages):
    eventually(lambda: not any(is_alive(pid) for lineage in lineages for pid in lineage))


def assert_unprivileged(host):
    """The host is frozen first, so that its threads stay put."""
    freeze(host)
    for thread in Path(f"/proc/{host}/task").iterdir():
        status = dict(line.split(":", 1) for line in (thread / "status").read_text().splitlines())
        assert "0" not in status["Uid"].split()
        assert int(status["CapPrm"], 16) == 0
        assert (status["Seccomp"].strip(), status["NoNewPrivs"].strip()) == ("2", "1")


@both_levels
def test_hosts_have_no_privileges_and_die_with_their_server(tmp_path, scratch, sandbox):
    with endless_match(tmp_path, *DUEL, "--sandbox", sandbox) as (process, lineages):
        assert_unprivileged(lineages[0][-1])
        assert len(list(scratch.iterdir())) == (2 if sandbox == "landlock" else 0)
        process.kill()
        await_end(lineages)
    assert not list(scratch.iterdir())


def test_hosted_bots_die_with_their_server_even_when_frozen(tmp_path, runtimes):
    write_folder(tmp_path, bot_files("Gunner"))
    bots = tmp_path / "Gunner", tmp_path / "Gunner", "--bot-runtimes", runtimes
    with endless_match(tmp_path, *bots) as (process, lineages):
        for lineage in lineages:  # or they would leave by themselves as their sockets closed
            assert_unprivileged(lineage[-1])
        process.kill()
        await_end(lineages)


def kill_servers_as_they_start_hosts(sandbox):
    """Adopts whatever they leave, and so ends only when all of that has."""
    assert ctypes.CDLL(None).prctl(PR_SET_CHILD_SUBREAPER, 1) == 0
    for delay_ms in range(0, 36, 3):
        command = [TANKARD, "play", *DUEL, "--turn-budget=off", "--sandbox", sandbox]
        with subprocess.Popen(command) as process:
            while process.poll() is None and not children_of(process.pid):
                time.sleep(0.001)
            time.sleep(delay_ms / 1000)
            process.kill()
        assert process.returncode == -signal.SIGKILL
    with contextlib.suppress(ChildProcessError):
        while True:
            os.wait()


@both_levels
def test_a_server_killed_while_it_starts_a_host_leaves_nothing(scratch, sandbox):
    forking = multiprocessing.get_context("fork")
    adopter = forking.Process(target=kill_servers_as_they_start_hosts, args=[sandbox], daemon=True)
    adopter.start()
    adopter.join(PATIENCE_S)
    assert adopter.exitcode == 0, lineage_of(adopter.pid)
    assert not list(scratch.iterdir())


@both_levels
@pytest.mark.parametrize("victim", [0, -1], ids=["warden", "host"])
def test_a_kill_from_outside_is_not_the_robots_fault(tmp_path, scratch, sandbox, victim):
    with endless_match(tmp_path, *DUEL, "--sandbox", sandbox) as (process, lineages):
        os.kill(lineages[0][victim], signal.SIGKILL)
        assert "killed from outside" in process.stderr.read()
        assert process.wait() == 1
        await_end(lineages)


def test_abandoned_folders_are_cleared_and_no_others(tmp_path, scratch):
    with endless_match(tmp_path, *DUEL, "--sandbox=landlock"):
        kept = {*scratch.iterdir(), scratch / "tankard-host-notes.d"}
        for name in ("tankard-host-notes.d", "tankard-host-a1b2c3", "tankard-host-a1b2c3/data"):
            (scratch / name).mkdir()
            give_to_robots(scratch / name)
        for folder in scratch.iterdir():
            os.utime(folder, (0, 0))
        assert tankard("play", *BRIEF_DUEL, "--sandbox=landlock").returncode == 0
        assert set(scratch.iterdir()) == kept
