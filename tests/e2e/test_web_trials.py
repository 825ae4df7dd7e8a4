"""A failed trial in the web admin: how it is shown, and entering in spite of it."""

import pytest
from harness.browser import PASSWORD, changes_sent, check_accessible, enter_bot, page_at, sign_in
from harness.robots import robot_jar
from harness.server import Server
from playwright.sync_api import expect


@pytest.fixture(scope="module")
def site(server):
    server.sql("CREATE DATABASE web_trials")
    with Server(None, "--database", server.database("web_trials"), "--workers", 1) as running:
        author = running.api.author("alice", password=PASSWORD)
        bot = author.upload(robot_jar("service.Talker"), trial=True)
        author.wait({"id": bot["trial"]["match_id"]})
        yield running


@pytest.fixture
def page(browser, site):
    with page_at(browser, site.url) as opened:
        sign_in(opened, "alice", PASSWORD)
        yield opened


def set_outcome(server, outcome):
    server.sql(f"UPDATE trial SET outcome = '{outcome}'", "web_trials")


@pytest.mark.parametrize(
    ("outcome", "badge", "words"),
    [
        ("threw", "threw", "It threw an exception."),
        ("never_acted", "never acted", "It never moved, turned or fired."),
        ("crashed", "crashed", "It crashed."),
    ],
)
def test_a_failed_trial_is_red_and_explained(page, server, outcome, badge, words):
    set_outcome(server, outcome)
    page.goto("/bots/1")
    expect(page.locator("[role=status] .badge.bad")).to_have_text(badge)
    expect(page.get_by_text(words)).to_contain_text("failed its trial")
    assert page.locator(".badge.good").count() == 0
    check_accessible(page)
    page.goto("/bots")
    expect(page.locator("tbody .badge.bad")).to_have_text(badge)


@pytest.mark.parametrize("kind", ["ladders", "tournaments"])
def test_it_is_forced_in_only_after_a_yes(page, server, site, kind):
    set_outcome(server, "never_acted")
    site.api.make(kind, slug="spring")
    page.goto(f"/{kind}/spring")
    sent = changes_sent(page)
    question = enter_bot(page, "service.Talker", yes=False)
    assert question.startswith("service.Talker 1.0 failed its trial. It never moved")
    enter_bot(page, "service.Talker", yes=True)
    expect(page.get_by_text("service.Talker 1.0 has entered")).to_be_visible()
    assert sent == [("POST", f"{kind}/spring/entries", {"bot": 1, "force": True})]


def test_a_bot_that_passed_is_not_forced(page, server, site):
    set_outcome(server, "ok")
    site.api.make("ladders", slug="summer")
    page.goto("/ladders/summer")
    sent = changes_sent(page)
    assert enter_bot(page, "service.Talker 1.0", yes=True).startswith("Enter service.Talker 1.0?")
    expect(page.get_by_text("has entered.")).to_be_visible()
    assert sent == [("POST", "ladders/summer/entries", {"bot": 1})]


def test_only_its_owner_is_offered_the_trials_match(page, server):
    set_outcome(server, "ok")
    page.goto("/bots/1")
    expect(page.get_by_role("link", name="Watch it")).to_be_visible()
    page.context.clear_cookies()
    page.reload()
    expect(page.get_by_text("Trial: ok")).to_be_visible()
    expect(page.get_by_role("link", name="Watch it")).to_have_count(0)
