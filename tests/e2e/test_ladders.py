"""Ladders that play by themselves, and the queue that they share with everyone."""

import itertools

import pytest
from harness.ladders import active_on, enter, events_of, remote_bot, saved_jar, versioned_sample
from harness.robots import robot_jar
from harness.server import Client, Server, client, detail_of, eventually

SAMPLES = [f"sample.{name}" for name in ("Walls", "SpinBot", "Crazy", "Fire", "Corners")]


def await_idle(api, slug):
    eventually(lambda: api.read(f"ladders/{slug}")["state"] == "idle")
    return api.items(f"ladders/{slug}/standings")


def test_a_ladder_fills_every_pairing_unattended_and_then_idles(api):
    made = api.make("ladders", slug="samples", preset="roborumble", rounds=2, target_battles=0)
    assert (made["state"], made["rules"], made["rounds"]) == ("waiting", "classic", 2)
    events = events_of(Client(api.url, None), ladder="samples")
    enter(api, "samples", *SAMPLES[:4])
    standings = await_idle(api, "samples")
    assert [(row["pairings"], row["battles"]) for row in standings] == [(3, 3)] * 4
    assert sum(row["aps"] for row in standings) == pytest.approx(200, abs=0.01)
    matches = api.items("matches", ladder="samples")
    assert [(m["state"], m["purpose"], m["seed_requested"]) for m in matches] == [
        ("finished", "ladder", False)
    ] * 6

    heard = list(itertools.takewhile(lambda e: e.get("state") != "finished", events))
    assert {"standings", "ladder", "match"} == {event["type"] for event in heard}

    (result,) = api.items("ladders/samples/results", bot=SAMPLES[0], rival=SAMPLES[1])
    scores = {r["name"]: r["score"] for r in api.read(f"matches/{result['match_id']}")["results"]}
    assert result["share"] == pytest.approx(
        100 * scores[SAMPLES[0]] / sum(scores.values()), abs=1e-4
    )

    api.patch("ladders/samples", paused=True)
    voiding = api.make("voidings", match=result["match_id"])
    assert api.read(f"matches/{result['match_id']}")["void"]
    assert sorted(row["pairings"] for row in api.items("ladders/samples/standings")) == [2, 2, 3, 3]
    (attempt,) = api.items(f"matches/{result['match_id']}/attempts")
    for worker in (attempt["worker"], attempt["worker"].split(":")[0]):
        assert api.make("voidings", ladder="samples", worker=worker, dry_run=True)["results"] == 6
    api.patch("ladders/samples", paused=False)
    assert [row["pairings"] for row in await_idle(api, "samples")] == [3] * 4
    api.make(f"voidings/{voiding['id']}/undo")
    assert sorted(row["battles"] for row in await_idle(api, "samples")) == [3, 3, 4, 4]


def test_a_melee_ladder_meets_every_pairing(api):
    api.make(
        "ladders", slug="brawl", preset="tank-royale-melee", entrants=3, rounds=1, target_battles=0
    )
    enter(api, "brawl", *SAMPLES[:4])
    assert [row["pairings"] for row in await_idle(api, "brawl")] == [3] * 4


def test_a_newcomer_and_another_author_pass_ten_thousand_waiting_matches(api, database):
    with Server(None, "--database", database, "--workers", 1) as server:
        own = server.api
        hog, other = own.author("hog"), own.author("other")
        walls, fire = (own.upload(versioned_sample(api, name, "1"))["id"] for name in SAMPLES[:2])
        own.make("ladders", slug="small", rules="classic", rounds=1, target_battles=100000)
        enter(own, "small", walls, fire)
        flood = hog.make("batches", bots=[walls], opponents=[fire], repeats=10000, rounds=1)
        assert flood["matches"]["total"] == 10000
        eventually(lambda: hog.read(f"batches/{flood['id']}")["matches"]["finished"])

        def started_between(since, match):
            started = [m["started_at"] for m in own.items("matches", state="finished")]
            return sum(since < time < match["started_at"] for time in started)

        newcomer = other.upload(versioned_sample(api, SAMPLES[2], "1"))
        enter(other, "small", newcomer["id"])
        debut = own.wait(eventually(lambda: own.items("matches", bot=newcomer["id"]))[-1])
        assert started_between(debut["created_at"], debut) == 0
        entered_at = own.read(f"ladders/small/entries/{newcomer['id']}")["entered_at"]
        assert started_between(entered_at, debut) <= 1

        for author in (other, hog):
            match = author.play(walls, fire, rounds=1)
            assert started_between(match["created_at"], match) <= 6
        own.patch("ladders/small", paused=True)
        cancelled = hog.make(f"batches/{flood['id']}/cancel")
        assert (cancelled["state"], cancelled["matches"]["queued"]) == ("cancelled", 0)
        assert cancelled["matches"]["cancelled"] > 9900
        eventually(lambda: not own.items("matches", state="queued"))


def test_a_new_version_retires_the_old_and_its_queued_matches(idle_server):
    api = idle_server.api
    alice = api.author("alice")
    api.make("ladders", slug="main", preset="roborumble")
    old, new = (alice.upload(robot_jar("service.Talker", version)) for version in "12")
    enter(api, "main", api.upload(robot_jar("probe.Counter"))["id"])
    enter(alice, "main", old["id"])
    eventually(lambda: api.items("matches", bot=old["id"]))

    keeping = alice.post("ladders/main/entries", json={"bot": new["id"], "replace": False})
    assert "would retire" in detail_of(keeping, 409)
    enter(alice, "main", "service.Talker")
    states = {e["version"]: e["state"] for e in api.items("ladders/main/entries", owner="alice")}
    assert states == {"1": "retired", "2": "active"}
    eventually(lambda: api.items("matches", bot=new["id"], state="queued"))
    assert {match["state"] for match in api.items("matches", bot=old["id"])} == {"cancelled"}
    assert [ladder["slug"] for ladder in api.items("ladders", bot=old["id"])] == ["main"]

    hidden = alice.upload(robot_jar("service.Talker", "3"), private=True)
    for bot, cause in ((hidden, "private"), (remote_bot(alice, "Far"), "Tank Royale bot")):
        assert cause in detail_of(alice.post("ladders/main/entries", json={"bot": bot["id"]}), 422)
    api.make("ladders", slug="teams", preset="teamrumble")
    assert "only teams" in detail_of(
        alice.post("ladders/teams/entries", json={"bot": new["id"]}), 422
    )
    api.patch("ladders/main", open=False)
    assert "only admins" in detail_of(
        alice.post("ladders/main/entries", json={"bot": old["id"]}), 403
    )


def test_presets_and_bad_ladders(idle_server):
    api = idle_server.api
    fields = ("rules", "width", "height", "rounds", "entrants", "team_size", "code_size_limit")
    made = {
        p["name"]: api.make("ladders", slug=p["name"], preset=p["name"])
        for p in api.items("presets")
    }
    for name, terms in {
        "roborumble": ("classic", 800, 600, 35, 2, 1, None),
        "nanomeleerumble": ("classic", 1000, 1000, 35, 10, 1, 250),
        "teamrumble": ("classic", 1200, 1200, 10, 2, 5, None),
        "twinduel": ("classic", 800, 800, 75, 2, 2, 2000),
        "tank-royale-melee": ("tank-royale", 1000, 1000, 10, 10, 1, None),
    }.items():
        assert tuple(made[name][field] for field in fields) == terms
    for body, status, cause in [
        ({"slug": "No Good"}, 422, "lower-case"),
        ({"slug": "roborumble"}, 409, "already"),
        ({"slug": "x", "preset": "rumble"}, 422, "the presets are roborumble, "),
        ({"slug": "x", "seed": 1}, 422, "unknown field"),
        ({"slug": "x", "entrants": 20, "team_size": 5}, 422, "room for 64"),
        ({"slug": "x", "target_ci": 0}, 422, "target_ci"),
        ({"slug": "x", "paused": "yes"}, 422, "paused"),
        ({"slug": "x", "parent": "nothing"}, 422, "no ladder"),
        ({"slug": "x", "parent": "roborumble"}, 422, "code_size_limit"),
        ({"slug": "x", "parent": "roborumble", "rounds": 3}, 422, "from its parent"),
    ]:
        assert cause in detail_of(api.post("ladders", json=body), status)
    assert len(api.items("ladders")) == len(made)


def test_an_import_does_not_bring_back_a_version_that_its_author_replaced(idle_server, tmp_path):
    api = idle_server.api
    alice = api.author("alice")
    api.make("ladders", slug="main", paused=True)
    old, new = (alice.upload(robot_jar("service.Talker", version))["id"] for version in "12")
    enter(alice, "main", old, new)
    saved_jar(tmp_path, "service.Talker", "1")
    run = client(api, "import", tmp_path, "--ladder", "main", "--retire")
    assert "has replaced version 1 with 2" in run.stderr
    assert active_on(api, "main") == ["service.Talker 2"]
