"""How many matches a second one PostgreSQL takes from workers that spend no time on playing.

The stand-ins (stand_in_workers.c) claim a ladder's matches, store the rounds of a match that was
really played, and seal rated results. First a real `serve` process schedules the ladder. Then the
queue is filled beforehand, with matches of one pair, which leaves PostgreSQL as the only limit.
"""

import argparse
import collections
import contextlib
import json
import os
import subprocess
import tempfile
import time
from pathlib import Path

from harness import BUILD
from harness.copies import copy_match
from harness.locks import Session
from harness.server import Server, children_of, eventually
from harness.things import Things

STAND_INS = BUILD / "release" / "tests" / "bench" / "stand_in_workers"
SLOTS = 8  # in each process: as many as a worker process has connections
BOTS = 100
BACKLOG = 50_000
WARM_UP_S = 8
SAMPLE_PAUSE_S = 0.25
TICKS_PER_S = os.sysconf("SC_CLK_TCK")

# A wait for a row is named after the start of its statement, which says whose row it is.
ACTIVITY = r"""
    SELECT CASE WHEN state = 'idle' THEN 'idle'
                WHEN wait_event IS NULL THEN 'running, or waiting for a core'
                WHEN wait_event_type = 'Lock' THEN 'Lock: ' || wait_event || ', in ' || left(
                    btrim(regexp_replace(query, '(--[^\n]*|\s)+', ' ', 'g')), 60)
                ELSE wait_event_type || ': ' || wait_event END
      FROM pg_stat_activity
     WHERE datname = current_database() AND backend_type = 'client backend'
       AND pid <> pg_backend_pid()"""

FINISHED = "SELECT count(*) FROM match WHERE purpose = 'ladder' AND state = 'finished'"
WAL_BYTES = "SELECT pg_current_wal_lsn() - '0/0'"


def record_match(server, folder):
    """Saves each round's recording, and gives the seconds that a worker spent on the match."""
    server.api.wait({"id": 1})
    match = server.api.play("sample.Walls", "sample.Crazy", rules="classic", rounds=35, seed=1)
    rounds = f"SELECT number, encode(recording, 'hex') FROM round WHERE match_id = {match['id']}"
    for row in server.sql(rounds).splitlines():
        number, recording = row.split("|")
        (folder / f"{number}.tkr").write_bytes(bytes.fromhex(recording))
    spent = f"SELECT extract(epoch FROM ended_at - started_at) FROM match WHERE id = {match['id']}"
    return float(server.sql(spent))


def cpu_s(pid):
    """With that of the children that it has reaped."""
    try:
        fields = Path(f"/proc/{pid}/stat").read_text().rpartition(") ")[2].split()
    except OSError:
        return 0
    return sum(map(int, fields[11:15])) / TICKS_PER_S


def counters(host, session, pids):
    postgres = host.postgres_pid()
    idle, iowait = map(int, Path("/proc/stat").read_text().split()[4:6])
    return {
        "seconds": time.monotonic(),
        "matches": int(session.value(FINISHED)),
        "wal": int(session.value(WAL_BYTES)),
        "PostgreSQL": sum(cpu_s(pid) for pid in (postgres, *children_of(postgres))),
        **{name: sum(map(cpu_s, each)) for name, each in pids.items()},
        "idle": idle / TICKS_PER_S,
        "idle for the disk": iowait / TICKS_PER_S,
    }


def watch(read_counters, session, seconds):
    """Each counter's rise in a second, and the mean number of connections in each state."""
    time.sleep(WARM_UP_S)
    first, states, samples = read_counters(), collections.Counter(), 0
    while time.monotonic() < first["seconds"] + seconds:
        states.update(session.rows(ACTIVITY))
        samples += 1
        time.sleep(SAMPLE_PAUSE_S)
    last = read_counters()
    elapsed = last["seconds"] - first["seconds"]
    rates = {name: (last[name] - first[name]) / elapsed for name in first}
    return rates, {state: count / samples for state, count in states.most_common(7)}


def report(rates, states, steps):
    print(f"  {rates['matches']:.1f} matches a second; {rates['wal'] / 1e6:.1f} MB of WAL a second")
    users = ("PostgreSQL", "serve", "stand-ins", "idle", "idle for the disk")
    print(f"  Of {os.cpu_count()} cores: " + ", ".join(f"{u} {rates[u]:.2f}" for u in users))
    total_s = sum(step["seconds"] for step in steps.values())
    print(f"  {'A worker':24}{'times':>8}{'mean ms':>10}{'of its time':>13}")
    for name, step in steps.items():
        mean_ms = 1000 * step["seconds"] / max(step["count"], 1)
        print(f"    {name:22}{step['count']:8}{mean_ms:10.1f}{step['seconds'] / total_s:13.0%}")
    print("  Connections, on average")
    for state, count in states.items():
        print(f"    {count:6.1f}  {state}", flush=True)


def fill_ladder(server, rounds):
    server.api.make("ladders", slug="main", rules="classic", rounds=rounds, target_battles=100_000)
    for _ in range(BOTS):
        things = Things(server.url)
        server.api.make("ladders/main/entries", bot=things.upload("admin", things.jar("1")))


def fill_queue(session):
    """With copies of a match that the scheduler chose, no longer marked as a newcomer's first."""
    session.rows("UPDATE match SET queue_time = now()")
    copy_match(session, session.value("SELECT max(id) FROM match WHERE state = 'queued'"), BACKLOG)


def run_stand_ins(host, server, database, session, rounds, options):
    lifetime_s = WARM_UP_S + options.seconds + 1
    command = list(map(str, [STAND_INS, database, options.folder, rounds, SLOTS, lifetime_s]))
    with contextlib.ExitStack() as running:
        processes = [
            running.enter_context(subprocess.Popen(command, stdout=subprocess.PIPE))
            for _ in range(options.processes)
        ]
        pids = {"serve": [server.process.pid], "stand-ins": [each.pid for each in processes]}
        rates, states = watch(lambda: counters(host, session, pids), session, options.seconds)
        outputs = [each.stdout.read() for each in processes]
    assert all(each.returncode == 0 for each in processes)
    steps = collections.defaultdict(collections.Counter)
    for output in outputs:
        for name, step in json.loads(output).items():
            steps[name].update(step)
    rated = int(session.value("SELECT sum(battles) FROM pairing"))
    assert rated == steps["seals a result"]["count"]
    report(rates, states, steps)
    return rates["matches"]


def measure(host, rounds, is_scheduled, options):
    name = f"bench_{rounds}_{is_scheduled}".lower()
    host.sql(f"CREATE DATABASE {name}")
    database = host.database(name)
    source = f"scheduled among {BOTS} bots" if is_scheduled else "from a full queue"
    print(f"{options.processes * SLOTS} workers; {rounds}-round matches of one ladder, {source}")
    with Server(None, "--database", database, "--workers", 0) as server, Session(database) as sql:
        fill_ladder(server, rounds)
        eventually(lambda: server.api.items("matches", state="queued"))
        if not is_scheduled:
            server.stop()
            fill_queue(sql)
        sql.rows("ANALYZE; CHECKPOINT")
        return run_stand_ins(host, server, database, sql, rounds, options)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--processes", type=int, default=25, help=f"each has {SLOTS} workers")
    parser.add_argument("--seconds", type=int, default=25, help="of each measurement")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as data, tempfile.TemporaryDirectory() as folder:
        options.folder = Path(folder)
        with Server(Path(data), "--samples", "--workers", 1) as host:
            match_s = record_match(host, options.folder)
            host.sql(f"ALTER SYSTEM SET max_connections = {options.processes * (SLOTS + 1) + 50}")
        size = sum(path.stat().st_size for path in options.folder.iterdir())
        print(f"The real match has 35 rounds in {size / 1000:.0f} kB, and took {match_s:.1f} s")
        with Server(Path(data), "--workers", 0) as host:
            for is_scheduled in (True, False):
                rate = measure(host, 35, is_scheduled, options)
                print(f"  That keeps {rate * match_s:.0f} workers busy with the real match")
            measure(host, 1, False, options)


if __name__ == "__main__":
    main()
