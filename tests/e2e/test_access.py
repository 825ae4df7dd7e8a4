"""Every route in the server's tables, as every role, on public and on private things."""

import functools
import re
import subprocess
from collections.abc import Callable
from typing import NamedTuple

import pytest
from harness import BUILD
from harness.contract import OPERATIONS, fill
from harness.locks import Session
from harness.server import Client, Server
from harness.things import CUE, PNG, Call, Things, full_path, send

LIST_ROUTES = BUILD / "checked" / "tests" / "tools" / "list_routes"
PASSWORD = "correct horse battery"


class Statuses(NamedTuple):
    """The other is an author too. The disabled account is an admin's; the key, the ladder's."""

    visitor: int
    other: int
    owner: int
    admin: int
    disabled: int = 401
    key_holder: int = 401


def anyone(status=200):
    return Statuses(status, status, status, status)


def members(status=200):
    return Statuses(401, status, status, status)


def owners(status=200):
    return Statuses(401, 403, status, status)


def admins(status=200):
    return Statuses(401, 403, 403, status)


def owners_secret(status=200):
    """To another author it does not exist."""
    return Statuses(401, 404, status, status)


UNSEEN = Statuses(404, 404, 200, 200)
PROBE = Statuses(200, 200, 200, 200, 200, 200)
KEY_HOLDERS = Statuses(403, 403, 403, 403, 403, 200)


class Case(NamedTuple):
    """What a route answers. `fill` names the things in its path, where USUAL_FILL will not do."""

    public: Statuses
    private: Statuses | None = None  # where the request can name something private
    body: Callable | dict | bytes | None = None
    fill: str = ""
    query: str = ""


# By the word before the # or the *: an attribute of Things, or else the text itself.
USUAL_FILL = {
    "accounts": "owners_name",
    "assets": "app.js",
    "bans": "ban",
    "batches": "batch",
    "bots": "bot",
    "bouts": "1",
    "builds": "build",
    "claims": "claim",
    "comparisons": "comparison",
    "cues": "cue",
    "frames": "1",
    "invitations": "invitation",
    "corrections": "correction",
    "ladders": "ladder",
    "matches": "match",
    "members": "member",
    "memories": "memory",
    "rounds": "1",
    "rumble-keys": "key_id",
    "tokens": "spare_token",
    "tournaments": "tournament",
    "voidings": "voiding",
    "webhooks": "webhook",
}

MATCH_READ = Case(anyone(), UNSEEN)
ONLY_IF_PUBLIC = Case(anyone(), anyone(404))
BATCH_READ = Case(owners_secret(), owners_secret())
PINNING = Case(admins(204), admins(204), fill="ended_match")

# A route that does not start with a slash is under /api/v1.
CASES = {
    "GET /assets/*": Case(anyone()),
    "GET /healthz": Case(PROBE),
    "GET /readyz": Case(PROBE),
    "GET /metrics": Case(anyone()),
    "GET /api/v1": Case(anyone()),
    "GET openapi.yaml": Case(anyone()),
    "GET frame.schema.json": Case(anyone()),
    "GET layers.schema.json": Case(anyone()),
    "GET queue": Case(admins()),
    "GET presets": Case(anyone()),
    "GET runtimes": Case(anyone()),
    "GET events": Case(anyone()),
    # Accounts
    "GET session": Case(anyone()),
    "POST session": Case(anyone(), body={"account": "guest", "password": PASSWORD}),
    "DELETE session": Case(anyone(204)),
    "POST accounts": Case(Statuses(403, 403, 403, 201), body=lambda t: {"name": f"{t.tag}-new"}),
    "GET accounts": Case(admins()),
    "GET accounts/*": Case(owners()),
    "PATCH accounts/*": Case(owners(), body={}),
    "DELETE accounts/*": Case(admins(204)),
    "POST tokens": Case(owners(201), body=lambda t: {"name": "new", "account": t.owners_name}),
    "GET tokens": Case(members()),
    "DELETE tokens/#": Case(owners_secret(204)),
    "POST invitations": Case(admins(201), body={}),
    "GET invitations": Case(admins()),
    "DELETE invitations/#": Case(admins(204)),
    "GET audit": Case(admins()),
    # Bots. The upload publishes a version under the owner's name, which is free while private.
    "POST bots": Case(
        owners(201), members(201), lambda t: t.bot and t.jar("3"), query="trial=false&private=false"
    ),
    "GET builds/#": Case(UNSEEN),
    "GET bots/#/source": Case(owners(), UNSEEN),
    "GET bots": Case(anyone(), anyone()),
    "GET bots/#": Case(anyone(), UNSEEN),
    "PATCH bots/#": Case(owners(), owners_secret(), {"private": False}),
    "DELETE bots/#": Case(owners(204), owners_secret(204)),
    "GET bots/#/file": Case(owners(), UNSEEN),
    "GET bots/#/memories": Case(owners(), owners_secret()),
    "GET bots/#/memories/#": Case(owners(), owners_secret()),
    "DELETE bots/#/memories/#": Case(owners(204), owners_secret(204)),
    "POST claims": Case(members(201), body=lambda t: {"name": t.named_bots[0].split()[0]}),
    "GET claims": Case(members()),
    "POST claims/#/approve": Case(admins()),
    "POST claims/#/refuse": Case(admins()),
    "POST bots/#/secret": Case(owners(), owners_secret(), fill="remote_bot"),
    # Matches
    "POST arenas": Case(
        admins(201), body=lambda t: {"name": t.tag, "url": f"ws://127.0.0.1:1/{t.tag}"}
    ),
    "GET arenas": Case(admins()),
    "POST matches": Case(
        members(202), Statuses(401, 422, 202, 202), lambda t: {"bots": [t.bot, t.rival]}
    ),
    "GET matches": Case(anyone(), anyone()),
    "GET matches/#": MATCH_READ,
    "POST matches/#/cancel": Case(owners(), owners_secret()),
    "GET matches/#/attempts": Case(admins(), admins()),
    "GET matches/#/rounds": MATCH_READ,
    "GET matches/#/rounds/#/recording": MATCH_READ,
    "GET matches/#/stats": MATCH_READ,
    "GET matches/#/script": Case(Statuses(401, 403, 403, 200), Statuses(404, 404, 403, 200)),
    "POST matches/#/rerun": Case(members(202), owners_secret(202), {}, fill="finished_match"),
    "GET matches/#/rounds/#/frames": MATCH_READ._replace(query="to=1"),
    "GET matches/#/replay.battle.gz": MATCH_READ,
    "GET matches/#/logs": Case(owners(), UNSEEN, query="seat=0"),
    "GET matches/#/rounds/#/layers": MATCH_READ._replace(query="to=1&layers=walls"),
    "GET matches/#/rounds/#/timeline": MATCH_READ,
    "GET matches/#/rounds/#/frames/#.svg": MATCH_READ,
    "GET matches/#/rounds/#/frames.zip": MATCH_READ._replace(query="to=1"),
    "GET matches/#/rounds/#/frames/#.png": MATCH_READ._replace(query="width=64&layers=walls"),
    "GET matches/#/rounds/#/frames/#.ora": MATCH_READ._replace(query="width=64&layers=walls"),
    "GET matches/#/rounds/#/clip.gif": MATCH_READ._replace(query="width=64&to=1"),
    "POST matches/#/cues": Case(owners(201), owners_secret(201), CUE),
    "GET matches/#/cues": MATCH_READ,
    "DELETE matches/#/cues/#": Case(owners(204), owners_secret(204)),
    "DELETE matches/#/replay": PINNING,
    "PUT matches/#/pin": PINNING,
    "DELETE matches/#/pin": PINNING,
    # Batches
    "POST batches": Case(members(202), Statuses(401, 422, 202, 202), Things.batch_order),
    "GET batches": Case(members(), members()),
    "GET batches/#": BATCH_READ,
    "POST batches/#/cancel": Case(owners_secret(), owners_secret()),
    "GET batches/#/summary": BATCH_READ,
    "GET batches/#/results": BATCH_READ,
    "POST comparisons": Case(members(202), Statuses(401, 422, 202, 202), Things.comparison_order),
    "GET comparisons/#": BATCH_READ,
    "GET comparisons/#/pairs": BATCH_READ,
    "GET batches/#/stats": BATCH_READ,
    # Ladders
    "POST ladders": Case(admins(201), body=lambda t: {"slug": t.tag}),
    "GET ladders": Case(anyone()),
    "GET ladders/*": Case(anyone()),
    "PATCH ladders/*": Case(admins(), body={"title": "New"}),
    "DELETE ladders/*": Case(admins(204)),
    "POST ladders/*/rebuild": Case(admins()),
    "GET ladders/*/backdrop": Case(anyone(), fill="ladder_with_backdrop"),
    "PUT ladders/*/backdrop": Case(admins(204), body=PNG),
    "DELETE ladders/*/backdrop": Case(admins(204), fill="ladder_with_backdrop"),
    "POST ladders/*/entries": Case(
        owners(201), Statuses(401, 422, 201, 201), lambda t: {"bot": t.bot, "publish": True}
    ),
    "GET ladders/*/entries": Case(anyone()),
    "GET ladders/*/entries/#": Case(anyone(), fill="ladder ladder_entry"),
    "DELETE ladders/*/entries/#": Case(owners(204), fill="ladder ladder_entry"),
    "GET ladders/*/standings": Case(anyone()),
    "GET ladders/*/pairings": Case(anyone(), query="bot={t.ladder_entry}"),
    "GET ladders/*/history": Case(anyone(), query="bot={t.ladder_entry}"),
    "GET ladders/*/progress": Case(anyone(), query="bot={t.ladder_entry}"),
    "GET ladders/*/compare": Case(
        anyone(), query="bot={t.ladder_entry}&rival={t.rivals_ladder_entry}"
    ),
    "GET ladders/*/results": Case(anyone(), fill="rated_ladder"),
    "POST ladders/*/rumble-keys": Case(admins(201), body={}),
    "GET ladders/*/rumble-keys": Case(admins()),
    "DELETE ladders/*/rumble-keys/#": Case(admins(204)),
    "POST ladders/*/imports": Case(admins(), body=b"[]"),
    "POST ladders/*/bans": Case(admins(201), body={"name": "a.B", "reason": "x"}),
    "GET ladders/*/bans": Case(admins()),
    "DELETE ladders/*/bans/#": Case(admins(204)),
    "GET /Rankings": Case(anyone(), query="game={t.ladder}&api=1"),
    "GET /BotDetails": Case(anyone(302), query="game={t.ladder}&name={t.named_bots[0]}"),
    "GET /BotCompare": Case(
        anyone(302), query="game={t.ladder}&bota={t.named_bots[0]}&botb={t.named_bots[1]}"
    ),
    "POST voidings": Case(admins(201), body=Things.voiding_order),
    "GET voidings": Case(admins()),
    "POST voidings/#/undo": Case(admins()),
    # Tournaments
    "POST tournaments": Case(admins(201), body=lambda t: {"slug": t.tag}),
    "GET tournaments": Case(anyone()),
    "GET tournaments/*": Case(anyone()),
    "PATCH tournaments/*": Case(admins(), body={"title": "New"}),
    "POST tournaments/*/start": Case(admins(), fill="full_tournament"),
    "POST tournaments/*/cancel": Case(admins()),
    "POST tournaments/*/entries": Case(
        owners(201), Statuses(401, 422, 201, 201), lambda t: {"bot": t.bot, "publish": True}
    ),
    "GET tournaments/*/entries": Case(anyone()),
    "DELETE tournaments/*/entries/#": Case(owners(204), fill="tournament tournament_entry"),
    "GET tournaments/*/bouts": Case(anyone()),
    "POST tournaments/*/bouts/#/walkover": Case(
        admins(), body=lambda t: {"winner_id": t.rival}, fill="running_tournament 1"
    ),
    "GET tournaments/*/standings": Case(anyone()),
    "DELETE tournaments/*": Case(admins(204)),
    "POST tournaments/*/rehearsals": Case(admins(201), fill="full_tournament"),
    "POST tournaments/*/reveal": Case(admins(), body={"all": True}, fill="running_tournament"),
    "POST tournaments/*/practice": Case(
        owners(202), Statuses(401, 422, 202, 202), lambda t: {"bot": t.bot}
    ),
    "POST tournaments/*/members": Case(admins(), body=lambda t: t.roster),
    "GET tournaments/*/members": Case(admins()),
    "DELETE tournaments/*/members/#": Case(admins(204)),
    "POST tournaments/*/sign-in-links": Case(admins(), body={}, fill="rostered_tournament"),
    "POST tournaments/*/invitations": Case(admins(201), body={}),
    "GET tournaments/*/invitations": Case(admins()),
    "DELETE tournaments/*/invitations/#": Case(admins(204), fill="tournament join_link_id"),
    "POST tournaments/*/join": Case(
        members(), body=lambda t: {"invitation": t.join_link["invitation"]}
    ),
    "POST tournaments/*/corrections": Case(
        admins(201), body={"kind": "void", "bout": 1}, fill="running_tournament"
    ),
    "GET tournaments/*/corrections": Case(admins()),
    "POST tournaments/*/corrections/#/undo": Case(admins()),
    "GET tournaments/*/grades": Case(admins()),
    "GET tournaments/*/sources.zip": Case(admins()),
    # Sharing
    "GET matches/#/preview.png": ONLY_IF_PUBLIC,
    "GET bots/#/preview.png": ONLY_IF_PUBLIC,
    "GET bots/#/feed.atom": ONLY_IF_PUBLIC,
    "GET ladders/*/preview.png": Case(anyone()),
    "GET tournaments/*/preview.png": Case(anyone()),
    "GET ladders/*/badge.svg": Case(anyone(), query="bot={t.ladder_entry}"),
    "GET ladders/*/standings.svg": Case(anyone()),
    "GET ladders/*/feed.atom": Case(anyone()),
    "GET ladders/*/news": Case(anyone()),
    "GET ladders/*/movers": Case(anyone()),
    "POST webhooks": Case(admins(201), body=Things.webhook_order),
    "GET webhooks": Case(admins()),
    "DELETE webhooks/#": Case(admins(204)),
    "POST webhooks/#/test": Case(admins(202)),
    "POST webhooks/#/retry": Case(admins(202)),
    "GET webhooks/#/deliveries": Case(admins()),
    # Here each role puts its credential where the key belongs.
    "POST /rumble/*/UploadedResults": Case(
        KEY_HOLDERS, body=lambda t: t.result_form(*t.named_bots)
    ),
    "POST /rumble/*/RemoveOldParticipant": Case(
        KEY_HOLDERS, body=lambda t: t.rumble_form(name=t.named_bots[0])
    ),
    "GET /rumble/*/RatingsFile": Case(KEY_HOLDERS),
    "GET /rumble/*/Participants": Case(KEY_HOLDERS),
    "GET /rumble/*/jars/#": Case(
        KEY_HOLDERS, KEY_HOLDERS._replace(key_holder=404), fill="KEY jar_to_fetch"
    ),
    "GET /rumble/*/Rankings": Case(KEY_HOLDERS),
    "GET /rumble/*/BotDetails": Case(KEY_HOLDERS, query="name={t.named_bots[0]}"),
}

# With --members-only a visitor gets 401 from all the rest.
OPEN_TO_VISITORS = """GET /assets/*, GET /healthz, GET /readyz, GET /api/v1, GET openapi.yaml,
    GET frame.schema.json, GET layers.schema.json, GET presets, GET session, POST session,
    DELETE session, POST accounts"""

# The server's own background work changes none of this.
GUARDED = """account, bot, bot_name, (SELECT id FROM token), invitation, audit, arena, batch, cue,
    (SELECT id, state, pinned, pruned_at FROM match WHERE purpose = 'requested'), backdrop,
    (SELECT slug, title, rebuilt_revision FROM ladder), ladder_entry, rumble_key, result, voiding,
    ban, claim, memory,
    (SELECT slug, title, state = 'entering', state = 'cancelled', revealed_bouts FROM tournament),
    correction, member, hand_in, (SELECT id FROM webhook),
    (SELECT tournament_id, bot_id FROM tournament_entry)"""


class AccessThings(Things):
    session = None  # the Site's

    @functools.cached_property
    def memory(self):
        return self.session.value(
            f"""INSERT INTO memory (bot_id, ladder_id, content)
                SELECT {self.bot}, id, 'PK' FROM ladder WHERE slug = '{self.ladder}' RETURNING id"""
        )

    @functools.cached_property
    def finished_match(self):
        """These servers play nothing."""
        return self.session.value(
            f"""WITH script AS (INSERT INTO match_script VALUES ({self.match}, '{{}}'))
                UPDATE match SET state = 'finished', ended_at = now() WHERE id = {self.match}
                RETURNING id"""
        )

    @property
    def owners_name(self):
        return self.account("owner")

    @property
    def key_id(self):
        return self.key["id"]

    @property
    def join_link_id(self):
        return self.join_link["id"]

    @property
    def jar_to_fetch(self):
        return self.bot if self.private else self.ladder_entry


@functools.cache
def actions():
    """The action that each route states, by the route's name in CASES."""
    lines = subprocess.run([LIST_ROUTES], check=True, stdout=subprocess.PIPE, text=True).stdout
    rows = [line.replace(" /api/v1/", " ").rsplit(" ", 1) for line in lines.splitlines()]
    assert len(dict(rows)) == len(rows), "a route is listed twice"
    return dict(rows)


def test_every_route_states_a_rule():
    assert [route for route, action in actions().items() if action == "none"] == []


def test_every_route_has_its_expected_answers_here():
    assert set(actions()) == set(CASES)


def test_every_route_is_in_the_openapi_file():
    described = {
        f"{method} {fill(template, '*', '#')}".replace(" /api/v1/", " ")
        for method, template, _ in OPERATIONS
    }
    assert set(actions()) - {"GET /assets/*"} == described


class Site:
    """A database with two servers, one of which is for members only."""

    def __init__(self, urls, session, played):
        self.urls, self.session, self.played = urls, session, played
        AccessThings.session = session
        admin = Client(urls[False])
        admin.make("accounts", name="guest", password=PASSWORD)
        admin.make("accounts", name="banned", role="admin")
        self.disabled_token = admin.make("tokens", name="tests", account="banned")["token"]
        assert admin.patch("accounts/banned", disabled=True).ok

    def things(self, method, private):
        return self.played[private] if method == "GET" else AccessThings(self.urls[False], private)

    def credential(self, things, role, route):
        if role == "key_holder":
            return (things if " /rumble/" in route else self.played[False]).key["key"]
        return self.disabled_token if role == "disabled" else things.token(role)

    def state(self):
        sources = re.findall(r"\(.*?\)|\w+", GUARDED)
        sums = (f"(SELECT sum(hashtext(t::text)) FROM {source} t)" for source in sources)
        return self.session.value(f"SELECT {', '.join(sums)}")


@pytest.fixture(scope="module")
def site(server):
    server.sql("CREATE DATABASE access")
    server.sql("ALTER DATABASE access SET synchronous_commit = off")
    database = server.database("access")
    flags = ["--database", database, "--registration", "invitation", "--workers"]
    with (
        Server(None, *flags, 0) as public,
        Server(None, *flags, 0, "--members-only") as closed,
        Session(database) as session,
    ):
        played = {private: AccessThings(public.url, private) for private in (False, True)}
        matches = [{"id": things.match} for things in played.values()]
        with Server(None, *flags, 2) as playing:
            assert {playing.api.wait(match)["state"] for match in matches} == {"finished"}
        assert played[True].batch != played[True].comparison
        yield Site({False: public.url, True: closed.url}, session, played)


def call_of(route, things, role):
    """In a rumble's path, KEY stands for the caller's credential."""
    method, pattern = route.split()
    case = CASES[route]
    before = re.findall(r"([\w-]+)/[#*]", pattern)
    names = case.fill.split() or ["KEY" if w == "rumble" else USUAL_FILL[w] for w in before]
    values = (str(getattr(things, name) if hasattr(AccessThings, name) else name) for name in names)
    path = re.sub(r"[#*]", lambda _: next(values), pattern)
    if case.query:
        path += "?" + case.query.format(t=things).replace(" ", "+")
    return Call(role, method, path, case.body(things) if callable(case.body) else case.body)


def answer_to(url, credential, call):
    """The status and the body. Whatever the OpenAPI file describes is held against it."""
    call = call._replace(path=call.path.replace("KEY", credential or "none"))
    if call.path.startswith("/assets/"):
        return send(url, credential, call)
    client = Client(url, None if call.path.startswith("/rumble/") else credential)
    with client.session:
        if call.path == "events":
            return client.session.get(url + full_path(call), stream=True).status_code, b""
        body = {"json" if isinstance(call.body, dict) else "data": call.body}
        response = client.request(call.method, call.path, allow_redirects=False, **body)
        return response.status_code, response.content


def expected_of(route, private, members_only):
    statuses = CASES[route].private if private else CASES[route].public
    is_open = route in re.split(r",\s+", OPEN_TO_VISITORS) or " /rumble/" in route
    return (statuses if is_open or not members_only else statuses._replace(visitor=401))._asdict()


def try_roles(site, route, private, members_only):
    """Those who must be refused go first. Each write that may succeed has things of its own."""
    url, method = site.urls[members_only], route.split()[0]
    expected = expected_of(route, private, members_only)
    refused = [role for role, status in expected.items() if status >= 400]
    got = {}

    def prepare(things, role):
        return site.credential(things, role, route), call_of(route, things, role)

    def attempt(role, credential, call):
        got[role], body = answer_to(url, credential, call)
        assert role in ("owner", "admin") or b"Talker secret" not in body, role
        assert role in ("owner", "admin") or not re.search(rb'"version": ?"secret"', body), role

    things = site.things(method, private)
    prepared = {role: prepare(things, role) for role in refused}
    before = site.state()
    for role in refused:
        attempt(role, *prepared[role])
    assert site.state() == before, f"a request that was to be refused changed something: {got}"
    for role in (role for role in expected if role not in refused):
        attempt(role, *prepare(things, role))
        things = site.things(method, private)
    assert got == expected, f"{private=}, {members_only=}"


# Reads come first, while the things that they look for are on the first page of each list.
@pytest.mark.parametrize("route", sorted(CASES, key=lambda route: not route.startswith("GET")))
def test_a_route_as_every_role(site, route):
    for private in (False, True) if CASES[route].private else (False,):
        for members_only in (False, True):
            try_roles(site, route, private, members_only)
