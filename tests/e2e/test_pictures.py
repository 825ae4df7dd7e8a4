"""PNGs, OpenRaster files and clips, as other programs read them, and beside the viewer's canvas."""

import base64
import io
import random
import zipfile

import pytest
from harness.browser import page_at
from harness.marks import lengthy
from harness.server import Client, client, detail_of, eventually
from harness.sources import robot
from PIL import Image, ImageChops, ImageSequence, ImageStat
from playwright.sync_api import expect
from pyora import Project

# The two painters smooth edges and letters differently. These are out of 255, in each channel.
MEAN_TOLERANCE, FAR_OFF, FAR_OFF_SHARE = 1.5, 48, 0.005
BACKGROUND = (0x17, 0x1D, 0x25, 255)
ORANGE = (240, 160, 60)
MELEE = [f"sample.{name}" for name in ("Walls", "Crazy", "SpinBot", "Fire", "Tracker", "RamFire")]
MATCHES = {
    "duel": ["sample.SpinBot", "sample.Tracker"],
    "melee": MELEE,
    "teams": ["sampleteam.MyFirstTeam", "sample.Walls"],
}
ON_SCREEN = """() => {
    const shown = [...document.querySelectorAll("canvas[data-layer]:not([hidden], .blank)")];
    const { width, height } = shown[0];
    const whole = Object.assign(document.createElement("canvas"), { width, height });
    for (const canvas of shown) whole.getContext("2d").drawImage(canvas, 0, 0);
    return whole.toDataURL().split(",")[1];
}"""


@pytest.fixture(scope="module")
def played(server):
    queued = {kind: server.api.queue(*bots, rounds=1, seed=3) for kind, bots in MATCHES.items()}
    return {kind: server.api.wait(match)["id"] for kind, match in queued.items()}


def opened(content):
    return Image.open(io.BytesIO(content))


def flat(picture):
    ground = Image.new("RGBA", picture.size, BACKGROUND)
    return Image.alpha_composite(ground, picture.convert("RGBA")).convert("RGB")


def gap_between(one, other):
    """The mean difference, and the share of the pixels that are far off."""
    assert one.size == other.size
    difference = ImageChops.difference(flat(one), flat(other))
    red, green, blue = difference.split()
    worst = ImageChops.lighter(red, ImageChops.lighter(green, blue)).histogram()
    return max(ImageStat.Stat(difference).mean), sum(worst[FAR_OFF:]) / sum(worst)


def agree(one, other):
    mean, share = gap_between(one, other)
    print(f"mean {mean:.3f}, far off {share:.5f}")
    return mean <= MEAN_TOLERANCE and share <= FAR_OFF_SHARE


def read_openraster(content, folder):
    """Its layers' names from the bottom up, and those layers flattened."""
    (folder / "frame.ora").write_bytes(content)
    layers = list(Project.load(folder / "frame.ora").iter_layers)
    whole = Image.new("RGBA", layers[0].get_image_data().size)
    for layer in layers:
        whole.alpha_composite(layer.get_image_data().convert("RGBA"))
    return [layer.name for layer in layers], whole


@pytest.mark.parametrize("kind", ["duel", pytest.param("melee", marks=lengthy), "teams"])
def test_the_png_the_openraster_file_and_the_canvas_agree(api, browser, played, kind, tmp_path):
    path, chance = f"matches/{played[kind]}/rounds/1", random.Random(kind)
    names = api.read(f"{path}/layers", to=1)["layers"]
    marks = api.read(f"{path}/timeline")["marks"]
    turn = next(mark["turn"] for mark in marks if mark["type"] == "death") + 2
    choices = [names, ["tanks", "overlay"]]
    choices += [[n for n in names if n == "walls" or chance.random() < 0.5] for _ in range(2)]
    with page_at(browser, api.url, reduced_motion="reduce") as page:
        for chosen in choices:
            hidden = ",".join(name for name in names if name not in chosen)
            page.goto(f"/embed/matches/{played[kind]}?round=1&turn={turn}&hide={hidden}")
            page.locator(".stage[data-turn] canvas[data-layer=tanks][width]").wait_for(
                state="attached"
            )
            page.evaluate("document.querySelector('.stage').style.width = '800px'")
            expect(page.locator("canvas[data-layer=tanks]")).to_have_attribute("width", "800")
            canvas = opened(base64.b64decode(page.evaluate(ON_SCREEN)))
            png, layered = (
                api.get(f"{path}/frames/{turn}.{ending}", layers=",".join(chosen)).content
                for ending in ("png", "ora")
            )
            listed, flattened = read_openraster(layered, tmp_path)
            assert listed == chosen
            assert agree(opened(png), canvas), chosen
            assert agree(flattened, canvas), chosen
            assert agree(flattened, opened(png)), chosen
    assert layered[30:54] == b"mimetypeimage/openraster"
    with zipfile.ZipFile(io.BytesIO(layered)) as files:
        assert agree(opened(files.read("mergedimage.png")), flattened)
        assert opened(files.read("Thumbnails/thumbnail.png")).size == (256, 192)


def test_the_tolerance_tells_when_the_tanks_are_missing(api, played):
    path = f"matches/{played['melee']}/rounds/1/frames/30.png"
    both, one = (
        opened(api.get(path, layers=names).content) for names in ("ground,tanks", "ground")
    )
    assert not agree(both, one)


def frames_of(response):
    assert response.ok, response.text
    return [
        (each.info["duration"], each.convert("RGB"))
        for each in ImageSequence.Iterator(opened(response.content))
    ]


def test_a_clip_is_paced_by_the_cues_and_animated_while_it_pauses(api, played):
    match = f"matches/{played['duel']}"
    path, span = f"{match}/rounds/1", {"from": 1, "to": 30, "width": 400}
    plain = frames_of(api.get(f"{path}/clip.gif", **span))
    assert sum(ms for ms, _ in plain) == 30 * 33
    assert agree(plain[0][1], opened(api.get(f"{path}/frames/1.png", width=400).content))
    still = {"layers": "ground,tanks,scans", "width": 400}
    last = frames_of(api.get(f"{path}/clip.gif", to=29, **still))[-1][1]
    assert agree(last, opened(api.get(f"{path}/frames/29.png", **still).content))

    cues = [{"kind": "pause", "from": 1, "ms": 600}, {"kind": "skip", "from": 11, "to": 30}]
    made = [api.make(f"{match}/cues", round=1, **cue) for cue in cues]
    paced = frames_of(api.get(f"{path}/clip.gif", **span))
    for cue in made:
        api.delete(f"{match}/cues/{cue['id']}")
    assert sum(ms for ms, _ in paced) == pytest.approx(600 + 11 * 33, abs=10)
    assert len({picture.tobytes() for _, picture in paced[:6]}) == 6


def test_without_a_range_a_clip_shows_the_last_kill(api, played, tmp_path):
    path = f"matches/{played['duel']}/rounds/1"
    death = api.read(f"{path}/timeline")["marks"][-1]["turn"]
    usual = api.get(f"{path}/clip.gif", width=100).content
    assert usual == api.get(f"{path}/clip.gif", width=100, to=99999, **{"from": death - 60}).content
    for ending, content in {
        "gif": usual,
        "png": api.get(f"{path}/frames/1.png", width=100).content,
    }.items():
        flags = ["--width", 100, "--output", tmp_path / f"out.{ending}"]
        assert client(api, "export", "match", played["duel"], *flags).returncode == 0
        assert (tmp_path / f"out.{ending}").read_bytes() == content


def test_limits_are_named_and_pictures_can_be_cached(api, played):
    match, visitor = f"matches/{played['melee']}", Client(api.url, None)
    path = f"{match}/rounds/1"
    assert "2048" in detail_of(api.get(f"{path}/frames/1.png", width=5000), 400)
    assert "turns 1 to" in detail_of(api.get(f"{path}/frames/99999.ora"), 404)
    clip = {"to": 2, "width": 64}
    first = visitor.get(f"{path}/clip.gif", **clip)
    assert first.headers["Cache-Control"] == "public, max-age=300"
    assert api.get(f"{path}/clip.gif", **clip).headers["Cache-Control"] == "private, no-cache"
    held = {"params": clip, "headers": {"If-None-Match": first.headers["ETag"]}}
    assert visitor.request("GET", f"{path}/clip.gif", **held).status_code == 304
    cue = api.make(f"{match}/cues", round=1, kind="pause", ms=31000, **{"from": 2})
    refused = visitor.request("GET", f"{path}/clip.gif", **held)
    api.delete(f"{match}/cues/{cue['id']}")
    assert "30 seconds" in detail_of(refused, 400)
    assert "ETag" not in refused.headers


def test_a_backdrop_is_painted(api):
    api.make("ladders", slug="painted", rounds=1, target_battles=1)
    for bot in MATCHES["duel"]:
        api.make("ladders/painted/entries", bot=bot)
    match = eventually(lambda: api.items("matches", ladder="painted", state="finished"))[0]
    assert api.patch("ladders/painted", paused=True).ok
    for kind in ("PNG", "JPEG", "WEBP"):
        Image.new("RGB", (16, 16), ORANGE).save(image := io.BytesIO(), kind)
        assert api.request("PUT", "ladders/painted/backdrop", data=image.getvalue()).ok
        painted = api.get(f"matches/{match['id']}/rounds/1/frames/1.png", layers="backdrop")
        middle = opened(painted.content).convert("RGB").getpixel((400, 300))
        assert middle == pytest.approx(ORANGE, abs=4), kind


def test_the_wildest_drawing_can_be_painted(api):
    drawing = """java.awt.Graphics2D pen = getGraphics();
        pen.setStroke(new java.awt.BasicStroke(1e9f));
        pen.drawOval(-2000000000, -5, 2000000000, 2000000000);
        pen.drawLine(0, 0, 2000000000, -2000000000);
        pen.fillRoundRect(9, 9, -50, -50, 2000000000, 0);
        pen.fillArc(0, 0, 2000000000, 2000000000, -2000000000, 2000000000);
        pen.setFont(new java.awt.Font("x", 0, 2000000000));
        pen.drawString("]]>&amp;<a>\\0\\uffff\\u202e\\ud800", 1e30f, Float.NaN);
        pen.drawString("WWW", 5, 5);"""
    bot = api.upload(
        robot("wild.Painter", f"while (getTime() < 9) {{ {drawing} doNothing(); }}"), wait=240
    )["id"]
    match = api.play(bot, "sample.Walls", rounds=1, debug=True, rules="classic")
    path = f"matches/{match['id']}/rounds/1"
    assert "WWW" in api.get(f"{path}/frames/3.svg").text, api.log(match)
    assert opened(api.get(f"{path}/frames/3.png").content).size == (800, 600)
