"""An author's commands that need no server: testbed, compare, and a replay in a file."""

import csv
import io
import json
import statistics

import pytest
from harness.archives import write_folder
from harness.browser import check_accessible, page_at
from harness.play import play
from harness.robots import robot_jar
from harness.server import eventually, run_tankard
from harness.sources import robot
from playwright.sync_api import expect


@pytest.fixture
def run(tmp_path):
    def with_own_cache(*arguments, status=0, **variables):
        done = run_tankard(*arguments, "--turn-budget=off", XDG_CACHE_HOME=tmp_path, **variables)
        assert done.returncode == status, done.stderr
        return done

    return with_own_cache


def share(field):
    return lambda own, other: (
        100 * own[field] / (own[field] + other[field]) if own[field] + other[field] else 50
    )


STYLES = {
    "PERCENT_SCORE": share("score"),
    "SURVIVAL_FIRSTS": share("firsts"),
    "SURVIVAL_SCORE": share("survival"),
    "BULLET_DAMAGE": lambda own, _: own["bullet_damage"] / 2,
    "MOVEMENT_CHALLENGE": lambda _, other: 100 - other["bullet_damage"] / 2,
}


def test_each_style_follows_from_the_matches_results(run, tmp_path):
    groups = ["Easy {", " sample.Fire", "sample.Target", "}", "=Hard {", "sample.Walls", "}"]
    for style, formula in STYLES.items():
        lines = ["Small", f"{style} x", "2 Rounds", "", "500", "400", "# first", *groups]
        write_folder(tmp_path, {"bed.rrc": "\r\n".join(lines).encode("utf-8-sig")})
        command = ["testbed", "sample.Crazy", "--against", tmp_path / "bed.rrc", "--repeats=2"]
        found = json.loads(run(*command, "--json").stdout)
        assert {battle["cached"] for battle in found["battles"]} == {style != "PERCENT_SCORE"}
        scores = [formula(*battle["results"]) for battle in found["battles"]]
        means = [statistics.mean(scores[i : i + 2]) for i in (0, 2, 4)]
        expected = [*means, statistics.mean(means[:2]), means[2], (sum(means) + means[2]) / 4]
        rows = [*found["opponents"], *found["groups"], found]
        assert [row["score"] for row in rows] == pytest.approx(expected, abs=1e-3)
        assert rows[0]["score_ci"] == pytest.approx(
            12.706 * abs(scores[0] - scores[1]) / 2, abs=1e-2
        )

    battle = found["battles"][0]
    flags = {
        "rules": "classic",
        "rounds": 2,
        "size": "500x400",
        "seed": battle["seed"],
        "stats": True,
    }
    same = play("sample.Crazy", "sample.Fire", **flags).match
    assert [row["score"] for row in same["results"]] == [row["score"] for row in battle["results"]]
    assert 0 < same["stats"][0]["shots"] < found["opponents"][0]["stats"]["shots"]
    table = list(csv.DictReader(io.StringIO(run(*command, "--format=csv").stdout)))
    assert [row["group"] for row in table] == ["Easy", "Easy", "'=Hard", "Easy", "'=Hard", ""]
    assert "  sample.Walls\n" in run(*command, "--stats").stdout


def test_all_that_is_missing_is_named_before_any_match(run, tmp_path):
    lines = "T\nPERCENT_SCORE\n1\nlost.One 1.0\nprobe.Idler 2, lost.Two 3\n"
    write_folder(
        tmp_path, {"bed.rrc": lines, "jars/probe.Idler_2.jar": robot_jar("probe.Idler", "2")}
    )
    against = ["--against", tmp_path / "bed.rrc", "--robots", tmp_path / "jars"]
    done = run("testbed", "sample.Fire", *against, status=2)
    assert done.stderr.startswith("lost.One 1.0 was not found\nlost.Two 3 was not found\ntankard")
    assert not (tmp_path / "tankard").exists()


def test_a_precision_spends_matches_on_the_noisy_opponent(run, tmp_path):
    write_folder(
        tmp_path, {"jars/a.jar": robot_jar("probe.Idler", alone=True), "jars/notes.txt": ""}
    )
    against = ["--against", f"{tmp_path / 'jars'},sample.Crazy", "--rounds=1", "--json"]
    found = json.loads(
        run("testbed", "sample.Fire", *against, "--precision=1", "--repeats=4").stdout
    )
    assert found["precision_reached"] is False
    assert found["matches"] == 8
    found = json.loads(run("testbed", "sample.Fire", *against, "--precision=14").stdout)
    assert found["precision_reached"]
    assert found["score_ci"] <= 14
    idler, crazy = found["opponents"]
    assert idler["opponent"] == "probe.Idler 1.0"
    assert 3 <= idler["matches"] < crazy["matches"]


def test_compare_plays_here_and_keeps_the_old_versions_results(run, tmp_path):
    edits = {"old": "fire(2)", "new": "stop()", "newer": "resume()"}
    sources = {
        f"{name}/Pacer.java": robot(body="while (getEnergy() >= 0) turnGunRight(20);").replace(
            "fire(2)", edit
        )
        for name, edit in edits.items()
    }
    write_folder(tmp_path, sources)
    old, new, newer = (tmp_path / name for name in edits)
    flags = ["--against", "sample.SittingDuck", "--rounds=1", "--size=400x400"]
    done = run("compare", new, old, *flags, "--markdown", tmp_path / "summary.md", status=3)
    assert done.stdout.startswith("The new school.Pacer is worse than the old one:\n-")
    assert "| sample.SittingDuck | -" in (tmp_path / "summary.md").read_text()

    found = json.loads(run("compare", newer, old, *flags, "--json", status=3).stdout)
    assert -100 <= found["low"] <= found["difference"] <= found["high"] < 0
    assert found["batch"]["matches"]["cached"] >= 8
    assert found["candidate"]["stats"]["shots"] == 0 < found["baseline"]["stats"]["shots"]
    assert "the same bot" in run("compare", old, old / "Pacer.java", *flags, status=2).stderr


def test_a_replay_in_a_file_needs_no_server(run, browser, tmp_path):
    opener = "#!/bin/sh\necho $1 > $(dirname $0)/opened"
    write_folder(tmp_path, {"painter.jar": robot_jar("service.Painter"), "browser": opener})
    (tmp_path / "browser").chmod(0o755)
    bots = [tmp_path / "painter.jar", "sample.Fire", "--rounds=2"]
    run("play", *bots, "--debug", "--watch", BROWSER=tmp_path / "browser")
    path = eventually(lambda: (tmp_path / "opened").exists() and (tmp_path / "opened").read_text())

    with page_at(browser, None, offline=True) as page:
        page.goto(f"file://{path.strip()}?turn=6&follow=0")
        expect(page.locator(".stage")).to_have_attribute("data-turn", "6")
        expect(page.locator("[data-layer=overlay]")).to_be_visible()
        expect(page.get_by_role("log")).to_be_visible()
        page.keyboard.press("ArrowRight")
        expect(page.locator(".caption")).to_have_text("Look <here>")
        page.get_by_label("Round", exact=True).select_option("2")
        page.get_by_role("button", name="Play").click()
        page.wait_for_function("document.querySelector('.stage').dataset.turn > 25")
        expect(page.get_by_role("table", name="Statistics")).to_contain_text("Painter")
        check_accessible(page)
