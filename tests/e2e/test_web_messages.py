"""The web admin's messages keep names as they are, and speak of what is on the page."""

import pytest
from harness.archives import classes, described
from harness.browser import PASSWORD, check_accessible, choose_bot, page_at, sign_in
from harness.ladders import remote_bot
from harness.robots import make_jar, robot_jar
from harness.server import Server
from playwright.sync_api import expect


@pytest.fixture(scope="module")
def site(server):
    server.sql("CREATE DATABASE web_messages")
    flags = ["--workers", 0, "--samples"]
    with Server(None, "--database", server.database("web_messages"), *flags) as running:
        running.api.make("accounts", name="boss", password=PASSWORD, role="admin")
        yield running


@pytest.fixture(scope="module")
def page(browser, site):
    with page_at(browser, site.url, refusals=[401, 403, 409, 422]) as opened:
        sign_in(opened, "boss", PASSWORD)
        yield opened


def submit(page, action, texts):
    form = page.locator("form", has=page.get_by_role("button", name=action, exact=True))
    for label, text in texts.items():
        form.get_by_label(label).fill(text)
    form.get_by_role("button", name=action, exact=True).click()
    return form.get_by_role("alert")


def upload(page, content):
    file = {"name": "my.jar", "mimeType": "application/java-archive", "buffer": content}
    page.locator(".drop input").set_input_files(file)
    return page.get_by_role("alert")


@pytest.mark.parametrize(
    ("path", "action", "texts", "words"),
    [
        (
            "/admin/ladders",
            "Make the ladder",
            {"Slug": "a", "Battles for": "-1"},
            "“Battles for each bot” must be from",
        ),
        (
            "/account",
            "Make a token",
            {"What it is": "a", "Expires": "2001-01-01T00:00"},
            "“Expires, if ever” must lie in the future.",
        ),
        ("/account", "Set the password", {"New password": "short"}, "“New password” must be"),
        ("/admin/voiding", "Count and void", {}, "fill in more than “Ladder” and “Reason”."),
        (
            "/sign-in",
            "Sign in",
            {"Name": "nobody", "Password": PASSWORD},
            "The name or the password is wrong.",
        ),
    ],
)
def test_a_refusal_speaks_of_the_forms_labels(page, path, action, texts, words):
    page.goto(path)
    expect(submit(page, action, texts)).to_contain_text(words)


def test_a_refused_match_speaks_of_the_forms_labels(page):
    page.goto("/play")
    choose_bot(page, "Bots", "sample.Walls")
    choose_bot(page, "Bots", "sample.Fire")
    expect(submit(page, "Queue the match", {"Width": "5"})).to_contain_text(
        "Not accepted: “Width” must be from 400 to 5000, not 5."
    )


def test_a_name_at_the_start_of_a_message_keeps_its_case(page, site):
    site.api.make("tournaments", slug="cup")
    page.goto("/tournaments/cup")
    page.once("dialog", lambda dialog: dialog.accept())
    page.get_by_role("button", name="Start now").click()
    expect(page.get_by_role("alert")).to_have_text("That failed: cup needs at least 2 entries.")


def test_a_path_keeps_its_case(page):
    page.goto("/play")
    expect(upload(page, make_jar(described("Plain")))).to_contain_text(
        "Could not upload my.jar: packed/Plain.class is missing"
    )


def test_an_empty_file_gets_no_advice_about_curl(page):
    page.goto("/play")
    expect(upload(page, b"")).to_have_text("Could not upload my.jar: the file is empty.")


def test_one_of_several_robots_is_chosen_in_the_form(page):
    jar = make_jar(classes("Plain", "Suspect") | described("Plain") | described("Suspect"))
    page.goto("/play")
    upload(page, jar)
    choice = page.get_by_role("button", name="Upload packed.Suspect")
    expect(choice).to_be_visible()
    check_accessible(page)
    choice.click()
    expect(page.get_by_role("link", name="packed.Suspect 1.0")).to_be_visible()


def test_a_hidden_bot_cannot_publish_its_file(page, site):
    page.goto(f"/bots/{remote_bot(site.api, 'Shy', private=True)['id']}")
    page.get_by_label("Publish its file").check()
    expect(submit(page, "Save", {})).to_contain_text("untick “Publish its file”")


def test_a_bot_that_is_hidden_during_the_question_gets_no_advice_about_flags(page, site):
    bot = site.api.upload(robot_jar("service.Talker"))["id"]
    site.api.make("tournaments", slug="late")

    def hide_and_accept(dialog):
        site.api.patch(f"bots/{bot}", private=True)
        dialog.accept()

    page.goto("/tournaments/late")
    page.once("dialog", hide_and_accept)
    expect(submit(page, "Enter", {"Your bot": "service.Talker"})).to_have_text(
        "That failed: the bot has just become private; enter it again to publish it."
    )
