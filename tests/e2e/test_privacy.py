"""No bot goes public unless its author asks for that."""

import json

import pytest
from harness.ladders import Volunteer, active_on, enter, remote_bot, saved_jar
from harness.robots import robot_jar
from harness.server import Client, client, detail_of

NAME = "service.Talker"


@pytest.fixture
def own(idle_server):
    idle_server.api.upload(robot_jar("probe.Idler"))
    idle_server.api.make("ladders", slug="main", preset="roborumble", paused=True)
    return idle_server.api


def privacy(bot):
    return {field for field in ("private", "public_file", "public_logs") if bot[field]}


def public_versions(api):
    return sorted(bot["version"] for bot in Client(api.url, None).items("bots", name=NAME))


def test_a_new_version_is_as_private_as_the_last(own):
    alice = own.author("alice")
    for add in (
        lambda version, **wish: alice.upload(robot_jar(NAME, version), **wish),
        lambda version, **wish: remote_bot(
            alice, "Remote" if version < "3" else "REMOTE", version, **wish
        ),
    ):
        assert privacy(add("0")) == set()
        assert (
            privacy(add("1", private=True)) == privacy(add("2")) == privacy(add("3")) == {"private"}
        )
        shown = add("4", private=False)
        assert privacy(shown) == set()
        alice.patch(f"bots/{shown['id']}", public_file=True, public_logs=True)
        assert privacy(add("5")) == {"public_file", "public_logs"}
        assert privacy(add("6", private=True)) == {"private"}


def test_a_volunteers_result_hands_on_no_privacy(own):
    own.upload(robot_jar(NAME, "1"), private=True)
    assert "added" in Volunteer(own, "main").upload(f"{NAME} 9", 1, 1, "ex.A 1", 2, 2)
    assert own.upload(robot_jar(NAME, "2"))["private"]
    refusal = own.post("bots?private=true", data=robot_jar(NAME, "9"))
    assert "cannot become private" in detail_of(refusal, 409)


def test_the_same_jar_again_is_hidden_or_refused_and_never_published(own):
    jar = robot_jar(NAME)
    bot = own.upload(jar)
    own.patch(f"bots/{bot['id']}", public_file=True)
    assert privacy(own.upload(jar, private=True)) == {"private"}
    assert privacy(own.upload(jar)) == privacy(own.upload(jar, private=False)) == {"private"}
    assert public_versions(own) == []

    assert "publish it first" in detail_of(
        own.post("ladders/main/entries", json={"bot": NAME}), 422
    )
    enter(own, "main", NAME, publish=True)
    assert "it is in the ladder main" in detail_of(own.post("bots?private=true", data=jar), 409)
    assert public_versions(own) == ["1.0"]


def test_queue_and_compare_upload_privately_and_hide_nothing_unasked(own, tmp_path):
    own.upload(robot_jar(NAME, "1"))
    old, new, rival = (saved_jar(tmp_path, NAME, version) for version in "123")
    run = client(own, "queue", old, new)
    assert run.stderr.splitlines() == [
        f"{NAME} 1 is bot 2, and public: everyone can see it, but not its file or its logs.",
        f"{NAME} 2 is bot 3, and private: only its owner and the admins can see it.",
    ]
    assert own.get("bots/3").json()["trial"] is not None
    assert client(own, "queue", old, "--against", rival).returncode == 0
    stranger = Client(own.url, None)
    assert (public_versions(own), stranger.items("matches")) == (["1"], [])
    assert [stranger.get(f"matches/{m['id']}").status_code for m in own.items("matches")] == [
        404
    ] * 2

    assert client(own, "queue", new, "probe.Idler", "--public").returncode == 0
    assert public_versions(own) == ["1", "2"]
    assert client(own, "queue", new, "probe.Idler", "--private").returncode == 0
    assert public_versions(own) == ["1"]


def test_what_compare_uploaded_is_published_by_entering_it(api, tmp_path):
    api.make("ladders", slug="compared", preset="roborumble", paused=True)
    api.make("ladders", slug="too-light", code_size_limit=1, paused=True)
    api.upload(robot_jar("probe.Marksman", "released"), private=False)
    jar = saved_jar(tmp_path, "probe.Marksman", "compared")
    flags = ["--against", "sample.Target", "--rounds", 1, "--max-pairs", 1]
    assert client(api, "compare", jar, "sample.Walls", *flags).returncode == 4

    def is_public():
        return Client(api.url, None).items("bots", version="compared") != []

    assert not is_public()
    for more in ([], ["--ladder", "too-light"], ["--ladder", "compared", "--private"]):
        run = client(api, "upload", jar, *more)
        assert ("and private: only" in run.stdout, "Trial: ok" in run.stdout) == (True, True)
        assert (run.returncode, is_public()) == (2 if more else 0, False)
    run = client(api, "upload", jar, "--ladder", "compared", "--json")
    assert "Entered in compared, and so public" in run.stderr
    assert (json.loads(run.stdout)["private"], is_public()) == (False, True)


def test_upload_and_import_keep_a_private_bot_private(own, tmp_path):
    own.upload(robot_jar(NAME, "1"), private=True)
    jar = saved_jar(tmp_path, NAME, "2")
    assert "and private: only its owner" in client(own, "upload", jar, "--no-trial").stdout
    saved_jar(tmp_path, NAME, "3")
    assert client(own, "import", tmp_path).stdout.count("(private: only its owner") == 2
    assert "is private" in client(own, "import", tmp_path, "--ladder", "main").stderr
    run = client(own, "upload", jar, "--no-trial", "--ladder", "main")
    assert (run.returncode, "--public" in run.stderr) == (2, True)
    assert client(own, "upload", jar, "--private", "--public").returncode == 2
    assert public_versions(own) == []

    assert "and public: everyone" in client(own, "upload", jar, "--no-trial", "--public").stdout
    assert public_versions(own) == ["2"]
    assert client(own, "import", tmp_path, "--ladder", "main", "--public").returncode == 0
    assert active_on(own, "main") == [f"{NAME} 2", f"{NAME} 3"]
