"""Standings, voiding and the RoboRumble routes, fed with uploaded results."""

import random

import pytest
from harness.ladders import TIMES, Volunteer, enter, remote_bot, rows_of, versioned_sample
from harness.robots import robot_jar
from harness.server import Server, body_of, detail_of, eventually

BATTLES = """A 3000 21 B 2000 14, A 4200 28 B 1800 7, B 2200 20 A 1800 15, A 4000 30 C 1000 5,
    A 3500 26 C 1500 9, D 2750 19 A 2250 16, B 4500 33 C 1500 2, B 3600 27 D 2400 8,
    B 4000 31 D 1000 3, C 2500 18 D 2500 17"""

# What LiteRumble's own code makes of those battles.
RANKINGS = {
    "B": [62.22, 9.89, 66.67, 85.19, 50.00, 72.06, 3, 6],
    "A": [59.44, 7.06, 66.67, 66.67, 50.00, 62.22, 3, 6],
    "D": [45.00, 11.32, 33.33, 38.33, 33.33, 39.52, 3, 4],
    "C": [33.33, 5.66, 0.00, 6.67, 0.00, 25.71, 3, 4],
}
PAIRINGS = {
    "AB": [58.33, 14.24, 100, 60.95, 0, 3],
    "AC": [75, 9.80, 100, 80, 0, 2],
    "AD": [45, -1, 0, 45.71, -25, 1],
    "BA": [41.67, 14.24, 55.56, 39.05, 0, 3],
    "BC": [75, -1, 100, 94.29, 0, 1],
    "BD": [70, 19.60, 100, 82.86, 0, 2],
    "CA": [25, 9.80, 0, 20, -30, 2],
    "CB": [25, -1, 0, 5.71, -5, 1],
    "CD": [50, -1, 20, 51.43, 0, 1],
    "DA": [55, -1, 100, 54.29, 0, 1],
    "DB": [30, 19.60, 15, 15.71, -28.33, 2],
    "DC": [50, -1, 0, 48.57, -25, 1],
}
# Its PWIN goes stale here; these are by the definition.
WITHOUT_D = {
    "A": [66.67, 8.64, 100, 100, 75],
    "B": [58.33, 10.07, 50, 100, 75],
    "C": [25.00, 6.93, 0, 0, 0],
}
MEASURES = ["aps", "aps_ci", "pwin", "anpp", "vote", "survival", "pairings", "battles"]
LADDER = "ladders/roborumble"


@pytest.fixture
def own(idle_server):
    idle_server.api.make("ladders", slug="roborumble", preset="roborumble")
    return idle_server.api


@pytest.fixture
def volunteer(own):
    client = Volunteer(own)
    for battle in BATTLES.split(","):
        first, fscore, ffirsts, second, sscore, sfirsts = battle.split()
        answer = client.upload(
            f"ex.{first} 1.0", fscore, ffirsts, f"ex.{second} 1.0", sscore, sfirsts
        )
        assert "added to" in answer
    return client


def expect(rows, table, fields):
    assert [row["name"][3] for row in rows] == list(table)
    for row, figures in zip(rows, table.values(), strict=True):
        found = [-1 if row[field] is None else float(row[field]) for field in fields]
        assert found[: len(figures)] == pytest.approx(figures, abs=0.01)


def test_the_worked_example(own, volunteer):
    expect(own.items(f"{LADDER}/standings", limit=3), RANKINGS, MEASURES)
    expect(rows_of(own.get(f"{LADDER}/standings", format="csv")), RANKINGS, MEASURES)
    theirs = ["APS", "APS_CI", "PWIN", "ANPP", "vote", "survival", "pairings", "battles"]
    expect(volunteer.get("Rankings", game="roborumble", api=1).json(), RANKINGS, theirs)
    for bot in "ABCD":
        table = {pair[1]: figures for pair, figures in PAIRINGS.items() if pair[0] == bot}
        ours = sorted(own.items(f"{LADDER}/pairings", bot=f"ex.{bot}"), key=lambda row: row["name"])
        expect(ours, table, ["aps", "aps_ci", "npp", "survival", "knnpbi", "battles"])
        details = volunteer.get("BotDetails", game="roborumble", name=f"ex.{bot} 1.0", api=1).json()
        expect([details], {bot: RANKINGS[bot]}, theirs)
        expect(
            details["pairingsList"],
            table,
            ["APS", "APS_CI", "NPP", "survival", "KNNPBI", "battles"],
        )
    common = own.read(f"{LADDER}/compare", bot="ex.A", rival="ex.B 1.0")
    found = [common["bot"]["aps"], common["rival"]["aps"], common["low"], common["high"]]
    assert (found, common["verdict"]) == (pytest.approx([60, 72.5, -28, 3], abs=0.01), "tie")

    assert volunteer.retire("ex.D_1.0") == "OK. ex.D 1.0 retired from roborumble\n"
    expect(own.items(f"{LADDER}/standings"), WITHOUT_D, MEASURES)
    (retired,) = own.items(f"{LADDER}/entries", state="retired")
    kept = own.read(f"{LADDER}/entries/{retired['bot_id']}")["standing"]
    assert (kept["rank"], kept["aps"], kept["battles"]) == (None, 45, 4)

    volunteer.upload("ex.D 1.0", 1, 1, "ex.A 1.0", 1, 1)  # from a client that has not heard yet
    for name in ("ex.B_1.0", "ex.C_1.0"):
        volunteer.retire(name)
    (alone,) = own.items(f"{LADDER}/standings")
    assert (alone["name"], alone["aps"], alone["pairings"]) == ("ex.A", None, 0)
    assert volunteer.get("Rankings", game="roborumble").json()[0]["APS"] == -1


def test_the_client_gets_its_files_and_a_result_counts_once(own, volunteer):
    assert "ex.D_1.0=45.00,4,20" in volunteer.get("RatingsFile", version=1, game="roborumble").text
    assert volunteer.get("RatingsFile", version=1, game="minirumble").text == ""
    by_name = volunteer.get("Rankings", game="roborumble", order="-name", limit=2).json()
    assert [(row["rank"], row["name"]) for row in by_name] == [(1, "ex.A 1.0"), (2, "ex.B 1.0")]

    moment = next(TIMES)
    assert "added" in volunteer.upload("ex.A 1.0", 5, 1, "my_pack.New 2_b", 6, 2, time=moment)
    before = own.items(f"{LADDER}/standings")
    for again in (volunteer, Volunteer(own)):
        answer = again.upload("my_pack.New 2_b", 6, 2, "ex.A 1.0", 5, 1, time=moment)
        assert "already in" in answer
    for change in (
        {"rounds": 10},
        {"field": "1000x1000"},
        {"melee": "YES"},
        {"time": ""},
        {"game": "other"},
        {"fscore": -1},
        {"fsurvival": 36},
        {"fname": "ex.B 1.0"},
        {"fname": "=cmd() 1"},
    ):
        answer = volunteer.upload("ex.A 1.0", 5, 1, "ex.B 1.0", 6, 2, **change)
        assert answer.startswith("OK. Not counted: ")
        assert answer.count("\n") == 1
    assert own.items(f"{LADDER}/standings") == before
    assert volunteer.retire("my_pack.New_2_b").startswith("OK. my_pack.New 2_b retired")
    assert volunteer.retire("RUMBLE").startswith("ERROR.")

    suggestions = [volunteer.upload("ex.OKBot 1", 1, 1, "ex.A 1.0", 2, 2) for _ in range(5)]
    assert all(answer.count("OK") == 2 for answer in suggestions)
    suggested = volunteer.upload("ex.E 1", 1, 1, "ex.OKBot 1", 2, 2)
    assert suggested.count("OK") == 2
    own.delete(f"{LADDER}/rumble-keys/{volunteer.id}")
    assert "revoked" in detail_of(volunteer.get("Participants"), 403)


def test_a_key_reaches_no_log(server, idle_server, database_name, own, volunteer):
    server.sql("ALTER TABLE ladder_entry RENAME TO broken", database_name)
    url = f"{own.url}/rumble/{volunteer.key}/jars/1"
    assert own.session.get(url).status_code == 500
    server.sql("ALTER TABLE broken RENAME TO ladder_entry", database_name)
    assert "GET /rumble/KEY/jars/1" in idle_server.output
    stored = server.sql(
        "SELECT a::text FROM audit a UNION SELECT k::text FROM rumble_key k", database_name
    )
    assert volunteer.key not in idle_server.output + stored


def test_a_key_gives_no_power_over_what_is_an_authors(own):
    alice = own.author("alice")
    early, late, unentered = (alice.upload(robot_jar("service.Talker", v)) for v in "123")
    assert "notice" not in enter(alice, "roborumble", early["id"])[0]
    volunteer = Volunteer(own)
    assert volunteer.get(f"jars/{early['id']}").status_code == 404

    assert "can download this jar" in enter(alice, "roborumble", late["id"])[0]["notice"]
    listed = f"service.Talker 2,{own.url}/rumble/{volunteer.key}/jars/{late['id']}"
    assert volunteer.get("Participants").text == f"<pre>\n{listed}\n</pre>\n"
    assert volunteer.get(f"jars/{late['id']}").content == robot_jar("service.Talker", "2")
    assert "added" in volunteer.upload("service.Talker 2", 1, 1, "ex.A 1", 2, 2)
    for label in ("service.Talker 3", "service.Talker 4", "SERVICE.talker 1"):
        assert "only its owner" in volunteer.upload(label, 1, 1, "ex.A 1", 2, 2)
    assert volunteer.get(f"jars/{unentered['id']}").status_code == 404
    assert "only its owner" in volunteer.retire("service.Talker_2")

    own.make("ladders", slug="royale", preset="tank-royale-1v1")
    assert "classic rules" in detail_of(own.post("ladders/royale/rumble-keys"), 409)
    assert "serves no ladder" in volunteer.upload("a.A 1", 1, 1, "a.B 1", 2, 2, game="royale")


def test_weight_classes_share_their_parents_results(api, own):
    assert own.make("ladders", slug="nanorumble", preset="nanorumble")["parent"] == "roborumble"
    volunteer = Volunteer(own)
    volunteer.upload("sample.Walls 1", 3, 1, "ex.Big 1", 1, 1)
    moment = next(TIMES)
    for game in ("roborumble", "nanorumble"):
        volunteer.upload("sample.Walls 1", 1, 1, "ex.Small 1", 3, 1, game=game, time=moment)

    def table(slug):
        return [(r["name"], r["aps"], r["battles"]) for r in own.items(f"ladders/{slug}/standings")]

    assert table("nanorumble") == [("ex.Small", 75, 1), ("sample.Walls", 25, 1)]
    assert ("sample.Walls", 50, 2) in table("roborumble")
    assert len(own.items("ladders/nanorumble/results")) == 1

    (named,) = own.items("bots", name="sample.Walls")
    refusal = own.post("matches", json={"bots": [named["id"]] * 2})
    assert "never uploaded" in detail_of(refusal, 422)
    filled = own.upload(versioned_sample(api, "sample.Walls", "1"))
    assert (named["kind"], filled["kind"], filled["id"]) == ("named", "classic", named["id"])

    duck, large = (
        own.upload(versioned_sample(api, "sample.MyFirstRobot", "1")),
        own.upload(robot_jar("service.Talker")),
    )
    own.make("ladders", slug="tiny", parent="roborumble", code_size_limit=duck["code_size"] + 1)
    enter(own, "roborumble", duck["id"], large["id"])
    assert [row["name"] for row in own.items("ladders/tiny/standings")] == ["sample.MyFirstRobot"]
    assert "bytes of code" in detail_of(
        own.post("ladders/tiny/entries", json={"bot": large["id"]}), 422
    )
    assert own.delete(LADDER).status_code == 409
    assert own.delete("ladders/tiny").status_code == 204


def test_voiding_is_reversible_and_voidings_may_overlap(own, volunteer):
    before = own.items(f"{LADDER}/standings")
    cheat = Volunteer(own)
    cheat.upload("ex.C 1.0", 9000, 35, "ex.A 1.0", 1, 0)
    cheat.upload("ex.C 1.0", 9000, 35, "ex.B 1.0", 1, 0)
    cheated = own.items(f"{LADDER}/standings")
    since = own.items(f"{LADDER}/results", key=cheat.id)[-1]["recorded_at"]
    assert own.make("voidings", key=cheat.id, dry_run=True) == {"results": 2}

    by_key = own.make("voidings", key=cheat.id, reason="made up")
    by_time = own.make("voidings", ladder="roborumble", **{"from": since})
    assert (by_key["results"], by_time["results"]) == (2, 2)
    assert own.items(f"{LADDER}/standings") == before != cheated
    for _ in range(2):
        assert own.make(f"voidings/{by_key['id']}/undo")["undone_at"]
    assert own.items(f"{LADDER}/standings") == before
    own.make(f"voidings/{by_time['id']}/undo")
    assert own.items(f"{LADDER}/standings") == cheated

    assert "say what" in detail_of(own.post("voidings", json={"ladder": "roborumble"}), 422)
    assert "a time" in detail_of(own.post("voidings", json={"to": "2030-02-30T00:00:00Z"}), 422)
    own.make("voidings", to="2100-01-01T02:00:00.5+02:00")
    assert own.delete(LADDER).status_code == 204


@pytest.mark.parametrize("seed", [1, 2])
def test_standings_that_grew_by_steps_equal_a_rebuild(database, own, seed):
    chance = random.Random(seed)
    volunteers, voidings = [Volunteer(own) for _ in range(3)], []
    for step in range(150):
        volunteer = chance.choice(volunteers)
        first, second = (f"ex.Bot{n} 1" for n in chance.sample(range(9), 2))
        scores = [chance.choice([0, 1000, chance.randrange(6000)]) for _ in range(2)]
        volunteer.upload(first, scores[0], chance.randrange(18), second, scores[1], 17)
        if (roll := chance.random()) < 0.08:
            volunteer.retire(first.replace(" ", "_"))
        elif roll < 0.2:
            enter(own, "roborumble", first)
        elif roll < 0.24 and (made := own.post("voidings", json={"key": volunteer.id})).ok:
            voidings.append(body_of(made, 201)["id"])
        elif roll < 0.28 and voidings:
            own.make(f"voidings/{voidings.pop(chance.randrange(len(voidings)))}/undo")
        if step % 3 == 0:
            own.read(f"{LADDER}/standings", limit=1)

    def tables(api):
        standings = api.items(f"{LADDER}/standings")
        return standings, [api.items(f"{LADDER}/pairings", bot=row["bot_id"]) for row in standings]

    grown = tables(own)
    assert sum(row["battles"] for row in grown[0]) > 20
    with Server(None, "--database", database, "--workers", 0) as fresh:
        assert tables(fresh.api) == grown
        fresh.api.make(f"{LADDER}/rebuild")
    assert tables(own) == grown


def test_a_rebuild_mends_damaged_sums(server, database_name, own, volunteer):
    server.sql(
        "UPDATE pairing SET lead = 0, revision = 999; UPDATE ladder SET revision = 999",
        database_name,
    )
    assert {row["aps"] for row in own.items(f"{LADDER}/standings")} == {50}
    own.make(f"{LADDER}/rebuild")
    expect(own.items(f"{LADDER}/standings"), RANKINGS, MEASURES)


def test_rank_history_is_kept_and_thinned(server, database_name, own, volunteer):
    hours = "generate_series('2020-01-01Z', '2020-01-02 23:00Z'::timestamptz, '1 hour')"
    old = f"SELECT 1, 1, hour, hour, 4, 10 FROM {hours} AS hour"
    server.sql(f"INSERT INTO rank_history {old}", database_name)
    volunteer.upload("ex.A 1.0", 9000, 35, "ex.D 1.0", 0, 0)

    def history():
        points = own.items(f"{LADDER}/history", bot="ex.A")
        return points[-1]["rank"] == 1 and len(points) < 10 and points

    days = [point["time"][:13] for point in eventually(history)[:2]]
    assert days == ["2020-01-01T23", "2020-01-02T23"]


def test_no_name_starts_a_formula_in_csv(own):
    own.make("ladders", slug="open", paused=True)
    names = ["=1+1", "+A1", "-2", "@SUM(A1)", '"=quoted', 'a,"b";=c', "\uff1d1", "plain"]
    enter(own, "open", *(remote_bot(own, name, "=v")["id"] for name in names))
    for table in ("standings", "entries"):
        rows = rows_of(own.request("GET", f"ladders/open/{table}", headers={"Accept": "text/csv"}))
        safe = ["'" + name for name in names[:5]] + ['a,"b";\'=c', "'\uff1d1", "plain"]
        assert sorted(row["name"] for row in rows) == sorted(safe)
        assert {row["version"] for row in rows} == {"'=v"}


def test_two_battles_that_agree_by_chance_do_not_vouch_for_single_ones(idle_server):
    api = idle_server.api
    api.make("ladders", slug="roborumble", preset="roborumble", paused=True)
    volunteer = Volunteer(api)
    for bot, score in (("my.One 1", 5000), ("my.Twin 1", 5200)):
        for rival in ("ex.A 1", "ex.A 1", "ex.B 1", "ex.C 1"):
            volunteer.upload(bot, score, 20, rival, 10000 - score, 15)
    common = api.read(f"{LADDER}/compare", bot="my.Twin", rival="my.One")
    assert (common["difference"], common["verdict"]) == (2, "tie")
    assert common["high"] == pytest.approx(2 + 1.96 * (4 * 16) ** 0.5 / 3, abs=0.01)
