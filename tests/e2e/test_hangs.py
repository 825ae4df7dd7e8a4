"""A robot that hangs loses that round. test_classic_conformance.py holds this against classic."""

import pytest
from harness.marks import lengthy
from harness.play import play
from harness.robots import robot_jar
from harness.sandbox import both_levels


def remembered(played):
    return [int(line.split()[-1]) for line in played.console(0) if "remembered" in line]


def assert_lost_only_round_two(played):
    assert played.outcomes == ["ok", "ok"]
    assert played.match["results"][0]["firsts"] >= 2
    assert played.notes(0).count("Hangs") == 1
    hung = played.tanks(0, round_number=2)
    alive = [tank for tank in hung if tank["alive"]]
    assert played.match["results"][0]["skipped_turns"] >= len(alive) - 21 > 400
    assert alive[25]["gun_turn_rate"] != 0, "its last orders run on"
    assert all(tank["speed"] == 0 for tank in hung), "those that it had not given do not"


@pytest.mark.parametrize("sandbox", ["landlock", pytest.param("namespaces", marks=lengthy)])
def test_a_robot_that_loops_is_stopped_and_keeps_its_statics(sandbox):
    bots = robot_jar("probe.Staller"), robot_jar("probe.Idler")
    played = play(*bots, rules="tank-royale", rounds=3, turn_budget=20, seed=1, sandbox=sandbox)
    assert_lost_only_round_two(played)
    assert remembered(played) == [0, 1, 2]
    assert "\tat probe.Staller.hang(" in played.text_from("bot", 0)


@pytest.mark.parametrize("sandbox", ["namespaces", pytest.param("landlock", marks=lengthy)])
def test_a_robot_that_cannot_be_stopped_gets_a_fresh_host(sandbox):
    bots = robot_jar("probe.Deadlocker"), robot_jar("probe.Idler")
    played = play(*bots, rules="classic", rounds=3, turn_budget=20, seed=1, sandbox=sandbox)
    assert_lost_only_round_two(played)
    assert remembered(played) == [0, 1, 0]
    assert "it loses its static fields" in played.notes(0)


@lengthy
@both_levels
@pytest.mark.parametrize("name", ["Looper", "Sleeper"])
def test_hanging_round_after_round_forfeits_in_the_end(name, sandbox):
    bots = robot_jar(f"rogue.{name}"), "sample.TrackFire"
    played = play(*bots, rules="classic", rounds=100, turn_budget=5, sandbox=sandbox)
    assert played.outcomes == ["stalled", "ok"]
    assert "it has hung for 60 s in all" in played.notes(0)
    assert 35 <= played.notes(0).count("Hangs") < 60
