"""What the reader makes of source files and projects, as folders and as zips. Nothing is built."""

import random

import pytest
from harness import ROBOCODE_JAR
from harness.archives import classes, describe, described, write_folder
from harness.robots import make_jar
from harness.sources import greeter, helper, robot

PACER = "java/school/Pacer.java"
DESCRIPTION = "resources/school/Pacer.properties"


def below(folder, files):
    return {f"{folder}/{path}": content for path, content in files.items()}


@pytest.fixture
def read(tmp_path):
    """It insists that the folder and its zips agree, and that the result reads as itself."""
    numbers = iter(range(1000))

    def read_project(files, *flags):
        home = tmp_path / str(next(numbers))
        write_folder(home / "project", files)
        (home / "flat.zip").write_bytes(make_jar(files))
        (home / "wrapped.zip").write_bytes(make_jar(below("project-main", files)))
        answers = describe(*flags, home / "project", home / "flat.zip", home / "wrapped.zip")
        for field in ("name", "version", "fingerprint", "too_large"):
            assert len({answer.get(field) for answer in answers}) == 1, answers
        assert all(answer.get("is_stable", True) for answer in answers)
        return answers[0]

    return read_project


def labels(answer):
    return [f"{choice['name']} {choice['version']}".strip() for choice in answer["choices"]]


LAYOUTS = {
    "alone": {"Pacer.java": robot()},
    "misnamed": {"hand-in (2).JAVA": robot()},
    "in the wrong folder": {"src/other/Pacer.java": robot()},
    "Maven": {
        "pom.xml": "<project/>",
        "src/main/java/school/Pacer.java": robot(),
        "src/test/java/school/Dummy.java": robot("school.Dummy"),
        "src/test/java/PacerTest.java": "class PacerTest { @org.junit.Test void moves() {} }",
    },
    "Eclipse, with stale classes": {"src/school/Pacer.java": robot(), ".classpath": ""}
    | {"bin/school/Pacer (1).class": b"", ".git/objects/Other.java": robot("Other")},
    "beside broken files": {
        "school/Pacer.java": robot(),
        "school/Broken.java": "package school; class Broken { int",
        "node_modules/a/Other.java": robot("Other"),
    },
    "beside the samples": {
        "robots/school/Pacer.java": robot(),
        "robots/sample/Walls.java": robot("sample.Walls"),
        "robots/sampleteam/MyFirstTeam.team": "team.members=sampleteam.MyFirstLeader",
    },
    "beside tests in its own folders": {
        "src/school/Pacer.java": robot(),
        "src/school/Bed.java": robot("school.Bed", parent="robocode.control.testing.RobotTestBed"),
        "src/school/Check.java": robot("school.Check", imports="import org.junit.Test;"),
    },
    "beside Robocode's source": {
        "src/school/Pacer.java": robot(),
        "lib/robocode.tests.robots/src/main/java/tested/Ahead.java": robot("tested.Ahead"),
        "lib/robocode.dotnet.samples/src/Cs/Team.team": "team.members=Cs.Leader",
    },
    "twice": {"a/school/Pacer.java": robot(), "backup/school/Pacer.java": robot()},
    "with a byte order mark": {"Pacer.java": robot().encode("utf-8-sig")},
    "in UTF-16": {"Pacer.java": robot().encode("utf-16")},
}


@pytest.mark.parametrize("layout", LAYOUTS)
def test_every_layout_gives_the_same_robot(read, layout):
    bot = read(LAYOUTS[layout])
    assert (bot["name"], bot["to_build"]) == ("school.Pacer", [PACER, DESCRIPTION])
    assert not bot.get("notice")
    assert bot["fingerprint"] == read(LAYOUTS["alone"])["fingerprint"]


def test_a_copy_of_the_engine_is_neither_a_bot_nor_a_library(read):
    engine = {"lib/robocode.jar": ROBOCODE_JAR.read_bytes()}
    assert read({"src/school/Pacer.java": robot()} | engine)["to_build"] == [PACER, DESCRIPTION]
    assert read(below("bin", classes("Leader")) | engine)["name"] == "packed.Leader"


def test_ones_own_robot_in_the_package_sample_is_no_sample(read):
    files = {"Walls.java": robot("sample.Walls"), "Mine.java": robot("sample.Mine")}
    assert read(files)["name"] == "sample.Mine"
    assert read({"Walls.java": robot("sample.Walls")})["name"] == "sample.Walls"


def test_a_robot_is_found_by_what_it_extends(read):
    files = {
        "Base.java": "package core; import robocode.*; "
        "public abstract class Base<T extends Number> "
        "extends AdvancedRobot {}",
        "Pacer.java": '/* class Fake extends Robot {} */ @SuppressWarnings("class")\n'.join(
            robot(imports="import core.*;|", parent="Base<Integer>").split("|")
        ),
        "Gun.java": "package school; public class Gun extends robocode.Robot "
        "{ public Gun(int a) {} }",
        "Mouse.java": "import java.awt.Robot; public class Mouse extends Robot {}",
    }
    bot = read(files)
    assert bot["name"] == "school.Pacer"
    assert "java/core/Base.java" in bot["to_build"]


def test_only_what_the_robot_mentions_is_taken(read):
    files = {
        "src/school/Pacer.java": robot(body="tools.Aim.greet(); // not Secret"),
        "src/school/Secret.java": helper("school.Secret"),
        "src/tools/Aim.java": helper("tools.Aim", "Maths maths;"),
        "src/tools/Maths.java": helper("tools.Maths"),
        "src/other/Aim.java": helper("other.Aim"),
        "src/school/Pacer.data/weights.bin": "1",
        "src/school/Other.data/weights.bin": "2",
        "src/school/table.txt": "3",
        "README.md": "4",
    }
    assert read(files)["to_build"] == [
        PACER,
        "java/tools/Aim.java",
        "java/tools/Maths.java",
        "resources/school/Pacer.data/weights.bin",
        DESCRIPTION,
        "resources/school/table.txt",
    ]


def test_a_library_is_taken_only_if_it_is_used(read):
    library = {"lib/helper.jar": make_jar(classes("Helper") | {"packed/words.txt": "x"})}
    assert read({"Pacer.java": robot()} | library)["to_build"] == [PACER, DESCRIPTION]
    taken = read({"Pacer.java": robot(body="packed.Helper helper;")} | library)["to_build"]
    assert {"classes/packed/Helper.class", "resources/packed/words.txt"} <= set(taken)


@pytest.mark.parametrize(("written", "version"), [("2.5", "2.5"), ("${project.version}", "")])
def test_mavens_resources_give_the_version(read, written, version):
    files = {
        "src/main/java/school/Pacer.java": robot(),
        "src/main/resources/school/Pacer.properties": f"robot.version={written}",
        "src/main/resources/tuning.txt": "",
    }
    bot = read(files)
    assert (bot["version"], "resources/tuning.txt" in bot["to_build"]) == (version, True)


def test_compiled_projects_need_no_properties_and_no_build(read):
    bot = read(below("out/production/x", classes("Plain", "Helper")))
    assert (bot["name"], bot["kind"]) == ("packed.Plain", "robot")
    misnamed = {"Leader (1).class": classes("Leader")["packed/Leader.class"]}
    assert read(misnamed)["name"] == "packed.Leader"


def test_source_beats_classes_except_in_a_packaged_jar_that_can_play(read, tmp_path):
    files = classes("Leader") | described("Leader") | {"packed/Leader.java": robot("packed.Leader")}
    assert "to_build" in read(files)
    jar = make_jar(files)
    (tmp_path / "a.jar").write_bytes(jar)
    assert describe("--java", 17, tmp_path / "a.jar")[0]["kind"] == "robot"
    assert "to_build" in describe("--java", 8, tmp_path / "a.jar")[0]


def test_several_bots_are_listed_with_versions_and_each_can_be_chosen(read):
    jars = {
        f"release/packed.Plain_{version}.jar": make_jar(
            classes("Plain", "Helper") | described("Plain", version)
        )
        for version in ("1.0", "1.1")
    }
    assert labels(read(jars)) == ["packed.Plain 1.0", "packed.Plain 1.1"]
    assert read(jars, "--robot", "packed.Plain 1.1")["version"] == "1.1"

    sources = {"a/Pacer.java": robot(), "b/Pacer.java": robot(body=";"), "Ram.java": robot("Ram")}
    refusal = read(sources)
    assert "Ram, school.Pacer in a/Pacer.java, school.Pacer in b/Pacer.java" in refusal["error"]
    assert [choice["robot"] for choice in refusal["choices"]] == [
        "Ram",
        "a/Pacer.java",
        "b/Pacer.java",
    ]


def test_what_is_passed_over_is_named(read):
    files = {"Pacer.java": robot(), "packed.Leader_1.0.jar": make_jar(classes("Leader"))}
    assert read(files)["notice"].endswith("passed over packed.Leader_1.0.jar.")
    assert read(files, "--robot", "packed.Leader")["name"] == "packed.Leader"


def test_a_team_stands_for_its_members_but_not_for_others(read):
    team = {"src/club/Pair.team": "team.members=club.Lead*,packed.Plain 1.0"}
    members = {
        "src/club/Lead.java": robot("club.Lead", parent="robocode.TeamRobot"),
        "packed.Plain_1.0.jar": make_jar(classes("Plain", "Helper") | described("Plain")),
    }
    bot = read(team | members)
    assert (bot["name"], "jars/packed.Plain_1.0.jar" in bot["to_build"]) == ("club.Pair", True)
    assert labels(read(team | members | {"Ram.java": robot("Ram")})) == [
        "Ram",
        "club.Lead",
        "club.Pair",
    ]
    assert "member club.Lead, which is missing" in read(team)["error"]


def test_a_tank_royale_team_hides_only_its_own_members(read):
    def bot(name, members=""):
        text = f'{{"name": "{name}", "version": "1"{members}}}'
        return {f"{name}/{name}.json": text, f"{name}/{name}.py": ""}

    team = bot("Demo") | bot("Duo", ', "teamMembers": ["Demo", "Demo"]')
    assert read(team)["name"] == "Duo"
    assert labels(read(team | bot("Mine"))) == ["Demo 1", "Duo 1", "Mine 1"]


def test_a_zip_inside_a_zip_is_opened(read):
    assert read({"alice.zip": make_jar({"src/Pacer.java": robot()})})["name"] == "school.Pacer"


@pytest.mark.parametrize(
    ("path", "text", "words"),
    [
        ("Pacer.kt", "class Pacer : robocode.Robot() { override fun run() {} }", "Kotlin"),
        ("Pacer.scala", "class Pacer extends robocode.Robot { override def run() {} }", "Scala"),
        ("Pacer.cs", "using Robocode; public class Pacer : Robot {}", "C#"),
    ],
)
def test_another_language_is_named_even_without_the_files_name(read, tmp_path, path, text, words):
    assert f"this is {words}" in read({f"src/{path}": text})["error"]
    (tmp_path / "body").write_text(text)
    if words != "Scala":  # which is so like Java that only the compiler can tell
        assert f"this is {words}" in describe(tmp_path / "body")[0]["error"]


def test_ignored_folders_count_against_no_limit(tmp_path):
    junk = {f"node_modules/{n}": "" for n in range(25000)} | {".git/pack": bytes(70 << 20)}
    (tmp_path / "big.zip").write_bytes(make_jar({"Pacer.java": robot()} | junk))
    assert describe(tmp_path / "big.zip")[0]["name"] == "school.Pacer"


def test_too_much_source_is_refused_with_the_limit(read):
    refusal = read({"Pacer.java": robot(), "Table.java": " " * (3 << 20)})
    assert refusal["too_large"]
    assert "Table.java passes the limit on Java source, which is 2 MiB a file" in refusal["error"]


@pytest.mark.parametrize("package", ["robocode.mine", "a" * 33])
def test_a_name_that_robocode_would_refuse_is_refused_before_any_build(read, package):
    assert f"{package}.Pacer" in read({"Pacer.java": robot(f"{package}.Pacer")})["error"]


def test_garbled_projects_are_read_or_refused_and_what_is_read_is_stable(tmp_path):
    chance = random.Random(15)
    files = {
        "src/school/Pacer.java": robot(body="Aim.greet();", imports="import tools.*;"),
        "src/tools/Aim.java": greeter("tools.Aim", "hi"),
        "src/school/Pacer.properties": "robot.version=1",
    }
    pieces = ["{", "}", '"', "/*", "<", "(", ".", ";", "\\", "é", "class ", "package ", '"""', ""]
    paths = [tmp_path / f"{n}.zip" for n in range(500)]
    for path in paths:
        victim = chance.choice(sorted(files))
        text = files[victim]
        for _ in range(chance.randint(1, 4)):
            at = chance.randrange(len(text))
            text = text[:at] + chance.choice(pieces) + text[at + chance.choice([0, 1, 12]) :]
        path.write_bytes(make_jar(files | {victim: text + " "}))
    answers = describe(*paths)
    assert all(answer.get("is_stable") or answer["users_fault"] for answer in answers)
    assert 10 < sum("error" in answer for answer in answers) < 250
