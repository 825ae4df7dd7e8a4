"""The subcommands that are clients of a server, and the batches and comparisons behind them."""

import csv
import gzip
import io
import json

import pytest
from harness.ladders import rows_of, versioned_sample
from harness.marks import lengthy
from harness.robots import robot_jar
from harness.server import client, detail_of, run_tankard


def test_a_batch_is_queued_followed_summed_up_and_exported(api, tmp_path):
    arguments = [
        "sample.Walls",
        "sample.Fire",
        "--against",
        "sample.Target,sample.Target+sample.Crazy",
    ]
    run = client(api, "queue", *arguments, "--rounds", 1, "--seed", 5, "--wait")
    assert run.returncode == 0, run.stderr
    number = int(run.stdout.split("\n")[0].rpartition("/")[2])
    batch = api.read(f"batches/{number}")
    assert (batch["state"], batch["matches"]["finished"], batch["seed"]) == ("finished", 4, 5)
    seeds = [match["seed"] for match in api.items("matches", batch=number)]
    assert seeds[0] == seeds[1] != seeds[2] == seeds[3]

    assert client(api, "export", "batch", number, "--output", tmp_path / "b.csv").returncode == 0
    rows = list(csv.DictReader(io.StringIO((tmp_path / "b.csv").read_text())))
    results = api.items(f"batches/{number}/results", limit=3)
    assert [row["score"] for row in rows] == [str(result["score"]) for result in results]
    assert len(rows) == 10
    walls = next(
        row for row in api.items(f"batches/{number}/summary") if row["name"] == "sample.Walls"
    )
    crazy = next(row for row in walls["opponents"] if row["name"] == "sample.Crazy")
    own, other = results[4]["score"], results[6]["score"]
    assert crazy["aps"] == pytest.approx(100 * own / (own + other) if own + other else 50, abs=1e-4)
    assert f"{walls['aps']:6.2f}" in run.stdout
    assert len(rows_of(api.get(f"batches/{number}/summary", format="csv"))) == 4

    client(api, "export", "match", results[0]["match_id"], "--output", tmp_path / "m.gz")
    assert b"GameEndedEvent" in gzip.decompress((tmp_path / "m.gz").read_bytes())
    missing = client(api, "export", "match", 999999, "--output", tmp_path / "m.gz")
    assert (missing.returncode, sorted(p.name for p in tmp_path.iterdir())) == (
        2,
        ["b.csv", "m.gz"],
    )


def test_bad_batches_name_their_fault(api):
    good = {"bots": ["sample.Walls"], "opponents": ["sample.Fire"]}
    for change, cause in [
        ({"opponents": []}, "opponents must be a list"),
        ({"opponents": ["sample.Fire", "nobody"]}, "opponents[1]: there is no bot"),
        ({"opponents": [[]]}, "at least 2"),
        ({"bots": ["sample.Walls"] * 2, "repeats": 30000}, "may have 50000"),
        ({"rounds": 0}, "rounds must be"),
    ]:
        assert cause in detail_of(api.post("batches", json=good | change), 422)


@lengthy
def test_compare_stops_early_and_its_status_suits_a_ci_job(api):
    flags = [
        "--against",
        "sample.Fire,sample.Corners",
        "--rounds",
        2,
        "--seed",
        1,
        "--turn-budget",
        "off",
    ]
    run = client(api, "compare", "sample.Target", "sample.Walls", *flags)
    assert run.returncode == 3, run.stderr
    assert run.stdout.startswith("sample.Target is worse than sample.Walls:\n-")
    assert "95% interval" in run.stdout
    found = api.read("comparisons/" + run.stderr.strip().rpartition("/")[2])
    assert found["low"] < found["difference"] < found["high"] < 0
    assert 8 <= found["pairs"] <= found["batch"]["matches"]["finished"] / 2 <= found["pairs"] + 4
    moves = [abs(mover["difference"]) for mover in found["movers"]]
    assert moves[0] >= moves[1]
    assert found["movers"][0]["name"] in run.stdout.split("\n")[5]

    run = client(api, "compare", "sample.Walls", "sample.Crazy", *flags, "--max-pairs", 2, "--json")
    found = json.loads(run.stdout)
    assert (run.returncode, found["verdict"]) == (4, "inconclusive")
    assert (found["batch"]["verdict"], found["low"]) == ("inconclusive", None)
    run = client(api, "compare", "sample.Walls", "sample.Walls", *flags)
    assert run.returncode == 2
    assert "both versions are the same bot" in run.stderr
    assert client(api, "compare", "sample.Walls", "nobody", *flags).returncode == 2


def test_upload_reports_the_trial_and_enters_the_ladder(api, tmp_path):
    (tmp_path / "a.jar").write_bytes(versioned_sample(api, "sample.PaintingRobot", "uploaded"))
    api.make("ladders", slug="uploads", preset="roborumble", paused=True, shares_files=True)
    run = client(api, "upload", tmp_path / "absent.jar", tmp_path / "a.jar", "--ladder", "uploads")
    assert (run.returncode, "absent.jar" in run.stderr) == (2, True)
    assert "Trial: ok" in run.stdout
    assert "can download this jar" in run.stdout
    exported = json.loads(client(api, "export", "standings", "uploads", "--format", "json").stdout)
    assert [row["version"] for row in exported] == ["uploaded"]
    assert "TANKARD_TOKEN" in client(api, "upload", tmp_path / "a.jar", token=None).stderr
    played = client(api, "queue", tmp_path / "a.jar", "sample.Walls", "--rounds", 1, "--wait")
    assert (played.returncode, "sample.PaintingRobot uploaded" in played.stdout) == (0, True)


def test_import_loads_what_it_can_and_retires_only_when_told(
    api, idle_server, other_site, tmp_path
):
    own, (url, heard) = idle_server.api, other_site
    own.make("ladders", slug="main", preset="roborumble", paused=True)
    (tmp_path / "old").mkdir()
    for name in ("Walls", "Fire", "Crazy"):
        (tmp_path / f"old/{name}.jar").write_bytes(versioned_sample(api, f"sample.{name}", "1"))
    (tmp_path / "old/junk.jar").write_text("<html>")
    run = client(own, "import", tmp_path / "old", "--ladder", "main")
    assert (run.returncode, "junk.jar" in run.stderr, "Loaded 3, failed 1" in run.stdout) == (
        1,
        True,
        True,
    )

    (tmp_path / "w,2.jar").write_bytes(versioned_sample(api, "sample.Walls", "2"))
    (tmp_path / "list.txt").write_text(
        f"Our bots, as of today:\n<pre>sample.Walls 2, {url}/w,2.jar \n"
        f"sample.Fire 2,{url}/dead.jar\nsample.Walls 3,{url}/w,2.jar\nnonsense\n</pre>\nBye."
    )

    def active():
        return sorted(
            e["name"][7:] + e["version"] for e in own.items("ladders/main/entries", state="active")
        )

    run = client(own, "import", f"{url}/list.txt", "--ladder", "main")
    faults = run.stderr.splitlines()
    assert [fault.split()[2] for fault in faults] == ["3", "4", "5"]
    assert ("HTTP 404" in faults[0], "holds sample.Walls 2" in faults[1]) == (True, True)
    assert active() == ["Crazy1", "Fire1", "Walls1", "Walls2"]
    assert {credentials for _, credentials in heard} == {None}

    (tmp_path / "list.txt").write_text(
        f"sample.Walls 2,{url}/gone.jar\nsample.Fire 2,{url}/dead.jar"
    )
    assert (
        client(own, "import", tmp_path / "list.txt", "--ladder", "main", "--retire").returncode == 1
    )
    assert active() == ["Fire1", "Walls2"]


def test_import_does_not_take_an_impostor_for_the_listed_bot(idle_server, tmp_path):
    squatter = idle_server.api.author("squatter")
    for version in "123":
        (tmp_path / f"service.Talker_{version}.jar").write_bytes(
            robot_jar("service.Talker", version)
        )
    squatter.upload(robot_jar("service.Talker", "1", {"other.txt": "content"}))
    squatter.upload(robot_jar("service.Talker", "2"))
    (tmp_path / "list.txt").write_text("".join(f"service.Talker {n},{n}\n" for n in "123"))
    run = client(idle_server.api, "import", tmp_path / "list.txt", "--jars", tmp_path)
    assert "line 1" in run.stderr
    assert "with other content" in run.stderr
    audience = "(public: everyone can see it, but not its file or its logs)"
    assert run.stdout.splitlines() == [
        *(
            f"service.Talker {version} (the name belongs to squatter) {audience}"
            for version in "23"
        ),
        "Loaded 2, failed 1.",
    ]


def test_a_bot_that_a_comparison_has_yet_to_meet_stays_and_stays_public(idle_server):
    alice, bob = (idle_server.api.author(name) for name in ("alice", "bob"))
    own = [bob.upload(robot_jar("service.Quitter", version))["id"] for version in "12"]
    rivals = [alice.upload(robot_jar("service.Talker", version))["id"] for version in "123"]
    made = bob.make("comparisons", candidate=own[0], baseline=own[1], opponents=rivals)
    [unmet, _] = [each for each in rivals if not alice.items("matches", bot=each)]
    assert alice.delete(f"bots/{unmet}").status_code == 409
    assert alice.patch(f"bots/{unmet}", private=True).status_code == 409
    bob.post(f"batches/{made['batch']['id']}/cancel")
    assert alice.delete(f"bots/{unmet}").status_code == 204


CLEAN = "a.One 1.0,http://localhost/a?x=1,2&y=3\nb_c.Two .4-b,https://localhost/my%20b.jar\n"


@pytest.mark.parametrize(
    "content",
    [
        CLEAN.replace("\n", "\r\n").encode("utf-8-sig"),
        CLEAN.replace("\n", "\r").encode("utf-16"),
        f"Caf\xe9 rules, see http://localhost/\n<PRE class=x>{CLEAN.strip()}</PRE> end".encode(
            "cp1252"
        ),
        (
            "<pre>\n" + CLEAN.replace("\n", "\n</pre>text<pre>\n\n", 1).replace("&", "&amp;")
        ).encode(),
        (
            "# ours\n " + CLEAN.replace(",h", " ,\th").replace(" 1", "\xa0 1").replace("%20", " ")
        ).encode(),
        ('"' + CLEAN.replace(",h", '";"h').replace("\n", '";;\n', 1)).encode(),
    ],
)
def test_a_list_as_people_keep_it_reads_like_a_clean_one(tmp_path, content):
    (tmp_path / "list").write_bytes(content)
    run = run_tankard("import", tmp_path / "list", "--dry-run")
    assert (run.returncode, run.stdout, run.stderr) == (0, CLEAN, "")
