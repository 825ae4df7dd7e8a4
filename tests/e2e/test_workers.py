"""The queue under real worker processes that race, stop, freeze and die."""

import json
import signal
import time

import pytest
from harness import PROJECT
from harness.ladders import enter
from harness.native import bot_files, register
from harness.official_server import join
from harness.robots import make_jar, package_files, robot_jar
from harness.server import Client, Server, Worker, eventually, holding, is_alive, run_tankard

DUEL = ["sample.Walls", "sample.SpinBot"]
ROUND_ENDED = "RoundEndedEventForBot"


@pytest.fixture
def front(database):
    """A server with the samples and an empty queue, which leaves the playing to others."""
    with Server(None, "--database", database, "--workers", 0, "--samples") as running:
        running.api.post("matches/1/cancel")
        yield running.api


@pytest.fixture
def sql(server, database_name):
    return lambda statement: server.sql(statement, database_name)


def outcomes(sql):
    return sql("SELECT outcome FROM attempt ORDER BY match_id, number").split()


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
    assert outcomes(sql) == ["expired", "finished"]
    assert "lease" in sql("SELECT error FROM attempt WHERE number = 1")


def test_a_worker_frozen_past_its_lease_can_change_nothing(front, database, sql):
    match = front.queue(*DUEL, rounds=10000)
    with Worker(database, "--workers", 1, "--lease", 2) as frozen:
        front.until(match, under_way)
        frozen.freeze()
        with Worker(database, "--workers", 1, "--lease", 4) as successor:
            front.until(match, lambda m: m["attempt"] == 2 and under_way(m))
            frozen.process.send_signal(signal.SIGCONT)
            frozen.await_output(f"match {match['id']}: stopped")
            assert "stopped:" not in successor.output
            front.post(f"matches/{match['id']}/cancel")
    ended = front.wait(match)
    stored = sql("SELECT attempt, count(*), sum(turns) FROM round GROUP BY 1")
    assert stored == f"2|{ended['rounds_played']}|{ended['turns']}"
    assert outcomes(sql) == ["expired", "cancelled"]


@pytest.mark.parametrize("sigterms", [0, 2])
def test_sigint_or_a_second_sigterm_hands_the_match_back(front, database, sql, sigterms):
    match = front.queue(*DUEL, rounds=10000)
    with Worker(database, "--workers", 1) as worker:
        front.until(match, under_way)
        if sigterms:
            worker.process.terminate()
            worker.await_output("draining")
        worker.stop(signal.SIGTERM if sigterms else signal.SIGINT)
    back = front.read(f"matches/{match['id']}")
    assert (back["state"], back["attempt"], back["turns"]) == ("queued", 1, 0)
    assert front.items(f"matches/{match['id']}/rounds") == []
    assert sql("SELECT max(failures) FROM match") == "0"
    assert outcomes(sql) == ["returned"]


def test_a_draining_server_finishes_its_match_and_answers_meanwhile(front, database):
    first, second = (front.queue(*DUEL, rounds=1) for _ in range(2))
    with (
        holding(database, "LOCK entrant IN SHARE MODE") as release,
        Server(None, "--database", database, "--workers", 1, "--log-format", "json") as leaving,
    ):
        front.until(first, under_way)
        leaving.process.terminate()
        leaving.await_output("draining")
        assert leaving.api.read(f"matches/{first['id']}")["state"] == "running"
        assert leaving.api.get("/readyz").status_code == 503
        (listed,) = front.read("queue")["workers"]
        release()
        leaving.await_exit()
        lines = [json.loads(line) for line in leaving.output.splitlines() if line[:1] == "{"]
    assert [front.read(f"matches/{m['id']}")["state"] for m in (first, second)] == [
        "finished",
        "queued",
    ]
    about = [line for line in lines if line["message"].startswith("match ")]
    assert [(line["match_id"], line["attempt"]) for line in about] == [(first["id"], 1)] * 2
    assert "finished" in about[1]["message"]

    version = run_tankard("--version").stdout.split()[1]
    (attempt,) = front.items(f"matches/{first['id']}/attempts")
    expected = {"version": version, "rules_version": first["rules_version"], "error": None}
    assert attempt | expected | {"outcome": "finished", "sandbox": listed["sandbox"]} == attempt
    assert attempt["started_at"] < attempt["ended_at"]
    assert listed["sandbox"] in ("namespaces", "landlock")


def test_a_worker_frozen_with_a_ladder_locked_holds_nobody_up(front, database, sql):
    front.make("ladders", slug="pair", rules="classic", rounds=1, target_battles=0)
    enter(front, "pair", *DUEL)
    eventually(lambda: front.items("matches", ladder="pair"))
    with (
        holding(database, "LOCK result IN SHARE MODE") as release,
        Worker(database, "--workers", 1, "--lease", 2) as frozen,
    ):
        eventually(
            lambda: sql(
                "SELECT 1 FROM pg_locks WHERE relation = 'result'::regclass AND NOT granted"
            )
        )
        frozen.freeze()
        release()
        with Worker(database, "--workers", 1, "--lease", 4):
            eventually(lambda: front.items("matches", ladder="pair", state="finished"))
        frozen.process.send_signal(signal.SIGCONT)
        frozen.await_output(": stopped")
    assert outcomes(sql) == ["expired", "finished"]
    assert sql("SELECT count(*), sum(pairing.battles) FROM result, pairing") == "1|1"


def test_an_outage_longer_than_the_lease_costs_no_attempt(
    server, front, database_name, database, sql
):
    match = front.queue(*DUEL, rounds=10000)
    flags = ["--workers", 1, "--lease", 3]
    with Worker(database, *flags), Worker(database, *flags):
        front.until(match, under_way)
        server.sql(f"ALTER DATABASE {database_name} ALLOW_CONNECTIONS false")
        sessions = f"pg_stat_activity WHERE datname = '{database_name}'"
        server.sql(f"SELECT pg_terminate_backend(pid, 9000) FROM {sessions}")
        refusal = front.get("matches")
        assert (refusal.status_code, refusal.headers["Retry-After"]) == (503, "2")
        time.sleep(3.5)
        server.sql(f"ALTER DATABASE {database_name} ALLOW_CONNECTIONS true")
        played = front.read(f"matches/{match['id']}")["rounds_played"]
        eventually(lambda: sql("SELECT 1 FROM match WHERE lease_expires_at > now()"))
        assert front.until(match, lambda m: m["rounds_played"] > played + 1)["attempt"] == 1


def before_each_round_is_stored(sql, statement):
    sql(
        "CREATE FUNCTION meddle() RETURNS trigger LANGUAGE plpgsql"
        f" AS $$ BEGIN {statement}; RETURN NEW; END $$;"
        "CREATE TRIGGER meddled BEFORE INSERT ON round FOR EACH ROW EXECUTE FUNCTION meddle()"
    )


def test_the_next_round_is_played_while_one_is_stored(front, database, sql):
    before_each_round_is_stored(sql, "PERFORM pg_advisory_xact_lock(1)")
    bot = register(front, "Idler")
    match = front.queue(bot["id"], "sample.Walls", rounds=2, turn_timeout_ms=10000)
    with (
        holding(database, "DO $$ BEGIN PERFORM pg_advisory_xact_lock(1); END $$") as release,
        Server(None, "--database", database, "--workers", 1) as host,
        join(host.ws_url, "Bot", secret=bot["secret"]) as client,
    ):
        client.receive("GameStartedEventForBot")
        client.send("BotReady")
        for _ in range(2):
            while client.receive("TickEventForBot", ROUND_ENDED)["type"] != ROUND_ENDED:
                client.send("BotIntent")
        assert front.read(f"matches/{match['id']}")["rounds_played"] == 0
        release()
        assert front.wait(match)["state"] == "finished"
    assert [each["round"] for each in front.items(f"matches/{match['id']}/rounds")] == [1, 2]


@pytest.mark.parametrize("refused", [1, 2])
def test_a_round_that_cannot_be_stored_fails_its_attempt(front, database, sql, refused):
    before_each_round_is_stored(
        sql, f"IF (NEW.attempt, NEW.number) = (1, {refused}) THEN RAISE 'no room here'; END IF"
    )
    with Worker(database, "--workers", 1) as worker:
        match = front.wait(front.queue(*DUEL, rounds=2))
        worker.await_output("attempt 1 failed: .*no room here")
    assert outcomes(sql) == ["failed", "finished"]
    assert len(front.items(f"matches/{match['id']}/rounds")) == 2


def test_a_match_that_outlives_eight_leases_fails(front, database, sql):
    """Six attempts are made up, and the seventh is in the hands of a worker that is no more."""
    match = front.queue(*DUEL, rounds=10000)
    sql(f"""INSERT INTO attempt (match_id, number, worker, outcome)
            SELECT {match["id"]}, n, 'gone', CASE n WHEN 7 THEN 'running' ELSE 'expired' END
              FROM generate_series(1, 7) n;
            UPDATE match SET state = 'running', attempt = 7, started_at = now(),
                             lease_expires_at = now() WHERE state = 'queued'""")
    with Worker(database, "--workers", 1, "--lease", 2) as last:
        front.until(match, lambda m: m["attempt"] == 8)
        last.stop(signal.SIGKILL)
    with Worker(database, "--lease", 1):
        failed = front.wait(match)
    assert (failed["state"], failed["error"]) == ("failed", "its worker stopped renewing the lease")
    assert outcomes(sql) == ["expired"] * 8


def test_two_servers_feed_one_ladder_and_play_no_pairing_twice(front, database):
    flags = [None, "--database", database, "--workers", 1]
    with Server(*flags) as one, Server(*flags) as other:
        one.api.make("ladders", slug="shared", rules="classic", rounds=1, target_battles=0)
        enter(other.api, "shared", *DUEL, "sample.Fire")
        eventually(lambda: front.read("ladders/shared")["state"] == "idle")
        tables = [api.items("ladders/shared/standings") for api in (front, one.api, other.api)]
        assert all("finished" in each.output for each in (one, other))
    assert tables[0] == tables[1] == tables[2]
    assert [(row["pairings"], row["battles"]) for row in tables[0]] == [(2, 2)] * 3


def test_attempts_from_schema_7_get_their_outcomes(database, sql):
    for script in sorted((PROJECT / "schema/migrations").glob("00[1-7]_*.sql")):
        sql(script.read_text())
    sql("""CREATE TABLE migration AS SELECT generate_series(1, 7) AS version;
           INSERT INTO match (settings, rules_version, share_id, state, attempt, started_at,
                              ended_at, lease_expires_at, error)
           VALUES ('{}', '1', 1, 'finished', 4, now(), now(), NULL, NULL),
                  ('{}', '1', 1, 'running', 1, now(), NULL, now(), NULL),
                  ('{}', '1', 1, 'cancelled', 1, now(), now(), NULL, NULL),
                  ('{}', '1', 1, 'cancelled', 1, NULL, now(), NULL, NULL),
                  ('{}', '1', 1, 'failed', 1, now(), now(), NULL, 'no Java');
           INSERT INTO attempt (match_id, number, worker, error)
           SELECT id, n, 'old', CASE WHEN id = 5 OR n = 2 THEN 'no Java'
                                     WHEN n = 3 THEN 'its worker stopped renewing the lease' END
             FROM match, generate_series(1, attempt) n""")
    with Server(None, "--database", database, "--workers", 0):
        assert outcomes(sql)[:4] == ["returned", "failed", "expired", "finished"]
        assert outcomes(sql)[4:] == ["running", "cancelled", "returned", "failed"]


def test_our_failure_is_retried_then_reported(idle_server, database, sql):
    api = idle_server.api
    bot = api.upload(robot_jar("service.Talker"))
    match = api.queue(bot["id"], bot["id"])
    sql("INSERT INTO bot_name VALUES ('service.gone', 1); UPDATE bot SET name = 'service.Gone'")
    with Worker(database, "--lease", 2):
        failed = api.wait(match)
    assert (failed["state"], failed["attempt"], failed["results"]) == ("failed", 3, None)
    assert "cannot load service.Gone" in failed["error"]
    assert outcomes(sql) == ["failed"] * 3
    assert "an admin can see why" in Client(api.url, None).items("matches")[0]["error"]


def test_a_match_past_its_time_limit_is_not_retried(front, database):
    with Worker(database, "--workers", 1, "--match-time-limit", 1):
        failed = front.wait(front.queue(*DUEL, rounds=10000))
    assert (failed["state"], failed["attempt"]) == ("failed", 1)
    assert "time limit" in Client(front.url, None).read(f"matches/{failed['id']}")["error"]


def test_an_account_that_holds_every_worker_for_long_gives_one_up(front, database, sql):
    hog = front.author("hog")
    with Worker(database, "--workers", 2, "--lease", 2):
        older, newer = (hog.until(hog.queue(*DUEL, rounds=10000), under_way) for _ in range(2))
        front.queue(register(front, "Absent")["id"], DUEL[0])
        sql("UPDATE match SET started_at = started_at - interval '5 min' WHERE state = 'running'")
        sweeps = set()
        eventually(lambda: sweeps.add(sql("SELECT seen_at FROM worker")) or len(sweeps) > 4)
        assert "returned" not in outcomes(sql)  # no worker could have played that one

        front.play(*DUEL, rounds=1)
        hog.until(newer, lambda match: match["attempt"] == 2)
        assert hog.read(f"matches/{older['id']}")["attempt"] == 1
        assert outcomes(sql)[-4:] == ["running", "returned", "running", "finished"]


def test_a_worker_lends_robots_its_libraries(front, database, tmp_path):
    (tmp_path / "library.jar").write_bytes(make_jar(package_files("library")))
    borrower = front.upload(robot_jar("probe.Borrower"))
    with Worker(database, TANKARD_ROBOT_LIBRARIES=tmp_path):
        match = front.play(borrower["id"], "sample.TrackFire", rounds=1)
    assert front.log(match, seat=0).startswith("helped")


def test_a_hosted_bot_is_left_to_a_worker_that_can_contain_it(front, database, runtimes):
    bot = front.upload(make_jar(bot_files("Gunner")))["id"]
    flags = ["--workers", 1, "--bot-runtimes", runtimes]
    with Worker(database, *flags, "--sandbox", "landlock"):
        with Worker(database, *flags) as able:
            eventually(lambda: len(front.read("queue")["workers"]) == 2)
            able.freeze()
            hosted = front.queue(bot, "sample.SittingDuck", rounds=1, turn_timeout_ms=200)
            front.play(*DUEL, rounds=1)
            able.process.send_signal(signal.SIGCONT)
            assert front.wait(hosted)["state"] == "finished"
            attempts = front.items(f"matches/{hosted['id']}/attempts")
            assert [attempt["sandbox"] for attempt in attempts] == ["namespaces"]
        assert (
            "a network of its own"
            in Client(front.url, None).wait(front.queue(bot, DUEL[0]))["error"]
        )
