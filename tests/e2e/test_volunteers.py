"""Which of a volunteer's results count, and what a key may do to a ladder's entries."""

import random
import time

import pytest
from harness import PROJECT
from harness.ladders import Volunteer, active_on, enter, rows_of
from harness.robots import robot_jar
from harness.server import detail_of

LADDER = "ladders/roborumble"


@pytest.fixture
def own(idle_server):
    idle_server.api.make("ladders", slug="roborumble", preset="roborumble", paused=True)
    idle_server.api.make("ladders", slug="minirumble", preset="minirumble")
    return idle_server.api


def report(volunteer, bot="ex.A 1", **changes):
    return volunteer.upload(bot, 5, 1, "ex.Rival 1", 6, 2, **changes)


def test_an_old_client_is_refused(own):
    volunteer = Volunteer(own)
    for release in ("1.6.1.4", "1.9.5.6", "1.10.2", "1.10.3 Beta", "", "new"):
        for game in ("roborumble", "minirumble"):
            answer = report(volunteer, client=release, game=game)
            assert answer.startswith(f"OK. Not counted: {game} needs Robocode 1.10.3 or later")
    assert "Not counted" in report(volunteer, client="9" * 5000)
    assert own.items(f"{LADDER}/entries") == []
    assert "added" in report(volunteer, client="1.10.3")

    assert own.patch(LADDER, min_client="1.9.3.9").ok
    assert own.patch(LADDER, title="Renamed").json()["min_client"] == "1.9.3.9"
    assert own.read("ladders/minirumble")["min_client"] == "1.9.3.9"
    assert "added" in report(volunteer, client="1.9.5.6", game="minirumble")
    assert "from its parent" in detail_of(own.patch("ladders/minirumble", min_client="2"), 422)
    for wrong in ("", "latest", 1.1):
        assert "min_client must be" in detail_of(own.patch(LADDER, min_client=wrong), 422)


def test_a_result_over_a_day_old_is_refused(own):
    volunteer = Volunteer(own)
    for hours, verdict in (
        (25 * 365 * 24, "over a day old"),
        (25, "over a day old"),
        (23, "added"),
    ):
        assert verdict in report(volunteer, time=int((time.time() - hours * 3600) * 1000))
    assert len(own.items(f"{LADDER}/results")) == 1


def test_a_voiding_names_a_client(own):
    volunteer = Volunteer(own)
    for release in ("1.11.0", "1.11.1", "1.11.0"):
        report(volunteer, client=release)
    assert own.make("voidings", client="1.11.0")["criteria"] == {"client": "1.11.0"}
    rows = rows_of(own.get(f"{LADDER}/results", format="csv"))
    assert {(row["client"], row["void"]) for row in rows} == {
        ("1.11.0", "true"),
        ("1.11.1", "false"),
    }
    assert [row["battles"] for row in own.items(f"{LADDER}/standings")] == [1, 1]


def test_a_result_never_makes_two_versions_active(own):
    volunteer = Volunteer(own)
    for reported, active in (("1.9", "1.9"), ("1.2", "1.9"), ("1.10", "1.10"), ("1.9", "1.10")):
        assert "added" in report(volunteer, f"ex.A {reported}")
        in_class = report(volunteer, f"ex.A {reported}", game="minirumble")
        assert ("it has retired" if reported == "1.2" else "added") in in_class
        for slug in ("roborumble", "minirumble"):
            assert active_on(own, slug) == [f"ex.A {active}", "ex.Rival 1"]
    assert len(own.items(f"{LADDER}/results", bot="ex.A 1.2")) == 1

    enter(own, "roborumble", own.upload(robot_jar("service.Talker", "2"))["id"])
    for version in "13":
        assert "added" in report(volunteer, f"service.Talker {version}")
    assert active_on(own, "roborumble") == ["ex.A 1.10", "ex.Rival 1", "service.Talker 2"]


def test_nor_does_any_order_of_results_and_retirements(server, database_name, own):
    chance, volunteer = random.Random(1), Volunteer(own)
    for _ in range(80):
        bot = f"ex.{chance.choice('Aa')} {chance.randrange(5)}"
        game = chance.choice(["roborumble", "minirumble"])
        if (roll := chance.random()) < 0.2:
            volunteer.retire(bot.replace(" ", "_"))
        elif roll < 0.3:
            server.sql(
                "UPDATE ladder_entry SET retired_at = retired_at - interval '2 hours'",
                database_name,
            )
        else:
            report(volunteer, bot, game=game)
        assert len([name for name in active_on(own, game) if "Rival" not in name]) <= 1


def test_a_key_retires_only_what_a_key_brought_in(own):
    volunteer = Volunteer(own)
    enter(own, "roborumble", own.upload(robot_jar("service.Talker", "1"))["id"])
    for bot in ("service.Talker 1", "ex.Adopted 1", "ex.Passing 1"):
        report(volunteer, bot, game="minirumble")
    enter(own, "roborumble", "ex.Adopted 1")
    for game in ("minirumble", "roborumble"):
        volunteer.game = game
        for name in ("service.Talker_1", "ex.Adopted_1"):
            assert volunteer.retire(name).startswith("ERROR. only its owner can retire")
    assert Volunteer(own).retire("ex.Passing_1").startswith("OK.")
    assert active_on(own, "roborumble") == ["ex.Adopted 1", "ex.Rival 1", "service.Talker 1"]


def test_an_upgrade_finds_out_who_made_each_entry(server, database_name, own):
    volunteer = Volunteer(own)
    enter(own, "roborumble", own.upload(robot_jar("service.Talker", "1"))["id"])
    for bot in ("service.Talker 1", "ex.Adopted 1", "ex.Passing 1"):
        report(volunteer, bot)
    enter(own, "roborumble", "ex.Adopted 1")
    by_key = "SELECT bot_id FROM ladder_entry WHERE entered_by_key AND ladder_id = 1 ORDER BY 1"
    known = server.sql(by_key, database_name)
    forget = """ALTER TABLE ladder DROP min_client; ALTER TABLE result DROP client;
                ALTER TABLE ladder_entry DROP entered_by_key;"""
    migration = (PROJECT / "schema/migrations/011_volunteer_clients.sql").read_text()
    server.sql(forget + migration, database_name)
    assert server.sql(by_key, database_name) == known
    assert len(known.split()) == 2
