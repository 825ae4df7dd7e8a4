"""Tankard as its users run it: `serve`, with its own PostgreSQL, driven through REST."""

import tempfile
import threading
from datetime import datetime
from pathlib import Path
from unittest import mock

from harness.server import Server, descendants_of

from speed.processes import forget_peak, own_cpu_s, peak_resident_mb, tree_cpu_s
from speed.sides import Played, Side, SideError

MEMORY_SAMPLING_S = 0.1


class Tankard(Side):
    engine = "tankard"

    def __init__(self, name, program, flags=()):
        super().__init__(name)
        self.program, self.flags = program, flags

    def start(self, _):
        data = Path(self.running.enter_context(tempfile.TemporaryDirectory(prefix="tankard-")))
        with mock.patch("harness.server.TANKARD", self.program):
            self.server = self.running.enter_context(Server(data, "--samples", *self.flags))
        self.ids = {}
        self.turn_budget_ms = self.await_end({"id": 1})["turn_budget_ms"]  # --samples queues it

    def install(self, match):
        for jar in match.bots:
            if isinstance(jar, Path) and jar not in self.ids:
                answer = self.server.api.post(
                    "bots", data=jar.read_bytes(), params={"trial": False}
                )
                if not answer.ok:
                    raise SideError(f"{self.name} refuses {jar.name}: {answer.json()['detail']}")
                self.ids[jar] = answer.json()["id"]

    def roots(self):
        return [self.server.process.pid]

    def cpu_s(self):
        total = tree_cpu_s(*self.roots())
        server = own_cpu_s(self.server.process.pid)
        postgres = tree_cpu_s(self.server.postgres_pid())
        hosts = total - server - postgres  # with their wardens, and the spare ones
        return {"total": total, "server": server, "postgres": postgres, "hosts": hosts}

    def play(self, matches):
        queued = [self.queue(match) for match in matches]
        ended = [self.await_end(each) for each in queued]
        return [self.summary_of(each) for each in ended]

    def queue(self, match):
        bots = [self.ids.get(bot, bot) for bot in match.bots]
        settings = {name: value for name, value in vars(match).items() if name != "bots"}
        return self.server.api.queue(*bots, **settings)

    def await_end(self, match):
        while (match := self.server.api.wait(match))["ended_at"] is None:
            pass
        return match

    def summary_of(self, match):
        if match["state"] != "finished":
            raise SideError(f"a match failed on {self.name}: {match['error']}")
        self.last_id = match["id"]
        return Played(
            ended=datetime.fromisoformat(match["ended_at"]).timestamp(),
            turns=match["turns"],
            skipped=sum(row["skipped_turns"] for row in match["results"]),
            forfeits=sum(row["outcome"] != "ok" for row in match["results"]),
        )

    def measure(self, matches):
        batch = super().measure(matches)
        sizes = self.server.sql(
            "SELECT sum(octet_length(recording)) FROM round"
            f" WHERE match_id > {self.last_id - len(matches)} GROUP BY match_id ORDER BY match_id"
        )
        for played, size in zip(batch["matches"], sizes.split(), strict=True):
            played["recording_bytes"] = int(size)
        return batch

    def measure_memory(self, match):
        """One match's batch, with the peaks of the server and of its largest host."""
        self.prepare([match])
        server, postgres = self.server.process.pid, self.server.postgres_pid()
        host_peaks, done = [], threading.Event()

        def watch_hosts():
            while not done.is_set():
                for pid in self.server.children():
                    if pid != postgres:
                        host_peaks.extend(map(peak_resident_mb, descendants_of(pid)))
                done.wait(MEMORY_SAMPLING_S)

        watcher = threading.Thread(target=watch_hosts)
        forget_peak(server)
        watcher.start()
        try:
            batch = self.measure([match])
        finally:
            done.set()
            watcher.join()
        return batch | {"server_mb": peak_resident_mb(server), "host_mb": max(host_peaks)}
