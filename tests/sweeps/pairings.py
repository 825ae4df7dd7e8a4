"""Compares real pairings' score shares on the genuine engine and under each of our rule sets."""

import argparse
import sys
from pathlib import Path

from harness.classic.battles import Battle

from sweeps.engines import Genuine, Tankard, add_options, digest_of
from sweeps.intervals import difference_of, mean_of

PAIRINGS = Path(__file__).with_name("pairings.txt")
RULE_SETS = ("classic", "tank-royale")
BATTLES = 5
ROUNDS = 35

# Under classic rules the mean difference's 95% interval must lie this close to zero.
TOLERANCE_POINTS = 1.5

# The chance that equal engines would show an outlier anywhere in a table.
FALSE_ALARM = 0.05


def read_pairings():
    lines = PAIRINGS.read_text().splitlines()
    return [tuple(line.split()) for line in lines if line and not line.startswith("#")]


def battles_of(pairing, number, jars):
    bots = tuple(name if name.startswith("sample.") else jars / f"{name}.jar" for name in pairing)
    return [Battle(bots, seed=100 * number + i, rounds=ROUNDS) for i in range(BATTLES)]


def share_in(battle, engine):
    outcome = engine.outcome(battle)
    if not outcome.scores:
        engine.forget(battle)
        sys.exit(f"{battle} was not played: {' '.join(outcome.errors)}")
    first, second = (row["score"] for row in outcome.scores)
    return 100 * first / (first + second)


def measure(engine, jars):
    """Each pairing's mean share."""
    shares = {}
    for number, pairing in enumerate(read_pairings(), 1):
        print(f"{engine.folder.name}: {' against '.join(pairing)}", file=sys.stderr)
        battles = battles_of(pairing, number, jars)
        shares[pairing] = mean_of([share_in(battle, engine) for battle in battles])
    return shares


def outliers_among(differences):
    """Bonferroni's correction shares the chance of a false alarm among the pairings."""
    confidence = 1 - FALSE_ALARM / len(differences)
    return [name for name, each in differences.items() if each.differs_from_zero(confidence)]


def is_faithful(differences):
    mean = mean_of([each.value for each in differences.values()])
    return abs(mean.value) + mean.margin() <= TOLERANCE_POINTS and not outliers_among(differences)


def show(estimate, sign=""):
    return f"{estimate.value:{sign}.1f} ± {estimate.margin():.1f}"


def print_table(rules, genuine, ours, differences):
    outliers = outliers_among(differences)
    print(f"| Robot | Against | Genuine | `{rules}` | Difference |\n|---|---|--:|--:|--:|")
    for pairing, difference in differences.items():
        cells = [name.replace("_", " ", 1) for name in pairing]
        cells += [show(genuine[pairing]), show(ours[pairing]), show(difference, "+")]
        print(f"| {' | '.join(cells)}{' (outlier)' * (pairing in outliers)} |")
    values = [each.value for each in differences.values()]
    mean, size = mean_of(values), mean_of([abs(value) for value in values])
    print(f"\nMean difference {mean.value:+.2f} ± {mean.margin():.2f};", end=" ")
    print(f"mean size {size.value:.2f}; {len(outliers)} outliers among {len(values)}.\n")


def main():
    parser = argparse.ArgumentParser(prog="python -m sweeps.pairings", description=__doc__)
    add_options(parser)
    parser.add_argument("--rules", choices=RULE_SETS, help="only this rule set")
    options = parser.parse_args()

    with Genuine(options.cache) as engine:
        genuine = measure(engine, options.jars)
    passed = True
    for rules in [options.rules] if options.rules else RULE_SETS:
        folder = options.cache / digest_of(options.program)[:16]  # a table is of one build
        ours = measure(Tankard(folder, options.program, rules), options.jars)
        differences = {pairing: difference_of(ours[pairing], genuine[pairing]) for pairing in ours}
        print_table(rules, genuine, ours, differences)
        passed &= rules != "classic" or is_faithful(differences)
    return 0 if passed else 1


if __name__ == "__main__":
    sys.exit(main())
