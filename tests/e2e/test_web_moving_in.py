"""The pages of a ladder that has moved in: import, estimates, claims, bans and the audit trail."""

import json

from harness.browser import PASSWORD, answer_questions, check_accessible, page_at, sign_in
from harness.ladders import Volunteer
from harness.literumble import Rumble
from playwright.sync_api import expect


def test_from_saved_answers_to_a_claim_and_a_ban(browser, idle_server, tmp_path):
    api, rumble = idle_server.api, Rumble(5)
    api.make("ladders", slug="roborumble", preset="roborumble")
    api.make("accounts", name="boss", role="admin", password=PASSWORD)
    api.make("accounts", name="ann", password=PASSWORD)
    answers = {"z": rumble.rankings()} | {name: rumble.details(name) for name in rumble.names}
    for name, answer in answers.items():
        (tmp_path / f"{name}.json").write_text(json.dumps(answer))

    phone = {"viewport": {"width": 390, "height": 844}}
    with page_at(browser, api.url) as boss, page_at(browser, api.url, **phone) as ann:
        sign_in(boss, "boss", PASSWORD)
        answer_questions(boss, yes=True)
        boss.goto("/ladders/roborumble")
        boss.get_by_label("Saved Rankings").set_input_files(sorted(tmp_path.glob("*.json")))
        expect(boss.get_by_text("Imported 6 files, with 5 new bots.")).to_be_visible()
        volunteer = Volunteer(api)
        for version, score in (("1", 6000), ("2", 3000)):
            for rival in rumble.names[:3]:
                volunteer.upload(f"my.Bot {version}", score, 20, rival, 10000 - score, 15)

        sign_in(ann, "ann", PASSWORD)
        ann.goto("/Rankings?game=roborumble")
        expect(ann.get_by_role("row", name="my.Bot")).to_contain_text("~")
        ann.get_by_role("link", name="my.Bot").click()
        expect(ann.get_by_role("heading", name="Worse than my.Bot 1")).to_be_visible()
        check_accessible(ann)
        ann.get_by_role("link", name="This is my bot").click()
        ann.get_by_role("button", name="Ask").click()
        expect(ann.get_by_text("pending")).to_be_visible()
        check_accessible(ann)

        boss.goto("/admin/claims")
        boss.get_by_role("button", name="Approve").click()
        expect(boss.get_by_text("approved")).to_be_visible()
        assert {bot["owner"] for bot in api.items("bots", name="my.Bot")} == {"ann"}

        boss.goto("/BotDetails?game=roborumble&name=my.Bot 2")
        boss.get_by_role("link", name="Ban").click()
        boss.get_by_label("Reason").fill("<b>copied</b>")
        boss.get_by_role("button", name="Ban", exact=True).click()
        expect(boss.get_by_text("my.Bot, in all versions: <b>copied</b>")).to_be_visible()
        check_accessible(boss)
        boss.goto("/admin/audit?search=copied")
        expect(
            boss.get_by_role("list", name="Audit trail").get_by_role("listitem")
        ).to_contain_text(["boss banned the name my.Bot from roborumble: <b>copied</b>."])
