"""The trial match that follows an upload."""

import pytest
from harness import PROJECT
from harness.marks import lengthy
from harness.native import bot_files
from harness.robots import make_jar, robot_jar
from harness.server import PATIENCE_S, Client, Server, Worker, body_of, detail_of


def tried(api, name):
    bot = api.upload(robot_jar(name, "on trial"), trial=True)
    assert (bot["trial"]["state"], bot["trial"]["outcome"]) == ("queued", None)
    return api.read(f"bots/{bot['id']}", wait=PATIENCE_S)


def test_a_sound_robot_passes(api):
    trial = tried(api, "probe.Gambler")["trial"]
    expected = {"state": "finished", "outcome": "ok", "threw": False, "stack_trace": None}
    assert trial | expected == trial
    assert trial["turns"] == api.read(f"matches/{trial['match_id']}")["turns"] > 0


def test_the_record_has_the_stack_trace_and_skipped_turns(server, api):
    bot = tried(api, "service.Fumbler")
    trial = bot["trial"]
    assert (trial["outcome"], trial["threw"]) == ("threw", True)
    assert trial["stack_trace"].startswith(
        "java.lang.IllegalStateException: second round\n\tat service.Fumbler.run(Fumbler.java:15)\n"
    )
    assert trial["skipped_turns"] > 0
    assert trial["notes"].count("Disabled for the rest of the round") == 1
    assert api.items("bots", name=bot["name"], version=bot["version"]) == [bot]

    public = Client(server.url, None).read(f"bots/{bot['id']}")["trial"]
    assert public == {k: v for k, v in trial.items() if k not in ("stack_trace", "notes")}


def test_a_robot_that_throws_at_once_or_never_acts_does_not_pass(api):
    assert tried(api, "service.Thrower")["trial"]["outcome"] == "threw"
    assert tried(api, "probe.Idler")["trial"]["outcome"] == "never_acted"


@pytest.mark.parametrize(
    ("outcome", "fault", "at"),
    [
        pytest.param("threw", "1 / 0", 1, marks=lengthy),
        ("threw", "1 / 0", 20),
        pytest.param("never_acted", "return", 1, marks=lengthy),
    ],
)
def test_nor_does_a_hosted_bot(api, outcome, fault, at):
    files = bot_files("Gunner", version=f"{outcome} at {at}")
    loop = "while self.running:\n"
    faulty_loop = f"{loop}            if self.turn_number >= {at}: {fault}\n"
    files["Gunner/Gunner.py"] = files["Gunner/Gunner.py"].replace(loop, faulty_loop)
    bot = api.upload(make_jar(files), trial=True)
    assert api.read(f"bots/{bot['id']}", wait=PATIENCE_S)["trial"]["outcome"] == outcome


def test_a_crash_is_explained(api):
    trial = tried(api, "service.Quitter")["trial"]
    assert trial["outcome"] == "crashed"
    assert "Forfeits the match as crashed" in trial["notes"]


def test_trials_keep_out_of_the_way(idle_server, database):
    api = idle_server.api
    jar = robot_jar("service.Quitter")
    bot = body_of(api.post("bots", data=jar), 201)
    assert body_of(api.post("bots", data=jar), 200) == bot
    assert api.upload(robot_jar("service.Talker"), trial=False)["trial"] is None
    assert "trial must be" in detail_of(api.post("bots?trial=maybe", data=jar), 400)
    assert api.items("matches") == api.items("matches", bot=bot["id"]) == []

    requested = api.queue(bot["id"], bot["id"], rounds=1)
    with Worker(database, "--workers", 1):
        trial = api.wait({"id": bot["trial"]["match_id"]})
    assert api.wait(requested)["ended_at"] <= trial["started_at"]
    assert [match["id"] for match in api.items("matches")] == [requested["id"]]


def test_a_database_from_before_trials_is_upgraded(server, database, database_name):
    server.sql(
        (PROJECT / "schema/migrations/001_bots_and_matches.sql").read_text()
        + """
        CREATE TABLE migration AS SELECT 1 AS version, now() AS applied_at;
        INSERT INTO upload VALUES (sha256('jar'), 'jar');
        INSERT INTO bot VALUES (DEFAULT, 'old.Bot', '1', 'classic', false,
            '[{"name": "old.Bot", "version": "1", "advanced": true, "droid": false,
               "sentry": false}]', '', '', '', 1, sha256('jar'));
        INSERT INTO match (settings, rules_version) VALUES ('{"seed": 1}', '1');
        INSERT INTO entrant VALUES (1, 0, 1), (1, 1, 1)""",
        database_name,
    )
    with Server(None, "--database", database, "--workers", 0) as upgraded:
        assert upgraded.api.read("bots/1", wait=PATIENCE_S)["trial"] is None
        assert [match["seed"] for match in upgraded.api.items("matches")] == [1]
