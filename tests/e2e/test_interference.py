"""What one request, or one author, must not do to another. Database locks force each order."""

import contextlib
import functools
import json
import re

import pytest
from harness.copies import copy_match
from harness.locks import COMMITS, Session
from harness.marks import lengthy
from harness.server import Client, Server, eventually
from harness.things import CUE, Call, SlowRequest, Things, connect, delete, patch, post

STUCK_S = 20  # only so that a request which waits for one of our locks ends the test


@pytest.fixture(scope="module")
def flags(server):
    server.sql("CREATE DATABASE interference")
    return ["--database", server.database("interference"), "--workers"]


@pytest.fixture(scope="module")
def servers(flags):
    """Two, since one author's writes take turns within each."""
    with Server(None, *flags, 0, "--log-requests") as left, Server(None, *flags, 0) as right:
        yield left, right


@pytest.fixture(scope="module")
def session(flags, servers):
    with Session(flags[1]) as opened:
        opened.gate_commits()
        yield opened


@pytest.fixture
def t(servers):
    return Things(servers[0].url)


@pytest.fixture
def at_once(t, servers, session):
    """The statuses of two calls. The second begins when the first has done all but commit."""

    def overlap(*calls):
        actions = [
            functools.partial(t.send, call, each.url)
            for call, each in zip(calls, servers, strict=True)
        ]
        return [answer.status for answer in session.overlap(actions, COMMITS)]

    return overlap


either_order = pytest.mark.parametrize("step", [1, -1], ids=["first", "second"])


def status_of(t, role, path):
    return t.send(Call(role, "GET", path)).status


def listed(t, role, path):
    return [item["id"] for item in t.do(role, "GET", path)["items"]]


@either_order
def test_two_changes_to_one_bot_both_apply(t, at_once, step):
    path = f"bots/{t.bot}"
    t.do(*patch("owner", path, public_file=True))
    calls = [patch("owner", path, public_file=False), patch("owner", path, public_logs=True)]
    assert at_once(*calls[::step]) == [200, 200]
    bot = t.do("owner", "GET", path)
    assert (bot["public_file"], bot["public_logs"]) == (False, True)


USES_OF_A_BOT = {
    "ladder": lambda t: post("owner", f"ladders/{t.ladder}/entries", bot=t.bot),
    "tournament": lambda t: post("owner", f"tournaments/{t.tournament}/entries", bot=t.bot),
    "challenge": lambda t: post("other", "matches", bots=[t.rival, t.bot]),
    "batch": lambda t: post("other", "batches", bots=[t.rival], opponents=[t.bot]),
}


@either_order
@pytest.mark.parametrize("use", USES_OF_A_BOT)
def test_a_bot_is_hidden_or_used_but_not_both(t, at_once, use, step):
    calls = [patch("owner", f"bots/{t.bot}", private=True), USES_OF_A_BOT[use](t)]
    statuses = at_once(*calls[::step])[::step]
    assert statuses in ([200, 422], [409, 201], [409, 202])
    assert t.do("owner", "GET", f"bots/{t.bot}")["private"] == (statuses[0] == 200)


@either_order
@pytest.mark.parametrize("use", USES_OF_A_BOT)
def test_a_bot_is_deleted_or_used_but_not_both(t, at_once, use, step):
    calls = [delete("owner", f"bots/{t.bot}"), USES_OF_A_BOT[use](t)]
    statuses = at_once(*calls[::step])[::step]
    assert statuses in ([204, 422], [409, 201], [409, 202])
    assert status_of(t, "owner", f"bots/{t.bot}") == (404 if statuses[0] == 204 else 200)


USES_OF_A_LADDER = {
    "entry": (USES_OF_A_BOT["ladder"], 404),
    "key": (lambda t: post("admin", f"ladders/{t.ladder}/rumble-keys"), 404),
    "class": (
        lambda t: post("admin", "ladders", slug=f"{t.tag}-a", parent=t.ladder, code_size_limit=99),
        422,
    ),
    "seeding": (
        lambda t: post("admin", "tournaments", slug=t.tag, seeding="ladder", ladder=t.ladder),
        422,
    ),
}


@either_order
@pytest.mark.parametrize("use", USES_OF_A_LADDER)
def test_a_ladder_is_deleted_before_its_use_or_after(t, at_once, use, step):
    make_call, refusal = USES_OF_A_LADDER[use]
    calls = [delete("admin", f"ladders/{t.ladder}"), make_call(t)]
    statuses = at_once(*calls[::step])[::step]
    assert statuses in ([204, refusal], [409 if use in ("class", "seeding") else 204, 201])
    assert status_of(t, "admin", f"ladders/{t.ladder}") == (404 if statuses[0] == 204 else 200)


@pytest.mark.parametrize(
    ("change", "status"),
    [
        (lambda t: patch("admin", f"ladders/{t.ladder}", open=False), 403),
        (lambda t: patch("admin", f"bots/{t.bot}", owner=t.account("other")), 403),
        (lambda t: patch("admin", f"accounts/{t.account('owner')}", disabled=True), 401),
        (lambda t: delete("admin", f"tokens/{listed(t, 'owner', 'tokens')[0]}"), 401),
    ],
    ids=["ladder closed", "name handed over", "account disabled", "token revoked"],
)
def test_a_write_is_judged_when_its_body_has_come(t, change, status):
    request = SlowRequest(t.url, t.token("owner"), USES_OF_A_BOT["ladder"](t))
    t.do(*change(t))
    assert request.send_body().answer().status == status
    assert t.do("admin", "GET", f"ladders/{t.ladder}/entries")["items"] == []


def test_an_admin_who_is_demoted_before_the_body_is_refused(t):
    account = f"accounts/{t.account('other')}"
    t.do(*patch("admin", account, role="admin"))
    request = SlowRequest(t.url, t.token("other"), post("other", "ladders", slug=t.tag))
    t.do(*patch("admin", account, role="author"))
    assert request.send_body().answer().status == 403


def test_cues_at_once_stop_at_the_limit(t, at_once, session):
    call = post("owner", f"matches/{t.match}/cues", **CUE)
    for _ in range(199):
        t.do(*call)
    assert at_once(call, call) == [201, 409]
    assert session.value(f"SELECT count(*) FROM cue WHERE match_id = {t.match}") == "200"


def test_publishing_a_bot_leaves_its_earlier_matches_private(servers):
    t = Things(servers[0].url, private=True)
    earlier = t.match
    t.make("owner", f"ladders/{t.ladder}/entries", bot=t.bot, publish=True)
    later = t.make("owner", "matches", bots=[t.bot, t.rival])["id"]
    for role in ("visitor", "other"):
        for part in ("", "/rounds", "/cues"):
            assert status_of(t, role, f"matches/{earlier}{part}") == 404
        assert listed(t, role, f"matches?bot={t.bot}") == [later]
        assert earlier not in listed(t, role, "matches")
    assert listed(t, "owner", f"matches?bot={t.bot}") == [later, earlier]


def test_anothers_private_match_does_not_keep_a_bot_public(servers):
    t = Things(servers[0].url, private=True)
    path = f"matches/{t.match}"
    assert t.do(*patch("other", f"bots/{t.rival}", private=True))["private"]
    assert [status_of(t, role, path) for role in ("owner", "other", "visitor")] == [200, 404, 404]
    assert listed(t, "owner", f"matches?owner={t.account('owner')}") == [t.match]
    assert status_of(t, "owner", f"bots/{t.rival}") == 404


def test_exports_hold_up_no_upload_and_stop_when_abandoned(t, flags, servers, session):
    session.rows("UPDATE match SET not_before = 'infinity' WHERE state = 'queued'")
    match = {"id": t.match}
    with Server(None, *flags, 1) as playing:
        assert playing.api.wait(match)["state"] == "finished"
    path = f"/api/v1/matches/{t.match}/rounds/1/frames.zip?to=300"
    with session.locking(["round"], "ACCESS EXCLUSIVE"), contextlib.ExitStack() as visitors:
        for _ in range(8):
            visitors.enter_context(contextlib.closing(connect(t.url))).request("GET", path)
        eventually(session.waiters)
        for version in "345":
            upload = Call("owner", "POST", "bots?trial=false", t.jar(version))
            assert t.send(upload, patience_s=STUCK_S).status == 201
        visitors.close()

    def logged():
        return re.findall(r"frames\.zip\S* (\d+)", servers[0].output)

    eventually(lambda: len(logged()) == 8)
    assert "200" not in logged()
    assert status_of(t, "visitor", path) == 200


def test_an_authors_batch_holds_up_only_that_author(t, session):
    """The lock stands for a batch that takes long to store."""
    batch = post("owner", "batches", **t.batch_order())
    single = post("owner", "matches", bots=[t.bot, t.rival])

    def begin(call):
        return SlowRequest(t.url, t.token("owner"), call, STUCK_S)

    requests = [begin(call) for call in [batch] + [single] * 24]
    with session.locking(["batch"]):
        requests[0].send_body()
        eventually(session.waiters)
        for request in requests[1:]:
            request.send_body()
        for version in "23456":
            others = [
                Call("visitor", "GET", "matches"),
                Call("other", "POST", "bots?trial=false", t.jar(version, "b")),
                post("other", "matches", bots=[t.rival, t.bot]),
            ]
            assert [t.send(call, patience_s=STUCK_S).status for call in others] == [200, 201, 202]
    assert [request.answer().status for request in requests] == [202] * 25


BLOCKS_READ = """SELECT sum(heap_blks_hit + heap_blks_read + idx_blks_hit + idx_blks_read)
                   FROM pg_statio_user_tables WHERE relname IN ('match', 'entrant', 'bot')"""
OTHER_BACKENDS = """SELECT count(*) FROM pg_stat_activity
                     WHERE datname = current_database() AND pid <> pg_backend_pid()"""


@lengthy
def test_private_matches_cost_other_readers_nothing(database):
    flags = ["--database", database, "--workers", 0]
    with Server(None, *flags) as server:
        public, private = Things(server.url), Things(server.url, private=True)
        originals = public.ended_match, private.ended_match

    def blocks_so_far():
        """A backend has reported its counts by the time that it has gone."""
        with Session(database) as session:
            eventually(lambda: session.value(OTHER_BACKENDS) == "0")
            return int(session.value(BLOCKS_READ))

    def first_pages_after_copying(match_id, count):
        with Session(database) as session:
            session.rows("ALTER TABLE match SET (autovacuum_enabled = off)")
            session.rows("ALTER TABLE entrant SET (autovacuum_enabled = off)")
            copy_match(session, match_id, count)
        before = blocks_so_far()
        with Server(None, *flags) as server:
            calls = [Call(role, "GET", "matches") for role in ("visitor", "other")] * 8
            pages = [json.loads(public.send(call, server.url).body)["items"] for call in calls]
        return pages, blocks_so_far() - before

    pages, blocks = first_pages_after_copying(originals[0], 5000)
    later_pages, later_blocks = first_pages_after_copying(originals[1], 57_000)
    assert len(pages[0]) > 1
    assert later_pages == pages
    assert later_blocks <= 2 * blocks


@pytest.mark.parametrize("path", ["bots", "matches"])
def test_a_body_past_the_limit_gets_its_413_though_the_client_sends_it_all(t, path):
    answer = t.send(Call("owner", "POST", path, bytes(17 << 20)))
    assert (answer.status, json.loads(answer.body)["status"]) == (413, 413)
    assert Client(t.url).get("bots").ok
