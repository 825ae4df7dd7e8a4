"""Hosts started ahead of need, and how matches share a machine's memory and cores."""

import contextlib
import os
import pty
import re
import signal
from pathlib import Path

import pytest
from harness import TANKARD
from harness.marks import lengthy
from harness.sandbox import robots_folder
from harness.server import Server, descendants_of, eventually, is_alive, thread_folders_of

DUEL = ("sample.Walls", "sample.SpinBot")


@contextlib.contextmanager
def at_rest(database, *flags, **variables):
    with Server(None, "--database", database, "--samples", *flags, **variables) as server:
        server.api.wait({"id": 1})
        yield server


def threads_of(pid):
    names = {}
    for task in thread_folders_of(pid):
        with contextlib.suppress(OSError):
            names[int(task.name)] = (task / "comm").read_text().strip()
    return names


def hosts_of(server):
    return [
        pid for pid in descendants_of(server.process.pid) if "VM Thread" in threads_of(pid).values()
    ]


def await_hosts(server, count):
    return eventually(lambda: len(hosts := hosts_of(server)) == count and hosts)


def cores_by_robot(server):
    cores = {}
    for pid in hosts_of(server):
        for thread, name in threads_of(pid).items():
            with contextlib.suppress(OSError):
                if name.startswith("sample."):
                    cores[name.removeprefix("sample.")] = os.sched_getaffinity(thread)
    return cores


def test_a_match_takes_spare_hosts_once_and_a_dead_one_costs_nothing(database):
    with at_rest(database, "--workers", 1, "--spare-hosts", 2) as server:
        first = await_hosts(server, 2)
        for pid in first:
            status = Path(f"/proc/{pid}/status").read_text()
            assert int(re.search(r"VmRSS:\s*(\d+)", status)[1]) < 64 * 1024
        server.api.play(*DUEL, rounds=1)
        assert not any(map(is_alive, first))

        for pid in await_hosts(server, 2):
            os.kill(pid, signal.SIGKILL)
        eventually(lambda: not any(map(is_alive, server.children())))
        assert server.api.play(*DUEL, rounds=1)["attempt"] == 1
        last = await_hosts(server, 2)
    assert not any(map(is_alive, last))


def test_a_spare_is_passed_over_once_its_disk_has_no_room(database):
    flags = ["--workers", 1, "--spare-hosts", 2, "--sandbox", "landlock"]
    with robots_folder() as folder:
        scratch = folder / "scratch"
        scratch.mkdir()
        scratch.chmod(0o1777)
        with at_rest(database, *flags, TMPDIR=scratch) as server:
            await_hosts(server, 2)
            scratch.rename(folder / "gone")  # the spares' own folders still work
            server.api.queue(*DUEL, rounds=1)
            server.await_output("attempt 1 failed: .*TMPDIR")


def test_matches_wait_for_memory_and_one_that_is_too_large_plays_alone(database):
    flags = ["--workers", 3, "--spare-hosts", 99, "--robot-memory", 64, "--total-memory", 400]
    with at_rest(database, *flags) as server:
        api = server.api
        await_hosts(server, 1)  # a quarter of the memory holds no more spares
        long = api.queue(*DUEL, rounds=10_000)
        api.until(long, lambda match: match["rounds_played"] > 0)
        large, unwanted = (api.queue(*DUEL, *DUEL, rounds=1) for _ in range(2))
        server.await_output("waits for memory")
        api.until(unwanted, lambda match: match["state"] == "running")
        played = api.read(f"matches/{long['id']}")["rounds_played"]
        api.until(long, lambda match: match["rounds_played"] > played + 10)
        assert len(hosts_of(server)) == 3
        api.post(f"matches/{unwanted['id']}/cancel")
        server.await_output(f"match {unwanted['id']}: stopped")
        api.post(f"matches/{long['id']}/cancel")
        assert api.wait(large)["state"] == "finished"


@lengthy
def test_waiting_for_memory_is_not_held_against_the_time_limit(database):
    flags = ["--workers", 2, "--total-memory", 100, "--match-time-limit", 4]
    with Server(None, "--database", database, "--samples", *flags) as server:
        server.api.post("matches/1/cancel")
        endless = server.api.queue(*DUEL, rounds=10_000)
        server.api.until(endless, lambda match: match["rounds_played"] > 0)
        behind = server.api.queue(*DUEL, rounds=10_000)
        for match in map(server.api.wait, (endless, behind)):
            assert "time limit" in match["error"]
        played, waited = (
            server.api.items(f"matches/{m['id']}/attempts")[0] for m in (endless, behind)
        )
        assert waited["started_at"] < played["ended_at"]
        assert server.api.read(f"matches/{behind['id']}")["rounds_played"] > 0


@pytest.mark.skipif(len(os.sched_getaffinity(0)) < 2, reason="there is only one core")
def test_each_match_keeps_to_a_core_while_they_are_many(database):
    everywhere = os.sched_getaffinity(0)
    two = set(sorted(everywhere)[:2])
    with contextlib.ExitStack() as stack:
        os.sched_setaffinity(0, two)
        stack.callback(os.sched_setaffinity, 0, everywhere)
        server = stack.enter_context(at_rest(database, "--workers", 2))
        server.api.queue(*DUEL, rounds=10_000)
        second = server.api.queue("sample.Crazy", "sample.Fire", rounds=10_000)

        layouts = [
            {"Walls": {one}, "SpinBot": {one}, "Crazy": two - {one}, "Fire": two - {one}}
            for one in two
        ]
        eventually(lambda: cores_by_robot(server) in layouts)
        server.api.post(f"matches/{second['id']}/cancel")

        # Which of these it is depends on whether the machine is quiet.
        apart = [{"Walls": {one}, "SpinBot": two - {one}} for one in two]
        eventually(lambda: cores_by_robot(server) in [*apart, {"Walls": two, "SpinBot": two}])


def test_a_host_has_no_terminal_and_makes_colours_without_loading_awt():
    child, terminal = pty.fork()
    if child == 0:
        os.execv(TANKARD, [TANKARD, "play", *DUEL, "--rounds=10000", "--turn-budget=off"])

    def terminal_of(pid):
        return int(Path(f"/proc/{pid}/stat").read_text().rpartition(") ")[2].split()[4])

    def playing_hosts():
        names = {pid: threads_of(pid).values() for pid in descendants_of(child)}
        return [pid for pid in names if "sample.Walls" in names[pid]]

    try:
        rounds = set()  # each has its own thread, and the first has set the colours
        [host] = eventually(playing_hosts)
        eventually(lambda: rounds.add(max(threads_of(host))) or len(rounds) > 3)
        assert (terminal_of(child) != 0, terminal_of(host)) == (True, 0)
        assert os.getpgid(host) != os.getpgid(child)
        assert "libawt" not in Path(f"/proc/{host}/maps").read_text()
    finally:
        os.kill(child, signal.SIGKILL)
        os.waitpid(child, 0)
        os.close(terminal)
