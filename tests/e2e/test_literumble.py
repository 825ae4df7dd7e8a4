"""Moving in from LiteRumble, with its history and its links; and claims and bans afterwards."""

import json

import pytest
from harness.ladders import Volunteer, active_on, enter, saved_jar
from harness.literumble import LATEST, Rumble, load, serving
from harness.robots import robot_jar
from harness.server import Client, body_of, client, detail_of


@pytest.fixture
def api(idle_server):
    idle_server.api.make("ladders", slug="roborumble", preset="roborumble")
    return idle_server.api


def run_import(api, source, *flags):
    return client(api, "import", "--literumble", source, "--ladder", "roborumble", *flags)


def standings(api):
    return api.items("ladders/roborumble/standings")


def label(row):
    return f"{row['name']} {row['version']}"


def assert_has(api, rumble):
    rows = {label(row): row for row in standings(api)}
    assert sorted(rows) == sorted(rumble.names)
    for one, name in enumerate(rumble.names):
        assert rows[name]["aps"] == pytest.approx(rumble.aps(one), abs=0.0101)
        assert rows[name]["battles"] == rumble.summary(one)["battles"]
        assert (rows[name]["estimate"], rows[name]["provisional"]) == (rows[name]["aps"], False)


def test_a_site_is_imported_across_a_refusal_and_an_interruption(api):
    rumble, asked = Rumble(5), []
    trouble = {2: 429, 5: 404}

    def on_request(query):
        asked.append(query.get("name"))
        return trouble.get(len(asked))

    with serving(rumble, on_request) as url:
        assert "RUMBLE NOT FOUND" in run_import(api, url, "--game", "other").stderr
        first = run_import(api, f"{url}/Rankings?game=roborumble&theme=dark")
        assert (first.returncode, "trying again in 1 s" in first.stderr) == (1, True)
        lost = asked[4]
        assert lost in first.stderr
        del asked[:]
        trouble.clear()
        assert run_import(api, url).returncode == 0
        assert asked == [None, lost]
        assert_has(api, rumble)

        rumble.more_battles = 1
        rumble.names.pop()
        later = run_import(api, url, "--retire")
        assert "Retired 1." in later.stdout
    assert {row["battles"] for row in standings(api)} == {
        row["battles"] for row in rumble.rankings()
    }


@pytest.mark.parametrize("is_live", [False, True])
def test_pairings_keep_their_mean_spread_battles_and_date(api, is_live):
    rumble = Rumble(7, is_live)
    load(api, "roborumble", rumble)
    for one, name in enumerate(rumble.names):
        for row in api.items("ladders/roborumble/pairings", bot=name):
            other = rumble.names.index(label(row))
            given, shares = rumble.pairing(one, other), rumble.shares(one, other)
            assert row["aps"] == pytest.approx(given["APS"], abs=0.0101)
            assert row["survival"] == pytest.approx(given["survival"], abs=0.01)
            assert row["battles"] == row["imported_battles"] == given["battles"]
            assert row["latest_at"] == LATEST.replace(" ", "T") + ".000Z"
            if len(shares) > 1:
                assert row["aps_ci"] == pytest.approx(
                    Rumble(0).interval(shares), abs=0.3 if is_live else 0.011
                )


def test_history_combines_with_results_survives_a_rebuild_and_is_voided_whole(api):
    rumble = Rumble(4)
    load(api, "roborumble", rumble)
    load(api, "roborumble", rumble)
    assert_has(api, rumble)
    imported = standings(api)
    first, second = rumble.names[:2]
    volunteer = Volunteer(api)
    volunteer.upload(first, 1000, 0, second, 9000, 35)
    shares = [*rumble.shares(0, 1), 10]
    pairing = next(
        r for r in api.items("ladders/roborumble/pairings", bot=first) if label(r) == second
    )
    assert pairing["aps"] == pytest.approx(sum(shares) / 3, abs=0.01)
    assert pairing["aps_ci"] == pytest.approx(rumble.interval(shares), abs=0.02)
    results = api.items("ladders/roborumble/results", bot=first, rival=second)
    assert [(r["imported"], r["battles"], r["score"]) for r in results] == [
        (False, 1, 1000),
        (True, 2, None),
    ]
    combined = standings(api)
    api.make("ladders/roborumble/rebuild")
    assert standings(api) == combined

    voiding = api.make("voidings", ladder="roborumble", imported=True)
    assert sorted(row["battles"] for row in standings(api)) == [0, 0, 1, 1]
    api.make(f"voidings/{voiding['id']}/undo")
    assert standings(api) == combined

    api.make("voidings", key=volunteer.id)
    whole = api.make("voidings", imported=True)
    of_bot = api.make("voidings", bot=first.split()[0])
    load(api, "roborumble", rumble)
    assert [row["pairings"] for row in standings(api)] == [2, 2, 2, 0]
    for each in (whole, of_bot):
        api.make(f"voidings/{each['id']}/undo")
    assert standings(api) == imported


def test_saved_answers_load_by_game_and_an_older_version_comes_in_retired(api, tmp_path):
    rumble = Rumble(4, is_live=True)
    (tmp_path / "roborumble_rankings.json").write_text(json.dumps(rumble.rankings()), "utf-16")
    (tmp_path / "minirumble_rankings.json").write_text(json.dumps(Rumble(9).rankings()))
    (tmp_path / "notes.txt").write_text("not an answer")
    for name in rumble.names:
        (tmp_path / f"{name}.json").write_text(json.dumps(rumble.details(name)), "utf-8-sig")
    older = rumble.details(rumble.names[0]) | {"name": "old0.Bot0 0.9"}
    (tmp_path / "older.json").write_text(json.dumps(older))
    (tmp_path / "cut.json").write_text(json.dumps(older)[:-9])
    assert run_import(api, tmp_path, "--dry-run").stdout.count("BotDetails") == 5
    assert standings(api) == []
    done = run_import(api, tmp_path)
    assert (done.returncode, "cut.json: it is not whole JSON" in done.stderr) == (1, True)
    assert "Passed over 1 files" in done.stdout
    assert_has(api, rumble)
    progress = api.read("ladders/roborumble/progress", bot=rumble.names[0])
    assert (progress["previous"]["version"], progress["verdict"]) == ("0.9", "tie")


def test_an_answer_that_is_wrong_changes_nothing(api):
    good = Rumble(3).details("old0.Bot0 1.0")
    row = good["pairingsList"][0]
    for rows, cause in [
        ([row | {"APS": 101}], "row 1 (old1.Bot1 1.1): APS must be"),
        ([row | {"battles": -1}], "battles must be"),
        ([row | {"battles": 10**9}], "at most 200000"),
        ([row | {"latest": "yesterday"}], "latest must be"),
        ([row, row], "twice"),
        ([7], "name is missing"),
        (None, "neither"),
    ]:
        response = api.post("ladders/roborumble/imports", json=good | {"pairingsList": rows})
        assert cause in detail_of(response, 422)
    assert "api=1" in detail_of(api.post("ladders/roborumble/imports", data="<html>"), 422)
    api.make("ladders", slug="royale", preset="tank-royale-1v1")
    assert "classic rules" in detail_of(api.post("ladders/royale/imports", json=good), 409)
    assert api.items("bots") == []


def test_old_links_lead_to_the_pages_or_give_the_old_json(api):
    rumble = Rumble(3)
    load(api, "roborumble", rumble)
    visitor = Client(api.url, None)
    first, second = (api.items("bots", name=name.split()[0])[0]["id"] for name in rumble.names[:2])
    for route, parameters, page in [
        ("/Rankings", {"theme": "dark"}, ""),
        ("/BotDetails", {"name": rumble.names[0]}, f"/bots/{first}"),
        (
            "/BotCompare",
            {"bota": rumble.names[0], "botb": rumble.names[1]},
            f"/bots/{first}?rival={second}",
        ),
    ]:
        parameters["game"] = "roborumble"
        response = visitor.request("GET", route, params=parameters, allow_redirects=False)
        assert response.headers["Location"] == f"/ladders/roborumble{page}"
    rankings = visitor.read("/Rankings", game="roborumble", api=1)
    assert [row["name"] for row in rankings] == rumble.names
    details = visitor.read("/BotDetails", game="roborumble", name=rumble.names[0], api=1)
    assert [row["APS"] for row in details["pairingsList"]] == [
        rumble.pairing(0, n)["APS"] for n in (1, 2)
    ]
    assert visitor.get("/BotDetails", game="roborumble", name="no.Such 1").status_code == 404


def test_an_author_claims_a_package_and_then_enters_a_new_version(api, tmp_path):
    for name in ("probe.Idler", "probe.Counter", "packed.Plain"):
        saved_jar(tmp_path, name, "1")
    assert client(api, "import", tmp_path, "--ladder", "roborumble").returncode == 0
    ann, bob = api.author("ann"), api.author("bob")
    token = ann.session.headers["Authorization"].split()[1]
    new = ann.upload(robot_jar("probe.Idler", "2"))
    entry = {"bot": new["id"], "publish": True}
    assert "tankard claim" in detail_of(ann.post("ladders/roborumble/entries", json=entry), 403)

    assert client(api, "claim", "prob.*", token=token).returncode == 2
    asked = client(api, "claim", "PROBE.*", "--note", "see the wiki", token=token)
    assert asked.stdout == "Claim 1, pending: PROBE.* (probe.Counter, probe.Idler)\n"
    rival = bob.make("claims", name="probe.Idler")
    assert [claim["account"] for claim in ann.items("claims")] == ["ann"]
    assert api.make("claims/1/approve")["names"] == ["probe.Counter", "probe.Idler"]
    assert "already" in detail_of(api.post("claims/1/refuse"), 409)
    assert "another author" in detail_of(api.post(f"claims/{rival['id']}/approve"), 409)
    assert api.make(f"claims/{rival['id']}/refuse")["state"] == "refused"
    assert bob.post("claims", json={"name": "probe.Idler"}).status_code == 422

    ann.make("ladders/roborumble/entries", **entry)
    owners = {label(e): e["owner"] for e in api.items("ladders/roborumble/entries", state="active")}
    assert owners == {"probe.Idler 2": "ann", "probe.Counter 1": "ann", "packed.Plain 1": "admin"}


def test_a_ban_holds_against_authors_admins_keys_and_imports(api):
    rumble = Rumble(4)
    load(api, "roborumble", rumble)
    ann = api.author("ann")
    first, second = (ann.upload(robot_jar("probe.Idler", version))["id"] for version in "12")
    other = ann.upload(robot_jar("probe.Counter"))["id"]

    def refused(bot):
        responses = [
            who.post("ladders/roborumble/entries", json={"bot": bot}) for who in (ann, api)
        ]
        (status,) = {response.status_code for response in responses}
        assert status == 201 or "banned from roborumble: why" in detail_of(responses[0], 403)
        return status != 201

    for subject, expected in [
        ({"bot": first}, [True, False, False]),
        ({"name": "PROBE.idler"}, [True, True, False]),
        ({"account": "ann"}, [True, True, True]),
    ]:
        enter(ann, "roborumble", first)
        ban = api.make("ladders/roborumble/bans", **subject, reason="why")
        assert "probe.Idler 1" not in active_on(api, "roborumble")
        assert [refused(bot) for bot in (first, second, other)] == expected
        assert api.delete(f"ladders/roborumble/bans/{ban['id']}").ok

    banned, rival = rumble.names[:2]
    for wrong in ({"name": banned, "reason": "x"}, {"name": "a.B"}, {"reason": "x"}):
        assert api.post("ladders/roborumble/bans", json=wrong).status_code == 422
    api.make("ladders/roborumble/bans", name=banned.split()[0], reason="cheats")
    assert "banned" in Volunteer(api).upload("old0.Bot0 9", 1, 1, rival, 1, 1)
    report = body_of(api.post("ladders/roborumble/imports", json=rumble.rankings()), 200)
    assert [row["name"] for row in report["skipped"]] == [banned]
    assert active_on(api, "roborumble") == sorted(rumble.names[1:])
    assert len(api.items("audit", search="CHEATS")) == 1
