"""What a hosted bot is started with, what it is told, and what becomes of what it prints."""

import json
import re
import subprocess

import pytest
from harness import TANKARD
from harness.archives import write_folder
from harness.marks import lengthy
from harness.native import JAVA_API, bot_files, description, needs_java_api, running_bot
from harness.play import play, tankard
from harness.robots import make_jar
from harness.server import PATIENCE_S, Server, Worker, body_of, detail_of, eventually
from harness.sources import java_bot, python_bot

HANDLERS = """
    def on_game_started(self, e):
        at = e.initial_position
        print("start", at.x, at.y, at.direction)
        print("names", [self.get_bot_name(each) for each in (1, 2, 3)])

    def on_team_message(self, e):
        print("batch", list(e.message.messages))

    def on_round_ended(self, e):
        print("round ended", e.round_number)

    def on_game_ended(self, e):
        print("game ended", end="")
"""


def test_a_team_is_started_as_the_booter_would_and_told_all_that_the_api_reads(runtimes):
    head = """import json, os, numpy
from common.tuning import STEP
print("boot", STEP + json.load(open("owl.json"))["own"], numpy.ones((9, 9)).dot(numpy.ones(9))[0])
print([os.environ[name] for name in ("BOT_NAME", "BOT_AUTHORS", "BOT_GAME_TYPES", "TEAM_NAME")])"""
    body = "self.broadcast_team_message_batch([1, 2]); print('at', self.x, self.y, self.direction)"
    older = {"name": "Night Owl", "version": "2", "author": "A, B", "gameTypes": "1v1,melee"}
    files = description("Duo", teamMembers=["Night Owl 2"] * 2) | {
        "owl/owl.json": "\ufeff" + json.dumps(older | {"own": 1}),
        "owl/src/owl.py": python_bot("Owl", head, body, HANDLERS),
        "common/tuning.py": "STEP = 7",
    }
    played = play(
        make_jar(files),
        "sample.Fire",
        bot_runtimes=runtimes,
        rounds=2,
        inactivity_turns=0,
        turn_timeout=2000,
    )
    console = played.console(0)
    assert console[:2] == ["boot 8 9.0", "['Night Owl', 'A, B', '1v1, melee', 'Duo']"]
    assert "names ['Night Owl 2 (1)', 'Night Owl 2 (2)', None]" in console
    assert "batch [1, 2]" in console
    told, found = (
        next(
            [float(word) for word in line.split()[1:]] for line in console if line.startswith(kind)
        )
        for kind in ("start ", "at ")
    )
    assert told == pytest.approx(found)
    endings = [line for line in console if "ended" in line]
    assert endings == ["round ended 1", "round ended 2", "game ended"]


def test_a_bot_may_print_much_and_is_heard_as_it_dies(runtimes):
    members = """
    def on_tick(self, e):
        print("x" * 300)

    def on_death(self, e):
        print("dying")
"""
    talker = make_jar({"Talker.py": python_bot("Talker", members=members)})
    played = play(talker, "sample.Walls", bot_runtimes=runtimes, seed=1, turn_timeout=2000)
    assert played.outcomes == ["ok", "ok"]
    assert played.console(0).count("x" * 300) > 100
    assert played.console(0).count("dying") == 1


ASYNC_BOT = python_bot("Waiter").replace("def run", "async def run")


@pytest.mark.parametrize(
    ("source", "outcome", "words"),
    [
        (ASYNC_BOT, "never_acted", "Remove each `async` and `await`"),
        (python_bot("Heavy", "import torch"), "crashed", "torch is not installed here"),
        (python_bot("Heavier", "import scipy"), "crashed", "bots may import numpy."),
        (python_bot("Typo", body="self.ahead(1)"), "threw", "It threw: AttributeError"),
    ],
    ids=["async", "module", "what there is", "exception"],
)
def test_a_trial_says_what_is_wrong(api, source, outcome, words):
    trial = api.read(f"bots/{api.upload(source, trial=True)['id']}", wait=PATIENCE_S)["trial"]
    assert (trial["outcome"], words in trial["notes"]) == (outcome, True), trial


@needs_java_api
def test_java_in_several_files_is_built_once(api):
    files = {
        "Split/src/main/resources/Split.json": description("Split", authors="A, B")[
            "Split/Split.json"
        ],
        "Split/src/main/java/own/Main.java": java_bot("own.Main", "System.out.println(Aid.SAYS);"),
        "Split/src/main/java/own/Aid.java": 'package own; class Aid { static String SAYS = "é"; }',
    }
    build = body_of(api.post("bots", data=make_jar(files), params={"trial": False}), 202)
    bot = api.read(f"builds/{build['id']}", wait=PATIENCE_S)["bot_id"]
    match = api.play(bot, "sample.Fire", rounds=1, turn_timeout_ms=2000)
    assert api.log(match, seat=0).splitlines()[-1] == "é"


@needs_java_api
@pytest.mark.parametrize("color", ["Color.BLUE", "java.awt.Color.BLUE"])
def test_a_bot_for_an_older_java_api_is_told_what_to_write(runtimes, tmp_path, color):
    write_folder(tmp_path, {"Teal.java": java_bot("Teal", f"setBodyColor({color});")})
    run = tankard("play", tmp_path / "Teal.java", "sample.Fire", "--bot-runtimes", runtimes)
    assert run.returncode == 2
    assert "Teal.java:10:" in run.stderr
    assert "Import dev.robocode.tankroyale.botapi.graphics.Color" in run.stderr


@lengthy
def test_a_match_waits_for_a_worker_with_its_runtime_and_fails_if_none_comes(
    database, runtimes, tmp_path
):
    flags = ["--database", database, "--workers", 1]
    with Server(None, *flags, "--samples", "--bot-runtimes", tmp_path, "--absence", 1) as server:
        api = server.api
        eventually(lambda: api.read("queue")["workers"])
        assert [each["workers"] for each in api.items("runtimes")] == [0, 0]
        assert "cannot be built" in detail_of(api.post("bots", data=java_bot()), 409)
        bot = api.upload(make_jar(bot_files("Gunner")))
        assert "has the Bot API for python" in bot["notice"]
        lost = api.wait(api.queue(bot["id"], "sample.SittingDuck"))
        assert (lost["state"], lost["attempt"]) == ("failed", 0)
        assert "no worker has had the Bot API for python" in lost["error"]

        with Worker(database, "--workers", 1, "--bot-runtimes", runtimes) as able:
            eventually(lambda: len(api.read("queue")["workers"]) == 2)
            python, java = api.items("runtimes")
            assert (python["api_version"], java["workers"]) == ("1.4.0", int(bool(JAVA_API)))
            assert [package["name"] for package in python["packages"]] == ["numpy"]
            match = api.play(bot["id"], "sample.SittingDuck", rounds=1, inactivity_turns=0)
            [attempt] = api.items(f"matches/{match['id']}/attempts")
            assert attempt["worker"].endswith(f":{able.process.pid}")


def test_play_waits_for_a_remote_bot_that_has_the_secret(runtimes):
    command = [TANKARD, "play", "remote", "sample.SittingDuck", "--rounds=1", "--json"]
    command.append("--inactivity-turns=0")
    with subprocess.Popen(
        command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True
    ) as run:
        try:
            told = "".join(run.stderr.readline() for _ in range(3))
            url, secret = re.search(r"SERVER_URL=(.*)\nSERVER_SECRET=(.*)", told).groups()
            with running_bot("Gunner", url, "wrong", runtimes):
                assert "SERVER_SECRET is not" in run.stderr.readline()
            with running_bot("Gunner", url, secret, runtimes):
                match = json.loads(run.communicate(timeout=PATIENCE_S)[0])
        finally:
            run.kill()
    assert [(row["name"], row["outcome"]) for row in match["results"]] == [
        ("Gunner", "ok"),
        ("sample.SittingDuck", "ok"),
    ]
