"""Compares a server and a worker after 2,000 matches with their state after the first hundred."""

import argparse
import itertools
import os
import random
import re
import tempfile
import time
from pathlib import Path

from harness.robots import robot_jar
from harness.server import Server, Worker, children_of, descendants_of, eventually

BOTS = [f"sample.{name}" for name in ("Fire", "TrackFire", "Tracker", "RamFire", "SpinBot")]
SETTINGS = {"rounds": 1, "width": 400, "height": 400}
STEP = 100
SETTLING_S = 3
MEMORY_SLACK_KB = 2048  # the allocator keeps some of what its busiest moment needed
IDLE_S = 60
MOST_IDLE_CPU = 0.005  # of one core, for each of the server, the worker and PostgreSQL

# Connections are opened as needed, up to the pool's size. Two more listen and renew leases.
MOST_CONNECTIONS = {"serve": 11 + 2, "worker": 1 + 2}
APPLICATIONS = {"serve": "tankard", "worker": "worker"}


def status_of(pid, field):
    return int(re.search(rf"{field}:\s+(\d+)", Path(f"/proc/{pid}/status").read_text())[1])


def cpu_s(pids):
    """With that of their children who have ended."""
    fields = [Path(f"/proc/{pid}/stat").read_text().rpartition(") ")[2].split() for pid in pids]
    return sum(int(ticks) for each in fields for ticks in each[11:15]) / os.sysconf("SC_CLK_TCK")


def play_step(api, dice, crasher):
    """A hundred matches that finish, some with a crash or a melee, and one that is cancelled."""
    doomed = api.queue(*BOTS[:2], rounds=10000)
    api.until(doomed, lambda match: match["rounds_played"] > 0)
    api.post(f"matches/{doomed['id']}/cancel")
    lineups = [dice.sample(BOTS, 2) for _ in range(STEP - 4)]
    lineups += [[crasher, BOTS[0]]] * 2 + [dice.sample(BOTS, 3)] * 2
    rules = itertools.cycle(["classic", "tank-royale"])
    queued = [api.queue(*bots, rules=next(rules), **SETTINGS) for bots in lineups]
    for match, view in zip(queued, itertools.cycle(["frames", "layers"])):
        assert api.wait(match)["state"] == "finished"
        assert api.session.get(f"{api.url}/api/v1/matches/{match['id']}/rounds/1/{view}").ok


class Site:
    def __init__(self, server, worker, scratch):
        self.server, self.scratch = server, scratch
        self.pids = {"serve": server.process.pid, "worker": worker.process.pid}

    def postgres_pids(self):
        return [self.server.postgres_pid(), *descendants_of(self.server.postgres_pid())]

    def measure_process(self, name, pid):
        sessions = f"pg_stat_activity WHERE application_name = '{APPLICATIONS[name]}'"
        connections = int(self.server.sql(f"SELECT count(*) FROM {sessions}"))
        assert 0 < connections <= MOST_CONNECTIONS[name]
        children = set(children_of(pid)) - {self.server.postgres_pid()}
        return {
            "memory, kB": status_of(pid, "RssAnon") + status_of(pid, "RssShmem"),
            "threads": status_of(pid, "Threads"),
            "database connections": connections,
            "other descriptors": len(os.listdir(f"/proc/{pid}/fd")) - connections,
            "processes": sum(1 + len(descendants_of(child)) for child in children),
        }

    def measure(self):
        eventually(
            lambda: self.server.sql("SELECT count(*) FROM match WHERE ended_at IS NULL") == "0"
        )
        self.server.api.session.close()
        time.sleep(SETTLING_S)
        state = {
            f"{name}: {what}": figure
            for name, pid in self.pids.items()
            for what, figure in self.measure_process(name, pid).items()
        }
        cluster = self.server.data / "postgres/data"
        files = [*self.scratch.rglob("*"), *cluster.glob("base/pgsql_tmp/*")]
        files += [path for path in self.server.data.rglob("*") if cluster not in path.parents]
        return state | {"files beside the database": len(files)}

    def idle_cpu(self):
        def read():
            own = {name: cpu_s([pid]) for name, pid in self.pids.items()}
            return own | {"PostgreSQL": cpu_s(self.postgres_pids())}

        before = read()
        time.sleep(IDLE_S)
        return {name: (spent_s - before[name]) / IDLE_S for name, spent_s in read().items()}


def has_grown(name, first, last):
    if name.endswith("database connections"):
        return False
    return last > first + (MEMORY_SLACK_KB if name.endswith("kB") else 0)


def soak(site, matches, dice):
    api = site.server.api
    api.post("matches/1/cancel")
    crasher = api.upload(robot_jar("service.Quitter"))["id"]
    states = []
    for played in range(STEP, matches + 1, STEP):
        play_step(api, dice, crasher)
        states.append(site.measure())
        print(f"{played:5}:", *states[-1].values())
    first, last = states[0], states[-1]
    print(f"\n{'After':32} {STEP:8} {matches:8}")
    for name in first:
        print(f"{name:32} {first[name]:8} {last[name]:8}")
    idle = site.idle_cpu()
    for name, share in idle.items():
        print(f"{name} when idle: {share:.2%} of a core")
    assert [name for name in first if has_grown(name, first[name], last[name])] == []
    assert max(idle.values()) <= MOST_IDLE_CPU


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--matches", type=int, default=2000)
    parser.add_argument("--seed", type=int, default=1)
    # Only this level keeps files on disk. The server plays at the best level that there is.
    parser.add_argument("--worker-sandbox", default="landlock")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory(prefix="tankard-leaks-") as folder:
        data, scratch = Path(folder, "data"), Path(folder, "scratch")
        scratch.mkdir()
        scratch.chmod(0o1777)  # under root, robots run as nobody
        scratch.parent.chmod(0o755)
        places = dict.fromkeys(["TMPDIR", "HOME", "XDG_RUNTIME_DIR"], scratch)
        with (
            Server(data, "--samples", "--workers", 1, "--request-rate", 0, **places) as server,
            Worker(
                f"{server.database()} application_name=worker",
                "--workers",
                1,
                "--sandbox",
                options.worker_sandbox,
                **places,
            ) as worker,
        ):
            soak(Site(server, worker, scratch), options.matches, random.Random(options.seed))


if __name__ == "__main__":
    main()
