"""What a well-behaved robot can count on, under either rule set."""

import pytest
from harness.load import DUE_SKIPS, one_core, oversubscribed, skips_of_spender, spender_jar
from harness.play import play
from harness.robots import robot_jar

both_rules = pytest.mark.parametrize("rules", ["tank-royale", "classic"])

FACING_EACH_OTHER = [(200, 300, 0), (600, 300, 180)]


@both_rules
def test_statics_last_through_a_match_and_belong_to_one_seat(rules):
    counter = robot_jar("probe.Counter")
    played = play(counter, counter, "sample.TrackFire", rounds=3, rules=rules)
    for seat in (0, 1):
        result = played.match["results"][seat]
        name = f"probe.Counter 1.0 ({seat + 1})"
        assert [line for line in played.console(seat) if not line.startswith("SYSTEM")] == [
            *(f"static {n + 1}, instance 1, round {n} of 3, 2 others, as {name}" for n in range(3)),
            f"rank {result['rank']} with {result['score']}",
        ]


@both_rules
def test_a_seed_gives_the_same_frames_twice(rules):
    gambler = robot_jar("probe.Gambler")
    first, second, other = (
        play(gambler, gambler, "sample.Crazy", rounds=2, rules=rules, seed=seed)
        for seed in (7, 7, 8)
    )
    assert len(first.frames) > 500
    assert first.frames == second.frames
    assert first.match["results"] == second.match["results"]
    assert first.frames != other.frames
    assert first.console(0)[0] != first.console(1)[0], "each seat has its own random numbers"


def test_the_data_folder_starts_from_the_jar_and_keeps_its_quota():
    scribe = robot_jar("probe.Scribe", extra_files={"probe/Scribe.data/diary.txt": "shipped"})
    played = play(scribe, scribe, rounds=2, inactivity_turns=0)
    refusal = ["quota left: 0", "The data quota of 200000 bytes is used up"]
    assert played.console(0) == played.console(1) == ["shipped+", *refusal, "shipped++", *refusal]


@both_rules
def test_bullets_keep_their_identity_and_hit_on_the_same_turn_under_both_rules(rules):
    bots = robot_jar("probe.Marksman"), robot_jar("probe.Idler")
    played = play(*bots, rules=rules, starts=FACING_EACH_OTHER)
    hit, miss = played.console(0)[:2]
    assert hit == "bullet 0 hit at turn 53: active false, victim probe.Idler 1.0"
    assert miss.startswith("bullet 1 missed")
    assert miss.endswith("active false, victim null")


@both_rules
def test_late_orders_are_held_back_but_sleep_costs_no_turn(rules):
    bots = robot_jar("probe.Slowpoke"), "sample.TrackFire"
    played = play(*bots, rules=rules, turn_budget=200, starts=FACING_EACH_OTHER)
    assert played.console(0)[:3] == ["skipped 6", "skipped 7", "skipped 8"]
    assert played.match["results"][0]["skipped_turns"] == 3
    assert [tank["speed"] for tank in played.tanks(0)[:10]] == [0] * 8 + [1, 0]


def test_a_busy_machine_changes_no_skipped_turn():
    jar = spender_jar()
    assert skips_of_spender(jar) == DUE_SKIPS
    with one_core(), oversubscribed():
        assert skips_of_spender(jar) == DUE_SKIPS


@pytest.mark.parametrize(("rules", "is_out"), [("tank-royale", False), ("classic", True)])
def test_only_classic_rules_remove_a_robot_for_skipping(rules, is_out):
    bots = robot_jar("probe.Slowpoke"), robot_jar("probe.Idler")
    played = play(*bots, rules=rules, turn_budget=15)
    assert played.match["results"][0]["skipped_turns"] > 30
    assert played.outcomes == ["ok", "ok"]
    assert ("Out of the round" in played.notes(0)) == is_out
    assert played.tanks(0)[150]["alive"] != is_out


@pytest.mark.parametrize(("rules", "drained_on"), [("tank-royale", 11), ("classic", 10)])
def test_an_exception_costs_nothing_in_a_handler_and_the_round_in_run(rules, drained_on):
    played = play(robot_jar("probe.Clumsy"), robot_jar("probe.Idler"), rules=rules, rounds=2)
    assert played.outcomes == ["ok", "ok"]
    assert [tank["energy"] for tank in played.tanks(0)].index(0) + 1 == drained_on
    assert played.tanks(0, round_number=2)[100]["energy"] == 100
    assert played.text_from("bot", 0).count("IllegalStateException: from a handler") == 2
    assert "probe.Clumsy.run(Clumsy.java" in played.text_from("bot", 0)
    assert played.notes(0).startswith("Disabled for the rest of the round")
    assert "from run" in played.notes(0)


@both_rules
def test_a_handler_that_takes_turns_after_death_does_not_swallow_the_death_event(rules):
    bots = robot_jar("probe.Diehard"), "sample.TrackFire"
    played = play(*bots, rules=rules, starts=FACING_EACH_OTHER)
    assert played.console(0).count("told of my death") == 1
