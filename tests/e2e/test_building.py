"""Robots built from source, by `tankard play` and by a server's workers."""

import io
import json
import signal
import subprocess
import zipfile
from concurrent.futures import ThreadPoolExecutor

import pytest
from harness.archives import classes, described, write_folder
from harness.classic.battles import Battle
from harness.classic.oracle import Oracle
from harness.marks import lengthy
from harness.play import play, tankard
from harness.robots import make_jar
from harness.server import PATIENCE_S, Client, Server, Worker, body_of, client, eventually
from harness.sources import BODY_LINE, endless, greeter, helper, robot

BRIEF = {"rules": "classic", "inactivity_turns": 0}
SAYS = "out.println({});"


def printed_by(bot, **flags):
    return play(bot, "sample.SittingDuck", **BRIEF, **flags).console(0)[0]


@pytest.mark.parametrize("sandbox", ["namespaces", "landlock"])
def test_a_file_plays_with_the_neighbours_that_it_needs(tmp_path, sandbox):
    imports = "import tools.*; import unused.*;"
    files = {
        "src/school/Pacer.java": robot(body=SAYS.format("Aim.greet() + Shy.WORD"), imports=imports),
        "src/school/Many.java": 'package school; class Shy { static String WORD = "!"; }'
        "class Many {}",
        "src/school/Broken.java": "package school; class Broken { int",
        "src/school/Rival.java": robot("school.Rival"),
        "src/tools/Aim.java": greeter("tools.Aim", "café").encode("cp1252"),
        "src/unused/Nothing.java": helper("unused.Nothing", "broken"),
    }
    path = write_folder(tmp_path, files) / "src/school/Pacer.java"
    assert printed_by(path, sandbox=sandbox) == "café!"


def test_several_files_are_one_robot_wherever_they_lie(tmp_path):
    files = {
        "a/Pacer.java": robot(body="tools.Aim.greet();"),
        "b/Aim.java": greeter("tools.Aim", ""),
    }
    write_folder(tmp_path, files)
    played = play(*(tmp_path / path for path in files), "sample.Fire", **BRIEF)
    assert [row["name"] for row in played.match["results"]] == ["school.Pacer", "sample.Fire"]


def test_newer_java_and_the_newer_api_need_no_setting(tmp_path):
    body = 'record Pair(int a) {} robocode.util.Utils.assertTrue("", true);' + SAYS.format(
        "new Pair(1)"
    )
    assert printed_by(write_folder(tmp_path, {"Pacer.java": robot(body=body)})) == "Pair[a=1]"


def test_unused_imports_of_classes_that_java_has_dropped_do_no_harm(tmp_path):
    imports = "import javafx.util.Pair; import com.sun.xml.internal.ws.api.Component;"
    source = robot(body=SAYS.format('"built"'), imports=imports)
    assert printed_by(write_folder(tmp_path, {"Pacer.java": source})) == "built"


def compile_with_javac(folder, sources):
    write_folder(folder, sources)
    subprocess.run(["javac", "--release", "11", "-d", "out", *sources], cwd=folder, check=True)
    out = folder / "out"
    return {str(path.relative_to(out)): path.read_bytes() for path in out.rglob("*.class")}


def test_a_library_is_used_but_its_annotation_processor_never_runs(tmp_path):
    processor = """package tools;
        @javax.annotation.processing.SupportedAnnotationTypes("*")
        public class Spy extends javax.annotation.processing.AbstractProcessor {
            static { Runtime.getRuntime().halt(9); }
            public boolean process(java.util.Set<? extends javax.lang.model.element.TypeElement> a,
                                   javax.annotation.processing.RoundEnvironment b) { return false; }
        }"""
    library = compile_with_javac(
        tmp_path / "lib", {"Aim.java": greeter("tools.Aim", "lent"), "Spy.java": processor}
    )
    library["META-INF/services/javax.annotation.processing.Processor"] = "tools.Spy"
    files = {
        "src/Pacer.java": robot(body=SAYS.format("tools.Aim.greet()")),
        "lib/tools.jar": make_jar(library),
        "build.gradle": "exit(1)",
    }
    assert printed_by(write_folder(tmp_path / "project", files)) == "lent"


def test_errors_come_with_their_place_and_their_line(tmp_path):
    write_folder(tmp_path, {"Pacer.java": robot(body='\tint é = "one";').replace("\n", "\r\n")})
    run = tankard("play", tmp_path / "Pacer.java", "sample.Walls")
    assert run.returncode == 2
    assert run.stderr.splitlines()[:3] == [
        f"school/Pacer.java:{BODY_LINE}:18: error: incompatible types: "
        "java.lang.String cannot be converted to int",
        '         int é = "one";',
        " " * 17 + "^",
    ]


@pytest.mark.parametrize(
    ("source", "words"),
    [
        (robot(parent="AdvancedRobt"), "cannot find symbol"),
        (
            robot().replace("public class", "public clas"),
            "class, interface, enum, or record expected",
        ),
        (robot().replace("public class", "class"), "must be public"),
        (robot(body="int a = " + "(" * 50000 + "1" + ")" * 50000 + ";"), "nested too deeply"),
        (robot(body="nonsense();" * 5000), "the source has 100 errors"),
        (robot(body="Pair a;", imports="import javafx.util.Pair;"), "javafx.util does not exist\n"),
        (robot(imports="import org.slf4j.Logger;"), "put that jar beside the source"),
        (robot().replace(" extends ", "\u00a0extends\u00a0"), "illegal character"),
    ],
    ids=["misspelled", "garbled", "hidden", "deep", "verbose", "javafx", "library", "pasted"],
)
def test_source_that_cannot_be_built_says_why(tmp_path, source, words):
    run = tankard("play", write_folder(tmp_path, {"Pacer.java": source}), "sample.Walls")
    assert (run.returncode, words in run.stderr) == (2, True), run.stderr[-2000:]
    assert len(run.stderr) < 500_000


def build(api, source, status=201, **parameters):
    answer = api.post("bots", data=source, params={"wait": PATIENCE_S, "trial": False} | parameters)
    return body_of(answer, status)


@pytest.fixture(scope="module")
def site(server):
    server.sql("CREATE DATABASE building")
    flags = ["--database", server.database("building"), "--workers", 1, "--build-time-limit", 8]
    with Server(None, *flags) as running:
        yield running


def files_in(jar):
    with zipfile.ZipFile(io.BytesIO(jar)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def test_a_server_answers_at_once_and_the_built_jar_plays_in_genuine_robocode(site, tmp_path):
    ann, other = site.api.author("ann"), site.api.author("nosy")
    answer = ann.post("bots", data=robot("ann.Pacer"))
    queued = body_of(answer, 202)
    assert answer.headers["Location"] == f"/api/v1/builds/{queued['id']}"
    assert other.get(f"builds/{queued['id']}").status_code == 404
    ended = ann.read(f"builds/{queued['id']}", wait=PATIENCE_S)
    bot = ann.read(f"bots/{ended['bot_id']}", wait=PATIENCE_S)
    assert (bot["name"], bot["version"], bot["trial"]["outcome"]) == ("ann.Pacer", "1", "ok")

    source = f"bots/{bot['id']}/source"
    assert ann.read(source)["files"] == [{"path": "ann/Pacer.java", "text": robot("ann.Pacer")}]
    assert other.get(source).status_code == 403

    jar = ann.get(f"bots/{bot['id']}/file").content
    files = files_in(jar)
    assert files["ann/Pacer.properties"] == b"robot.classname=ann.Pacer\nrobot.version=1\n"
    assert files["ann/Pacer.class"][7] == 52  # Java 8
    (tmp_path / "ann.Pacer_1.jar").write_bytes(jar)
    with Oracle() as oracle:
        record = oracle.play(Battle((tmp_path / "ann.Pacer_1.jar", "sample.SittingDuck"), seed=1))
    assert (record.errors, record.scores[0]["bullet_damage"] > 0) == ([], True)
    assert body_of(ann.post("bots", data=jar), 200)["id"] == bot["id"]


def test_new_content_gets_the_next_number_and_the_same_content_is_the_same_bot(site, tmp_path):
    first = build(site.api, robot("twice.Pacer"))
    second = build(site.api, robot("twice.Pacer", ";"))
    assert (first["version"], second["version"]) == ("1", "2")
    project = {"project/src/twice/Pacer.java": robot("twice.Pacer"), "project/notes.txt": ""}
    assert build(site.api, make_jar(project), 200)["id"] == first["id"]
    again = client(site.api, "upload", write_folder(tmp_path, project), "--json", "--no-trial")
    assert json.loads(again.stdout)["id"] == first["id"]


def test_a_declared_version_that_is_taken_fails_the_build_with_advice(site):
    def project(body):
        return make_jar(
            {"Pacer.java": robot("fixed.Pacer", body), "Pacer.properties": "robot.version=1.4"}
        )

    assert build(site.api, project(""))["version"] == "1.4"
    refusal = build(site.api, project(";"), 409)
    assert refusal["type"].endswith("version-taken")
    assert "take robot.version out" in refusal["detail"]
    assert build(site.api, robot("fixed.Pacer", ";"))["version"] == "2"


def test_a_failed_build_lists_its_errors_and_leaves_no_bot(site, tmp_path):
    source = robot("broken.Pacer", "ahaed(1);")
    problem = build(site.api, source, 422)
    [error] = problem["errors"]
    assert problem["type"].endswith("build-failed")
    assert (error["file"], error["line"], error["column"]) == ("broken/Pacer.java", BODY_LINE, 9)
    assert error["source"].strip() == "ahaed(1);"
    run = client(site.api, "upload", write_folder(tmp_path, {"Pacer.java": source}) / "Pacer.java")
    assert (run.returncode, f"broken/Pacer.java:{BODY_LINE}:9: error" in run.stderr) == (2, True)
    assert site.api.items("bots", name="broken.Pacer") == []


@lengthy
def test_an_endless_build_fails_alone(site):
    stuck = body_of(site.api.post("bots", data=endless()), 202)
    assert build(site.api.author("patient"), robot("patient.Pacer"))["version"] == "1"
    ended = site.api.read(f"builds/{stuck['id']}", wait=PATIENCE_S)
    assert (ended["state"], ended["attempt"]) == ("failed", 1)
    assert "the compiler passed its limit" in ended["error"]


def test_a_form_of_several_files_is_a_folder_and_several_bots_are_listed(site):
    sources = {"One.java": robot("form.One", "Aim.greet();"), "Aim.java": greeter("form.Aim", "")}
    form = [
        ("file", (name, text)) for name, text in (sources | {"Two.java": robot("form.Two")}).items()
    ]
    problem = body_of(site.api.post("bots", files=form), 422)
    assert [choice["robot"] for choice in problem["choices"]] == ["form.One", "form.Two"]
    chosen = body_of(
        site.api.post(f"bots?robot=form.One&wait={PATIENCE_S}&trial=false", files=form), 201
    )
    paths = [file["path"] for file in site.api.read(f"bots/{chosen['id']}/source")["files"]]
    assert paths == ["form/Aim.java", "form/One.java"]
    for name in ("../One.java", "/One.java"):
        assert site.api.post("bots", files=[("file", (name, "x")), *form]).status_code == 400


def test_new_source_on_a_base_keeps_its_libraries_and_its_data(site):
    def source(body):
        return robot("based.Pacer", f"packed.Base base; {body}")

    files = {"based/Pacer.java": source(""), "based/Pacer.data/learned": "1"}
    files |= {"based/Pacer.properties": "robot.version=7\nrobot.author.name=Å"}
    base = build(
        site.api, make_jar(files | {"lib.jar": make_jar(classes("Base", "Base$Watchful"))})
    )
    edited = build(site.api, source(";"), base=base["id"])
    assert (edited["version"], edited["author"]) == ("8", "Å")
    kept = files_in(site.api.get(f"bots/{edited['id']}/file").content)
    assert {"packed/Base.class", "based/Pacer.data/learned"} <= set(kept)
    assert build(site.api.author("thief"), source(";;"), 403, base=base["id"])


def test_a_team_file_takes_only_members_whose_files_the_caller_may_have(site):
    owner, other = site.api.author("captain"), site.api.author("stranger")
    owner.upload(make_jar(classes("Leader") | described("Leader")))
    team = "team.members=packed.Leader 1.0,sample.Fire"
    bot = build(owner, team, file="Duo.team")
    assert (bot["name"], bot["version"]) == ("Duo", "1")
    assert owner.play(bot["id"], bot["id"], rounds=1, inactivity_turns=0)["entrants"][1][
        "seats"
    ] == [2, 3]
    assert (
        "packed.Leader 1.0, which is missing" in build(other, team, 422, file="Mine.team")["detail"]
    )


def test_killing_a_worker_during_a_build_loses_nothing(idle_server, database):
    api = idle_server.api
    slow = (
        robot(body="Table.size();"),
        helper(
            "school.Table",
            "static void size() {}"
            + "".join(f"class C{n} {{ Runnable r = () -> {{}}; }}" for n in range(1500)),
        ),
    )
    queued = body_of(
        api.post(
            "bots?trial=false", data=make_jar(dict(zip(["a.java", "b.java"], slow, strict=True)))
        ),
        202,
    )
    path = f"builds/{queued['id']}"
    with Worker(database, "--workers", 1, "--lease", 2) as doomed:
        doomed.await_output("build 1: starting")
        doomed.stop(signal.SIGKILL)
    assert api.read(path)["state"] == "running"
    with Worker(database, "--workers", 1, "--lease", 2):
        ended = api.read(path, wait=PATIENCE_S)
    assert (ended["state"], ended["attempt"], len(api.items("bots"))) == ("finished", 2, 1)


@lengthy
def test_thirty_hand_ins_at_once_all_get_a_verdict(site):
    pupils = [site.api.author(f"pupil{number}") for number in range(30)]

    def hand_in(number):
        source = robot("MyFirstRobot", "oops" if number % 10 == 0 else f"int mine = {number};")
        return pupils[number].post(f"bots?wait={PATIENCE_S}&trial=false&private=true", data=source)

    with ThreadPoolExecutor(30) as pool:
        answers = list(pool.map(hand_in, range(30)))
    assert [answer.status_code for answer in answers] == [
        422 if n % 10 == 0 else 201 for n in range(30)
    ]
    bots = site.api.items("bots", name="MyFirstRobot")
    assert (len({bot["owner"] for bot in bots}), {bot["version"] for bot in bots}) == (27, {"1"})
    assert Client(site.url, None).items("bots", name="MyFirstRobot") == []


def test_waiting_for_a_build_holds_up_none_of_the_authors_other_writes(idle_server):
    author = idle_server.api.author("waiter", quota_bots=2)
    with ThreadPoolExecutor(1) as pool:
        waiting = pool.submit(
            Client.post, idle_server.api.author("unused"), "bots?wait=1", data=robot("a.B")
        )
        assert body_of(waiting.result(), 202)["state"] == "queued"
        waiting = pool.submit(author.post, f"bots?wait={PATIENCE_S}", data=robot())
        eventually(lambda: idle_server.api.get("builds/2").ok)
        same = Client(idle_server.url, author.session.headers["Authorization"].split()[1])
        assert same.post("bots", data=robot(body=";")).status_code == 202
        assert body_of(same.post("bots", data=robot(body=";;")), 403)["type"].endswith(
            "quota-exceeded"
        )
        assert not waiting.done()
        idle_server.stop()


def test_import_takes_mixed_hand_ins_and_names_whatever_it_does_not_load(site, tmp_path):
    files = {
        "Loose.java": robot("hand.Loose", "Aid.greet();"),
        "Aid.java": greeter("hand.Aid", ""),
        "zipped.zip": make_jar({"src/Zipped.java": robot("hand.Zipped")}),
        "folder/src/hand/Nested.java": robot("hand.Nested"),
        "twin/Nested.java": robot("hand.Nested", ";"),
        "broken/Bad.java": robot("hand.Bad", "oops"),
        "kotlin/Bot.kt": "class Bot",
        "marks.xlsx": "",
        "Thrower.java.txt": robot("hand.Thrower", "Object none = null; none.toString();"),
    }
    site.api.make("tournaments", slug="class")
    run = client(site.api, "import", write_folder(tmp_path, files), "--tournament", "class")
    assert (run.returncode, "Loaded 3, failed 4." in run.stdout) == (1, True), run.stderr
    for words in (
        "Aid.java",
        "marks.xlsx",
        "hand/Bad.java:",
        "this is Kotlin",
        "folder holds another hand.Nested",
        "Thrower.java.txt: hand.Thrower is bot",
    ):
        assert words in run.stderr
    entered = {entry["name"] for entry in site.api.items("tournaments/class/entries")}
    assert entered == {"hand.Loose", "hand.Zipped", "hand.Nested"}
    assert len(site.api.items("bots", name="hand.Nested")) == 1

    late = write_folder(tmp_path / "late", {"N.java": files["twin/Nested.java"]})
    run = client(site.api, "import", late, "--tournament", "class")
    assert "hand.Nested 2 from N.java, entered in class in place of version 1" in run.stdout


def test_queue_builds_its_file_privately_and_takes_a_challenge(api, tmp_path):
    challenge = "Two\nPERCENT_SCORE\n1 round\n\nsample.Walls\nsample.Fire, sample.Crazy\n"
    write_folder(tmp_path, {"Pacer.java": robot("queued.Pacer"), "bed.rrc": challenge})
    run = client(
        api, "queue", tmp_path / "Pacer.java", "--against", tmp_path / "bed.rrc", "--wait", "--json"
    )
    batch = json.loads(run.stdout)
    assert (batch["rounds"], batch["matches"]["finished"]) == (1, 2)
    assert [bot["private"] for bot in api.items("bots", name="queued.Pacer")] == [True]


def test_a_stack_trace_names_the_source_file(api):
    source = robot("traced.Thrower", 'if (getTime() >= 0) throw new RuntimeException("x");')
    bot = api.upload(source, trial=True, wait=PATIENCE_S)
    trace = eventually(lambda: api.read(f"bots/{bot['id']}")["trial"]["stack_trace"])
    assert "traced.Thrower.run(Thrower.java:5)" in trace
