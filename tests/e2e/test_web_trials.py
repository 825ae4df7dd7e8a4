"""A failed trial in the web admin: how it is shown, and entering in spite of it."""

import re

import pytest
from harness.browser import PASSWORD, check_accessible, chromium, page_at, sign_in
from harness.robots import robot_jar
from harness.server import Server
from playwright.sync_api import expect


@pytest.fixture(scope="module")
def browser():
    with chromium() as running:
        yield running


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
    with page_at(browser, site.url, refusals=[409]) as opened:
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


@pytest.mark.parametrize("kind", ["ladders", "tournaments"])
def test_it_enters_only_when_forced_and_the_force_is_not_kept(page, server, site, kind):
    set_outcome(server, "crashed")
    site.api.make(kind, slug="spring")
    page.goto(f"/{kind}/spring")
    page.get_by_label("Your bot").fill("service.Talker")
    button = page.get_by_role("button", name="Enter", exact=True)
    button.click()
    expect(page.locator("#enter [role]")).to_have_text(re.compile("trial.*tick"))
    assert site.api.items(f"{kind}/spring/entries") == []

    force = page.get_by_label("Even if its trial failed")
    force.check()
    button.click()
    expect(page.get_by_text("service.Talker 1.0 has entered")).to_be_visible()
    expect(force).not_to_be_checked()
