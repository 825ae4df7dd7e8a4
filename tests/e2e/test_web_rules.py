"""The web admin leaves the rules to the server, and names them beside each result."""

import re

import pytest
from harness.browser import (
    PASSWORD,
    answer_questions,
    changes_sent,
    choose_bot,
    enter_bot,
    page_at,
    sign_in,
)
from harness.ladders import enter, remote_bot
from harness.server import Server
from playwright.sync_api import expect

PHONE = {"width": 375, "height": 700}


@pytest.fixture(scope="module")
def site(server):
    server.sql("CREATE DATABASE web_rules")
    with Server(None, "--database", server.database("web_rules"), "--samples") as running:
        running.api.make("accounts", name="boss", password=PASSWORD, role="admin")
        remote_bot(running.api, "Faraway")
        yield running


@pytest.fixture
def page(browser, site):
    with page_at(browser, site.url, viewport=PHONE) as opened:
        sign_in(opened, "boss", PASSWORD)
        yield opened


def test_each_page_with_a_result_names_its_rules(page, site):
    match = site.api.play("sample.Walls", "sample.Fire", rules="tank-royale", rounds=1)["id"]
    site.api.make("ladders", slug="old", preset="roborumble", paused=True)
    bot = enter(site.api, "old", "sample.Walls")[0]["bot_id"]
    site.api.make("tournaments", slug="old", rules="classic")
    for path, place, words in (
        ("/matches", "tbody", "Royale"),
        (f"/matches/{match}", ".card:has(table)", "Tank Royale rules"),
        (f"/embed/matches/{match}", "main", "Tank Royale rules"),
        (f"/ladders/old/bots/{bot}", ".heading", "Classic rules"),
        ("/ladders/old/results", ".heading", "Classic rules"),
        (f"/bots/{bot}", ".card:has-text('Pairings on')", "Classic rules"),
        ("/tournaments", "tbody", "Classic"),
    ):
        page.goto(path)
        expect(page.locator(place).get_by_text(words).first).to_be_visible()


@pytest.mark.parametrize(
    ("rival", "chosen", "played"),
    [
        ("sample.Fire", "", "Classic rules"),
        ("Faraway", "", "Tank Royale rules"),
        ("sample.Fire", "tank-royale", "Tank Royale rules"),
    ],
)
def test_a_match_has_its_bots_rules_unless_others_are_chosen(page, rival, chosen, played):
    page.goto("/play")
    form, sent = page.locator("form").first, changes_sent(page)
    choose_bot(page, "Bots", "sample.Walls")
    choose_bot(page, "Bots", rival)
    form.get_by_label("Rounds").fill("1")
    if chosen:
        form.get_by_label("Rules").select_option(chosen)
    with page.expect_request("**/matches"):
        form.get_by_role("button", name="Queue the match").click()
    assert sent[0][2].get("rules", "") == chosen
    expect(page.locator(".heading")).to_contain_text(played)


def test_a_tournament_shows_its_rules_once_its_entries_are_pinned(page, site):
    page.goto("/admin/tournaments")
    page.get_by_label("Slug").fill("cup")
    page.get_by_label("Rounds").fill("1")
    page.get_by_role("button", name="Make the tournament").click()
    expect(page).to_have_url(re.compile("/tournaments/cup"))
    assert site.api.read("tournaments/cup")["rules"] is None
    expect(page.locator(".heading")).to_contain_text("The rules that its bots were written for")
    for bot in ("sample.Walls", "sample.Fire"):
        site.api.make("tournaments/cup/entries", bot=bot)
    answer_questions(page, yes=True)
    page.get_by_role("button", name="Start now").click()
    expect(page.locator(".heading")).to_contain_text("Classic rules")


@pytest.mark.parametrize(("bot", "rules"), [("sample.Fire", "Classic"), ("Faraway", "Tank Royale")])
def test_a_new_ladder_takes_the_rules_of_its_bots(page, bot, rules):
    page.goto("/admin/ladders")
    page.get_by_label("Slug").fill(bot.lower().replace(".", "-"))
    page.get_by_role("button", name="Make the ladder").click()
    enter_bot(page, bot, yes=True)
    expect(page.locator(".heading")).to_contain_text(f"1 bot · {rules} rules")
