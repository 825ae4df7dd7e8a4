"""Robots that keep their data directory from match to match."""

import io
import re
import zipfile

from harness.ladders import enter
from harness.play import play, tankard
from harness.robots import robot_jar
from harness.server import PATIENCE_S, Server, Worker, eventually, run_tankard

MARKS = "probe/Learner.data/marks"


def learner(version, **options):
    return robot_jar("probe.Learner", version, alone=True, **options)


def remembered(api, bot, **source):
    """In each finished match, oldest first."""
    counts = []
    for match in reversed(api.items("matches", state="finished", bot=bot, **source)):
        counts += map(int, re.findall(r"remembers (\d+)", api.log(match)))
    return counts


def test_play_keeps_data_in_a_folder_or_says_that_it_is_lost(tmp_path):
    seeded = learner("1", extra_files={MARKS: b"++", "probe/Learner.data/table": bytes(1000)})
    for count in (2, 3):
        played = play(seeded, "sample.Fire", rules="classic", memory=tmp_path / "memory")
        assert played.console(0)[0] == f"remembers {count}"
    saved = [path for path in (tmp_path / "memory").rglob("*") if path.is_file()]
    assert saved == [tmp_path / "memory/probe.Learner_1" / MARKS]

    (tmp_path / "2.jar").write_bytes(learner("2"))
    duel = ["play", "--rounds", 1, "--turn-budget", "off", tmp_path / "2.jar", "sample.Fire"]
    assert "probe.Learner saved 1 bytes of data, which are discarded" in tankard(*duel).stderr
    assert tankard(*duel, "--memory", tmp_path / "2.jar").returncode == 2


def test_each_match_of_a_batch_with_memory_follows_from_the_last(api):
    ann = api.author("learning-ann")
    bot = ann.upload(learner("batch"), private=True)["id"]
    order = {"bots": [bot], "opponents": ["sample.Fire"], "rounds": 1}
    batches = [
        ann.make("batches", **order, repeats=n, memory=on) for n, on in ((3, True), (2, False))
    ]
    for batch, counts in zip(batches, ([0, 1, 2], [0, 0]), strict=True):
        assert ann.read(f"batches/{batch['id']}", wait=PATIENCE_S)["matches"]["failed"] == 0
        assert remembered(ann, bot, batch=batch["id"]) == counts

    (memory,) = ann.items(f"bots/{bot}/memories")
    assert memory["batch_id"] == batches[0]["id"]
    with zipfile.ZipFile(
        io.BytesIO(ann.get(f"bots/{bot}/memories/{memory['id']}").content)
    ) as files:
        assert {name: files.read(name) for name in files.namelist()} == {MARKS: b"+++"}


def test_a_worker_alone_feeds_a_ladder_whose_robots_learn(server, database_name, database):
    role = f"{database_name}_worker"
    server.sql(f"CREATE ROLE {role} LOGIN")
    assert run_tankard("grant", "--database", database, role).returncode == 0

    def play_without_server(battles):
        server.sql("UPDATE ladder SET fed_until = now()", database_name)
        with Worker(server.database(database_name, role), "--workers", 1) as worker:
            done = "SELECT count(*) FROM result, ladder WHERE activity = 'idle'"
            eventually(
                lambda: server.sql(done, database_name) == str(battles) or "error" in worker.output
            )
            assert "error" not in worker.output

    flags = ["--database", database, "--workers", 0]
    with Server(None, *flags) as first:
        bots = [first.api.upload(jar)["id"] for jar in (learner("1"), robot_jar("probe.Idler"))]
        assert not first.api.make("ladders", slug="plain")["memory"]
        made = first.api.make(
            "ladders", slug="main", preset="roborumble", rounds=1, target_battles=4
        )
        assert made["memory"]
        enter(first.api, "main", *bots)
    play_without_server(4)

    with Server(None, *flags) as second:
        api = second.api
        assert remembered(api, bots[0]) == [0, 1, 2, 3]
        (memory,) = api.items(f"bots/{bots[0]}/memories")
        assert api.delete(f"bots/{bots[0]}/memories/{memory['id']}").ok
        assert api.items(f"bots/{bots[0]}/memories") == []
        assert api.patch("ladders/main", target_battles=6).json()["memory"]
        with Worker(database, "--workers", 1):
            eventually(lambda: api.read("ladders/main")["state"] == "idle")
        assert remembered(api, bots[0]) == [0, 1, 2, 3, 0, 1]
