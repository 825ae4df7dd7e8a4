"""Plays every jar in a folder for one seeded round against sample.Walls, on both engines."""

import argparse
import re
import sys
from collections import Counter
from dataclasses import dataclass

from harness.classic.battles import Battle

from sweeps.engines import Genuine, Tankard, add_options

REQUIRED_PERCENT = 99

THROWABLE = re.compile(r"\b(?:[a-zA-Z_]\w*\.)+([A-Z]\w*(?:Exception|Error))\b(?![.(])")
GENUINE_BAN = re.compile(r"could not be started or loaded|not valid|has been disqualified")
OUR_PENALTY = re.compile(r"^Forfeits|^Out of the round")


@dataclass(frozen=True)
class Verdict:
    kind: str
    cause: str = ""


UNPLAYABLE = "do not play on the genuine engine"
FAILED = "fail here"
EQUAL = "play here, with equal scores"
UNEQUAL = "play here, with other scores"


def throwables_in(outcome):
    """The first line that names each class of exception."""
    lines = [*outcome.consoles[0], *outcome.errors]
    return {name: line.strip() for line in reversed(lines) for name in THROWABLE.findall(line)}


def refusal_in(outcome, pattern):
    """Why the robot did not play, or None."""
    if not outcome.scores:
        return " ".join(" ".join(outcome.errors).split())
    return next(filter(pattern.search, [*outcome.errors, *outcome.consoles[0]]), None)


def judge(genuine, ours):
    if cause := refusal_in(genuine, GENUINE_BAN):
        return Verdict(
            UNPLAYABLE, f"{cause[:200]} (here: {refusal_in(ours, OUR_PENALTY) or 'plays'})"
        )
    if cause := refusal_in(ours, OUR_PENALTY):
        return Verdict(FAILED, cause)
    known = throwables_in(genuine)
    if new := [line for name, line in throwables_in(ours).items() if name not in known]:
        return Verdict(FAILED, "; ".join(new))
    return Verdict(EQUAL if ours.scores == genuine.scores else UNEQUAL)


def sweep(battles, genuine, ours, again):
    verdicts = {}
    for number, (name, battle) in enumerate(battles.items(), 1):
        print(f"{number}/{len(battles)} {name}", file=sys.stderr)
        was_played = ours.path_of(battle).exists()
        verdict = judge(genuine.outcome(battle), ours.outcome(battle))
        if was_played and verdict.kind in again:
            ours.forget(battle)
            verdict = judge(genuine.outcome(battle), ours.outcome(battle))
        verdicts[name] = verdict
    return verdicts


def report(verdicts):
    """Returns whether enough of the robots played."""
    counts = Counter(verdict.kind for verdict in verdicts.values())
    for kind in (EQUAL, UNEQUAL, UNPLAYABLE, FAILED):
        print(f"{counts[kind]} {kind}")
        for name, verdict in verdicts.items():
            if verdict.kind == kind and verdict.cause:
                print(f"    {name}: {verdict.cause}")
    played, playable = counts[EQUAL] + counts[UNEQUAL], len(verdicts) - counts[UNPLAYABLE]
    print(f"Of {playable} that play on the genuine engine, {played} play with no new exception.")
    return 100 * played >= REQUIRED_PERCENT * playable > 0


def main():
    parser = argparse.ArgumentParser(prog="python -m sweeps.rumble", description=__doc__)
    add_options(parser)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument(
        "--all", action="store_true", help="play every jar here again, not only those that failed"
    )
    options = parser.parse_args()
    jars = sorted(options.jars.glob("*.jar"))
    if not jars:
        parser.error(f"there is no jar in {options.jars}")

    battles = {jar.stem: Battle((jar, "sample.Walls"), seed=options.seed) for jar in jars}
    again = {EQUAL, UNEQUAL, UNPLAYABLE, FAILED} if options.all else {FAILED}
    ours = Tankard(options.cache / "rumble", options.program, "classic")
    with Genuine(options.cache) as genuine:
        return 0 if report(sweep(battles, genuine, ours, again)) else 1


if __name__ == "__main__":
    sys.exit(main())
