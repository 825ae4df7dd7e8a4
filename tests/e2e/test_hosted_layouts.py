"""What the reader makes of Tank Royale bots as people keep them. Nothing is played."""

import io
import json
import random
import zipfile

import pytest
from harness.archives import describe, write_folder
from harness.locks import Session
from harness.native import description
from harness.robots import make_jar
from harness.server import body_of
from harness.sources import java_bot, python_bot

DRIFT = description("Drift")


def read_both_ways(tmp_path, files, part="", *flags):
    """As a zip of everything, and as the folder `part` on disk. They must give the same bot."""
    write_folder(tmp_path / "all", files)
    (tmp_path / "all.zip").write_bytes(make_jar({f"x-main/{p}": c for p, c in files.items()}))
    zipped, folder = describe("--files", *flags, tmp_path / "all.zip", tmp_path / "all" / part)
    assert "error" not in zipped, zipped
    assert (zipped["name"], zipped["fingerprint"]) == (folder["name"], folder["fingerprint"])
    assert zipped.get("is_stable", True)
    return zipped


LAYOUTS = {
    "Drift/src/Drift.py": DRIFT,
    "Drift/learner.py": DRIFT | {"Drift/train.py": "Thread().start()"},
    "Drift/Main.py": description("Drift", base="Main") | {"Drift/Other.py": python_bot()},
    "Drift/b/two.py": DRIFT
    | {"Drift/Drift.sh": "exec python3 -m b.two", "Drift/a/one.py": python_bot()},
    "Drift/Drift.py": {f"Drift/.venv/{number}.py": "" for number in range(1100)},
    "Drift/bot.py": DRIFT | {"Drift/config/Drift.json": DRIFT["Drift/Drift.json"]},
}


@pytest.mark.parametrize("program", LAYOUTS)
def test_the_program_is_found_wherever_it_lies(tmp_path, program):
    bot = read_both_ways(tmp_path, LAYOUTS[program] | {program: python_bot()}, "Drift")
    assert (bot["name"], bot["programs"]) == ("Drift", [program])


def test_gradles_layout_is_built_without_its_output_its_tests_and_the_api(tmp_path):
    text = DRIFT["Drift/Drift.json"]
    files = {
        "src/main/java/own/Drift.java": java_bot("own.Drift"),
        "src/main/resources/Drift.json": text,
        "src/test/java/own/Check.java": java_bot("own.Check"),
        "build/resources/main/Drift.json": text,
        "build/big": bytes(9 << 20),
        "lib/robocode-tankroyale-bot-api-0.30.0.jar": make_jar({"a": ""}),
    }
    assert read_both_ways(tmp_path, files)["to_build"] == [
        "Drift/src/main/java/own/Drift.java",
        "Drift/src/main/resources/Drift.json",
    ]


def test_only_the_packages_that_it_imports_come_with_it(tmp_path):
    files = {f"bots/{path}": text for path, text in DRIFT.items()} | {
        "bots/Drift/Drift.py": python_bot(head="import os, common.tuning"),
        "bots/common/tuning.py": "from tables import STEP",
        "bots/private/diary.py": "",
        "tables.py": "STEP = 5",
        "os/notes.txt": "",
    }
    assert read_both_ways(tmp_path, files, "bots/Drift")["members"][0]["files"] == [
        "bots/Drift/Drift.json",
        "bots/Drift/Drift.py",
        "bots/common/tuning.py",
        "tables.py",
    ]


@pytest.mark.parametrize("written", ["Drift", "Drift 1"])
def test_a_team_finds_its_members_beside_its_folder(tmp_path, written):
    files = DRIFT | {"Drift/Drift.py": python_bot()} | description("Duo", teamMembers=[written] * 2)
    assert read_both_ways(tmp_path, files, "Duo")["programs"] == ["Drift/Drift.py"] * 2


def test_a_program_that_is_in_doubt_is_not_guessed(tmp_path):
    files = DRIFT | {"Drift/a.py": python_bot(), "Drift/b.py": python_bot()}
    [answer] = describe(write_folder(tmp_path, files))
    assert "either Drift/a.py or Drift/b.py" in answer["error"]


@pytest.mark.parametrize(
    ("extension", "language"), [("cs", "C#"), ("ts", "TypeScript"), ("kt", "Kotlin")]
)
@pytest.mark.parametrize("described", [DRIFT, {}], ids=["described", "bare"])
def test_another_language_is_named_with_the_way_to_connect(
    tmp_path, extension, language, described
):
    files = described | {f"Drift/src/Main.{extension}": "// dev.robocode.tankroyale"}
    [answer] = describe(write_folder(tmp_path, files))
    assert f"written in {language}," in answer["error"]
    assert "tankard play remote" in answer["error"]


def test_a_bot_with_no_version_gets_the_booters_and_then_numbers(api):
    first, again, second = (
        api.post("bots", data=python_bot("Counted", body=body), params={"trial": False}).json()
        for body in ("1", "1", "2")
    )
    assert (first["name"], first["version"], first["author"]) == ("Counted", "0.0.1", "unknown")
    assert (again["id"], second["version"]) == (first["id"], "1")
    with zipfile.ZipFile(io.BytesIO(api.get(f"bots/{second['id']}/file").content)) as stored:
        assert json.loads(stored.read("Counted/Counted.json"))["version"] == "1"


def test_files_in_any_places_are_read_or_refused_and_what_is_read_is_stable(tmp_path):
    chance = random.Random(16)
    pieces = {
        "Drift.json": DRIFT["Drift/Drift.json"],
        "Duo.json": description("Duo", teamMembers=["Drift"])["Duo/Duo.json"],
        "Drift.py": python_bot(head="import common"),
        "main.py": python_bot(),
        "Drift.java": java_bot(),
        "common.py": "",
        "Drift.sh": "python3 main.py",
    }
    folders = ["", "Drift/", "Drift/src/", "Duo/", "a/Drift/", "Drift/src/main/resources/"]
    for number in range(200):
        names = chance.sample(sorted(pieces), chance.randint(1, 5))
        files = {chance.choice(folders) + name: pieces[name] for name in names}
        (tmp_path / f"{number}.zip").write_bytes(make_jar(files))
    answers = describe(*sorted(tmp_path.iterdir()))
    assert sum("name" in answer for answer in answers) > 60
    assert [answer for answer in answers if not answer.get("is_stable", True)] == []


def test_a_bot_that_was_stored_with_no_fingerprint_is_known_in_other_packing(idle_server, database):
    files = DRIFT | {"Drift/Drift.py": python_bot()}
    stored = idle_server.api.upload(make_jar(files))
    with Session(database) as session:
        session.rows("UPDATE bot SET fingerprint = NULL")
    flat = make_jar({path.removeprefix("Drift/"): text for path, text in files.items()})
    assert body_of(idle_server.api.post("bots", data=flat), 200)["id"] == stored["id"]
