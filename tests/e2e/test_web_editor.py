"""Writing a robot in the browser, and handing source in on the Play page."""

import pytest
from harness.archives import write_folder
from harness.browser import (
    PASSWORD,
    answer_questions,
    check_accessible,
    choose_bot,
    page_at,
    sign_in,
)
from harness.marks import lengthy
from harness.robots import make_jar
from harness.server import PATIENCE_S, Server
from harness.sources import BODY_LINE, greeter, robot
from playwright.sync_api import expect


@pytest.fixture(scope="module")
def site(server, runtimes):
    server.sql("CREATE DATABASE web_editor")
    with Server(
        None,
        "--database",
        server.database("web_editor"),
        "--samples",
        "--workers",
        2,
        "--bot-runtimes",
        runtimes,
    ) as running:
        yield running


@pytest.fixture(scope="module")
def author(site):
    return site.api.author("new-1", password=PASSWORD)


@pytest.fixture
def page(browser, site, author):
    with page_at(browser, site.url, refusals=[422]) as opened:
        sign_in(opened, "new-1", PASSWORD)
        yield opened


def code_of(page):
    return page.get_by_label("Source code")


def write(page, text):
    code_of(page).click()
    page.keyboard.press("Control+a")
    page.keyboard.insert_text(text)


def test_a_newcomer_gets_from_the_home_page_to_a_fight_in_two_clicks(page, author):
    scripts = []
    page.on(
        "request", lambda request: request.url.endswith("editor.js") and scripts.append(request)
    )
    page.goto("/")
    check_accessible(page)
    assert scripts == []
    page.get_by_role("link", name="Write a robot").click()
    expect(code_of(page)).to_contain_text("package new_1;")
    page.get_by_role("button", name="Fight").click()
    expect(page.get_by_text("of 5 rounds")).to_be_visible()
    expect(page.locator(".stage canvas").first).to_be_attached()
    check_accessible(page)
    [bot] = author.items("bots", name="new_1.MyRobot")
    assert (
        bot["private"],
        author.read(f"bots/{bot['id']}", wait=PATIENCE_S)["trial"]["outcome"],
    ) == (True, "ok")


def test_errors_are_marked_the_draft_survives_a_reload_and_the_console_is_beside_it(page):
    page.goto("/editor")
    write(page, robot("mine.Talker", "ahaed(1);"))
    page.keyboard.press("Control+Enter")
    expect(page.locator(".cm-lintRange-error")).to_have_text("ahaed")
    page.get_by_role("button", name=f"mine/Talker.java, line {BODY_LINE}").click()
    expect(page.locator(".cm-activeLine")).to_contain_text("ahaed(1);")
    check_accessible(page)

    choose_bot(page, "Opponent", "sample.SittingDuck")
    page.reload()
    expect(code_of(page)).to_contain_text("ahaed(1);")
    write(page, robot("mine.Talker", 'out.println("<b>hello</b> " + getOthers());'))
    page.keyboard.press("Control+Enter")
    expect(page.get_by_role("log")).to_contain_text("<b>hello</b> 1")
    expect(page.locator(".cm-lintRange-error")).to_have_count(0)
    code_of(page).press("Space")  # which is the viewer's key elsewhere
    expect(page.get_by_role("button", name="Pause")).to_be_visible()
    page.get_by_role("link", name="The whole match").click()
    expect(page.get_by_role("heading", level=1)).to_contain_text("v sample.SittingDuck")


@lengthy
def test_the_python_template_fights_and_the_play_page_names_what_it_may_import(page):
    page.goto("/editor")
    page.get_by_role("link", name="Write in Python").click()
    expect(code_of(page)).to_contain_text("class MyBot(Bot)")
    page.get_by_role("button", name="Fight").click()
    expect(page.get_by_role("link", name="MyBot 0.0.1")).to_be_visible()
    write(page, "class MyBot(Bot): robocode_tank_royale; MyBot().start(); def")
    page.keyboard.press("Control+Enter")
    expect(page.get_by_label("Why it forfeited")).to_contain_text("SyntaxError")
    page.goto("/play")
    expect(page.get_by_text("in Python get Bot API 1.4.0, with numpy")).to_be_visible()


def test_a_bots_page_leads_to_its_source_its_versions_and_a_ladder(page, site, author):
    files = {
        "Old.java": robot("kept.Old", "out.println(Aid.greet());"),
        "Aid.java": greeter("kept.Aid", "one"),
    }
    bot = author.upload(make_jar(files), wait=PATIENCE_S)
    site.api.make("ladders", slug="open", paused=True)
    page.goto(f"/bots/{bot['id']}")
    page.get_by_role("link", name="Edit its source").click()
    expect(code_of(page)).to_contain_text("public class Old")
    page.get_by_label("File", exact=True).select_option(label="Aid.java")
    write(page, greeter("kept.Aid", "two"))
    page.keyboard.press("Control+Enter")
    expect(page.get_by_role("log")).to_contain_text("two")

    page.get_by_role("link", name="kept.Old 2").click()
    expect(page.get_by_role("table", name="Versions").get_by_role("link")).to_have_text(
        ["kept.Old 2", "kept.Old 1"]
    )
    questions = answer_questions(page, yes=True)
    page.get_by_role("button", name="Enter", exact=True).click()
    expect(page.get_by_text("has entered")).to_be_visible()
    assert "entering publishes it" in questions[0]
    assert [entry["version"] for entry in author.items("ladders/open/entries")] == ["2"]
    check_accessible(page)


def test_several_files_each_get_their_own_result(page, tmp_path):
    files = {
        "Good.java": robot("many.Good", "Aid.greet();"),
        "Aid.java": greeter("many.Aid", ""),
        "Bad.java": robot("many.Bad", "oops();"),
        "notes.txt": "nothing",
        "both.zip": make_jar({"A.java": robot("many.A"), "B.java": robot("many.B")}),
    }
    write_folder(tmp_path, files)
    page.goto("/play")
    page.locator(".drop input").set_input_files([tmp_path / name for name in files])
    expect(page.get_by_role("link", name="many.Good 1")).to_be_visible()
    expect(page.get_by_text(f"many/Bad.java, line {BODY_LINE}")).to_be_visible()
    expect(page.get_by_text("Could not upload notes.txt")).to_be_visible()
    page.get_by_role("button", name="Upload many.B").click()
    expect(page.get_by_role("link", name="many.B 1")).to_be_visible()
    check_accessible(page)


def test_a_folder_is_one_project_and_bots_are_chosen_by_search(page, tmp_path):
    files = {"src/whole/Pacer.java": robot("whole.Pacer"), ".git/pack": bytes(17 << 20)}
    page.goto("/play")
    page.get_by_label("Choose a folder").set_input_files(write_folder(tmp_path / "project", files))
    expect(page.get_by_role("link", name="whole.Pacer 1")).to_be_visible()
    page.get_by_role("button", name="Queue the match").click()
    expect(page.get_by_role("alert")).to_have_text("For “Bots”, search for a bot and choose it.")
    for name in ("whole.Pacer", "sample.Fire", "sample.Walls"):
        choose_bot(page, "Bots", name)
    page.get_by_role("button", name="Remove sample.Fire").click()
    page.get_by_role("button", name="Queue the match").click()
    expect(page.get_by_role("heading", level=1)).to_contain_text("whole.Pacer 1 v sample.Walls")
