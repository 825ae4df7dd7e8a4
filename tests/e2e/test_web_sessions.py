"""An ended session in the web admin leads to signing in, and back."""

import pytest
from harness.browser import PASSWORD, choose_bot, page_at, settle, sign_in
from harness.ladders import remote_bot
from harness.robots import robot_jar
from harness.server import Server
from playwright.sync_api import expect


@pytest.fixture(scope="module")
def site(server):
    server.sql("CREATE DATABASE web_sessions")
    flags = ["--workers", 0, "--samples"]
    with Server(None, "--database", server.database("web_sessions"), *flags) as running:
        yield running


@pytest.fixture
def name(request):
    """An account for each test, since one account's password may be tried only so often."""
    return f"user{request.session.items.index(request.node)}"


@pytest.fixture
def author(site, name):
    return site.api.author(name, password=PASSWORD)


@pytest.fixture
def visitor(browser, site):
    with page_at(browser, site.url, refusals=[401, 404]) as opened:
        yield opened


@pytest.fixture
def page(visitor, author, name):
    sign_in(visitor, name, PASSWORD)
    return visitor


def end_session(page):
    """As from another tab: the cookie stays, and the server no longer knows it."""
    settle(page)
    cookies = page.context.cookies()
    assert page.request.delete("/api/v1/session").status == 204
    page.context.add_cookies(cookies)


def fill_in_sign_in(page, name):
    form = page.locator(".narrow")
    form.get_by_label("Name", exact=True).fill(name)
    form.get_by_label("Password", exact=True).fill(PASSWORD)
    form.get_by_role("button", name="Sign in").click()
    expect(form).to_have_count(0)


def sign_in_again(page, name):
    expect(page.get_by_text("Your session has ended.")).to_be_visible()
    expect(page.get_by_role("heading", level=1)).to_have_text("Sign in")
    assert "Bearer" not in page.content()
    fill_in_sign_in(page, name)


def test_a_form_keeps_its_text_and_can_be_sent_after_signing_in(page, name):
    page.goto("/play")
    choose_bot(page, "Bots", "sample.Walls")
    choose_bot(page, "Bots", "sample.Fire")
    end_session(page)
    page.get_by_role("button", name="Queue the match").click()
    sign_in_again(page, name)
    expect(page).to_have_title("Play · Tankard")
    expect(page.get_by_role("alert")).to_contain_text("your session had ended; try again")
    page.get_by_role("button", name="Queue the match").click()
    expect(page.locator("h1")).to_contain_text("sample.Walls v sample.Fire")


def test_another_account_does_not_get_what_was_typed(page, site):
    site.api.author("other", password=PASSWORD)
    page.goto("/account")
    page.get_by_label("What it is for").fill("laptop")
    end_session(page)
    page.get_by_role("button", name="Make a token").click()
    sign_in_again(page, "other")
    expect(page.get_by_label("What it is for")).to_have_value("")


def test_an_upload_leads_to_signing_in(page, name):
    page.goto("/play")
    end_session(page)
    jar = {"name": "a.jar", "mimeType": "application/zip", "buffer": robot_jar("service.Talker")}
    page.locator(".drop input").set_input_files(jar)
    sign_in_again(page, name)
    expect(page.get_by_role("alert")).to_contain_text("Could not upload a.jar: your session")


def test_a_private_match_that_is_being_watched_comes_back(page, author, name):
    match = author.queue(remote_bot(author, "Watched", private=True)["id"], "sample.Fire")["id"]
    page.goto(f"/matches/{match}")
    end_session(page)
    sign_in_again(page, name)
    expect(page.get_by_text("Waiting for a worker")).to_be_visible()
    expect(page.get_by_role("alert")).to_have_count(0)


def test_a_list_does_not_lose_its_private_rows_without_a_word(page, author, name):
    remote_bot(author, "Listed", private=True)
    page.goto("/docs")
    end_session(page)
    page.get_by_role("link", name="Bots", exact=True).click()
    sign_in_again(page, name)
    expect(page.get_by_role("link", name="Listed")).to_be_visible()


def test_a_download_leads_to_signing_in_and_then_works(page, author, name):
    jar = robot_jar("service.Painter")
    page.goto(f"/bots/{author.upload(jar)['id']}")
    end_session(page)
    page.get_by_role("link", name="Download").click()
    sign_in_again(page, name)
    with page.expect_download() as saved:
        page.get_by_role("link", name="Download").click()
    assert saved.value.path().read_bytes() == jar


def test_one_may_go_on_as_a_visitor(page):
    page.goto("/account")
    end_session(page)
    page.get_by_role("link", name="Your bots").click()
    expect(page.get_by_text("Your session has ended.")).to_be_visible()
    page.get_by_role("link", name="Bots", exact=True).click()
    expect(page.get_by_role("table", name="Bots")).to_contain_text("sample.Walls")


def test_a_private_page_that_is_opened_later_offers_to_sign_in(visitor, site, author, name):
    path = f"/bots/{remote_bot(author, 'Bookmarked', private=True)['id']}?cursor="
    visitor.goto(path)
    visitor.get_by_role("alert").get_by_role("link", name="sign in").click()
    fill_in_sign_in(visitor, name)
    expect(visitor.locator("h1")).to_contain_text("Bookmarked")
    expect(visitor).to_have_url(site.url + path)


@pytest.mark.parametrize("start", ["http://", "//", "/\\"])
def test_signing_in_never_leads_to_another_site(visitor, site, author, name, other_site, start):
    url, heard = other_site
    visitor.goto(f"/sign-in?next={url.replace('http://', start)}")
    fill_in_sign_in(visitor, name)
    assert visitor.url.startswith(f"{site.url}/")
    assert heard == []


def test_signing_out_asks_for_nothing_more_while_the_browser_leaves(page, site):
    page.goto("/account")
    expect(page.get_by_role("table", name="Tokens")).to_be_visible()
    asked = []
    page.on("request", lambda request: asked.append(request.url.removeprefix(site.url)))
    # With no content to go to, the browser stays, as it does for a while on a slow network.
    page.route(f"{site.url}/", lambda route: route.fulfill(status=204))
    with page.expect_response(f"{site.url}/"):
        page.get_by_role("button", name="Sign out").click()
    settle(page)
    assert asked == ["/api/v1/session", "/"]
