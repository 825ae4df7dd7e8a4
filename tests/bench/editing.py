"""From saving a one-file robot to its result: beside classic Robocode, and in the editor."""

import argparse
import os
import shutil
import statistics
import subprocess
import tempfile
import time
from pathlib import Path

from harness import ROBOCODE_JAR, TANKARD
from harness.browser import PASSWORD, chromium, page_at, sign_in
from harness.classic.battles import SAMPLES
from harness.server import Server
from harness.sources import robot

ROUNDS = 10
OPPONENT = "sample.Walls"
CPU_CONSTANT_NS = 5_000_000  # given, so that classic does not spend five seconds on measuring it


def seconds_for(*commands, folder):
    began = time.monotonic()
    for command in commands:
        subprocess.run(list(map(str, command)), cwd=folder, check=True, capture_output=True)
    return time.monotonic() - began


def make_installation(home):
    shutil.copytree(SAMPLES, home / "robots")
    (home / "config").mkdir()
    (home / "config/robocode.properties").write_text(f"robocode.cpu.constant={CPU_CONSTANT_NS}\n")
    (home / "duel.battle").write_text(
        f"robocode.battle.numRounds={ROUNDS}\n"
        f"robocode.battle.selectedRobots=school.Pacer*,{OPPONENT}\n"
    )


def time_commands(home, repeats):
    """Each way in turn, after an edit. The first pass, which fills classic's index, is left out."""
    javac = ["javac", "-cp", ROBOCODE_JAR, "-d", "robots", "Pacer.java"]
    classic = ["java", "-Xmx512M", "-Djava.awt.headless=true", f"-DWORKINGDIRECTORY={home}"]
    classic += ["--add-opens=java.base/sun.net.www.protocol.jar=ALL-UNNAMED", "-cp", ROBOCODE_JAR]
    classic += ["robocode.Robocode", "-battle", home / "duel.battle", "-nodisplay"]
    classic += ["-results", home / "results.txt"]
    ours = [TANKARD, "play", "Pacer.java", OPPONENT, "--rounds", ROUNDS]
    pairs = []
    for edit in range(repeats + 1):
        (home / "Pacer.java").write_text(robot(body=f"int edit = {edit};"))
        pairs.append((seconds_for(ours, folder=home), seconds_for(javac, classic, folder=home)))
        assert "school.Pacer" in (home / "results.txt").read_text()
        os.remove(home / "results.txt")
    return pairs[1:]


def time_editor(data, repeats):
    """From the key to the replay's first turn, on a demo server whose ladders have just begun."""
    times = []
    with Server(data, "--demo") as site, chromium() as browser, page_at(browser, site.url) as page:
        site.api.author("author", password=PASSWORD)
        sign_in(page, "author", PASSWORD)
        page.goto("/editor")
        for edit in range(repeats):
            page.get_by_label("Source code").click()
            page.keyboard.press("Control+End")
            page.keyboard.insert_text(f"// edit {edit}\n")
            began = time.monotonic()
            page.keyboard.press("Control+Enter")
            page.get_by_role("link", name=f"MyRobot {edit + 1}").wait_for()
            page.wait_for_function(
                "() => /Turn [1-9]/i.test(document.querySelector('.position')?.textContent)"
            )
            times.append(time.monotonic() - began)
            page.get_by_text("of 5 rounds").wait_for()
            page.get_by_role("button", name="Pause").click()
    return times


def spread(values):
    return f"{statistics.median(values):.2f} ({min(values):.2f} to {max(values):.2f})"


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--repeats", type=int, default=15)
    repeats = parser.parse_args().repeats
    with tempfile.TemporaryDirectory() as folder:
        home = Path(folder)
        home.chmod(0o755)
        make_installation(home)
        pairs = time_commands(home, repeats)
        print(f"Medians of {repeats}, with the least and the most.")
        print("tankard play, s:", spread([ours for ours, _ in pairs]))
        print("javac and classic Robocode, s:", spread([theirs for _, theirs in pairs]))
        print("Their ratio:", spread([ours / theirs for ours, theirs in pairs]))
        print("The editor, s:", spread(time_editor(home / "data", repeats)))


if __name__ == "__main__":
    main()
