"""With no rules named, bots play under those that they were written for."""

import json

import pytest
from harness.archives import write_folder
from harness.ladders import Volunteer, enter, remote_bot, saved_jar
from harness.native import bot_files
from harness.play import play, tankard
from harness.robots import make_jar, robot_jar
from harness.server import Server, client, detail_of, eventually


@pytest.fixture
def own(idle_server):
    """With the classic robots probe.Idler and service.Talker, the hosted Gunner, and Remote."""
    for jar in (
        robot_jar("probe.Idler"),
        robot_jar("service.Talker"),
        make_jar(bot_files("Gunner")),
    ):
        idle_server.api.upload(jar)
    remote_bot(idle_server.api, "Remote")
    return idle_server.api


FIELDS = [
    (["probe.Idler", "service.Talker"], {}, "classic"),
    (["probe.Idler", "service.Talker"], {"rules": None}, "classic"),
    (["probe.Idler", "service.Talker"], {"rules": "tank-royale"}, "tank-royale"),
    (["probe.Idler", "service.Talker", "Gunner"], {}, "tank-royale"),
    (["Remote", "probe.Idler"], {}, "tank-royale"),
]


def test_matches_batches_and_comparisons(own):
    for (first, *others), named, rules in FIELDS:
        assert own.queue(first, *others, **named)["rules"] == rules
        batch = own.make("batches", bots=[first], opponents=others, **named)
        comparison = own.make(
            "comparisons", candidate=first, baseline=others[0], opponents=[others], **named
        )
        for made in (batch, comparison["batch"]):
            assert (
                {m["rules"] for m in own.items("matches", batch=made["id"])}
                == {made["rules"]}
                == {rules}
            )
    preset = {"preset": "tank-royale-1v1", "bots": ["probe.Idler"], "opponents": ["probe.Idler"]}
    assert own.make("batches", **preset)["rules"] == "tank-royale"


def test_an_outside_arena_means_tank_royale(own):
    own.make("arenas", name="outside", url="ws://127.0.0.1:1")  # never dialled: there is no worker
    assert own.queue("probe.Idler", "service.Talker", arena="outside")["rules"] == "tank-royale"


def test_a_tournament_decides_when_its_entries_are_pinned(own):
    for number, (bots, named, rules) in enumerate(FIELDS):
        slug = f"cup-{number}"
        own.make("tournaments", slug=slug, **named)
        for bot in bots:
            own.make(f"tournaments/{slug}/entries", bot=bot)
        assert own.read(f"tournaments/{slug}")["rules"] == named.get("rules")
        assert own.make(f"tournaments/{slug}/start")["rules"] == rules
        assert {match["rules"] for match in own.items("matches", tournament=slug)} == {rules}


def test_a_ladder_follows_its_entries_until_it_has_a_key_or_a_result(api, own):
    own.make("ladders", slug="mixed")
    own.make("ladders", slug="light", parent="mixed", code_size_limit=250)
    enter(own, "mixed", "probe.Idler", "service.Talker")
    assert eventually(lambda: own.items("matches", ladder="mixed"))[0]["rules"] == "classic"
    assert own.read("ladders/light")["rules"] == "classic"
    enter(own, "mixed", "Gunner")
    assert own.read("ladders/mixed")["rules"] == own.read("ladders/light")["rules"] == "tank-royale"
    queued = eventually(lambda: own.items("matches", ladder="mixed", state="queued"))
    assert {match["rules"] for match in queued} == {"tank-royale"}

    own.make("ladders", slug="named", rules="tank-royale")
    own.make("ladders", slug="keyed")
    for slug in ("named", "keyed"):
        enter(own, slug, "probe.Idler")
    assert own.read("ladders/named")["rules"] == "tank-royale"
    Volunteer(own, "keyed")
    assert "classic rules" in detail_of(
        own.post("ladders/keyed/entries", json={"bot": "Gunner"}), 422
    )

    api.make("ladders", slug="rated", rounds=1, target_battles=1)
    enter(api, "rated", "sample.Walls", "sample.Target")
    eventually(lambda: api.items("ladders/rated/results"))
    late = {"bot": remote_bot(api, "Latecomer")["id"]}
    assert "classic rules" in detail_of(api.post("ladders/rated/entries", json=late), 422)


def test_play_with_robots_teams_hosted_bots_and_battle_files(runtimes, tmp_path):
    def rules_of(*bots):
        return play(*bots, rules=None, bot_runtimes=runtimes).match["rules"]

    assert rules_of("sample.Walls", "sampleteam.MyFirstTeam") == "classic"
    gunner = write_folder(tmp_path, bot_files("Gunner")) / "Gunner"
    battle = tmp_path / "one.battle"
    battle.write_text("robocode.battle.selectedRobots=sample.Walls\n")
    assert rules_of(battle, "sample.Target") == "classic"
    for first in (battle, "sample.Walls"):
        assert rules_of(first, gunner) == "tank-royale"


def test_the_seed_that_play_prints_repeats_its_match():
    bots = ["sample.Walls", robot_jar("probe.Gambler")]
    first = play(*bots)
    again = play(*bots, seed=first.match["seed"])
    assert again.console(1) == first.console(1) != []
    assert again.frames == first.frames
    assert play(*bots).console(1) != first.console(1)


def test_every_printed_result_names_its_rules(api):
    bots = ["sample.Walls", "sample.Target", "--rounds", 1]
    against = ["--against", "sample.Fire"]
    for run in (
        tankard("play", *bots),
        client(api, "queue", *bots, "--wait"),
        client(api, "queue", *bots, *against, "--wait"),
        client(api, "compare", *bots, *against, "--max-pairs", 1),
    ):
        assert ", classic rules" in run.stdout.splitlines()[-1], run.stderr


def test_against_ladder_takes_its_settings_and_leaves_out_the_bots_own_versions(own, tmp_path):
    settings = {"rules": "tank-royale", "rounds": 7, "width": 900, "gun_cooling": 0.2}
    settings |= {"hide_names": True, "turn_budget_ms": 3}
    own.make("ladders", slug="main", paused=True, **settings)
    spaced = remote_bot(own, "Remote Two")["id"]
    idler, talker, *_ = (
        e["bot_id"] for e in enter(own, "main", "probe.Idler", "service.Talker", "Remote", spaced)
    )
    newer = saved_jar(tmp_path, "probe.Idler", "2")

    def batch_of(*arguments):
        run = client(own, "queue", *arguments, "--against-ladder", "main", "--json")
        assert run.returncode == 0, run.stderr
        return json.loads(run.stdout)

    for bot in (newer, "probe.Idler", "probe.Idler 2", idler):
        batch = batch_of(bot)
        assert batch | settings == batch
        assert len(batch["opponents"]) == 3
        assert [idler] not in batch["opponents"]
    assert batch_of("Remote Two 1", "Remote", "--top", 2)["opponents"] == [[idler], [talker]]
    batch = batch_of(newer, "--rounds", 2, "--preset", "tank-royale-melee")
    assert (batch["rounds"], batch["width"], batch["gun_cooling"]) == (2, 1000, 0.2)


def test_against_a_melee_ladder_plays_melees(own):
    own.make("ladders", slug="melee", entrants=3, paused=True)
    ids = [entry["bot_id"] for entry in enter(own, "melee", "Gunner", "Remote", "probe.Idler")]
    run = client(own, "queue", "service.Talker", "--against-ladder", "melee", "--json")
    assert json.loads(run.stdout)["opponents"] == [ids[:2], [ids[2], ids[0]]]
    run = client(own, "queue", *ids, "--against-ladder", "melee")
    assert (run.returncode, "melee has no other bot" in run.stderr) == (2, True)


def test_the_demo_shows_both_rule_sets(database):
    with Server(None, "--database", database, "--workers", 0, "--demo") as demo:
        assert demo.api.read("matches/1")["rules"] == "tank-royale"
        assert '"rules": "tank-royale"' in demo.await_output("Queue another.*\n\n.*\n")[0]
        ladders = [(ladder["rules"], ladder["bots"]) for ladder in demo.api.items("ladders")]
        assert ladders == [("tank-royale", 8), ("classic", 8)]
