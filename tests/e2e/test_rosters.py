"""Rosters as spreadsheets save them, the links that let people in, and the grades."""

import csv
import io

import pytest
from harness.ladders import remote_bot, rows_of
from harness.server import Client, Server, body_of, detail_of

PEOPLE = [
    ("Zoë Müller", "zoe@example.org", "007"),
    ('O\'Neil, "Pat"', "pat@example.org", "008"),
    ("René; Dupont", "rene@example.org", "009"),
]


def saved(rows, heading=("Name", "Email", "ID"), **dialect):
    text = io.StringIO()
    csv.writer(text, **dialect).writerows([heading, *rows] if heading else rows)
    return text.getvalue()


FORMS = {
    "plain": saved(PEOPLE, lineterminator="\n").encode(),
    "Excel's UTF-8": saved(PEOPLE).encode("utf-8-sig"),
    "Excel's on Windows": saved(PEOPLE).encode("cp1252"),
    "Excel's in Germany": saved(PEOPLE, ("Name", "E-Mail", "Matrikelnummer"), delimiter=";").encode(
        "cp1252"
    ),
    "Excel's Unicode text": saved(PEOPLE, delimiter="\t").encode("utf-16"),
    "a named separator": ("sep=;\r\n" + saved(PEOPLE, delimiter=";")).encode(),
    "old Mac line ends": saved(PEOPLE, lineterminator="\r").encode(),
    "all quoted": saved(PEOPLE, quoting=csv.QUOTE_ALL).encode(),
    "no last line end": saved(PEOPLE).strip().encode(),
    "empty rows and columns": (saved([(*row, "", "") for row in PEOPLE]) + ",,,,\r\n\r\n").encode(),
    "a title": ("Class 9b, autumn\nID;17\n\n" + saved(PEOPLE, delimiter=";")).encode(),
    "no headings": saved(PEOPLE, None).encode(),
    "other columns": saved(
        [("3b", number, f" {address.upper()} ", name) for name, address, number in PEOPLE],
        ("Class", "Student ID", "Email address", "Full name"),
    ).encode(),
}


@pytest.fixture(scope="module")
def site(server):
    server.sql("CREATE DATABASE rosters")
    with Server(None, "--database", server.database("rosters"), "--workers", 0) as running:
        yield running.api


@pytest.fixture(scope="module")
def teacher(site):
    client = site.author("teacher", role="organiser")
    client.make("tournaments", slug="empty")
    return client


def people_of(rows):
    return [(row["display_name"], row["email"], row["roster_id"]) for row in rows]


@pytest.mark.parametrize("form", FORMS)
def test_a_roster_in_each_form_loads_the_same(teacher, form):
    preview = teacher.post("tournaments/empty/members?preview=true", data=FORMS[form])
    assert people_of(body_of(preview, 200)["items"]) == PEOPLE
    assert teacher.items("tournaments/empty/members") == []


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"Name,Email\nA,a@x.org\nB,b.x.org\n", 'line 3: "b.x.org" is not an e-mail'),
        (b"Name,Email\nA,a@x.org\n\nB,A@x.org\n", "line 4: it is the same person as line 2"),
        (b"Name,Email\nLee, Ann,a@x.org\n", "line 2: it has more cells"),
        (b'Name,Email\nA,a@x.org\n"B,b@x.org\nC,c@x.org\n', "line 3 has a quotation mark"),
        (b"Colour,Size\nred,3\n", "line 1 must name the columns"),
        (b"Name,Account\nA,\nB,nobody\n", 'line 3: there is no account "nobody"'),
        (b"Name,Email\n", "lists nobody"),
        (b"PK\x03\x04...", "save it as CSV"),
    ],
)
def test_a_faulty_roster_names_its_line_and_adds_nobody(teacher, content, message):
    assert message in detail_of(teacher.post("tournaments/empty/members", data=content), 422)
    assert teacher.items("tournaments/empty/members") == []


def test_no_name_becomes_a_formula(teacher):
    names = ["=1+1", "+SUM(A1)", "-2+3", "@cmd", '=HYPERLINK("x";"y")', "a;=1+1"]
    teacher.make("tournaments", slug="formulas")
    roster = saved([(name, f"={n}@example.org", f"={n}") for n, name in enumerate(names)])
    assert teacher.post("tournaments/formulas/members", data=roster).ok
    assert [row["display_name"] for row in teacher.items("tournaments/formulas/grades")] == names
    for response in (
        teacher.get("tournaments/formulas/grades", format="csv"),
        teacher.get("tournaments/formulas/members", format="csv"),
        teacher.post("tournaments/formulas/sign-in-links?format=csv"),
    ):
        rows = rows_of(response)
        assert [row["display_name"].replace("'", "") for row in rows] == names
        assert not any(cell.startswith(tuple("=+-@")) for row in rows for cell in row.values())
        assert ";=" not in response.text  # where a semicolon parts the cells


def signed_in(url, **proof):
    browser = Client(url, None)
    browser.session.headers["Origin"] = url
    answer = browser.post("session", json=proof)
    return browser if answer.ok else None


def test_a_link_signs_in_once_and_only_to_an_account_that_the_roster_made(site, teacher):
    site.make("accounts", name="veteran")
    teacher.make("tournaments", slug="class", members_only=True)
    roster = "Name,Email,Account\nZoë Müller,zoe@example.org,\nA Veteran,,veteran\n".encode()
    for statuses in (["new", "known"], ["member", "member"]):
        lines = body_of(teacher.post("tournaments/class/members", data=roster), 200)["items"]
        assert [line["status"] for line in lines] == statuses
    (link,) = teacher.make("tournaments/class/sign-in-links")["items"]
    code = link["link"].partition("#")[2]
    zoe = signed_in(site.url, link=code)
    assert zoe.read("session")["account"]["display_name"] == "Zoë Müller"
    assert zoe.get("tournaments/class").ok
    assert signed_in(site.url, link=code) is None

    assert zoe.patch(f"accounts/{link['account']}", password="correct horse battery").ok
    assert signed_in(site.url, account="Zoe@Example.org", password="correct horse battery")
    assert "no password" in detail_of(teacher.post("tournaments/class/sign-in-links"), 409)


def test_a_join_link_serves_many_on_a_default_server_until_it_is_revoked(site, teacher):
    teacher.make("tournaments", slug="club", members_only=True, sealed=True)
    made = teacher.make("tournaments/club/invitations")
    assert made["link"] == f"{site.url}/join/club#{made['invitation']}"
    visitor, known = Client(site.url, None), site.author("known")
    bot = remote_bot(known, "Mine", private=True)["id"]
    assert known.post("tournaments/club/entries", json={"bot": bot}).status_code == 404
    known.make("tournaments/club/join", invitation=made["invitation"])
    known.make("tournaments/club/entries", bot=bot)
    fields = {"password": "correct horse battery", "invitation": made["invitation"]}
    visitor.make("accounts", name="first", display_name="The First", **fields)
    grades = teacher.items("tournaments/club/grades")
    assert [(row["account"], row["bot_id"]) for row in grades] == [("known", bot), ("first", None)]
    assert teacher.delete(f"tournaments/club/invitations/{made['id']}").ok
    assert "revoked" in detail_of(visitor.post("accounts", json={"name": "second"} | fields), 403)


def test_an_organiser_runs_only_their_own_and_is_no_admin(site, teacher):
    other = site.author("colleague", role="organiser")
    for method, path in (
        ("GET", "tournaments/empty/grades"),
        ("POST", "tournaments/empty/start"),
        ("POST", "tournaments/empty/invitations"),
        ("DELETE", "tournaments/empty"),
        ("GET", "accounts"),
        ("POST", "invitations"),
    ):
        assert other.request(method, path).status_code == 403, path
