"""The web admin's forms and buttons send what was meant, once."""

import re

import pytest
from harness.browser import PASSWORD, answer_questions, changes_sent, page_at, sign_in
from harness.ladders import enter, remote_bot
from harness.layers import PNG
from harness.server import Client, Server
from playwright.sync_api import expect


@pytest.fixture(scope="module")
def site(server):
    server.sql("CREATE DATABASE web_forms")
    flags = ["--workers", 0, "--samples", "--registration", "invitation"]
    with Server(None, "--database", server.database("web_forms"), *flags) as running:
        running.api.make("accounts", name="boss", password=PASSWORD, role="admin")
        yield running


@pytest.fixture
def api(site):
    return site.api


@pytest.fixture
def page(browser, site):
    with page_at(browser, site.url) as opened:
        sign_in(opened, "boss", PASSWORD)
        yield opened


def card(page, title):
    return page.locator(".card", has=page.get_by_role("heading", name=title, exact=True))


def change_account(page, name, **texts):
    form = card(page, "Change an account")
    for label, text in {"Name": name, **texts}.items():
        form.get_by_label(label).fill(text)
    form.get_by_role("button").click()
    return form


def can_sign_in(site, name, password):
    return Client(site.url, None).post("session", json={"account": name, "password": password}).ok


def click_where(page, box):
    """As a hand does, whatever is there by now."""
    page.mouse.click(box["x"] + 10, box["y"] + 10)


def test_one_persons_password_and_role_do_not_go_to_the_next(page, site, api):
    api.make("accounts", name="ann")
    api.make("accounts", name="bob")
    answer_questions(page, yes=True)
    page.goto("/admin/accounts")
    card(page, "Change an account").get_by_label("Role").select_option("admin")
    form = change_account(page, "ann", Password="only for ann")
    expect(form.get_by_role("status")).to_contain_text("Changed")
    sent = changes_sent(page)
    with page.expect_response("**/accounts/bob"):
        change_account(page, "bob", Bots="5")
    assert sent == [("PATCH", "accounts/bob", {"quota_bots": 5})]
    assert [api.read(f"accounts/{name}")["role"] for name in ("ann", "bob")] == ["admin", "author"]
    assert can_sign_in(site, "ann", "only for ann")


@pytest.mark.parametrize(("name", "password"), [("cat", " " * 8), ("cy", "  padded  ")])
def test_a_password_is_sent_as_it_was_typed(page, site, api, name, password):
    api.make("accounts", name=name, password=PASSWORD)
    answer_questions(page, yes=True)
    page.goto("/admin/accounts")
    expect(change_account(page, name, Password=password).get_by_role("status")).to_be_visible()
    assert can_sign_in(site, name, password)
    sign_in(page, name, password)


def test_a_form_with_nothing_to_send_says_so_and_keeps_its_text(page, api):
    api.make("ladders", slug="untouched")
    sent = changes_sent(page)
    page.goto("/admin/accounts")
    expect(change_account(page, "boss").locator("[role]")).to_have_text(
        "Fill in what is to change."
    )
    form = change_account(page, "  ", Bots="5")
    expect(form.get_by_role("alert")).to_contain_text("needs more than spaces")
    expect(form.get_by_label("Bots")).to_have_value("5")
    page.goto("/ladders/untouched")
    page.get_by_role("button", name="Save").click()
    expect(page.get_by_role("alert")).to_have_text("You have changed nothing.")
    assert sent == []


def test_saving_settings_leaves_what_was_changed_elsewhere(page, api):
    api.make("ladders", slug="shared", description="To be removed")
    page.route("**/events", lambda route: None)  # the page hears of no change
    page.goto("/ladders/shared")
    page.get_by_label("Title").fill("Renamed")
    page.get_by_label("Description").fill("")
    api.patch("ladders/shared", paused=True, target_battles=7)
    sent = changes_sent(page)
    page.get_by_role("button", name="Save").click()
    expect(page.get_by_text("Saved.")).to_be_visible()
    assert sent == [("PATCH", "ladders/shared", {"title": "Renamed", "description": ""})]
    assert api.read("ladders/shared")["paused"]
    expect(page.get_by_label("Paused")).to_be_checked()
    expect(page.get_by_label("Battles for each bot")).to_have_value("7")


def test_saving_a_bots_privacy_does_not_publish_what_was_hidden_elsewhere(page, api):
    path = f"bots/{remote_bot(api, 'Shy')['id']}"
    api.patch(path, public_file=True, public_logs=True)
    page.goto(f"/{path}")
    page.get_by_label("Publish its console").uncheck()
    api.patch(path, public_file=False)
    page.get_by_role("button", name="Save").click()
    expect(page.get_by_text("Saved.")).to_be_visible()
    assert not api.read(path)["public_file"]


def test_a_second_click_does_not_press_the_buttons_opposite(page, api):
    api.make("accounts", name="dan")
    page.clock.install()
    page.goto("/admin/accounts")
    button = page.get_by_role("row", name="dan").get_by_role("button")
    box, sent = button.bounding_box(), changes_sent(page)
    page.clock.pause_at(page.evaluate("Date.now() / 1000 + 60"))
    click_where(page, box)
    expect(button).to_have_text("Enable")
    page.clock.run_for(400)
    click_where(page, box)
    page.keyboard.press("Enter")
    page.clock.resume()
    expect(button).to_be_enabled()
    assert sent == [("PATCH", "accounts/dan", {"disabled": True})]

    page.mouse.down(click_count=2)  # the system's count holds, however late
    page.mouse.up(click_count=2)
    expect(button).to_be_enabled()
    assert len(sent) == 1
    button.click()
    expect(button).to_have_text("Disable")


def test_a_second_click_does_not_submit_a_form_again(page, api):
    page.clock.install()
    page.goto("/admin/accounts")
    button = page.get_by_role("button", name="Make an invitation")
    button.scroll_into_view_if_needed()
    box, sent = button.bounding_box(), changes_sent(page)
    page.clock.pause_at(page.evaluate("Date.now() / 1000 + 60"))
    with page.expect_response("**/invitations"):
        button.evaluate("(button) => { button.click(); button.click(); }")
    while page.locator(".secret").count() == 0:
        page.clock.run_for(0)
    click_where(page, box)
    page.clock.resume()
    expect(button).to_be_enabled()
    assert len(sent) == len(api.items("invitations")) == 1


def test_what_cannot_be_undone_is_asked_first_and_a_no_sends_nothing(page, api):
    bot = remote_bot(api, "Hidden", private=True)["id"]
    match = api.queue("sample.Walls", "sample.Fire")["id"]
    api.request("PUT", f"matches/{match}/pin")
    batch = api.make("batches", bots=["sample.Walls"], opponents=["sample.Fire"])["id"]
    api.make("tournaments", slug="cup")
    api.make("tournaments/cup/entries", bot="sample.Walls")
    api.make("ladders", slug="rumble", preset="roborumble", paused=True)
    api.make("ladders/rumble/rumble-keys")
    entered = enter(api, "rumble", "sample.Walls")[0]["bot_id"]
    api.make("arenas", name="far", url="ws://127.0.0.1:1", bot_secret="kept")
    questions, sent = answer_questions(page, yes=False), changes_sent(page)

    def expect_a_question(act):
        with page.expect_event("dialog"):
            act()

    def press(name):
        expect_a_question(page.get_by_role("button", name=name, exact=True).first.click)

    for path, buttons in {
        f"/matches/{match}": ["Cancel", "Unpin"],
        f"/batches/{batch}": ["Cancel"],
        "/tournaments/cup": ["Start now", "Cancel", "Withdraw"],
        f"/ladders/rumble/bots/{entered}": ["Retire"],
        f"/bots/{bot}": ["Delete"],
        "/ladders/rumble": ["Delete", "Remove", "Revoke"],
    }.items():
        page.goto(path)
        for name in buttons:
            press(name)
    image = {"name": "floor.png", "mimeType": "image/png", "buffer": PNG}
    expect_a_question(lambda: page.get_by_label("An image under").set_input_files(image))
    page.get_by_label("Your bot").fill("sample.Walls")
    press("Enter")
    assert "volunteers will get its jar" in questions[-1]
    page.get_by_label("Whose it is").fill("Ann")
    press("Make a key")
    page.goto("/tournaments/cup")
    page.get_by_label("Your bot").fill("sample.Fire")
    press("Enter")
    page.goto("/account")
    press("Revoke")

    page.goto(f"/bots/{bot}")
    page.get_by_label("Hide it").uncheck()
    press("Save")
    page.goto("/admin/arenas")
    page.get_by_label("Name").fill("far")
    page.get_by_label("URL").fill("ws://127.0.0.1:2")
    expect_a_question(page.get_by_role("button", name=re.compile("^Add it")).click)
    page.goto("/admin/accounts")
    expect_a_question(page.get_by_role("row", name="boss").get_by_role("button").click)
    expect_a_question(lambda: change_account(page, "boss", Password="a new password"))

    assert "password of boss" in questions[-1]
    expect(card(page, "Change an account").get_by_label("Name")).to_have_value("boss")
    assert (sent, page.locator(".done, .problem").count()) == ([], 0)
