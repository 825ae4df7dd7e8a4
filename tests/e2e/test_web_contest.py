"""A class's contest, from the roster to the grades. The organiser uses nothing but the pages."""

import csv
import zipfile
from concurrent.futures import ThreadPoolExecutor

from harness.browser import (
    PASSWORD,
    answer_questions,
    check_accessible,
    choose_bot,
    page_at,
    sign_in,
)
from harness.robots import robot_jar
from harness.server import PATIENCE_S, Client, Server
from harness.sources import robot
from playwright.sync_api import expect

ENTRANTS = 30
PAGE = "/tournaments/class"
PHONE = {"viewport": {"width": 390, "height": 844}}


def source_of(number):
    name = "MyRobot" if number % 10 else f"pupil{number}.Own"
    return robot(name, f"turnGunLeft({12 * number});").encode()


def as_file(name, content):
    return {"name": name, "mimeType": "application/octet-stream", "buffer": content}


def downloaded(page, control):
    with page.expect_download() as download:
        control.click()
    return download.value.path()


def table_from(page, control):
    with downloaded(page, control).open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def set_up(teacher):
    """Gives the sign-in links. The last person on the roster will hand in nothing."""
    teacher.goto("/play")
    teacher.get_by_label("Keep it private").check()
    teacher.locator(".drop input").set_input_files(as_file("a.jar", robot_jar("service.Talker")))
    expect(teacher.get_by_role("link", name="service.Talker")).to_be_visible()
    teacher.goto("/tournaments")
    fields = {"Slug": "class", "Title": "Class 9b", "Rounds": "1", "Entries for each person": "1"}
    for label, value in fields.items():
        teacher.get_by_label(label, exact=True).fill(value)
    teacher.get_by_label("Reveal").select_option("by-hand")
    choose_bot(teacher, "Reference bots", "service.Talker")
    teacher.get_by_label("Only for its roster").check()
    teacher.get_by_label("Sealed").check()
    teacher.get_by_role("button", name="Make the tournament").click()
    teacher.get_by_role("link", name="Organise").click()
    lines = [f"Pupil Ñ{n};pupil{n}@example.org;S{n:03}" for n in range(ENTRANTS + 1)]
    roster = "\r\n".join(["Name;E-mail;Student ID", *lines]).encode("cp1252")
    teacher.get_by_label("Import a roster").set_input_files(as_file("9b.csv", roster))
    teacher.get_by_role("button", name=f"Import these {ENTRANTS + 1}").click()
    links = table_from(teacher, teacher.get_by_role("button", name="Download sign-in links"))
    check_accessible(teacher)
    return [row["link"] for row in links]


def hand_in_on_a_phone(pupil, link):
    pupil.goto(link)
    for source in (source_of(29), source_of(0)):
        pupil.locator(".drop input").set_input_files(as_file("MyRobot.java", source))
    expect(pupil.get_by_role("heading", name="Handed in")).to_have_count(2)
    expect(pupil.get_by_text("You have entered")).to_contain_text("pupil0.Own")
    check_accessible(pupil)
    pupil.get_by_role("button", name="Practise").click()
    expect(pupil.get_by_role("img", name="The arena")).to_be_visible()
    pupil.goto(PAGE)


def hand_in(url, link, number):
    pupil = Client(url, None)
    pupil.session.headers["Origin"] = url
    pupil.make("session", link=link.partition("#")[2])
    bot = pupil.upload(source_of(number), trial=True, private=True, wait=PATIENCE_S)
    pupil.make("tournaments/class/entries", bot=bot["id"])


def project(teacher, pupil):
    """Steps through to the podium, and gives the names on it."""

    def press(key, step):
        teacher.keyboard.press(key)
        expect(teacher.locator("main")).to_have_attribute("data-step", step)

    teacher.get_by_role("link", name="Projector").click()
    expect(teacher.locator("main")).to_have_attribute("data-step", "overview")
    press("Space", "entrants")
    press("Space", "replay")
    expect(teacher.get_by_role("img", name="The arena")).to_be_visible()
    expect(pupil.get_by_role("link", name="Watch")).to_have_count(0)
    press("Space", "winner")
    expect(pupil.get_by_role("link", name="Watch")).to_have_count(1)
    press("Space", "moved")
    for _ in range(5):
        teacher.keyboard.press("r")
    podium = teacher.get_by_role("list", name="Podium").locator("strong")
    expect(podium).to_have_count(4)
    return podium.all_inner_texts()


def test_a_class_of_thirty(browser, database):
    with (
        Server(None, "--database", database, "--workers", 2, TANKARD_SPARE_HOSTS=None) as own,
        page_at(browser, own.url) as teacher,
        page_at(browser, own.url, **PHONE) as pupil,
    ):
        own.api.make("accounts", name="teacher", role="organiser", password=PASSWORD)
        sign_in(teacher, "teacher", PASSWORD)
        answer_questions(teacher, yes=True)
        links = set_up(teacher)
        hand_in_on_a_phone(pupil, links[0])
        with ThreadPoolExecutor(2) as pool:
            list(pool.map(lambda n: hand_in(own.url, links[n], n), range(1, ENTRANTS)))
        expect(teacher.get_by_role("table", name="Grades").get_by_text("ok")).to_have_count(
            ENTRANTS
        )
        sources = downloaded(teacher, teacher.get_by_role("link", name="All sources"))
        assert sum(n.endswith(".java") for n in zipfile.ZipFile(sources).namelist()) == ENTRANTS

        teacher.goto(PAGE)
        teacher.get_by_role("button", name="Start now").click()
        expect(teacher.get_by_text("Won by")).to_be_visible()
        expect(pupil.get_by_text("as the organiser reveals them")).to_be_visible()
        winner, *_ = project(teacher, pupil)
        expect(pupil.get_by_text("Won by")).to_have_text(f"Won by {winner}")
        check_accessible(pupil)

        teacher.goto(f"{PAGE}/organise")
        entry = teacher.get_by_label("Entry").get_by_role("option", name=f"{winner},").inner_text()
        teacher.get_by_label("Entry").select_option(entry)
        teacher.get_by_role("button", name="Disqualify an entry").click()
        expect(teacher.get_by_role("button", name="Undo")).to_be_visible()
        expect(pupil.get_by_text("Won by")).not_to_have_text(f"Won by {winner}")
        champion = pupil.get_by_text("Won by").inner_text().removeprefix("Won by ")
        grades = table_from(teacher, teacher.get_by_role("button", name="Grades as CSV"))

    assert [row["roster_id"] for row in grades] == [f"S{n:03}" for n in range(ENTRANTS + 1)]
    *handed_in, absent = grades
    places = {row["display_name"]: row["place"] for row in handed_in}
    assert (places.pop(winner), places[champion]) == ("", "1")
    assert all(places.values())
    assert sum(row["name"] == "MyRobot" for row in handed_in) == 27
    assert all(row["share against service.Talker 1.0"] and row["handed_in_at"] for row in handed_in)
    assert (absent["trial"], absent["place"], absent["handed_in_at"]) == ("", "", "")
