"""How quickly the web admin shows replays and long standings, in headless Chromium."""

import random
import statistics
import tempfile
from pathlib import Path

from harness.browser import chromium, page_at, settle
from harness.server import Server
from ladder import fill_ladder

MELEE = "Corners Crazy Fire MyFirstRobot RamFire SpinBot TrackFire Tracker VelociRobot Walls"

# Each of these waits for the frame after the one that painted, by when that one is on the screen.
NOTE_FIRST_PICTURE = """window.firstPicture = (async () => {
    while (!document.querySelector(".stage[data-turn]")) await new Promise(requestAnimationFrame);
    await new Promise(requestAnimationFrame);
    return performance.now();
})()"""

SEEK = """async (slider, turn) => {
    const began = performance.now(), stage = document.querySelector(".stage");
    slider.value = turn;
    slider.dispatchEvent(new Event("input", { bubbles: true }));
    while (stage.dataset.turn !== String(turn)) await new Promise(requestAnimationFrame);
    await new Promise(requestAnimationFrame);
    return performance.now() - began;
}"""

FRAME_GAPS = """async ([frames, scroll]) => {
    const gaps = [];
    for (let last = await new Promise(requestAnimationFrame); gaps.length < frames; ) {
        scrollBy(0, scroll);
        const now = await new Promise(requestAnimationFrame);
        gaps.push(now - last);
        last = now;
    }
    return gaps;
}"""

SORT = """async (button) => {
    const began = performance.now();
    button.click();
    for (let i = 0; i < 2; i++) await new Promise(requestAnimationFrame);
    return performance.now() - began;
}"""


def report(name, times):
    print(f"{name:40} median {statistics.median(times):5.0f} ms, worst {max(times):5.0f} ms")


def report_frames(name, gaps):
    late = sum(gap > 25 for gap in gaps)
    print(f"{name:40} {1000 * len(gaps) / sum(gaps):.1f} frames/s, {late} of {len(gaps)} late")


def first_picture_ms(browser, server, path):
    """From the start of navigation, with nothing in the browser's cache."""
    with page_at(browser, server.url) as page:
        page.wait_for_timeout(1000)  # Chromium is still making this profile, and ending the last
        page.add_init_script(NOTE_FIRST_PICTURE)
        page.goto(path, wait_until="commit")
        return page.evaluate("window.firstPicture")


def seeks_ms(page, match):
    times = []
    for number in random.sample(range(1, match["rounds"] + 1), min(5, match["rounds"])):
        page.goto(f"/matches/{match['id']}?round={number}&turn=1")
        page.locator(".stage[data-turn]").wait_for()
        slider = page.get_by_label("Turn", exact=True)
        turns = random.sample(range(2, int(slider.get_attribute("max")) + 1), 20)
        times += [slider.evaluate(SEEK, turn) for turn in turns]
    return times


def measure_replays(browser, server):
    duel = server.api.play("sample.Walls", "sample.SpinBot", rules="tank-royale", rounds=35)
    melee = server.api.play(
        *(f"sample.{name}" for name in MELEE.split()),
        rules="tank-royale",
        rounds=5,
        width=1000,
        height=1000,
    )
    paths = [f"/matches/{duel['id']}?round={number}&turn=1" for number in range(1, 21)]
    report("first picture, 35 rounds", [first_picture_ms(browser, server, path) for path in paths])
    with page_at(browser, server.url) as page:
        report("a seek, duel", seeks_ms(page, duel))
        report("a seek, ten tanks", seeks_ms(page, melee))
        page.goto(f"/matches/{melee['id']}")
        page.locator(".stage[data-turn]").wait_for()
        report_frames("playing, ten tanks", page.evaluate(FRAME_GAPS, [600, 0]))
        assert int(page.locator(".stage").get_attribute("data-turn")) > 100


def measure_standings(browser, server):
    fill_ladder(server, "large", 1200)
    server.sql("CHECKPOINT")
    with page_at(browser, server.url) as page:
        page.goto("/ladders/large")
        page.locator("table[aria-rowcount='1201']").wait_for()
        settle(page)
        buttons = page.locator("th button").all()
        report("sorting 1,200 rows", [button.evaluate(SORT) for button in buttons * 2])
        report_frames("scrolling them", page.evaluate(FRAME_GAPS, [600, 75]))


def main():
    random.seed(1)
    with (
        tempfile.TemporaryDirectory() as data,
        Server(Path(data), "--samples") as server,
        chromium() as browser,
    ):
        measure_replays(browser, server)
        measure_standings(browser, server)


if __name__ == "__main__":
    main()
