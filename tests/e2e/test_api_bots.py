"""Uploading, listing and downloading bots."""

import hashlib
import random
from concurrent.futures import ThreadPoolExecutor

import pytest
from harness.robots import make_jar, package_files, robot_jar
from harness.server import Client, body_of, detail_of

TALKER = "service.Talker"


def test_upload_is_new_then_known_and_never_replaced(api):
    jar = robot_jar(TALKER, "once", alone=True)
    created = api.post("bots", data=jar)
    bot = body_of(created, 201)
    assert (bot["name"], bot["version"], bot["kind"]) == (TALKER, "once", "classic")
    assert (bot["sha256"], bot["size"]) == (hashlib.sha256(jar).hexdigest(), len(jar))
    assert 0 < bot["code_size"] < 250
    assert bot["weight_class"] == "nano"
    assert api.read(created.headers["Location"])["id"] == bot["id"]

    assert body_of(api.post("bots", data=jar), 200)["id"] == bot["id"]
    other = robot_jar(TALKER, "once", {"notes.txt": "changed"})
    assert "new version" in detail_of(api.post("bots", data=other), 409)
    assert api.get(f"bots/{bot['id']}/file").content == jar


def test_racing_uploads_make_one_bot(server):
    jar = robot_jar(TALKER, "race")
    with ThreadPoolExecutor(8) as threads:
        answers = list(threads.map(lambda _: Client(server.url).post("bots", data=jar), range(8)))
    assert sorted(answer.status_code for answer in answers) == [200] * 7 + [201]
    assert len({answer.json()["id"] for answer in answers}) == 1


def test_multipart_upload_keeps_every_byte(api):
    noise = random.Random(1).randbytes(300_000) + b"\r\n--\r\n--"
    jar = robot_jar(TALKER, "form", {"noise.bin": noise})
    bot = body_of(api.post("bots", files={"anything": ("talker.jar", jar)}), 201)
    assert api.get(f"bots/{bot['id']}/file").content == jar


def test_malformed_forms_are_refused(api):
    jar = robot_jar(TALKER, "bad form")
    two_parts = api.post("bots", files={"file": ("a.jar", jar)}, data={"robot": TALKER})
    assert "several parts" in detail_of(two_parts, 400)
    unbounded = api.post("bots", data=jar, headers={"Content-Type": "multipart/form-data"})
    assert "boundary" in detail_of(unbounded, 400)
    cut = b'--xyz\r\nContent-Disposition: form-data; name="file"\r\n\r\n' + jar
    form = {"Content-Type": "multipart/form-data; boundary=xyz"}
    assert "cut off" in detail_of(api.post("bots", data=cut, headers=form), 400)
    assert api.items("bots", version="bad form") == []


def test_robot_parameter_chooses_among_several(api):
    quitter = {"service/Quitter.properties": "robot.classname=service.Quitter\nrobot.version=two\n"}
    jar = robot_jar(TALKER, "two", quitter)
    assert "service.Quitter" in detail_of(api.post("bots", data=jar), 422)
    assert "no.Such" in detail_of(api.post("bots", data=jar, params={"robot": "no.Such"}), 422)

    bots = [api.upload(jar, robot=name) for name in (TALKER, "service.Quitter")]
    match = api.play(*(bot["id"] for bot in bots), rounds=1)
    assert [row["outcome"] for row in match["results"]] == ["ok", "crashed"]


def too_new_jar():
    compiled = package_files("service")["service/Talker.class"]
    return robot_jar(
        TALKER, "new", {"service/Talker.class": compiled[:6] + b"\0\x90" + compiled[8:]}
    )


def test_bad_uploads_name_the_cause_and_store_nothing(server, idle_server, database_name):
    cases = [
        (b"", 400, "empty"),
        (b"just some text", 422, "not a jar"),
        (b"<!DOCTYPE html><html><body>Not found</body></html>", 422, "web page"),
        (make_jar({"readme.txt": "hello"}), 422, "no robot"),
        (too_new_jar(), 422, "Java 100"),
    ]
    for body, status, cause in cases:
        refusal = idle_server.api.post("bots", data=body, headers={"Idempotency-Key": "k"})
        assert cause in detail_of(refusal, status)
    counts = (
        "SELECT (SELECT count(*) FROM bot) + (SELECT count(*) FROM upload) + count(*) FROM receipt"
    )
    assert server.sql(counts, database_name) == "0"


def test_lists_filter_and_page(idle_server):
    api = idle_server.api
    talkers = [api.upload(robot_jar(TALKER, version))["id"] for version in ("1", "2", "3", "4")]
    quitter = api.upload(robot_jar("service.Quitter", "2"))["id"]

    def ids(**parameters):
        return [bot["id"] for bot in api.items("bots", **parameters)]

    assert ids() == ids(limit=1) == ids(limit=2) == [quitter, *reversed(talkers)]
    assert api.read("bots", limit=5)["next"] is None
    assert ids(name=TALKER, limit=3) == talkers[::-1]
    assert ids(version="2") == [quitter, talkers[1]]
    assert ids(search="QUIT") == [quitter]
    assert ids(search="%") == ids(name="service") == []


@pytest.mark.parametrize("version", ["1.0 beta", "'; DROP TABLE bot; --", 'a"b<c>%s'])
def test_a_version_stays_text(api, version):
    bot = api.upload(robot_jar(TALKER, version))
    assert [found["id"] for found in api.items("bots", version=version)] == [bot["id"]]
    disposition = api.get(f"bots/{bot['id']}/file").headers["Content-Disposition"]
    assert disposition.count('"') == 2
    match = api.queue(f"{TALKER} {version}", bot["id"], rounds=1)
    assert [entrant["version"] for entrant in match["entrants"]] == [version, version]
    api.post(f"matches/{match['id']}/cancel")


def test_a_team_is_one_bot_with_several_seats(api):
    [team] = api.items("bots", name="sampleteam.MyFirstTeam")
    assert team["team"]
    assert [member["droid"] for member in team["members"]].count(True) >= 1

    size = len(team["members"])
    match = api.play(team["id"], "sample.Walls", rounds=1, rules="classic")
    assert [entrant["seats"] for entrant in match["entrants"]] == [list(range(size)), [size]]
    assert [row["outcome"] for row in match["results"]] == ["ok", "ok"]
    [frame] = api.items(f"matches/{match['id']}/rounds/1/frames", to=1)
    assert len(frame["tanks"]) == size + 1

    crowd = api.post("matches", json={"bots": [team["id"]] * 20})
    assert "room for 64 tanks" in detail_of(crowd, 422)
