"""Webhooks: every event at least once, signed, and nothing that a visitor could not see."""

import contextlib
import json
import os
import random
import signal
import socket
import threading
import time

import pytest
import requests
from harness.contests import entrants, play_out, start_contest
from harness.ladders import Volunteer
from harness.locks import Session
from harness.receiver import receiver
from harness.server import Server, detail_of, eventually
from standardwebhooks import Webhook

KILLS = int(os.environ.get("WEBHOOK_KILLS", "4"))


def serving(database):
    return Server(None, "--database", database, "--workers", 0, no_proxy="*")


def test_every_event_arrives_although_the_server_is_killed_at_random(database):
    chance, whims = random.Random(1), random.Random(2)

    def answer():
        time.sleep(whims.random() / 10)
        return 500 if whims.random() < 0.1 else 204

    with receiver(answer) as (url, accepted), Session(database) as session:
        with serving(database) as own:
            secret = own.api.make("webhooks", url=url, events=["ladder.version"])["secret"]
            own.api.make("ladders", slug="roborumble", preset="roborumble", paused=True)
            volunteer = Volunteer(own.api)
        for kill in range(KILLS):
            with serving(database) as own, contextlib.suppress(requests.RequestException):
                session.rows(
                    "UPDATE webhook SET rests_until = now()"
                )  # as if the lease had run out
                volunteer.client.url = own.url
                killer = threading.Timer(1 + chance.random() / 2, own.stop, [signal.SIGKILL])
                killer.start()
                try:
                    for number in range(4):
                        volunteer.upload(f"a.Bot {kill}.{number}", 60, 20, "b.Rival 1", 40, 15)
                        time.sleep(chance.random() * 0.7)
                finally:
                    killer.join()
        session.rows("UPDATE webhook SET rests_until = now()")
        with serving(database) as own:
            eventually(lambda: own.api.items("webhooks")[0]["pending"] == 0)
            entered = {entry["bot_id"] for entry in own.api.items("ladders/roborumble/entries")}

    events = {h["webhook-id"]: Webhook(secret).verify(body, h) for h, body in accepted}
    print(f"{KILLS} kills, {len(entered)} events, {len(accepted)} deliveries")
    assert sorted(event["data"]["bot"]["bot_id"] for event in events.values()) == sorted(entered)
    assert len(entered) > KILLS


def test_a_dead_receiver_holds_up_nothing_and_is_sent_its_backlog_later(database):
    status = [503]
    with (
        serving(database) as own,
        socket.create_server(("127.0.0.1", 0)) as silent,
        receiver() as (url, accepted),
        receiver(lambda: status[0]) as (failing_url, recovered),
    ):
        api = own.api
        urls = [f"http://127.0.0.1:{silent.getsockname()[1]}/", failing_url, url]
        hung, failing, _ = (api.make("webhooks", url=each)["id"] for each in urls)
        for number in range(5):
            api.make("tournaments", slug=f"cup-{number}")
            api.make(f"tournaments/cup-{number}/cancel")
        eventually(lambda: len(accepted) == 5)
        assert {each["state"] for each in api.items(f"webhooks/{hung}/deliveries")} == {"pending"}
        log = f"webhooks/{failing}/deliveries"
        eventually(lambda: api.items(log)[-1]["outcome"] == "HTTP 503")
        status[0] = 200
        api.make(f"webhooks/{failing}/retry")
        eventually(lambda: {each["state"] for each in api.items(log)} == {"delivered"})
        assert len(recovered) == 5


def test_a_name_mentions_nobody_in_a_chat(database):
    title = "@everyone <!channel> <@123> <@&4> [a](http://b) *&"
    with serving(database) as own, receiver() as (url, accepted):
        for chat in ("slack", "discord"):
            own.api.make("webhooks", url=url, format=chat)
        own.api.make("tournaments", slug="cup", title=title)
        own.api.make("tournaments/cup/cancel")
        eventually(lambda: len(accepted) == 2)
    discord, slack = sorted((json.loads(body) for _, body in accepted), key=lambda m: "text" in m)
    ending = f" has been cancelled.\n{own.url}/tournaments/cup"
    at = "@\u200b"
    assert slack == {
        "text": f"{at}everyone &lt;!channel&gt; &lt;{at}123&gt; &lt;{at}&amp;4&gt; "
        f"[a](http://b) *&amp;{ending}",
        "mrkdwn": False,
    }
    assert discord == {
        "content": rf"{at}everyone \<!channel\> \<{at}123\> \<{at}&4\> \[a\](http://b) \*&{ending}",
        "allowed_mentions": {"parse": []},
    }


def test_a_result_is_sent_only_once_visitors_may_see_it(database):
    events = ["match.finished", "tournament.started", "tournament.finished"]
    with serving(database) as own, receiver() as (url, accepted), Session(database) as session:
        api, people = own.api, entrants(own.api, 2)
        api.make("webhooks", url=url, events=events)
        start_contest(api, "inner", people, members_only=True)
        path = start_contest(api, "cup", people, reveal="by-hand")
        play_out(session)
        assert [each["type"] for each in api.items("webhooks/1/deliveries")] == events[1:2]
        winner = api.make(f"{path}/reveal", all=True)["winner"]
        eventually(lambda: len(accepted) == 3)
    _, match, end = (json.loads(body) for _, body in accepted)
    assert match["data"]["results"][0]["bot_id"] == winner["bot_id"]
    assert end["text"] == f"cup has finished, and {winner['name']} 1 has won it."


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ({"url": "file:///etc/passwd"}, "https://"),
        ({"url": "http://a b/"}, "https://"),
        ({"url": "http://127.0.0.1:1/", "events": ["all"]}, "ladder.version"),
        ({"url": "http://127.0.0.1:1/", "events": []}, "ladder.version"),
        ({"url": "http://127.0.0.1:1/", "ladder": "none-such"}, "no ladder"),
    ],
)
def test_a_bad_webhook_is_refused(api, fields, message):
    assert message in detail_of(api.post("webhooks", json=fields), 422)
