"""Uploading in the web admin: who can see the bot."""

import pytest
from harness.browser import (
    PASSWORD,
    answer_questions,
    check_accessible,
    enter_bot,
    page_at,
    sign_in,
)
from harness.robots import robot_jar
from harness.server import Client, Server
from playwright.sync_api import expect


@pytest.fixture(scope="module")
def site(server):
    server.sql("CREATE DATABASE web_uploads")
    with Server(None, "--database", server.database("web_uploads"), "--workers", 0) as running:
        yield running


@pytest.fixture(scope="module")
def alice(site):
    return site.api.author("alice", password=PASSWORD)


@pytest.fixture
def page(browser, site, alice):
    with page_at(browser, site.url, refusals=[422]) as opened:
        sign_in(opened, "alice", PASSWORD)
        opened.goto("/play")
        yield opened


def choose(page, **files):
    page.locator(".drop input").set_input_files(
        [
            {"name": f"{name}.jar", "mimeType": "application/java-archive", "buffer": content}
            for name, content in files.items()
        ]
    )


def public_versions(site, name):
    return [bot["version"] for bot in Client(site.url, None).items("bots", name=name)]


def test_a_new_version_of_a_private_bot_stays_private_until_it_is_published(page, site, alice):
    alice.upload(robot_jar("service.Talker", "1"), private=True)
    choose(page, talker=robot_jar("service.Talker", "2"))
    expect(page.get_by_role("link", name="service.Talker 2")).to_be_visible()
    assert public_versions(site, "service.Talker") == []
    expect(page.get_by_text("Only alice and the admins can see it")).to_be_visible()
    check_accessible(page)

    questions = answer_questions(page, yes=True)
    page.get_by_role("button", name="Publish it").click()
    expect(page.get_by_text("Everyone can see it and its new matches.")).to_be_visible()
    assert (public_versions(site, "service.Talker"), len(questions)) == (["2"], 1)


def test_the_answer_says_when_the_file_is_public_too_and_offers_to_hide_it(page, site, alice):
    first = alice.upload(robot_jar("service.Painter", "1"))["id"]
    alice.patch(f"bots/{first}", public_file=True)
    choose(page, painter=robot_jar("service.Painter", "2"))
    said = "and also its file. Only alice and the admins get its console."
    expect(page.get_by_text(said)).to_be_visible()
    page.get_by_role("button", name="Make it private").click()
    expect(page.get_by_text("Only alice and the admins can see it")).to_be_visible()
    assert public_versions(site, "service.Painter") == ["1"]


def test_the_same_jar_again_as_private_is_shown_as_it_now_is(page, site):
    choose(page, fumbler=robot_jar("service.Fumbler"))
    expect(page.get_by_text("Everyone can see it")).to_be_visible()
    page.get_by_label("Keep it private").check()
    choose(page, fumbler=robot_jar("service.Fumbler"))
    expect(page.get_by_text("Only alice and the admins can see it")).to_be_visible()
    assert public_versions(site, "service.Fumbler") == []


def test_a_refused_file_is_named_and_the_rest_are_uploaded_as_private(page, site):
    page.get_by_label("Keep it private").check()
    choose(page, notes=b"not a jar", quitter=robot_jar("service.Quitter"))
    expect(page.get_by_role("alert")).to_contain_text("Could not upload notes.jar")
    expect(page.get_by_role("link", name="service.Quitter 1.0")).to_be_visible()
    expect(page.get_by_label("Keep it private")).to_be_checked()
    assert public_versions(site, "service.Quitter") == []


def test_entering_publishes_a_private_bot_only_after_a_yes(page, site, alice):
    alice.upload(robot_jar("service.Talker", "secret"), private=True, trial=True)
    site.api.make("tournaments", slug="cup")
    page.goto("/tournaments/cup")
    assert "entering publishes it" in enter_bot(page, "service.Talker", yes=False)
    assert "secret" not in public_versions(site, "service.Talker")
    enter_bot(page, "service.Talker", yes=True)
    expect(page.get_by_text("If it fails its trial, the entry will be undone.")).to_be_visible()
    expect(page.get_by_role("table", name="Entries").locator(".badge")).to_have_text("on trial")
    assert "secret" in public_versions(site, "service.Talker")

    page.get_by_label("Your bot").fill("service.talker")
    page.get_by_role("button", name="Enter", exact=True).click()
    expect(page.get_by_role("alert")).to_contain_text("Did you mean “service.Talker secret”?")
