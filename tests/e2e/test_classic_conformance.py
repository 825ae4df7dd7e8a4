"""Our classic engine against the genuine one: see docs/classic-rules.md.

This is the quick subset, unless CLASSIC_CONFORMANCE=all.
"""

import itertools
import os
import re
import subprocess
from concurrent.futures import ThreadPoolExecutor

import pytest
from harness import ROBOCODE_JAR
from harness.classic import scripted
from harness.classic.battles import SAMPLES, Battle
from harness.classic.comparison import first_difference
from harness.classic.oracle import Oracle, engine_jars
from harness.classic.play import play_classic
from harness.robots import SOURCES, robot_jar

ALL = os.environ.get("CLASSIC_CONFORMANCE") == "all"

SCRIPTED_BATTLES = len(scripted.LINE_UPS) * (5 if ALL else 1)

# Skipped turns depend on the clock, and the other events on a screen.
EVENTS = """Status ScannedRobot HitWall HitRobot HitByBullet BulletHit BulletHitBullet BulletMissed
    RobotDeath Death Win RoundEnded BattleEnded Custom Message"""


@pytest.fixture(scope="module")
def play_both():
    with Oracle() as oracle, ThreadPoolExecutor(1) as background:

        def play(battle):
            genuine = background.submit(oracle.play, battle, frames=True)
            return play_classic(battle, frames=True), genuine.result()

        yield play


def test_scripted_battles_agree(play_both):
    differences, events, turns = [], set(), 0
    for label, battle in scripted.battles(SCRIPTED_BATTLES):
        ours, genuine = play_both(battle)
        assert genuine.frames, genuine.errors
        turns += len(genuine.frames)
        for console in genuine.consoles.values():
            events.update(re.findall(r"^\d+: (\w+)Event \d+ -?\d", console, re.MULTILINE))
        if difference := first_difference(ours, genuine):
            differences.append(f"{label}: {difference}")
    print(f"\n{len(differences)} of {SCRIPTED_BATTLES} scripted battles differ, in {turns} turns")
    assert not differences, "\n".join(differences)
    assert events == set(EVENTS.split())


def test_a_robot_that_hangs_loses_only_that_round(tmp_path):
    jars = tmp_path / "Staller.jar", tmp_path / "Idler.jar"
    for jar in jars:
        jar.write_bytes(robot_jar(f"probe.{jar.stem}", alone=True))
    battle = Battle(jars, seed=1, rounds=5)
    with Oracle(turn_budget_ms=4) as oracle, ThreadPoolExecutor(1) as background:
        playing = background.submit(oracle.play, battle, frames=True)
        ours, genuine = play_classic(battle, frames=True, turn_budget=4), playing.result()
    assert [row["score"] for row in genuine.scores] == [720, 0]
    assert ours.scores == genuine.scores
    for record in ours, genuine:
        assert "rounds remembered: 4" in record.consoles[0, 5]
    hung_rounds = ([f for f in record.frames if f["round"] == 2] for record in (ours, genuine))
    assert len({len(frames) for frames in hung_rounds}) == 1


def sample_pairs():
    descriptors = [*SAMPLES.glob("*/*.properties"), *SAMPLES.glob("*/*.team")]
    names = sorted(f"{path.parent.name}.{path.stem}" for path in descriptors)
    pairs = list(enumerate(itertools.combinations_with_replacement(names, 2), start=1))
    return pairs if ALL else pairs[20::60]


def known_differences():
    """How each begins, by pair."""
    # In classic, two copies of a robot share one data directory.
    known = {("sample.SittingDuck", "sample.SittingDuck"): "console of seat 1"}
    if any(jar.name.startswith("robocode.battle-1.9.") for jar in engine_jars()):
        # Before 1.11.0, a halted robot's last shot is fired again whenever its gun cools.
        known["sample.PaintingRobot", "samplesentry.BorderGuard"] = "round 1, turn 139: seat 1"
    return known


def test_sample_pairs_agree(play_both):
    pairs, differences, turns = sample_pairs(), {}, 0
    for seed, pair in pairs:
        ours, genuine = play_both(Battle(pair, seed=seed))
        assert genuine.frames, genuine.errors
        turns += len(genuine.frames)
        if difference := first_difference(ours, genuine):
            differences[pair] = difference
    print(f"\n{len(differences)} of {len(pairs)} sample pairs differ, in {turns} turns")
    known = known_differences() if ALL else {}
    assert differences.keys() == known.keys(), differences
    assert all(differences[pair].startswith(start) for pair, start in known.items()), differences


@pytest.mark.parametrize(
    "kind", ["Robot", "AdvancedRobot", "JuniorRobot", "RateControlRobot", "TeamRobot"]
)
def test_the_scripts_use_every_method_of(kind):
    listing = subprocess.check_output(["javap", "-cp", ROBOCODE_JAR, f"robocode.{kind}"], text=True)
    methods = set(re.findall(r"public .* ([a-z]\w+)\(", listing))
    words = {word for f in SOURCES.glob("script/*.java") for word in re.split(r"\W", f.read_text())}
    assert len(methods) > 5
    # The host calls a robot's listener getters; and nobody sits at a keyboard.
    assert {m for m in methods - words if not re.search("Listener$|^onKey|^onMouse", m)} == set()
