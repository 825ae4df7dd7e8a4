"""What the viewer's Share tab hands out is what is on screen."""

import html
import re
from xml.etree import ElementTree

import pytest
from harness.browser import PASSWORD, page_at, sign_in
from harness.robots import robot_jar
from harness.server import Server
from playwright.sync_api import expect

DRAWN_TEXT = "</text><script> 8"  # what service.Painter draws on turn 8
VISIBLE_LAYERS = """() => [...document.querySelectorAll("canvas[data-layer]:not([hidden])")]
    .map((canvas) => canvas.dataset.layer)"""


@pytest.fixture(scope="module")
def site(server):
    server.sql("CREATE DATABASE web_sharing")
    with Server(None, "--database", server.database("web_sharing")) as running:
        author = running.api.author("painter", password=PASSWORD)
        bot = author.upload(robot_jar("service.Painter"))["id"]
        rival = author.upload(robot_jar("service.Talker"))["id"]
        settings = {"rules": "classic", "rounds": 1, "inactivity_turns": 10, "debug": True}
        assert author.play(bot, rival, **settings)["id"] == 1
        yield running


@pytest.fixture
def page(browser, site):
    with page_at(browser, site.url) as opened:
        sign_in(opened, "painter", PASSWORD)
        opened.goto("/matches/1?round=1&turn=8")
        expect(opened.locator(".stage")).to_have_attribute("data-turn", "8")
        yield opened


def open_tab(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def hide(page, *layers):
    open_tab(page, "Layers")
    for layer in layers:
        page.get_by_role("checkbox", name=layer, exact=True).uncheck()


def follow(page, tank):
    open_tab(page, "Tanks")
    page.get_by_role("button", name=re.compile(f"^{tank}")).click()


def download(page, link):
    open_tab(page, "Share")
    with page.expect_download() as saved:
        page.get_by_role("link", name=link, exact=True).click()
    return saved.value


def saved_svg(page):
    return ElementTree.parse(download(page, "SVG").path()).getroot()


def test_downloads_are_named_for_what_they_hold(page):
    assert download(page, "SVG").suggested_filename == "match-1-round-1-turn-8.svg"
    assert download(page, ".battle.gz").suggested_filename == "match-1.battle.gz"


def test_the_svg_has_only_the_layers_that_are_switched_on(page):
    assert DRAWN_TEXT in saved_svg(page).itertext()
    hide(page, "overlay", "scans")
    svg = saved_svg(page)
    assert [group.get("id") for group in svg] == page.evaluate(VISIBLE_LAYERS)
    assert DRAWN_TEXT not in svg.itertext()


def test_the_svg_has_only_the_drawing_of_the_followed_tank(page):
    follow(page, "Talker")
    assert DRAWN_TEXT not in saved_svg(page).itertext()
    follow(page, "Painter")
    assert DRAWN_TEXT in saved_svg(page).itertext()


def test_with_every_layer_off_there_is_no_picture_to_save(page):
    hide(page, *page.evaluate(VISIBLE_LAYERS))
    open_tab(page, "Share")
    assert page.get_by_role("link", name="SVG").count() == 0
    expect(page.get_by_role("button", name="Save PNG")).to_be_disabled()


def test_the_link_and_the_embedded_replay_show_the_same_view(page):
    follow(page, "Talker")
    hide(page, "scans", "trace")
    page.get_by_label("Obey cues").uncheck()
    layers = page.evaluate(VISIBLE_LAYERS)
    open_tab(page, "Share")
    link = page.get_by_label("Link to this turn").input_value()
    embedded = html.unescape(re.search('src="(.*?)"', page.get_by_label("Embed").input_value())[1])
    expect(page).to_have_url(link)

    for address in (embedded, link):
        with page.expect_request(re.compile("/layers")) as asked:
            page.goto(address)
        assert "follow=1&cues=false" in asked.value.url
        page.locator(".stage[data-turn] canvas").first.wait_for(state="attached")
        assert page.evaluate(VISIBLE_LAYERS) == layers


def test_a_link_with_a_view_that_cannot_be_still_plays(page):
    page.goto("/matches/1?turn=8&follow=7&hide=nothing,,tanks")
    expect(page.locator(".stage")).to_have_attribute("data-turn", "8")
    assert "tanks" not in [group.get("id") for group in saved_svg(page)]
