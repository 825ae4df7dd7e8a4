"""What the archive module makes of sound jars, of folders and of the samples."""

import os
import re
import subprocess

import pytest
from harness.archives import classes, describe, described, write_folder
from harness.robots import make_jar, package_files


@pytest.fixture
def read(tmp_path):
    def read_jar(files, *flags, name="bot.jar"):
        (tmp_path / name).write_bytes(make_jar(files))
        return describe(*flags, tmp_path / name)[0]

    return read_jar


def plain(version="1.0"):
    return classes("Plain", "Helper") | described("Plain", version)


def guard():
    return classes("Guard", "Base", "Base$Watchful") | described("Guard")


def team(members, version="2.0"):
    return {"packed/Squad.team": f"team.members={members}\nteam.version={version}\n"}


def traits(member):
    return {trait for trait in ("advanced", "droid", "sentry") if member[trait]}


def test_a_robot_is_described_by_its_properties(read):
    properties = (
        b"#Robot Properties\r\nrobot.classname=wrong.Name\r\nrobot.version=2rho.02 no\r\n"
        b"robot.author.name=Bj\xf6rn \\u0141\r\nrobot.webpage=http\\://example.org/\r\n"
        b"robot.description=\\  One\\nand \\\r\n   two\r\n"
    )
    bot = read(plain() | {"packed/Plain.properties": properties})
    assert (bot["kind"], bot["name"], bot["version"]) == ("robot", "packed.Plain", "2rho.02 no")
    assert (bot["author"], bot["webpage"]) == ("Björn Ł", "http://example.org/")
    assert bot["description"] == "One\nand two"


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("Plain", set()),
        ("Suspect", set()),
        ("Leader", {"advanced"}),
        ("Drone", {"advanced", "droid"}),
        ("Guard", {"advanced", "sentry"}),
    ],
)
def test_traits_are_inherited(read, name, expected):
    [member] = read(package_files("packed") | described(name))["members"]
    assert (member["class_name"], traits(member)) == (f"packed.{name}", expected)


def test_a_jar_cannot_redefine_the_api(read):
    disguised = classes("Guard")["packed/Guard.class"]
    assert traits(read(plain() | {"robocode/Robot.class": disguised})["members"][0]) == set()


def test_code_size_is_the_bytecode_of_every_class_nested_jars_included(read, tmp_path):
    files = package_files("packed")
    listing = subprocess.check_output(
        ["javap", "-c", "-p", *write_folder(tmp_path, files).glob("packed/*.class")], text=True
    )
    # Each of these methods ends in a return instruction, which is one byte long.
    size = sum(int(offset) + 1 for offset in re.findall(r"(\d+): a?return", listing))
    bot = read(files | described("Plain"))
    assert (bot["code_size"], bot["weight_class"]) == (size, "nano")
    copies = 250 // size
    bot = read(files | described("Plain") | {f"{n}.zip": make_jar(files) for n in range(copies)})
    assert (bot["code_size"], bot["weight_class"]) == (size * (copies + 1), "micro")


def test_every_file_is_kept_under_a_tidy_path(read):
    extra = ["packed/a.txt", "packed/A.txt", "packed/Plain.data/x.zip", "packed/Plain.data/y.team"]
    clutter = {"packed/": "", "__MACOSX/packed/._Squad.team": "x"}
    windows = {path.replace("/", "\\"): content for path, content in plain().items()}
    bot = read(windows | clutter | {f"./{path}": "data" for path in extra}, "--files")
    assert bot["members"][0]["files"] == sorted([*plain(), *extra])


def test_classes_that_the_robot_never_reaches_may_be_anything(read):
    future = bytearray(classes("Leader")["packed/Leader.class"])
    future[7] = 99
    library = {"lib/New.class": bytes(future), "lib/Bad.class": "?", "lib/text.properties": "a=b"}
    assert read(plain() | library | {"lib.jar": "?"}, "--java", 17)["name"] == "packed.Plain"


def test_the_oldest_class_version_is_read(read):
    old = {path: code[:4] + b"\0\3\0\x2d" + code[8:] for path, code in classes("Leader").items()}
    assert read(old, "--java", 1)["name"] == "packed.Leader"


def test_several_robots_need_a_choice(read):
    both = plain() | guard()
    assert "several robots or teams (packed.Guard 1.0, packed.Plain 1.0)" in read(both)["error"]
    assert read(both, "--robot", "packed.Guard")["name"] == "packed.Guard"
    assert (
        "only packed.Guard 1.0, packed.Plain 1.0" in read(both, "--robot", "packed.Nobody")["error"]
    )
    assert read(both, name="packed.Plain_1.0.jar")["name"] == "packed.Plain"
    manifest = {"META-INF/MANIFEST.MF": "Manifest-Version: 1.0\r\nrobots: packed.Guard\r\n\r\n"}
    assert read(both | manifest)["name"] == "packed.Guard"


def test_a_team_outranks_its_members(read):
    files = classes("Leader", "Drone") | described("Leader", "2.0") | described("Drone", "2.0")
    bot = read(files | team("packed.Leader [2.0], packed.Drone*,packed.Drone"))
    assert (bot["kind"], bot["name"], bot["version"]) == ("team", "packed.Squad", "2.0")
    assert [member["droid"] for member in bot["members"]] == [False, True, True]


def test_each_nested_jar_is_its_own_class_path(read):
    nested = {f"v{n}.jar": make_jar(plain(n) | {f"only-{n}": ""}) for n in ("1", "2")}
    files = {"all.zip": make_jar(nested)} | team("packed.Plain 2,packed.Plain 1")
    members = read(files, "--files")["members"]
    assert [member["version"] for member in members] == ["2", "1"]
    assert members[0]["files"] == sorted([*plain(), "only-2"])


@pytest.mark.parametrize("members", ["packed.Plain 0.9,packed.Plain 0.9", "other.Robot"])
def test_a_leftover_team_file_gives_way(read, members):
    assert read(plain() | team(members, version="0.9"))["name"] == "packed.Plain"


@pytest.mark.parametrize("given", ["project", "project/bin", "project/bin/packed/"])
def test_a_folder_needs_no_properties(tmp_path, given):
    others = {".git/config": "", "packed/Plain.data/x": "1", "other.jar": make_jar(guard())}
    write_folder(tmp_path / "project/bin", classes("Plain", "Helper") | others)
    [bot] = describe("--files", f"{tmp_path}/{given}")
    assert (bot["name"], bot["version"]) == ("packed.Plain", "")
    assert bot["members"][0]["files"] == sorted([*plain(), "packed/Plain.data/x"])


def test_a_jar_needs_no_properties_and_may_wrap_its_packages(read):
    files = classes("Plain", "Helper")
    assert read(files)["name"] == "packed.Plain"
    assert read({f"bin/{path}": code for path, code in files.items()}) == read(files)


def test_a_folder_keeps_its_properties(tmp_path):
    assert describe(write_folder(tmp_path, plain("3.1")))[0]["version"] == "3.1"


def test_each_sample_is_a_jar_of_just_what_it_needs():
    samples = {bot["name"]: bot for bot in describe("--files", "--samples")}
    assert list(samples) == sorted(samples)
    assert samples["sample.Target"]["members"][0]["files"] == [
        "sample/Target$1.class",
        "sample/Target.class",
        "sample/Target.properties",
    ]
    members = samples["sampleteam.MyFirstTeam"]["members"]
    assert [member["droid"] for member in members] == [False, True, True, True, True]
    assert "sampleteam/Point.class" in members[0]["files"]
    assert traits(samples["samplesentry.BorderGuard"]["members"][0]) == {"advanced", "sentry"}
    assert traits(samples["sampleex.Alien"]["members"][0]) == set()
    assert traits(samples["sampleex.MasterAndSlave"]["members"][0]) == {"advanced"}


def test_samples_are_the_same_bytes_in_any_time_zone():
    east, west = (describe("--samples", env=os.environ | {"TZ": zone}) for zone in ("A-9", "B+8"))
    assert east == west


def test_absent_samples_say_what_to_install(tmp_path):
    [answer] = describe("--samples", env=os.environ | {"ROBOCODE_SAMPLES": str(tmp_path / "none")})
    assert "install Debian's robocode package" in answer["error"]
