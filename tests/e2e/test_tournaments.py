"""Tournaments, from their entries to their winners."""

import collections
import datetime
import signal

import pytest
from harness.contests import FINISH_QUEUED
from harness.ladders import Volunteer, events_of, remote_bot, rows_of
from harness.marks import lengthy
from harness.robots import robot_jar
from harness.server import Server, detail_of, eventually

FORMATS = ("round-robin", "single-elimination", "double-elimination")


@pytest.mark.parametrize("most", [9, pytest.param(33, marks=lengthy)])
def test_brackets_of_each_size_end_well_across_restarts(server, database, database_name, most):
    def sql(statement):
        return server.sql(statement, database_name)

    flags = ["--database", database, "--workers", 0]
    with Server(None, *flags) as own:
        for number in range(most):
            remote_bot(own.api, f"Bot{number}")
        for form in FORMATS:
            for size in range(2, most + 1):
                own.api.make("tournaments", slug=f"{form}-{size}", format=form, title=str(size))
        sql("""INSERT INTO tournament_entry (tournament_id, bot_id)
               SELECT t.id, bot.id FROM tournament t JOIN bot ON bot.id <= title::int;
               UPDATE tournament SET deadline = now()""")
    for steps in (2, 3, 1000):
        with Server(None, *flags) as own:
            for _ in range(steps):
                going = "SELECT FROM tournament WHERE state IN ('entering', 'running')"
                queued = "SELECT FROM match WHERE state = 'queued'"
                probe = (
                    f"SELECT 1 WHERE EXISTS ({queued}) UNION SELECT 2 WHERE NOT EXISTS ({going})"
                )
                if eventually(lambda probe=probe: sql(probe)) == "2":
                    break
                sql(FINISH_QUEUED.format(salt="match_id"))
            own.stop(signal.SIGKILL)

    played = collections.defaultdict(dict)
    counts = "SELECT slug, bot_id, count(*) FROM tournament t JOIN match ON tournament_id = t.id"
    for line in sql(f"{counts} JOIN entrant ON match_id = match.id GROUP BY 1, 2").splitlines():
        slug, bot_id, count = line.split("|")
        played[slug][int(bot_id)] = int(count)
    with Server(None, *flags) as own:
        for tournament in own.api.items("tournaments"):
            table = own.api.items(f"tournaments/{tournament['slug']}/standings")
            check_table(tournament, table, played[tournament["slug"]])
        assert len(played) == len(FORMATS) * (most - 1)


def check_table(tournament, table, played):
    size, lives = int(tournament["title"]), FORMATS.index(tournament["format"])
    assert (tournament["state"], len(table)) == ("finished", size)
    assert [row["bot_id"] for row in table if row["place"] == 1] == [tournament["winner"]["bot_id"]]
    assert {row["bot_id"]: row["wins"] + row["losses"] for row in table} == played
    if lives == 0:
        assert set(played.values()) == {size - 1}
    else:
        assert table[0]["losses"] < lives
        assert [row["losses"] for row in table[1:]] == [lives] * (size - 1)


def test_a_tournament_starts_at_its_deadline_and_plays_to_its_end(api):
    soon = datetime.datetime.now(datetime.UTC) + datetime.timedelta(hours=1)
    api.make(
        "tournaments",
        slug="cup",
        preset="roborumble",
        rounds=3,
        matches_per_bout=2,
        deadline=soon.isoformat(),
    )
    events = events_of(api, types="tournament", tournament="cup")
    for name in ("Target", "SittingDuck", "Walls"):
        api.make("tournaments/cup/entries", bot=f"sample.{name}")
    assert api.items("tournaments/cup/bouts") == []
    soon = datetime.datetime.now(datetime.UTC) + datetime.timedelta(seconds=2)
    assert api.patch("tournaments/cup", deadline=soon.isoformat()).ok
    assert any(event["state"] == "running" for event in events)
    late = api.post("tournaments/cup/entries", json={"bot": "sample.Fire"})
    assert "pinned" in detail_of(late, 409)
    api.play("sample.Walls", "sample.Fire", rounds=1)
    assert any(event["state"] == "finished" for event in events)

    assert api.read("tournaments/cup")["winner"]["name"] == "sample.Walls"
    bye, first, final = api.items("tournaments/cup/bouts")
    assert (bye["state"], bye["sides"][0]["bot"]["seed"], bye["match_ids"]) == ("bye", 1, [])
    assert [side["winner_of"] for side in final["sides"]] == [1, 2]
    assert [side["wins"] for side in first["sides"]] == [0, 2]
    table = rows_of(api.get("tournaments/cup/standings", format="csv"))
    assert [row["name"] for row in table] == ["sample.Walls", "sample.Target", "sample.SittingDuck"]


def test_seeding_versions_failures_and_walkovers(server, database_name, idle_server):
    api = idle_server.api
    alice = api.author("alice")
    api.make("ladders", slug="roborumble", preset="roborumble", paused=True)
    Volunteer(api).upload("probe.Counter 0", 9, 9, "ex.Weak 1", 1, 1)
    api.make("tournaments", slug="cup", ladder="roborumble")
    assert "at least 2" in detail_of(api.post("tournaments/cup/start"), 409)

    old, new = (alice.upload(robot_jar("service.Talker", version))["id"] for version in "12")
    ranked, wished = api.upload(robot_jar("probe.Counter"))["id"], remote_bot(api, "Far")["id"]
    for bot in (old, new):
        alice.make("tournaments/cup/entries", bot=bot)
    api.make("tournaments/cup/entries", bot=ranked)
    api.make("tournaments/cup/entries", bot=wished, seed=1)
    assert api.make("tournaments/cup/start")["state"] == "running"
    assert [entry["bot_id"] for entry in api.items("tournaments/cup/entries")] == [
        wished,
        ranked,
        new,
    ]
    assert alice.delete(f"tournaments/cup/entries/{new}").status_code == 409

    (failed,) = api.items("tournaments/cup/bouts")[1]["match_ids"]
    server.sql("UPDATE match SET state = 'failed', error = 'x', ended_at = now()", database_name)
    eventually(lambda: api.items("tournaments/cup/bouts")[1]["match_ids"] == [failed + 1])
    assert "not being played" in detail_of(
        api.post("tournaments/cup/bouts/3/walkover", json={"winner_id": new}), 409
    )
    assert api.make("tournaments/cup/bouts/2/walkover", winner_id=new)["walkover"]
    (final,) = api.items("matches", tournament="cup", state="queued")
    assert [entrant["bot_id"] for entrant in final["entrants"]] == [wished, new]
    assert api.make("tournaments/cup/cancel")["state"] == "cancelled"
    assert api.items("matches", state="queued") == []

    api.make("tournaments", slug="empty")
    server.sql("UPDATE tournament SET deadline = now()", database_name)
    eventually(lambda: api.read("tournaments/empty")["state"] == "cancelled")
