"""A version whose trial fails does not take the place of a working one."""

import pytest
from harness.ladders import Volunteer, active_on, enter, saved_jar
from harness.robots import robot_jar
from harness.server import PATIENCE_S, Worker, client, detail_of, eventually

NAME = "service.Quitter"  # which crashes
PLACES = ("ladders/main", "tournaments/cup")


@pytest.fixture
def own(idle_server):
    """Version 1, which had no trial, has entered a ladder and a tournament beside a rival."""
    api = idle_server.api
    api.make("ladders", slug="main", preset="roborumble", paused=True)
    api.make("ladders", slug="light", parent="main", code_size_limit=10**6)
    api.make("tournaments", slug="cup")
    for name in (NAME, "probe.Idler"):
        enter_both(api, api.upload(robot_jar(name, "1")))
    return api


@pytest.fixture
def end_trial(server, database_name):
    """Stands in for a worker."""

    def end(bot, outcome):
        server.sql(
            f"""UPDATE trial SET outcome = '{outcome}' WHERE bot_id = {bot["id"]};
                UPDATE match SET state = 'finished', ended_at = now(), turn_budget_ms = 0
                 WHERE id = {bot["trial"]["match_id"]}""",
            database_name,
        )

    return end


def upload(api, version, name=NAME):
    return api.upload(robot_jar(name, version), trial=True)


def enter_both(api, bot, **fields):
    return [api.make(f"{place}/entries", bot=bot["id"], **fields) for place in PLACES]


def versions(api, name=NAME):
    """Those in the ladder's standings, in its weight class's, and in the tournament."""
    lists = ("ladders/main/standings", "ladders/light/standings", "tournaments/cup/entries")
    return [row["version"] for path in lists for row in api.items(path) if row["name"] == name]


def await_verdicts(api):
    eventually(
        lambda: not any(e["on_trial"] for place in PLACES for e in api.items(f"{place}/entries"))
    )


@pytest.mark.parametrize("outcome", ["crashed", "threw", "never_acted"])
def test_a_failed_trial_refuses_the_entry_unless_it_is_forced(own, end_trial, outcome):
    end_trial(bot := upload(own, "2"), outcome)
    for place in (*PLACES, "ladders/light"):
        refusal = detail_of(own.post(f"{place}/entries", json={"bot": NAME}), 409)
        assert f"failed its trial ({outcome})" in refusal
    assert versions(own) == ["1"] * 3
    enter_both(own, bot, force=True)
    assert versions(own) == ["2"] * 3


def test_an_entry_made_before_the_crash_is_undone(own, database):
    Volunteer(own, "main").upload(f"{NAME} 1", 3, 1, "probe.Idler 1", 1, 1)
    before = own.items("ladders/main/standings")
    bot = upload(own, "2")
    entries = enter_both(own, bot)
    assert versions(own) == ["2"] * 3
    with Worker(database, "--workers", 1):
        assert own.read(f"bots/{bot['id']}", wait=PATIENCE_S)["trial"]["outcome"] == "crashed"
    assert [entry["on_trial"] for entry in entries] == [True, True]
    await_verdicts(own)
    assert versions(own) == ["1"] * 3
    assert own.items("ladders/main/standings") == before


def test_one_that_passes_or_was_forced_or_was_never_tried_stays(own, end_trial):
    enter_both(own, passing := upload(own, "2"))
    end_trial(passing, "ok")
    await_verdicts(own)
    assert versions(own) == ["2"] * 3

    enter_both(own, untried := upload(own, "3"))
    own.make(f"matches/{untried['trial']['match_id']}/cancel")
    await_verdicts(own)
    assert versions(own) == ["3"] * 3

    enter_both(own, forced := upload(own, "4"), force=True)
    enter_both(own, newcomer := upload(own, "1", "service.Talker"))
    end_trial(forced, "crashed")
    end_trial(newcomer, "never_acted")
    await_verdicts(own)
    assert (versions(own), versions(own, "service.Talker")) == (["4"] * 3, [])


@pytest.mark.parametrize("order", [1, -1])
def test_two_broken_versions_in_a_row_give_way_to_the_working_one(own, end_trial, order):
    bots = [upload(own, version) for version in "23"]
    for bot in bots:
        enter_both(own, bot)
    for bot in bots[::order]:
        end_trial(bot, "crashed")
        eventually(lambda bot=bot: not own.read(f"ladders/main/entries/{bot['id']}")["on_trial"])
    await_verdicts(own)
    assert versions(own) == ["1"] * 3


def test_a_tournament_that_starts_meanwhile_waits_for_the_trial(own, end_trial):
    enter_both(own, bot := upload(own, "2"))
    assert own.make("tournaments/cup/start")["state"] == "running"
    assert own.items("matches", tournament="cup") == []
    end_trial(bot, "crashed")
    [match] = eventually(lambda: own.items("matches", tournament="cup"))
    assert own.items("matches", bot=f"{NAME} 1") == [match]


def test_a_key_does_not_enter_one_either(own, end_trial):
    end_trial(upload(own, "1", "service.Talker"), "threw")
    answer = Volunteer(own, "main").upload("service.Talker 1", 3, 1, "probe.Idler 1", 1, 1)
    assert "Not counted" in answer
    assert "failed its trial" in answer


def test_the_commands_say_what_happened_and_have_force(own, end_trial, tmp_path):
    jar = saved_jar(tmp_path, NAME, "2")
    end_trial(upload(own, "2"), "never_acted")
    places = ["--ladder", "main", "--tournament", "cup"]
    run = client(own, "upload", jar, *places)
    assert (run.returncode, "Trial: never acted," in run.stdout) == (1, True)
    assert f"{NAME} never acted in its trial" in run.stderr
    for command in (["upload", jar, "--no-trial"], ["import", tmp_path]):
        run = client(own, *command, "--ladder", "main")
        assert (run.returncode > 0, "--force" in run.stderr) == (True, True)
    assert versions(own) == ["1"] * 3

    assert client(own, "import", tmp_path, "--ladder", "main", "--force").returncode == 0
    assert f"{NAME} 2" in active_on(own, "main")
    assert client(own, "upload", jar, *places, "--force").returncode == 0
    assert versions(own) == ["2"] * 3


def test_a_version_that_came_without_a_trial_gets_one_when_uploaded_again(own):
    assert upload(own, "1")["trial"]["state"] == "queued"
    assert enter(own, "main", f"{NAME} 1")[0]["on_trial"]
