"""The queue under real worker processes that race, stop, freeze and die."""

import signal

import pytest
from harness.robots import make_jar, package_files, robot_jar
from harness.server import Server, Worker, eventually, is_alive

DUEL = ["sample.Walls", "sample.SpinBot"]


@pytest.fixture
def front(database):
    """A server with the samples and an empty queue, which leaves the playing to others."""
    with Server(None, "--database", database, "--workers", 0, "--samples") as running:
        running.api.post("matches/1/cancel")
        yield running.api


@pytest.fixture
def sql(server, database_name):
    return lambda statement: server.sql(statement, database_name)


def under_way(match):
    return match["rounds_played"] > 0


def test_two_workers_race_and_play_each_match_once(front, database, sql):
    with Worker(database, "--workers", 2) as one, Worker(database, "--workers", 2) as other:
        queued = [front.queue("sample.Fire", "sample.Tracker", rounds=1) for _ in range(8)]
        matches = [front.wait(match) for match in queued]
        assert {(match["state"], match["attempt"]) for match in matches} == {("finished", 1)}
        started = [worker.output.count("starting attempt") for worker in (one, other)]
    assert sum(started) == 8
    assert min(started) > 0
    assert sql("SELECT count(*), count(DISTINCT worker) FROM attempt") == "8|2"
    assert sql("SELECT count(*) FROM round") == "8"


def test_a_killed_workers_match_is_rescued(front, database, sql):
    match = front.queue(*DUEL, rounds=10000)
    with Worker(database, "--workers", 1, "--lease", 2) as doomed:
        front.until(match, under_way)
        hosts = doomed.children()
        doomed.stop(signal.SIGKILL)
    assert len(hosts) >= 2
    eventually(lambda: not any(map(is_alive, hosts)))

    sql("""UPDATE match SET settings = settings || '{"rounds": 2}'""")  # to keep the test short
    with Worker(database, "--lease", 4):
        rescued = front.wait(match)
    assert (rescued["state"], rescued["attempt"], rescued["rounds_played"]) == ("finished", 2, 2)
    assert (
        sql("SELECT attempt, count(*), sum(turns) FROM round GROUP BY 1")
        == f"2|2|{rescued['turns']}"
    )
    assert "lease" in sql("SELECT error FROM attempt WHERE number = 1")


def test_a_worker_frozen_past_its_lease_can_change_nothing(front, database, sql):
    match = front.queue(*DUEL, rounds=10000)
    with Worker(database, "--workers", 1, "--lease", 2) as frozen:
        front.until(match, under_way)
        frozen.process.send_signal(signal.SIGSTOP)
        with Worker(database, "--workers", 1, "--lease", 4) as successor:
            front.until(match, lambda m: m["attempt"] == 2 and under_way(m))
            frozen.process.send_signal(signal.SIGCONT)
            frozen.await_output(f"match {match['id']}: stopped")
            assert "stopped:" not in successor.output
            front.post(f"matches/{match['id']}/cancel")
    ended = front.wait(match)
    stored = sql("SELECT attempt, count(*), sum(turns) FROM round GROUP BY 1")
    assert stored == f"2|{ended['rounds_played']}|{ended['turns']}"


@pytest.mark.parametrize("how", [signal.SIGINT])
def test_a_signal_hands_the_match_back(front, database, sql, how):
    match = front.queue(*DUEL, rounds=10000)
    with Worker(database) as worker:
        front.until(match, under_way)
        worker.stop(how)
    back = front.read(f"matches/{match['id']}")
    assert (back["state"], back["attempt"], back["turns"]) == ("queued", 1, 0)
    assert front.items(f"matches/{match['id']}/rounds") == []
    assert sql("SELECT max(failures) FROM match") == "0"


def test_our_failure_is_retried_then_reported(idle_server, database, sql):
    api = idle_server.api
    bot = api.upload(robot_jar("service.Talker"))
    match = api.queue(bot["id"], bot["id"])
    sql("INSERT INTO bot_name VALUES ('service.gone', 1); UPDATE bot SET name = 'service.Gone'")
    with Worker(database, "--lease", 2):
        failed = api.wait(match)
    assert (failed["state"], failed["attempt"], failed["results"]) == ("failed", 3, None)
    assert "cannot load service.Gone" in failed["error"]


def test_a_worker_lends_robots_its_libraries(front, database, tmp_path):
    (tmp_path / "library.jar").write_bytes(make_jar(package_files("library")))
    borrower = front.upload(robot_jar("probe.Borrower"))
    with Worker(database, TANKARD_ROBOT_LIBRARIES=tmp_path):
        match = front.play(borrower["id"], "sample.TrackFire", rounds=1)
    assert front.log(match, seat=0).startswith("helped")
