"""Two writes at once end as they would in one order or the other.

The two orders are played out on fresh things, so nothing here says what a write should do. One
author's writes take turns within a process, so the two go to two servers on one database.

RACE_SEED chooses other pairs and meeting points. RACE_PAIRS is how many pairs are drawn beside
the chosen ones, and RACE_REPEATS is how often each pair meets at a random point.
"""

import functools
import itertools
import os
import random

import pytest
from harness.locks import COMMITS, Session
from harness.server import Server
from harness.things import CUE, PNG, Call, Things, delete, patch, post

SEED = int(os.environ.get("RACE_SEED", 1))
DRAWN_PAIRS = int(os.environ.get("RACE_PAIRS", 8))
REPEATS = int(os.environ.get("RACE_REPEATS", 1))


def upload(role, jar, query=""):
    return Call(role, "POST", f"bots?trial=false{query}", jar)


def rumble(t, route, form):
    return Call("visitor", "POST", f"/rumble/{t.key['key']}/{route}", form)


def hidden_bot(t):
    return t.do("owner", "PATCH", f"bots/{t.bot}", {"private": True})["id"]


def with_quota(t, call, **quota):
    t.do(*patch("admin", f"accounts/{t.account(call.role)}", **quota))
    return call


def authors_result(t):
    assert t.ladder_entry != t.rivals_ladder_entry
    return t.result_form(f"{t.tag}a.Talker 1", f"{t.tag}b.Talker 1")


def own_token(t):
    return t.do("owner", "GET", "tokens")["items"][0]["id"]


# Each makes what it needs among the things `t`, and gives the request that is to race.
WRITES = {
    "share file": lambda t: patch("owner", f"bots/{t.bot}", public_file=True),
    "share logs": lambda t: patch("owner", f"bots/{t.bot}", public_logs=True),
    "hide": lambda t: patch("owner", f"bots/{t.bot}", private=True),
    "hide by upload": lambda t: t.bot and upload("owner", t.jar("2"), "&private=true"),
    "hide rival": lambda t: patch("other", f"bots/{t.rival}", private=True),
    "publish": lambda t: patch("owner", f"bots/{hidden_bot(t)}", private=False),
    "delete bot": lambda t: delete("owner", f"bots/{t.bot}"),
    "delete rival": lambda t: delete("other", f"bots/{t.rival}"),
    "upload version": lambda t: upload("owner", t.jar("3")),
    "upload as other": lambda t: upload("other", t.jar("4")),
    "upload last bot": lambda t: with_quota(t, upload("owner", t.jar("1", "e")), quota_bots=1),
    "upload named bot": lambda t: t.named_bots and upload("admin", t.jar("1", "c")),
    "hand over": lambda t: patch("admin", f"bots/{t.bot}", owner=t.account("other")),
    "queue": lambda t: post("owner", "matches", bots=[t.bot, t.rival]),
    "queue last match": lambda t: with_quota(t, WRITES["queue"](t), quota_matches=2),
    "challenge": lambda t: post("other", "matches", bots=[t.rival, t.bot]),
    "cancel match": lambda t: post("owner", f"matches/{t.match}/cancel"),
    "batch": lambda t: post("owner", "batches", **t.batch_order()),
    "cancel batch": lambda t: post("owner", f"batches/{t.batch}/cancel"),
    "compare": lambda t: post("owner", "comparisons", **t.comparison_order()),
    "add cue": lambda t: post("owner", f"matches/{t.match}/cues", **CUE),
    "delete cue": lambda t: delete("owner", f"matches/{t.match}/cues/{t.cue}"),
    "pin": lambda t: Call("admin", "PUT", f"matches/{t.ended_match}/pin"),
    "prune": lambda t: delete("admin", f"matches/{t.ended_match}/replay"),
    "enter": lambda t: post("owner", f"ladders/{t.ladder}/entries", bot=t.bot),
    "enter earlier": lambda t: post("owner", f"ladders/{t.ladder}/entries", bot=t.earlier_bot),
    "enter and publish": lambda t: post(
        "owner", f"ladders/{t.ladder}/entries", bot=hidden_bot(t), publish=True
    ),
    "retire": lambda t: delete("owner", f"ladders/{t.ladder}/entries/{t.ladder_entry}"),
    "add ladder": lambda t: post("admin", "ladders", slug=f"{t.tag}-new", paused=True),
    "add class": lambda t: post(
        "admin", "ladders", slug=f"{t.tag}-mini", parent=t.ladder, code_size_limit=1500
    ),
    "retitle ladder": lambda t: patch("admin", f"ladders/{t.ladder}", title="New"),
    "close ladder": lambda t: patch("admin", f"ladders/{t.ladder}", open=False),
    "delete ladder": lambda t: delete("admin", f"ladders/{t.ladder}"),
    "rebuild": lambda t: post("admin", f"ladders/{t.rated_ladder}/rebuild"),
    "put backdrop": lambda t: Call("admin", "PUT", f"ladders/{t.ladder}/backdrop", PNG + b"new"),
    "delete backdrop": lambda t: delete("admin", f"ladders/{t.ladder_with_backdrop}/backdrop"),
    "add key": lambda t: post("admin", f"ladders/{t.ladder}/rumble-keys"),
    "revoke key": lambda t: delete("admin", f"ladders/{t.ladder}/rumble-keys/{t.key['id']}"),
    "result": lambda t: rumble(t, "UploadedResults", t.result_form(*t.named_bots)),
    "authors' result": lambda t: rumble(t, "UploadedResults", authors_result(t)),
    "newcomers' result": lambda t: rumble(
        t, "UploadedResults", t.result_form(f"{t.tag}a.Talker 3", f"{t.tag}f.Talker 1")
    ),
    "retire by key": lambda t: rumble(
        t, "RemoveOldParticipant", t.rumble_form(name=t.named_bots[0])
    ),
    "void": lambda t: post("admin", "voidings", **t.voiding_order()),
    "undo voiding": lambda t: post("admin", f"voidings/{t.voiding}/undo"),
    "add seeded cup": lambda t: post(
        "admin", "tournaments", slug=f"{t.tag}-new", seeding="ladder", ladder=t.ladder
    ),
    "enter cup": lambda t: post("owner", f"tournaments/{t.tournament}/entries", bot=t.bot),
    "withdraw": lambda t: delete(
        "owner", f"tournaments/{t.tournament}/entries/{t.tournament_entry}"
    ),
    "retitle cup": lambda t: patch("admin", f"tournaments/{t.tournament}", title="New"),
    "close cup": lambda t: patch("admin", f"tournaments/{t.tournament}", open=False),
    "start cup": lambda t: post("admin", f"tournaments/{t.full_tournament}/start"),
    "cancel cup": lambda t: post("admin", f"tournaments/{t.tournament}/cancel"),
    "add account": lambda t: post("admin", "accounts", name=f"{t.tag}-new"),
    "disable": lambda t: patch("admin", f"accounts/{t.account('owner')}", disabled=True),
    "lower quota": lambda t: patch("admin", f"accounts/{t.account('owner')}", quota_matches=0),
    "add token": lambda t: post("owner", "tokens", name="new"),
    "revoke token": lambda t: delete("admin", f"tokens/{own_token(t)}"),
}

# The pairs that contend for most.
CHOSEN = {
    "share file": ["share logs", "hide", "hand over"],
    "hide": ["enter", "enter cup", "challenge", "queue", "upload version"],
    "hide rival": ["batch", "compare"],
    "publish": ["queue"],
    "delete bot": ["enter", "enter cup", "challenge", "upload version", "enter and publish"],
    "delete rival": ["batch", "compare"],
    "upload version": ["upload as other", "upload last bot", "hand over", "newcomers' result"],
    "hand over": ["enter"],
    "queue last match": ["batch"],
    "delete cue": ["delete cue"],
    "pin": ["prune"],
    "enter": ["enter earlier", "retire", "close ladder", "add class"],
    "close ladder": ["retitle ladder"],
    "delete ladder": ["enter", "put backdrop", "add key", "result", "void", "add seeded cup"],
    "result": ["revoke key", "void", "rebuild"],
    "retire": ["authors' result"],
    "undo voiding": ["undo voiding"],
    "start cup": ["enter cup", "withdraw", "cancel cup"],
    "close cup": ["enter cup", "retitle cup"],
    "disable": ["upload version", "lower quota"],
    "add account": ["add account"],
}

# All that the writes can change, without ids or times. It leaves out the matches of ladders,
# tournaments and comparisons, which the server queues when it likes.
STATE = """
    WITH b AS (SELECT *, name || ' ' || version AS label FROM bot WHERE name ^@ '{tag}'),
         a AS (SELECT * FROM account WHERE name ^@ '{tag}'),
         l AS (SELECT * FROM ladder WHERE slug ^@ '{tag}'),
         t AS (SELECT * FROM tournament WHERE slug ^@ '{tag}'),
         m AS (SELECT match.*, a.name FROM match JOIN a ON a.id = owner_id
                WHERE NOT EXISTS (SELECT FROM comparison WHERE batch_id = match.batch_id))
    SELECT 'account' || (name, role, disabled, quota_bots, quota_matches)::text FROM a
    UNION ALL SELECT 'token' || (a.name, token.name)::text FROM token JOIN a ON a.id = account_id
    UNION ALL SELECT 'name' || (name_key, name)::text
      FROM bot_name LEFT JOIN account ON id = holder_id WHERE name_key ^@ '{tag}'
    UNION ALL SELECT 'bot' || (label, kind, private, public_file, public_logs)::text FROM b
    UNION ALL SELECT 'match' || (name, state, pinned, pruned_at IS NULL,
        (SELECT name FROM a WHERE id::text = to_jsonb(m) ->> 'private_to'),
        ARRAY(SELECT label FROM entrant JOIN b ON b.id = bot_id WHERE match_id = m.id ORDER BY 1),
        (SELECT count(*) FROM cue WHERE match_id = m.id))::text FROM m
    UNION ALL SELECT 'batch' || (name, cancelled_at IS NULL, state)::text
      FROM batch JOIN a ON a.id = owner_id LEFT JOIN comparison ON batch_id = batch.id
    UNION ALL SELECT 'ladder' || (slug, title, open, shares_files, md5(content))::text
      FROM l LEFT JOIN backdrop ON ladder_id = id
    UNION ALL SELECT 'entry' || (slug, label, retired_at IS NULL, shares_file)::text
      FROM ladder_entry JOIN l ON l.id = ladder_id JOIN b ON b.id = bot_id
    UNION ALL SELECT 'key' || (slug, revoked_at IS NULL)::text
      FROM rumble_key JOIN l ON l.id = ladder_id
    UNION ALL SELECT 'result' || (slug, voids)::text FROM result JOIN l ON l.id = ladder_id
    UNION ALL SELECT 'pairing' || (slug, battles, abs(lead))::text
      FROM pairing JOIN l ON l.id = ladder_id WHERE battles > 0
    UNION ALL SELECT 'voiding' || (results, undone_at IS NULL)::text
      FROM voiding WHERE reason = '{tag}'
    UNION ALL SELECT 'cup' || (slug, title, open, state, ladder_id IS NULL)::text FROM t
    UNION ALL SELECT 'cup entry' || (slug, label, seed)::text
      FROM tournament_entry JOIN t ON t.id = tournament_id JOIN b ON b.id = bot_id"""


def pairs():
    chosen = [(first, second) for first, seconds in CHOSEN.items() for second in seconds]
    others = [
        pair
        for pair in itertools.combinations_with_replacement(WRITES, 2)
        if pair not in chosen and pair[::-1] not in chosen
    ]
    return chosen + random.Random(SEED).sample(others, min(DRAWN_PAIRS, len(others)))


@pytest.fixture(scope="module")
def two_servers(server):
    server.sql("CREATE DATABASE races")
    server.sql("ALTER DATABASE races SET synchronous_commit = off")
    flags = ["--database", server.database("races"), "--workers", 0]
    with Server(None, *flags) as left, Server(None, *flags) as right:
        yield left, right


@pytest.fixture(scope="module")
def session(server, two_servers):
    with Session(server.database("races")) as opened:
        opened.gate_commits()
        yield opened


def test_each_write_alone_changes_the_state(two_servers, session):
    """Or else its races would prove nothing."""
    idle = []
    for name, make_call in WRITES.items():
        things = Things(two_servers[0].url)
        call = make_call(things)
        things.token(call.role)
        before = sorted(session.rows(STATE.format(tag=things.tag)))
        things.do(*call)
        if sorted(session.rows(STATE.format(tag=things.tag))) == before:
            idle.append(name)
    assert idle == ["rebuild"]  # which changes nothing unless the sums are damaged


def one_by_one(actions):
    return [action() for action in actions]


@pytest.mark.parametrize("pair", pairs(), ids=" + ".join)
def test_two_writes_end_as_one_of_their_orders(two_servers, session, pair):
    def outcome(run, first):
        """Each write's status, and whether a rumble took it; and the state that they leave."""
        things = Things(two_servers[0].url)
        calls = [WRITES[name](things) for name in pair]
        for call in calls:
            things.token(call.role)
        actions = [
            functools.partial(things.send, call, each.url)
            for call, each in zip(calls, two_servers, strict=True)
        ]
        step = 1 if first == 0 else -1
        answers = run(actions[::step])[::step]
        assert all(answer.status < 500 for answer in answers), answers
        state = session.rows(STATE.format(tag=things.tag))
        return (
            [(answer.status, b"added to" in answer.body) for answer in answers],
            sorted(row.replace(things.tag, "") for row in state),
        )

    chance = random.Random(f"{SEED} {pair}")
    serial = [outcome(one_by_one, first) for first in (0, 1)]

    tables = session.tables()
    meetings = [
        (COMMITS, "SHARE", 0),
        (COMMITS, "SHARE", 1),
        (tables, "SHARE", chance.randrange(2)),
    ]
    for _ in range(REPEATS):
        some = chance.sample(tables, len(tables) // 3)
        meetings.append((some, chance.choice(["SHARE", "EXCLUSIVE"]), chance.randrange(2)))
    for locked, mode, first in meetings:
        raced = outcome(functools.partial(session.overlap, tables=locked, mode=mode), first)
        assert raced in serial, "\n".join(
            [
                f"{pair[first]} went first, with {mode} locks on {locked}",
                f"raced: {raced}",
                *(f"serial: {each}" for each in serial),
            ]
        )
