"""The web admin, in Chromium, against a real server."""

import base64
import re

import pytest
from harness.browser import (
    PASSWORD,
    answer_questions,
    check_accessible,
    choose_bot,
    page_at,
    settle,
    sign_in,
)
from harness.ladders import enter, remote_bot
from harness.layers import PNG
from harness.marks import lengthy
from harness.robots import robot_jar
from harness.server import Server, eventually
from playwright.sync_api import expect

MARKUP = "<img src=x onerror=alert(1)>"

DROP = """([content, name]) => {
    const dataTransfer = new DataTransfer();
    const bytes = Uint8Array.from(atob(content), (c) => c.charCodeAt(0));
    dataTransfer.items.add(new File([bytes], name));
    document.querySelector(".drop").dispatchEvent(new DragEvent("drop", {dataTransfer}));
}"""

# Gives the layers that are painted during the next ten frames of the screen.
WATCH_PAINTING = """async (key) => {
    const painted = new Set(), { clearRect } = CanvasRenderingContext2D.prototype;
    CanvasRenderingContext2D.prototype.clearRect = function (...area) {
        painted.add(this.canvas.dataset.layer);
        clearRect.apply(this, area);
    };
    const stage = document.querySelector(".stage"), turn = stage.dataset.turn;
    if (key) document.body.dispatchEvent(new KeyboardEvent("keydown", { key, bubbles: true }));
    while (key && stage.dataset.turn === turn) await new Promise(requestAnimationFrame);
    for (let i = 0; i < 10; i++) await new Promise(requestAnimationFrame);
    CanvasRenderingContext2D.prototype.clearRect = clearRect;
    return [...painted];
}"""

PIXELS = (
    """(selector) => [...document.querySelectorAll(selector)].map((canvas) => canvas.toDataURL())"""
)


@pytest.fixture(scope="module")
def site(server):
    server.sql("CREATE DATABASE web")
    flags = ["--demo", "--sign-in-link", "--registration", "open", "--workers", 2]
    with Server(None, "--database", server.database("web"), *flags) as running:
        eventually(lambda: running.api.items("ladders/demo/results"))
        running.api.patch("ladders/demo", paused=True)
        running.api.make("accounts", name="boss", password=PASSWORD, role="admin")
        assert running.api.wait({"id": 1})["state"] == "finished"
        yield running


@pytest.fixture
def page(browser, site):
    with page_at(browser, site.url) as opened:
        yield opened


def expect_turn(page, turn):
    expect(page.locator(".stage")).to_have_attribute("data-turn", str(turn))


def test_an_author_registers_uploads_queues_and_watches_to_the_end(page):
    page.goto("/play")
    page.get_by_label("Choose a name").fill("alice")
    page.get_by_label("New password").fill(PASSWORD)
    page.get_by_role("button", name="Register").click()
    page.locator(".drop").wait_for()
    page.evaluate(DROP, [base64.b64encode(robot_jar("probe.Gambler")).decode(), "gambler.jar"])
    expect(page.get_by_text("Trial: ok")).to_be_visible()

    form = page.locator("form").first
    choose_bot(page, "Bots", "probe.Gambler")
    choose_bot(page, "Bots", "sample.TrackFire")
    form.get_by_label("Rounds").fill("2")
    page.get_by_role("button", name="Queue the match").click()
    page.get_by_label("Speed").select_option("8")
    expect(page.locator(".caption")).to_contain_text("wins round 2")
    expect(page.get_by_role("button", name="Play", exact=True)).to_be_visible()
    expect(page.get_by_role("table", name="Results")).to_contain_text("sample.TrackFire")

    page.get_by_role("button", name=re.compile("^Gambler")).click()
    expect(page.get_by_role("log")).not_to_contain_text("Nothing printed")
    page.get_by_label("Turn", exact=True).fill("5")
    expect_turn(page, 5)
    assert max(map(int, page.locator(".console div > .quiet").all_inner_texts())) <= 5
    check_accessible(page)

    page.get_by_role("button", name="Cues").click()
    page.get_by_label("Caption").fill(MARKUP)
    page.get_by_role("button", name="Add a cue").click()
    expect(page.locator(".caption")).to_have_text(MARKUP)
    page.get_by_label("Turn", exact=True).fill("1")
    expect_turn(page, 1)
    page.get_by_role("button", name="Play", exact=True).click()
    expect(page.locator(".caption")).to_have_text(MARKUP)
    expect(page.get_by_role("button", name="Play", exact=True)).to_be_visible()
    expect_turn(page, 5)

    page.goto("/account")
    page.get_by_label("What it is for").fill("laptop")
    page.get_by_role("button", name="Make a token").click()
    expect(page.locator(".secret pre")).to_contain_text("tankard_")
    page.get_by_role("button", name="Sign out").click()
    expect(page.get_by_role("link", name="Sign in")).to_be_visible()


def test_deep_links_seeking_layers_and_repainting(page):
    page.goto("/matches/1?round=2&turn=30")
    expect_turn(page, 30)
    expect(page.get_by_label("Round", exact=True)).to_have_value("2")
    still = "canvas:not([data-layer$=animated], .blank)"
    sought = page.evaluate(PIXELS, still)
    assert page.locator(".stage canvas").count() == 18

    pulse = "[data-layer=zones-animated]"
    before = page.evaluate(PIXELS, pulse)
    while_paused = page.evaluate(WATCH_PAINTING)
    assert "zones-animated" in while_paused
    assert all(name.endswith("-animated") for name in while_paused)
    eventually(lambda: page.evaluate(PIXELS, pulse) != before)
    on_a_step = page.evaluate(WATCH_PAINTING, "ArrowRight")
    assert "tanks" in on_a_step
    assert not {"ground", "walls", "zones", "wrecks"} & set(on_a_step)

    page.goto("/matches/1?round=2&turn=1")
    expect_turn(page, 1)
    page.keyboard.press(" ")
    eventually(lambda: int(page.locator(".stage").get_attribute("data-turn")) > 30)
    page.keyboard.press(" ")
    page.get_by_label("Turn", exact=True).fill("31")
    page.get_by_role("button", name="Step back").click()
    expect_turn(page, 30)
    assert page.evaluate(PIXELS, still) == sought
    expect(page).to_have_url(re.compile(r"round=2&turn=30$"))

    page.get_by_role("button", name="Layers").click()
    page.get_by_role("checkbox", name="tanks", exact=True).uncheck()
    expect(page.locator("[data-layer=tanks]")).to_be_hidden()
    expect(page.locator("[data-layer=ground]")).to_be_visible()
    for tab, button in (("Layers", "Save tanks as PNG"), ("Share", "Save PNG")):
        page.get_by_role("button", name=tab).click()
        check_accessible(page)
        with page.expect_download() as saved:
            page.get_by_role("button", name=button).click()
        assert saved.value.path().read_bytes().startswith(PNG[:8])


def test_a_number_leads_to_its_replay_in_two_clicks(page):
    page.goto("/ladders/demo")
    names = page.locator("tbody .main")
    page.get_by_role("button", name="Bot", exact=True).click()
    expect(names.first).to_have_text("sample.Corners")
    page.get_by_role("button", name="APS").click()
    page.locator("a.figure").first.click()
    page.get_by_role("table", name="Pairings").locator("a.figure").first.click()
    expect(page).to_have_url(re.compile(r"/matches/\d+"))
    expect(page.locator(".stage")).to_have_attribute("data-turn", re.compile(r"\d"))


def test_an_admin_signs_in_once_by_link_and_makes_a_ladder_and_a_tournament(page, site):
    link = re.search(r"http\S+/sign-in#(\S+)", site.output)
    page.goto(link[0])
    page.get_by_role("link", name="Admin", exact=True).click()
    expect(page.get_by_role("table", name="Workers")).to_contain_text("of 2")
    assert site.api.post("session", json={"link": link[1]}).status_code == 401

    page.goto("/matches/1?turn=1")
    page.get_by_role("button", name="Pin", exact=True).click()
    expect(page.get_by_role("button", name="Unpin")).to_be_visible()

    answer_questions(page, yes=True)
    for kind in ("ladder", "tournament"):
        page.goto(f"/admin/{kind}s")
        page.get_by_label("Slug").fill("spring")
        page.get_by_label("Title").fill(MARKUP)
        page.get_by_label("Description").fill(MARKUP)
        page.get_by_label("Rounds").fill("1")
        if kind == "ladder":
            page.get_by_label("Battles for each bot").fill("1")
        page.get_by_role("button", name=f"Make the {kind}").click()
        expect(page.locator("h1")).to_contain_text(MARKUP)
        for name in ("sample.Walls", "sample.SittingDuck"):
            page.get_by_label("Your bot").fill(name)
            page.get_by_role("button", name="Enter", exact=True).click()
            expect(page.get_by_text(f"{name} has entered")).to_be_visible()
    page.get_by_role("button", name="Start now").click()
    expect(page.locator(".champion")).to_have_text("Won by sample.Walls")
    check_accessible(page)
    page.goto("/ladders/spring")
    expect(page.locator("h1 .badge")).to_have_text("idle")
    expect(page.locator("tbody tr").first).to_contain_text("sample.Walls")
    assert page.locator("main img").count() == 0


@pytest.mark.parametrize(
    "options",
    [
        pytest.param({"color_scheme": "light"}, marks=lengthy),
        {"color_scheme": "dark", "viewport": {"width": 375, "height": 700}},
    ],
    ids=["light", "dark phone"],
)
def test_every_page_is_accessible_and_strangers_text_stays_text(browser, site, options):
    api, slug = site.api, options["color_scheme"]
    bot = remote_bot(api, MARKUP, slug)["id"]
    api.make("ladders", slug=slug, paused=True)
    api.make("tournaments", slug=slug)
    enter(api, slug, bot)
    batch = api.make("batches", bots=[bot], opponents=["sample.Fire"], title=MARKUP)["id"]
    rated = api.items("ladders/demo/standings")[0]["bot_id"]
    paths = f"""/ /ladders /ladders/{slug} /ladders/demo /ladders/demo/bots/{rated}
        /ladders/demo/results /tournaments /tournaments/{slug} /bots /bots/{bot} /matches
        /matches/1?turn=9 /play /account /docs /batches/{batch} /admin /admin/ladders
        /admin/tournaments /admin/accounts /admin/arenas /admin/voiding /admin/audit
        /admin/webhooks /tournaments/{slug}/organise /embed/ladders/demo /embed/matches/1?turn=9
        /sign-in"""
    with page_at(browser, site.url, **options) as page:
        sign_in(page, "boss", PASSWORD)
        for path in paths.split():
            page.goto(path)
            check_accessible(page)
            assert page.locator("main img:not([src*='/badge.svg?'])").count() == 0


def test_a_page_comes_alive_again_after_its_events_were_refused(browser, site):
    with browser.new_context(base_url=site.url) as context:
        page = context.new_page()
        page.route("**/events", lambda route: route.fulfill(status=502), times=1)
        page.goto("/matches")
        expect(page.locator("main a[href^='/matches/']").first).to_be_visible()
        fresh = site.api.play("sample.Walls", "sample.Fire", rounds=1)["id"]
        expect(page.locator(f"main a[href='/matches/{fresh}']").first).to_be_visible()


def test_only_an_embedded_replay_may_be_framed_and_errors_show(browser, site, other_site, tmp_path):
    for path, may_be_framed in (("/embed/matches/1", True), ("/admin", False), ("/api/v1", False)):
        policy = site.api.session.get(site.url + path).headers["Content-Security-Policy"]
        assert policy.startswith("default-src 'none'; script-src 'self';")
        assert ("frame-ancestors 'none'" in policy) != may_be_framed
    script = site.api.session.get(f"{site.url}/assets/app.js")
    again = site.api.session.get(script.url, headers={"If-None-Match": script.headers["ETag"]})
    assert (script.status_code, again.status_code) == (200, 304)
    pruned = site.api.play("sample.Walls", "sample.Fire", rounds=1)["id"]
    site.api.delete(f"matches/{pruned}/replay")
    with browser.new_context(base_url=site.url) as context:
        page = context.new_page()
        (tmp_path / "index.html").write_text(f"<iframe src='{site.url}/embed/matches/1?turn=7'>")
        page.goto(other_site[0])
        expect_turn(page.frame_locator("iframe"), 7)
        for path, words in (
            (f"/matches/{pruned}", "has been pruned"),
            ("/matches/9999", "There is no match 9999"),
        ):
            page.goto(path)
            expect(page.get_by_text(words)).to_be_visible()
        page.goto("/bots?search=nothing")
        settle(page)
        expect(page.get_by_text("no such bot")).to_be_visible()
