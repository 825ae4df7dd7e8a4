"""The viewer and the lists, where things go less than smoothly."""

import re

import pytest
from harness.browser import PASSWORD, answer_questions, check_accessible, page_at, sign_in
from harness.ladders import remote_bot
from harness.receiver import receiver
from harness.server import Server, eventually
from playwright.sync_api import expect

PHONE = {"viewport": {"width": 390, "height": 844}}


@pytest.fixture(scope="module")
def site(server):
    server.sql("CREATE DATABASE web_viewer")
    flags = ["--database", server.database("web_viewer"), "--samples", "--workers", 2]
    with Server(None, *flags, no_proxy="*") as running:
        running.api.make("accounts", name="boss", role="admin", password=PASSWORD)
        running.duel = running.api.play("sample.Walls", "sample.Fire", rounds=2)["id"]
        yield running


@pytest.fixture
def page(browser, site):
    with page_at(browser, site.url, refusals=[400]) as opened:
        sign_in(opened, "boss", PASSWORD)
        yield opened


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def at_turn(page, turn):
    expect(page.locator(".stage")).to_have_attribute("data-turn", str(turn))


def turns_of(site, match):
    return site.api.items(f"matches/{match}/rounds")[0]["turns"]


def test_filters_suggest_the_bot_that_was_meant(page, site):
    page.goto("/matches?bot=Walls")
    page.locator(".empty").get_by_role("link", name="sample.Walls").click()
    expect(page.get_by_role("row", name="Walls").first).to_be_visible()
    page.goto("/matches?bot=Nobody")
    expect(page.get_by_text("There is no such bot as “Nobody”.")).to_be_visible()
    remote_bot(site.api, "my.Far", "2.0B")
    page.goto("/bots?search=Far 2.0B")
    expect(page.get_by_role("link", name="my.Far")).to_be_visible()


def test_cues_by_kind_a_pause_on_turn_1_and_space_after_a_tab(page, site):
    page.goto(f"/matches/{site.duel}?round=1&turn=1")
    button(page, "Cues").click()
    page.get_by_label("Caption").fill("Ready?")
    button(page, "Add a cue at this turn").click()
    expect(page.get_by_text("pause  Ready?")).to_be_visible()
    page.get_by_label("Kind").select_option("skip")
    assert page.locator(".panel form label").all_inner_texts() == ["Until turn"]

    page.goto(f"/matches/{site.duel}")
    expect(page.locator(".caption")).to_have_text("Ready?")
    expect(button(page, "Play")).to_be_visible()
    at_turn(page, 1)
    button(page, "Layers").click()
    page.wait_for_function("() => document.activeElement === document.body")
    page.keyboard.press("Space")
    expect(page.locator(".stage")).not_to_have_attribute("data-turn", "1")
    site.api.delete(f"matches/{site.duel}/cues/1")


def test_it_recovers_from_a_link_past_the_end_and_from_a_lost_network(page, site):
    page.goto(f"/matches/{site.duel}?round=1&turn=99999&follow=1")
    at_turn(page, turns_of(site, site.duel))
    expect(page.get_by_role("button", name="Fire")).to_have_attribute("aria-pressed", "true")
    page.route("**/rounds/2/**", lambda route: route.fulfill(status=400, body="lost"))
    button(page, "Play").click()
    expect(page.get_by_role("alert").first).to_be_visible()
    page.unroute("**/rounds/2/**")
    button(page, "Play").click()
    expect(page.locator(".position")).to_have_text(re.compile(r"Turn [2-9]\d of \d"))
    expect(page.get_by_role("alert")).to_have_count(0)


def test_teams_are_named_and_grouped_and_a_phone_can_zoom(browser, site):
    match = site.api.play("sampleteam.MyFirstTeam", "sample.SittingDuck", rounds=1)["id"]
    with page_at(browser, site.url, **PHONE) as page:
        page.goto(f"/matches/{match}?turn={turns_of(site, match)}")
        expect(page.locator(".caption")).to_have_text("MyFirstTeam wins round 1")
        expect(page.get_by_role("region", name="MyFirstTeam").get_by_role("button")).to_have_count(
            5
        )
        expect(
            page.get_by_role("table", name="Results").get_by_text("Bullets").last
        ).to_be_visible()
        check_accessible(page)
        assert page.locator(".position").bounding_box()["width"] > 80
        width = page.locator(".stage").bounding_box()["width"]
        button(page, "Zoom in").click()
        assert page.locator(".stage").bounding_box()["width"] == 2 * width
        button(page, "Full screen").click()
        expect(button(page, "Leave full screen")).to_be_in_viewport(ratio=1)


def test_the_suggested_embeds_fit_and_keep_the_turn(page, site, other_site, tmp_path):
    page.goto(f"/matches/{site.duel}?round=2&turn=40")
    button(page, "Share").click()
    (tmp_path / "wiki.html").write_text(
        "<link rel=icon href=data:,>" + page.get_by_label("Embed").input_value()
    )
    page.goto(f"{other_site[0]}/wiki.html")
    frame = page.frame_locator("iframe")
    at_turn(frame, 40)
    expect(frame.get_by_label("Round")).to_have_value("2")
    expect(frame.get_by_label("Speed")).to_be_in_viewport(ratio=1)
    assert page.frames[1].evaluate("document.documentElement.scrollHeight <= innerHeight")


def test_the_queue_leads_to_its_matches_and_a_cancelled_one_has_its_scores(page, site):
    away = remote_bot(site.api, "Away")["id"]
    waiting = site.api.queue(away, "sample.Walls")
    answer_questions(page, yes=True)
    page.goto("/admin/queue")
    page.get_by_role("link", name="1 queued for admin").click()
    button(page, "Cancel").click()
    assert site.api.wait(waiting)["state"] == "cancelled"

    long = site.api.queue("sample.Walls", "sample.Fire", rounds=5000)
    site.api.until(long, lambda match: match["rounds_played"] >= 2)
    site.api.make(f"matches/{long['id']}/cancel")
    rounds = site.api.items(f"matches/{long['id']}/rounds")
    page.goto(f"/matches/{long['id']}")
    expect(page.get_by_role("heading", name=f"Scores after {len(rounds)} rounds")).to_be_visible()
    total = sum(each["results"][0]["score"] for each in rounds)
    row = page.get_by_role("table", name="Results").get_by_role("row", name="Walls")
    expect(row).to_contain_text(f"{total:,}")


def test_a_webhook_and_the_home_page_of_a_ladder(page, site):
    with receiver() as (url, accepted):
        page.goto("/admin/webhooks")
        page.get_by_label("URL").fill(url)
        button(page, "Add it").click()
        expect(page.get_by_text("whsec_")).to_be_visible()
        button(page, "Send a test").click()
        expect(page.get_by_role("row", name="ping")).to_contain_text("delivered")
        check_accessible(page)
        site.api.make("ladders", slug="open", title="Open", rounds=1, target_battles=1)
        for bot in ("sample.Walls", "sample.Fire"):
            site.api.make("ladders/open/entries", bot=bot)
        eventually(lambda: any(b"ladder.leader" in body for _, body in accepted))
    page.goto("/")
    expect(page.get_by_role("link", name="now leads Open")).to_be_visible()
    expect(page.locator(".showcase .stage")).to_have_attribute("data-turn", re.compile(r"\d\d"))
    check_accessible(page)
    page.goto("/embed/ladders/open")
    expect(page.get_by_role("row")).to_have_count(3)
