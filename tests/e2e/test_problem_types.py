"""A failure has a type that programs can match, and a message that is fit for a visitor."""

import json

import pytest
from harness.locks import Session
from harness.native import bot_files
from harness.robots import make_jar
from harness.server import Client, Server, eventually
from harness.sources import robot
from harness.things import Call, Things, delete, patch, post


def upload(role, jar):
    return Call(role, "POST", "bots?trial=false", jar)


def past_quota(t):
    t.do(*patch("admin", f"accounts/{t.account('owner')}", quota_bots=0))
    return upload("owner", t.jar("1"))


def entry_of_a_hidden_bot(t):
    t.do(*patch("owner", f"bots/{t.bot}", private=True))
    return post("owner", f"ladders/{t.ladder}/entries", bot=t.bot)


def same_version_with_other_content(t):
    fields = {"kind": "remote", "name": f"{t.tag}a.Talker", "version": "3"}
    t.make("owner", "bots", **fields)
    return upload("owner", t.jar("3"))


PROBLEMS = {
    "malformed": (400, lambda t: Call("owner", "POST", "matches", b"{")),
    "not-signed-in": (401, lambda t: Call("visitor", "GET", "tokens")),
    "wrong-password": (401, lambda t: post("visitor", "session", account="x", password="y")),
    "forbidden": (403, lambda t: Call("owner", "GET", "audit")),
    "name-taken": (
        403,
        lambda t: t.bot and Call("other", "POST", "bots?private=false", t.jar("3")),
    ),
    "several-bots": (
        422,
        lambda _: upload("owner", make_jar({f"{n}.java": robot(n) for n in "AB"})),
    ),
    "quota-exceeded": (403, past_quota),
    "not-found": (404, lambda t: Call("visitor", "GET", "bots/999999999")),
    "wrong-method": (405, lambda t: delete("admin", "bots")),
    "conflict": (409, lambda t: post("admin", "ladders", slug=t.ladder)),
    "version-taken": (409, same_version_with_other_content),
    "bot-in-use": (409, lambda t: delete("owner", f"bots/{t.ladder_entry}")),
    "too-large": (413, lambda t: post("owner", "tokens", name="x" * 70_000)),
    "invalid": (422, lambda t: post("owner", "matches", bots=[t.bot, t.bot], rounds=0)),
    "bot-is-private": (422, entry_of_a_hidden_bot),
}


@pytest.mark.parametrize("name", PROBLEMS)
def test_a_problem_names_its_type(server, name):
    status, make_call = PROBLEMS[name]
    things = Things(server.url)
    answer = things.send(make_call(things))
    problem = json.loads(answer.body)
    assert (answer.status, problem["type"]) == (status, f"urn:tankard:problem:{name}"), problem


def with_an_api_out_of_reach(runtimes):
    """A server that runs as root finds it, and then the sandbox prints why it cannot."""
    (runtimes / "python").mkdir(parents=True)
    runtimes.chmod(0)


def test_a_failed_match_shows_a_visitor_nothing_of_the_machine(database, tmp_path):
    runtimes = tmp_path / "operators-folder"
    with_an_api_out_of_reach(runtimes)
    flags = ["--database", database, "--workers", 1, "--bot-runtimes", runtimes]
    with Server(None, *flags) as server, Session(database) as session:
        alice, visitor = server.api.author("alice"), Client(server.url, None)
        bot = alice.upload(make_jar(bot_files("Gunner")), trial=True)
        path = f"matches/{alice.queue(bot['id'], bot['id'])['id']}"

        def both_have_failed():
            session.rows("UPDATE match SET not_before = now() WHERE not_before > now()")
            session.rows("NOTIFY tankard_match, '0 queued'")
            return session.rows("SELECT state FROM match") == ["failed", "failed"]

        eventually(both_have_failed)
        cause = server.api.items(f"{path}/attempts")[-1]["error"]
        assert "/" in cause, "the operator is told the path"
        for reader in (visitor, alice):
            error = reader.read(path)["error"]
            assert error
            assert "/" not in error
            for shown in (reader.get("matches"), reader.get(f"bots/{bot['id']}")):
                assert cause not in shown.text
                assert str(tmp_path) not in shown.text
