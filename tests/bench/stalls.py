"""One client's reads and uploads, when the server is quiet and beside another's costly work.

The client keeps to a timetable and does not wait for answers. One that waited would meet a stall of
any length just once, and its 95th percentile would hide it. A refusal counts as an endless wait.
"""

import contextlib
import functools
import itertools
import math
import time
from concurrent.futures import ThreadPoolExecutor

from harness.copies import copy_match
from harness.locks import Session
from harness.server import Server
from harness.things import Call, Things, connect, patch, post

INTERVAL_S = 0.02  # reads and uploads take turns
SAMPLES = 100  # of each, at least
HANG_UP_S = 0.2
AFTERMATH_S = 1.5  # for how long after the hang-up the client is measured
MELEE = [f"sample.{name}" for name in ("Walls", "Crazy", "Fire", "Tracker", "SpinBot", "Corners")]


class Bystander:
    """Reads the first page of matches as a visitor, and uploads new versions as an author."""

    def __init__(self, url):
        self.things, self.versions = Things(url), itertools.count(1)
        self.things.do(*patch("admin", f"accounts/{self.things.account('owner')}", quota_bots=9999))
        self.things.jar(0)  # compiles it

    def call(self, kind):
        if kind == "read":
            return Call("visitor", "GET", "matches")
        return Call("owner", "POST", "bots?trial=false", self.things.jar(next(self.versions)))

    def timed_ms(self, call):
        began = time.perf_counter()
        answer = self.things.send(call)
        assert answer.status in (200, 201, 429, 503), answer
        return 1000 * (time.perf_counter() - began) if answer.status < 300 else math.inf

    def beside(self, work):
        """The times of the requests begun during work(), which is repeated until they suffice."""
        sent = {"read": [], "upload": []}
        while len(sent["upload"]) < SAMPLES:
            with ThreadPoolExecutor(300) as pool:
                working, kinds = pool.submit(work), itertools.cycle(sent)
                while not working.done():
                    time.sleep(INTERVAL_S)
                    kind = next(kinds)
                    sent[kind].append(pool.submit(self.timed_ms, self.call(kind)))
                working.result()
        return {kind: [each.result() for each in futures] for kind, futures in sent.items()}

    def alone(self):
        return self.beside(functools.partial(time.sleep, 0.5))


def abandon_exports(url, path):
    with contextlib.ExitStack() as visitors:
        for _ in range(8):
            visitors.enter_context(contextlib.closing(connect(url))).request("GET", path)
        time.sleep(HANG_UP_S)
    time.sleep(AFTERMATH_S)


def post_batch_and_singles(url):
    """As a new author each time, since two such batches are past the quota."""
    author = Things(url)
    batch = post("owner", "batches", **author.batch_order() | {"repeats": 19_000})
    single = post("owner", "matches", bots=[author.bot, author.rival])
    with ThreadPoolExecutor(25) as pool:
        statuses = {answer.status for answer in pool.map(author.send, [batch] + [single] * 24)}
    assert statuses == {202}, statuses


def export_path(server):
    """Of the most frames that one zip may hold, from a melee."""
    with Server(None, "--database", server.database(), "--workers", 1) as playing:
        match = playing.api.play(*MELEE, rules="tank-royale", rounds=1, seed=1)
    return f"/api/v1/matches/{match['id']}/rounds/1/frames.zip?to={min(match['turns'], 1000)}"


def percentile_95(times):
    return sorted(times)[math.ceil(0.95 * len(times)) - 1]


def report(stall, quiet, beside):
    for kind in quiet:
        usual, stalled = percentile_95(quiet[kind]), percentile_95(beside[kind])
        figures = f"{usual:9.1f}{stalled:9.1f}{stalled / usual:7.1f}"
        refused = f"{beside[kind].count(math.inf)} of {len(beside[kind])}"
        print(f"  {stall:44}{kind:7}{figures}{refused:>12}", flush=True)


def stalls(server):
    url, path = server.url, export_path(server)
    client = Bystander(url)
    with Session(server.database()) as session:
        copy_match(session, Things(url).ended_match, 1000)
        print(f"{'95th percentile of another client, in ms':53}", end="")
        print(f"{'quiet':>9}{'beside':>9}{'ratio':>7}{'refused':>12}")

        quiet = client.alone()
        beside = client.beside(functools.partial(abandon_exports, url, path))
        report("eight abandoned frames.zip", quiet, beside)
        client.things.do("visitor", "GET", path)  # waits its turn, so that none is left running

        quiet = client.alone()
        copy_match(session, Things(url, private=True).ended_match, 57_000)
        session.rows("CHECKPOINT")
        report("57,000 private matches", quiet, client.alone())

        copy_match(session, Things(url).ended_match, 1000)  # these now fill the first page
        quiet = client.alone()
        beside = client.beside(functools.partial(post_batch_and_singles, url))
        report("a batch of 19,000, and 24 single matches", quiet, beside)
