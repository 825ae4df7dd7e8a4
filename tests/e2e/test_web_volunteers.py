"""The web admin's control over which RoboRumble clients count."""

import pytest
from harness.browser import PASSWORD, answer_questions, page_at, sign_in
from harness.ladders import Volunteer, enter
from harness.robots import robot_jar
from playwright.sync_api import expect

BOTS = ("service.Talker", "service.Painter")


@pytest.fixture
def api(idle_server):
    api = idle_server.api
    api.make("accounts", name="boss", password=PASSWORD, role="admin")
    api.make("ladders", slug="roborumble", preset="roborumble", paused=True)
    enter(api, "roborumble", *(api.upload(robot_jar(name))["id"] for name in BOTS))
    return api


@pytest.fixture
def page(browser, api):
    with page_at(browser, api.url) as opened:
        sign_in(opened, "boss", PASSWORD)
        yield opened


def test_a_ladders_oldest_client_is_among_its_settings(page, api):
    page.goto("/ladders/roborumble")
    oldest = page.get_by_label("Oldest RoboRumble client")
    expect(oldest).to_have_value("1.10.3")
    oldest.fill("1.11.0")
    page.get_by_role("button", name="Save", exact=True).click()
    expect(page.get_by_text("Saved.")).to_be_visible()
    assert api.read("ladders/roborumble")["min_client"] == "1.11.0"


def test_results_show_their_client_and_are_voided_by_it(page, api):
    api.patch("ladders/roborumble", paused=False)
    volunteer = Volunteer(api)
    for client in ("1.10.3", "1.11.1"):
        volunteer.upload(f"{BOTS[0]} 1.0", 3000, 20, f"{BOTS[1]} 1.0", 1000, 15, client=client)
    questions = answer_questions(page, yes=True)
    page.goto("/admin/voiding")
    page.get_by_label("Client version").fill("1.10.3")
    page.get_by_role("button", name="Count and void").click()
    expect(page.get_by_text("Voided 1 result.")).to_be_visible()
    expect(page.get_by_role("list", name="Voidings")).to_contain_text("from Robocode 1.10.3")

    page.goto("/ladders/roborumble/results")
    expect(page.get_by_role("row", name="1.10.3").locator(".badge")).to_have_text("void")
    expect(page.get_by_role("row", name="1.11.1")).not_to_contain_text("void")

    page.goto("/admin/voiding")
    page.get_by_role("button", name="Undo").click()
    expect(page.get_by_text("undone", exact=True)).to_be_visible()
    assert questions == ["Void 1 result? It can be undone.", "Put 1 result back in the standings?"]
