"""Metrics, probes, the log, and how long replays are kept."""

import json

import pytest
from harness.ladders import Volunteer
from harness.robots import robot_jar
from harness.server import Client, Server, detail_of, eventually, run_tankard
from prometheus_client.parser import text_string_to_metric_families


def metrics_of(api):
    return {
        (sample.name, *sample.labels.values()) if sample.labels else sample.name: sample.value
        for family in text_string_to_metric_families(api.get("/metrics").text)
        for sample in family.samples
    }


def cut_off(server, database_name):
    server.sql(f"ALTER DATABASE {database_name} ALLOW_CONNECTIONS false")
    server.sql(
        "SELECT pg_terminate_backend(pid, 60000) FROM pg_stat_activity"
        f" WHERE datname = '{database_name}'"
    )


def test_metrics_and_probes_follow_the_queue_and_the_database(server, idle_server, database_name):
    api, anyone = idle_server.api, Client(idle_server.url, None)
    bot = api.upload(robot_jar("service.Talker"))["id"]
    for _ in range(3):
        api.queue(bot, bot)
    api.post("matches/1/cancel")
    api.get("matches/99")
    metrics = metrics_of(anyone)
    assert (metrics["tankard_queue_depth"], metrics["tankard_matches_running"]) == (2, 0)
    assert metrics["tankard_http_requests_total", "202"] == 3
    assert metrics["tankard_http_requests_total", "404"] == 1
    assert metrics["tankard_http_request_duration_seconds_bucket", "+Inf"] == 6
    assert min(metrics["process_resident_memory_bytes"], metrics["tankard_database_bytes"]) > 1e6
    assert anyone.read("/readyz") == {"status": "ok"}

    cut_off(server, database_name)
    assert anyone.read("/healthz") == {"status": "ok"}
    assert "database" in detail_of(anyone.get("/readyz"), 503)
    metrics = metrics_of(anyone)
    assert metrics["tankard_database_up"] == 0
    assert "tankard_queue_depth" not in metrics


def test_log_lines_are_json_with_their_request_and_match_and_no_key(
    server, database, database_name
):
    flags = ["--log-format", "json", "--log-requests", "--trusted-proxy", "127.0.0.1"]
    with Server(None, "--database", database, "--samples", *flags) as own:
        own.api.make("ladders", slug="main", preset="roborumble")
        key = Volunteer(own.api, "main").key
        own.api.get(f"/rumble/{key}/Participants")
        for mistyped in ("/Rumble", "//rumble", "/ladders/rumble", "/api/v1/ladders"):
            own.api.session.get(f"{own.url}{mistyped}/{key}/Participants")
            own.api.session.get(f"{own.url}{mistyped}/{key}")
        own.api.get('accounts/"%0A{}')
        own.api.wait({"id": 1})
        own.await_output('"attempt":1')
        metrics = metrics_of(own.api)
        assert (metrics["tankard_matches_finished_recently"], metrics["tankard_workers"]) == (1, 1)

        headers = {"X-Request-Id": "from-proxy", "X-Forwarded-For": "192.0.2.1"}
        own.api.request("GET", "matches/1", headers=headers)
        cut_off(server, database_name)
        failed = own.api.request("GET", "matches/1", headers={"X-Request-Id": 'no "good"'})
        lines = [json.loads(line) for line in own.output.splitlines() if line.startswith("{")]
        assert key not in own.output

    def about(request_id):
        return next(line for line in lines if line.get("request_id") == request_id)

    assert about("from-proxy")["message"].startswith("192.0.2.1 GET /api/v1/matches/1: 200 in")
    error = about(failed.headers["X-Request-Id"])
    assert (error["level"], error["match_id"]) == ("error", 1)
    assert len(error["request_id"]) == 16
    assert any(line.get("attempt") == 1 and line["match_id"] == 1 for line in lines)


def test_replays_are_pruned_by_age_and_by_size_but_results_and_pins_stay(
    server, database, database_name
):
    def pruned_under(*flags):
        with Server(None, "--database", database, "--workers", 0, *flags) as own:
            own.await_output("pruned the replays")
            return [match["id"] for match in own.api.items("matches") if match["pruned"]]

    with Server(None, "--database", database) as own:
        api = own.api
        bot = api.upload(robot_jar("service.Talker"))["id"]
        queued = [api.queue(bot, bot, rounds=1, seed=1, turn_budget_ms=0) for _ in range(6)]
        results = [api.wait(match)["results"] for match in queued]
        rounds = api.items("matches/2/rounds")
        for number in (1, 2):
            assert api.request("PUT", f"matches/{number}/pin").status_code == 204
        assert "pinned" in detail_of(api.delete("matches/1/replay"), 409)
        api.delete("matches/2/pin")
        assert [match["id"] for match in api.items("matches") if match["pinned"]] == [1]
    server.sql("UPDATE match SET ended_at = now() - (6.5 - id) * interval '1 day'", database_name)

    assert pruned_under("--keep-days", 4) == [2]
    size = server.sql(
        "SELECT pg_column_size(recording) + pg_column_size(log) FROM round WHERE match_id = 6",
        database_name,
    )
    assert pruned_under("--keep-size", f"{2.5 * int(size) / 1e9:.9f}") == [4, 3, 2]

    with Server(None, "--database", database, "--workers", 0) as own:
        api = own.api
        assert [api.wait(match)["results"] for match in queued] == results
        assert api.items("matches/2/rounds") == rounds
        assert api.items("matches/1/rounds/1/frames") == api.items("matches/6/rounds/1/frames")
        assert api.log({"id": 1}) != ""
        for path in ("rounds/1/frames", "rounds/1/layers", "logs", "replay.battle.gz"):
            assert "pruned" in detail_of(api.get(f"matches/2/{path}"), 410)
        assert api.request("PUT", "matches/2/pin").status_code == 410


def test_a_backlog_of_replays_is_pruned_without_waiting(server, database, database_name):
    with Server(None, "--database", database, "--workers", 0):
        server.sql(
            """INSERT INTO match (state, settings, rules_version, ended_at, purpose, share_id)
               SELECT 'cancelled', '{}', '', now() - n * interval '1 hour', 'requested', share_id
                 FROM account, generate_series(100, 1299) n""",
            database_name,
        )
    flags = ["--database", database, "--workers", 0, "--keep-days", 1, "--keep-size", 1]
    with Server(None, *flags), Server(None, *flags):
        count = "SELECT count(*) FROM match WHERE pruned_at IS NULL"
        eventually(lambda: server.sql(count, database_name) == "0")


@pytest.mark.parametrize("size", ["0", "-1", "10G", "1e30"])
def test_a_wrong_size_budget_is_refused(size):
    run = run_tankard("serve", "--keep-size", size)
    assert (run.returncode, "gigabytes" in run.stderr) == (2, True)
