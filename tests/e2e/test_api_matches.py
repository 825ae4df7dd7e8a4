"""Queueing, following and cancelling matches, and reading what they leave."""

import os
import re
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from harness.robots import robot_jar
from harness.server import Client, body_of, detail_of

DUEL = ["sample.Walls", "sample.SpinBot"]


@pytest.fixture(scope="module")
def played(server):
    talker = server.api.upload(robot_jar("service.Talker", "played"))
    starts = [{"x": 100, "y": 200, "direction": 90}]
    return server.api.play(talker["id"], "sample.Tracker", rounds=3, starts=starts)


def test_without_a_requested_seed_random_numbers_owe_nothing_to_the_match_seed(api):
    bots = api.upload(robot_jar("probe.Gambler"))["id"], "sample.TrackFire"
    secret = api.play(*bots, rounds=1)
    replayed = api.play(*bots, rounds=1, seed=secret["seed"])
    starts = [api.read(f"matches/{m['id']}/rounds/1/frames", to=1) for m in (secret, replayed)]
    assert starts[0]["items"][0]["tanks"][1] == starts[1]["items"][0]["tanks"][1]
    lines = [api.items(f"matches/{m['id']}/logs", seat=0)[0]["text"] for m in (secret, replayed)]
    assert lines[0] != lines[1]


def test_a_match_has_the_defaults_and_keeps_its_seed_until_it_ends(api):
    answer = api.post("matches", json={"bots": DUEL})
    queued = body_of(answer, 202)
    assert answer.headers["Location"] == f"/api/v1/matches/{queued['id']}"
    expected = {"state": "queued", "attempt": 0, "rules": "classic", "rounds": 10, "width": 800}
    expected |= {"height": 600, "seed": None, "results": None, "turn_budget_ms": None}
    assert queued | expected == queued
    assert body_of(api.post(f"matches/{queued['id']}/cancel"), 200)["seed"] is not None


def test_results_and_rounds_agree(api, played):
    assert (played["attempt"], played["rounds_played"], played["error"]) == (1, 3, None)
    assert played["created_at"] <= played["started_at"] <= played["ended_at"]
    assert played["turn_budget_ms"] > 0
    talker, tracker = played["results"]
    assert (talker["rank"], tracker["rank"], tracker["firsts"]) == (2, 1, 3)

    rounds = api.items(f"matches/{played['id']}/rounds", limit=2)
    assert [each["round"] for each in rounds] == [1, 2, 3]
    assert sum(each["turns"] for each in rounds) == played["turns"]
    scores = [each["results"][1]["score"] for each in rounds]
    assert min(scores) > 0
    assert sum(scores) == pytest.approx(tracker["score"], abs=3)


def test_frames_come_by_range(api, played):
    path = f"matches/{played['id']}/rounds/2/frames"
    last = api.items(f"matches/{played['id']}/rounds")[1]["turns"]

    def turns(**parameters):
        return [frame["turn"] for frame in api.items(path, **parameters)]

    assert turns(to=2) == [1, 2]
    assert turns(**{"from": 7, "to": 7}) == [7]
    assert turns(**{"from": 5, "to": 14, "limit": 3}) == list(range(5, 15))
    assert turns(**{"from": last - 1, "to": last + 50}) == [last - 1, last]
    assert turns(**{"from": last + 1}) == []
    assert api.read(path, to=3, limit=3)["next"] is None
    [first] = api.items(path, to=1)
    assert (first["round"], first["tanks"][0]["x"], first["tanks"][0]["y"]) == (2, 100, 200)

    assert "to must be" in detail_of(api.get(path, **{"from": 9, "to": 8}), 400)
    assert "from must be" in detail_of(api.get(path, **{"from": 0}), 400)
    assert "no round 4" in detail_of(api.get(f"matches/{played['id']}/rounds/4/frames"), 404)


def test_logs_are_whole_in_order_and_filtered(api, played):
    def printed(**parameters):
        return [line for line in api.log(played, **parameters).splitlines() if " line " in line]

    lines = [f"round {r} line {n} <'\"\\\u00e9\u4e16>" for r in (1, 2, 3) for n in (1, 2, 3)]
    assert printed() == printed(seat=0, limit=2) == lines
    assert printed(round=2) == lines[3:6]
    assert printed(seat=1) == []
    assert "from 0 to 1" in detail_of(api.get(f"matches/{played['id']}/logs", seat=2), 400)


def test_a_crash_is_a_result_with_its_reason_in_the_log(api):
    quitter = api.upload(robot_jar("service.Quitter", "crash"))
    match = api.play(quitter["id"], "sample.Walls", rounds=2)
    assert match["attempt"] == 1
    assert [(row["outcome"], row["rank"]) for row in match["results"]] == [
        ("crashed", 2),
        ("ok", 1),
    ]
    entries = api.items(f"matches/{match['id']}/logs", seat=0)
    assert "crashed" in "".join(entry["text"] for entry in entries if entry["source"] == "server")


def test_statics_do_not_reach_the_next_match(api):
    counter = api.upload(robot_jar("probe.Counter"))["id"]
    for _ in range(3):  # more matches than the server has workers
        match = api.play(counter, counter, "sample.TrackFire", rounds=2)
        for seat in (0, 1):
            assert re.findall(r"static (\d+)", api.log(match, seat=seat)) == ["1", "2"]


def test_cancel_stops_a_running_match_and_keeps_its_rounds(server, api, played):
    match = api.until(api.queue(*DUEL, rounds=10000), lambda m: m["rounds_played"] > 0)
    assert (match["state"], match["seed"]) == ("running", None)
    with ThreadPoolExecutor(1) as threads:
        waiter = threads.submit(Client(server.url).wait, match)
        cancelled = body_of(api.post(f"matches/{match['id']}/cancel"), 200)
        assert waiter.result() == cancelled
    server.await_output(f"match {match['id']}: stopped")

    assert (cancelled["state"], cancelled["results"]) == ("cancelled", None)
    assert body_of(api.post(f"matches/{match['id']}/cancel"), 200) == cancelled
    assert len(api.items(f"matches/{match['id']}/rounds")) == cancelled["rounds_played"]
    assert "already finished" in detail_of(api.post(f"matches/{played['id']}/cancel"), 409)


def test_lists_filter_and_page(idle_server):
    api = idle_server.api
    old, new = (api.upload(robot_jar("service.Talker", version))["id"] for version in ("9", "1"))
    quitter = api.upload(robot_jar("service.Quitter"))["id"]
    first = api.queue("service.Talker 9", quitter, rules="tank-royale")
    second = api.queue("service.Talker", "service.Quitter", rules="classic")
    third = api.queue(quitter, quitter, rules="tank-royale")
    assert [match["entrants"][0]["bot_id"] for match in (first, second)] == [old, new]
    api.post(f"matches/{third['id']}/cancel")

    def found(**parameters):
        order = [first["id"], second["id"], third["id"]]
        return [order.index(match["id"]) + 1 for match in api.items("matches", **parameters)]

    assert found() == found(limit=1) == found(bot=quitter, limit=2) == [3, 2, 1]
    assert found(state="queued") == found(bot="service.Talker") == [2, 1]
    assert found(bot="service.Talker 9") == found(bot=old) == [1]
    assert found(rules="classic") == [2]
    assert found(bot="nobody") == found(bot=0) == found(state="cancelled", rules="classic") == []
    assert api.read(f"matches/{first['id']}", wait=1)["state"] == "queued"


BAD_REQUESTS = [
    ("", 400, "empty"),
    ('{"bots": [1, 2]', 400, "not valid JSON"),
    ('{"bots": [1, 2], "bots": [1, 2]}', 400, "duplicate"),
    ('{"bots": ["a\\u0000b", 2]}', 400, "not valid JSON"),
    (b'{"bots": ["\xe9", 2]}', 400, "not valid JSON"),
    ('{"bots": [1, 2]}'.encode("utf-16"), 400, "UTF-16"),
    ("[" * 5000, 400, "depth"),
    ("[1, 2]", 422, "must be an object"),
    ("{}", 422, "bots is missing"),
    ({"bots": "sample.Walls"}, 422, "bots must be a list"),
    ({"bots": ["sample.Walls"]}, 422, "at least 2"),
    ({"bots": ["sample.Walls"] * 65}, 422, "room for 64"),
    ({"bots": ["sample.Walls", "no.Such"]}, 422, 'bots[1]: there is no bot "no.Such"'),
    ({"bots": ["sample.walls 2", 1]}, 422, 'did you mean "sample.Walls"'),
    ({"bots": [999999, 1]}, 422, "no bot 999999"),
    ({"bots": [0, 1]}, 422, "bots[0]"),
    ({"bots": [1, None]}, 422, "bots[1]"),
    ({"rounds": "35"}, 422, "rounds must be a whole number"),
    ({"rounds": 0}, 422, "rounds must be from 1"),
    ({"rounds": 2**40}, 422, "rounds is out of range"),
    ({"round": 3}, 422, 'unknown field "round"'),
    ({"seed_requested": False}, 422, "unknown field"),
    ({"width": 10}, 422, "width must be from"),
    ({"rules": "chess"}, 422, "rules must be"),
    ({"seed": 2**53}, 422, "seed must be from"),
    ({"turn_budget_ms": -1}, 422, "turn_budget_ms"),
    ({"starts": [{"x": 9000}]}, 422, "starts[0]: x"),
    ({"starts": [{}, {}, {}]}, 422, "only 2 tanks"),
]


@pytest.mark.parametrize(
    ("body", "status", "cause"), BAD_REQUESTS, ids=[c[2] for c in BAD_REQUESTS]
)
def test_bad_requests_name_the_cause_and_store_nothing(api, body, status, cause):
    latest = api.read("matches", limit=1)["items"][0]["id"]
    options = {"json": {"bots": DUEL} | body} if isinstance(body, dict) else {"data": body}
    assert cause in detail_of(api.post("matches", **options), status)
    assert api.read("matches", limit=1)["items"][0]["id"] == latest


def test_json_as_editors_save_it_is_read(api):
    body = '\ufeff{\r\n\t"bots": ["sample.Walls", "sample.Fire"],\r\n\t"rounds": 1.0\r\n}\r\n'
    assert body_of(api.post("matches", data=body.encode()), 202)["rounds"] == 1


@pytest.mark.skipif("DRUSSGT_JAR" not in os.environ, reason="DRUSSGT_JAR does not name the jar")
def test_drussgt_beats_walls(api, capsys):
    bot = api.upload(Path(os.environ["DRUSSGT_JAR"]).read_bytes())
    match = api.play(bot["id"], "sample.Walls", rounds=35)
    drussgt, walls = match["results"]
    share = drussgt["score"] / (drussgt["score"] + walls["score"])
    with capsys.disabled():
        print(
            f"\n{bot['name']} {bot['version']} {drussgt['score']}, Walls {walls['score']}:"
            f" {share:.1%}; {drussgt['firsts']} of 35 rounds, {match['turns']} turns,"
            f" {drussgt['skipped_turns']} skipped at {match['turn_budget_ms']} ms"
        )
    log = api.log(match, seat=0)
    assert log
    assert "Exception" not in log
    assert "\tat " not in log
    assert drussgt["outcome"] == "ok"
    assert share >= 0.9
