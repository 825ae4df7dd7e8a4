"""The tank-royale engine gives the official server's frames, events and scores."""

import copy
import math
import os
from collections import Counter
from types import SimpleNamespace

import pytest
from harness import official_server
from harness.royale import coverage, facts, games
from harness.royale.scenarios import SCENARIOS, STAGED, seeded

EXTRA_GAMES = int(os.environ.get("ROYALE_EXTRA_GAMES", "0"))
LIVE = SCENARIOS | {f"seed-{seed}": seeded(seed) for seed in range(1000, 1000 + EXTRA_GAMES)}

# What each staged game is there to show.
PURPOSES = {
    "idle": {"inactivity", "disabled", "stalemate"},
    "idle-droid": {"droid", "scan without a sweep"},
    "walls": {"wall", "wall damage"},
    "corners": {"corner"},
    "just-below-zero": {"direction of 360"},
    "head-on-ram": {"ram", "ram kill", "no survivor", "shared win"},
    "reverse-ram": {"reverse ram", "overpaid shot"},
    "pile-up": {"pile-up"},
    "bullets-head-on": {"bullets head on"},
    "bullets-crossing": {"bullet collision"},
    "bullets-overtaking": {"own bullets collide", "bullet on a wall"},
    "radar-range": {"scan", "clockwise scan", "scan at the limit"},
    "fire-assist": {"fire assist", "bullet hit", "bullet kill"},
    "disabled-and-revived": {"disabled", "revived"},
    "mutual-kill": {"bullet kill"},
    "dead-winner": {"dead winner"},
    "friendly-fire": {"team", "friendly fire", "coloured bullet"},
    "twin-duel": {"team", "droid"},
}


def is_toss_up(differences, both_facts):
    """Whether all that differs is that two bullets on one line met on one engine only."""
    meetings = [each.thing for each in differences if each.thing.startswith("bullet_hit_bullet ")]
    if len(meetings) != 1:
        return False
    _, _, *bullets = meetings[0].split()
    meeting = both_facts[meetings[0]]
    angle = meeting["bullet_direction"][0] - meeting["other_bullet_direction"][0]
    things = {meetings[0], *(f"bullet {name}" for name in bullets)}
    return abs(math.remainder(angle, 180)) < 1e-9 and things == {d.thing for d in differences}


def compare(game, *, expect_toss_ups=False):
    """Fails at the first turn that differs; otherwise returns the largest gap."""
    gaps = []
    rounds = zip(game["facts"], games.play_on_engine(game), strict=True)
    for number, (official, ours) in enumerate(rounds, 1):
        differences, gap = facts.compare(official, ours)
        if expect_toss_ups and is_toss_up(differences, official | ours):
            pytest.xfail("the last bit of an arctangent decided whether two bullets met")
        assert not differences, "\n".join(
            f"round {number}, turn {turn}, {thing}: {detail}" for turn, thing, detail in differences
        )
        gaps.append(gap)
    return max(gaps)


@pytest.fixture(scope="module")
def recorded():
    return games.load()


@pytest.mark.parametrize("name", SCENARIOS)
def test_engine_repeats_the_recorded_game(recorded, name):
    assert recorded[name]["setup"] == SCENARIOS[name].setup, "run `make record-royale`"
    compare(recorded[name])


@pytest.mark.parametrize("name", STAGED)
def test_staged_game_shows_what_it_is_for(recorded, name):
    assert PURPOSES[name] <= coverage.situations(recorded[name]).keys()


@pytest.mark.parametrize(
    ("thing", "field", "change"),
    [("tank 1", "x", 2e-6), ("tank_scanned 0 1", "turn", 1), ("score side 0", "ramDamage", 1)],
)
def test_comparison_notices_a_small_change(recorded, thing, field, change):
    game = copy.deepcopy(recorded["fire-assist"])
    game["facts"][1][thing][field][-1] += change
    with pytest.raises(AssertionError, match=rf"round 2, turn \d+, {thing}:"):
        compare(game)


@pytest.fixture(scope="module")
def server():
    if not official_server.JAR:
        pytest.skip("TANK_ROYALE_SERVER_JAR is not set; see `make conformance-royale`")
    with official_server.OfficialServer() as running:
        yield running


@pytest.fixture(scope="module")
def figures():
    """Collects the figures that the docs quote, and prints them at the end."""
    collected = SimpleNamespace(counts=Counter(), largest_gap=0)
    yield collected
    print(f"\nIn agreement: {dict(collected.counts)}\nLargest gap: {collected.largest_gap:.1e}")


@pytest.mark.parametrize("name", LIVE)
def test_engine_agrees_with_the_live_server(server, figures, name):
    game = games.play_officially(server, LIVE[name])
    largest_gap = compare(game, expect_toss_ups=name not in STAGED)
    situations = coverage.situations(game)
    assert PURPOSES.get(name, set()) <= situations.keys()
    turns = sum(map(len, game["intents"]))
    figures.counts.update({f"games on {game['server']}": 1, "turns": turns} | situations)
    figures.largest_gap = max(figures.largest_gap, largest_gap)
