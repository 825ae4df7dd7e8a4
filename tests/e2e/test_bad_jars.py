"""A bad jar is refused with a message that says what is wrong and what to do."""

import io
import random
import resource
import struct
import warnings
import zipfile

import pytest
from harness import forged
from harness.archives import classes, describe, described
from harness.robots import make_jar, package_files

MEBIBYTE = 1 << 20


def plain(changes=None):
    """A sound robot's jar, with files added, replaced, or (by None) removed."""
    files = classes("Plain", "Helper") | described("Plain") | (changes or {})
    return make_jar({path: content for path, content in files.items() if content is not None})


def team(members, *names):
    return make_jar(classes(*names) | {"packed/Squad.team": f"team.members={members}"})


def for_java_21(name):
    [(path, code)] = classes(name).items()
    return {path: code[:7] + bytes([65]) + code[8:]}


def renamed(name, new_name):
    """The class under another name, such as "robocode/Mine"."""
    old, new = (struct.pack(">H", len(n)) + n.encode() for n in (f"packed/{name}", new_name))
    return {f"{new_name}.class": classes(name)[f"packed/{name}.class"].replace(old, new)}


def with_entry(jar, path, content, method=zipfile.ZIP_STORED):
    stream = io.BytesIO(jar)
    with zipfile.ZipFile(stream, "a") as archive, warnings.catch_warnings():
        warnings.simplefilter("ignore")  # of a repeated name
        archive.writestr(path, content, method)
    return stream.getvalue()


def with_last_entry_patched(jar, offset, patch):
    """Changes a field of the last record in the central directory."""
    at = jar.rindex(b"PK\1\2") + offset
    return jar[:at] + patch + jar[at + len(patch) :]


def nested(jar, depth):
    for _ in range(depth):
        jar = make_jar({"inner.jar": jar})
    return jar


INVALID = {
    "the file is empty": lambda: b"",
    "not a jar, a zip, Java source or a team file": lambda: b"just some text",
    "a web page, not a jar": lambda: b"\n<!DOCTYPE html>\n<html><body>Sign in",
    "Plain.class needs it": lambda: classes("Plain")["packed/Plain.class"],
    "git lfs pull": lambda: b"version https://git-lfs.github.com/spec/v1\n",
    "damaged or cut short": lambda: plain()[:-30],
    "z is damaged in the jar": lambda: with_entry(plain(), "z", "sound").replace(
        b"sound", b"wrong"
    ),
    "zeros is damaged in the jar": lambda: with_last_entry_patched(
        plain({"zeros": bytes(80 * MEBIBYTE)}), 24, struct.pack("<I", 10)
    ),
    "list of files is damaged": lambda: forged.empty_file_zip(
        [b"f%d" % n for n in range(19000)], forged.empty_blocks(2_000_000)
    ),
    "z is encrypted": lambda: with_last_entry_patched(plain({"z": "x"}), 8, b"\1"),
    "Java cannot read": lambda: with_entry(plain(), "z", "x", zipfile.ZIP_BZIP2),
    "two different files named packed/Helper.class": lambda: with_entry(
        plain(), "packed/Helper.class", "x"
    ),
    'named "../up"': lambda: plain({"../up": ""}),
    'named "a/../../up"': lambda: plain({"a\\..\\..\\up": ""}),
    'named "/root"': lambda: plain({"/root": ""}),
    'named "a//b"': lambda: plain({"a//b": ""}),
    'without ".." or control characters': lambda: plain({"a\033[2Jb": ""}),
    "no robot, nor any Java class": lambda: make_jar({}),
    "none of the classes extends": lambda: make_jar({"packed/A.java": ""}),
    "no robot: none of the classes extends": lambda: make_jar(classes("Helper")),
    "packed/Plain.class is missing; compile": lambda: plain({"packed/Plain.class": None}),
    "packed/Helper.class is missing, and packed/Plain.class needs it": lambda: plain(
        {"packed/Helper.class": None}
    ),
    "packed/Leader.class is missing, and packed/Drone.class": lambda: make_jar(classes("Drone")),
    "packed/Helper.class is not a valid class": lambda: plain({"packed/Helper.class": "x"}),
    "packed/Plain.class is not a valid class": lambda: plain({"packed/Plain.class": ""}),
    "packed/Helper.class is not a robot": lambda: make_jar(classes("Helper") | described("Helper")),
    "packed/Picky.class cannot be created": lambda: make_jar(classes("Picky")),
    "packed/Base.class cannot be created": lambda: make_jar(
        package_files("packed") | described("Base")
    ),
    "Plain.class is compiled for Java 21, but robots run on Java 17": lambda: plain(
        for_java_21("Plain")
    ),
    "Helper.class is compiled for Java 21": lambda: plain(for_java_21("Helper")),
    "belongs to the API": lambda: make_jar(renamed("Leader", "Robocode/Mine")),
    "a.b/C.class has a dot in its name": lambda: make_jar(renamed("Leader", "a.b/C")),
    "Robocode allows 32 characters": lambda: make_jar(renamed("Leader", "a/" + "B" * 33)),
    "must be one line of at most 64 bytes": lambda: plain(described("Plain", "1\\n2")),
    "member packed.Drone, which is missing": lambda: team("packed.Leader,packed.Drone", "Leader"),
    "member packed.Leader 1.0, which is missing": lambda: team("packed.Leader 1.0"),
    "member packed.Helper of the team packed.Squad: packed/Helper.class is not a robot": lambda: (
        team("packed.Helper", "Helper")
    ),
    "Squad.team must name from 1": lambda: team("", "Leader"),
    "from 1 to 64 robots": lambda: team("packed.Leader," * 65, "Leader"),
}

TOO_LARGE = {
    "limit of 16 MiB": lambda: with_entry(plain(), "z", bytes(16 * MEBIBYTE)),
    "unpacks to more than the limit of 64 MiB": lambda: plain({"z": bytes(64 * MEBIBYTE)}),
    "3.jar: the jar unpacks to more": lambda: plain(
        dict.fromkeys(["1.jar", "2.jar", "3.jar"], make_jar({"z": bytes(22 * MEBIBYTE)}))
    ),
    "limit of 20000 entries": lambda: plain({f"f{n}": "" for n in range(20000)}),
    "more than the limit of 20000": lambda: forged.empty_file_zip(forged.colliding_names(131072)),
    "2.jar: the jar has more than the limit of 20000": lambda: plain(
        dict.fromkeys(["1.jar", "2.jar"], forged.empty_file_zip([b"f"] * 10000)[:-22])
    ),
    "list of files is larger than the limit of 4 MiB": lambda: forged.empty_file_zip(
        [b"f"] * 66, listed_extra=bytes(64000)
    ),
    "name other classes more than the limit of 500000 times": lambda: forged.big_team(8),
    "Plain.properties: the file has more than the limit of 1000 entries": lambda: plain(
        {"packed/Plain.properties": "a\n" * 1001}
    ),
    "JSON files are together larger than the limit of 256 KiB": lambda: make_jar(
        {f"{n}/{n}.json": '{"name": "a", "version": "1"}'.ljust(60000) for n in range(5)}
    ),
    "limit of 32 jars nested": lambda: nested(plain(), 33),
    "limit of 512 bytes": lambda: plain({"a" * 513: ""}),
    "limit of 256 robots and teams": lambda: plain({f"{n}.team": "" for n in range(256)}),
    "Plain.properties: the file is larger than the limit of 64 KiB": lambda: plain(
        {"packed/Plain.properties": "#" * 65537}
    ),
}


@pytest.mark.parametrize("message", [*INVALID, *TOO_LARGE])
def test_refusal(tmp_path, message):
    (tmp_path / "bad.jar").write_bytes((INVALID | TOO_LARGE)[message]())
    [answer] = describe("--java", 17, tmp_path / "bad.jar")
    assert message in answer.get("error", "")
    assert answer["users_fault"]
    assert answer["too_large"] == (message in TOO_LARGE)


COSTLY = {
    "a.T": lambda: forged.big_team(7),
    "packed.Plain": lambda: plain({f"{n}.properties": "a\n" * 999 for n in range(19000)}),
    "there is no robot": lambda: forged.empty_file_zip(
        [b"f"] * 19000, local_extra=forged.extra_fields(16000), decoys=1
    ),
}


def allow_little_work():
    """Far more than any of these needs, and a sliver of what a careless reader would spend."""
    resource.setrlimit(resource.RLIMIT_CPU, (30, 30))


@pytest.mark.parametrize("outcome", COSTLY)
def test_a_costly_jar_within_the_limits_is_read_with_bounded_work(tmp_path, outcome):
    (tmp_path / "costly.jar").write_bytes(COSTLY[outcome]())
    [answer] = describe(tmp_path / "costly.jar", preexec_fn=allow_little_work)
    assert outcome in answer.get("error", answer.get("name"))


def as_zip64(jar):
    body, end = jar[:-22], jar[-22:]
    count, size, offset = struct.unpack("<H2I", end[10:20])
    record = b"PK\6\6" + struct.pack("<Q2H2I4Q", 44, 45, 45, 0, 0, count, count, size, offset)
    locator = b"PK\6\7" + struct.pack("<IQI", 0, len(body), 1)
    return body + record + locator + end[:8] + b"\xff" * 12 + end[20:]


ODD_ENDS = {
    "zip64": lambda: as_zip64(plain()),
    "a long comment": lambda: plain()[:-2] + b"\xff\xff" + b"#" * 65535,
    "padding": lambda: plain() + bytes(1000),
    "stored zips": lambda: with_entry(
        with_entry(plain(), "a.zip", make_jar({})), "b.data/c", plain()
    ),
}


@pytest.mark.parametrize("ending", ODD_ENDS)
def test_a_jars_own_end_record_is_found(tmp_path, ending):
    (tmp_path / "odd.jar").write_bytes(ODD_ENDS[ending]())
    assert describe(tmp_path / "odd.jar")[0].get("name") == "packed.Plain"


def test_a_signed_jars_long_manifest_still_names_its_robot(tmp_path):
    manifest = "robots: packed.Plain\r\n" + "\r\nName: a\r\nSHA-Digest: b\r\n" * 3000
    others = classes("Leader") | described("Leader") | {"META-INF/MANIFEST.MF": manifest}
    (tmp_path / "signed.jar").write_bytes(plain(others))
    assert describe(tmp_path / "signed.jar")[0].get("name") == "packed.Plain"


def test_a_file_repeated_exactly_is_harmless(tmp_path):
    [(path, code)] = classes("Helper").items()
    (tmp_path / "twice.jar").write_bytes(with_entry(plain(), path, code))
    assert describe(tmp_path / "twice.jar")[0]["name"] == "packed.Plain"


def test_a_class_that_extends_itself_is_no_robot(tmp_path):
    (tmp_path / "loop.jar").write_bytes(
        make_jar(renamed("Drone", "packed/Leader") | described("Leader"))
    )
    assert "is not a robot" in describe(tmp_path / "loop.jar")[0]["error"]


def mutated(content, chance):
    content = bytearray(content.encode() if isinstance(content, str) else content)
    for _ in range(chance.randint(1, 3)):
        at = chance.randrange(len(content))
        content[at : at + chance.choice([1, 1, 1, 9])] = chance.randbytes(1)
    return bytes(content)


def test_mutated_jars_are_read_or_refused(tmp_path):
    """Under the sanitizers. Half are changed inside a file, where no checksum gives them away."""
    chance = random.Random(1)
    squad = {"packed/Squad.team": "team.members=packed.Plain 1.0,packed.Drone,packed.Guard"}
    files = package_files("packed") | described("Plain") | squad
    paths = [tmp_path / f"{n}.jar" for n in range(1000)]
    for path in paths:
        victim = chance.choice(sorted(files))
        inside = make_jar(files | {victim: mutated(files[victim], chance)})
        path.write_bytes(chance.choice([inside, mutated(make_jar(files), chance)]))
    answers = describe(*paths)
    refusals = [answer for answer in answers if "error" in answer]
    assert 100 < len(refusals) < len(answers) - 100
    assert all(answer["users_fault"] for answer in refusals)
