"""Times previews and clips, and other requests while twenty visitors ask for clips."""

import re
import statistics
import tempfile
import threading
import time
from pathlib import Path

from harness.server import Server
from harness.things import Call, send

SAMPLES = "Walls SpinBot Tracker Crazy Fire Corners RamFire TrackFire VelociRobot MyFirstRobot"
FIVE_SECONDS = "from=20&to=171&cues=false"


def fetch(url, path):
    """The seconds and the size."""
    began = time.perf_counter()
    answer = send(url, None, Call("visitor", "GET", path))
    assert answer.status == 200, answer
    return time.perf_counter() - began, len(answer.body)


def report(url, title, path, times):
    seconds, sizes = zip(*(fetch(url, path) for _ in range(times)), strict=True)
    middle, most = 1000 * statistics.median(seconds), 1000 * max(seconds)
    print(f"{title}: median {middle:.0f} ms, most {most:.0f} ms, {sizes[0] / 1e6:.2f} MB")


def peak_memory_mb(server, path):
    folder = Path(f"/proc/{server.process.pid}")
    (folder / "clear_refs").write_text("5")
    fetch(server.url, path)
    return int(re.search(r"VmHWM:\s+(\d+)", (folder / "status").read_text())[1]) / 1024


def percentiles_ms(url, paths):
    seconds = {path: [] for path in paths}
    for _ in range(100):
        for path in paths:
            seconds[path].append(fetch(url, path)[0])
            time.sleep(0.01)
    return [1000 * statistics.quantiles(seconds[path], n=20)[-1] for path in paths]


def compare_beside_clips(url, clip, paths):
    quiet, done = percentiles_ms(url, paths), threading.Event()

    def visit():
        while not done.is_set():
            fetch(url, clip)

    visitors = [threading.Thread(target=visit) for _ in range(20)]
    for visitor in visitors:
        visitor.start()
    busy = percentiles_ms(url, paths)
    done.set()
    for visitor in visitors:
        visitor.join()
    for path, before, after in zip(paths, quiet, busy, strict=True):
        print(
            f"95% of {path}: {before:.1f} ms quiet, {after:.1f} beside clips, {after / before:.1f}x"
        )


def main():
    with (
        tempfile.TemporaryDirectory() as folder,
        Server(Path(folder) / "data", "--samples", "--workers", 2) as server,
    ):
        api, url = server.api, server.url
        bots = [f"sample.{name}" for name in SAMPLES.split()]
        duel = api.play("sample.Walls", "sample.Crazy", rounds=1, seed=1)["id"]
        melee = api.play(*bots, rounds=1, width=1000, height=1000, seed=1)["id"]
        api.make("ladders", slug="samples", paused=True)
        time.sleep(5)  # for the spare hosts to start
        for title, match in (("duel", duel), ("melee", melee)):
            path = f"matches/{match}/rounds/1"
            report(url, f"A {title}'s preview", f"matches/{match}/preview.png", 30)
            report(url, f"A {title}'s PNG", f"{path}/frames/100.png", 30)
            report(url, f"A {title}'s OpenRaster file", f"{path}/frames/100.ora", 5)
            report(url, f"Five seconds of a {title}", f"{path}/clip.gif?{FIVE_SECONDS}", 5)
        report(url, "A ladder's preview", "ladders/samples/preview.png", 30)
        clip = f"matches/{melee}/rounds/1/clip.gif"
        for seconds in (5, 29):
            peak = peak_memory_mb(server, f"{clip}?from=1&to={seconds * 30}&cues=false")
            print(f"The server's peak memory with a clip of {seconds} s: {peak:.1f} MB")
        others = [
            "matches",
            f"matches/{duel}/rounds/1/layers?limit=120",
            f"matches/{duel}/preview.png",
        ]
        compare_beside_clips(url, f"matches/{duel}/rounds/1/clip.gif", others)


if __name__ == "__main__":
    main()
