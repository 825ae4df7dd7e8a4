"""Whether a busy machine changes the turn budget, or what it does to robots and hosted bots.

Idle and oversubscribed matches alternate, so that a drift in the machine falls on both. DrussGT's
matches are unseeded, as rated ones are, so they spread; the two sides are compared by Welch's test.
"""

import argparse
import contextlib
import json
import math
import statistics
import sys
import time

from harness.load import DUE_SKIPS, oversubscribed, skips_of_spender, spender_jar
from harness.native import bot_files, installed_runtimes
from harness.play import play, tankard
from harness.robots import make_jar

MACHINES = {"idle": contextlib.nullcontext, "oversubscribed": oversubscribed}
SPENDER_MATCHES = 5
HOSTED_ROUNDS = 10
FEWEST_PAIRS = 3
NOISE = 3  # standard errors


def check_spender():
    jar = spender_jar()
    print(f"A robot that overspends on known turns should skip {DUE_SKIPS}")
    is_exact = True
    for name, machine in MACHINES.items():
        with machine():
            seen = [skips_of_spender(jar) for _ in range(SPENDER_MATCHES)]
        wrong = [skips for skips in seen if skips != DUE_SKIPS]
        print(f"  {name:<16}so in {len(seen) - len(wrong)} of {len(seen)} matches", *wrong)
        is_exact &= not wrong
    return is_exact


def check_hosted_bot():
    print("A trivial hosted Python bot should skip under 1 turn in 1,000")
    bots = make_jar(bot_files("Gunner")), "sample.Walls"
    with installed_runtimes() as runtimes, oversubscribed():
        match = play(*bots, rounds=HOSTED_ROUNDS, bot_runtimes=runtimes).match
    skipped = match["results"][0]["skipped_turns"]
    print(f"  {'oversubscribed':<16}it skipped {skipped} of {match['turns']}")
    return skipped < match["turns"] / 1000


def play_duel(options):
    started = time.monotonic()
    flags = "--json", "--rules=classic", f"--rounds={options.rounds}"
    done = tankard("play", options.jar, options.opponent, *flags)
    assert done.returncode == 0, done.stderr
    match = json.loads(done.stdout)
    own, other = match["results"]
    assert (own["outcome"], other["outcome"]) == ("ok", "ok"), match
    return {
        "skips per 1,000 turns": 1000 * own["skipped_turns"] / match["turns"],
        "score share, %": 100 * own["score"] / (own["score"] + other["score"]),
        "budget, ms": match["turn_budget_ms"],
        "wall time, s": time.monotonic() - started,
    }


def play_duels(options, deadline):
    duels = {name: [] for name in MACHINES}
    pair_s = 0
    while len(duels["idle"]) < FEWEST_PAIRS or time.monotonic() + pair_s < deadline:
        started = time.monotonic()
        for name, machine in MACHINES.items():
            with machine():
                duels[name].append(play_duel(options))
        pair_s = time.monotonic() - started
    return duels


def compare(measure, duels):
    """Prints a row, and returns whether the difference is within noise."""
    idle, busy = ([duel[measure] for duel in duels[name]] for name in MACHINES)
    gap = statistics.mean(busy) - statistics.mean(idle)
    error = math.sqrt(sum(statistics.variance(side) / len(side) for side in (idle, busy)))
    cells = [
        f"{statistics.mean(side):.2f} sd {statistics.stdev(side):.2f}" for side in (idle, busy)
    ]
    print(f"  {measure:<24}{cells[0]:<18}{cells[1]:<18}{gap:+.2f} se {error:.2f}")
    return abs(gap) <= NOISE * error


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("jar", help="DrussGT's")
    parser.add_argument("--opponent", default="sample.Walls", help="a jar, or a sample")
    parser.add_argument("--rounds", type=int, default=5, help="in each match")
    parser.add_argument("--seconds", type=int, default=280, help="to spend in all")
    options = parser.parse_args()
    deadline = time.monotonic() + options.seconds

    is_exact = check_spender()
    is_unhurt = check_hosted_bot()
    duels = play_duels(options, deadline)
    print(f"DrussGT, {len(duels['idle'])} matches of {options.rounds} rounds on each machine")
    print(f"  {'':<24}{'idle':<18}{'oversubscribed':<18}difference")
    alike = {measure: compare(measure, duels) for measure in duels["idle"][0]}
    is_alike = all(is_near for measure, is_near in alike.items() if measure != "wall time, s")
    print(f"Skips, share and budget are {'' if is_alike else 'NOT '}within {NOISE} standard errors")
    return 0 if is_exact and is_unhurt and is_alike else 1


if __name__ == "__main__":
    sys.exit(main())
