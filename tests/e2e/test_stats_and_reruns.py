"""What each tank did, and playing a match again to see why."""

import json
import random

import pytest
from harness.browser import PASSWORD, check_accessible, choose_bot, page_at, sign_in
from harness.robots import robot_jar
from harness.server import PATIENCE_S, TOKEN, client, detail_of
from harness.stats import check_against_frames
from harness.things import Call, send
from playwright.sync_api import expect

SAMPLES = [f"sample.{name}" for name in ("Crazy", "RamFire", "SpinBot", "Tracker", "Walls")]


def frames_of(api, match):
    """Past the client's check against the schema, which would take many seconds."""
    paths = (f"matches/{match['id']}/rounds/{n + 1}/frames" for n in range(match["rounds"]))
    answers = (send(api.url, TOKEN, Call("admin", "GET", path)) for path in paths)
    return [frame for answer in answers for frame in json.loads(answer.body)["items"]]


def rerun(api, match, **fields):
    response = api.post(f"matches/{match['id']}/rerun", json=fields)
    assert response.status_code == 202, response.text
    return api.wait(response.json())


@pytest.mark.parametrize("seed", range(4))
def test_statistics_equal_a_count_over_the_frames(api, server, seed):
    chance = random.Random(seed)
    bots = (
        chance.sample(SAMPLES, 2)
        if seed < 2
        else ["sampleteam.MyFirstTeam", chance.choice(SAMPLES)]
    )
    rules, width = ("classic", "tank-royale")[seed % 2], chance.randrange(400, 1200)
    match = api.play(*bots, rules=rules, rounds=2 - seed // 2, width=width, seed=seed)
    path = f"matches/{match['id']}/stats"
    seats = api.items(path)
    check_against_frames(match, frames_of(api, match), seats)
    assert sum(seat["hits"] for seat in seats) > 0

    server.sql(f"DELETE FROM match_stats WHERE match_id = {match['id']}")
    recounted = api.items(path)
    assert [s | {"skipped_turns": 0} for s in recounted] == [
        s | {"skipped_turns": 0} for s in seats
    ]
    assert api.delete(f"matches/{match['id']}/replay").ok
    assert api.items(path) == recounted
    server.sql(f"DELETE FROM match_stats WHERE match_id = {match['id']}")
    assert "pruned" in detail_of(api.get(path), 410)


def test_a_rerun_has_the_robots_seeds_and_skipped_turns(api, server, tmp_path):
    ann = api.author("again-ann")
    gambler, slowpoke, idler = (
        ann.upload(robot_jar(f"probe.{name}", "again", alone=True), private=True)["id"]
        for name in ("Gambler", "Slowpoke", "Idler")
    )
    first = ann.play(gambler, slowpoke, rounds=1, turn_budget_ms=100)
    skipped = [seat["skipped_turns"] for seat in ann.items(f"matches/{first['id']}/stats")]
    assert skipped[1] >= 6
    assert (first["rerun_of"], first["reproduced"]) == (None, None)

    again = rerun(ann, first, debug=True)
    assert (again["rerun_of"], again["reproduced"], again["debug"]) == (first["id"], True, True)
    assert again["results"] == first["results"]
    assert again["private"]
    assert ann.log(again) == ann.log(first)
    other = rerun(ann, first, seat=1, bot=idler)
    assert other["reproduced"] is False
    assert other["first_difference"]["round"] == 1
    turn = other["first_difference"]["turn"]
    before, after = ([f["tanks"] for f in frames_of(api, m)[:turn]] for m in (first, other))
    assert before[:-1] == after[:-1]
    assert before[-1] != after[-1]

    run = client(api, "rerun", first["id"], "--html", tmp_path / "again.html")
    assert (run.returncode, "frame for frame" in run.stdout) == (0, True), run.stderr
    run = client(api, "rerun", first["id"], "--seat", 1, "--bot", "sample.Fire", "--json")
    assert (run.returncode, json.loads(run.stdout)["reproduced"]) == (3, False)

    path = f"matches/{first['id']}/rerun"
    assert "together" in detail_of(ann.post(path, json={"seat": 0}), 422)
    team = {"seat": 0, "bot": "sampleteam.MyFirstTeam"}
    assert "takes 5 seats" in detail_of(ann.post(path, json=team), 422)
    assert api.delete(f"matches/{first['id']}/replay").ok
    assert rerun(ann, first, seat=0, bot=idler)["first_difference"] == {"round": 1, "turn": None}
    server.sql(f"DELETE FROM match_script WHERE match_id = {first['id']}")
    assert "without its robots' seeds" in detail_of(ann.post(path), 409)


def test_a_rerun_begins_with_the_data_that_the_first_had_and_saves_none(api):
    ann = api.author("again-learner")
    bot = ann.upload(robot_jar("probe.Learner", "again", alone=True), private=True)["id"]
    batch = ann.make(
        "batches", bots=[bot], opponents=["sample.Fire"], rounds=1, repeats=2, memory=True
    )
    ann.read(f"batches/{batch['id']}", wait=PATIENCE_S)
    second, first = ann.items("matches", batch=batch["id"])
    memories = ann.items(f"bots/{bot}/memories")
    assert "remembers 1" in ann.log(rerun(ann, second), seat=0)
    assert ann.items(f"bots/{bot}/memories") == memories
    assert len(ann.read(f"matches/{second['id']}/script")["saved_data"]) == 1

    (sums,) = ann.items(f"batches/{batch['id']}/stats")
    seats = [ann.items(f"matches/{match['id']}/stats") for match in (first, second)]
    assert sums["opponents"][0]["opponent_stats"]["shots"] == sum(s[1]["shots"] for s in seats) > 0
    assert sums["stats"]["damage_taken"] == pytest.approx(sum(s[0]["damage_taken"] for s in seats))

    assert api.delete(f"matches/{second['id']}/replay").ok
    assert "saved data" in detail_of(ann.post(f"matches/{second['id']}/rerun"), 410)


def test_from_a_comparison_to_its_worst_pair_and_a_rerun(browser, api):
    ann = api.author("again-author", password=PASSWORD)
    new, old = (
        ann.upload(robot_jar("probe.Gambler", v, alone=True), private=True)["id"]
        for v in ("new", "old")
    )
    order = {"opponents": [old], "rounds": 1, "max_pairs": 2}
    made = ann.make("comparisons", candidate=new, baseline=old, **order)
    ann.read(f"comparisons/{made['id']}", wait=PATIENCE_S)
    pairs = ann.items(f"comparisons/{made['id']}/pairs", opponent=old)
    assert len(pairs) == 2
    assert pairs[0]["difference"] <= pairs[1]["difference"]
    assert pairs[0]["candidate"]["stats"]["shots"] > 0

    with page_at(browser, api.url, viewport={"width": 390, "height": 844}) as page:
        sign_in(page, "again-author", PASSWORD)
        page.goto("/play")
        title = "probe.Gambler new against probe.Gambler old"
        expect(page.get_by_role("row", name=title)).to_contain_text("inconclusive")
        page.get_by_role("link", name=title).click()
        expect(page.get_by_text("4 matches played")).to_be_visible()
        page.get_by_role("table", name="Opponents").get_by_role("link").click()
        check_accessible(page)
        page.get_by_role("link", name="Watch the new").first.click()
        expect(page.locator(".tanks button").first).to_contain_text("Gambler new")
        expect(page.get_by_role("img", name="Where Gambler old spent its time")).to_be_visible()
        check_accessible(page)
        page.get_by_role("button", name="Play again with drawings").click()
        expect(page.get_by_text("It went the same way.")).to_be_visible()
        choose_bot(page, "Version", "sample.Walls")
        page.get_by_role("button", name="Play it again").click()
        expect(page.get_by_text("in round 1, at turn")).to_be_visible()
