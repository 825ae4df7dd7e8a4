"""Layered frames, cues, debug drawings and SVG."""

import contextlib
import io
import random
import zipfile
from xml.etree import ElementTree

import pytest
from harness.ladders import enter
from harness.layers import PNG, pictures_of
from harness.marks import lengthy
from harness.native import bot_files
from harness.robots import make_jar, robot_jar
from harness.server import TOKEN, Client, detail_of, eventually, run_tankard

STARRED = "zones marks wrecks bullets walls tanks overlay"
STACK = "backdrop ground zones marks wrecks scans trace bullets walls tanks overlay"
LAYERS = [n for name in STACK.split() for n in [name, f"{name}-animated"][: 1 + (name in STARRED)]]
SVG = "{http://www.w3.org/2000/svg}"


@pytest.fixture(scope="module", params=["classic", "tank-royale"])
def melee(server, request):
    bots = ("sample.Walls", "sample.SpinBot", "sample.TrackFire")
    match = server.api.play(*bots, rules=request.param, rounds=1, seed=3, turn_budget_ms=0)
    return f"matches/{match['id']}"


def test_seeking_equals_playing(api, melee):
    path = f"{melee}/rounds/1/layers"
    whole = api.read(path)
    assert (whole["layers"], list(whole["frames"][0]["layers"]), whole["next"]) == (
        LAYERS,
        LAYERS,
        None,
    )
    assert not any("ground" in frame["layers"] for frame in whole["frames"][1:])
    played = pictures_of(whole["frames"])
    for turn in [*random.Random(1).sample(sorted(played), 4), whole["turns"]]:
        assert pictures_of(api.read(path, to=turn, **{"from": turn})["frames"]) == {
            turn: played[turn]
        }

    first = api.read(path, layers="tanks,ground", limit=20)
    second = api.read(path, layers="tanks,ground", limit=20, cursor=first["next"])
    some = {turn: {name: played[turn][name] for name in first["layers"]} for turn in range(21, 41)}
    assert (first["layers"], pictures_of(second["frames"])) == (["ground", "tanks"], some)

    tank = api.read(f"{melee}/rounds/1/frames", to=40)["items"][-1]["tanks"][1]
    hull = played[40]["tanks"]["a0001"]
    assert (hull["x"], hull["y"]) == pytest.approx((tank["x"], tank["y"]), abs=0.051)


def test_a_kill_is_one_frame_and_the_automatic_cues_pace_it(api, melee):
    timeline = api.read(f"{melee}/rounds/1/timeline")
    frames = api.read(f"{melee}/rounds/1/layers")["frames"]
    by_turn = {frame["turn"]: frame for frame in frames}
    deaths = [mark for mark in timeline["marks"] if mark["type"] == "death"]
    assert len(deaths) == 2
    for death in deaths:
        turn, seat = death["turn"], death["seat"]
        (world,) = api.read(f"{melee}/rounds/1/frames", to=turn, **{"from": turn})["items"]
        hit = next(e for e in world["events"] if e["type"] == "bullet_hit_tank")
        changed = by_turn[turn]["layers"]
        assert changed["bullets"][f"b{hit['bullet']['id']:04}"] is None
        assert changed["tanks"][f"a{seat:04}"] is None
        assert "shapes" in changed["wrecks"][f"s{seat:04}"]
        assert any("shapes" in (item or {}) for item in changed["bullets-animated"].values())
        assert by_turn[turn]["delay_ms"] == 100 > frames[0]["delay_ms"]
        assert timeline["energy"][seat][0] == 100 > timeline["energy"][seat][-1] == 0

    end = frames[-1]
    assert (end["turn"], end["pause"]["ms"]) == (timeline["turns"], 1500)
    assert end["pause"]["caption"].endswith(" wins round 1")
    assert frames[-2]["turn"] == min(deaths[-1]["turn"] + 23, end["turn"] - 1)
    plain = api.read(f"{melee}/rounds/1/layers", cues=False, layers="wrecks")["frames"]
    assert [(f["turn"], f["delay_ms"]) for f in plain] == [(n + 1, 33) for n in range(end["turn"])]


def paces(api, path, **parameters):
    frames = api.read(f"{path}/rounds/1/layers", to=22, layers="walls", **parameters)["frames"]
    return {frame["turn"]: (frame["delay_ms"], frame.get("pause")) for frame in frames}


def test_an_owners_cues_change_the_showing_and_not_the_frames(api, melee):
    stored = api.get(f"{melee}/rounds/1/frames", to=22).content
    cues = [
        api.make(f"{melee}/cues", round=1, **cue)
        for cue in (
            {"kind": "delay", "from": 2, "to": 3, "ms": 500},
            {"kind": "skip", "from": 5, "to": 20},
            {"kind": "pause", "from": 9, "caption": "<b>Here</b>"},
        )
    ]
    usual, held = (33, None), (33, {"ms": None, "caption": "<b>Here</b>"})
    expected = {1: usual, 2: (500, None), 3: (500, None), 4: usual, 9: held}
    expected |= dict.fromkeys((20, 21, 22), usual)
    assert paces(api, melee) == expected
    assert api.get(f"{melee}/rounds/1/frames", to=22).content == stored
    for cue in cues:
        api.delete(f"{melee}/cues/{cue['id']}")
    assert list(paces(api, melee).values()) == [usual] * 22
    for cue, cause in [
        ({"kind": "stop", "from": 1}, "one of delay, pause, skip"),
        ({"kind": "delay", "from": 1}, "ms is missing"),
        ({"kind": "skip", "from": 5, "to": 4}, "to must be from 5"),
        ({"kind": "pause", "from": 99999}, "round 1 ends at turn"),
        ({"kind": "skip", "from": 5, "to": 99999}, "round 1 ends at turn"),
        ({"kind": "pause", "from": 1, "round": 2}, "round must be from 1 to 1"),
    ]:
        assert cause in detail_of(api.post(f"{melee}/cues", json={"round": 1} | cue), 422)


def test_bad_ranges_and_layers_list_the_valid_ones(api, melee):
    turns = api.read(melee)["turns"]
    for route in ("layers", "frames.zip"):
        path = f"{melee}/rounds/1/{route}"
        assert ", ".join(LAYERS) in detail_of(api.get(path, layers="tanks,tank"), 400)
        for span in ({"from": 0}, {"from": turns + 1}, {"from": 9, "to": 8}, {"to": "x"}):
            assert f"turns 1 to {turns}" in detail_of(api.get(path, **span), 400)
    assert f"turns 1 to {turns}" in detail_of(api.get(f"{melee}/rounds/1/frames/0.svg"), 404)
    assert "played 1 of 1" in detail_of(api.get(f"{melee}/rounds/2/layers"), 404)


def test_each_pause_in_a_skip_shows_at_its_own_turn(api, melee):
    cues = [{"kind": "skip", "from": 2, "to": 21}]
    cues += [{"kind": "pause", "from": turn, "ms": 5} for turn in (2, 8, 15)]
    made = [api.make(f"{melee}/cues", round=1, **cue) for cue in cues]
    shown = {turn: pause is not None for turn, (_, pause) in paces(api, melee).items()}
    for cue in made:
        api.delete(f"{melee}/cues/{cue['id']}")
    assert shown == {1: False, 2: True, 8: True, 15: True, 21: False, 22: False}


def test_frames_as_svg_and_through_export(api, melee, tmp_path):
    svg = api.get(f"{melee}/rounds/1/frames/30.svg").content
    groups = list(ElementTree.fromstring(svg))
    picture = api.read(f"{melee}/rounds/1/layers", to=30, **{"from": 30})["frames"][0]["layers"]
    assert [group.get("id") for group in groups] == LAYERS
    for group in groups:
        assert [len(item) for item in group] == [
            len(i["shapes"]) for i in picture[group.get("id")].values()
        ]

    def export(*flags):
        arguments = ["export", "match", melee.split("/")[1], "--output", tmp_path / "out", *flags]
        run = run_tankard(*arguments, TANKARD_URL=api.url, TANKARD_TOKEN=TOKEN, no_proxy="*")
        assert run.returncode == 0, run.stderr
        return (tmp_path / "out").read_bytes()

    assert export("--format", "svg", "--from", 30) == svg
    assert export("--format", "layers", "--to", 2, "--layers", "tanks").startswith(
        b'{"layers":["tanks"]'
    )
    with zipfile.ZipFile(
        io.BytesIO(export("--format", "zip", "--from", 28, "--to", 30))
    ) as archive:
        assert archive.namelist() == [f"turn-000{turn}.svg" for turn in (28, 29, 30)]
        assert archive.read("turn-00030.svg") == svg


def drawing(api, path, turn):
    (frame,) = api.read(f"{path}/rounds/1/layers", to=turn, layers="overlay", **{"from": turn})[
        "frames"
    ]
    return frame["layers"]["overlay"].get("d0000", {}).get("shapes")


def test_a_robots_drawings_are_its_owners_and_its_cues_apply_when_followed(api):
    painter, other = api.author("painter"), api.author("onlooker")
    bot = painter.upload(robot_jar("service.Painter"))["id"]
    settings = {
        "rules": "classic",
        "rounds": 1,
        "starts": [{"x": 300, "y": 200}],
        "inactivity_turns": 10,
    }
    match = other.play(bot, "sample.SittingDuck", debug=True, **settings)
    path = f"matches/{match['id']}"
    ring, box, text = drawing(painter, path, 8)
    assert ring == {
        "type": "circle",
        "x": 300,
        "y": 200,
        "radius": 8,
        "stroke": "#ff000080",
        "line_width": 1,
    }
    assert (box["points"][:8], box["fill"]) == ([1, 2, 4, 2, 4, 6, 1, 6], "#00ff00")
    assert text["text"] == "</text><script> 8"
    assert drawing(other, path, 8) is drawing(Client(api.url, None), path, 8) is None
    svg = ElementTree.fromstring(painter.get(f"{path}/rounds/1/frames/8.svg").content)
    assert text["text"] in [element.text for element in svg.iter(f"{SVG}text")]

    followed = paces(other, path, follow=0)
    assert [turn for turn, (delay, _) in followed.items() if delay == 250] == [3, 4, 5]
    assert followed[7][1] == {"ms": 900, "caption": ""}
    assert "Look" not in other.get(f"{path}/rounds/1/timeline", follow=0).text
    assert paces(painter, path, follow=0)[7][1] == {"ms": 900, "caption": "Look <here>"}
    assert list(followed)[8:12] == [9, 19, 20, 21]
    assert (
        list(paces(other, path).values())
        == list(paces(other, path, follow=1).values())
        == [(33, None)] * 22
    )

    plain = f"matches/{painter.play(bot, 'sample.SittingDuck', **settings)['id']}"
    assert (drawing(painter, plain, 8), len(paces(painter, plain, follow=0))) == (None, 22)


@lengthy
def test_slow_readers_can_hold_only_so_much_debug_drawing(api):
    bot = api.upload(robot_jar("service.Scrawler"))["id"]
    settings = {"rules": "classic", "rounds": 1, "inactivity_turns": 150}
    match = api.play(bot, "sample.SittingDuck", debug=True, **settings)
    path = f"matches/{match['id']}/rounds/1/layers"
    with contextlib.ExitStack() as stack:
        answers = [
            stack.enter_context(api.session.get(f"{api.url}/api/v1/{path}", stream=True))
            for _ in range(16)
        ]
        assert (answers[0].status_code, answers[-1].status_code) == (200, 503)
        assert "Retry-After" in answers[-1].headers
        assert Client(api.url, None).get(path, limit=1).ok
    eventually(lambda: api.get(path, limit=1).ok)


def test_a_tank_royale_bots_svg_is_recorded(api):
    bot = api.upload(make_jar(bot_files("Sketcher")))["id"]
    match = api.play(bot, "sample.TrackFire", rounds=1, debug=True, turn_timeout_ms=200)
    (circle,) = drawing(api, f"matches/{match['id']}", 30)
    assert circle | {"x": 100, "y": 200, "stroke": "#0000ff"} == circle
    assert circle["radius"] in (29, 30)


def test_a_ladders_backdrop_and_a_pruned_replay(api):
    api.make("ladders", slug="scenic", rounds=1, target_battles=0)
    refusal = api.request("PUT", "ladders/scenic/backdrop", data=b"<svg onload='x()'></svg>")
    assert "PNG, JPEG or WebP" in detail_of(refusal, 422)
    assert api.request("PUT", "ladders/scenic/backdrop", data=PNG).status_code == 204
    enter(api, "scenic", "sample.Walls", "sample.Fire")
    path = f"matches/{api.wait(eventually(lambda: api.items('matches', ladder='scenic'))[0])['id']}"
    (item,) = api.read(f"{path}/rounds/1/layers", to=1)["frames"][0]["layers"]["backdrop"].values()
    assert api.get(item["shapes"][0]["href"]).content == PNG
    assert 'href="data:image/png;base64,iVBOR' in api.get(f"{path}/rounds/1/frames/1.svg").text
    with zipfile.ZipFile(
        io.BytesIO(api.get(f"{path}/rounds/1/frames.zip", to=1).content)
    ) as archive:
        assert archive.read("backdrop.png") == PNG

    assert api.delete(f"{path}/replay").status_code == 204
    for route in ("layers", "timeline", "frames", "frames/1.svg", "frames.zip"):
        assert "has been pruned" in detail_of(api.get(f"{path}/rounds/1/{route}"), 410)
    assert api.get(f"{path}/replay.battle.gz").status_code == 410
    assert (api.read(path)["pruned"], len(api.items(f"{path}/rounds"))) == (True, 1)
