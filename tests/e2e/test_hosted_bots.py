"""Bots written for Tank Royale, uploaded as zips and run in the sandbox."""

import socket
import tempfile
from pathlib import Path

import pytest
from harness.archives import write_folder
from harness.marks import lengthy
from harness.native import LANGUAGES, bot_files, description
from harness.observed import export_of
from harness.play import play, tankard
from harness.robots import make_jar, robot_jar
from harness.server import PATIENCE_S, detail_of

# Turns so slow that other threads can outrun the cap, however few cores they have.
SLOW_PLAN = {"probe/Spender.data/plan": "".join(f"{turn} 40\n" for turn in range(2, 5000))}


@pytest.mark.parametrize("name", LANGUAGES)
def test_a_bot_on_the_official_api_fights_a_classic_robot(api, name):
    archive = make_jar(bot_files(name, version="hosted", authors=["A", "B"]))
    bot = api.upload(archive, wait=PATIENCE_S)
    expected = {"kind": "hosted", "name": name, "author": "A, B", "code_size": None, "online": None}
    assert bot | expected == bot
    is_kept = api.get(f"bots/{bot['id']}/file").content == archive
    assert is_kept == (bot["runtimes"] == ["python"]), "only Java is built"

    match = api.play(bot["id"], "sample.SittingDuck", rounds=2, turn_timeout_ms=200)
    own, duck = match["results"]
    assert (own["outcome"], duck["outcome"]) == ("ok", "ok")
    assert own["bullet_damage"] > 0
    assert f"{name} in round 2" in api.log(match, seat=0)

    refusal = api.post("matches", json={"bots": ["sample.Walls", bot["id"]], "rules": "classic"})
    assert "classic rules seat only classic robots" in detail_of(refusal, 422)


def test_a_syntax_error_comes_back_on_the_bots_record(api):
    files = bot_files("Gunner", version="bad") | {"Gunner/Gunner.py": "not code )"}
    bot = api.upload(make_jar(files), trial=True)
    trial = api.read(f"bots/{bot['id']}", wait=PATIENCE_S)["trial"]
    assert (trial["state"], trial["outcome"], trial["threw"]) == ("finished", "crashed", True)
    assert "SyntaxError" in trial["stack_trace"]


def test_a_team_of_droids_exchanges_messages_and_tells_no_enemy(api):
    team = bot_files("Chatter") | description("Pair", teamMembers=["Chatter", "Chatter"])
    pair, single = api.upload(make_jar(team)), api.upload(make_jar(team), robot="Chatter")
    assert (pair["name"], pair["team"], len(pair["members"])) == ("Pair", True, 2)
    match = api.play(pair["id"], single["id"], rounds=1, inactivity_turns=0, turn_timeout_ms=5000)
    heard = [api.log(match, seat=seat).splitlines() for seat in range(3)]
    assert heard[0] == ["4: 2 sent turn 3", "6: 1 sent turn 5", "6: 2 sent turn 5"]
    assert heard[1] == ["4: 1 sent turn 3"]
    assert heard[2] == ["8: 3 sent turn 7"]
    assert [each["isDroid"] for each in export_of(api, match)[0]["participants"]] == [True] * 3


def test_the_sandbox_holds(runtimes):
    with (
        tempfile.NamedTemporaryFile("w", dir="/tmp") as canary,
        socket.create_server(("127.0.0.1", 0)) as listener,
    ):
        Path(canary.name).chmod(0o644)
        targets = {"Prowler/targets": f"{canary.name} {listener.getsockname()[1]}"}
        prowler = make_jar(bot_files("Prowler") | targets)
        played = play(prowler, "sample.Fire", bot_runtimes=runtimes, robot_memory=64)
    report = dict(line.split(": ") for line in played.console(0) if ": " in line)
    for flood, cap in {"megabytes": 16, "files": 4096, "threads": 48, "memory": 64 + 768}.items():
        assert 0 < int(report.pop(flood)) <= cap, flood
    assert list(report.values()) == ["refused"] * 9
    assert 15 * 1024 < len(played.text_from("bot", 0)) <= 50_000  # the limit for one turn
    assert played.outcomes == ["crashed", "ok"]
    assert "it ended with status 0" in played.notes(0)


@lengthy
def test_a_bot_that_burns_cpu_time_forfeits(runtimes):
    bots = make_jar(bot_files("Furnace")), robot_jar("probe.Spender", extra_files=SLOW_PLAN)
    played = play(*bots, bot_runtimes=runtimes, turn_timeout=10, inactivity_turns=5000)
    assert played.outcomes == ["stalled", "ok"]
    assert "s of CPU time for" in played.notes(0)


@lengthy
def test_a_bot_that_burns_cpu_time_before_connecting_forfeits(runtimes):
    spinner = bot_files("Furnace") | {"Furnace/Furnace.py": "while True: pass"}
    played = play(make_jar(spinner), "sample.Fire", bot_runtimes=runtimes)
    assert played.outcomes == ["stalled", "ok"]
    assert "used up the 30 s of CPU time for 0 turns" in played.notes(0)


def test_a_missing_runtime_is_our_failure_and_has_a_cure(tmp_path):
    write_folder(tmp_path, bot_files("Gunner"))
    done = tankard("play", tmp_path / "Gunner", "sample.Fire", "--bot-runtimes", tmp_path)
    assert done.returncode == 1
    assert "make bot-runtimes" in done.stderr
    assert tankard("play", tmp_path / "Gunner", "sample.Fire", "--rules=classic").returncode == 2


def test_a_description_as_editors_save_it_is_read_at_any_depth(api):
    text = '\ufeff{\r\n\t"name": "Caf\u00e9 Bot",\r\n\t"version": "2", "authors": "Me"\r\n}\r\n'
    bot = api.upload(make_jar({"my bots/A/A.json": text, "my bots/A/A.py": "", "data.json": "?"}))
    assert (bot["name"], bot["version"], bot["author"]) == ("Caf\u00e9 Bot", "2", "Me")


BAD_ZIPS = {
    "A/A.json: line 2 is not valid JSON": {"A/A.json": "{\n,", "A/A.py": ""},
    "A/A.json: version must be": description("A", version=1.0) | {"A/A.py": ""},
    "A/A.json: name must be given": description("A", name="two\nlines") | {"A/A.py": ""},
    "can play as a remote bot": description("A") | {"A/A.cs": ""},
    "no -version.py": description("A", base="-version") | {"A/-version.java": ""},
    'names the member "B", which is missing': description("A", teamMembers=["B"]),
    "must list from 1 to 64": description("A", teamMembers=[]),
    "(Chatter 1, Gunner 1); name the one": bot_files("Gunner") | bot_files("Chatter"),
}


@pytest.mark.parametrize("cause", BAD_ZIPS)
def test_a_bad_zip_is_refused_with_its_cause(api, cause):
    assert cause in detail_of(api.post("bots", data=make_jar(BAD_ZIPS[cause])), 422)


def test_a_zip_past_the_limit_is_refused(api):
    large = make_jar(bot_files("Gunner") | {"Gunner/table": bytes(9 << 20)})
    assert "8 MiB" in detail_of(api.post("bots", data=large), 413)
