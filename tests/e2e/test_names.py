"""Each author's private names, the one public holder of a name, and handing that over."""

import pytest
from harness.robots import robot_jar
from harness.server import PATIENCE_S, Client, body_of, client, detail_of
from harness.sources import robot

NAME = "service.Talker"


def jar(version="1", mark=""):
    return robot_jar(NAME, version, {"mark.txt": mark})


@pytest.fixture
def people(idle_server):
    api = idle_server.api
    return api, api.author("alice"), api.author("bob")


def ids_in(api, *labels):
    return [entrant["bot_id"] for entrant in api.queue(*labels)["entrants"]]


def test_each_author_has_a_private_name_and_owner_slash_name_tells_them_apart(people):
    admin, alice, bob = people
    hers = alice.upload(jar(mark="a"), private=True)
    his = bob.upload(jar(mark="b"), private=True)
    assert (hers["name_holder"], his["version"]) == (None, "1")
    assert ids_in(bob, NAME, f"bob/{NAME} 1") == [his["id"]] * 2
    assert ids_in(admin, f"alice/{NAME}", f"bob/{NAME}") == [hers["id"], his["id"]]
    assert "write OWNER/" in detail_of(admin.post("matches", json={"bots": [NAME] * 2}), 422)
    assert "there is no bot" in detail_of(
        bob.post("matches", json={"bots": [f"alice/{NAME}"] * 2}), 422
    )
    assert len(admin.items("matches", bot=f"alice/{NAME}")) == 1


def test_a_name_is_claimed_by_publishing_and_not_by_testing(people):
    admin, alice, bob = people
    tested = bob.upload(jar(mark="copy"), private=True)
    assert alice.upload(jar())["name_holder"] == "alice"
    later = bob.upload(jar("2"))
    assert (later["private"], later["owner"], later["name_holder"]) == (True, "bob", "alice")
    admin.make("ladders", slug="main", paused=True)
    for refused in (
        bob.post("bots?private=false", data=jar("3")),
        bob.patch(f"bots/{tested['id']}", private=False),
        admin.patch(f"bots/{later['id']}", private=False),
        bob.post("ladders/main/entries", json={"bot": later["id"], "publish": True}),
    ):
        assert body_of(refused, 403)["type"].endswith("name-taken")


def test_a_second_authors_first_upload_is_private_rather_than_refused(people):
    _, alice, bob = people
    assert [
        author.upload(jar("", mark))["private"] for author, mark in ((alice, "a"), (bob, "b"))
    ] == [False, True]


def test_the_same_bytes_as_a_bot_that_one_can_see_are_that_bot(people):
    _, alice, bob = people
    public, hidden = alice.upload(jar()), alice.upload(jar("2"), private=True)
    answer = body_of(bob.post("bots?private=true", data=jar()), 200)
    assert (answer["id"], answer["private"], answer["trial"]) == (public["id"], False, None)
    assert bob.upload(jar("2"))["id"] != hidden["id"]


def test_an_admins_upload_under_an_authors_name_is_not_that_authors_to_download(people):
    admin, alice, _ = people
    alice.patch(f"bots/{alice.upload(jar())['id']}", public_file=True)
    other = admin.upload(jar("2", "a pupil's"))
    assert (other["owner"], other["public_file"]) == ("admin", False)
    assert alice.get(f"bots/{other['id']}/file").status_code == 403


def test_handing_a_name_over_gives_its_future_and_not_its_past(people):
    admin, alice, bob = people
    admin.make("ladders", slug="main", paused=True)
    old, secret = alice.upload(jar()), alice.upload(jar("9"), private=True)
    alice.make("ladders/main/entries", bot=old["id"])
    match = alice.queue(secret["id"], old["id"])
    given = body_of(admin.patch(f"bots/{old['id']}", owner="bob"), 200)
    assert (given["owner"], given["name_holder"]) == ("alice", "bob")
    assert [bob.get(f"bots/{old['id']}/{part}").status_code for part in ("file", "source")] == [
        403
    ] * 2
    assert (
        bob.get(f"bots/{secret['id']}").status_code
        == bob.get(f"matches/{match['id']}").status_code
        == 404
    )
    assert alice.get(f"bots/{old['id']}/file").ok

    assert bob.post("bots", data=jar(mark="his")).status_code == 409
    new = bob.upload(jar(""))
    assert (new["version"], new["private"]) == ("2", False)
    bob.make("ladders/main/entries", bot=new["id"])
    assert alice.post("ladders/main/entries", json={"bot": old["id"]}).status_code == 403
    entries = Client(admin.url, None).items("ladders/main/entries")
    assert [(entry["owner"], entry["state"]) for entry in entries] == [
        ("bob", "active"),
        ("alice", "retired"),
    ]


def test_deleting_ones_last_version_frees_the_name_whoever_has_it_in_private(people):
    _, alice, bob = people
    hers, his = alice.upload(jar()), bob.upload(jar(mark="b"))
    assert alice.delete(f"bots/{hers['id']}").ok
    assert body_of(bob.patch(f"bots/{his['id']}", private=False), 200)["name_holder"] == "bob"


def test_namesakes_are_told_apart_in_a_printed_result(api):
    owners = [api.author(name) for name in ("twin-a", "twin-b")]
    for index, owner in enumerate(owners):
        owner.upload(robot("twin.Same", ";" * index), private=True, wait=PATIENCE_S)
    run = client(api, "queue", "twin-a/twin.Same", "twin-b/twin.Same", "--rounds=1", "--wait")
    assert "twin-a/twin.Same 1" in run.stdout
    assert "twin-b/twin.Same 1" in run.stdout
