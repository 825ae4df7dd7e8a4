"""Link previews, badges, feeds, and reading from other sites."""

import io
from html.parser import HTMLParser
from xml.etree import ElementTree

import feedparser
import pytest
from harness.ladders import Volunteer, remote_bot
from harness.server import Client, Server, eventually
from PIL import Image

MARKUP = """<b a='1'>"&amp;]]></title><script>"""
SVG_TEXT = "{http://www.w3.org/2000/svg}text"


class Head(HTMLParser):
    def __init__(self, page):
        super().__init__()
        self.tags, self.fields = [], {}
        self.feed(page)

    def handle_starttag(self, tag, attributes):
        self.tags.append(tag)
        found = dict(attributes)
        self.fields[found.get("property", found.get("rel"))] = found.get(
            "content", found.get("href")
        )


@pytest.fixture(scope="module")
def site(server):
    server.sql("CREATE DATABASE sharing")
    with Server(None, "--database", server.database("sharing"), "--workers", 0) as running:
        yield running.api


@pytest.fixture(scope="module")
def visitor(site):
    return Client(site.url, None)


def page(client, path):
    return client.session.get(client.url + path)


def news_of(api, slug):
    return [item["text"] for item in reversed(api.items(f"ladders/{slug}/news"))]


def test_a_ladder_tells_of_versions_settled_ranks_and_leaders(site, visitor):
    site.make("ladders", slug="rumble", title="Rumble", preset="roborumble", paused=True)
    volunteer = Volunteer(site, "rumble")
    volunteer.upload("a.Old 1", 60, 20, "b.Rival 1", 40, 15)
    eventually(lambda: len(news_of(site, "rumble")) == 5)
    assert "a.Old 1 now leads Rumble." in news_of(site, "rumble")
    volunteer.upload("b.Rival 2", 75, 20, "a.Old 1", 25, 15)
    eventually(lambda: len(news_of(site, "rumble")) == 8)
    assert sorted(news_of(site, "rumble")[5:]) == [
        "b.Rival 2 has entered Rumble, in place of b.Rival 1.",
        "b.Rival 2 has settled at rank 1 on Rumble, with an APS of 75.00, just ahead of a.Old 1.",
        "b.Rival 2 now leads Rumble, and takes over from a.Old 1.",
    ]

    feed = feedparser.parse(visitor.get("ladders/rumble/feed.atom").content)
    assert (feed.bozo, feed.version, feed.feed.title) == (False, "atom10", "Rumble")
    assert [entry.title for entry in reversed(feed.entries)] == news_of(site, "rumble")
    assert len({entry.id for entry in feed.entries}) == 8
    assert page(visitor, feed.entries[0].link.removeprefix(site.url)).ok
    (old,) = site.items("bots", name="a.Old")
    own = feedparser.parse(visitor.get(f"bots/{old['id']}/feed.atom").content)
    assert any("takes over from a.Old 1" in entry.title for entry in own.entries)
    assert not any("b.Rival 2 has entered" in entry.title for entry in own.entries)

    badge = ElementTree.fromstring(visitor.get("ladders/rumble/badge.svg", bot="b.Rival").content)
    assert [text.text for text in badge.iter(SVG_TEXT)] == ["rumble", "#1 of 2 · 75.0"]


def test_who_moved_in_the_last_day(server, site):
    site.make("ladders", slug="moving", preset="roborumble", paused=True)
    volunteer = Volunteer(site, "moving")
    volunteer.upload("m.First 1", 60, 20, "m.Second 1", 40, 15)
    eventually(lambda: site.items("ladders/moving/history", bot="m.First"))
    assert site.items("ladders/moving/movers") == []
    server.sql("UPDATE rank_history SET hour = hour - interval '2 days'", "sharing")
    volunteer.upload("m.Second 2", 75, 20, "m.First 1", 25, 15)
    movers = eventually(lambda: site.items("ladders/moving/movers"))
    moves = [(row["name"], row["earlier_rank"], row["rank"]) for row in movers]
    assert moves == [("m.Second", 2, 1), ("m.First", 1, 2)]


def test_a_name_full_of_markup_stays_text(server, site, visitor):
    bot, rival = remote_bot(site, "Marked")["id"], remote_bot(site, "Plain")["id"]
    site.make("ladders", slug="marked", title=MARKUP, preset="roborumble", paused=True)
    Volunteer(site, "marked").upload("z.Named 1", 60, 20, "z.Other 1", 40, 15)
    named = site.items("bots", name="z.Named")[0]["id"]
    quoted = MARKUP.replace("'", "''")
    server.sql(
        f"""UPDATE bot SET name = '{quoted}', version = id WHERE id IN ({bot}, {named});
            UPDATE ladder SET revision = revision + 1, rebuilt_revision = revision + 1""",
        "sharing",
    )
    site.make("tournaments", slug="marked", title=MARKUP)
    match = site.queue(bot, rival)["id"]
    plain = Head(page(visitor, "/tournaments/marked").text).tags
    for path in ("ladders/marked", "tournaments/marked", f"bots/{bot}", f"matches/{match}"):
        head = Head(page(visitor, f"/{path}").text)
        assert MARKUP in head.fields["og:title"]
        assert (head.tags.count("script"), head.tags.count("b")) == (plain.count("script"), 0)
        assert head.fields["og:image"] == f"{site.url}/api/v1/{path}/preview.png"
        picture = Image.open(io.BytesIO(visitor.get(f"{path}/preview.png").content))
        assert (picture.format, picture.size) == ("PNG", (1200, 630))

    badge = visitor.get("ladders/marked/badge.svg", bot=named, label=MARKUP)
    for picture in (badge, visitor.get("ladders/marked/standings.svg")):
        texts = [text.text for text in ElementTree.fromstring(picture.content).iter(SVG_TEXT)]
        assert any(text.startswith(MARKUP[:25]) for text in texts)
    for path in ("ladders/marked", f"bots/{named}"):
        feed = ElementTree.fromstring(visitor.get(f"{path}/feed.atom").content)
        titles = [title.text for title in feed.iter("{http://www.w3.org/2005/Atom}title")]
        assert titles[0] == MARKUP
        assert any(title.startswith(f"{MARKUP} {named} has entered") for title in titles)


def test_what_is_missing_or_private_is_404_and_has_no_preview(site, visitor):
    author = site.author("secretive")
    bot = remote_bot(author, "Hidden", private=True)["id"]
    match = author.queue(bot, remote_bot(site, "Shown")["id"])["id"]
    missing = page(visitor, "/matches/99999")
    assert (missing.status_code, missing.headers["Content-Type"]) == (
        404,
        "text/html; charset=utf-8",
    )
    for path in (f"/bots/{bot}", f"/matches/{match}", f"/embed/matches/{match}"):
        strangers, owners = page(visitor, path), page(author, path)
        assert (strangers.status_code, owners.status_code) == (404, 200)
        assert strangers.text == owners.text == missing.text
    for path in ("/ladders/no", "/tournaments/no", "/bots/x", "/ladders/no/bots/1", "/batches/9"):
        assert page(author, path).status_code == 404, path


def test_a_server_for_members_only_gives_no_preview(server, site):
    site.make("ladders", slug="inner", title="The inner circle", paused=True)
    flags = ["--database", server.database("sharing"), "--workers", 0, "--members-only"]
    with Server(None, *flags) as closed:
        pages = [page(Client(closed.url, None), f"/ladders/{slug}") for slug in ("inner", "no")]
    assert [(each.status_code, each.text) for each in pages] == [(200, pages[1].text)] * 2


def test_other_sites_may_read_what_visitors_may_and_no_more(site, visitor):
    def allowed(response):
        assert "Access-Control-Allow-Credentials" not in response.headers
        return response.headers.get("Access-Control-Allow-Origin")

    assert [allowed(visitor.get(path)) for path in ("ladders", "ladders/no")] == ["*", "*"]
    assert allowed(site.get("ladders")) is allowed(visitor.get("/metrics")) is None
    assert allowed(visitor.post("matches", json={})) is None
