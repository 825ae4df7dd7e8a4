"""Chromium, driven by Playwright."""

import contextlib
import shutil

from playwright.sync_api import expect, sync_playwright

from harness import PROJECT
from harness.server import PATIENCE_S

AXE = PROJECT / "web-admin/node_modules/axe-core/axe.min.js"
PASSWORD = "correct horse battery"
QUIET = ["--disable-background-networking", "--disable-component-update", "--no-proxy-server"]

expect.set_options(timeout=PATIENCE_S * 250)


@contextlib.contextmanager
def chromium():
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=shutil.which("chromium"), args=QUIET)


@contextlib.contextmanager
def page_at(browser, url, refusals=(), **options):
    """On leaving, it insists that the console had no error: a refusal by the CSP would be one.

    `refusals` are the HTTP statuses that the test expects, which the console counts as errors too.
    """
    errors = []
    with browser.new_context(
        base_url=url, **{"viewport": {"width": 1280, "height": 860}} | options
    ) as context:
        context.set_default_timeout(PATIENCE_S * 250)
        page = context.new_page()
        page.on("console", lambda message: message.type == "error" and errors.append(message.text))
        page.on("pageerror", lambda error: errors.append(str(error)))
        yield page
    expected = [f"responded with a status of {status}" for status in refusals]
    unexpected = [error for error in errors if not any(words in error for words in expected)]
    assert unexpected == [], unexpected


def sign_in(page, name, password):
    page.goto("/sign-in")
    page.get_by_label("Name", exact=True).fill(name)
    page.get_by_label("Password", exact=True).fill(password)
    page.get_by_role("button", name="Sign in").click()
    expect(page.get_by_role("banner").get_by_role("link", name=name, exact=True)).to_be_visible()


def answer_questions(page, *, yes):
    """Gives a list, to which each question that the page asks from now on is added."""
    questions = []

    def answer(dialog):
        questions.append(dialog.message)
        dialog.accept() if yes else dialog.dismiss()

    page.on("dialog", answer)
    return questions


def enter_bot(page, mention, *, yes):
    """On a ladder's or a tournament's page. Gives the question that was asked."""
    page.once("dialog", lambda dialog: dialog.accept() if yes else dialog.dismiss())
    page.get_by_label("Your bot").fill(mention)
    with page.expect_event("dialog") as asked:
        page.get_by_role("button", name="Enter", exact=True).click()
    return asked.value.message


def choose_bot(page, field, name):
    page.get_by_role("combobox", name=field, exact=True).fill(name)
    page.get_by_role("option", name=name).first.click()


def changes_sent(page):
    """Gives a list, to which each later write is added: its method, its path and any JSON."""
    sent = []

    def note(request):
        if request.method != "GET":
            is_json = request.headers.get("content-type", "").startswith("text/plain")
            body = request.post_data_json if is_json else None
            sent.append((request.method, request.url.partition("/api/v1/")[2], body))

    page.on("request", note)
    return sent


def settle(page):
    page.locator("h1").wait_for()
    expect(page.locator(".loading")).to_have_count(0)


def check_accessible(page):
    """It must not overflow sideways, nor have a finding of axe's that is serious or worse."""
    settle(page)
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth"), page.url
    page.evaluate(AXE.read_text())
    findings = page.evaluate("axe.run({resultTypes: ['violations']})")["violations"]
    serious = [(f["id"], f["nodes"][0]) for f in findings if f["impact"] in ("serious", "critical")]
    assert serious == [], page.url
