"""A server under 200 readers while it plays, with ten times the matches, and beside stalls."""

import argparse
import collections
import http.client
import random
import re
import statistics
import tempfile
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from harness.server import Server
from ladder import timed_ms
from stalls import stalls

RULES = "tank-royale"
READERS = 200
STAGES = 6
STAGE_S = 10
REPEATS = 100

BROWSING = """/ /assets/app.js /metrics ~/bots ~/matches ~/matches?bot=sample.Walls ~/matches/{id}
    ~/matches/{id}/rounds ~/matches/{id}/rounds/1/frames?to=200 ~/matches/{id}/rounds/1/timeline
    ~/matches/{id}/rounds/1/layers?limit=120 ~/matches/{id}/rounds/1/frames/50.svg
    ~/ladders/demo/standings ~/ladders/demo/results"""
RARELY = "~/matches/{id}/replay.battle.gz ~/matches/{id}/rounds/1/frames.zip?to=100"

TIMED = """~/matches ~/matches?cursor={cursor} ~/matches?state=finished ~/matches?state=failed
    ~/matches?bot=sample.Walls ~/matches?bot=sample.Corners ~/matches?rules=classic
    ~/matches?owner=admin ~/matches?ladder=quiet ~/matches/{id}
    ~/matches/{id}/rounds/1/frames?to=100 ~/matches/{id}/rounds/1/layers?limit=100 /metrics"""

# Copies of match 2, whole. Match 1 stays the only one with other bots and rules.
COPY = """
    CREATE TEMP TABLE copy AS SELECT nextval('match_id_seq') AS id FROM generate_series(1, {count});
    SET session_replication_role = replica;
    INSERT INTO match OVERRIDING SYSTEM VALUE
    SELECT (jsonb_populate_record(match, jsonb_build_object('id', copy.id, 'ended_at',
            now() - interval '1 day'))).* FROM match, copy WHERE match.id = 2;
    {parts}
    ANALYZE"""
COPY_PART = """INSERT INTO {table} SELECT part.* FROM {table}, copy,
    jsonb_populate_record({table}, jsonb_build_object('match_id', id)) part
    WHERE {table}.match_id = 2;"""


def paths(templates, **values):
    return templates.replace("~", "/api/v1").format(**values).split()


def connect(server):
    return http.client.HTTPConnection(server.url.removeprefix("http://"))


def memory_mb(server, field):
    status = Path(f"/proc/{server.process.pid}/status").read_text()
    return int(re.search(rf"{field}:\s*(\d+)", status)[1]) / 1024


def browse(server, match_ids, seed, is_over):
    chance, connection, statuses = random.Random(seed), connect(server), collections.Counter()
    while not is_over.is_set():
        choices = paths(RARELY if chance.random() < 0.01 else BROWSING, id=chance.choice(match_ids))
        connection.request("GET", chance.choice(choices))
        response = connection.getresponse()
        while response.read(1 << 16):
            pass
        statuses[response.status] += 1
    return statuses


def finished_count(server):
    return int(server.sql("SELECT count(*) FROM match WHERE state = 'finished'"))


def crowd(server):
    api, is_over = server.api, threading.Event()
    melee = [f"sample.{name}" for name in ("Walls", "Crazy", "Fire", "Tracker", "SpinBot")]
    match_ids = [api.play(*melee[:count], rules=RULES, rounds=3)["id"] for count in (2, 3, 5)]
    api.make("batches", bots=melee[:1], opponents=melee[1:], repeats=200, rules=RULES, rounds=3)
    before = finished_count(server)
    print(f"{READERS} readers that never pause; resident MB: {memory_mb(server, 'VmRSS'):.0f}")
    with ThreadPoolExecutor(READERS) as pool:
        readers = [pool.submit(browse, server, match_ids, n, is_over) for n in range(READERS)]
        for stage in range(1, STAGES + 1):
            time.sleep(STAGE_S)
            print(f"  after {stage * STAGE_S} s: {memory_mb(server, 'VmRSS'):.0f}", flush=True)
        is_over.set()
    statuses = sum((reader.result() for reader in readers), collections.Counter())
    played = finished_count(server) - before
    print(f"  peak {memory_mb(server, 'VmHWM'):.0f}; statuses {dict(statuses)}; {played} matches")
    assert set(statuses) == {200}
    assert played > 0


def store_copies(server, count):
    parts = "".join(COPY_PART.format(table=table) for table in ("entrant", "attempt", "round"))
    server.sql(COPY.format(count=count, parts=parts))
    server.sql("VACUUM")
    server.sql("CHECKPOINT")


def medians_ms(server, stored):
    connection, cursor = connect(server), server.api.read("matches", limit=1000)["next"]
    rounds = [
        [
            timed_ms(connection, path)
            for path in paths(TIMED, id=random.randint(2, stored), cursor=cursor)
        ]
        for _ in range(REPEATS)
    ]
    return [statistics.median(times) for times in zip(*rounds, strict=True)]


def growth(server):
    api = server.api
    api.wait({"id": 1})
    server.sql("DELETE FROM match; ALTER TABLE match ALTER id RESTART")
    api.play("sample.Corners", "sample.Crazy", rounds=1, rules="classic")
    api.play("sample.Walls", "sample.TrackFire", rounds=1, rules=RULES, seed=1)
    api.make("ladders", slug="quiet")
    store_copies(server, 20_000)
    few = medians_ms(server, 20_000)
    store_copies(server, 180_000)
    many = medians_ms(server, 200_000)
    print(f"{'Median ms, with so many matches stored':46}{20_000:8}{200_000:8}")
    for path, short, long in zip(TIMED.split(), few, many, strict=True):
        print(f"  {path.removeprefix('~'):44}{short:8.1f}{long:8.1f}")


PARTS = {
    "crowd": (crowd, ["--demo"]),
    "growth": (growth, ["--samples"]),
    "stalls": (stalls, ["--samples", "--workers", 0]),
}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", choices=PARTS, help="run just this part")
    only = parser.parse_args().only
    random.seed(1)
    for measure, flags in [PARTS[only]] if only else PARTS.values():
        with tempfile.TemporaryDirectory() as data, Server(Path(data), *flags) as server:
            measure(server)


if __name__ == "__main__":
    main()
