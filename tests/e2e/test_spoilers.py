"""Before the reveal, nothing that an entrant or a visitor can get depends on who has won.

The same contests are held on two servers, with different results, and every route is asked of both.
"""

import contextlib
import itertools
import re
import subprocess

import pytest
from harness import BUILD
from harness.contests import entrants, play_out, start_contest
from harness.ladders import events_of, remote_bot
from harness.locks import Session
from harness.server import Client, Server
from harness.things import Call, send

CONTESTS = {
    "single": {"format": "single-elimination", "members_only": True},
    "double": {"format": "double-elimination"},
    "league": {"format": "round-robin", "playoff": 2},
    "melee": {"format": "melee", "entrants": 3, "heats": 1},
}
PEOPLE = 4
SALTS = (1, 2)
TIMES = re.compile(rb"\d{4}-\d\d-\d\dT[\d:.]+Z")
SECRETS = re.compile(rb'"(seed|token|secret)": ?("[^"]{16,}"|-?\d{6,})')
PROCESS_GAUGES = re.compile(rb"(?m)^(tankard_(database_bytes|http_)|process_).*\n")


class World:
    """The contests, played to their ends and not revealed."""

    def __init__(self, api, session, salt):
        self.url, self.session = api.url, session
        self.organiser = api.author("teacher", role="organiser")
        people = entrants(api, PEOPLE)
        self.readers = {"entrant": people[0], "visitor": Client(api.url, None)}
        self.events = {role: events_of(reader) for role, reader in self.readers.items()}
        reference = remote_bot(self.organiser, "Reference", private=True)["id"]
        for slug, fields in CONTESTS.items():
            fields = fields | {"reveal": "by-hand", "reference_bots": [reference]}
            start_contest(self.organiser, slug, people, **fields)
            play_out(session, f"match_id * 100 + {salt}")
        self.last_match = people[0].make("tournaments/single/practice", bot=people[0].bot)["id"]
        people[0].make(f"matches/{self.last_match}/cancel")

    def heard(self, role):
        """The events up to the last thing that the test did."""
        return list(
            itertools.takewhile(lambda event: event.get("tournament") != "end", self.events[role])
        )

    def answer(self, role, method, path):
        token = self.readers[role].session.headers.get("Authorization", "").removeprefix("Bearer ")
        status, body = send(
            self.url, token, Call(role, method, path, None if method == "GET" else {})
        )
        body = body.replace(self.url.encode(), b"")
        return status, PROCESS_GAUGES.sub(b"", SECRETS.sub(b"", TIMES.sub(b"", body)))

    def bouts(self, slug):
        return self.organiser.items(f"tournaments/{slug}/bouts")


@pytest.fixture(scope="module")
def worlds(server):
    with contextlib.ExitStack() as stack:
        made = []
        for salt in SALTS:
            server.sql(f"CREATE DATABASE spoilers_{salt}")
            database = server.database(f"spoilers_{salt}")
            own = stack.enter_context(Server(None, "--database", database, "--workers", 0))
            made.append(World(own.api, stack.enter_context(Session(database)), salt))
        yield made


def routes():
    lister = BUILD / "checked" / "tests" / "tools" / "list_routes"
    lines = subprocess.run([lister], check=True, stdout=subprocess.PIPE, text=True).stdout
    pages = [["GET", "/tournaments/*"], ["GET", "/matches/#"]]
    return pages + [line.split()[:2] for line in lines.splitlines()]


def paths_of(method, pattern, last_match):
    """With each contest, match and bot in turn, and with the filters of the lists."""
    bots = range(1, PEOPLE + 2)
    values = {"tournaments": CONTESTS, "matches": range(1, last_match + 2), "bots": bots}
    values["accounts"] = ["person-0", "person-1"]
    parts = re.findall(r"([\w-]+)/[#*]", pattern)
    for chosen in itertools.product(*(values.get(part, [1]) for part in parts)):
        path = pattern
        for value in chosen:
            path = re.sub(r"[#*]", str(value), path, count=1)
        yield path
        if method == "GET" and pattern.startswith("/api/v1/tournaments/*/"):
            yield from (f"{path}?{query}" for query in ("format=csv", "up_to=99"))
    if (method, pattern) == ("GET", "/api/v1/matches"):
        yield from (f"{pattern}?tournament={slug}" for slug in CONTESTS)
        yield from (f"{pattern}?bot={bot}" for bot in bots)


def test_the_two_servers_have_different_results(worlds):
    for slug in CONTESTS:
        first, second = ([bout["winner_id"] for bout in world.bouts(slug)] for world in worlds)
        assert first != second, slug
    assert {world.bouts("double")[-1]["state"] for world in worlds} == {"bye", "decided"}


def test_every_event_is_the_same(worlds):
    for world in worlds:
        world.organiser.make("tournaments", slug="end")
    for role in worlds[0].readers:
        first, second = (world.heard(role) for world in worlds)
        assert first == second
        assert {"type": "tournament", "tournament": "double", "state": "running"} in first


def check_same_answers(worlds, wanted):
    statuses = set()
    for method, pattern in routes():
        if wanted(method, pattern) and not pattern.endswith("/events"):
            paths = paths_of(method, pattern, worlds[0].last_match)
            for path, role in itertools.product(paths, worlds[0].readers):
                first, second = (world.answer(role, method, path) for world in worlds)
                assert first == second, (role, method, path)
                statuses.add(first[0])
    assert {200, 401, 403, 404} <= statuses


def test_every_answer_is_the_same(worlds):
    check_same_answers(worlds, lambda method, _: method == "GET")
    check_same_answers(worlds, lambda method, pattern: method != "GET" and "session" not in pattern)


def test_the_reveal_goes_bout_by_bout_and_keeps_the_code_secret(worlds):
    world = worlds[0]
    entrant, visitor = world.readers.values()
    truth = world.bouts("single")

    def decided():
        return [bout for bout in entrant.items("tournaments/single/bouts") if bout["winner_id"]]

    assert decided() == []
    assert world.organiser.make("tournaments/single/reveal")["revealed_bouts"] == 1
    assert decided() == truth[:1]
    (shown,), (hidden,) = truth[0]["match_ids"], truth[1]["match_ids"]
    statuses = [
        each.get(f"matches/{id}").status_code
        for id in (shown, hidden)
        for each in (entrant, visitor)
    ]
    assert statuses == [200, 404, 404, 404]
    world.organiser.make("tournaments/single/reveal", round=True)
    assert decided() == truth[:2]
    assert entrant.read("tournaments/single")["winner"] is None
    world.organiser.make("tournaments/single/reveal", all=True)
    assert decided() == truth
    assert entrant.read("tournaments/single")["winner"]["bot_id"] == truth[-1]["winner_id"]
    assert visitor.get("tournaments/single").status_code == 404

    world.organiser.make("tournaments/double/reveal", all=True)
    final = world.bouts("double")[-2]
    rival = next(s["bot"]["bot_id"] for s in final["sides"] if s["bot"]["bot_id"] != entrant.bot)
    assert visitor.get(f"matches/{final['match_ids'][0]}").ok
    for path in (f"bots/{rival}", f"bots/{rival}/file", f"bots/{rival}/source"):
        assert entrant.get(path).status_code == 404
    assert entrant.post("matches", json={"bots": [entrant.bot, rival]}).status_code == 422
    assert entrant.post(f"matches/{final['match_ids'][0]}/rerun", json={}).status_code >= 400
