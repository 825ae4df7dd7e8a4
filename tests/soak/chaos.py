"""Plays a queue on three workers while everything is killed at random, then audits the results.

The seed fixes the matches and the order of the faults. Where each fault lands is up to the machine.
"""

import argparse
import collections
import contextlib
import math
import os
import random
import signal
import subprocess
import tempfile
import time
from pathlib import Path

from harness.ladders import enter
from harness.server import (
    PATIENCE_S,
    Server,
    Worker,
    descendants_of,
    eventually,
    is_alive,
    run_tankard,
)

BOTS = [f"sample.{name}" for name in ("Fire", "TrackFire", "Tracker", "RamFire", "SpinBot")]
SETTINGS = {"rules": "classic", "rounds": 2, "width": 400, "height": 400}
LEASE_S = 4
MATCHES_PER_FAULT = 5
POLL_S = 0.25
HELD_BACK = "not_before = 'infinity'"


def count_and_end_survivors(pids):
    deadline = time.monotonic() + 20
    while (pids := list(filter(is_alive, pids))) and time.monotonic() < deadline:
        time.sleep(POLL_S)
    for pid in pids:
        os.kill(pid, signal.SIGKILL)
    return len(pids)


class Site:
    """A server and three workers under their own role. `host` only keeps PostgreSQL running."""

    def __init__(self, folder, stack, dice, longest_outage_s):
        self.stack, self.dice, self.longest_outage_s = stack, dice, longest_outage_s
        self.faults = collections.Counter()
        self.host = stack.enter_context(Server(folder, "--workers", 0))
        self.host.sql("CREATE DATABASE chaos")
        self.host.sql("CREATE ROLE player LOGIN")
        granted = run_tankard("grant", "--database", self.host.database("chaos"), "player")
        assert granted.returncode == 0, granted.stderr
        self.server = self.start_server("--samples")
        self.workers = []
        self.frozen = None
        self.orphans = 0

    def sql(self, statement):
        return self.host.sql(statement, "chaos")

    def count(self, rows):
        return int(self.sql(f"SELECT count(*) FROM {rows}"))

    def start_server(self, *flags):
        flags += ("--database", self.host.database("chaos"), "--workers", 0, "--request-rate", 0)
        return self.stack.enter_context(Server(None, *flags))

    def start_worker(self):
        worker = Worker(self.host.database("chaos", "player"), "--workers", 1, "--lease", LEASE_S)
        self.workers.append(self.stack.enter_context(worker))

    def release_matches(self, count):
        """Returns whether any were still held back."""
        released = self.sql(
            "WITH released AS (UPDATE match SET not_before = now() WHERE id IN"
            f" (SELECT id FROM match WHERE {HELD_BACK} ORDER BY id LIMIT {count}) RETURNING id)"
            " SELECT count(*) FROM released"
        )
        self.sql("NOTIFY tankard_match, '0 queued'")
        return released != "0"

    def all_released_have_begun(self):
        return self.count(f"match WHERE attempt = 0 AND NOT {HELD_BACK}") == 0

    def busy_workers(self):
        names = self.sql("SELECT worker FROM attempt WHERE outcome = 'running'").splitlines()
        pids = {int(name.rpartition(":")[2]) for name in names}
        return [worker for worker in self.workers if worker.process.pid in pids]

    def wait_for_play(self):
        """Until a match is being played, or until it is too late to see one."""
        eventually(lambda: self.busy_workers() or self.all_released_have_begun())

    def kill_worker(self):
        victim = self.dice.choice(self.busy_workers() or self.workers)
        self.workers.remove(victim)
        hosts = descendants_of(victim.process.pid)
        victim.stop(signal.SIGKILL)
        self.start_worker()
        self.orphans += count_and_end_survivors(hosts)
        self.faults["workers killed"] += 1

    def kill_server(self):
        self.server.stop(signal.SIGKILL)
        self.server = self.start_server()
        self.faults["servers killed"] += 1

    def kill_postgres(self):
        """Every process of it at once, so that it must recover from its log."""
        postmaster = self.host.postgres_pid()
        self.host.freeze()
        for pid in [postmaster, *descendants_of(postmaster)]:
            with contextlib.suppress(ProcessLookupError):
                os.kill(pid, signal.SIGKILL)
        refusal = self.server.api.get("matches")
        assert (refusal.status_code, "Retry-After" in refusal.headers) == (503, True)
        time.sleep(self.dice.uniform(0, self.longest_outage_s))
        self.host.process.send_signal(signal.SIGCONT)
        probe = ["pg_isready", "--quiet", "--dbname", self.host.database()]
        eventually(lambda: subprocess.run(probe).returncode == 0)
        self.faults["PostgreSQLs killed"] += 1

    def attempts_of(self, worker, outcome):
        return self.count(
            f"attempt WHERE worker LIKE '%:{worker.process.pid}' AND outcome = '{outcome}'"
        )

    def freeze_worker(self):
        """In the middle of a match. Until it thaws it is safe from the other faults."""
        while self.frozen is None:
            victim = self.dice.choice(self.busy_workers() or self.workers)
            victim.freeze()
            time.sleep(POLL_S)  # for what it has sent to take effect
            if self.attempts_of(victim, "running") > 0:
                self.workers.remove(victim)
                self.frozen = victim, self.attempts_of(victim, "expired")
                return
            victim.process.send_signal(signal.SIGCONT)
            if not self.release_matches(1):
                return
            self.wait_for_play()

    def thaw_if_replaced(self):
        if self.frozen is not None and self.attempts_of(self.frozen[0], "running") == 0:
            (worker, expired_before), self.frozen = self.frozen, None
            expired = self.attempts_of(worker, "expired") > expired_before
            self.faults["workers frozen past their lease"] += expired
            worker.process.send_signal(signal.SIGCONT)
            self.workers.append(worker)


def queue_rated_matches(site, count):
    """A ladder queues only a few matches ahead, so these are made a paused one's by hand."""
    api = site.server.api
    site.sql("DELETE FROM match")
    api.make("ladders", slug="chaos", **SETTINGS)
    assert api.patch("ladders/chaos", paused=True).ok
    enter(api, "chaos", *BOTS)
    for _ in range(count):
        api.queue(*site.dice.sample(BOTS, 2), **SETTINGS)
    site.sql("UPDATE match SET ladder_id = (SELECT id FROM ladder), purpose = 'ladder'")
    site.sql(f"UPDATE match SET {HELD_BACK}")


def plan_faults(site, matches):
    kinds = [site.kill_worker] * 3 + [site.kill_server, site.kill_postgres]
    faults = kinds * max(1, matches // MATCHES_PER_FAULT // (len(kinds) + 1))
    faults += [site.freeze_worker] * (len(faults) // len(kinds) - 1)
    site.dice.shuffle(faults)
    return [site.freeze_worker, *faults]


def play_through(site, matches, faults):
    """Each fault gets its own share of the matches, so it meets work on a machine of any speed."""
    due = collections.deque(faults)
    ended, deadline = 0, time.monotonic() + PATIENCE_S
    while ended < matches or due or site.frozen:
        time.sleep(POLL_S)
        if due and site.all_released_have_begun():
            site.release_matches(math.ceil(site.count(f"match WHERE {HELD_BACK}") / len(due)))
            site.wait_for_play()
            time.sleep(site.dice.uniform(0, POLL_S))
            due.popleft()()
        site.thaw_if_replaced()
        latest = site.count("match WHERE ended_at IS NOT NULL")
        assert latest >= ended, "a result was lost"
        if latest > ended:
            # So that the server's copy of the standings is built up amid the faults.
            site.server.api.read("ladders/chaos/standings")
            ended, deadline = latest, time.monotonic() + PATIENCE_S
        assert time.monotonic() < deadline, "the queue is stuck"


def audit_match(api, match):
    """Returns how many frames it has."""
    assert match["state"] == "finished", match
    assert [row["outcome"] for row in match["results"]] == ["ok", "ok"], match
    path = f"{api.url}/api/v1/matches/{match['id']}/rounds"
    rounds = api.session.get(path).json()["items"]
    assert [each["round"] for each in rounds] == list(range(1, match["rounds"] + 1)), match
    assert sum(each["turns"] for each in rounds) == match["turns"], match
    for seat, total in enumerate(match["results"]):
        assert sum(each["results"][seat]["firsts"] for each in rounds) == total["firsts"], match
    for each in rounds:
        turns, page = [], {"next": None}
        while not turns or page["next"] is not None:
            page = api.session.get(
                f"{path}/{each['round']}/frames", params={"cursor": page["next"]}
            ).json()
            turns += [frame["turn"] for frame in page["items"]]
        assert turns == list(range(1, each["turns"] + 1)), match
    return match["turns"]


def audit(site, matches):
    api = site.server.api
    played = api.items("matches")
    frames = sum(audit_match(api, match) for match in played)
    rated = {row["match_id"]: row for row in api.items("ladders/chaos/results")}
    assert len(played) == len(rated) == site.count("result") == matches
    for match in played:
        row = rated[match["id"]]
        scores = {row["bot_id"]: row["score"], row["rival_id"]: row["rival_score"]}
        assert scores == {each["bot_id"]: each["score"] for each in match["results"]}
    assert site.count("attempt WHERE outcome = 'finished'") == matches
    assert site.count("attempt WHERE ended_at IS NULL") == 0
    assert site.count("round") == matches * SETTINGS["rounds"]

    def read_sums():
        columns = "low_id, high_id, battles, lead, lead_squares, low_firsts, high_firsts"
        return api.items("ladders/chaos/standings"), site.sql(
            f"SELECT {columns} FROM pairing ORDER BY 1, 2"
        )

    kept = read_sums()
    api.make("ladders/chaos/rebuild")
    assert read_sums() == kept
    assert sum(row["battles"] for row in kept[0]) == 2 * matches
    return frames


def run(folder, matches, seed, longest_outage_s=0):
    """Returns the figures, having checked the results."""
    with contextlib.ExitStack() as stack:
        site = Site(folder, stack, random.Random(seed), longest_outage_s)
        queue_rated_matches(site, matches)
        for _ in range(3):
            site.start_worker()
        play_through(site, matches, plan_faults(site, matches))
        frames = audit(site, matches)
        assert len(+site.faults) == 4, site.faults
        attempts = site.sql("SELECT outcome, count(*) FROM attempt GROUP BY 1 ORDER BY 1").split()
        return {
            **site.faults,
            "hosts that outlived a worker": site.orphans,
            "results": site.count("result"),
            "frames read back": frames,
            **{f"attempts {line.split('|')[0]}": int(line.split("|")[1]) for line in attempts},
            "most attempts at one match": int(site.sql("SELECT max(attempt) FROM match")),
        }


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--matches", type=int, default=500)
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    began = time.monotonic()
    with tempfile.TemporaryDirectory(prefix="tankard-chaos-") as folder:
        figures = run(Path(folder), options.matches, options.seed, 1.5 * LEASE_S)
    for name, figure in (figures | {"seconds": round(time.monotonic() - began)}).items():
        print(f"{name:32} {figure:>9,}")
    print("Each match has one result and a whole recording, and the standings equal a rebuild.")
    assert figures["hosts that outlived a worker"] == 0


if __name__ == "__main__":
    main()
